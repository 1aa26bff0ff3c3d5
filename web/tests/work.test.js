// Whatever is replaced can be brought back, also after a reload.

import assert from "node:assert/strict";
import { FRESH, button, press, still, tab } from "./browser.js";
import { follow, goToTurn, job, lastRow, modelText, openFile, pick, pressAll, reload, reopen } from "./pupil.js";
import { row, secondTab, setExactly, spray, tableOf } from "./pupil.js";

const SPRAYED = lastRow("--seed 3 --turns 10 --event '10 cull all 90%'");

function toml(text) {
  return { name: "model.toml", mimeType: "text/plain", buffer: Buffer.from(text) };
}

function starve(page) {
  return page.getByRole("textbox", { name: "Ladybirds starve, exactly" }).inputValue();
}

job("a lesson or a link does not cost her the world that she changed", "#seed=3&turn=10", async (page) => {
  await spray(page);
  await pick(page, "Natural selection");
  await pressAll(page, "Free play");
  assert.equal(await row(page), SPRAYED);
  assert.match(await row(await secondTab(page, `${FRESH}#preset=waves&turn=5`)), /^5,/);
  await reopen(await secondTab(page, `${FRESH}#seed=9`), "Worlds", "90%");
  assert.equal(await row(page.context().pages().at(-1)), SPRAYED);
});

job("rules set at turn 0 outlast a lesson", "#seed=3", async (page) => {
  await setExactly(page, "Ladybirds starve", "7");
  await pick(page, "Natural selection");
  await reload(page);
  await reopen(page, "Worlds", "starve 7");
  assert.equal(await starve(page), "7");
});

