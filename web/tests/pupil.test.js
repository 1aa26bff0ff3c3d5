// What a pupil does, done as she would do it.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { inflateSync } from "node:zlib";
import { FRESH, download, folder, inTab, launch, press, rowAt, tab } from "./browser.js";

const browser = await launch();
after(() => browser.close());

function job(name, hash, work, options) {
  test(name, () => inTab(browser, FRESH + hash, work, options));
}

function lastRow(flags) {
  return folder().run(`greenfly run ${flags} > report; tail -n 1 output/Table1w1.csv`).trim();
}

/** A PNG's rows. The page and the programs compress them with different libraries. */
function pixels(png) {
  const parts = [];
  for (let at = 8; at < png.length; at += png.readUInt32BE(at) + 12) {
    if (png.toString("latin1", at + 4, at + 8) === "IDAT") {
      parts.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
    }
  }
  const rows = inflateSync(Buffer.concat(parts));
  assert.ok(rows.length > 1600 * 1000);
  return rows;
}

job("she picks a lesson, plays, pauses, steps and drags back", "", async (page) => {
  await press(page, "Lessons");
  await page.getByRole("button", { name: /Meadow/ }).click();
  await page.getByRole("heading", { name: "Meadow" }).waitFor();
  const start = await rowAt(page, 0);
  await press(page, "Play");
  await page.waitForFunction(() => parseInt(document.getElementById("counts").dataset.row) > 3);
  await press(page, "Pause");
  await page.getByRole("slider", { name: "Turn", exact: true }).fill("0");
  assert.equal(await rowAt(page, 0), start);
  await press(page, "One turn on");
  await rowAt(page, 1);
  await press(page, "One turn back");
  assert.equal(await rowAt(page, 0), start);
});

job("her downloads are the programs' own", "#preset=waves&size=30x30&seed=7&turn=40", async (page) => {
  await rowAt(page, 40);
  const programs = folder();
  programs.run("greenfly run --preset waves --size 30x30 --seed 7 --turns 40 --save a.world; csv2graph Table1w1.csv");
  await tab(page, "Save");
  for (const button of ["Table", "Information report"]) {
    const { name, bytes } = await download(page, button);
    assert.ok(bytes.equals(programs.read(`output/${name}`)), name);
  }
  const graph = await download(page, "Graph");
  assert.ok(pixels(graph.bytes).equals(pixels(programs.read(`output/${graph.name}`))));
  assert.ok((await download(page, "Saved world")).bytes.equals(programs.read("a.world")));
});

job("a slider, a cull and a release do what events do, and a reload keeps them", "#seed=3&turn=10", async (page) => {
  await rowAt(page, 10);
  await page.getByRole("slider", { name: "Ladybirds starve" }).press("ArrowRight");
  await tab(page, "Act");
  await press(page, "Cull now");
  await press(page, "Release now");
  await press(page, "One turn on");
  const expected = lastRow(
    "--seed 3 --turns 11 --event '10 set ladybird.starve 4; 10 cull all 90%; 10 release ladybirds 20'",
  );
  assert.equal(await rowAt(page, 11), expected);
  await page.reload();
  assert.equal(await rowAt(page, 11), expected);
  await tab(page, "Save");
  const programs = folder();
  const report = (await download(page, "Information report")).bytes.toString();
  const start = await download(page, "Start file, for the report's Replay line");
  writeFileSync(programs.path(start.name), start.bytes);
  programs.run([...report.matchAll(/^Replay: +(.*)$/gm)].at(-1)[1]);
  assert.ok((await download(page, "Table")).bytes.equals(programs.read("output/Table1w1.csv")));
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
    await page.getByText("Column 11, row 11: Ladybird").waitFor();
    await page.getByRole("radio", { name: "Rock" }).check();
    await page.locator("#grid").tap({ position: { x: 5, y: 5 } });
    await page.locator('#counts[data-row="0,0,1"]').waitFor();
    await tab(page, "Save");
    await press(page, "Copy a link to this turn");
    const link = await page.getByRole("textbox", { name: "The link" }).inputValue();
    await inTab(browser, link, async (other) => assert.equal(await rowAt(other, 0), "0,0,1"));
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  },
  { hasTouch: true, viewport: { width: 360, height: 740 } },
);

