// A pupil does fieldwork.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { faultsOf } from "./axe.js";
import { FRESH, button, download, inTab, launch, press, rowAt, still, tab } from "./browser.js";
import { World, ask, importSource } from "./engine.js";

const LAPTOP = { viewport: { width: 1366, height: 625 } };
const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const visit = (hash, job, options = LAPTOP) => inTab(browser, `${FRESH}#${hash}`, job, options);
const textOf = (page, selector) => page.locator(selector).innerText();
const surveysOf = (page) => page.getByLabel("Survey", { exact: true }).locator("option").allInnerTexts();
const picture = (page) => page.locator("#grid").evaluate((canvas) => canvas.toDataURL());

async function use(page, ...names) {
  for (const name of names) {
    await press(page, name);
    await still(page);
  }
}

function rowsOf(page) {
  const cellsOf = (rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent));
  return page.locator("#field-view :is(tbody, tfoot) tr").evaluateAll(cellsOf);
}

/** Places are shares of the field's width and height. */
async function point(page, across, down, how = "click") {
  const field = page.locator("#field-overlay");
  const { width, height } = await field.boundingBox();
  await field[how]({ position: { x: across * width, y: down * height } });
  await still(page);
}

async function answer(page, label, text) {
  await page.getByLabel(label).fill(text);
  await use(page, "Check");
}

async function repeat(page) {
  await press(page, "Repeat 1,000 times");
  await page.getByRole("img", { name: /^1,000 repeats/ }).waitFor();
  await still(page);
}

test("numbers are read as people type them", async () => {
  const { agrees, readingsOf } = await importSource("src/fieldwork/typed.ts");
  const right = ["1234", "1,234", "1 234", "1.234,4", "1,234.4", "1200", "about 1230 daisies", "50 × 49 ÷ 2 = 1,225"];
  for (const text of right) {
    assert.ok(agrees(text, 1234.4, 24), text);
  }
  for (const text of ["1000", "12,34", "123", "-1234", "1234 or 99", "1,2,3,4", "lots", ""]) {
    assert.ok(!agrees(text, 1234.4, 24), text);
  }
  assert.deepEqual(["0,71", ".71", "0,710", "０.７１"].map(readingsOf), [[0.71], [0.71], [0.71], [0.71]]);
});

test("the engine refuses what it cannot sample, and says why", () => {
  const world = new World([["preset", "meadow"]], 1);
  const trapping = { species: 0, wanted: 5, traps: null };
  const study = { kind: "random", visit: { turn: 0, counts: world.frame.counts }, series: 0, side: 5, number: 3 };
  for (const [request, words] of [
    [{ do: "quadrats", side: 51, placing: { kind: "chosen", at: [0, 0] } }, /from 1 to 50 cells/],
    [{ do: "quadrats", side: 5, placing: { kind: "random", number: 101, draw: 0 } }, /at most 100 quadrats/],
    [{ do: "mark", trapping: { ...trapping, species: 2 } }, /no such species/],
    [{ do: "mark", trapping: { ...trapping, traps: { corner: [48, 0], side: 5 } } }, /not on the grid/],
    [{ do: "catch", trapping, markedAt: 0, draw: 0 }, /mark some again/],
    [{ do: "startRepeats", study: { ...study, number: 0 } }, /1 to 200 quadrats/],
  ]) {
    assert.throws(() => ask(request), words);
  }
  world.act("cull rabbits 100%");
  assert.throws(() => ask({ do: "startRepeats", study }), /has been changed since/);
  assert.throws(() => ask({ do: "mark", trapping }), /no rabbits were caught/);
});

