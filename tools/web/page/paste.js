// The dialog that takes a pasted position, board or row of cards.

/** @import {Setup} from "./api.js" */
/** @import {Session} from "./session.js" */
import { chosenRules } from "./deal.js";
import { button, find, part, sentence } from "./dom.js";
import { withoutStart } from "./puzzle.js";

const PROMPTS = {
  peg: {
    help: "A grid in any usual spelling, a position’s number or a Pegs game ID.",
    example: "  xxx\n  xxx\nxxxxxxx\nxxx.xxx\nxxxxxxx\n  xxx\n  xxx",
  },
  accordion: { help: "A row of cards, leftmost first.", example: "7C 10♦ AS 7h" },
};

/** @param {Session} session */
export function setUpPasting(session) {
  const dialog = find("paste", HTMLDialogElement);
  const text = find("pasted", HTMLTextAreaElement);
  const [kind, peg] = [find("paste-kind", HTMLSelectElement), find("peg-sign", HTMLInputElement)];

  /** @returns {Setup} */
  const pasted = () => {
    if (session.kind === "accordion") return { row: text.value, ...chosenRules() };
    // A 1 or a 0 for each hole is too long to be the position's number.
    const isBits = new RegExp(`^[01]{${session.game.holes?.length}}$`).test(text.value.trim());
    const [lattice, signs] = [kind.value, peg.value.trim() || (isBits && !kind.value ? "102" : "")];
    const numbered = /^[01]$/.test(lattice) ? Number(lattice) : undefined;
    if (numbered !== undefined) return { ...withoutStart(session), numbered, start: text.value };
    /** @type {Setup} */
    const game = lattice
      ? { board: text.value, lattice }
      : { ...withoutStart(session), start: text.value };
    return signs ? { ...game, [[...signs].length === 1 ? "peg" : "symbols"]: signs } : game;
  };

  for (const id of ["paste-pegs", "paste-cards"]) {
    button(id).addEventListener("click", () => {
      // A grid must keep its rows, but a row of cards is one long line.
      text.wrap = session.kind === "peg" ? "off" : "soft";
      part("paste-help").textContent = PROMPTS[session.kind].help;
      part("paste-trouble").replaceChildren();
      kind.value = peg.value = "";
      text.placeholder = PROMPTS[session.kind].example;
      dialog.showModal();
      text.select();
    });
  }
  button("cancel-paste").addEventListener("click", () => dialog.close());
  part("paste-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const isPosition = session.kind === "peg" && !kind.value;
    session.begin(pasted(), session.kind === "peg" ? { copied: "1" } : {}, (error) => {
      const needsLast = /card to end on$/.test(error instanceof Error ? error.message : "");
      const advice = needsLast
        ? " Name it after the row, as in “# last 7H”."
        : isPosition
          ? " If it is a new board, or has holes by number, say so under “It is”."
          : "";
      part("paste-trouble").replaceChildren(...sentence(error), advice);
    });
  });
  session.listen((change) => {
    if (change === "game") dialog.close();
  });
}