job("the forecast compares the odds with and without a spray", "#preset=greenhouse&seed=1&turn=50", async (page) => {
  await rowAt(page, 50);
  await page.getByRole("checkbox", { name: /Show the odds/ }).check();
  await tab(page, "Act");
  await press(page, "Cull now");
  await page.getByText(/Ladybirds die out within 200 turns: <1% .* as it was, 97% .* after the spray/).waitFor();
  await page.getByText("From 1,000 futures").waitFor();
});

job("a brush stroke does not queue a forecast for each cell", "#preset=greenhouse&seed=1&turn=50", async (page) => {
  await rowAt(page, 50);
  await page.evaluate(() => {
    const [post, waiting, watched] = [Worker.prototype.postMessage, [], new Set()];
    window.mostForecasts = 0;
    Worker.prototype.postMessage = function (message) {
      if (!watched.has(this)) {
        const answer = this.onmessage;
        watched.add(this);
        this.onmessage = (event) => (waiting.shift(), answer(event));
      }
      waiting.push(message.request.do);
      window.mostForecasts = Math.max(window.mostForecasts, waiting.filter((name) => name === "forecast").length);
      post.call(this, message);
    };
  });
  await page.getByRole("checkbox", { name: /Show the odds/ }).check();
  await page.getByRole("radio", { name: "Rock" }).check();
  const { x, y } = await page.locator("#grid").boundingBox();
  await page.mouse.move(x + 20, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + 300, y + 200, { steps: 20 });
  await page.mouse.up();
  await page.getByText(/From 1,000 futures.*without your change/).waitFor();
  assert.equal(await page.evaluate(() => window.mostForecasts), 1);
});

job("she undoes her changes a turn at a time, to try another dose", "#seed=3&turn=10", async (page) => {
  const shows = (turn, events) =>
    page.locator(`#counts[data-row="${lastRow(`--seed 3 --turns ${turn} --event '${events}'`)}"]`).waitFor();
  const untouched = await rowAt(page, 10);
  await tab(page, "Act");
  await press(page, "Release now");
  await press(page, "One turn on");
  await rowAt(page, 11);
  await press(page, "Cull now");
  await press(page, "Release now");
  await press(page, "One turn on");
  await rowAt(page, 12);
  await press(page, "Undo my changes at turn 11");
  await shows(11, "10 release ladybirds 20");
  await page.getByRole("spinbutton", { name: "Percent to cull" }).fill("25");
  await press(page, "Cull now");
  await shows(11, "10 release ladybirds 20; 11 cull all 25%");
  await press(page, "Undo my changes at turn 11");
  await shows(11, "10 release ladybirds 20");
  await press(page, "Back to my last world");
  await shows(11, "10 release ladybirds 20; 11 cull all 25%");
  await press(page, "Undo my changes at turn 11");
  await press(page, "Undo my changes at turn 10");
  await page.locator(`#counts[data-row="${untouched}"]`).waitFor();
  assert.ok(await page.getByRole("button", { name: "Undo", exact: true }).isDisabled());
  await page.reload();
  assert.equal(await rowAt(page, 10), untouched);
});

job("she edits a model, and is shown its mistake", "#seed=5", async (page) => {
  await tab(page, "Model");
  const box = page.locator("#model-text");
  await page.waitForFunction(() => document.getElementById("model-text").value.includes("starve = 3"));
  const text = await box.inputValue();
  await box.fill(text.replace("starve = 3", "strave = 3"));
  await press(page, "Play this model");
  await page.getByText(/Line \d+: 'strave' is not a setting of a species; did you mean starve\?/).waitFor();
  await page.reload();
  await tab(page, "Model");
  assert.match(await box.inputValue(), /strave/);
  await box.fill(
    text.replace('"Ladybird"', '"<img src=x onerror=alert(1)>"'.replaceAll("=", ":")).replace('"1.25%"', "9"),
  );
  await press(page, "Play this model");
  await page.locator('#counts[data-row="0,100,9"]').getByText("<img src:x").waitFor();
  assert.equal(await page.locator("img").count(), 0);
});

