// axe-core must find no fault in any part of the page, on a laptop or a phone.

import assert from "node:assert/strict";
import { press, still, tab } from "./browser.js";
import { faultsOf } from "./axe.js";
import { LAPTOP, PHONE, design, follow, job, modelText, playOn, pressAll, reopen, setExactly, spray } from "./pupil.js";

function audit(name, hash, walk) {
  for (const [size, screen] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
    const work = async (page) => {
      const faults = [];
      await walk(page, async (where) => (await still(page), faults.push(...(await faultsOf(page, where)))));
      assert.equal(faults.join("\n"), "");
    };
    job(`${name}, on a ${size}`, hash, work, screen);
  }
}

audit("free play's tabs and dialogs", "#size=12x12&seed=1&turn=9", async (page, check) => {
  const inDialog = async (name) => {
    await press(page, name);
    await page.getByRole("dialog").waitFor();
    await check(name);
    await press(page, "Close");
  };
  await page.locator("#grid").click();
  await setExactly(page, "Ladybirds starve", "0");
  await check("an error and a story");
  await pressAll(page, "Dismiss", "All settings");
  await check("all the settings");
  await spray(page);
  await page.getByRole("checkbox", { name: "Show the odds" }).check();
  await check("Act, with the odds");
  await page.getByRole("checkbox", { name: "Show the odds" }).uncheck();
  await design(page, { runs: "3", turns: "20" });
  await pressAll(page, "Run");
  await check("Experiment");
  await tab(page, "Fieldwork");
  await check("Fieldwork");
  await pressAll(page, "Place 10");
  await check("a notebook");
  await tab(page, "Model");
  await check("Model");
  for (const name of ["Add a species", "Add a habitat", "Add plants", "Make a lesson of this world"]) {
    await inDialog(name);
  }
  await (await modelText(page)).fill("title = ");
  await pressAll(page, "Play this model");
  await check("the model's text");
  await press(page, "Close");
  await tab(page, "Save");
  await press(page, "Copy a link to this turn");
  await check("Save");
  for (const name of ["Hand in this world", "How it works", "My work", "Lessons"]) {
    await inDialog(name);
  }
  await reopen(page, "Experiments");
  await check("a kept experiment");
});

audit("a lesson's steps", "#lesson=pest-control&seed=1", async (page, check) => {
  await check("a question");
  await pressAll(page, "Next");
  await page.getByRole("radio", { name: "More greenflies" }).check();
  await pressAll(page, "Spray");
  await check("a prediction");
  await playOn(page);
  await pressAll(page, "Check my answer", "Pin the graph to my answer");
  await check("a finding and a pinned graph");
  await pressAll(page, "Next", "Next", "Run the experiment");
  await check("an experiment");
  await press(page, "Hand in");
  await check("Hand in");
  for (const lesson of ["camouflage", "corridors", "fishery"]) {
    await follow(page, `#lesson=${lesson}&seed=1`);
    await pressAll(page, "Next");
    await check(lesson);
  }
});
