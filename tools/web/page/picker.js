// Choosing a move by clicks, by dragging or with the keyboard, in either game.
//
// A spot is a button with a `data-spot` name. What moves is its child of the class `piece`.

/** @import {Move} from "./api.js" */
import { glide } from "./dom.js";

/** How far a pointer travels, in pixels, before a press becomes a drag. */
const SLACK = 6;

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
  /** Whether a hint chose the source, so that the player's own click on it is still to come. */
  #isSuggested = false;
  /** @type {{spot: HTMLElement, x: number, y: number, moving: boolean} | undefined} */
  #drag;
  /** @type {(string | undefined)[]} Where the keyboard rests: the first of these that exists. */
  #rest = [];
  #table;
  #onMove;

  /** @type {((spot: string) => void) | undefined} While this is set, it takes every click. */
  onTouch;

  /** Whether the move being played was dragged, and so needs no showing. */
  dropped = false;

  /**
   * @param {HTMLElement} table
   * @param {(move: string) => Promise<void>} onMove
   */
  constructor(table, onMove) {
    this.#table = table;
    this.#onMove = onMove;
    table.addEventListener("click", (event) => this.#click(spotAt(event.target)));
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
   */
  choose(source) {
    this.#source = source;
    this.#isSuggested = false;
    for (const spot of this.#spots()) {
      const name = spot.dataset.spot;
      const canMove = this.#legal.some(({ from }) => from === name);
      const isTarget = this.#moveTo(spot) !== undefined;
      spot.classList.toggle("can-move", canMove);
      spot.classList.toggle("chosen", name === source);
      spot.classList.toggle("target", isTarget);
      spot.ariaPressed = canMove ? `${name === source}` : null;
      const role = isTarget ? ", move here" : canMove ? ", can move" : "";
      spot.ariaLabel = `${spot.dataset.label}${role}`;
    }
  }

  /**
   * Shows a move. A click on where it goes plays it, with or without a click on its piece.
   * @param {Move} move
   */
  suggest({ from, to }) {
    this.choose(from);
    this.#isSuggested = true;
    this.point([to]);
  }

  /**
   * Points out some spots, until the next call.
   * @param {string[]} names
   */
  point(names) {
    for (const spot of this.#spots()) {
      spot.classList.toggle("pointed", names.includes(spot.dataset.spot ?? ""));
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

  /** @param {HTMLElement | null} spot */
  #moveTo(spot) {
    return this.#legal.find(({ from, to }) => from === this.#source && to === spot?.dataset.spot);
  }

  /** @param {Move} move */
  #play(move) {
    this.#rest = [move.to, move.from];
    return this.#onMove(move.move);
  }

  /** @param {HTMLElement | null} spot */
  #click(spot) {
    if (this.#drag?.moving) return;
    const name = spot?.dataset.spot;
    // A move that goes nowhere, such as dealing a card, takes one click.
    const move =
      this.#moveTo(spot) ?? this.#legal.find(({ from, to }) => from === name && to === name);
    this.#rest = [name];
    if (name && this.onTouch) {
      this.onTouch(name);
    } else if (move) {
      this.#play(move);
    } else if (spot?.classList.contains("can-move")) {
      this.choose(name === this.#source && !this.#isSuggested ? undefined : name);
    } else {
      const piece = spot?.querySelector(".piece");
      const shake = [0, -3, 3, -2, 0].map((x) => ({ translate: `${x}px` }));
      if (piece) glide(piece, shake);
      this.choose(undefined);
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
      const cost = ahead + 3 * Math.abs((x - from.x) * down + (y - from.y) * right);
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
    const move = under.map((spot) => this.#moveTo(spot)).find(Boolean);
    // The click that follows the release belongs to the drag.
    await new Promise((resolve) => setTimeout(resolve));
    this.dropped = true;
    if (move) await this.#play(move);
    this.dropped = false;
    if (this.#drag === drag) this.#letGo();
  }

  #letGo() {
    this.#drag?.spot.classList.remove("dragged");
    this.#drag = undefined;
  }
}