job("she opens the programs' files, and a bad one loses nothing", "#seed=1&turn=3", async (page) => {
  const programs = folder();
  programs.run(
    "greenfly run --preset meadow --seed 2 --turns 9 --save a.world; head -c 99 a.world > cut.world; greenfly model wa-tor > sea.toml",
  );
  const before = await rowAt(page, 3);
  await page.locator("#open-file").setInputFiles(programs.path("cut.world"));
  await page.getByText("Cannot open cut.world: it is cut short.").waitFor();
  assert.equal(await rowAt(page, 3), before);
  await page.locator("#open-file").setInputFiles(programs.path("a.world"));
  await rowAt(page, 9);
  await press(page, "One turn on");
  assert.equal(await rowAt(page, 10), lastRow("--preset meadow --seed 2 --turns 10"));
  await page.reload();
  await rowAt(page, 10);
  await page.getByRole("slider", { name: "Turn", exact: true }).fill("4");
  await rowAt(page, 4);
  await page.getByRole("slider", { name: "Foxes starve" }).press("ArrowRight");
  await page.locator('#time-slider[max="4"]').waitFor();
  await page.reload();
  await rowAt(page, 4);
  assert.equal(await page.locator("#time-slider").getAttribute("max"), "4");
  await page.locator("#open-file").setInputFiles(programs.path("sea.toml"));
  assert.equal(await rowAt(page, 0), "0,200,20");
});

job("her sweep is the program's, a reload keeps it, and she can stop a long one", "#seed=4", async (page) => {
  await tab(page, "Experiment");
  await page.locator("#sweep-values").fill("2..4");
  await page.locator("#sweep-runs").fill("20");
  await press(page, "Run");
  const programs = folder();
  const report = (await download(page, "Download report.html")).bytes;
  programs.run(/greenfly sweep [^<]*/.exec(report.toString())[0].replaceAll("&#39;", "'"));
  await page.reload();
  await tab(page, "Experiment");
  assert.ok((await download(page, "Download report.html")).bytes.equals(report));
  assert.equal(await page.locator("#sweep-values").inputValue(), "2..4");
  assert.ok((await download(page, "Download runs.csv")).bytes.equals(programs.read("output/runs.csv")));
  assert.ok((await download(page, "Download summary.csv")).bytes.equals(programs.read("output/summary.csv")));
  await page.locator("#sweep-runs").fill("30000");
  await press(page, "Run");
  await page.waitForFunction(() => document.getElementById("sweep-progress").value > 0);
  await press(page, "Stop");
  assert.match((await download(page, "Download report.html")).bytes.toString(), /has only [\d,]+ of/);
});

job("Space does not repeat a click, or stop her work coming back", "#preset=waves&seed=7&turn=3000", async (page) => {
  await rowAt(page, 3000);
  await tab(page, "Act");
  await press(page, "Cull now");
  await page.keyboard.press("Space");
  await page.waitForFunction(() => parseInt(document.getElementById("counts").dataset.row) > 3000);
  await page.keyboard.press("Space");
  await page.getByRole("slider", { name: "Turn", exact: true }).fill("3000");
  const expected = lastRow("--preset waves --seed 7 --turns 3000 --event '3000 cull all 90%'");
  assert.equal(await rowAt(page, 3000), expected);
  await page.addInitScript(() =>
    addEventListener("DOMContentLoaded", () => {
      const notice = document.getElementById("notice");
      const pause = () => notice.textContent.includes("Bringing back") && document.getElementById("play").click();
      new MutationObserver(pause).observe(notice, { childList: true });
    }),
  );
  await page.reload();
  assert.equal(await rowAt(page, 3000), expected);
});

