// What hangs on the pantry's wall, behind the stacks.

import { svg } from "../../dom.js";
import { CREAM, HONEY, UNLINED, drawing, oval, path } from "./pieces.js";

/** @type {(x: number, ...parts: (SVGElement | SVGElement[])[]) => SVGElement} */
const hung = (x, ...parts) => svg("g", { transform: `translate(${x} 20)` }, ...parts, path("M0 8c-6-1 4-6 3-11q-3-5-6 0"));

/** @param {string} colour */
const herbs = (colour) =>
  [-22, -8, 7, 21].map((angle) =>
    svg("g", { transform: `rotate(${angle} 0 16)` }, path("M0 8v26"), path("M0 28c-9 10-8 24 0 38 8-14 9-28 0-38Zv28", colour, { "stroke-width": 1 })),
  );

const pan = () => [path("M-3 6h6l1 36h-8Z", "#8a5a34"), oval(0, 64, 26, 26, "#d98a55"), oval(0, 64, 19, 19, "#e8a877", { "stroke-width": 1 })];

const dipper = () => [
  path("M-2 6h4v46h-4Z", "#dba86c"),
  path("M-3 70c0 6-3 9-1 12q3 3 6 0c2-3 0-6 1-12Z", HONEY),
  [[68, 7], [62, 10], [56, 10], [50, 7]].map(([y, radius]) => oval(0, y, radius, 4, "#e9bf85")),
].flat();

const cloth = () => [
  path("M0 6C-10 24-20 50-22 74L2 88l20-16C18 48 10 24 0 6Z", CREAM),
  path("M-20 63 2 76l18-14M-18 54 1 65l17-12", "none", { stroke: "#c9574b", "stroke-width": 3, "stroke-linecap": "butt" }),
  path("M0 8 2 88", "none", { "stroke-width": 0.8 }),
];

const mug = () => [
  path("M-8 22c-3-20 19-20 16 0h-4c1-12-9-12-8 0Z", "#7ea3d4"),
  path("M-19 20h32q7 0 7 7v16q0 7-7 7h-32Z", "#7ea3d4"),
  oval(-19, 35, 4, 15, CREAM),
  [[-5, 29], [3, 41], [11, 29]].map(([x, y]) => oval(x, y, 2.5, 2.5, CREAM, UNLINED)),
].flat();

export const rail = () =>
  drawing(
    "rail",
    "0 0 660 120",
    path("M20 17h620v6H20Z", "#e6b947"),
    [20, 640].map((x) => oval(x, 20, 7, 7, "#e6b947")),
    hung(58, pan()),
    hung(112, dipper()),
    hung(164, herbs("#7fae78")),
    hung(496, herbs("#a797cf")),
    hung(552, mug()),
    hung(606, cloth()),
  );
