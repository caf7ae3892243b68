// The decisions that are not about a thing on the table: a bid, and whether to leave.

import { html } from "../../dom.js";

/** @typedef {import("./view.js").Scene} Scene */
/** @typedef {import("./target.js").Play} Play */

/** @type {(scene: Scene, play: Play, action: string, isPrimary: boolean, ...words: import("../../dom.js").Child[]) => HTMLElement} */
const button = (scene, play, action, isPrimary, ...words) =>
  html(
    "button",
    { type: "button", class: isPrimary && "primary", "data-action": action, "data-advised": scene.advised === action, onclick: () => play(action) },
    ...words,
  );

/**
 * @param {Scene} scene
 * @param {Play} play
 * @param {{text: string | null}} draft What has been entered so far. It outlives these elements.
 */
function bidding(scene, play, draft) {
  const amounts = scene.legal.filter((action) => action.startsWith("bid ")).map((action) => Number(action.slice(4)));
  const pass = button(scene, play, "pass", amounts.length === 0, "Pass");
  if (amounts.length === 0) return html("div", { class: "uc-controls" }, "You cannot top this bid.", pass);

  const [min, max] = [Math.min(...amounts), Math.max(...amounts)];
  /** @param {Event & {target: HTMLInputElement}} event */
  const oninput = (event) => enter(event.target.value);
  const field = html("input", { type: "number", inputmode: "numeric", min, max, required: true, "aria-label": `Your bid, from ${min} to ${max}`, oninput });
  const slider = html("input", { type: "range", min, max, "aria-label": "Your bid", oninput });
  /** @type {(by: number, sign: string, label: string) => HTMLElement} */
  const stepper = (by, sign, label) => {
    const onclick = () => enter(String(Math.min(max, Math.max(min, Math.round(Number(field.value)) + by))));
    return html("button", { type: "button", class: "uc-step", "data-repeats": true, "aria-label": label, onclick }, sign);
  };
  const bid = html("button", { class: "primary uc-bid" });

  /** @param {string} text */
  function enter(text) {
    const action = `bid ${Number(text)}`;
    const isLegal = text !== "" && scene.legal.includes(action);
    draft.text = text;
    if (field.value !== text) field.value = text;
    if (isLegal) slider.value = text;
    bid.textContent = isLegal ? `Bid ${Number(text)}` : `${min} to ${max}`;
    bid.disabled = !isLegal;
    bid.dataset.action = action;
    bid.toggleAttribute("data-advised", scene.advised === action);
  }

  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    if (!bid.disabled) play(`bid ${Number(field.value)}`);
  };
  enter(draft.text ?? String(min));
  return html(
    "form",
    { class: "uc-controls", onsubmit },
    html("span", { class: "uc-amount" }, stepper(-1, "−", "Bid less"), field, stepper(1, "+", "Bid more"), slider),
    bid,
    pass,
  );
}

/** @type {(scene: Scene, play: Play) => HTMLElement} */
function leaving(scene, play) {
  const stakes = (/** @type {string} */ action) => html("small", {}, scene.aids.previews[action]?.brief);
  return html(
    "div",
    { class: "uc-controls uc-stakes" },
    button(scene, play, "leave", true, "Leave ", stakes("leave")),
    button(scene, play, "stay", false, "Stay ", stakes("stay")),
  );
}

/**
 * Gives the function that fills the bar. It leaves the bar alone while the decision stands, so
 * that a redraw does not break off typing or a drag of the slider.
 * @param {import("../../contract.js").Host} host
 * @returns {(scene: Scene) => void}
 */
export function controls({ controls: bar, play }) {
  /** @type {{sale: string, text: string | null}} */
  let draft = { sale: "", text: null };
  let shown = "";
  return (scene) => {
    const { phase, round } = scene.view;
    const decision = JSON.stringify([round, phase, scene.legal, scene.advised]);
    if (decision === shown) return;
    shown = decision;
    if (phase.name === "bidding" && scene.legal.length > 0) {
      const sale = JSON.stringify([round, phase]);
      if (sale !== draft.sale) draft = { sale, text: null };
      if (scene.advised?.startsWith("bid ")) draft.text = scene.advised.slice(4);
      bar.replaceChildren(bidding(scene, play, draft));
    } else if (phase.name === "leaving_or_staying" && scene.legal.length > 0) {
      bar.replaceChildren(leaving(scene, play));
    } else {
      bar.replaceChildren();
    }
  };
}
