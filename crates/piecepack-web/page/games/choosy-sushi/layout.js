// Where the tiles, the dishes and the waiters' places lie in the picture.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {angle: number, corner: boolean}} Tile `angle` is the heading, in radians. */

/**
 * @typedef {object} Layout
 * @property {boolean} ring
 * @property {boolean} turned Whether it has been given a quarter turn to fit.
 * @property {Tile[]} tiles
 * @property {Point[]} squares Where the dish on each square lies.
 * @property {Point[]} places Where a waiter stands beside it.
 * @property {Point} die
 * @property {Point & {width: number, height: number}} box
 */

export const TILE = 80;

const RING = "EEEEEESSSSWWWWWWNNN";

/** @type {Record<string, Point>} */
const STEPS = { N: { x: 0, y: -1 }, E: { x: 1, y: 0 }, S: { x: 0, y: 1 }, W: { x: -1, y: 0 } };

/** From the point of a bend to the next tile's edge, when the tilted tile's inner corners touch its neighbours'. */
const BEND = TILE * (0.5 + Math.SQRT1_2);

/** The radius that the die's plate needs. */
const DIE_ROOM = 62;

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(a: Point, b: Point, share: number) => Point} */
export const between = (a, b, share) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });

/** @type {(point: Point) => string} */
export const translate = ({ x, y }) => `translate(${x.toFixed(1)} ${y.toFixed(1)})`;

/** @type {(tile: Point & {angle: number}) => string} */
export const pose = (tile) => `${translate(tile)} rotate(${((tile.angle * 180) / Math.PI).toFixed(1)})`;

/** Path data for a line through points. One point makes a dot. @type {(points: Point[]) => string} */
export const through = (points) => `M${points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}h0`;

/** @type {(tile: Point & {angle: number}, ahead: number, right: number) => Point} */
export const offset = ({ x, y, angle }, ahead, right) => ({
  x: x + ahead * Math.cos(angle) - right * Math.sin(angle),
  y: y + ahead * Math.sin(angle) + right * Math.cos(angle),
});

/**
 * A tilted corner takes more room than its cell. Whole rows and columns make way for it, so that parts
 * of a path that are apart on the grid stay apart.
 * @param {string} letters
 * @param {boolean} ring
 * @returns {Tile[]}
 */
function layTiles(letters, ring) {
  const cells = [{ x: 0, y: 0 }];
  for (const [i, letter] of [...letters].entries()) {
    cells.push({ x: cells[i].x + STEPS[letter].x, y: cells[i].y + STEPS[letter].y });
  }
  const last = cells.length - 1;
  const into = cells.map((_, i) => STEPS[letters[i - 1] ?? (ring ? "N" : letters[0])]);
  const out = cells.map((_, i) => STEPS[letters[i]] ?? into[i]);
  const bends = cells.flatMap((_, i) => (into[i] === out[i] ? [] : i));
  const reach = cells.map((_, i) => (bends.includes(i) ? BEND : TILE / 2));

  /** @type {(axis: "x" | "y", line: number) => number} */
  const stretched = (axis, line) => {
    const crossings = cells.slice(1).map((cell, i) => ({
      from: cell[axis] === cells[i][axis] ? NaN : Math.min(cell[axis], cells[i][axis]),
      length: reach[i] + reach[i + 1],
    }));
    let sum = 0;
    for (let from = -last; from < line; from++) {
      sum += Math.max(0, ...crossings.filter((step) => step.from === from).map((step) => step.length));
    }
    return sum;
  };
  const points = cells.map(({ x, y }) => ({ x: stretched("x", x), y: stretched("y", y) }));

  return points.map((point, i) => {
    const angle = Math.atan2(into[i].y + out[i].y, into[i].x + out[i].x);
    if (bends.includes(i)) {
      const [x, y] = [point.x + (out[i].x - into[i].x) * TILE / 2, point.y + (out[i].y - into[i].y) * TILE / 2];
      return { x, y, angle, corner: true };
    }
    const before = bends.findLast((bend) => bend < i);
    const after = bends.find((bend) => bend > i);
    const anchor = before ?? after;
    if (anchor === undefined) return { ...point, angle, corner: false };
    // A run between two corners shares out its slack; a loose end closes up to its corner.
    const slack =
      before === undefined || after === undefined
        ? 0
        : (distance(points[before], points[after]) - 2 * BEND - (after - before - 1) * TILE) / (after - before);
    const ahead = (i - anchor) * (TILE + slack) + Math.sign(i - anchor) * (BEND - TILE / 2);
    return { ...offset({ ...points[anchor], angle }, ahead, 0), angle, corner: false };
  });
}

