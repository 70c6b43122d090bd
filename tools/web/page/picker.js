// Choosing a move by clicks, by dragging or with the keyboard, in either game.
//
// A spot is a button with a `data-spot` name. What moves is its child of the class `piece`.

/** @import {Move} from "./api.js" */
/** @import {Session} from "./session.js" */
import { glide } from "./dom.js";

/** How far a pointer travels, in pixels, before a press becomes a drag. */
const SLACK = 6;

/** What an arrow key counts a step aside as. Past 1.7, it would skip a row of a triangle. */
const ASIDE = 1.5;

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {EventTarget | null} target */
function spotAt(target) {
  const spot = target instanceof Element ? target.closest("[data-spot]") : null;
  return spot instanceof HTMLElement ? spot : null;
}

/** @param {Element} element */
export function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

export class Picker {
  /** @type {Move[]} */
  #legal = [];
  /** @type {string | undefined} */
  #source;
  /** @type {Move | undefined} The hint that chose the source. The player's own click on it is still to come. */
  #suggested;
  /** @type {Move[]} Jumps with the same ends, while the player says which peg is taken. */
  #rivals = [];
  /** @type {string[]} */
  #pointed = [];
  /** @type {{spot: HTMLElement, x: number, y: number, moving: boolean} | undefined} */
  #drag;
  /** @type {(string | undefined)[]} Where the keyboard rests: the first of these that exists. */
  #rest = [];
  #table;
  #session;
  #advise;

  /** @type {((spot: string) => void) | undefined} It takes every click while pegs are being set. */
  onTouch;

  /** Whether the move being played was dragged, and so needs no showing. */
  dropped = false;