job("Back and Forward go through her worlds, and the address follows", "", async (page) => {
  await pressAll(page, "One turn on");
  const [garden, gardenAddress] = [await tableOf(page), page.url()];
  assert.match(gardenAddress, /#seed=\d+$/);
  await pick(page, "Meadow");
  assert.match(page.url(), /#preset=meadow&seed=\d+$/);
  await spray(page);
  const meadow = await tableOf(page);
  await page.goBack();
  await page.getByRole("heading", { name: "Greenflies and ladybirds" }).waitFor();
  await still(page);
  assert.deepEqual([await tableOf(page), page.url()], [garden, gardenAddress]);
  await page.goForward();
  await page.getByRole("heading", { name: "Meadow" }).waitFor();
  await still(page);
  assert.equal(await tableOf(page), meadow);
});

job("a second tab, idle or busy, overwrites nothing", "#seed=3&turn=10", async (page) => {
  await spray(page);
  const [idle, busy] = [await secondTab(page), await secondTab(page)];
  assert.equal(await row(busy), SPRAYED);
  await pressAll(page, "Release now", "One turn on");
  await tab(busy, "Act");
  await pressAll(busy, "One turn on", "One turn on", "Cull now");
  const [first, second] = [await tableOf(page), await tableOf(busy)];
  await idle.goto("about:blank");
  await page.bringToFront();
  await reload(page);
  assert.equal(await tableOf(page), first);
  await reopen(page, "Worlds", "at turn 12");
  assert.equal(await tableOf(page), second);
  await reopen(page, "Worlds", "Release");
  assert.equal(await tableOf(page), first);
});

job("Undo of a change in the past brings back the changes after it", "#seed=3&turn=10", async (page) => {
  await spray(page);
  await goToTurn(page, 4);
  await pressAll(page, "Release now");
  await reload(page);
  await pressAll(page, "Undo my changes at turn 4");
  await goToTurn(page, 10);
  assert.equal(await row(page), SPRAYED);
});

job("she edits a model, is shown its mistake, and finds it after a reload", "#seed=5", async (page) => {
  const box = await modelText(page);
  const text = await box.inputValue();
  await box.fill(text.replace("starve = 3", "strave = 3"));
  await press(page, "Play this model");
  await page.getByText(/Line \d+: 'strave' is not a setting of a species; did you mean starve\?/).waitFor();
  await reload(page);
  await reopen(page, "Drafts of models");
  assert.match(await box.inputValue(), /strave/);
  await box.fill(
    text
      .replace('"Ladybird"', '"<img src:x onerror:alert(1)>"')
      .replace('plural = "Ladybirds"', "")
      .replace('"1.25%"', "9"),
  );
  await press(page, "Play this model");
  await page.locator('#counts[data-row="0,100,9"]').getByText("<img src:x").waitFor();
  assert.equal(await page.locator("img").count(), 0);
});

job("unplayed text outlasts any file, and the world in play", "#seed=5", async (page) => {
  const box = await modelText(page);
  await box.fill('title = "First');
  await pressAll(page, "Show the world in play");
  await box.fill('title = "Second');
  await press(page, "Close");
  await openFile(page, toml('title = "Bad'));
  await press(page, "Close");
  await openFile(page, toml('title = "Good"\n[[species]]\nname = "Frog"\ncount = 9'));
  await page.getByRole("heading", { name: "Good" }).waitFor();
  await reload(page);
  for (const title of ["First", "Second"]) {
    await reopen(page, "Drafts of models", title);
    assert.equal(await box.inputValue(), `title = "${title}`);
    await press(page, "Close");
  }
});

job("a double click on Play this model keeps the world that she had", "#seed=3&turn=10", async (page) => {
  await spray(page);
  await modelText(page);
  await button(page, "Play this model").dblclick();
  assert.match(await row(page), /^0,/);
  await reopen(page, "Worlds", "90%");
  assert.equal(await row(page), SPRAYED);
});

job("the model's text has the rules on show", "#seed=3&turn=30&event=0 set ladybird.starve 3", async (page) => {
  const hasStarve = async (turns) => {
    assert.equal(await starve(page), String(turns));
    assert.match(await (await modelText(page)).inputValue(), new RegExp(`starve = ${turns}\\b`));
    await press(page, "Close");
    await tab(page, "Rules");
  };
  await setExactly(page, "Ladybirds starve", "4");
  await hasStarve(4);
  await goToTurn(page, 10);
  await hasStarve(3);
  await pressAll(page, "Start again");
  await setExactly(page, "Ladybirds starve", "4");
  await hasStarve(4);
});

job("a lesson's link starts afresh, but offers her earlier answers", "#lesson=pest-control", async (page) => {
  await page.getByRole("textbox").fill("About 340.");
  await reload(page);
  assert.equal(await page.getByRole("textbox").inputValue(), "About 340.");
  const other = await secondTab(page, `${FRESH}#lesson=pest-control`);
  assert.equal(await other.getByRole("textbox").inputValue(), "");
  await pressAll(other, "Go on with those answers");
  await other.waitForFunction(() => document.querySelector("textarea").value === "About 340.");
});

job(
  "she is told when the browser has no room, and her work lasts while the tab does",
  "#seed=3&turn=10",
  async (page) => {
    await page.evaluate(() => {
      for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
          localStorage[`filler ${size}`] = "x".repeat(size);
        } catch {
          // A smaller piece may still fit.
        }
      }
    });
    await spray(page);
    await page.getByRole("alert").getByText("This browser cannot keep your latest work").waitFor();
    await follow(page, "#preset=meadow");
    await reopen(page, "Worlds", "90%");
    assert.equal(await row(page), SPRAYED);
  },
);

// Chromium can give a file that reads its storage while loading an empty one, which is never saved.
job("the page leaves its storage alone until its engine has started", "#seed=3", async (page) => {
  await page.addInitScript(() => {
    const { get } = Object.getOwnPropertyDescriptor(window, "localStorage");
    Object.defineProperty(window, "localStorage", {
      get: () => ((window.wasEarly ??= !window.askEngine), get.call(window)),
    });
  });
  await reload(page);
  assert.equal(await page.evaluate(() => window.wasEarly), false);
});
