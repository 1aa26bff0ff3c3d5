// The graph marks each change, and shows what would have happened without it.

import assert from "node:assert/strict";
import { download, folder, press, still, tab } from "./browser.js";
import { follow, goToTurn, job, pressAll, reload, row, spray } from "./pupil.js";

function marks(page) {
  return page.locator("#graphs .mark title").allTextContents();
}

/** The program's count of greenflies at every turn. */
function greenflies(flags) {
  const table = folder().run(`greenfly run ${flags} > report; cat output/Table1w1.csv`);
  return [...table.matchAll(/^\d+,(\d+)/gm)].map(([, count]) => Number(count));
}

/** The dashed lines of the first pane, each as its count at the turns that it covers. It reads them off the axes. */
function dashedLines(page) {
  return page.locator("#graphs svg").evaluate((svg) => {
    const points = (path) => [...path.getAttribute("d").matchAll(/[ML]([\d.]+) ([\d.]+)/g)].map(([, x, y]) => [+x, +y]);
    const reader = (ticks) => {
      const [[from, low], [to, high]] = [ticks[0], ticks.at(-1)];
      return (place) => low + ((place - from) * (high - low)) / (to - from);
    };
    const ticksOf = (labels, axis) =>
      [...labels].map((label) => [points(label.previousElementSibling)[0][axis], Number(label.textContent)]);
    const gridlines = svg.querySelector("g[text-anchor=end]");
    const countAt = reader(ticksOf(gridlines.querySelectorAll("text"), 1));
    const turnAt = reader(ticksOf(svg.querySelectorAll(":scope > g > path + text[text-anchor=middle]"), 0));
    return [...gridlines.parentElement.querySelectorAll("path[stroke-dasharray]")].map((path) =>
      points(path).map(([x, y]) => [Math.round(turnAt(x)), countAt(y)]),
    );
  });
}

function assertFollows(line, counts, lastTurn) {
  assert.equal(line.at(-1)[0], lastTurn);
  line.forEach(([turn, count]) => assert.ok(Math.abs(count - counts[turn]) < 1, `${count} at turn ${turn}`));
}

job("each change is marked, and its world goes on without it", "#preset=greenhouse&seed=1&turn=20", async (page) => {
  const flags = "--preset greenhouse --seed 1 --turns 26";
  await tab(page, "Act");
  await pressAll(page, "Release now");
  assert.match((await marks(page)).join(), /^Release.* 20/);
  await pressAll(page, "One turn on", "One turn on", "One turn on", "Cull now");
  await pressAll(page, "One turn on", "One turn on", "One turn on");
  for (const when of ["at once", "after a reload"]) {
    assert.equal((await marks(page)).length, 2, when);
    const [first, second, ...others] = await dashedLines(page);
    assertFollows(first, greenflies(flags), 26);
    assertFollows(second, greenflies(`${flags} --event '20 release ladybirds 20'`), 26);
    assert.deepEqual(others, []);
    assert.match(await page.locator("#graphs").textContent(), /Without your change at turn 20.*at turn 23/s);
    await reload(page);
  }
});

job(
  "strips and axes have names, and every event is marked",
  "#seed=1&turn=99&keep_going=true&event=1..99:1 release greenflies 1",
  async (page) => {
    const words = await page.locator("#graphs text").allTextContents();
    for (const name of ["Greenflies", "Ladybirds", "Number", "Time (turns)"]) {
      assert.ok(words.includes(name), name);
    }
    assert.equal((await marks(page)).length, 99);
  },
);

job("the odds compare the futures with and without a spray", "#preset=greenhouse&seed=1&turn=50", async (page) => {
  await spray(page);
  await page.getByRole("checkbox", { name: "Show the odds" }).check();
  const cells = async (name) => {
    await page.getByText(/From 1,000 futures.*leaves out your change at turn 50/).waitFor();
    return page.getByRole("row", { name }).getByRole("cell").allTextContents();
  };
  assert.match((await cells("Ladybirds"))[1], /^97%.*without: <1%/);
  const [, sprayed, unsprayed] = /^(\d+) \(.*without: (\d+) \(/.exec((await cells("Greenflies"))[0]);
  assert.ok(Number(sprayed) === 576 && Number(unsprayed) < 500, `${sprayed} and ${unsprayed}`);
  await pressAll(page, "One turn on");
  assert.match((await cells("Ladybirds"))[1], /%.*without: .*%/);
});

job("a brush stroke does not queue a forecast for each cell", "#size=12x12&seed=1&turn=5", async (page) => {
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    window.mostForecasts = 0;
    Worker.prototype.postMessage = function (message) {
      post.call(this, message);
      const waiting = window.unanswered.filter((name) => name === "forecast");
      window.mostForecasts = Math.max(window.mostForecasts, waiting.length);
    };
  });
  await page.getByRole("checkbox", { name: "Show the odds" }).check();
  await page.getByRole("radio", { name: "Rock" }).check();
  const { x, y } = await page.locator("#grid").boundingBox();
  await page.mouse.move(x + 20, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + 300, y + 200, { steps: 20 });
  await page.mouse.up();
  await page.getByText(/From 1,000 futures.*leaves out your change/).waitFor();
  assert.equal(await page.evaluate(() => window.mostForecasts), 1);
});

