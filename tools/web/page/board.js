// The peg board. Lengths are in units of the distance between neighbouring holes.

/** @import {Game, Hole, Mark, Move} from "./api.js" */
/** @import {Scene} from "./table.js" */
/** @import {Point} from "./outline.js" */
import { glide, html, svg } from "./dom.js";
import { clearance, hull } from "./outline.js";
import { centre } from "./picker.js";

/** From the outermost holes to the edge of the wood, and to the names of the rows and columns. */
const RIM = 0.72;
const NAMES = 1.02;

/** Scales the points of a board of lines, so that names fit between its holes. */
const ROOMY = 0.0135;

/** The room around a name. */
const MARGIN = 0.2;

/** The widest that one unit is drawn, in rem. */
const LARGEST = 6;

/**
 * The name of each column and row, beyond the wood and in line with the holes that it names.
 * @param {Hole[]} holes
 * @param {(column: number, row: number) => Point} place
 * @param {boolean} leans If so, each name keeps close to its first hole, and points to it.
 */
function names(holes, place, leans) {
  const corners = hull(holes.map(({ column, row }) => place(column, row)));
  const [left, top] = [holes.map(({ column }) => column), holes.map(({ row }) => row)];
  /** @type {Map<string, Point & {tick: Point[]}>} */
  const found = new Map();
  /** @type {(text: string, toEdge: number, back: (steps: number) => Point) => void} */
  const add = (text, toEdge, back) => {
    if (found.has(text)) return;
    let steps = leans ? NAMES : toEdge + NAMES;
    while (clearance(corners, back(steps)) < NAMES - 0.01) steps += 0.02;
    found.set(text, { ...back(steps), tick: leans ? [back(0), back(steps - 0.24)] : [] });
  };
  for (const { name, column, row } of holes.toSorted(
    (a, b) => a.row - b.row || a.column - b.column,
  )) {
    add(name.replace(/\d+/, ""), row - Math.min(...top), (steps) => place(column, row - steps));
    add(`${row + 1}`, column - Math.min(...left), (steps) => place(column - steps, row));
  }
  return found;
}

/**
 * The name of each hole of a board of lines or of numbers, just above it, and cut short if it is long.
 * @param {Map<string, Point>} holes
 * @returns {[string, Point & {tick: Point[]}][]}
 */
const ownNames = (holes) =>
  [...holes].map(([name, { x, y }]) => [
    [...name].length > 8 ? `${[...name].slice(0, 7).join("")}…` : name,
    { x, y: y - 0.56, tick: [] },
  ]);

