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
  button("restart").addEventListener("click", () => session.go(0));
  button("undo").addEventListener("click", () => session.go(session.at - 1));
  button("redo").addEventListener("click", () => session.go(session.at + 1));
  timeline.addEventListener("input", () => session.go(timeline.valueAsNumber));
}