/**
 * Eases apart the places on the inside of a bend.
 * @param {Point[]} places
 */
function uncrowd(places) {
  for (let round = 0; round < 12; round++) {
    for (let i = 1; i < places.length; i++) {
      const [a, b] = [places[i - 1], places[i]];
      const lack = Math.max(0, 32 / distance(a, b) - 1) / 2;
      [places[i - 1], places[i]] = [between(a, b, -lack), between(b, a, -lack)];
    }
  }
  return places;
}

/** @type {(points: Point[], margin: number) => Layout["box"]} */
function bounds(points, margin) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return { x, y, width: Math.max(...xs) + margin - x, height: Math.max(...ys) + margin - y };
}

/**
 * The clear spot nearest to the middle of the picture, which may be just outside it.
 * @param {Point[]} places
 * @param {Layout["box"]} box
 */
function placeDie(places, { x, y, width, height }) {
  const middle = { x: x + width / 2, y: y + height / 2 };
  const spots = [];
  for (let across = -width / 2 - TILE; across <= width / 2 + TILE; across += 16) {
    for (let down = -height / 2 - TILE; down <= height / 2 + TILE; down += 16) {
      const spot = { x: middle.x + across, y: middle.y + down };
      const clearance = Math.min(...places.map((place) => distance(place, spot))) - DIE_ROOM - 22;
      const overhang = Math.max(0, Math.abs(across) + DIE_ROOM - width / 2, Math.abs(down) + DIE_ROOM - height / 2);
      const cost = distance(spot, middle) + 20 * overhang - 8 * Math.min(clearance, 40);
      if (clearance >= 0) spots.push({ spot, cost });
    }
  }
  return spots.reduce((best, next) => (next.cost < best.cost ? next : best)).spot;
}

/**
 * @param {string | null} path The `layout` of `hard`, or null for the ring.
 * @param {boolean} upright Whether the long side should run down the screen.
 * @returns {Layout}
 */
export function layOut(path, upright) {
  const ring = path === null;
  let tiles = layTiles(path?.toUpperCase() ?? RING, ring);
  const natural = bounds(tiles, 0);
  const turned = natural.height > natural.width !== upright;
  if (turned) tiles = tiles.map((tile) => ({ ...tile, x: -tile.y, y: tile.x, angle: tile.angle + Math.PI / 2 }));

  /** @type {(right: number) => Point[]} */
  const track = (right) => tiles.flatMap((tile) => [offset(tile, -TILE / 4, right), offset(tile, TILE / 4, right)]);
  /** @type {(aside: number) => Point[]} */
  const loop = (aside) => [...track(-aside), ...track(aside).reverse()];

  if (ring) {
    const box = bounds(tiles, TILE / 2 + 34);
    const die = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    return { ring, turned, tiles, squares: track(TILE / 4), places: track(-TILE / 4), die, box };
  }
  const places = uncrowd(loop(TILE / 2 + 21));
  const die = placeDie(places, bounds(places, 30));
  const rim = [-1, 1].map((sign) => ({ x: die.x + sign * (DIE_ROOM - 24), y: die.y + sign * (DIE_ROOM - 24) }));
  const ends = [offset(tiles[0], -0.7 * TILE, 0), offset(tiles[tiles.length - 1], 0.7 * TILE, 0)];
  return { ring, turned, tiles, squares: loop(TILE / 4), places, die, box: bounds([...places, ...rim, ...ends], 34) };
}