job("a lesson or a link does not cost her the world that she changed", "#seed=3&turn=10", async (page) => {
  await rowAt(page, 10);
  await tab(page, "Act");
  await press(page, "Cull now");
  const expected = lastRow("--seed 3 --turns 10 --event '10 cull all 90%'");
  await page.locator(`#counts[data-row="${expected}"]`).waitFor();
  await press(page, "Lessons");
  await page.getByRole("button", { name: /Meadow/ }).click();
  await rowAt(page, 0);
  await press(page, "Back to my last world");
  assert.equal(await rowAt(page, 10), expected);
  for (const [hash, turn] of [
    ["#preset=waves&turn=5", 5],
    ["", 10],
  ]) {
    const other = await page.context().newPage();
    await other.goto(FRESH + hash);
    assert.equal((await rowAt(other, turn)) === expected, hash === "");
  }
});

job(
  "the rules on show are those of the model's text",
  "#seed=3&turn=30&event=0 set ladybird.starve 3",
  async (page) => {
    await rowAt(page, 30);
    await page.getByRole("slider", { name: "Ladybirds starve" }).press("ArrowRight");
    const hasStarve = (turns) =>
      page.waitForFunction((line) => document.getElementById("model-text").value.includes(line), `starve = ${turns}`);
    await hasStarve(4);
    await page.getByRole("slider", { name: "Turn", exact: true }).fill("10");
    await hasStarve(3);
    await press(page, "Start again with a new seed");
    await rowAt(page, 0);
    await page.getByRole("slider", { name: "Ladybirds starve" }).press("ArrowRight");
    await hasStarve(4);
    assert.equal(await page.getByRole("textbox", { name: "Ladybirds starve, exactly" }).inputValue(), "4");
  },
);

job("she is told when a sweep is too large to keep through a reload", "#seed=4&size=2x2", async (page) => {
  await tab(page, "Experiment");
  await page.locator("#sweep-runs").fill("15000");
  await page.locator("#sweep-turns").fill("1");
  await press(page, "Run");
  await page.getByText("A reload would lose this report").waitFor();
  await page.reload();
  await tab(page, "Experiment");
  await rowAt(page, 0);
  assert.equal(await page.locator("#sweep-runs").inputValue(), "15000");
});

for (const [hash, message] of [
  ["#preset=wolves", "the preset must be one of garden"],
  ["#turn=soon", "its turn must be a whole number"],
  ["#size=20000x20000", "too large for this page"],
  ["#ladybird.bread=4", "did you mean breed?"],
  ["#event=5 kull all 3", "did you mean cull?"],
  ["#world=AAAA", "it is not a saved world"],
  ["#<b>bold</b>=1", "'<b>bold</b>' is not a setting"],
]) {
  job(`the link ${hash} gets a clear message, and the usual world`, hash, async (page) => {
    await page.getByRole("alert").getByText(message).waitFor();
    assert.equal(await rowAt(page, 0), "0,100,5");
  });
}

job("she plays a landscape, and sees its habitats", "#preset=hedges&seed=4&turn=30", async (page) => {
  assert.equal(await rowAt(page, 30), lastRow("--preset hedges --seed 4 --turns 30"));
  const key = page.getByRole("list", { name: "The habitats" });
  await key.getByText("Hedge").waitFor();
  const shares = await page.evaluate(() => {
    const { document, getComputedStyle } = globalThis;
    const grid = document.getElementById("grid");
    const { data } = grid.getContext("2d").getImageData(0, 0, grid.width, grid.height);
    const colours = Array.from(
      { length: data.length / 4 },
      (_, at) => `rgb(${data.slice(4 * at, 4 * at + 3).join(", ")})`,
    );
    const grounds = [...document.querySelectorAll("#habitats canvas")].map(
      (badge) => getComputedStyle(badge).backgroundColor,
    );
    return grounds.map((ground) => colours.filter((colour) => colour === ground).length / colours.length);
  });
  assert.ok(shares.length === 2 && shares[0] > shares[1] && shares[1] > 0.02, String(shares));
});

for (const preset of ["wasps", "camouflage", "seasons", "arms-race"]) {
  job(`${preset} is the programs' own world`, `#preset=${preset}&seed=4&turn=120`, async (page) => {
    assert.equal(await rowAt(page, 120), lastRow(`--preset ${preset} --seed 4 --turns 120`));
  });
}
