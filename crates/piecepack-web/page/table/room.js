// The parts of the table page, joined up.

import { explain } from "../api.js";
import { openDialog } from "../dialog.js";
import { byId, html } from "../dom.js";
import { linkList } from "../links.js";
import { join, joined } from "../memory.js";
import { file } from "../offline/file.js";
import { called, named, retold, verdict } from "../wording.js";
import { drawAbsences } from "./absence.js";
import { drawBanner, drawTab, whoPlayed, whoseTurn } from "./banner.js";
import { offerWhatLiesBelow, showBoard } from "./below.js";
import { drawClock } from "./clock.js";
import { Ending } from "./ending.js";
import { follow } from "./feed.js";
import { keepFocus } from "./focus.js";
import { Adviser } from "./hint.js";
import { Log } from "./log.js";
import { openRules } from "./manual.js";
import { Match, asks } from "./match.js";
import { News } from "./news.js";
import { Notices } from "./notices.js";
import { Playback } from "./playback.js";
import { Replay } from "./replay.js";
import { Reviewer } from "./review.js";
import { Seats } from "./seats.js";
import { Sharing } from "./sharing.js";
import { endWelcome, welcome } from "./welcome.js";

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

/** A decision that has had no answer for this many milliseconds is said to be held up. */
const SLOW_ANSWER = 2000;
/** How many of the steps that led to a scene a board is given. */
const PAST = 1000;

