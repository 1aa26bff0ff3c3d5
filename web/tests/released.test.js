// The links that the released page made, and the work that it stored, must open whole. If a test
// here fails, fix the code, never the samples.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { crc32 } from "node:zlib";
import { COMMITTED, FRESH, download, inTab, launch, rowAt, tab } from "./browser.js";

function sample(name) {
  return readFileSync(new URL(`../../tests/samples/page/${name}`, import.meta.url), "utf8");
}

const links = [...sample("links.txt").matchAll(/^play\.html(#.*)\n +(.*)$/gm)];

/** The Table's last row and its CRC-32, as the samples have them. */
async function tableOf(page) {
  await tab(page, "Save");
  const { bytes } = await download(page, "Table");
  return `${bytes.toString().trim().split("\n").at(-1)}; ${crc32(bytes).toString(16).padStart(8, "0")}`;
}

/** Visits the bare address in a browser that has only what the released page stored. */
function withStored(address, { localStorage: items }, job) {
  return inTab(browser, `${address}#seed=1`, async (first) => {
    await first.evaluate((items) => Object.assign(localStorage, items) && undefined, items);
    const page = await first.context().newPage();
    await page.goto(address);
    await job(page);
  });
}

const browser = await launch();
after(() => browser.close());

for (const [name, address] of Object.entries({ fresh: FRESH, committed: COMMITTED })) {
  test(`the ${name} page opens every released link`, async () => {
    assert.equal(links.length, 13);
    for (const [, hash, table] of links) {
      await inTab(browser, address + hash, async (page) => {
        await rowAt(page, parseInt(table));
        assert.equal(await tableOf(page), table, hash);
      });
    }
  });

  for (const file of ["stored-meadow.json", "stored-model.json", "stored-opened.json"]) {
    const stored = JSON.parse(sample(file));
    test(`the ${name} page brings back the world of ${file}`, () =>
      withStored(address, stored, async (page) => {
        // The page passes the stored turn on its way to the last one, so both must be there at once.
        const slider = `#time-slider[max="${parseInt(stored.table)}"]`;
        await page.locator(`body:has(${slider}) #counts[data-row="${stored.row}"]`).waitFor();
        assert.equal(await tableOf(page), stored.table);
      }));
  }

  test(`the ${name} page brings back a stored draft and experiment`, () => {
    const stored = JSON.parse(sample("stored-meadow.json"));
    const { files } = JSON.parse(stored.localStorage["greenfly-1-experiment"]).value.report;
    return withStored(address, stored, async (page) => {
      await rowAt(page, parseInt(stored.row));
      await tab(page, "Model");
      assert.equal(await page.locator("#model-text").inputValue(), 'title = "Not finished\n');
      await tab(page, "Experiment");
      assert.equal(await page.locator("#sweep-values").inputValue(), "20, 60");
      assert.ok(files.length >= 3);
      for (const { name, text } of files) {
        assert.equal((await download(page, `Download ${name}`)).bytes.toString(), text, name);
      }
    });
  });
}
