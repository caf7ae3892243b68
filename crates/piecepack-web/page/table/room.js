// The parts of the table page, joined up.

import { explain } from "../api.js";
import { openDialog } from "../dialog.js";
import { byId, html } from "../dom.js";
import { linkList, linkTo } from "../links.js";
import { join, joined } from "../memory.js";
import { named } from "../wording.js";
import { drawAbsences } from "./absence.js";
import { drawBanner, drawTitle, whoseTurn } from "./banner.js";
import { drawClock } from "./clock.js";
import { trackDock } from "./dock.js";
import { Ending } from "./ending.js";
import { follow } from "./feed.js";
import { keepFocus } from "./focus.js";
import { Adviser } from "./hint.js";
import { Log } from "./log.js";
import { introduce, openRules } from "./manual.js";
import { Match, asks } from "./match.js";
import { Notices } from "./notices.js";
import { Playback } from "./playback.js";
import { Replay } from "./replay.js";
import { Reviewer } from "./review.js";
import { Seats } from "./seats.js";

/** @typedef {import("../contract.js").Scene} Scene */
/** @typedef {import("../schema.js").Step} Step */

/**
 * What stays the same for as long as the page is open.
 * @typedef {object} Setting
 * @property {import("../api.js").Line} line
 * @property {import("../schema.js").Game} game
 * @property {string[]} levels
 * @property {import("../contract.js").Board} board
 */

export class Room {
  #alerts = new Notices(byId("alerts"));
  #notes = new Notices(byId("notes"));
  /** @type {Replay | null} */
  #replay = null;
  /** The seats that are deciding, or whose step is on view. @type {number[]} */
  #active = [];
  #offline = false;
  /** Whether a decision has been sent since the last click in the dock. */
  #decided = false;
  /** Tells the scene at rest from any other: drawing it again could undo a choice that is half made. */
  #restingKey = "";
  #setting;
  #match;
  #playback;
  #adviser;
  #seats;
  #log;
  #ending;
  #paint;
  #scene;

