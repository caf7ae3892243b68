// On a small screen: the way down to what lies below the board, and back.

import { byId } from "../dom.js";

export function showBoard() {
  byId("stage").scrollTo({ top: 0 });
  scrollTo({ top: 0 });
}

export function offerWhatLiesBelow() {
  const [stage, button] = [byId("stage"), byId("below")];
  const label = () => (button.textContent = stage.scrollTop > 0 ? "▴ Back to the board" : "▾ More below: rivals, notes and the log");
  button.onclick = () => {
    if (stage.scrollTop > 0) showBoard();
    else if (stage.scrollHeight > stage.clientHeight + 8) stage.scrollTo({ top: stage.clientHeight });
    else byId("more").scrollIntoView();
  };
  stage.addEventListener("scroll", label);
  label();
}
