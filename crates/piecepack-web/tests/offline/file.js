// The page under test.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";

export const FILE = process.env.OFFLINE_PAGE;
assert.ok(FILE, "write the page with the example `offline-page`, and name it in OFFLINE_PAGE");
export const ADDRESS = pathToFileURL(FILE).href;
