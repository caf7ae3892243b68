// The host of a page that is one file: it answers the requests that a server would.

import { compile, start, startWorker } from "./engine.js";
import { keep, kept, keptIds, unkept } from "./storage.js";

/**
 * What the form for a new table starts from.
 * @typedef {{game: string, players: number, presets: import("../schema.js").Game["presets"]}} Opening
 */

/** @typedef {{status: number, changed: Record<string, string>, body: string}} Answer */

/** @param {string} id */
const textOf = (id) => document.getElementById(id)?.textContent ?? "";

/** Makes the table on view read itself again. */
export function announce() {
  dispatchEvent(new Event("tablechange"));
}

class FileHost {
  #module = compile(textOf("wasm"));
  #engine = this.#module.then(start);
  /** @type {ReturnType<typeof startWorker> | undefined} */
  #worker;
  #isPlaying = false;
  /** Why the bots have stopped. */
  #trouble = "";

  /** @param {{catalogue: import("../schema.js").Catalogue, opening: Opening | null}} contents */
  constructor({ catalogue, opening }) {
    this.catalogue = catalogue;
    this.opening = opening;
    const game = catalogue.games.find(({ name }) => name === opening?.game);
    game?.presets.push(...(opening?.presets.filter(({ name }) => !game.presets.some((it) => it.name === name)) ?? []));
    addEventListener("storage", announce);
  }

  /**
   * What the person must know about a table, if anything.
   * @param {string} id
   */
  warning(id) {
    if (!(id in unkept)) return this.#trouble;
    return "This game is not being kept, since the browser's storage is full or refused. Its later steps are lost if you close this tab.";
  }

  /**
   * @param {string} path After `/api`.
   * @param {import("../api.js").Call} call
   */
  async fetch(path, call) {
    if (path === "/games") return Response.json(this.catalogue);
    const id = /^\/tables\/(\w+)/.exec(path)?.[1] ?? "";
    const answer = /\/(hint|review)$/.test(path) ? await this.#think(path, call, id) : await this.#answer(path, call, id);
    if (id && call.method !== "GET") this.playBots(id);
    return new Response(answer.body, { status: answer.status });
  }

  /**
   * Nothing is awaited between reading a table and keeping it, so no other tab's step is lost.
   * @type {(path: string, call: import("../api.js").Call, id: string) => Promise<Answer>}
   */
  async #answer(path, call, id) {
    const ask = await this.#engine;
    try {
      const answer = parse(ask(requestOf(path, call, id)));
      for (const [id, text] of Object.entries(answer.changed)) keep(id, text);
      return answer;
    } catch (error) {
      this.#engine = this.#module.then(start);
      return fault(error);
    }
  }

  /** @type {(path: string, call: import("../api.js").Call, id: string) => Promise<Answer>} */
  async #think(path, call, id) {
    const request = requestOf(path, call, id);
    try {
      const module = await this.#module;
      return parse(await (this.#worker ??= startWorker(module))(request));
    } catch (error) {
      this.#worker = undefined;
      return fault(error);
    }
  }

  /**
   * Plays step after step until a person is to act. One that the table has moved on from is dropped.
   * @param {string} id
   */
  async playBots(id) {
    if (this.#isPlaying) return;
    for (this.#isPlaying = true; this.#isPlaying; ) {
      const before = kept(id);
      const { status, changed, body } = await this.#think(`/tables/${id}/bots`, { method: "POST" }, id);
      if (kept(id) !== before) continue;
      this.#trouble = status === 200 ? "" : `The bots have stopped: ${JSON.parse(body).error}`;
      if (id in changed) keep(id, changed[id]);
      else this.#isPlaying = false;
      announce();
    }
  }
}

/** @type {(path: string, call: import("../api.js").Call, id: string) => string} */
function requestOf(address, { method, token, body }, id) {
  const { pathname, searchParams } = new URL(address, "file:///");
  const query = Object.fromEntries([...searchParams].map(([key, value]) => [key, JSON.parse(value)]));
  return JSON.stringify({ method, path: pathname.slice(1), query, token, body: JSON.stringify(body ?? {}), kept: kept(id), ids: keptIds() });
}

/** @type {(text: string) => Answer} */
function parse(text) {
  const end = text.indexOf("\n");
  return { ...JSON.parse(text.slice(0, end)), body: text.slice(end + 1) };
}

/** @type {(error: unknown) => Answer} */
function fault(error) {
  return { status: 500, changed: {}, body: JSON.stringify({ error: `the game's program failed: ${error}` }) };
}

/** The host, unless a server sent this page. */
export const file = textOf("offline") ? new FileHost(JSON.parse(textOf("offline"))) : null;
