// The row of cards in Accordion.

/** @import {Game, Mark, Move} from "./api.js" */
/** @import {Scene} from "./table.js" */
import { glide, html } from "./dom.js";
import { centre } from "./picker.js";

/** @type {Record<string, [sign: string, name: string]>} */
const SUITS = { C: ["♣", "clubs"], D: ["♦", "diamonds"], H: ["♥", "hearts"], S: ["♠", "spades"] };

/** @type {Record<string, string>} */
const RANKS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };

/** Keeps a suit's sign from being drawn as an emoji. */
const AS_TEXT = "\ufe0e";

/** @param {string} card As in `TH`. */
function spelt([rank = "", suit = ""]) {
  const [sign, name] = SUITS[suit] ?? ["", ""];
  return {
    rank: rank === "T" ? "10" : rank,
    sign: sign + AS_TEXT,
    suit: name,
    name: `${RANKS[rank] ?? rank} of ${name}`,
  };
}

/** @param {string} card */
export const cardName = (card) => spelt(card).rank + spelt(card).sign;

/**
 * A move of either game as people read it.
 * @param {string} move
 * @param {Game} game
 */
export function readable(move, { holes, pairs }) {
  if (holes || !move.includes(">")) return move;
  return move
    .split(">")
    .map(cardName)
    .join(pairs ? " and " : " on ");
}

/** In widths of a card: its height, the gaps between cards, and the felt around them. */
const SHAPE = { height: 1.32, across: 0.11, down: 0.42, margin: 0.22 };

/** Widths of a card in pixels: the most, and what is enough to prefer a longer row. */
const LARGEST = 84;
const AMPLE = 60;

/** @param {HTMLElement} face A screen reader gets words in its place. */
function pileOf(face) {
  face.ariaHidden = "true";
  return html("button", "pile", face, html("span", "spoken"));
}

export class Cards {
  element = html("div", "cards");
  /** @type {Map<string, HTMLElement>} The piles on the table, by their top cards. */
  #piles = new Map();
  /** @type {Move[]} */
  #legal = [];
  #dealt;
  #last;
  /** @type {{room: string, across: number} | undefined} */
  #fitted;

  /**
   * @param {number} dealt How many places the game needs.
   * @param {string | null | undefined} last The card to end on.
   */
  constructor(dealt, last) {
    this.#dealt = dealt;
    this.#last = last;
  }

  /**
   * Wraps the row so that the whole deal is in sight, with its cards as large as they can be.
   * @param {number} width
   * @param {number} height
   */
  fit(width, height) {
    // When only the coach's bar has changed, the cards shrink or grow in their places.
    const room = `${width} ${innerHeight}`;
    const kept = this.#fitted?.room === room ? this.#fitted.across : undefined;
    let best = { across: 1, card: 0 };
    for (let across = kept ?? 1; across <= (kept ?? this.#dealt); across++) {
      const down = Math.ceil(this.#dealt / across);
      const wide = across * (1 + SHAPE.across) - SHAPE.across + 2 * SHAPE.margin;
      const tall = down * (SHAPE.height + SHAPE.down) + 2 * SHAPE.margin;
      const card = Math.min(LARGEST, width / wide, height / tall);
      if (card >= Math.min(best.card, AMPLE)) best = { across, card };
    }
    this.#fitted = { room, across: best.across };
    const { style } = this.element;
    style.setProperty("--across", `${best.across}`);
    style.setProperty("--fitted", `${best.card}px`);
    for (const [name, share] of Object.entries(SHAPE)) {
      style.setProperty(`--card-${name}`, `calc(${share} * var(--card))`);
    }
  }

  /** @param {Scene} scene */
  draw({ pieces, legal, stock, played, undone, dropped }) {
    const moved = (played ?? undone)?.from;
    const centres = () => new Map([...this.#piles].map(([card, pile]) => [card, centre(pile)]));
    // Until they are fitted, the cards have no places to glide from.
    const before = moved !== undefined && this.#fitted ? centres() : undefined;
    // The stock comes first and keeps its place, so that each click on it deals.
    this.#piles = new Map(stock === undefined ? [] : [["stock", Cards.#stock(stock)]]);
    for (const [place, card] of pieces.entries()) this.#piles.set(card, Cards.#pile(card, place));
    this.#piles.get(this.#last ?? "")?.classList.add("last");
    this.#legal = legal;
    this.element.replaceChildren(...this.#piles.values());
    if (!before) return;
    // All is measured first: after each animation's start, a measure would lay the page out again.
    const [after, height] = [centres(), this.element.querySelector("button")?.offsetHeight ?? 0];
    for (const [card, pile] of this.#piles) {
      const [from, to] = [before.get(card), after.get(card)];
      if (!from || !to || !pile.firstElementChild || (card === moved && dropped)) continue;
      if (from.x === to.x && from.y === to.y) continue;
      const zIndex = card === moved ? 3 : 1;
      const translate = `${from.x - to.x}px ${from.y - to.y}px`;
      // A card that wraps to another line would sweep across all the others.
      const wraps = card !== moved && Math.abs(from.y - to.y) > height / 2;
      const slide = [
        { translate, zIndex },
        { translate: "0 0", zIndex },
      ];
      glide(pile.firstElementChild, wraps ? [{ opacity: 0 }, { opacity: 1 }] : slide);
    }
  }

  /**
   * Tags each pile with how far it can move and, where that is known, whether the move wins.
   * @param {(Move & Mark)[]} hints
   */
  mark(hints) {
    const cards = [...this.#piles.keys()];
    for (const [card, pile] of this.#piles) {
      const moves = this.#legal.filter(({ from }) => from === card).toReversed();
      const tags = moves.map(({ move, to }) => {
        const solvable = hints.find((hint) => hint.move === move)?.solvable;
        const distance = cards.indexOf(card) - cards.indexOf(to);
        const [style, sign] = solvable
          ? ["wins", "✓"]
          : solvable === false
            ? ["loses", "✗"]
            : ["", distance > 0 ? "‹" : ""];
        return html(
          "span",
          style,
          `${sign}${Math.abs(distance) || "deal"}${distance < 0 ? "›" : ""}`,
        );
      });
      pile.querySelector(".tags")?.replaceChildren(...tags);
    }
  }

  /** @param {number} cards How many are still to be dealt. */
  static #stock(cards) {
    const back = html("span", "card back", html("span", "rank", `${cards}`), html("span", "tags"));
    const pile = pileOf(back);
    pile.dataset.spot = "stock";
    pile.dataset.label = cards > 0 ? `deal the next of ${cards} cards` : "no card is left to deal";
    return pile;
  }

  /**
   * @param {string} card
   * @param {number} place
   */
  static #pile(card, place) {
    const { rank, sign, suit, name } = spelt(card);
    const face = [html("span", "rank", rank), html("span", "suit", sign), html("span", "tags")];
    const pile = pileOf(html("span", `piece card ${suit}`, ...face));
    pile.dataset.spot = card;
    pile.dataset.label = `${name}, pile ${place + 1}`;
    return pile;
  }
}
