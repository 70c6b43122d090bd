// Choosing a deal of Accordion.

/** @import {Setup} from "./api.js" */
/** @import {Session} from "./session.js" */
import { button, find, part } from "./dom.js";

const DECK = "52";

/** @param {Session} session */
export function setUpDeals(session) {
  const numbering = find("numbering", HTMLSelectElement);
  const number = find("number", HTMLInputElement);
  const length = find("length", HTMLInputElement);

  /** @param {boolean} isNumbered If not, the engine draws a seed. */
  const deal = (isNumbered) => {
    /** @type {Setup} */
    const cards = length.value === DECK ? {} : { cards: length.value };
    session.begin(isNumbered ? { [numbering.value]: number.value, ...cards } : cards);
  };
  part("deal").addEventListener("submit", (event) => {
    event.preventDefault();
    deal(number.value.trim() !== "");
  });
  button("shuffle").addEventListener("click", () => deal(false));

  session.listen((change) => {
    if (change !== "game" || session.kind !== "accordion") return;
    const { seed, pysol, cards } = session.game.game;
    numbering.value = pysol ? "pysol" : "seed";
    number.value = seed ?? pysol ?? "";
    length.value = cards ?? DECK;
  });
}
