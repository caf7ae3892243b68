// Tells the style sheets how much of a narrow window's foot is covered.

import { byId } from "../dom.js";

/** Keeps `--dock-height` and `--notes-height` true. */
export function trackDock() {
  for (const id of ["dock", "notes"]) {
    const part = byId(id);
    new ResizeObserver(() => byId("room").style.setProperty(`--${id}-height`, `${part.offsetHeight}px`)).observe(part);
  }
}
