// The peg board. Lengths are in units of the distance between neighbouring holes.

/** @import {Game, Hint, Move} from "./api.js" */
/** @import {Scene} from "./main.js" */
import { glide, html, svg } from "./dom.js";
import { centre } from "./picker.js";

/** @typedef {{x: number, y: number}} Point */

/** From the outermost holes to the edge of the wood, and to the edge of the drawing. */
const RIM = 0.72;
const MARGIN = 1.12;

/** The widest that one unit is drawn, in rem. */
const LARGEST = 6;

/**
 * The corners of the smallest convex shape around some points.
 * @param {Point[]} points
 */
function hull(points) {
  /** @type {(a: Point, b: Point, c: Point) => number} */
  const turn = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  /** @param {Point[]} sorted */
  const half = (sorted) => {
    /** @type {Point[]} */
    const chain = [];
    for (const point of sorted) {
      for (;;) {
        const [a, b] = chain.slice(-2);
        if (!a || !b || turn(a, b, point) > 1e-9) break;
        chain.pop();
      }
      chain.push(point);
    }
    return chain;
  };
  const sorted = points.toSorted((a, b) => a.x - b.x || a.y - b.y);
  return [...half(sorted), ...half(sorted.toReversed())];
}

/** @param {Point[]} points */
const through = (points) => `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;

export class Board {
  element = html("div", "board");
  /** @type {Map<string, Point & {spot: HTMLElement}>} */
  #holes = new Map();
  #marks = svg("svg", { class: "marks", "aria-hidden": "true" });

  /** @param {Game} game */
  constructor({ holes = [], lattice }) {
    const leans = lattice === "triangular";
    /** @type {(column: number, row: number) => Point} */
    const place = (column, row) =>
      leans ? { x: column - row / 2, y: row * Math.sqrt(0.75) } : { x: column, y: row };
    for (const { name, column, row } of holes.toSorted((a, b) => a.row - b.row)) {
      const spot = html("button", "hole");
      spot.dataset.spot = spot.title = name;
      this.#holes.set(name, { ...place(column, row), spot });
    }
    const points = [...this.#holes.values()];
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    const [left, top] = [Math.min(...xs) - MARGIN, Math.min(...ys) - MARGIN];
    const [width, height] = [Math.max(...xs) + MARGIN - left, Math.max(...ys) + MARGIN - top];
    const viewBox = `${left} ${top} ${width} ${height}`;
    for (const { x, y, spot } of points) {
      spot.style.left = `${(100 * (x - left)) / width}%`;
      spot.style.top = `${(100 * (y - top)) / height}%`;
    }
    this.element.style.setProperty("--across", `${width}`);
    this.element.style.setProperty("--shape", `${width / height}`);
    this.element.style.maxWidth = `${width * LARGEST}rem`;

    const outline = { d: `${through(hull(points))}Z`, "stroke-width": 2 * RIM };
    /** @type {(a: Point, b: Point) => boolean} */
    const adjoin = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) < 1.01;
    const grooves = points.flatMap((a, index) =>
      points.slice(0, index).flatMap((b) => (adjoin(a, b) ? through([a, b]) : [])),
    );
    // On a triangle, the letters name the places of the last row, and the numbers follow the slope.
    const last = Math.max(...holes.map(({ row }) => row));
    /** @type {Map<string, Point>} */
    const labels = new Map();
    for (const { name, column, row } of holes) {
      const { x, y } = place(column, row);
      const letters = { x: place(column, last).x, y: leans ? top + height - 0.1 : top + 0.17 };
      labels.set(name.replace(/\d+/, ""), letters);
      if (!labels.has(`${row + 1}`))
        labels.set(`${row + 1}`, { x: leans ? x - 1.1 : left + 0.17, y });
    }
    const wood = svg(
      "svg",
      { viewBox, "aria-hidden": "true" },
      svg("path", { class: "edge", ...outline, transform: "translate(0 .09)" }),
      svg("path", { class: "bevel", ...outline }),
      svg("path", { class: "wood", ...outline, "stroke-width": 2 * RIM - 0.16 }),
      svg("path", { class: "grooves", d: grooves.join("") }),
      ...[...labels].map(([text, { x, y }]) => svg("text", { x, y }, text)),
    );
    this.#marks.setAttribute("viewBox", viewBox);
    this.element.append(wood, ...points.map(({ spot }) => spot), this.#marks);
  }

  /** @param {Scene} scene */
  draw({ pieces, goal, played, undone, dropped }) {
    for (const [name, { spot }] of this.#holes) {
      const hasPeg = pieces.includes(name);
      const isGoal = goal?.includes(name) ?? false;
      spot.classList.toggle("goal", isGoal);
      spot.dataset.label = `${name}, ${hasPeg ? "peg" : "empty"}${isGoal ? ", goal" : ""}`;
      spot.replaceChildren(...(hasPeg ? [html("span", "piece peg")] : []));
    }
    if (played && !dropped) this.#leap(played.from, played.to);
    if (undone) this.#leap(undone.to, undone.from);
    const taken = this.#holes.get(played?.over ?? "")?.spot;
    if (taken) {
      const ghost = taken.appendChild(html("span", "peg"));
      const fading = [{}, { opacity: 1, offset: 0.4 }, { opacity: 0, scale: 0.5 }];
      glide(ghost, fading).then(() => ghost.remove());
    }
  }

  /**
   * Draws an arrow along each jump: solid with a tick if it wins, dashed with a cross if not.
   * @param {(Move & Hint)[]} hints
   */
  mark(hints) {
    const arrows = hints.flatMap(({ from, to, solvable }) => {
      const [a, b] = [this.#holes.get(from), this.#holes.get(to)];
      if (!a || !b) return [];
      const angle = (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI;
      // The arc keeps to its left, so that opposite jumps over the same pegs stay apart.
      const arc = "M.1 -.04Q.8 -.42 1.42 -.1";
      const sign = solvable ? "M-.075 0l.055 .06l.1 -.12" : "M-.06 -.06l.12 .12m0 -.12l-.12 .12";
      return svg(
        "g",
        {
          class: solvable ? "wins" : "loses",
          transform: `translate(${a.x} ${a.y}) rotate(${angle})`,
        },
        svg("path", { class: "halo", d: arc }),
        svg("path", { class: "shaft", d: arc }),
        svg("circle", { class: "head", cx: 0.1, cy: -0.04, r: 0.065 }),
        svg("path", { class: "head", d: "M1.8 0L1.63 .135A.17 .17 0 1 1 1.63 -.135Z" }),
        svg("path", { class: "sign", d: sign, transform: `translate(1.53 0) rotate(${-angle})` }),
      );
    });
    this.#marks.replaceChildren(...arrows);
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  #leap(from, to) {
    const source = this.#holes.get(from)?.spot;
    const peg = this.#holes.get(to)?.spot.firstElementChild;
    if (!source || !peg) return;
    const [a, b] = [centre(source), centre(peg)];
    glide(peg, [
      { translate: `${a.x - b.x}px ${a.y - b.y}px`, zIndex: 3 },
      { scale: 1.3 },
      { translate: "0 0", zIndex: 3 },
    ]);
  }
}