export class Room {
  #alerts = new Notices(byId("alerts"));
  #notes = new Notices(byId("notes"));
  /** @type {Replay | null} */
  #replay = null;
  /** The seats that are deciding, or whose step is on view. @type {number[]} */
  #active = [];
  #offline = false;
  /** The step at which the error on view was met. */
  #failedAt = 0;
  /** Tells the scene at rest from any other: drawing it again could undo a choice that is half made. */
  #restingKey = "";
  #setting;
  #match;
  #playback;
  #adviser;
  #seats;
  #log;
  #news;
  #ending;
  #sharing;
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
    this.#playback = new Playback(setting, this.#match, { show: this.#showStep.bind(this), rest: this.#showTable.bind(this) });
    this.#adviser = new Adviser(line, this.#notes, update);
    this.#seats = new Seats(this.#match, setting);
    this.#log = new Log(board.marker);
    this.#news = new News(this.#match, board, (from, to) => this.#playback.rerun(from, to));
    this.#ending = new Ending(this.#match, setting, this.#openReplay.bind(this), fail);
    this.#sharing = new Sharing(setting, this.#match);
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
    byId("undo").onclick = () => this.#sharing.turnBack().then(() => this.#send("/undo", {}));
    byId("rest").onclick = () => this.#decide("/rest", {});
    byId("show-rules").onclick = () => openRules(line, board.rule(this.#scene));
    byId("show-hint").onclick = () => this.#hint();
    byId("show-score").onclick = () => openDialog("Score", board.scores(this.#scene));
    byId("show-links").onclick = () => this.#invite();
    keepFocus();
    offerWhatLiesBelow();
    // Bots are far ahead of whoever watches them, and may well have finished.
    if (match.hasOnlyBots) this.#playback.rerun(joined(line.id).step, null);
    welcome(this.#setting, match, this.#notes);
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

  #hint() {
    if (this.#scene.legal.length === 0) return;
    endWelcome(this.#notes);
    this.#adviser.ask(this.#match.names);
  }

  #invite() {
    const { line } = this.#setting;
    const { table, names } = this.#match;
    const { invitations } = joined(line.id);
    const tokens = names.map((_, index) => (index + 1 === table.seat ? line.token : invitations[index]));
    openDialog("Invite", linkList(line.id, tokens, names, (table.seat ?? 0) - 1));
  }

  /**
   * @param {"/actions" | "/rest"} route
   * @param {{action?: string}} fields
   */
  #decide(route, fields) {
    if (this.#scene.legal.length > 0) this.#send(route, fields);
  }

  /**
   * @param {"/actions" | "/rest" | "/undo"} route
   * @param {{action?: string}} fields
   */
  #send(route, fields) {
    if (this.#match.sending) return;
    this.#alerts.clear("error");
    endWelcome(this.#notes);
    this.#match.decide(route, fields).catch((error) => this.#fail(error));
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#failedAt = this.#match.table.step;
    this.#alerts.clear("error");
    this.#alerts.show("error", [html("p", {}, explain(error))], { label: "Dismiss" });
  }

  /** @param {unknown} trouble */
  #report(trouble) {
    if (this.#offline && trouble === null) this.#alerts.clear("error");
    this.#offline = trouble !== null;
    if (this.#offline) this.#alerts.show("offline", [html("p", {}, explain(trouble), " Reconnecting…")]);
    else this.#alerts.clear("offline");
    this.#drawState();
  }

  /** @param {boolean} withReview */
  #openReplay(withReview) {
    /** @type {Replay} */
    const replay = new Replay(this.#setting, this.#match.log, {
      show: (step, follows, pace) => {
        const next = this.#match.log[replay.shown]?.actor;
        this.#active = typeof next === "number" ? [next] : [];
        drawBanner("Replay, with every secret", retold(step, this.#match.names));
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
    const { step, rematch, seat, seats } = this.#match.table;
    this.#sharing.guard();
    if (seat !== null && seats[seat - 1].timed_out) endWelcome(this.#notes);
    if (step !== this.#failedAt) this.#alerts.clear("error");
    if (rematch) this.#notes.show("rematch", [html("p", {}, "A rematch is waiting at a new table.")]);
    else this.#notes.clear("rematch");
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
    const { log, shown } = this.#replay ?? { log: this.#match.log, shown: this.#playback.shown };
    const past = () => log.slice(Math.max(0, shown - PAST), shown).filter(Boolean);
    return { view, aids, rules, seat, names, legal: [], waitingFor: [], early: null, advised: null, told: null, past, pace: 0, ...parts };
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
    const { log, names } = this.#match;
    const { shown, rerunEnd } = this.#playback;
    // A roll belongs to the turn that it falls in, and a deal to nobody.
    if (step.actor !== "chance") this.#active = [step.actor];
    else if (step.routine) this.#active = [];
    this.#adviser.withdraw();
    drawBanner(rerunEnd === null ? whoPlayed(step, this.#active, this.#match) : "Once more", named(step.text, names));
    if (rerunEnd === null) {
      this.#log.show(log, shown, names);
      this.#news.draw(shown);
    }
    return this.#drawStep({ view: step.view, aids: step.aids, told: follows ? step : null, pace });
  }

  #showTable() {
    const { table, log, names, over, sending } = this.#match;
    if (sending || !asks(table)) this.#adviser.withdraw();
    const { you } = this.#match;
    // Where people share the screen, "You won" would not say who did.
    const aids = over && (you !== table.seat || !table.aids.status) ? { ...table.aids, status: `${verdict({ ...table, seat: you })}.` } : table.aids;
    const offered = this.#sceneOf({ aids, legal: table.legal, waitingFor: table.waiting_for, early: table.early, advised: this.#adviser.advised });
    const scene = sending ? { ...offered, legal: [] } : offered;
    const key = JSON.stringify([table.step, table.undos, { ...scene, view: null }]);
    if (key !== this.#restingKey) this.#draw(scene);
    this.#restingKey = key;

    const acting = typeof table.to_act === "number" ? [table.to_act] : [];
    this.#active = table.waiting_for.length > 0 ? table.waiting_for : acting;
    const away = !asks(table) && table.seat !== null && this.#active.includes(table.seat);
    const turn = over ? "The game is over" : away ? "A bot plays for you" : whoseTurn(this.#active, this.#match);
    if (table.paused_for.length > 0 && !asks(table)) drawBanner("The game is paused", [`It is waiting for ${called(table.paused_for, names, table.seat)}.`]);
    else if (this.#sharing.next && table.private) drawBanner(`${called([table.seat ?? 0], names, null)}'s screen`, ["It holds a secret. When you have read it, press the button to pass it on."]);
    else drawBanner(turn, named((table.legal.length > 0 ? aids.question : aids.status) ?? "", names));
    this.#log.show(log, table.step, names);
    this.#news.draw(table.step);
    if (over) {
      endWelcome(this.#notes);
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
    if (this.#state === "yours" && document.body.dataset.state !== "yours") showBoard();
    Object.assign(document.body.dataset, { state: this.#state, step: this.#replay?.shown ?? shown });
    byId("skip").hidden = !showing || table.step - shown < 2;
    byId("undo").hidden = !(table.can_undo || this.#sharing.canUndo) || showing;
    byId("news").hidden = this.#replay !== null;
    byId("rest").hidden = !(table.placing && deciding);
    byId("controls").hidden = over && !showing;
    byId("show-hint").hidden = table.seat === null || over;
    byId("show-hint").setAttribute("aria-disabled", String(!deciding));
    // The log announces the steps, so the banner speaks only of decisions.
    byId("prompt").setAttribute("aria-live", showing || this.#replay ? "off" : "polite");
    this.#seats.draw(this.#active, this.#state === "over" && !this.#replay);
    drawTab(this.#setting.game.title, this.#match, over && !showing);
    if (this.#match.hasOnlyBots) join(this.#setting.line.id, { step: shown });
    this.#sharing.offer(!showing);
    this.#drawTime();
  }

  /** What changes while nothing happens at the table. */
  #drawTime() {
    const { sentAt } = this.#match;
    if (sentAt === null || performance.now() - sentAt < SLOW_ANSWER) this.#alerts.clear("sending");
    else this.#alerts.show("sending", [html("p", {}, "Your move has not got through yet. Still trying…")]);
    const warning = file?.warning(this.#setting.line.id);
    if (warning) this.#alerts.show("host", [html("p", {}, warning)]);
    else this.#alerts.clear("host");
    drawClock(this.#match, this.#offline);
    drawAbsences(this.#match, this.#notes, (error) => this.#fail(error));
  }
}