test("two worlds that differ only in what lives there look the same until they are sampled", async () => {
  const seen = [];
  for (const count of [100, 300]) {
    await visit(`preset=meadow&seed=1&rabbit.count=${count}`, async (page) => {
      await tab(page, "Fieldwork");
      await use(page, "One turn on", "How it works");
      const hidden = [await picture(page), await page.locator("body").innerHTML()];
      await page.keyboard.press("Escape");
      await use(page, "Place 10");
      assert.notEqual(await picture(page), hidden[0]);
      seen.push(hidden);
    });
  }
  assert.deepEqual(seen[0], seen[1]);
});

test("she estimates from random quadrats, and her notebook is kept, downloaded and handed in", () =>
  visit("lesson=quadrats&seed=1", async (page) => {
    await use(page, "Next", "Step 1: Too many to count");
    assert.doesNotMatch(await page.locator("body").textContent(), /180/);
    await use(page, "Place 10", "Place 10");
    const rows = await rowsOf(page);
    const counted = Number(rows.pop()[2]);
    assert.equal(rows.length, 20);
    assert.equal(
      rows.reduce((sum, row) => sum + Number(row[2]), 0),
      counted,
    );
    const estimate = String(Math.round((counted / 500) * 1600));
    await use(page, "Work out");
    await answer(page, "Estimate of daisies", "9999");
    assert.match(await textOf(page, "#field-view"), /9999 is not what these figures give/);
    await answer(page, "Estimate of daisies", `${estimate},0`);
    assert.match(await textOf(page, "#field-working"), new RegExp(`is right[^]*× 1,600 = ${estimate}`));
    assert.doesNotMatch((await download(page, "Download the notebook")).bytes.toString(), /True number/);

    await use(page, "Reveal");
    assert.match(await textOf(page, "#field-truth"), new RegExp(`is 180. Your estimate of ${estimate} is`));
    await repeat(page);
    assert.match(await textOf(page, "#field-spread"), /the mean is 1(7[5-9]|8[0-5]),/);
    await use(page, "Place 10");
    await page.reload();
    await still(page);
    const titles = [20, 30].map((count, index) => `Survey ${index + 1}: ${count} quadrats of 5 × 5 at random`);
    assert.deepEqual(await surveysOf(page), [...titles, "A new survey"]);
    assert.deepEqual((await rowsOf(page)).slice(0, 20), rows);

    const table = (await download(page, "Download the notebook")).bytes.toString();
    assert.ok(table.includes(`Total,,,,${counted},`) && table.includes("At turn 0,180,180,70,90"), table);
    await use(page, "Hand in");
    await page.getByLabel("Your name").fill("A pupil");
    const report = (await download(page, "Download my work")).bytes.toString();
    for (const words of [...titles, `${estimate},0, right at try 2`, "1,000 repeats of 20 quadrats"]) {
      assert.ok(report.includes(words), words);
    }
  }));

test("she places quadrats by keyboard, and counts them herself", () =>
  visit("size=20x20&greenfly.count=400&ladybird.count=0&seed=1", async (page) => {
    await tab(page, "Fieldwork");
    await page.getByLabel("By hand").check();
    const field = page.getByRole("application", { name: "The field" });
    await field.press("Enter");
    await answer(page, "How many greenflies", "15");
    assert.match(await textOf(page, "#field-view"), /There are more than that/);
    assert.deepEqual((await rowsOf(page))[0], ["1", "?", "?"]);
    await answer(page, "How many greenflies", "16");
    await field.press("Shift+ArrowLeft");
    await field.press("Enter");
    await page.getByText("would overlap another").waitFor();
    await field.press("ArrowLeft");
    await field.press("Enter");
    await use(page, "Count for me");
    assert.deepEqual((await rowsOf(page)).at(-1), ["Total", "32", "0"]);

    await use(page, "Work out");
    await page.getByLabel("What to work out").selectOption("association");
    await page.getByText("The test needs some quadrats with each species and some without").waitFor();
    await page.getByLabel("What to work out").selectOption("simpsonReciprocal");
    await answer(page, "Simpson's index", "1");
    assert.match(await textOf(page, "#field-working"), /Index = 32 × 31 ÷ 992 = 1/);
    await page.reload();
    await page.locator("#field-view").waitFor();
    assert.equal(await page.locator("#counts").count(), 0);
  }));

