// Making and finding elements. Text only ever goes in as text.

/**
 * The element with this id, which must be of this class.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return element;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function html(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @typedef {[value: string, label: string]} Choice */

/** @type {WeakMap<HTMLSelectElement, [contents: string, value: string]>} */
const offered = new WeakMap();

/**
 * Refills a menu.
 * @param {HTMLSelectElement} menu
 * @param {Choice[]} choices
 * @param {string} chosen Falls back to the first choice.
 * @param {Record<string, Choice[]>} [groups] More choices, under headings.
 */
export function offer(menu, choices, chosen, groups = {}) {
  /** @param {Choice} choice */
  const option = ([value, label]) => new Option(label, value, false, value === chosen);
  const headed = Object.entries(groups).flatMap(([label, members]) =>
    members.length > 0
      ? Object.assign(html("optgroup", "", ...members.map(option)), { label })
      : [],
  );
  // A menu that is open stays so, unless what it has changes.
  const contents = JSON.stringify([choices, groups, chosen]);
  if (offered.get(menu)?.[0] === contents && offered.get(menu)?.[1] === menu.value) return;
  menu.replaceChildren(...choices.map(option), ...headed);
  offered.set(menu, [contents, menu.value]);
}

/** How close two clicks are, in milliseconds and in pixels, to be a double click. */
const DOUBLE_CLICK = { time: 600, distance: 8 };

/**
 * Acts on a click of a control that then gives its place to another. The second click of a double
 * click would land on that one, so it is dropped.
 * @param {HTMLElement} control
 * @param {() => unknown} act
 */
export function onSingleClick(control, act) {
  control.addEventListener("click", (first) => {
    /** @param {MouseEvent} next */
    const drop = (next) => {
      const isSoon = next.timeStamp - first.timeStamp < DOUBLE_CLICK.time;
      const isNear = Math.hypot(next.x - first.x, next.y - first.y) < DOUBLE_CLICK.distance;
      // A click that a key made has no detail.
      if (!isSoon || !isNear || next.detail === 0) return;
      next.stopPropagation();
      next.preventDefault();
    };
    addEventListener("click", drop, { capture: true, once: true });
    act();
  });
}

/**
 * Dims a button without disabling it, which would drop the keyboard's focus.
 * @param {HTMLElement} control
 * @param {boolean} available
 */
export function enable(control, available) {
  control.ariaDisabled = `${!available}`;
}

/**
 * An error or a note from the engine as a sentence, with its `commands` set as code.
 * @param {unknown} message
 */
export function sentence(message) {
  const text = message instanceof Error ? message.message : `${message}`;
  const pieces = `${text.replace(/^[a-z](?![0-9])/, capitalised)}${text.endsWith("`") ? "" : "."}`;
  return pieces.split("`").map((piece, index) => (index % 2 ? html("code", "", piece) : piece));
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * As in "1 peg" and "1,024 ways".
 * @param {number | string} count In digits, if it can be large.
 * @param {string} noun
 */
export function counted(count, noun) {
  // The first use of a locale would hold up a cold load.
  const digits = Number(count) < 1000 ? count : BigInt(count).toLocaleString("en");
  return `${digits} ${noun}${`${count}` === "1" ? "" : "s"}`;
}

/**
 * Animates an element, unless the user has asked for less motion.
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @returns {Promise<unknown>} Settles when it ends.
 */
export function glide(element, frames) {
  const duration = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 280;
  return Promise.allSettled([
    element.animate(frames, { duration, easing: "ease-in-out" }).finished,
  ]);
}

/**
 * Shows what went wrong at the top of the page, or clears it.
 * @param {unknown} [error]
 */
export function complain(error) {
  part("trouble").hidden = error === undefined;
  if (error !== undefined) part("trouble").replaceChildren(...sentence(error));
}
