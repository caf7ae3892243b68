// Narrowing the legal actions down to one: by their targets, and then by buttons.

/** @typedef {import("./drawing.js").Offer} Offer */

/** More actions than this are narrowed down word by word. */
const MOST_BUTTONS = 12;

/** @param {Offer} offer */
const wordsOf = ({ action }) => action.split(" ");

export class Choice {
  /** The places that have been picked, in order. @type {number[]} */
  picked = [];
  /** The first words of an action, if some have been picked since. */
  stem = "";
  #offers;

  /** @param {Offer[]} offers */
  constructor(offers) {
    this.#offers = offers;
  }

  get begun() {
    return this.picked.length > 0 || this.stem !== "";
  }

  /** The actions that are still possible. */
  get #left() {
    const fits = (/** @type {Offer} */ { targets }) => this.picked.every((place, index) => targets[index] === place);
    const left = this.#offers.filter(fits);
    if (this.stem === "") return left;
    return left.filter(({ action, targets }) => targets.length === this.picked.length && `${action} `.startsWith(`${this.stem} `));
  }

  /** The places with which an action starts. */
  get first() {
    return new Set(this.#offers.flatMap(({ targets }) => targets.slice(0, 1)));
  }

  /** The places that go on from those picked. */
  get next() {
    return new Set(this.#left.flatMap(({ targets }) => targets[this.picked.length] ?? []));
  }

  /**
   * The actions that need no more places, in groups that each get a button. A group of several
   * actions has the words that they all start with.
   * @returns {{stem: string, offers: Offer[]}[]}
   */
  get groups() {
    const offers = this.#left.filter(({ targets }) => targets.length === this.picked.length);
    if (offers.length <= MOST_BUTTONS) return offers.map((offer) => ({ stem: offer.action, offers: [offer] }));
    const [model, ...others] = offers.map(wordsOf);
    let shared = 0;
    while (shared < model.length && others.every((words) => words[shared] === model[shared])) shared++;
    /** @type {Map<string, Offer[]>} */
    const groups = new Map();
    for (const offer of offers) {
      const stem = wordsOf(offer).slice(0, shared + 1).join(" ");
      if (!groups.get(stem)?.push(offer)) groups.set(stem, [offer]);
    }
    return [...groups].map(([stem, offers]) => ({ stem, offers }));
  }

  /**
   * Goes on to a place, or takes it back if it was picked, or else starts again from it.
   * @param {number} place
   * @returns {string | null} The action, if that settles it.
   */
  pick(place) {
    const goesOn = this.next.has(place);
    this.stem = "";
    if (!goesOn && this.picked.includes(place)) {
      this.picked = this.picked.slice(0, this.picked.lastIndexOf(place));
      return null;
    }
    this.picked = goesOn ? [...this.picked, place] : [place];
    const [only, ...others] = this.#left;
    return others.length === 0 && only.targets.length === this.picked.length ? only.action : null;
  }

  cancel() {
    this.picked = [];
    this.stem = "";
  }
}
