// The links between the two games. Each leads back to its game as it was left, even after a reload.

/** @import {Session} from "./session.js" */
import { format, parse } from "./address.js";
import { complain, find } from "./dom.js";

const TITLES = { peg: "Peg solitaire", accordion: "Accordion" };

/**
 * Storage and the title are the browser's, and the game is not to wait while it is asked.
 * @param {() => void} tell
 */
function afterwards(tell) {
  setTimeout(() => {
    try {
      tell();
    } catch {
      // A browser may refuse storage. The other game is then kept only until a reload.
    }
  });
}

/** @param {Session} session */
export function setUpTabs(session) {
  for (const [kind, title] of Object.entries(TITLES)) {
    const link = find(`to-${kind}`, HTMLAnchorElement);
    afterwards(() => {
      if (kind !== session.kind) link.hash = sessionStorage.getItem(link.id) ?? kind;
    });
    // The address changes only once the game has opened, so a switch that failed can be tried again.
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      if (kind !== session.kind) session.visit(parse(link.hash), true);
      else complain();
    });
    session.listen(() => {
      link.ariaCurrent = kind === session.kind ? "page" : null;
      if (kind !== session.kind) return;
      link.hash = format(session.address);
      afterwards(() => {
        document.title = `${title} · lastpeg`;
        sessionStorage.setItem(link.id, link.hash);
      });
    });
  }
}
