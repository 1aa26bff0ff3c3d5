// An experiment on the page is a sweep, and tests the world that she has made.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { button, download, folder, press, still, tab } from "./browser.js";
import { ask } from "./engine.js";
import { design, follow, job, pick, pressAll, reload, reopen } from "./pupil.js";

async function text(page, file) {
  return (await download(page, `Download ${file}`)).bytes.toString();
}

/** Runs the report's command, and checks that the program writes the page's files. */
async function compareWithProgram(page) {
  const [programs, report] = [folder(), await text(page, "report.html")];
  const command = /greenfly sweep [^<]*/.exec(report)[0].replaceAll("&#39;", "'").replaceAll("&quot;", '"');
  if (command.includes("sweep-model.toml")) {
    writeFileSync(programs.path("sweep-model.toml"), await text(page, "sweep-model.toml"));
  }
  programs.run(command);
  for (const file of ["runs.csv", "summary.csv"]) {
    assert.equal(await text(page, file), programs.read(`output/${file}`).toString(), command);
  }
  return report;
}

/** The height of each bar, from the table beside the graph. */
async function bars(page) {
  const cells = await page.locator("#result td").allTextContents();
  return cells.map((words) => Number.parseFloat(words.replaceAll(",", "")));
}

function hasBegun(page) {
  return page.waitForFunction(() => document.querySelector("progress")?.value > 0);
}

job("her sweep is the program's, a reload keeps it, and she can stop a long one", "#seed=4", async (page) => {
  await design(page, { vary: "ladybird.starve", values: "2..4" });
  await pressAll(page, "Run");
  const report = await compareWithProgram(page);
  await reload(page);
  await reopen(page, "Experiments", "2, 3, 4");
  assert.equal(await compareWithProgram(page), report);
  await press(page, "Close");
  await design(page, { values: "2..4", runs: "30000" });
  await press(page, "Run");
  await hasBegun(page);
  await pressAll(page, "Stop");
  const stopped = await text(page, "report.html");
  assert.match(stopped, /has only [\d,]+ of/);
  await reload(page);
  await reopen(page, "Experiments");
  assert.equal(await text(page, "report.html"), stopped);
});

job("a double click or a reload during a sweep loses nothing", "#seed=4", async (page) => {
  await design(page, { values: "2, 3", runs: "5" });
  await pressAll(page, "Run");
  const first = await text(page, "runs.csv");
  await design(page, { runs: "90000", turns: "2000" });
  await button(page, "Run").dblclick();
  await hasBegun(page);
  assert.ok(await button(page, "Stop").isVisible());
  await reload(page);
  await reopen(page, "Experiments");
  assert.equal(await text(page, "runs.csv"), first);
});

job("a sweep's end leaves her focus alone", "#seed=4", async (page) => {
  await design(page, { runs: "90000", values: "2, 3", turns: "2000" });
  await press(page, "Run");
  await hasBegun(page);
  await page.locator("#values").focus();
  await button(page, "Stop").dispatchEvent("click");
  await page.locator("#result").waitFor();
  await still(page);
  assert.equal(await page.evaluate(() => document.activeElement.id), "values");
});

job("a sweep of 30,000 runs is kept through a reload", "#seed=4&size=2x2", async (page) => {
  await design(page, { values: "2, 3", runs: "15000", turns: "1" });
  await pressAll(page, "Run");
  const found = await page.locator("#result").innerText();
  await reload(page);
  await reopen(page, "Experiments", "30,000 runs");
  assert.equal(await page.locator("#result").innerText(), found);
});

job("a second Run has new runs, and a result stays with its world", "#seed=4", async (page) => {
  await design(page, { values: "2, 3", runs: "5" });
  await pressAll(page, "Run");
  const first = await text(page, "runs.csv");
  await pressAll(page, "Run");
  assert.notEqual(await text(page, "runs.csv"), first);
  assert.match(await page.locator("#graphs").textContent(), /Greenflies and ladybirds.*Each bar is from 5 runs/s);
  assert.doesNotMatch(await page.locator("#result").textContent(), /--\w/);
  await pick(page, "Meadow");
  assert.equal(await page.locator("#result").count(), 0);
});

job("a control with no ladybirds has the most greenflies", "#seed=4", async (page) => {
  await design(page, { vary: "ladybird.count", values: "0, 20", runs: "30", turns: "60" });
  await pressAll(page, "Run");
  const [control, withLadybirds] = await bars(page);
  assert.ok(control > 370 && control > withLadybirds, `${control} and ${withLadybirds}`);
});

job("she varies a dose, as the program would", "#preset=greenhouse&seed=4", async (page) => {
  await design(page, { vary: "cull all {}%", "dose-turn": "20", values: "0, 100", runs: "5", turns: "40" });
  await pressAll(page, "Run");
  const [control, wipedOut] = await bars(page);
  assert.ok(control > 100 && wipedOut === 0, `${control} and ${wipedOut}`);
  await compareWithProgram(page);
});

job(
  "she tests a landscape that she has painted",
  "#seed=4&size=10x10&ladybird.count=0&greenfly.count=5",
  async (page) => {
    await page.getByRole("radio", { name: "Rock" }).check();
    const { x, y, width, height } = await page.locator("#grid").boundingBox();
    for (const row of [0, 1, 2, 3]) {
      await page.mouse.move(x + 2, y + ((row + 0.5) * height) / 10);
      await page.mouse.down();
      await page.mouse.move(x + width - 2, y + ((row + 0.5) * height) / 10);
      await page.mouse.up();
    }
    await design(page, { vary: "cull all {}%", "dose-turn": "60", values: "0", runs: "3", turns: "80" });
    await pressAll(page, "Run");
    // The greenflies fill whatever is not rock.
    assert.deepEqual(await bars(page), [60]);
    await compareWithProgram(page);
  },
);

job("she experiments on a species that a link has renamed", "#seed=4&ladybird.name=Lacewing", async (page) => {
  await tab(page, "Experiment");
  await design(page, { runs: "3", turns: "30" });
  assert.match(await page.locator("#vary").inputValue(), /lacewing/i);
  await pressAll(page, "Run");
  assert.match(await compareWithProgram(page), /Lacewing/);
  await follow(page, "#preset=camouflage&size=20x20&seed=1");
  await design(page, { vary: "bird.count", values: "0, 9", outcome: "moth.trait", turns: "5" });
  await pressAll(page, "Run");
  assert.ok((await bars(page)).every((level) => level > 0 && level < 15));
  await compareWithProgram(page);
});

test("every value that is suggested can be run, for every setting of every preset", () => {
  const faults = [];
  let tried = 0;
  for (const { name: preset } of ask({ do: "presets" })) {
    const link = [
      ["preset", preset],
      ["seed", "1"],
    ];
    ask({ do: "open", link });
    for (const { name, control } of ask({ do: "describe", link }).settings) {
      try {
        const values = ["names", "text"].includes(control.kind) ? undefined : ask({ do: "suggest", name });
        if (values) {
          const plan = { link, vary: name, values: values.join(", "), runs: 1, turns: 1, from: 0, measures: [] };
          ask({ do: "startExperiment", plan });
          while (!ask({ do: "experiment", runs: null }).report);
          tried++;
        }
      } catch ({ message }) {
        faults.push(`${preset} ${name}: ${message}`);
      }
    }
  }
  assert.deepEqual(faults, []);
  assert.ok(tried > 300, String(tried));
});
