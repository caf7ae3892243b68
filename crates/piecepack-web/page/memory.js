// What this browser remembers. Storage may be off or full, and then it just remembers nothing.

/**
 * @typedef {object} Joined
 * @property {string} id
 * @property {string} title
 * @property {number} visited When it was last open, as `Date.now` gives.
 * @property {number} step The last step that was seen, so that a look at its state needs no log.
 * @property {Record<string, string>} held The tokens of the seats that were played here, by seat.
 * @property {boolean} shared Whether those seats share this device.
 * @property {boolean} ended Whether it is known to wait for nobody any more.
 * @property {number[]} reminded The seats whose person has been shown their link to keep.
 * @property {(string | null)[]} invitations Every seat's token, if the table was opened here.
 */

const PREFIX = "piecepack:";
// A key for each table, so that tabs at different tables never overwrite each other.
const TABLE = "table:";

/**
 * @param {string} key
 * @returns {any}
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Null forgets the key.
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // Play goes on without it.
  }
}

/**
 * @param {string} id
 * @returns {Joined}
 */
export function joined(id) {
  return { title: "A table", visited: 0, step: 0, held: {}, shared: false, ended: false, reminded: [], invitations: [], ...recall(TABLE + id), id };
}

/**
 * @param {string} id
 * @param {Partial<Joined>} changes
 */
export function join(id, changes) {
  remember(TABLE + id, { ...joined(id), visited: Date.now(), ...changes });
}

/** @param {string} id */
export function forget(id) {
  remember(TABLE + id, null);
}

/**
 * Forgets a seat's token, and the table if no other seat was played here.
 * @param {string} id
 * @param {number} seat
 */
export function forgetSeat(id, seat) {
  const { held, invitations } = joined(id);
  delete held[seat];
  if (Object.keys(held).length === 0) forget(id);
  else join(id, { held, invitations: invitations.map((token, index) => (index + 1 === seat ? null : token)) });
}

/** @returns {Joined[]} The latest first. */
export function allJoined() {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX + TABLE))
      .map((key) => joined(key.slice((PREFIX + TABLE).length)))
      .sort((one, other) => other.visited - one.visited);
  } catch {
    return [];
  }
}
