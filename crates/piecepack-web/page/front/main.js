// The front page: the tables that this browser has joined, and a form for a new one.

import { explain, json } from "../api.js";
import { byId } from "../dom.js";
import { backoff, pause } from "../timing.js";
import { offerTable } from "./opening.js";
import { listTables } from "./tables.js";

/** @returns {Promise<import("../schema.js").Catalogue>} */
async function fetchCatalogue() {
  for (let failures = 0; ; failures++) {
    try {
      return await json("/games");
    } catch (error) {
      byId("trouble").textContent = `${explain(error)} Trying again.`;
      await pause(backoff(failures));
    }
  }
}

export async function offerGames() {
  listTables();
  // The back button may bring the page back as it was left.
  addEventListener("pageshow", ({ persisted }) => persisted && listTables());
  const catalogue = await fetchCatalogue();
  byId("trouble").textContent = "";
  await offerTable(catalogue);
}
