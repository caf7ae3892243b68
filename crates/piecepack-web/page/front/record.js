// A record or a position to open a table from.

import { byId } from "../dom.js";

/** Twice the server's limit on a request, for the sake of UTF-16. */
const MOST_FILE_BYTES = 128 << 10;

const field = /** @type {HTMLTextAreaElement} */ (byId("record"));
const picker = /** @type {HTMLInputElement} */ (byId("record-file"));

/** The text, unless it is blank or folded away. */
export function givenRecord() {
  return byId("from").hasAttribute("open") && field.value.trim() ? field.value : undefined;
}

/**
 * A guess at a value in the record's header, good enough to set the form by. The server reads it properly.
 * @param {string} key
 */
export function headerValue(key) {
  return givenRecord()?.match(new RegExp(`^[^#\\n]*?\\b${key}\\s*=\\W*([\\w-]+)`, "m"))?.[1].toLowerCase();
}

/**
 * Windows may save a record as UTF-16.
 * @param {File} file
 */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

/**
 * @param {() => void} changed
 * @param {(complaint: string) => void} complain
 */
export function watchRecord(changed, complain) {
  field.oninput = byId("from").ontoggle = changed;
  picker.onchange = async () => {
    const file = picker.files?.[0];
    if (!file) return;
    if (file.size > MOST_FILE_BYTES) return complain("That file is too large. Give its position, which `piecepack position FILE` prints.");
    try {
      field.value = await textOf(file);
      changed();
    } catch {
      complain("That file cannot be read.");
    }
  };
}
