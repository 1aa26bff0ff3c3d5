// The links that the released page made, and the work that it stored, must open whole. If a test
// here fails, fix the code, never the samples.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { COMMITTED, FRESH, download, inTab, press } from "./browser.js";
import { browser, follow, reload, reopen, row, secondTab, tableOf } from "./pupil.js";

function sample(name) {
  return readFileSync(new URL(`../../tests/samples/page/${name}`, import.meta.url), "utf8");
}

const links = [...sample("links.txt").matchAll(/^play\.html(#.*)\n +(.*)$/gm)];

/** Visits the bare address in a browser that has only what the released page stored. */
function withStored(address, { localStorage: items }, job) {
  return inTab(browser, `${address}#seed=1`, async (first) => {
    await first.evaluate((items) => Object.assign(localStorage, items) && undefined, items);
    await job(await secondTab(first, address));
  });
}

for (const [name, address, files] of [
  ["fresh", FRESH, ["stored-meadow.json", "stored-model.json", "stored-opened.json"]],
  ["committed", COMMITTED, ["stored-meadow.json"]],
]) {
  test(`the ${name} page opens every released link`, () =>
    inTab(browser, address + links.at(-1)[1], async (page) => {
      assert.equal(links.length, 13);
      assert.equal(await tableOf(page), links.at(-1)[2]);
      for (const [, hash, table] of links) {
        await follow(page, hash);
        assert.equal(await row(page), table.split(";")[0], hash);
        assert.equal(await tableOf(page), table, hash);
      }
    }));

  for (const file of files) {
    const stored = JSON.parse(sample(file));
    test(`the ${name} page brings back the world of ${file}`, () =>
      withStored(address, stored, async (page) => {
        assert.equal(await row(page), stored.row);
        assert.equal(await page.locator("#time-slider").getAttribute("max"), stored.table.split(",")[0]);
        assert.equal(await tableOf(page), stored.table);
        await reload(page);
        assert.equal(await tableOf(page), stored.table);
      }));
  }
}

test("My work has a stored draft, and an experiment with its files", () => {
  const stored = JSON.parse(sample("stored-meadow.json"));
  const { files } = JSON.parse(stored.localStorage["greenfly-1-experiment"]).value.report;
  return withStored(FRESH, stored, async (page) => {
    await reopen(page, "Drafts of models");
    assert.equal(await page.getByRole("textbox", { name: "The model’s text" }).inputValue(), 'title = "Not finished\n');
    await press(page, "Close");
    await reopen(page, "Experiments", "fox.starve = 20, 60");
    assert.ok(files.length >= 3);
    for (const { name, text } of files) {
      assert.equal((await download(page, `Download ${name}`)).bytes.toString(), text, name);
    }
  });
});
