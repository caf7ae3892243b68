// The guardian mouse, in a thimble, with a needle for a spear and a button for a buckler.

import { svg } from "../../dom.js";
import { CREAM, HONEY, INK, UNLINED, drawing, oval, path } from "./pieces.js";

/** @typedef {"stern" | "tempted" | "asleep" | "cross"} Mood */

const FUR = "#b3a79f";
const PALE = "#f1e7da";
const PINK = "#f0a9a8";

/** @param {number} size */
const eyes = (size) =>
  [92, 128].flatMap((x) => [oval(x, 88, size, size * 1.2, INK, UNLINED), oval(x - 1.5, 85.5, size / 2.8, size / 2.8, "#fff", UNLINED)]);

/** @type {Record<Mood, () => SVGElement[]>} */
const FACES = {
  stern: () => [...eyes(5), path("M83 76l16 4M137 76l-16 4", "none", { "stroke-width": 3 }), path("M110 109v5M101 118q9-6 18 0")],
  tempted: () => [
    ...eyes(6.5),
    path("M83 78q7-1 14-7M137 78q-7-1-14-7", "none", { "stroke-width": 2.6 }),
    path("M111 116q1 9 6 8t1-9", "#e2707a"),
    path("M110 109v4M100 114q5 4 10-1 5 5 10 1"),
    path("M146 72q7 10 0 11-7-1 0-11Z", "#bfe3f7", { "stroke-width": 1.2 }),
  ],
  asleep: () => [
    path("M84 88q8 7 16 0M120 88q8 7 16 0", "none", { "stroke-width": 2.8 }),
    path("M115 117v8a3 3 0 0 0 6 0v-11Z", HONEY, { "stroke-width": 1.2 }),
    path("M110 109v4M97 112q6 8 13 1 7 7 13-1"),
    path("M176 22h11l-11 12h11M194 5h14l-14 15h14", "none", { stroke: "#a08ddb", "stroke-width": 3 }),
  ],
  cross: () => [
    ...eyes(4.5),
    path("M82 72l19 11M138 72l-19 11", "none", { "stroke-width": 4 }),
    path("M99 122q1-11 11-11t11 11Z", "#7c2a2a"),
    path("M106 112v5h8v-5", "#fff", { "stroke-width": 1 }),
  ],
};

/** @param {Mood} mood */
export function nimskill(mood) {
  const isAsleep = mood === "asleep";
  const spear = svg(
    "g",
    { transform: isAsleep ? "rotate(-16 48 160)" : null },
    path("M46 8 50 60v146q-4 8-8 0V60Z", "#dfe5ec"),
    path("M46 192v12"),
    path("M46 200c-22-8-34 8-22 14", "none", { stroke: "#c23b32" }),
  );
  const head = svg(
    "g",
    { transform: isAsleep ? "rotate(9 110 120)" : null },
    [68, 152].flatMap((x) => [oval(x, 54, 27, 28, FUR), oval(x, 56, 18, 19, PINK, UNLINED)]),
    path("M110 52c26 0 40 20 42 40 1 20-22 36-42 36S67 112 68 92c2-20 16-40 42-40Z", FUR),
    oval(110, 111, 22, 15, PALE, UNLINED),
    [81, 139].map((x) => oval(x, 103, 7, 5, PINK, { ...UNLINED, opacity: 0.75 })),
    path("M91 58l4-30q15-12 30 0l4 30Z", "#c8d0da"),
    path("M101 32h19M99 40h23M98 48h25", "none", { stroke: "#7c8794", "stroke-width": 2.6, "stroke-dasharray": "0 6" }),
    path("M87 56q23-7 46 0v7q-23-6-46 0Z", "#e6b947"),
    FACES[mood](),
    oval(110, 104, 6.5, 5, "#d9727c"),
    path("M91 108 58 103M91 113l-31 5M129 108l33-5M129 113l31 5", "none", { "stroke-width": 1.1 }),
  );
  return drawing(
    "nimskill",
    "0 0 220 224",
    svg(
      "g",
      { "stroke-width": 2 },
      oval(112, 213, 76, 8, "#000", { ...UNLINED, opacity: 0.2 }),
      [[INK, 8], [PINK, 4.5]].map(([stroke, width]) =>
        path("M145 198c40 12 62-6 56-30-4-14-18-10-12 0", "none", { stroke, "stroke-width": width }),
      ),
      path("M82 120c-14 24-22 56-22 82q50 14 100 0c0-26-8-58-22-82Z", "#b5352d"),
      path("M88 120c-14 22-20 50-14 68 6 24 66 24 72 0 6-18 0-46-14-68Z", FUR),
      oval(110, 172, 24, 30, PALE, UNLINED),
      [90, 130].map((x) => oval(x, 208, 16, 7, PINK)),
      spear,
      path("M84 134q-14 12-32 16l2 14q22-2 34-14", FUR),
      oval(48, 157, 9, 8, PINK),
      path("M82 120q28 14 56 0l2 9q-30 16-60 0Z", "#d0473c"),
      oval(110, 136, 5, 5, "#e6b947"),
      oval(148, 165, 27, 27, "#3f8a8c"),
      oval(148, 165, 20, 20, "#62aaa8", { "stroke-width": 1.2 }),
      [142, 154].flatMap((x) => [159, 171].map((y) => oval(x, y, 3, 3, INK, UNLINED))),
      path("M142 159l12 12M154 159l-12 12", "none", { stroke: CREAM }),
      head,
    ),
  );
}

/** The hole in the skirting board that he guards, with nectar glowing within. */
export const doorway = () =>
  drawing(
    "doorway",
    "0 0 120 130",
    path("M4 130V62a56 58 0 0 1 112 0v68Z", "#8a5a34"),
    path("M14 130V64a46 49 0 0 1 92 0v66Z", "#24140c"),
    path("M26 130V92a34 36 0 0 1 68 0v38Z", "#573312", UNLINED),
    path("M38 130v-18a22 22 0 0 1 44 0v18Z", "#a86c1a", UNLINED),
    path("M60 4v11M24 18l7 8M96 18l-7 8M5 54l9 2M115 54l-9 2M4 94h10M106 94h10"),
  );
