// Requests to the host: a server, or the file that the page is.

import { file } from "./offline/file.js";

/** How long an answer may take before the request counts as lost, in milliseconds. */
const PATIENCE = 20_000;

/** The server's own refusal. Any other failure means that it was not reached. */
export class Refusal extends Error {
  /**
   * @param {Response} response
   * @param {string} message
   */
  constructor(response, message) {
    super(message);
    this.status = response.status;
    /** Milliseconds to wait before asking again. */
    this.wait = 1000 * (Number(response.headers.get("Retry-After")) || 1);
  }
}

/** @typedef {{token?: string | null, method?: string, body?: object, signal?: AbortSignal}} Call */

/**
 * @param {string} path After `/api`.
 * @param {Call} [call]
 * @returns {Promise<Response>} Only a successful one.
 */
async function request(path, { token, body, method = body ? "POST" : "GET", signal } = {}) {
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body) headers.set("Content-Type", "application/json");
  const init = { method, headers, body: body && JSON.stringify(body), signal: signal ?? AbortSignal.timeout(PATIENCE) };
  const response = await (file?.fetch(path, { token, body, method }) ?? fetch(`/api${path}`, { ...init, cache: "no-store" }));
  if (response.ok) return response;
  // A proxy answers for a server that is down, but not with its `{error}`.
  const { error } = await response.json().catch(() => ({}));
  throw typeof error === "string" ? new Refusal(response, error) : new Error(`status ${response.status}`);
}

/**
 * @param {string} path
 * @param {Call} [call]
 * @returns {Promise<any>}
 */
export async function json(path, call) {
  return (await request(path, call)).json();
}

/**
 * Why a request failed, as a sentence.
 * @param {unknown} error
 */
export function explain(error) {
  if (!(error instanceof Refusal)) return file ? `This browser cannot run the games: ${error}.` : "The server cannot be reached.";
  return error.message.replace(/^./, (first) => first.toUpperCase()).replace(/(?<![.!?])$/, ".");
}

/** One table's routes, as the holder of a token or as a spectator. */
export class Line {
  /** The token of each seat that shares this device, if several do. @type {Map<number, string>} */
  shared = new Map();

  /**
   * @param {string} id
   * @param {string | null} token
   */
  constructor(id, token) {
    this.id = id;
    this.token = token;
  }

  /** The tokens that a link to this very place needs. */
  get tokens() {
    return this.shared.size > 0 ? [...this.shared.values()] : [this.token];
  }

  /**
   * How the page asks for the table object.
   * @param {number} since
   */
  query(since) {
    return `?news=true&since=${since}${this.shared.size > 0 ? "&private=true" : ""}`;
  }

  /**
   * @param {string} route
   * @param {Call} [call]
   */
  request(route, call) {
    return request(`/tables/${encodeURIComponent(this.id)}${route}`, { ...call, token: this.token });
  }

  /**
   * @param {string} route
   * @param {Call} [call]
   * @returns {Promise<any>}
   */
  async json(route, call) {
    return (await this.request(route, call)).json();
  }

  /**
   * @param {number} since
   * @param {boolean} [secrets]
   * @returns {Promise<{start?: any, start_aids?: any, steps: import("./schema.js").Step[]}>} `start` is the view before the first step.
   */
  steps(since, secrets = false) {
    return this.json(`/steps?since=${since}${secrets ? "&secrets=true" : ""}`);
  }
}
