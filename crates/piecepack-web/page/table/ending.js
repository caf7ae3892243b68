// The result, and what can be done once the game is over.

import { byId, html, refill } from "../dom.js";
import { goTo, linkTo } from "../links.js";
import { join, joined } from "../memory.js";
import { file } from "../offline/file.js";
import { verdict } from "../wording.js";

export class Ending {
  #sheet = byId("ending");
  #bar = byId("afterwards");
  #rematch = html("button", { type: "button", class: "primary", onclick: () => this.#playAgain() });
  #drawn = "";
  #record;
  #setting;
  #match;
  #fail;

  /**
   * @param {import("./match.js").Match} match
   * @param {import("./room.js").Setting} setting
   * @param {(withReview: boolean) => void} replay
   * @param {(error: unknown) => void} fail
   */
  constructor(match, setting, replay, fail) {
    this.#match = match;
    this.#setting = setting;
    this.#fail = fail;
    const { line, game } = setting;
    this.#record = html("a", { class: "button", href: `/api/tables/${line.id}/record`, download: `${game.name}-${line.id}.game` }, "Download the record");
    this.#bar.append(
      this.#rematch,
      html("button", { type: "button", onclick: () => replay(true) }, "Review"),
      html("button", { type: "button", onclick: () => replay(false) }, "Replay"),
      this.#record,
    );
  }

  /** @param {import("../contract.js").Scene} scene */
  show(scene) {
    const { table, you } = this.#match;
    const { line, board } = this.#setting;
    const key = scene.names.join("\n");
    if (key !== this.#drawn) {
      const pawns = html("div", { class: "victors", "aria-hidden": "true" }, table.winners?.map((seat) => board.marker(seat)));
      refill(this.#sheet, html("div", { class: "victory" }, pawns, html("h2", {}, verdict({ ...table, seat: you }))), board.scores(scene));
      if (file) line.request("/record").then(async (answer) => (this.#record.href = URL.createObjectURL(await answer.blob())), this.#fail);
    }
    this.#drawn = key;
    const joining = table.seat === null ? "Watch the rematch" : "Join the rematch";
    this.#rematch.textContent = table.rematch ? joining : "Rematch";
    this.#rematch.hidden = table.seat === null && !table.rematch;
    if (!this.#sheet.hidden) return;
    this.#sheet.hidden = this.#bar.hidden = false;
    byId("side").scrollTo({ top: 0 });
  }

  hide() {
    this.#sheet.hidden = this.#bar.hidden = true;
  }

  async #playAgain() {
    const { line, game } = this.#setting;
    try {
      // The rematch on view may have been deleted since. A seat then gets a new one.
      if (!line.token) await this.#match.refresh();
      const id = line.token ? (await line.json("/rematch", { method: "POST" })).id : this.#match.table.rematch;
      if (!id) return;
      // A rematch has the same tokens, so the opener can still hand them out.
      join(id, { title: game.title, invitations: joined(line.id).invitations });
      goTo(linkTo(id, ...line.tokens));
    } catch (error) {
      this.#fail(error);
    }
  }
}
