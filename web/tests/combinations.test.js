// Faults that show only when two features meet.

import assert from "node:assert/strict";
import { button, press, rowAt, still, tab, takeFile } from "./browser.js";
import { design, goToTurn, job, lastRow, playOn, pressAll, setExactly, spray } from "./pupil.js";

const PEST_CONTROL = "#lesson=pest-control&seed=3";

/** Does something while the engine answers nothing, as on a slow computer. */
async function whileBusy(page, work) {
  await page.evaluate(() => {
    const [post, held] = [Worker.prototype.postMessage, []];
    Worker.prototype.postMessage = function (message) {
      held.push(() => post.call(this, message));
    };
    window.release = () => {
      Worker.prototype.postMessage = post;
      held.forEach((send) => send());
    };
  });
  await work();
  await page.evaluate(() => window.release());
  await still(page);
}

function stepButton(page, number) {
  return page.getByRole("button", { name: `Step ${number}:` });
}

async function goToStep(page, number) {
  await stepButton(page, number).click();
  await still(page);
}

function marks(page) {
  return page.locator("#graphs .mark title").allTextContents();
}

job("a move to another step keeps the answer and the spray that were on their way", PEST_CONTROL, async (page) => {
  const answer = page.getByPlaceholder("Your answer");
  await whileBusy(page, async () => {
    await press(page, "Next");
    await answer.fill("About 340");
  });
  await whileBusy(page, async () => {
    await press(page, "Spray");
    await stepButton(page, 1).click();
  });
  assert.equal(await answer.inputValue(), "About 340");
  await goToStep(page, 2);
  assert.deepEqual(await marks(page), ["Spray"]);
});

job("a spray after the step's last turn does not earn its finding", PEST_CONTROL, async (page) => {
  await goToStep(page, 2);
  await page.getByRole("radio", { name: "More greenflies" }).check();
  await playOn(page);
  await pressAll(page, "Spray");
  assert.match(await page.locator("#step").innerText(), /First start again, press “Spray” and play to turn 200/);
  await goToTurn(page, 50);
  await pressAll(page, "Spray", "Play");
  assert.ok(await button(page, "Check my answer").isVisible());
});

job("a setting stays on show when she sets it to none", "#seed=3&turn=5", async (page) => {
  await setExactly(page, "Ladybirds starve", "none");
  assert.equal(await page.getByRole("textbox", { name: "Ladybirds starve, exactly" }).count(), 1);
});

job("My work names the changes that are left after Undo", "#seed=3&turn=10", async (page) => {
  await spray(page);
  await pressAll(page, "One turn on", "Release now", "Undo my changes at turn 11", "My work");
  assert.match(await page.locator("button.card", { hasText: "Open now" }).innerText(), /cull all 90% at turn 10$/);
});

job("a step through time takes the graph from an experiment back to the world", "#seed=3", async (page) => {
  await design(page, { values: "2, 3", runs: "2", turns: "5" });
  await pressAll(page, "Run");
  await page.locator("#graphs.experiment").waitFor();
  await pressAll(page, "One turn on");
  assert.equal(await page.locator("#graphs").getAttribute("class"), "apart");
});

job("the page asks before it is left with work that it has no room for", PEST_CONTROL, async (page) => {
  const asks = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await page.getByPlaceholder("Your answer").fill("About");
  assert.equal(await asks(), false);
  await page.evaluate(() => {
    for (let size = 2 ** 22; size >= 1;) {
      try {
        localStorage.setItem(`filler ${localStorage.length}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await page.getByPlaceholder("Your answer").fill("About 340, since the ladybirds eat them back.");
  await page.getByText("This browser cannot keep").waitFor();
  assert.equal(await asks(), true);
});

job("Play is not lost while a step's world is starting", PEST_CONTROL, async (page) => {
  await whileBusy(page, async () => {
    await press(page, "Next");
    await page.getByRole("combobox", { name: "Speed" }).selectOption("Top speed");
    await press(page, "Play");
  });
  await rowAt(page, 200);
});

job("a step through time is not lost after a rule that she has just typed", "#seed=3", async (page) => {
  await page.getByRole("textbox", { name: "Ladybirds starve, exactly" }).fill("7");
  await whileBusy(page, () => press(page, "One turn on"));
  assert.equal(await rowAt(page, 1), lastRow("--seed 3 --turns 1 --set ladybird.starve=7"));
});

job("a download waits for the world that is on its way", "#seed=3&turn=10", async (page) => {
  await spray(page);
  await pressAll(page, "Release now", "One turn on", "Cull now");
  await tab(page, "Save");
  const undoAndSave = async () => {
    await press(page, "Undo my changes at turn 11");
    await press(page, "Table");
  };
  const { bytes } = await takeFile(page, () => whileBusy(page, undoAndSave));
  assert.equal(bytes.toString().trim().split("\n").at(-1), await rowAt(page, 11));
});

job("an experiment does not offer a setting that her painting has fixed", "#preset=hedges&seed=3", async (page) => {
  const cover = page.getByRole("option", { name: "Hedge cover" });
  await design(page, { runs: "2", turns: "5" });
  assert.equal(await cover.count(), 1);
  await page.getByRole("radio", { name: "Hedge" }).check();
  await page.locator("#grid").click({ position: { x: 200, y: 5 } });
  await cover.waitFor({ state: "detached" });
  await still(page);
  await pressAll(page, "Run");
  await page.locator("#result").waitFor();
  await pressAll(page, "Lessons", "Close");
  assert.ok(await page.getByRole("radio", { name: "Look" }).isChecked());
});

job("the truth says that the world has changed since she sampled it", "#seed=3&turn=10", async (page) => {
  await tab(page, "Fieldwork");
  await pressAll(page, "Place 10", "One turn on", "Reveal");
  assert.match(await page.locator("#field-truth").innerText(), /greenflies when you sampled was \d/);
});
