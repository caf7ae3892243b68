// The scenery: the floor, the wooden counter, the belt's bed and the chef's work.

import { svg } from "../../dom.js";
import { TILE, offset, through, translate } from "./layout.js";
import { at } from "./pieces.js";

/** @typedef {import("./layout.js").Layout} Layout */

/** @type {(className: string, d: string) => SVGElement} */
const shape = (className, d) => svg("path", { class: className, d });

/**
 * Indigo cloth with a pattern of waves, far larger than any picture.
 * @param {string} id Unique in the document.
 */
export function floor(id) {
  /** @type {(centre: number[]) => SVGElement[]} */
  const wave = ([cx, cy]) => [28, 20, 12].map((r) => svg("circle", { cx, cy, r }));
  const waves = [[28, -14], [0, 0], [56, 0], [28, 14], [0, 28], [56, 28], [28, 42]].flatMap(wave);
  return svg(
    "g",
    {},
    svg("pattern", { id, class: "waves", width: 56, height: 28, patternUnits: "userSpaceOnUse" }, waves),
    svg("rect", { x: -4000, y: -4000, width: 8000, height: 8000, fill: `url(#${id})` }),
  );
}

/** @type {(filling: string) => SVGElement} */
const maki = (filling) =>
  svg(
    "g",
    {},
    svg("circle", { class: "shadow", r: 19, cy: 3 }),
    svg("circle", { class: "nori", r: 19 }),
    svg("circle", { class: "rice", r: 15.5 }),
    shape("grains", "M-11-4l1-3M-4-11l3-1M6-10l3 2M12 0v3M6 11l-3 1M-8 9l-2-2"),
    svg("rect", { class: filling, x: -6.5, y: -6.5, width: 13, height: 13, rx: 5 }),
  );

/** @type {(topping: string) => SVGElement} */
const nigiri = (topping) =>
  svg(
    "g",
    { transform: "rotate(-24)" },
    svg("rect", { class: "shadow", x: -30, y: -12, width: 60, height: 33, rx: 15 }),
    svg("rect", { class: "rice", x: -29, y: -13, width: 58, height: 31, rx: 14 }),
    shape(topping, "M-33-3Q-33-16-16-16H22Q35-16 34-2Q33 11 18 11H-22Q-33 11-33-3Z"),
    topping === "egg"
      ? shape("nori", "M-6-16.5H6V18H-6Z")
      : shape("fat", "M-16-14q-7 9-6 23M-3-14q-7 9-6 23M10-14q-7 9-6 23M23-14q-7 9-6 23"),
  );

/** A slate with a bamboo leaf, to serve on. @type {(...children: SVGElement[]) => SVGElement} */
const slate = (...children) =>
  svg(
    "g",
    {},
    svg("rect", { class: "shadow", x: -56, y: -80, width: 112, height: 168, rx: 12 }),
    svg("rect", { class: "slate", x: -56, y: -84, width: 112, height: 168, rx: 12 }),
    shape("leaf", "M-30 76Q-52-20 32-78Q50 20-30 76Z"),
    children,
  );

/** What the chef has made, to either side of the die. @param {Layout} layout */
function kitchen({ die, turned }) {
  const chopsticks = shape("chopsticks", "M-84 2 86-7V0L-84 5ZM-84 10 86 8V15L-84 13Z");
  return svg(
    "g",
    { transform: `${translate(die)} rotate(${turned ? 90 : 0})` },
    at(-148, 0, slate(at(0, -48, nigiri("salmon")), at(0, -1, nigiri("egg")), at(0, 46, nigiri("tuna")))),
    at(
      148,
      0,
      slate(
        ...["tuna", "cucumber", "egg", "salmon"].map((filling, i) => at(i % 2 ? 22 : -22, i < 2 ? -48 : -4, maki(filling))),
        at(20, 50, svg("circle", { class: "rice", r: 22 }), svg("circle", { class: "soy", r: 16 })),
        at(-26, 50, shape("cucumber", "M-13 7Q-15-2-6-5Q-4-14 3-11Q5-6 10-4Q17 5 8 10Q-4 14-13 7Z")),
      ),
    ),
    at(0, 104, svg("rect", { class: "slate", x: -62, y: -6, width: 14, height: 26, rx: 6 }), chopsticks),
  );
}

/** All that lies under the tiles. @param {Layout} layout */
export function counter(layout) {
  const { ring, tiles, die } = layout;
  const spine = tiles.flatMap((tile) => [offset(tile, -TILE / 2, 0), offset(tile, TILE / 2, 0)]);
  // The round ends of an open counter are centred on the end tiles.
  const d = ring ? `${through(spine)}Z` : through([tiles[0], ...spine.slice(1, -1), tiles[tiles.length - 1]]);
  /** @type {(className: string, width: number) => SVGElement} */
  const band = (className, width) => svg("path", { class: `band ${className}`, d, "stroke-width": width });
  const top = ring ? TILE + 50 : TILE + 84;
  return svg(
    "g",
    { class: ring ? "counter ring" : "counter" },
    at(0, 5, band("under", top + 6)),
    band("trim", top + 5),
    band("wood", top),
    svg("path", { class: "band bed", d: ring ? d : through(spine), "stroke-width": TILE + 7 }),
    ring && kitchen(layout),
    at(
      die.x,
      die.y,
      svg("circle", { class: "shadow", r: 60, cy: 4 }),
      svg("circle", { class: "lacquer", r: 60 }),
      svg("circle", { class: "gilt", r: 54 }),
    ),
  );
}
