// The games that this browser keeps, each as one text under a key of its own.

const PREFIX = "piecepack:kept:";

/**
 * Those that storage would not take. They last as long as this tab's history entry.
 * @type {Record<string, string>}
 */
export const unkept = history.state?.unkept ?? {};

/** The browser's storage, unless it is refused. @returns {Record<string, string>} */
function storage() {
  try {
    return localStorage ?? {};
  } catch {
    return {};
  }
}

/** @param {string} id */
export function kept(id) {
  return unkept[id] ?? storage()[PREFIX + id] ?? null;
}

export function keptIds() {
  const stored = Object.keys(storage()).filter((key) => key.startsWith(PREFIX));
  return [...stored.map((key) => key.slice(PREFIX.length)), ...Object.keys(unkept)];
}

/**
 * @param {string} id
 * @param {string} text
 */
export function keep(id, text) {
  const wasKept = !(id in unkept);
  try {
    localStorage.setItem(PREFIX + id, text);
    delete unkept[id];
    if (wasKept) return;
  } catch {
    unkept[id] = text;
  }
  try {
    history.replaceState({ ...history.state, unkept }, "");
  } catch {
    // Safari limits how often. The page says already that the game is not being kept.
  }
}

/** @param {string} id */
export function discard(id) {
  delete storage()[PREFIX + id];
}
