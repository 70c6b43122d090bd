// Choosing a game of cards, and its deal.

/** @import {Setup} from "./api.js" */
/** @import {Session} from "./session.js" */
import { freshSeed } from "./api.js";
import { button, find, offer, part } from "./dom.js";

const DECK = "52";

/** The numbers of PySolFC's classic games. */
const PYSOL_GAMES = 32000;

/**
 * The fields that have a value.
 * @param {Record<string, string | number | undefined>} fields
 * @returns {Setup}
 */
const given = (fields) =>
  Object.fromEntries(
    Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : [])),
  );

/** How the cards are played, whatever the deal. */
export function chosenRules() {
  const rules = find("games", HTMLSelectElement).value;
  const last = rules === "revenge" ? find("last", HTMLInputElement).value.trim() : "";
  return given({ rules, last, as_dealt: find("dealing", HTMLSelectElement).value });
}

/** @param {Session} session */
export function setUpDeals(session) {
  const games = find("games", HTMLSelectElement);
  const dealing = find("dealing", HTMLSelectElement);
  const numbering = find("numbering", HTMLSelectElement);
  const number = find("number", HTMLInputElement);
  const length = find("length", HTMLInputElement);
  /** Deals what the form says. With no number, that is the row that was pasted, or else a new deal. */
  const deal = () => {
    const cards = length.value === DECK ? "" : length.value;
    const row = number.value.trim() ? undefined : session.game.game.row;
    // A row that was pasted has no shuffle to draw a card from, so its last is offered.
    const offered = `${row ?? ""}`.split(" ").slice(0, Number(length.value)).at(-1);
    const last = games.value === "revenge" ? offered : "";
    const fields = given({ [numbering.value]: number.value.trim(), row, cards, last });
    session.begin({ ...fields, ...chosenRules() });
  };
  part("deal").addEventListener("submit", (event) => {
    event.preventDefault();
    deal();
  });
  button("shuffle").addEventListener("click", () => {
    const seed = freshSeed();
    number.value = `${numbering.value === "pysol" ? 1 + (seed % PYSOL_GAMES) : seed}`;
    deal();
  });
  for (const menu of [games, dealing]) menu.addEventListener("change", deal);
  session.listen((change) => {
    if (session.kind !== "accordion") return;
    const { seed, pysol, row, cards, rules = "accordion", last, as_dealt } = session.game.game;
    offer(games, session.game.games ?? [], `${rules}`);
    dealing.value = `${as_dealt ?? ""}`;
    // What is typed stays until it is dealt.
    if (change !== "game") return;
    if (!row) numbering.value = pysol ? "pysol" : "seed";
    number.value = `${seed ?? pysol ?? ""}`;
    number.placeholder = row ? "pasted row" : "";
    length.value = `${cards ?? DECK}`;
    find("last", HTMLInputElement).value = `${last ?? ""}`;
    part("last-field").hidden = !session.game.last;
  });
}
