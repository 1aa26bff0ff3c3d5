// The formats that came with lessons: the items of My work, links with an end, a lesson in a link,
// and a handed-in file. If a test here fails, fix the code, never the samples.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import * as v from "valibot";
import { download, press, still } from "./browser.js";
import { importSource } from "./engine.js";
import { follow, job, openFile, reopen, row, tableOf } from "./pupil.js";

const path = (name) => fileURLToPath(new URL(`../../tests/samples/page-2/${name}`, import.meta.url));
const stored = JSON.parse(readFileSync(path("stored.json"), "utf8"));

async function assertIsHomework(page) {
  await page.getByRole("heading", { name: "2. The factories come" }).waitFor();
  assert.equal(await row(page), stored.lessonRow);
  assert.ok(await page.getByRole("radio", { name: "Mostly dark" }).isChecked());
  assert.equal(await page.getByRole("button", { name: /^Unpin/ }).count(), 2);
}

test("each kind of stored item is read with nothing left out", async () => {
  const { Item } = await importSource("src/work/items.ts");
  const items = Object.values(stored.localStorage).map((text) => JSON.parse(text).item);
  assert.deepEqual(items.map(({ kind }) => kind).sort(), ["homework", "lesson", "model", "result", "world"]);
  items.forEach((item) => assert.deepEqual(v.parse(Item, item), item));
});

job("stored work opens from My work, and gives its files again", "#seed=1", async (page) => {
  await page.evaluate((items) => Object.assign(localStorage, items) && undefined, stored.localStorage);
  await reopen(page, "Worlds", "Hedges");
  assert.equal(await tableOf(page), stored.table);
  await reopen(page, "Experiments");
  assert.equal((await download(page, "Download runs.csv")).bytes.toString(), stored.runs);
  await press(page, "Close");
  await reopen(page, "Lessons");
  await assertIsHomework(page);
});

job("the links to a changed world and to a teacher's lesson open", "#seed=1", async (page) => {
  await follow(page, stored.worldLink.replace("play.html", ""));
  assert.equal(await tableOf(page), stored.table);
  await follow(page, stored.lessonLink.replace("play.html", ""));
  await page.getByRole("heading", { name: "1. Moths on pale bark" }).waitFor();
  assert.equal(await page.title(), "Our moths");
});

job("a handed-in file opens", "#seed=1", async (page) => {
  await openFile(page, path("handed-in.html"));
  await still(page);
  await assertIsHomework(page);
});