  /**
   * @param {HTMLElement} table
   * @param {Session} session
   * @param {(words?: string) => void} advise Shows a word on how to go on, or takes it away.
   */
  constructor(table, session, advise) {
    this.#table = table;
    this.#session = session;
    this.#advise = advise;
    table.addEventListener("click", (event) => {
      const name = spotAt(event.target)?.dataset.spot;
      if (!this.#drag?.moving) session.inTurn(() => this.#click(name));
    });
    table.addEventListener("keydown", (event) => this.#key(event));
    table.addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => this.#pull(event));
    addEventListener("pointerup", (event) => this.#release(event));
    addEventListener("pointercancel", () => this.#letGo());
  }

  /**
   * Takes the legal moves of a table that was just drawn.
   * @param {Move[]} legal
   * @param {boolean} hadFocus Whether the keyboard was on the table before.
   */
  reset(legal, hadFocus) {
    this.#letGo();
    this.#legal = legal;
    this.choose(undefined);
    const rest = this.#settle();
    if (hadFocus) rest?.focus({ preventScroll: true });
  }

  /**
   * Marks a piece as the one to move.
   * @param {string | undefined} source
   * @param {Move[]} [rivals]
   */
  choose(source, rivals = []) {
    [this.#source, this.#rivals, this.#suggested] = [source, rivals, undefined];
    this.#advise(rivals.length > 0 ? "Now click the peg to jump over." : undefined);
    for (const spot of this.#spots()) {
      const name = spot.dataset.spot;
      const canMove = this.#legal.some(({ from }) => from === name);
      const isTarget = this.#movesTo(name).length > 0;
      spot.classList.toggle("can-move", canMove);
      spot.classList.toggle("chosen", name === source);
      spot.classList.toggle("target", isTarget);
      spot.ariaPressed = canMove ? `${name === source}` : null;
      const role = isTarget ? ", move here" : canMove ? ", can move" : "";
      const [spoken, label] = [spot.querySelector(".spoken"), `${spot.dataset.label}${role}`];
      if (spoken) spoken.textContent = label;
      else spot.ariaLabel = label;
    }
  }

  /**
   * Shows a move. A click on where it goes plays it, with or without a click on its piece.
   * @param {Move} move
   */
  suggest(move) {
    this.choose(move.from);
    this.#suggested = move;
    this.point([move.to]);
  }

  /**
   * Points out some spots, until the next call.
   * @param {string[]} names
   */
  point(names) {
    this.#pointed = names;
    this.preview([]);
  }

  /**
   * Points out some more, for as long as the pointer rests on their move.
   * @param {string[]} names
   */
  preview(names) {
    for (const spot of this.#spots()) {
      spot.classList.toggle(
        "pointed",
        [...this.#pointed, ...names].includes(spot.dataset.spot ?? ""),
      );
    }
  }

  #spots() {
    return [...this.#table.querySelectorAll("button")];
  }

  /** Leaves one spot in the order of the Tab key. */
  #settle() {
    const spots = this.#spots();
    const wanted = [...this.#rest, this.#legal[0]?.from];
    const found = wanted.map((name) => spots.find((spot) => spot.dataset.spot === name));
    const rest = found.find(Boolean) ?? spots[0];
    for (const spot of spots) spot.tabIndex = spot === rest ? 0 : -1;
    return rest;
  }

  /** @param {string | undefined} name */
  #movesTo(name) {
    if (this.#rivals.length > 0) return this.#rivals.filter(({ over }) => over === name);
    return this.#legal.filter(({ from, to }) => from === this.#source && to === name);
  }

  /** @param {Move[]} moves They have the same ends. */
  #playOneOf(moves) {
    const hinted = moves.find(({ move }) => move === this.#suggested?.move);
    const move = moves.length > 1 ? hinted : moves[0];
    if (!move) return this.choose(this.#source, moves);
    this.#rest = [move.to, move.from];
    return this.#session.play(move.move);
  }

  /** @param {string | undefined} name */
  #click(name) {
    const spot = this.#spots().find((spot) => spot.dataset.spot === name);
    // A move that goes nowhere, such as dealing a card, takes one click.
    const inPlace = this.#legal.filter(({ from, to }) => from === name && to === name);
    const moves = [...this.#movesTo(name), ...inPlace];
    const meant = this.#legal.find(
      ({ from, over }) => from === this.#source && name && over === name,
    );
    this.#rest = [name];
    if (name && this.#session.pegsBeingSet) {
      this.onTouch?.(name);
    } else if (moves.length > 0) {
      this.#playOneOf(moves);
    } else if (spot?.classList.contains("can-move")) {
      this.choose(name === this.#source && !this.#suggested ? undefined : name);
    } else if (meant) {
      this.#advise(`To take ${name}, click the empty hole beyond it, ${meant.to}.`);
    } else {
      const piece = spot?.querySelector(".piece");
      const shake = [0, -3, 3, -2, 0].map((x) => ({ translate: `${x}px` }));
      this.choose(undefined);
      if (!piece) return;
      glide(piece, shake);
      this.#advise(`That ${this.#session.nouns.piece} can’t move.`);
    }
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const here = spotAt(event.target);
    const arrow = ARROWS[event.key];
    if (event.key === "Escape") this.choose(undefined);
    if (!here || !arrow || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [right, down] = arrow;
    const from = centre(here);
    let best = { cost: Infinity, spot: here };
    for (const spot of this.#spots()) {
      const { x, y } = centre(spot);
      const ahead = (x - from.x) * right + (y - from.y) * down;
      const cost = ahead + ASIDE * Math.abs((x - from.x) * down + (y - from.y) * right);
      if (ahead > SLACK && cost < best.cost) best = { cost, spot };
    }
    // A row of cards that wraps is still one row.
    const next = right > 0 ? here.nextElementSibling : here.previousElementSibling;
    const inRow = right !== 0 && here.classList.contains("pile");
    this.#rest = [((inRow ? spotAt(next) : best.spot) ?? here).dataset.spot];
    this.#settle()?.focus();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const spot = spotAt(event.target);
    if (event.button !== 0 || !event.isPrimary || !spot?.classList.contains("can-move")) return;
    this.#letGo();
    this.#drag = { spot, x: event.clientX, y: event.clientY, moving: false };
  }

  /** @param {PointerEvent} event */
  #pull(event) {
    const drag = this.#drag;
    if (!drag || !event.isPrimary || event.buttons === 0) return;
    const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.moving && Math.hypot(x, y) < SLACK) return;
    drag.moving = true;
    this.choose(drag.spot.dataset.spot);
    drag.spot.classList.add("dragged");
    drag.spot.style.setProperty("--pull", `${x}px ${y}px`);
  }

  /** @param {PointerEvent} event */
  async #release(event) {
    const drag = this.#drag;
    if (!drag?.moving) return this.#letGo();
    const under = document.elementsFromPoint(event.clientX, event.clientY).map(spotAt);
    const moves = under
      .map((spot) => this.#movesTo(spot?.dataset.spot))
      .find((to) => to.length > 0);
    // The click that follows the release belongs to the drag.
    await new Promise((resolve) => setTimeout(resolve));
    this.dropped = true;
    // The piece stays where it was dropped until the move is on the table, but clicks count again.
    drag.moving = false;
    if (moves) await this.#playOneOf(moves);
    this.dropped = false;
    if (this.#drag === drag) this.#letGo();
  }

  #letGo() {
    this.#drag?.spot.classList.remove("dragged");
    this.#drag = undefined;
  }
}
