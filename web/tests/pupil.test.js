// What a pupil does in free play, done as she would do it.

import assert from "node:assert/strict";
import { button, inTab, press, rowAt, still, tab } from "./browser.js";
import { PHONE, browser, copyLink, follow, goToTurn, job, lastRow, pick, pressAll } from "./pupil.js";
import { reload, reopen, row, setExactly, spray } from "./pupil.js";

function passes(page, turn) {
  return page.waitForFunction((turn) => parseInt(document.getElementById("counts").dataset.row) > turn, turn);
}

function problem(page) {
  return page.getByRole("alert").locator("span").textContent();
}

job("she picks a world, plays, pauses, steps and drags back", "", async (page) => {
  await pick(page, "Meadow");
  const start = await rowAt(page, 0);
  await press(page, "Play");
  await passes(page, 3);
  // Space pauses, and does no harm if this random world has already stopped.
  await page.keyboard.press("Space");
  await still(page);
  await goToTurn(page, 0);
  assert.equal(await row(page), start);
  await press(page, "One turn on");
  await rowAt(page, 1);
  await press(page, "One turn back");
  assert.equal(await rowAt(page, 0), start);
});

job("presets are the programs' own worlds", "", async (page) => {
  for (const preset of ["wasps", "camouflage", "seasons", "arms-race", "hedges"]) {
    await follow(page, `#preset=${preset}&seed=4&turn=120`);
    assert.equal(await row(page), lastRow(`--preset ${preset} --seed 4 --turns 120`), preset);
  }
});

job(
  "she paints by touch and by keys, and hands out the result as a link",
  "#seed=1&greenfly.count=0&ladybird.count=0",
  async (page) => {
    await page.getByRole("radio", { name: "Greenfly" }).tap();
    await page.locator("#grid").tap({ position: { x: 5, y: 5 } });
    await page.locator('#counts[data-row="0,1,0"]').waitFor();
    await page.getByRole("radio", { name: "Ladybird" }).check();
    await page.locator("#grid").press("Enter");
    await page.locator('#counts[data-row="0,1,1"]').waitFor();
    await page.locator("#grid").press("ArrowLeft");
    await page.locator("#grid").press("ArrowRight");
    await page.getByText(/Column 11, row 11: .*ladybird/i).waitFor();
    await page.getByRole("radio", { name: "Rock" }).check();
    await page.locator("#grid").tap({ position: { x: 5, y: 5 } });
    await page.locator('#counts[data-row="0,0,1"]').waitFor();
    await inTab(browser, await copyLink(page), async (other) => assert.equal(await row(other), "0,0,1"));
  },
  PHONE,
);

job(
  "a click tells a creature's story, and the rules are explained",
  "#size=3x3&greenfly.count=9&ladybird.count=0",
  async (page) => {
    await page.locator("#grid").click();
    assert.match(await page.locator(".story").textContent(), /greenfly.*\d/is);
    await press(page, "How it works");
    const ladybirds = await page
      .locator("dialog section", { has: page.getByRole("heading", { name: "Ladybirds" }) })
      .innerText();
    assert.match(ladybirds, /eat greenflies/);
    assert.match(ladybirds, /3 turns/);
  },
);

job("she undoes her changes a turn at a time, to try another dose", "#seed=3&turn=10", async (page) => {
  const shows = async (turn, events) =>
    assert.equal(await row(page), lastRow(`--seed 3 --turns ${turn} --event '${events}'`));
  const untouched = await row(page);
  await tab(page, "Act");
  await pressAll(page, "Release now", "One turn on", "Cull now", "Release now", "One turn on");
  await pressAll(page, "Undo my changes at turn 11");
  await shows(11, "10 release ladybirds 20");
  await page.getByRole("spinbutton", { name: "Percent to cull" }).fill("25");
  await press(page, "Cull now");
  await shows(11, "10 release ladybirds 20; 11 cull all 25%");
  await press(page, "Undo my changes at turn 11");
  await shows(11, "10 release ladybirds 20");
  await reopen(page, "Worlds", "25%");
  await shows(11, "10 release ladybirds 20; 11 cull all 25%");
  await pressAll(page, "Undo my changes at turn 11", "Undo my changes at turn 10");
  assert.equal(await row(page), untouched);
  assert.ok(await button(page, "Undo").isDisabled());
  await reload(page);
  assert.equal(await row(page), untouched);
});

