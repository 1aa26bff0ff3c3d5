// The files that the page gives and opens are the programs' own.

import assert from "node:assert/strict";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { download, folder, press, rowAt, still, tab } from "./browser.js";
import { goToTurn, job, lastRow, openFile, pressAll, reload, row, spray } from "./pupil.js";

job("her downloads are the programs' own", "#preset=waves&size=30x30&seed=7&turn=40", async (page) => {
  const programs = folder();
  programs.run("greenfly run --preset waves --size 30x30 --seed 7 --turns 40 --save a.world");
  await tab(page, "Save");
  // This one goes through the browser, as a pupil's does.
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Table")]);
  assert.ok(readFileSync(await file.path()).equals(programs.read(`output/${file.suggestedFilename()}`)));
  const { name, bytes } = await download(page, "Information report");
  assert.ok(bytes.equals(programs.read(`output/${name}`)), name);
  assert.ok((await download(page, "Saved world")).bytes.equals(programs.read("a.world")));
});

job("a slider, a cull and a release do what events do, and a reload keeps them", "#seed=3&turn=10", async (page) => {
  await page.getByRole("slider", { name: "Ladybirds starve" }).press("ArrowRight");
  await still(page);
  await tab(page, "Act");
  await pressAll(page, "Cull now", "Release now", "One turn on");
  const expected = lastRow(
    "--seed 3 --turns 11 --event '10 set ladybird.starve 4; 10 cull all 90%; 10 release ladybirds 20'",
  );
  assert.equal(await row(page), expected);
  await reload(page);
  assert.equal(await row(page), expected);
  await tab(page, "Save");
  const programs = folder();
  const report = (await download(page, "Information report")).bytes.toString();
  const start = await download(page, "Start file, for the report’s Replay line");
  writeFileSync(programs.path(start.name), start.bytes);
  programs.run([...report.matchAll(/^Replay: +(.*)$/gm)].at(-1)[1]);
  assert.ok((await download(page, "Table")).bytes.equals(programs.read("output/Table1w1.csv")));
});

job("she opens the programs' files, and a bad one loses nothing", "#seed=1&turn=3", async (page) => {
  const programs = folder();
  programs.run("greenfly run --preset meadow --seed 2 --turns 9 --save a.world; head -c 99 a.world > cut.world");
  programs.run("greenfly model wa-tor > model.toml.txt");
  const before = await row(page);
  await openFile(page, programs.path("cut.world"));
  await page.getByText("Cannot open cut.world: it is cut short.").waitFor();
  assert.equal(await row(page), before);
  await openFile(page, programs.path("a.world"));
  await rowAt(page, 9);
  await press(page, "One turn on");
  assert.equal(await row(page), lastRow("--preset meadow --seed 2 --turns 10"));
  await reload(page);
  await rowAt(page, 10);
  await goToTurn(page, 4);
  await page.getByRole("slider", { name: "Foxes starve" }).press("ArrowRight");
  await page.locator('#time-slider[max="4"]').waitFor();
  await reload(page);
  await rowAt(page, 4);
  assert.equal(await page.locator("#time-slider").getAttribute("max"), "4");
  await openFile(page, programs.path("model.toml.txt"));
  assert.equal(await rowAt(page, 0), "0,200,20");
});

job("a file that is empty or far too large is refused", "#seed=1&turn=3", async (page) => {
  const [files, before] = [folder(), await row(page)];
  writeFileSync(files.path("empty.toml"), "");
  writeFileSync(files.path("long.toml"), "# A comment.\n".repeat(1_000_000));
  writeFileSync(files.path("huge.toml"), "");
  truncateSync(files.path("huge.toml"), 200_000_000);
  for (const [name, cause] of Object.entries({ empty: "empty", long: "at most 4 MiB", huge: "over 100 MB" })) {
    await openFile(page, files.path(`${name}.toml`));
    await page.getByText(new RegExp(`Cannot open ${name}.toml: .*(${cause})`)).waitFor();
    assert.equal(await row(page), before);
  }
});

job("a changed world keeps its name, in its file too", "#preset=greenhouse&seed=1&turn=5", async (page) => {
  await spray(page);
  await reload(page);
  assert.equal(await page.locator("h1").textContent(), "Greenhouse");
  await tab(page, "Save");
  const { name, bytes } = await download(page, "Saved world");
  await pressAll(page, "One turn on");
  await openFile(page, { name, mimeType: "application/octet-stream", buffer: bytes });
  await rowAt(page, 5);
  assert.equal(await page.locator("h1").textContent(), "Greenhouse");
});
