// The main jobs, in Firefox. Playwright drives only its own build of it, so these use Puppeteer.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { crc32 } from "node:zlib";
import puppeteer from "puppeteer-core";
import { faultsOf } from "./axe.js";
import { FRESH, PATIENCE, SEED_THE_PAGE, follow, onPath, still, takeFile, watchPage } from "./browser.js";
import { KNOWN_TABLES } from "./known-tables.js";

const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: process.env.FIREFOX ?? onPath("firefox-esr") ?? onPath("firefox"),
  defaultViewport: { width: 1366, height: 625 },
  timeout: PATIENCE,
});
after(() => browser.close());

function job(name, hash, work) {
  test(`in Firefox, ${name}`, async () => {
    const [context, faults] = [await browser.createBrowserContext(), []];
    try {
      const page = await context.newPage();
      page.setDefaultTimeout(PATIENCE);
      page.on("pageerror", (error) => faults.push(error.message));
      await page.evaluateOnNewDocument(watchPage);
      await page.evaluateOnNewDocument(SEED_THE_PAGE);
      await page.goto(FRESH + hash);
      await still(page);
      await work(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

/** Clicks each button or label in turn, by its name or the start of its words. */
async function press(page, ...names) {
  for (const name of names) {
    const control = await page.waitForFunction(
      (name) =>
        [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button, label")].find((one) =>
          (one.ariaLabel ?? one.textContent).startsWith(name),
        ),
      {},
      name,
    );
    await control.evaluate((one) => one.scrollIntoView({ block: "center" }));
    await control.click();
    await still(page);
  }
}

function download(page, name) {
  return takeFile(page, () => press(page, name));
}

function row(page) {
  return page.$eval("#counts", ({ dataset }) => dataset.row);
}

function text(page, selector) {
  return page.$eval(selector, ({ textContent }) => textContent);
}

async function reload(page) {
  await page.reload();
  await still(page);
}

job("the page gives every pinned Table", "#seed=1", async (page) => {
  await press(page, "Save");
  for (const { flags, hash, lastRow, checksum } of KNOWN_TABLES) {
    await follow(page, hash);
    assert.equal(await row(page), lastRow, flags);
    assert.equal(crc32((await download(page, "Table")).bytes), checksum, flags);
  }
});

job("she does a lesson, and hands it in after a reload", "#lesson=pest-control&seed=1", async (page) => {
  await page.type("#step textarea", "About 340.");
  await press(page, "Next", "More greenflies", "Spray");
  await page.select("[aria-label=Speed]", "1000000");
  await press(page, "Play", "Check my answer", "Pin the graph");
  const sprayed = await row(page);
  assert.match(sprayed, /^200,/);
  assert.deepEqual(await faultsOf(page, "a lesson"), []);
  await reload(page);
  assert.equal(await row(page), sprayed);
  assert.match(await text(page, ".finding"), /pest resurgence/);
  assert.match(await text(page, ".pinned"), /Without your change at turn 50/);
  await press(page, "Hand in");
  await page.type("dialog input", "A pupil");
  assert.match((await download(page, "Download my work")).bytes.toString(), /About 340\..*More greenflies.*<svg/s);
});

job("she paints, experiments, and finds both in My work", "#seed=3&turn=10", async (page) => {
  const before = await row(page);
  await press(page, "Rock");
  const { x, y, width, height } = await (await page.$("#grid")).boundingBox();
  await page.mouse.move(x + 5, y + 5);
  await page.mouse.down();
  await page.mouse.move(x + width - 5, y + height - 5, { steps: 4 });
  await page.mouse.up();
  await press(page, "Experiment", "Run");
  const [painted, found] = [await row(page), await text(page, "#result")];
  assert.notEqual(painted, before);
  assert.deepEqual(await faultsOf(page, "an experiment"), []);
  await follow(page, "#preset=meadow");
  await reload(page);
  await press(page, "My work");
  assert.deepEqual(await faultsOf(page, "My work"), []);
  await press(page, "Greenflies and ladybirds: ");
  assert.equal(await text(page, "#result"), found);
  await press(page, "Close", "My work");
  await page.click("dialog section:first-of-type .card");
  await still(page);
  assert.equal(await row(page), painted);
});

job("the world and the downloaded graph are drawn", "#preset=meadow&seed=1&turn=40", async (page) => {
  const { name, bytes } = await download(page, "Download the graph");
  const colours = await page.evaluate(async (base64) => {
    const graph = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
    await graph.decode();
    return [graph, document.getElementById("grid")].map((picture) => {
      const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
      context.drawImage(picture, 0, 0);
      return new Set(new Uint32Array(context.getImageData(0, 0, picture.width, picture.height).data.buffer)).size;
    });
  }, bytes.toString("base64"));
  assert.equal(name, "Meadow.png");
  assert.ok(Math.min(...colours) > 10, String(colours));
});
