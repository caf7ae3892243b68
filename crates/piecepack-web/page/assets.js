// The styles and icons that came in the page's script.

/**
 * @param {string} path
 * @returns {string}
 */
function styles(path) {
  /** @type {(rule: string, other: string) => string} */
  const inline = (_, other) => styles(new URL(other, `file:///${path}`).pathname.slice(1));
  return FILES[path].replace(/@import url\("(.+?)"\);/g, inline);
}

/** @param {string[]} paths */
export function adoptStyles(...paths) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(paths.map(styles).join("\n"));
  document.adoptedStyleSheets.push(sheet);
}

/** @param {string} name */
export function icon(name) {
  return `data:image/svg+xml,${encodeURIComponent(FILES[`${name}.svg`])}`;
}
