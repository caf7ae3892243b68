// The end of the page's one script. `src/page.rs` puts every file before it in `FILES`: a module as a
// function that gives its exports, and any other file as its text.

/** @type {Map<string, object>} */
const modules = new Map();

/** @param {string} path */
function load(path) {
  /** @param {string} other */
  const from = (other) => load(new URL(other, `file:///${path}`).pathname.slice(1));
  if (!modules.has(path)) modules.set(path, FILES[path](from));
  return modules.get(path);
}

load("main.js");