  /**
   * @param {Setting} setting
   * @param {import("./feed.js").Reading} reading
   */
  constructor(setting, reading) {
    const { line, board } = setting;
    const [update, fail] = [this.#update.bind(this), this.#fail.bind(this)];
    this.#setting = setting;
    this.#match = new Match(line, reading, update);
    this.#playback = new Playback(line, this.#match, this.#showStep.bind(this), this.#showTable.bind(this));
    this.#adviser = new Adviser(line, this.#notes, update);
    this.#seats = new Seats(this.#match, setting);
    this.#log = new Log(board.marker);
    this.#ending = new Ending(this.#match, setting, this.#openReplay.bind(this), fail);
    this.#scene = this.#sceneOf({});
    this.#paint = board.mount({
      stage: byId("stage"),
      controls: byId("controls"),
      play: (action) => this.#decide("/actions", { action }),
    });
  }

  /** @returns {Promise<import("../api.js").Refusal>} Why the table can be followed no longer. */
  async run() {
    const { line, game, board } = this.#setting;
    const match = this.#match;
    byId("title").textContent = game.title;
    byId("skip").onclick = () => this.#playback.skip();
    byId("rest").onclick = () => this.#decide("/rest", {});
    byId("show-rules").onclick = () => openRules(line, board.rule(this.#scene));
    byId("show-hint").onclick = () => this.#hint();
    byId("show-score").onclick = () => openDialog("Score", board.scores(this.#scene));
    byId("show-links").onclick = () => this.#invite();
    byId("dock").addEventListener("click", (event) => this.#screenClick(event), true);
    keepFocus();
    trackDock();
    this.#welcome();
    this.#update();

    const ticking = setInterval(() => this.#drawTime(), 250);
    const refusal = await follow(line, {
      known: () => match.table.step,
      refresh: () => match.refresh(),
      receive: (table) => match.receive(table),
      report: (trouble) => this.#report(trouble),
    });
    clearInterval(ticking);
    return refusal;
  }

  /** Notes the table in this browser's list, and says what a visitor should know. */
  #welcome() {
    const { line, game } = this.#setting;
    const { table, names, over } = this.#match;
    const { held } = joined(line.id);
    if (table.seat !== null && line.token) held[table.seat] = line.token;
    join(line.id, { title: game.title, step: table.step, held });

    if (table.seat === null) {
      const seats = Object.entries(held).map(([seat, token]) =>
        html("a", { class: "button", href: linkTo(line.id, token) }, "Play as ", html("bdi", {}, names[Number(seat) - 1])),
      );
      this.#notes.show("watching", html("p", {}, "You are watching."), seats);
    }
    if (table.seeded) {
      const warning = html("p", {}, "Whoever opened this table chose its seed or its position. Assume that they can foresee the dice and know every secret.");
      this.#notes.show("seeded", warning, this.#notes.dismisser("seeded", "Noted"));
    }
    if (!over) introduce(this.#setting, this.#notes);
  }

  /** On a phone these notices cover part of the board, so they give way once the viewer plays. */
  #endWelcome() {
    this.#notes.clear("aim");
    this.#notes.clear("seeded");
  }

  #hint() {
    if (this.#scene.legal.length === 0) return;
    this.#endWelcome();
    this.#adviser.ask(this.#match.names);
  }

  #invite() {
    const { line } = this.#setting;
    const { table, names } = this.#match;
    const { invitations } = joined(line.id);
    const tokens = names.map((_, index) => (index + 1 === table.seat ? line.token : invitations[index]));
    const labels = names.map((name, index) => (index + 1 === table.seat ? `${name} (you)` : name));
    openDialog("Invite", linkList(line.id, tokens, labels));
  }

  /**
   * The next decision's buttons can be in place before the second half of a double click.
   * @param {MouseEvent} event
   */
  #screenClick(event) {
    if (event.detail > 1 && this.#decided) event.stopPropagation();
    this.#decided = false;
  }

  /**
   * @param {"/actions" | "/rest"} route
   * @param {{action?: string}} fields
   */
  #decide(route, fields) {
    if (this.#scene.legal.length === 0) return;
    this.#decided = true;
    this.#alerts.clear("error");
    this.#endWelcome();
    this.#match.decide(route, fields).catch((error) => this.#fail(error));
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#alerts.show("error", html("p", {}, explain(error)), this.#alerts.dismisser("error", "Dismiss"));
  }

  /** @param {unknown} trouble */
  #report(trouble) {
    this.#offline = trouble !== null;
    if (this.#offline) this.#alerts.show("offline", html("p", {}, explain(trouble), " Reconnecting…"));
    else this.#alerts.clear("offline");
    this.#drawState();
  }

  /** @param {boolean} withReview */
  #openReplay(withReview) {
    const { line } = this.#setting;
    /** @type {Replay} */
    const replay = new Replay(line, this.#match.table.step, {
      show: (step, follows, pace) => {
        this.#active = step.actor === "chance" ? [] : [step.actor];
        drawBanner("Replay, with every secret", named(step.text, this.#match.names));
        this.#log.show(replay.log, replay.shown, this.#match.names);
        return this.#drawStep({ view: step.view, aids: step.aids, seat: null, told: follows ? step : null, pace });
      },
      aim: (number) => reviewer.follow(number),
      leave: () => {
        reviewer.close();
        this.#replay = null;
        this.#update();
      },
      fail: (error) => this.#fail(error),
    });
    const reviewer = new Reviewer(this.#match, this.#setting, replay, (error) => this.#fail(error));
    this.#replay = replay;
    this.#ending.hide();
    reviewer.open(withReview);
    replay.open();
  }

  #update() {
    drawTitle(this.#setting.game.title, this.#match);
    if (this.#match.table.rematch) this.#notes.show("rematch", html("p", {}, "A rematch is waiting at a new table."));
    if (!this.#replay) this.#playback.catchUp();
    this.#drawState();
  }

  /**
   * @param {Partial<Scene>} parts
   * @returns {Scene}
   */
  #sceneOf(parts) {
    const { table, names } = this.#match;
    const { view, aids, rules, seat } = table;
    return { view, aids, rules, seat, names, legal: [], waitingFor: [], early: null, advised: null, told: null, pace: 0, ...parts };
  }

  /**
   * A board that fails to draw one scene must not stop the page from following the table.
   * @param {Scene} scene
   */
  async #draw(scene) {
    this.#scene = scene;
    try {
      await this.#paint(scene);
    } catch (error) {
      reportError(error);
    }
  }

  /** @param {Partial<Scene>} parts */
  #drawStep(parts) {
    this.#restingKey = "";
    const animation = this.#draw(this.#sceneOf(parts));
    this.#drawState();
    return animation;
  }

  /**
   * @param {Step} step
   * @param {boolean} follows
   * @param {number} pace
   */
  #showStep(step, follows, pace) {
    const { log, names, table } = this.#match;
    // A roll belongs to the turn that it falls in, and a deal to nobody.
    if (step.actor !== "chance") this.#active = [step.actor];
    else if (step.routine) this.#active = [];
    this.#adviser.withdraw();
    const own = table.seat !== null && this.#active.includes(table.seat);
    drawBanner(own ? "You played" : whoseTurn(this.#active, this.#match), named(step.text, names));
    this.#log.show(log, this.#playback.shown, names);
    return this.#drawStep({ view: step.view, aids: step.aids, told: follows ? step : null, pace });
  }

  #showTable() {
    const { table, log, names, over, sending } = this.#match;
    if (sending || !asks(table)) this.#adviser.withdraw();
    const offered = this.#sceneOf({ legal: table.legal, waitingFor: table.waiting_for, early: table.early, advised: this.#adviser.advised });
    const scene = sending ? { ...offered, legal: [] } : offered;
    const key = JSON.stringify([table.step, { ...scene, view: null }]);
    if (key !== this.#restingKey) this.#draw(scene);
    this.#restingKey = key;

    const acting = typeof table.to_act === "number" ? [table.to_act] : [];
    this.#active = table.waiting_for.length > 0 ? table.waiting_for : acting;
    const away = !asks(table) && table.seat !== null && this.#active.includes(table.seat);
    const turn = over ? "The game is over" : away ? "A bot plays for you" : whoseTurn(this.#active, this.#match);
    drawBanner(turn, [this.#setting.board.question(offered)]);
    this.#log.show(log, table.step, names);
    if (over) {
      this.#endWelcome();
      this.#ending.show(scene);
    }
    this.#drawState();
  }

  get #state() {
    const { table, over, sending } = this.#match;
    if (this.#offline) return "offline";
    if (this.#playback.showing) return "showing";
    if (sending) return "sending";
    if (over) return "over";
    return asks(table) ? "yours" : "waiting";
  }

  #drawState() {
    const { table, over } = this.#match;
    const { showing, shown } = this.#playback;
    const deciding = this.#scene.legal.length > 0;
    Object.assign(document.body.dataset, { state: this.#state, step: this.#replay?.shown ?? shown });
    byId("skip").hidden = !showing || table.step - shown < 2;
    byId("rest").hidden = !(table.placing && deciding);
    byId("controls").hidden = over && !showing;
    byId("show-hint").hidden = table.seat === null || over;
    byId("show-hint").setAttribute("aria-disabled", String(!deciding));
    // The log announces the steps, so the banner speaks only of decisions.
    byId("prompt").setAttribute("aria-live", showing || this.#replay ? "off" : "polite");
    this.#seats.draw(this.#active, this.#state === "over" && !this.#replay);
    this.#drawTime();
  }

  /** What changes while nothing happens at the table. */
  #drawTime() {
    drawClock(this.#match);
    drawAbsences(this.#match, this.#notes, (error) => this.#fail(error));
  }
}
