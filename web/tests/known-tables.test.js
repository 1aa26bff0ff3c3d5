// The fresh page and the committed one must both give the Tables that the programs' tests pin.

import assert from "node:assert/strict";
import { test } from "node:test";
import { crc32 } from "node:zlib";
import { COMMITTED, FRESH, download, inTab, tab } from "./browser.js";
import { KNOWN_TABLES } from "./known-tables.js";
import { browser, follow, row } from "./pupil.js";

function check(address, tables) {
  return inTab(browser, address, async (page) => {
    await tab(page, "Save");
    for (const { flags, hash, lastRow, checksum } of tables) {
      await follow(page, hash);
      assert.equal(await row(page), lastRow, flags);
      assert.equal(crc32((await download(page, "Table")).bytes), checksum, flags);
    }
  });
}

test("the pinned Tables cover both engines", () => {
  assert.ok(KNOWN_TABLES.length > 25 && KNOWN_TABLES.some(({ flags }) => flags.includes("meadow")));
});

test("the fresh page gives every pinned Table", () => check(FRESH, KNOWN_TABLES));

test("the committed page gives every fourth pinned Table", () =>
  check(
    COMMITTED,
    KNOWN_TABLES.filter((_, index) => index % 4 === 0),
  ));
