// Choosing a game of cards, and its deal.

/** @import {Setup} from "./api.js" */
/** @import {Session} from "./session.js" */
import { button, find, offer, part } from "./dom.js";

const DECK = "52";

/**
 * The fields that have a value.
 * @param {Record<string, string | undefined>} fields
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
  /** @param {boolean} isNumbered If not, the engine draws a seed. */
  const deal = (isNumbered) => {
    const cards = length.value === DECK ? "" : length.value;
    const fields = given({ [numbering.value]: isNumbered ? number.value : "", cards });
    session.begin({ ...fields, ...chosenRules() });
  };
  part("deal").addEventListener("submit", (event) => {
    event.preventDefault();
    deal(number.value.trim() !== "");
  });
  button("shuffle").addEventListener("click", () => deal(false));
  for (const menu of [games, dealing]) {
    menu.addEventListener("change", () => {
      const { seed, pysol, row, cards } = session.game.game;
      // A row that was pasted has no shuffle to draw a card from, so its last is offered.
      const last =
        games.value === "revenge"
          ? row
              ?.split(" ")
              .slice(0, Number(cards ?? DECK))
              .at(-1)
          : "";
      session.begin({ ...given({ seed, pysol, row, cards, last }), ...chosenRules() });
    });
  }
  session.listen((change) => {
    if (change !== "game" || session.kind !== "accordion") return;
    const { seed, pysol, cards, rules = "accordion", last, as_dealt } = session.game.game;
    offer(games, session.game.games ?? [], rules);
    dealing.value = as_dealt ?? "";
    numbering.value = pysol ? "pysol" : "seed";
    number.value = seed ?? pysol ?? "";
    length.value = cards ?? DECK;
    find("last", HTMLInputElement).value = last ?? "";
    part("last-field").hidden = !session.game.last;
  });
}