test("marking and catching leave the Table as it was, and marks outlast a reload", async () => {
  const tables = [];
  for (const isStudied of [false, true]) {
    await visit("preset=meadow&seed=3", async (page) => {
      await tab(page, "Fieldwork");
      await page.getByLabel("Mark and recapture").check();
      await page.getByLabel("Catch", { exact: true }).fill("10000");
      await use(page, "Wait", ...(isStudied ? ["Catch and mark", "Catch and mark"] : []));
      assert.equal(await page.getByText("new luck").count(), 0);
      if (isStudied) {
        await page.reload();
        await still(page);
        await use(page, "Catch again");
        const [first, second] = await rowsOf(page);
        assert.deepEqual(second.slice(3), [first[3], first[3]]);
      }
      await use(page, "Wait");
      await tab(page, "Save");
      await rowAt(page, 20);
      tables.push((await download(page, "Table")).bytes.toString());
    });
  }
  assert.equal(tables[0], tables[1]);
});

test("she is told before a mark changes a classic world's luck, and Undo keeps her notebook", () =>
  visit("seed=1", async (page) => {
    await tab(page, "Fieldwork");
    await page.getByLabel("Mark and recapture").check();
    await page.getByText("new luck").waitFor();
    await use(page, "Catch and mark");
    await page.getByText("new luck").waitFor({ state: "detached" });
    await page.getByRole("button", { name: /^Undo/ }).click();
    await page.getByText("new luck").waitFor();
    await still(page);
    await use(page, "Catch again");
    await page.getByText("mark some again").waitFor();
  }));

test("with nothing recaptured, the page says what that means", () =>
  visit("lesson=recapture&seed=1", async (page) => {
    await page.getByLabel("In traps").check();
    await point(page, 0.1, 0.1);
    await use(page, "Catch and mark");
    await point(page, 0.9, 0.9);
    await use(page, "Catch again", "Work out");
    assert.match(await textOf(page, "#field-working"), /No marked animal was caught again/);
    await use(page, "Reveal");
    await repeat(page);
    assert.match(await textOf(page, "#field-spread"), /In 1,000 of the repeats, no mark was caught again/);
  }));

for (const [name, options] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  test(`every part of fieldwork fits a ${name}, and passes axe-core`, async () => {
    const how = options.hasTouch ? "tap" : "click";
    const check = async (page) => {
      assert.deepEqual(await faultsOf(page, name), []);
      const [width, height] = await page.locator("html").evaluate((all) => [all.scrollWidth, all.scrollHeight]);
      assert.ok(width <= options.viewport.width && (options.hasTouch || height <= options.viewport.height));
    };
    const checkAll = async (page) => {
      for (const control of ["Notebook", "Work out", "Show the working", "Reveal"]) {
        if (await button(page, control).count()) {
          await use(page, control);
          await check(page);
        }
      }
      await repeat(page);
      await check(page);
    };
    const jobs = {
      async quadrats(page) {
        await check(page);
        await page.getByLabel("By hand").check();
        await point(page, 0.2, 0.2, how);
        await check(page);
        await use(page, "Count for me");
      },
      async transect(page) {
        await point(page, 0.02, 0.5, how);
        await point(page, 0.98, 0.5, how);
        const zones = (await rowsOf(page)).map((row) => row[1]);
        assert.deepEqual([zones.length, zones[0], zones[7]], [9, "Lower shore", "Dry rock"]);
      },
      recapture: (page) => use(page, "Catch and mark", "Wait", "Catch again"),
    };
    for (const [lesson, job] of Object.entries(jobs)) {
      await visit(`lesson=${lesson}&seed=1`, (page) => job(page).then(() => checkAll(page)), options);
    }
  });
}
