// The bar under the table, in which the coach speaks.

/** @import {Progress} from "./api.js" */
import { find, part, sentence } from "./dom.js";

const SIGNS = {
  plain: "",
  thinking: "…",
  winnable: "✓",
  won: "★",
  lost: "✗",
  unknown: "?",
  review: "!",
};

/** For so many milliseconds, what was said of the last position stays up, so that nothing flickers. */
export const LINGER = 200;

let lingering = 0;

/** Has what the bar says give way, to the next answer or after a moment. */
export function outdate() {
  part("verdict").ariaBusy = "true";
  clearTimeout(lingering);
  lingering = window.setTimeout(showProgress, LINGER, { note: null, done: null });
}

/**
 * Replaces all that the bar says and offers.
 * @param {keyof typeof SIGNS} mood
 * @param {string} headline
 * @param {(Node | string)[]} detail
 */
export function say(mood, headline, ...detail) {
  clearTimeout(lingering);
  part("verdict").dataset.mood = mood;
  part("verdict").ariaBusy = null;
  part("sign").textContent = SIGNS[mood];
  part("headline").textContent = headline;
  part("detail").replaceChildren(...detail);
  for (const id of ["hindsight", "aim-anywhere", "deal-on"]) part(id).hidden = true;
  part("progress").hidden = mood !== "thinking";
}

/** @param {Progress} progress */
export function showProgress({ note, done }) {
  const headline = "The coach is thinking.";
  const detail = sentence(note ?? "you can play on");
  // A screen reader would read out every repeat.
  const isNews = part("headline").textContent !== headline || part("progress").title !== `${note}`;
  if (isNews || part("verdict").ariaBusy) say("thinking", headline, ...detail);
  const bar = find("progress", HTMLProgressElement);
  bar.title = `${note}`;
  if (done === null) bar.removeAttribute("value");
  else bar.value = done;
}