job(
  "past turn 500, a drag on the graph keeps to the pointer",
  "#preset=waves&size=60x60&seed=7&turn=1500",
  async (page) => {
    const { x, y, width, height } = await page.locator("#graphs .plot").boundingBox();
    await page.mouse.move(x + 0.5 * width, y + height / 2);
    await page.mouse.down();
    for (const [share, turn] of [
      [0.5, 1250],
      [0.3, 1150],
      [0.1, 1050],
      [0.6, 1300],
    ]) {
      await page.mouse.move(x + share * width, y + height / 2, { steps: 5 });
      const shown = parseInt(await row(page));
      assert.ok(Math.abs(shown - turn) <= 2, `${shown}, not ${turn}`);
    }
    await page.mouse.up();
  },
);

/** The number of pixels of a PNG that have each of these colours. */
function countPixels(page, png, colours) {
  return page.evaluate(
    async ([base64, colours]) => {
      const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
      await image.decode();
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
      return colours.map((colour) => {
        const wanted = parseInt(`ff${colour.match(/\w\w/g).reverse().join("")}`, 16);
        return pixels.reduce((count, pixel) => count + (pixel === wanted), 0);
      });
    },
    [png.toString("base64"), colours],
  );
}

job(
  "the downloaded graph has the page's colours, marks and forecast",
  "#size=12x12&seed=1&turn=9&ladybird.colour=%23a04010",
  async (page) => {
    const colours = (selector, attribute) =>
      page
        .locator(selector)
        .evaluateAll((all, name) => [...new Set(all.map((one) => one.getAttribute(name)))], attribute);
    const lines = await colours("#graphs g > g > g > path[fill=none]", "stroke");
    const plain = await download(page, "Download the graph");
    await spray(page);
    const [mark] = await colours("#graphs .mark", "fill");
    const marked = await download(page, "Download the graph");
    assert.equal(marked.name, "Greenflies and ladybirds.png");
    assert.equal(lines.length, 2);
    assert.deepEqual(await countPixels(page, plain.bytes, [mark]), [0]);
    assert.ok((await countPixels(page, marked.bytes, [...lines, mark])).every((count) => count > 100));
    await page.getByRole("checkbox", { name: "Show the odds" }).check();
    await page.getByText("From 1,000 futures").waitFor();
    await page.evaluate(() => {
      const { drawImage } = OffscreenCanvasRenderingContext2D.prototype;
      OffscreenCanvasRenderingContext2D.prototype.drawImage = function (image, ...place) {
        window.drawn = image.src ?? window.drawn;
        drawImage.call(this, image, ...place);
      };
    });
    assert.ok(!(await download(page, "Download the graph")).bytes.equals(marked.bytes));
    assert.match(decodeURIComponent(await page.evaluate(() => window.drawn)), /Likely future.*opacity="0.16"/);
  },
);

job("a trait has a histogram, and a projector a large graph", "#preset=camouflage&seed=1&turn=5", async (page) => {
  await page.getByRole("img", { name: "Moths at turn 5" }).waitFor();
  await goToTurn(page, 2);
  await page.getByRole("img", { name: "Moths at turn 2" }).waitFor();
  await follow(page, "#seed=1&turn=5");
  const width = async () => (await still(page), (await page.locator("#graphs svg").boundingBox()).width);
  const usual = await width();
  await press(page, "Full screen");
  await page.waitForFunction((usual) => document.querySelector("#graphs svg").clientWidth > 1.4 * usual, usual);
  assert.ok(await page.locator("#grid").isVisible());
});
