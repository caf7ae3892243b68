// Sharing streams among a browser's pages. It has six connections to a host, and a stream holds one
// for good, so only the pages that were used last have one.

const MOST_STREAMS = 3;

export class StreamShare {
  #channel = new BroadcastChannel("piecepack-streams");
  /** When this page was last used. The fraction tells it from a page that was used in the same millisecond. */
  #used = 0;
  #name = Math.random();
  /** The pages that have been used since. @type {Set<number>} */
  #later = new Set();
  #changed;

  /** @param {() => void} changed Called when this page gains or loses its stream. */
  constructor(changed) {
    this.#changed = changed;
    this.#channel.onmessage = ({ data: { name, used } }) => used > this.#used && this.#watch(() => this.#later.add(name));
    for (const type of ["pointerdown", "keydown", "visibilitychange"]) document.addEventListener(type, () => this.#claim(), true);
    this.#claim();
  }

  get isOurs() {
    return this.#later.size < MOST_STREAMS;
  }

  #claim() {
    if (document.hidden) return;
    this.#used = Date.now() + this.#name;
    this.#channel.postMessage({ name: this.#name, used: this.#used });
    this.#watch(() => this.#later.clear());
  }

  /** @param {() => void} change */
  #watch(change) {
    const was = this.isOurs;
    change();
    if (was !== this.isOurs) this.#changed();
  }
}
