// The moves of the game so far, and the controls that go back and forth along them.

/** @import {Session} from "./session.js" */
import { readable } from "./cards.js";
import { button, enable, find, html, part } from "./dom.js";

/** @param {Session} session */
export function setUpLine(session) {
  const timeline = find("timeline", HTMLInputElement);
  session.listen(() => {
    const { game, at } = session;
    const hadFocus = part("line").contains(document.activeElement);
    const moves = game.moves.map((move, index) => {
      const item = html("button", index < at ? "" : "ahead", readable(move, game));
      if (index + 1 === at) item.ariaCurrent = "step";
      item.onclick = () => session.go(index + 1);
      return item;
    });
    part("line").replaceChildren(...moves.map((item) => html("li", "", item)));
    if (hadFocus) moves[at - 1]?.focus();
    part("record").hidden = moves.length === 0;
    timeline.max = `${moves.length}`;
    timeline.value = `${at}`;
    enable(button("restart"), at > 0);
    enable(button("undo"), at > 0);
    enable(button("redo"), at < moves.length);
  });
  /** @type {(id: string, where: () => number) => void} */
  const leadsTo = (id, where) =>
    button(id).addEventListener("click", () => session.inTurn(() => session.go(where())));
  leadsTo("restart", () => 0);
  leadsTo("undo", () => session.at - 1);
  leadsTo("redo", () => session.at + 1);
  button("print").addEventListener("click", () => print());
  timeline.addEventListener("input", () => session.go(timeline.valueAsNumber));
}
