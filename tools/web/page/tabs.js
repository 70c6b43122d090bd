// The links between the two games. Each leads back to its game as it was left, even after a reload.

/** @import {Session} from "./session.js" */
import { parse } from "./address.js";
import { complain, find } from "./dom.js";

const TITLES = { peg: "Peg solitaire", accordion: "Accordion" };

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {
    // A browser may refuse storage. The other game is then kept only until a reload.
  }
}

/** @param {Session} session */
export function setUpTabs(session) {
  for (const [kind, title] of Object.entries(TITLES)) {
    const link = find(`to-${kind}`, HTMLAnchorElement);
    withStorage((storage) => {
      link.hash = storage.getItem(link.id) ?? kind;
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
      document.title = `${title} · lastpeg`;
      link.hash = session.link;
      withStorage((storage) => storage.setItem(link.id, session.link));
    });
  }
}
