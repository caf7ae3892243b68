// Things that are played by pressing them.

import { pressable } from "../../dom.js";

/** @typedef {import("../../dom.js").Attributes} Attributes */
/** @typedef {(action: string) => void} Play */

/**
 * The attributes of a thing that is lit while `action` is legal, and is otherwise only a picture.
 * @param {import("./view.js").Scene} scene
 * @param {Play} play
 * @param {string} action
 * @param {string} label
 * @returns {Attributes}
 */
export function target(scene, play, action, label) {
  if (!scene.legal.includes(action)) return picture(label);
  const isAdvised = scene.advised === action;
  return {
    ...pressable(isAdvised ? `${label} (the hint)` : label, () => play(action)),
    "data-action": action,
    "data-advised": isAdvised,
  };
}

/** @type {(label: string) => Attributes} */
export const picture = (label) => ({ role: "img", "aria-label": label });
