// The dialog that makes a new peg puzzle.

/** @import {Session} from "./session.js" */
import { ask, freshSeed, Latest } from "./api.js";
import { button, find, offer, part, sentence } from "./dom.js";

/** The jumps of the usual puzzle, and of the longest that is graded in a few seconds. */
const [USUAL, LONGEST] = [9, 15];

/** @param {Session} session */
export function setUpLevels(session) {
  const dialog = find("new-level", HTMLDialogElement);
  const pegs = find("level-pegs", HTMLSelectElement);
  const making = new Latest();
  /** @type {string | undefined} What the player last chose. */
  let chosen;
  /** @param {(Node | string)[]} words */
  const report = (...words) => part("level-status").replaceChildren(...words);

  button("new-puzzle").addEventListener("click", () => {
    const { holes = [], goal } = session.game;
    const last = goal?.length ?? 1;
    const most = Math.max(1, Math.min(LONGEST, holes.length - 1 - last));
    const sizes = Array.from({ length: most }, (_, index) => `${last + index + 1}`);
    const usual = `${last + Math.min(USUAL, most, holes.length >> 1)}`;
    const size = chosen && sizes.includes(chosen) ? chosen : usual;
    offer(
      pegs,
      sizes.map((size) => [size, size]),
      size,
    );
    report();
    dialog.showModal();
  });
  pegs.addEventListener("change", () => {
    chosen = pegs.value;
  });
  button("cancel-level").addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => making.cancel());

  /**
   * @param {string} difficulty
   * @param {AbortSignal} signal
   */
  const make = async (difficulty, signal) => {
    const unique = find("level-unique", HTMLInputElement).checked;
    const level = { difficulty, unique, pegs: Number(pegs.value) };
    const question = { game: session.game.game, moves: [], seed: freshSeed(), level };
    report();
    const made = await ask("peg", "level", question, signal, () => report("Searching…"));
    const odds = (1 / made.careful_win).toLocaleString("en", { maximumSignificantDigits: 2 });
    const solutions = made.unique && made.solutions !== "1" ? "unique" : made.solutions;
    await session.begin(made.game, { grade: difficulty, odds, solutions });
    dialog.close();
  };
  for (const grade of dialog.querySelectorAll("button[value]")) {
    grade.addEventListener("click", () => {
      making.run(
        (signal) => make(`${grade.getAttribute("value")}`, signal),
        (error) => report(...sentence(error)),
      );
    });
  }
}
