// A name that may be cut short, but never so that it looks like another.

import { html } from "./dom.js";

/** How many letters are always shown. */
const KEPT = 2;

/** @param {string} name */
const lettersOf = (name) => (Intl.Segmenter ? Array.from(new Intl.Segmenter().segment(name), ({ segment }) => segment) : [...name]);

/**
 * The letters at which it first differs from the most similar name never shrink.
 * @param {string} name
 * @param {string[]} names Everyone's.
 */
export function nameTag(name, names) {
  const letters = lettersOf(name);
  /** @param {string} other */
  const sharedWith = (other) => lettersOf(other).concat("").findIndex((letter, index) => letter !== letters[index]);
  const shared = Math.max(0, ...names.filter((other) => other !== name).map(sharedWith));
  const parts = [letters.slice(0, shared), letters.slice(shared, shared + KEPT), letters.slice(shared + KEPT)];
  const [head, key, tail] = parts.map((part) => part.join(""));
  const pieces = shared < KEPT ? [html("span", {}, name)] : [html("span", {}, head), html("span", { class: "key" }, key), html("span", { class: "tail" }, tail)];
  return html("bdi", { class: "name-tag", title: name }, pieces);
}
