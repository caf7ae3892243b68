// Following a table: by its event stream if the tab is on view and may have one, and otherwise by polling.

import { Refusal } from "../api.js";
import { file } from "../offline/file.js";
import { backoff, pause } from "../timing.js";
import { StreamShare } from "./streams.js";

/** @typedef {import("../api.js").Line} Line */
/** @typedef {import("../schema.js").Table} Table */
/** @typedef {{table: Table, waited: number}} Reading `waited` is the seconds that the decision has been open. */

/**
 * @typedef {object} Follower
 * @property {() => number} known How many steps it has.
 * @property {() => Promise<void>} refresh Reads the table once.
 * @property {(table: Table) => void} receive
 * @property {(trouble: unknown) => void} report Told of each failure, and of null when all is well.
 */

/** The server sends something every 15 seconds, so a stream that misses two is dead. */
const SILENCE = 35_000;
const HIDDEN_POLL = 5000;
const CROWDED_POLL = 2000;

/**
 * @param {Line} line
 * @param {number} since
 * @returns {Promise<Reading>}
 */
export async function read(line, since) {
  const response = await line.request(line.query(since));
  return { table: await response.json(), waited: Number(response.headers.get("Piecepack-Waited")) };
}

/**
 * Passes on each table of the stream. It only ever ends by throwing.
 * @param {Line} line
 * @param {number} since
 * @param {AbortSignal} stop
 * @param {(table: Table) => void} receive
 */
async function listen(line, since, stop, receive) {
  const stream = new AbortController();
  const drop = () => stream.abort();
  stop.addEventListener("abort", drop);
  let watchdog = setTimeout(drop, SILENCE);
  try {
    const { body } = await line.request(`/events${line.query(since)}`, { signal: stream.signal });
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    for (let unfinished = ""; ; ) {
      const chunk = await reader?.read();
      if (!chunk || chunk.done) throw new Error("the stream ended");
      clearTimeout(watchdog);
      watchdog = setTimeout(drop, SILENCE);
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop() ?? "";
      for (const text of lines) if (text.startsWith("data:")) receive(JSON.parse(text.slice("data:".length)));
    }
  } finally {
    clearTimeout(watchdog);
    drop();
  }
}

/**
 * Follows a table that has just been read, for as long as the server knows it and the token.
 * @param {Line} line
 * @param {Follower} follower
 * @returns {Promise<Refusal>} Why it can be followed no longer.
 */
export async function follow(line, follower) {
  let round = new AbortController();
  document.addEventListener("visibilitychange", () => round.abort());
  for (const type of ["online", "tablechange"]) addEventListener(type, () => round.abort());
  const stream = new StreamShare(() => round.abort());

  for (let failures = 0, fresh = !file; ; fresh = false) {
    round = new AbortController();
    const { signal } = round;
    try {
      if (!fresh) await follower.refresh();
      follower.report(null);
      if (file || document.hidden || !stream.isOurs || signal.aborted) {
        failures = 0;
        await pause(document.hidden ? HIDDEN_POLL : CROWDED_POLL, signal);
        continue;
      }
      await listen(line, follower.known(), signal, (table) => {
        failures = 0;
        follower.receive(table);
      });
    } catch (error) {
      if (signal.aborted) continue;
      const status = error instanceof Refusal ? error.status : null;
      if (error instanceof Refusal && (status === 401 || status === 404)) return error;
      // A server with no stream to spare can still be polled, and an undo ends every stream once.
      if (status !== 429 && failures > 0) follower.report(error);
      await pause(status === 429 ? CROWDED_POLL : backoff(failures++), signal);
    }
  }
}
