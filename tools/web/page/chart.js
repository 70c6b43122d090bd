// The chart of a puzzle's positions by depth, with the game's place in it.

/** @import {Layer} from "./api.js" */
/** @import {Session} from "./session.js" */
import { ask, Latest } from "./api.js";
import { counted, html, part, svg } from "./dom.js";

const [WIDTH, HEIGHT] = [340, 128];
const [LEFT, RIGHT, TOP, BOTTOM] = [34, WIDTH - 8, 8, HEIGHT - 18];

/** @type {Intl.NumberFormatOptions} */
const COMPACT = { notation: "compact" };
/** @type {Intl.NumberFormatOptions} */
const PERCENT = { style: "percent", maximumSignificantDigits: 2 };

/**
 * @param {Layer[]} layers
 * @param {Layer} now
 */
function plot(layers, now) {
  const last = Math.max(layers.length - 1, 1);
  const decades = Math.max(1, Math.ceil(Math.log10(Math.max(...layers.map((l) => l.positions)))));
  /** @param {number} depth */
  const x = (depth) => LEFT + ((RIGHT - LEFT) * depth) / last;
  /** @param {number} count */
  const y = (count) => BOTTOM - ((BOTTOM - TOP) * Math.log10(count)) / decades;
  /** @type {(end: number, most: number) => number[]} */
  const ticks = (end, most) => {
    const step = [1, 2, 3, 5, 10].find((step) => end / step <= most) ?? 20;
    return Array.from({ length: Math.floor(end / step) + 1 }, (_, index) => index * step);
  };
  /** @param {"positions" | "winning"} series */
  const curve = (series) => {
    const points = layers.filter((layer) => layer[series] > 0);
    const line = points.map((layer) => `${x(layer.depth)} ${y(layer[series])}`).join("L");
    const floor = `V${BOTTOM}H${LEFT}Z`;
    if (!line) return [];
    return [
      svg("path", { class: `area ${series}`, d: `M${line}${floor}` }),
      svg("path", { class: `curve ${series}`, d: `M${line}` }),
    ];
  };
  const dots = [now.positions, now.winning].filter((count) => count > 0);
  const label = "Positions and winnable positions by jumps played, on a logarithmic scale";
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    ...ticks(decades, 4).flatMap((power) => [
      svg("path", { class: "rule", d: `M${LEFT} ${y(10 ** power)}H${RIGHT}` }),
      svg(
        "text",
        { class: "count", x: LEFT - 5, y: y(10 ** power) },
        (10 ** power).toLocaleString("en", COMPACT),
      ),
    ]),
    ...ticks(last, 7).map((depth) => svg("text", { x: x(depth), y: HEIGHT - 6 }, `${depth}`)),
    ...curve("positions"),
    ...curve("winning"),
    svg("path", { class: "now", d: `M${x(now.depth)} ${TOP}V${BOTTOM}` }),
    ...dots.map((count) => svg("circle", { class: "now", cx: x(now.depth), cy: y(count), r: 3 })),
  );
}

export class Chart {
  #session;
  #loading = new Latest();
  /** @type {{puzzle: string, layers: Layer[]} | undefined} */
  #known;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.listen(() => this.#update());
  }

  #update() {
    const { kind, level, game } = this.#session.address;
    const puzzle = JSON.stringify(game);
    const isWanted = kind === "peg" && level !== "off";
    this.#loading.cancel();
    part("space").hidden = !isWanted || this.#known?.puzzle !== puzzle;
    if (!isWanted) return;
    const show = async (/** @type {AbortSignal} */ signal) => {
      if (this.#known?.puzzle !== puzzle) {
        const { layers } = await ask(kind, "layers-at-hand", { game, moves: [] }, signal);
        this.#known = { puzzle, layers };
      }
      this.#draw(this.#known.layers);
    };
    // The chart is an extra, so its absence needs no words.
    this.#loading.run(show, () => {});
  }

  /** @param {Layer[]} layers */
  #draw(layers) {
    const now = layers[this.#session.at];
    part("space").hidden = !now;
    if (!now) return;
    const { depth, positions, winning } = now;
    const share = (winning / positions).toLocaleString("en", PERCENT);
    part("chart").replaceChildren(
      plot(layers, now),
      html(
        "p",
        "legend",
        html("span", "", `After ${counted(depth, "jump")}:`),
        html("span", "positions", counted(positions, "position")),
        html("span", "winning", `${winning.toLocaleString("en")} winnable (${share})`),
      ),
    );
  }
}