/** @param {Point[]} points */
const through = (points) => `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;

export class Board {
  element = html("div", "board");
  /** @type {Map<string, Point & {spot: HTMLElement}>} */
  #holes = new Map();
  #latest = svg("path", { class: "latest" });
  #marks = svg("svg", { class: "marks", "aria-hidden": "true" });

  /** @param {Game} game */
  constructor({ holes = [], lines, lattice }) {
    const leans = lattice === "triangular";
    /** @type {(column: number, row: number) => Point} */
    const place = (column, row) =>
      leans ? { x: column - row / 2, y: row * Math.sqrt(0.75) } : { x: column, y: row };
    for (const { name, column, row, point } of holes.toSorted((a, b) => a.row - b.row)) {
      const spot = html("button", "hole");
      spot.dataset.spot = spot.title = name;
      const at = point ? { x: point[0] * ROOMY, y: point[1] * ROOMY } : place(column, row);
      this.#holes.set(name, { ...at, spot });
    }
    const points = [...this.#holes.values()];
    const hasOwnNames = lattice === "lines" || holes.every(({ name }) => /^\d+$/.test(name));
    const labels = hasOwnNames ? ownNames(this.#holes) : [...names(holes, place, leans)];
    /** @type {(axis: "x" | "y") => [start: number, length: number]} */
    const extent = (axis) => {
      const ends = [
        ...points.flatMap((point) => [point[axis] - RIM - 0.1, point[axis] + RIM + 0.1]),
        ...labels.flatMap(([, point]) => [point[axis] - MARGIN, point[axis] + MARGIN]),
      ];
      return [Math.min(...ends), Math.max(...ends) - Math.min(...ends)];
    };
    const [[left, width], [top, height]] = [extent("x"), extent("y")];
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
    const grooves =
      lines?.map((line) => through(line.flatMap((name) => this.#holes.get(name) ?? []))) ??
      points.flatMap((a, index) =>
        points
          .slice(0, index)
          .flatMap((b) => (adjoin(a, b) && lattice !== "lines" ? through([a, b]) : [])),
      );
    this.element.classList.toggle("of-lines", hasOwnNames);
    const ticks = labels.flatMap(([, { tick }]) => (tick.length > 0 ? through(tick) : []));
    const wood = svg(
      "svg",
      { viewBox, "aria-hidden": "true" },
      svg("path", { class: "edge", ...outline, transform: "translate(0 .09)" }),
      svg("path", { class: "bevel", ...outline }),
      svg("path", { class: "wood", ...outline, "stroke-width": 2 * RIM - 0.16 }),
      svg("path", { class: "grooves", d: [...grooves, ...ticks].join("") }),
      this.#latest,
      ...labels.map(([text, { x, y }]) => svg("text", { x, y }, text)),
    );
    this.#marks.setAttribute("viewBox", viewBox);
    this.element.append(wood, ...points.map(({ spot }) => spot), this.#marks);
  }

  /** @param {Scene} scene */
  draw({ pieces, goal, free, latest, played, undone, dropped }) {
    const way = [latest?.from, latest?.over, latest?.to].flatMap(
      (name) => this.#holes.get(name ?? "") ?? [],
    );
    this.#latest.setAttribute("d", latest ? through(way) : "");
    for (const [name, { spot }] of this.#holes) {
      const hasPeg = pieces.includes(name);
      const isGoal = goal?.includes(name) ?? false;
      spot.classList.toggle("goal", isGoal);
      spot.classList.toggle("free", free?.includes(name) ?? false);
      spot.classList.toggle("landed", name === latest?.to);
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
   * Draws an arrow along each jump: solid with a tick if it wins, dashed with a cross if it loses.
   * @param {(Move & Mark)[]} hints
   */
  mark(hints) {
    const arrows = hints.flatMap(({ from, over = "", to, solvable }) => {
      const [a, via, b] = [from, over, to].map((name) => this.#holes.get(name));
      if (!a || !via || !b || solvable === null) return [];
      const angle = (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI;
      // The arc keeps to its left, so that opposite jumps over the same pegs stay apart.
      const more = Math.hypot(b.x - a.x, b.y - a.y) - 2;
      // On a board of lines it bends towards the peg that is taken.
      const aside = ((via.y - a.y) * (b.x - a.x) - (via.x - a.x) * (b.y - a.y)) / (more + 2);
      const arc = `M.1 -.04Q${0.8 + more / 2} ${aside - 0.42} ${1.42 + more} -.1`;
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
        svg("path", { class: "head", d: `M${1.8 + more} 0l-.17 .135a.17 .17 0 1 1 0 -.27Z` }),
        svg("path", {
          class: "sign",
          d: sign,
          transform: `translate(${1.53 + more} 0) rotate(${-angle})`,
        }),
      );
    });
    this.#marks.replaceChildren(...arrows);
  }

  /**
   * Writes a weight or the letters of its colours on each hole, as the proof that the game is lost.
   * @param {Record<string, number | string>} labels
   */
  label(labels) {
    for (const [name, { spot }] of this.#holes) {
      spot.querySelector(".weight")?.remove();
      const label = Object.hasOwn(labels, name) ? labels[name] : 0;
      const kind = typeof label === "number" ? "weight" : "colour";
      spot.ariaDescription = label ? `${kind} ${label}` : null;
      if (label) spot.append(html("span", "weight", `${label}`.replace("-", "−")));
    }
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
