// Modal dialogs.

import { html } from "./dom.js";
import { isShielded } from "./press.js";

/**
 * Opens a dialog, which leaves the page when it is closed.
 * @param {string} title
 * @param {...(import("./dom.js").Child | import("./dom.js").Child[])} content
 */
export function openDialog(title, ...content) {
  const close = html("button", { type: "button", class: "quiet", onclick: () => dialog.close() }, "Close");
  const dialog = html(
    "dialog",
    { class: "sheet", "aria-label": title, onclose: () => dialog.remove() },
    html("div", { class: "sheet-head" }, html("h2", {}, title), close),
    html("div", { class: "sheet-body", tabindex: 0, role: "group", "aria-label": title }, ...content),
  );
  // Its children fill it, so only a press on the backdrop or the shield has the dialog as its target.
  dialog.addEventListener("mousedown", (event) => event.target === dialog && !isShielded() && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
