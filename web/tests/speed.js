// The page's benchmark. A release build of greenfly must be on the PATH. Other copies of the page can
// be named, to be measured in the same run:
// git show dfc7a79:docs/play.html > /tmp/old.html && npm run bench -- /tmp/old.html

import { basename, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { FRESH, folder, launch, press } from "./browser.js";

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

function reach(page, turn) {
  return page.waitForFunction((row) => document.getElementById("counts")?.dataset.row?.startsWith(row), `${turn},`, {
    polling: 2,
    timeout: 0,
  });
}

/** Plays, and counts the turns and the animation frames in which the turn on show had changed. */
async function play(page, address, speed) {
  await page.goto(address);
  await reach(page, 0);
  await page.getByRole("combobox", { name: "Speed" }).selectOption({ label: speed });
  await press(page, "Play");
  return page.evaluate(async () => {
    const [counts, end, turns] = [document.getElementById("counts"), performance.now() + 3000, new Set()];
    while (performance.now() < end) {
      await new Promise(requestAnimationFrame);
      turns.add(parseInt(counts.dataset.row));
    }
    return { frames: turns.size / 3, turns: (Math.max(...turns) - Math.min(...turns)) / 3 };
  });
}

/** Each gives some figures by their names. They use only what every release of the page has. */
const TRIALS = [
  async (page, address, seed) => ({
    "Start, in seconds": await seconds(() => page.goto(`${address}#seed=${seed}`).then(() => reach(page, 0))),
    "1000x1000 to turn 300, in seconds": await seconds(async () => {
      await page.evaluate((hash) => void (location.hash = hash), `#size=1000x1000&seed=${seed}&turn=300`);
      await reach(page, 300);
    }),
  }),
  ...[
    ["500x500 garden", "size=500x500", "Fast"],
    ["Meadow at top speed", "preset=meadow&keep_going=true", "Top speed"],
  ].map(([name, keys, speed]) => async (page, address, seed) => {
    const { frames, turns } = await play(page, `${address}#${keys}&seed=${seed}`, speed);
    return { [`${name}, frames a second`]: frames, [`${name}, turns a second`]: turns };
  }),
];

const pages = [
  ["fresh", FRESH],
  ...process.argv.slice(2).map((path) => [basename(path), pathToFileURL(resolve(path)).href]),
];
const figures = {};
const record = (row, column, value) => ((figures[row] ??= {})[column] ??= []).push(value);

const browser = await launch();
// The pages take turns, so that a change in the machine's load falls on them all.
for (let seed = 1; seed <= ROUNDS; seed++) {
  for (const trial of TRIALS) {
    for (const [name, address] of pages) {
      const page = await browser.newPage({ viewport: { width: 1366, height: 625 } });
      Object.entries(await trial(page, address, seed)).forEach(([row, value]) => record(row, name, value));
      await page.close();
    }
  }
  const command = `greenfly run --size 1000x1000 --seed ${seed} --turns 300 --threads 1`;
  record("1000x1000 to turn 300, in seconds", "program, one thread", await seconds(() => folder().run(command)));
}
await browser.close();

const medians = (columns) =>
  Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, Number(median(values).toPrecision(3))]));
console.table(Object.fromEntries(Object.entries(figures).map(([row, columns]) => [row, medians(columns)])));
