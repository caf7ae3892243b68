// A record or a position to open a table from.

import { explain, json } from "../api.js";
import { byId } from "../dom.js";
import { pause } from "../timing.js";

/** Twice the server's limit on a request, for the sake of UTF-16. */
const MOST_FILE_BYTES = 128 << 10;
/** Milliseconds with no typing, after which the text is read. */
const TYPING = 250;

const field = /** @type {HTMLTextAreaElement} */ (byId("record"));
const picker = /** @type {HTMLInputElement} */ (byId("record-file"));

/** The text, unless it is blank. */
export function givenRecord() {
  return field.value.trim() ? field.value : undefined;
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
 * @param {(pasted?: import("../schema.js").Pasted) => void} follow Called at each change, and again once the text has been read.
 * @param {(complaint: string) => void} complain
 * @returns {() => Promise<void>} Waits until the text has been read.
 */
export function watchRecord(follow, complain) {
  let reading = Promise.resolve();
  /** @param {string} record */
  const read = async (record) => {
    const isCurrent = () => record === field.value;
    await pause(TYPING);
    if (!isCurrent()) return;
    await json("/records", { body: { record } }).then((pasted) => isCurrent() && follow(pasted), (error) => isCurrent() && complain(explain(error)));
  };
  const changed = () => {
    byId("in-use").hidden = !givenRecord();
    follow();
    if (givenRecord()) reading = read(field.value);
  };
  field.oninput = changed;
  picker.onchange = async () => {
    const file = picker.files?.[0];
    if (!file) return;
    if (file.size > MOST_FILE_BYTES) return complain("That file is too large. The limit is 128 KiB, so give the position where it ends.");
    try {
      field.value = await textOf(file);
      changed();
    } catch {
      complain("That file cannot be read.");
    }
  };
  return () => reading;
}
