// A table's links, ready to copy.

import { html } from "./dom.js";
import { file } from "./offline/file.js";
import { unkept } from "./offline/storage.js";

export const HOME = file ? location.href.replace(/[?#].*/, "") : "/";

/**
 * @param {string} id
 * @param {...(string | null | undefined)} tokens Several are for seats that share a device.
 */
export function linkTo(id, ...tokens) {
  const key = tokens.filter(Boolean).join("-");
  return `${file ? `${HOME}?t=` : `${location.origin}/t/`}${id}${key && `#${key}`}`;
}

/** The id in the address, unless this is the front page. */
export function tableOnView() {
  return file ? new URLSearchParams(location.search).get("t") : location.pathname.split("/")[2];
}

/** @param {string} link */
export function goTo(link) {
  if (Object.keys(unkept).length === 0) return location.assign(link);
  history.pushState({ unkept }, "", link);
  location.reload();
}

// A plain link would leave behind the games that storage would not take.
addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a")?.href : undefined;
  if (event.defaultPrevented || !link?.startsWith(HOME) || Object.keys(unkept).length === 0) return;
  event.preventDefault();
  goTo(link);
});

/**
 * @param {HTMLInputElement} field
 * @returns {Promise<boolean>}
 */
async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain HTTP, as on a home network, has no clipboard API.
    field.focus();
    field.select();
    return document.execCommand("copy");
  }
}

/**
 * @param {string} label
 * @param {string} link
 * @param {string} verb What opening the link does.
 */
function row(label, link, verb) {
  const field = html("input", { readonly: true, value: link, "aria-label": `Link for ${label}`, onfocus: () => field.select() });
  const outcome = html("span", { class: "link-outcome", role: "status" });
  const onclick = async () => {
    outcome.textContent = (await copy(field)) ? "Copied" : "Selected: copy it by hand";
  };
  return html(
    "li",
    {},
    html("p", {}, html("bdi", {}, label), outcome),
    field,
    html("button", { type: "button", "aria-label": `Copy the link for ${label}`, onclick }, "Copy"),
    html("a", { class: "button quiet", href: link, target: "_blank", "aria-label": `${verb} in a new tab: ${label}` }, verb),
  );
}

/**
 * The viewer's own link, which is their only way back from a browser that has forgotten the seat.
 * @param {string} id
 * @param {(string | null)[]} tokens
 */
export function ownLink(id, ...tokens) {
  return [
    html("p", {}, "Keep your own link in a note or a bookmark, and send it to nobody. It opens your seat in any browser, even after this one has forgotten it."),
    html("ul", { class: "links" }, row("Your seat", linkTo(id, ...tokens), "Play")),
  ];
}

/**
 * @param {string} id
 * @param {(string | null)[]} tokens Those that are known, from seat 1.
 * @param {string[]} names
 * @param {number} own The index of the viewer's token.
 */
export function linkList(id, tokens, names, own) {
  const seats = tokens.flatMap((token, index) => (token && index !== own ? [row(names[index], linkTo(id, token), "Play")] : []));
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return [
    seats.length > 0 && html("p", {}, "Whoever has a seat's link plays that seat and sees its secrets, so send each to one person only."),
    html("ul", { class: "links" }, seats, row("Spectators", linkTo(id), "Watch")),
    ...(tokens[own] ? ownLink(id, tokens[own]) : []),
    local &&
      html(
        "p",
        { class: "fine" },
        "These links work on this computer only. For friends on your network, start the server with ",
        html("code", {}, "--host 0.0.0.0"),
        " and open this page by the computer's network address.",
      ),
  ];
}
