// Puts up the front page or a table's, by the address.

import { adoptStyles, icon } from "./assets.js";
import { byId } from "./dom.js";
import { tableOnView } from "./links.js";
import { file } from "./offline/file.js";
import { shieldPresses } from "./press.js";

async function main() {
  const id = tableOnView();
  document.documentElement.dataset.host = file ? "file" : "server";
  adoptStyles(...(id ? ["table", "side", "review", "small"].map((name) => `table/${name}.css`) : ["front/front.css"]));
  document.body = new DOMParser().parseFromString(FILES[id ? "table/body.html" : "front/body.html"], "text/html").body;
  document.querySelector("[data-icon]")?.setAttribute("src", icon("icon"));
  byId("icon").setAttribute("href", icon("icon"));
  shieldPresses();
  // Another seat's link differs only after the `#`, so the browser would not load it afresh.
  addEventListener("popstate", () => location.reload());
  if (id) await (await import("./table/main.js")).sitDown(id);
  else await (await import("./front/main.js")).offerGames();
}

main();