job(
  "Space does not repeat a click, or stop her work coming back",
  "#preset=waves&size=60x60&seed=7&turn=1000",
  async (page) => {
    await spray(page);
    await page.keyboard.press("Space");
    await passes(page, 1000);
    await page.keyboard.press("Space");
    await still(page);
    await goToTurn(page, 1000);
    const expected = lastRow("--preset waves --size 60x60 --seed 7 --turns 1000 --event '1000 cull all 90%'");
    assert.equal(await row(page), expected);
    await page.addInitScript(() => {
      const pause = () => {
        if (document.querySelector("#transport[data-activity=restoring]")) {
          window.hasPaused = true;
          document.querySelector("[aria-label=Pause]").click();
        }
      };
      new MutationObserver(pause).observe(document, { childList: true, subtree: true, characterData: true });
    });
    await reload(page);
    assert.ok(await page.evaluate(() => window.hasPaused));
    assert.equal(await row(page), expected);
  },
);

job("a double click sprays once, but steps twice", "#seed=3&turn=10", async (page) => {
  await tab(page, "Act");
  await button(page, "Cull now").dblclick();
  await still(page);
  await button(page, "One turn on").dblclick();
  assert.equal(await row(page), lastRow("--seed 3 --turns 12 --event '10 cull all 90%'"));
});

job("an empty rule, a rule of 0 and a cull of 0% are refused in her words", "#seed=3&turn=10", async (page) => {
  await setExactly(page, "Ladybirds starve", "");
  assert.match(await problem(page), /“Ladybirds starve” needs a value; type none for no limit/);
  await setExactly(page, "Ladybirds starve", "0");
  assert.match(await problem(page), /Ladybirds starve/);
  assert.doesNotMatch(await problem(page), /ladybird\.starve|--/);
  assert.equal(await page.getByRole("textbox", { name: "Ladybirds starve, exactly" }).inputValue(), "3");
  await tab(page, "Act");
  await page.getByRole("spinbutton", { name: "Percent to cull" }).fill("0");
  await pressAll(page, "Cull now");
  assert.match(await problem(page), /more than 0%/);
  assert.ok(await button(page, "Undo").isDisabled());
});

job("a stopped world's Play says how to go on", "#seed=1&greenfly.count=0&turn=50", async (page) => {
  await press(page, "Play");
  assert.match(await problem(page), /has stopped; press Start again, or go back/);
});

job(
  "a caption goes when a change at turn 0 makes it false, but a teacher's stays",
  "#preset=greenhouse&seed=1",
  async (page) => {
    assert.match(await page.locator("#about").textContent(), /Spray, or release ladybirds/);
    await setExactly(page, "Ladybirds starve", "9");
    assert.equal(await page.locator("#about").textContent(), "");
    const model = 'title = "Pond"\nabout = "Count us."\n[[species]]\nname = "Frog"\ncount = 9\nbreed = 3';
    await follow(page, `#${new URLSearchParams({ model, seed: 1, turn: 2 })}`);
    await spray(page);
    assert.equal(await page.locator("#about").textContent(), "Count us.");
  },
);

job("settings and brushes are in a pupil's words", "#preset=resistance", async (page) => {
  // The spray is among the main settings.
  assert.match(await page.locator("#panel").textContent(), /spray/i);
  assert.equal(await page.locator("#panel").getByRole("slider").and(page.locator("[aria-valuetext='12%']")).count(), 1);
  await press(page, "All settings");
  assert.doesNotMatch(await page.locator("#panel").innerText(), /true goes on|names, or none|--\w|\w_\w/);
  await follow(page, "#preset=three-way");
  const brushes = await page.locator("#brushes label").allTextContents();
  assert.equal(brushes.filter((name) => /stone|rock/i.test(name)).length, 1, String(brushes));
});

job(
  "she sees a landscape's habitats by daylight, and paints with each",
  "#preset=hedges&seed=4&turn=30",
  async (page) => {
    const pixels = () =>
      page.locator("#grid").evaluate((grid) => {
        const { data } = grid.getContext("2d").getImageData(0, 0, grid.width, grid.height);
        const brightness = data.reduce((sum, value, at) => sum + (at % 4 < 3 ? value : 0), 0) / (0.75 * data.length);
        return { brightness, picture: grid.toDataURL() };
      });
    await page
      .getByRole("list", { name: /the habitats/ })
      .getByText("Hedge")
      .waitFor();
    const before = await pixels();
    assert.ok(before.brightness > 100, String(before.brightness));
    await page.getByRole("radio", { name: "Hedge" }).check();
    await page.locator("#grid").click({ position: { x: 60, y: 60 } });
    await still(page);
    assert.notEqual((await pixels()).picture, before.picture);
    await pressAll(page, "Undo my changes at turn 30");
    assert.equal((await pixels()).picture, before.picture);
  },
);
