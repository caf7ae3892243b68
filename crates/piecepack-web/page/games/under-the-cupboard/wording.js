// Seats and things in words.

import { cubesIn } from "./view.js";

/** @typedef {import("./view.js").Scene} Scene */

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {(string | number)[]} things */
export const list = (things) => new Intl.ListFormat("en-GB").format(things.map(String));

/** To start a sentence. @type {(scene: Scene, seat: number) => string} */
export const subject = (scene, seat) => (seat === scene.seat ? "You" : scene.names[seat - 1]);

/** Within a sentence. @type {(scene: Scene, seat: number) => string} */
export const object = (scene, seat) => (seat === scene.seat ? "you" : scene.names[seat - 1]);

/** @param {import("./view.js").Haul} haul */
export function contents(haul) {
  const cubes = cubesIn(haul);
  const parts = [cubes > 0 && counted(cubes, "cube"), haul.elephants > 0 && counted(haul.elephants, "elephant")];
  return parts.filter(Boolean).join(" and ") || "nothing";
}
