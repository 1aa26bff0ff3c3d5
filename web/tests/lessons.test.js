// Every lesson can be played, and shows what it says. SEEDS=300 tries more seeds than the usual 30.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { LESSONS, openStep } from "./engine.js";

const SEEDS = Number(process.env.SEEDS ?? 30);
const NOTES = readFileSync(new URL("../../docs/teachers.md", import.meta.url), "utf8");

const seeds = (count) => Array.from({ length: count }, (_, index) => index + 1);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const within = (value, low, high) => value !== null && value >= low && value <= high;
const about = (value, stated, error = 0.15) => within(value, stated * (1 - error), stated * (1 + error));
const rises = (values) => values.every((value, index) => index === 0 || value > values[index - 1]);
const falls = (values) => rises(values.toReversed());
const average = (world, name, from, to) => mean(world.line(name).slice(from, to));

for (const [name, lesson] of Object.entries(LESSONS)) {
  test(`${name} has teachers' notes, and all that its steps name exists`, () => {
    assert.ok(NOTES.includes(`#lesson=${name}`));
    lesson.steps.forEach((step, index) => {
      const world = openStep(lesson, index, 1);
      assert.ok(!step.until || step.until > world.frame.turn, step.title);
      assert.ok(step.graph !== "trait" || world.frame.traits.length > 0, step.title);
      step.lines?.forEach((line) => world.line(line.split(" as ")[0]));
      for (const { name } of step.settings ?? []) {
        assert.ok(
          world.rules.settings.some((setting) => setting.name === name),
          name,
        );
      }
      if (step.experiment) {
        assert.ok(world.experiment({ ...step.experiment, runs: 1 }).length > 1, step.title);
      }
      step.brushes?.forEach((brush) => world.paint(brush, [0, 0]));
      step.actions?.forEach(({ action }) => openStep(lesson, index, 1).act(action));
    });
  });
}

/** Tests words of a step, which is counted from 1. Rewording a finding fails here, so that its test is read again. */
function says(name, number, words, check) {
  const lesson = LESSONS[name];
  const step = lesson.steps[number - 1];
  const open = (seed) => openStep(lesson, number - 1, seed);
  const play = (seed, button = 0) => {
    const world = open(seed);
    return (step.actions ? world.act(step.actions[button].action) : world).playTo(step.until);
  };
  test(`${name} ${number}: ${words}`, () => {
    assert.ok(`${step.text} ${step.finding}`.includes(words));
    check({ step, open, play });
  });
}

function assertShare(count, holds, low, high = 1) {
  const share = mean(seeds(count).map((seed) => Number(holds(seed))));
  assert.ok(within(share, low, high), `it holds for ${share} of ${count} seeds`);
}

/** It must hold for 9 pupils in 10 who press the step's first button and play until it pauses. */
function played(name, number, words, holds) {
  says(name, number, words, ({ play }) => assertShare(SEEDS, (seed) => holds(play(seed), seed, play), 0.9));
}

/** It must hold for the bars of 9 experiments in 10. Each of those is already many runs. */
function measured(name, number, words, holds, prepare = (world) => world) {
  says(name, number, words, ({ step, open }) => {
    const results = seeds(Math.ceil(SEEDS / 10)).map((seed) => prepare(open(seed)).experiment(step.experiment));
    const failed = results.filter((bars) => !holds(bars));
    assert.ok(failed.length <= results.length / 10, JSON.stringify(failed));
  });
}

/** The delay, from `least` to `most` turns, at which the second line is most like the first. */
function bestDelay(first, second, least, most) {
  const [a, b] = [first, second].map((line) => line.map((value) => value - mean(line)));
  const likeness = (delay) => mean(a.map((value, turn) => value * (b[turn + delay] ?? 0)));
  const delays = seeds(most - least + 1).map((index) => least + index - 1);
  return delays.reduce((best, delay) => (likeness(delay) > likeness(best) ? delay : best));
}

played("cycles", 2, "The ladybirds peak about 15 turns after the greenflies", (world) => {
  return within(bestDelay(world.line("Greenfly"), world.line("Ladybird"), -25, 25), 12, 18);
});
says("cycles", 2, "A typical cycle takes about 50 turns", ({ play }) => {
  const lines = seeds(SEEDS).map((seed) => play(seed).line("Greenfly"));
  const periods = lines.map((line) => bestDelay(line, line, 25, 90));
  assert.ok(about(mean(periods), 50), String(periods));
});
measured("cycles", 4, "At 8 turns, most gardens lose a species", (lost) => lost[3] > 0.7 && lost[0] < 0.15);
says("cycles", 5, "The hares peak in 1903 and 1913", ({ step: { data } }) => {
  const peaks = ({ values }) =>
    values.flatMap((value, year) =>
      value === Math.max(...values.slice(Math.max(0, year - 4), year + 5)) && year < 20 ? [data.first + year] : [],
    );
  assert.deepEqual(data.lines.flatMap(peaks), [1903, 1913, 1904, 1915]);
});

played("carrying-capacity", 1, "2, 4, 8, 16, then about 32", (world) =>
  [2, 4, 8, 16, 32].every((count, index) => about(world.line("Greenfly")[3 * index], count, 0.05)),
);
played("carrying-capacity", 2, "only 400", (world) => world.now("Greenfly") === 400);
played("carrying-capacity", 3, "level off at about 150", (world) => about(average(world, "Vole", 70), 150));
played("carrying-capacity", 4, "fall back to about 150", (world) => {
  return world.line("Vole")[100] > 280 && about(world.now("Vole"), 150);
});
measured("carrying-capacity", 5, "The sooner the grass grows back, the more voles", falls);

played("pest-control", 1, "average about 340", (world) => about(average(world, "Greenfly", 0), 340));
says("pest-control", 1, "In a few greenhouses in 100", ({ play }) =>
  assertShare(10 * SEEDS, (seed) => play(seed).now("Ladybird") === 0, 0.002, 0.06),
);
says("pest-control", 2, "In about 9 greenhouses in 10", ({ play }) =>
  assertShare(5 * SEEDS, (seed) => play(seed).now("Greenfly") === 576, 0.83, 0.97),
);
measured("pest-control", 4, "The strongest spray leaves the most", ([control, ...sprayed]) => {
  return rises(sprayed.slice(1)) && about(sprayed[0], control) && Math.min(...sprayed) > 0.92 * control;
});
played("pest-control", 5, "back within about 30 turns", (sprayed, seed, play) => {
  const released = play(seed, 1);
  return sprayed.line("Greenfly")[110] > 490 && within(average(released, "Greenfly", 150), 250, 420);
});

played("resistance", 1, "A few have been born by turn 100", (world) => {
  return within(Math.max(...world.line("Resistant")), 1, 50);
});
played("resistance", 2, "the numbers halve", (world) => {
  const total = (turn) => world.line("Greenfly")[turn] + world.line("Resistant")[turn];
  return about(total(115), total(100) / 2, 0.2) && world.now("Resistant") > 0.95 * total(100);
});
measured("resistance", 4, "the heaviest spray spreads it fastest", rises);
played("resistance", 5, "still most of the population", (world) => world.now("Resistant") > 3 * world.now("Greenfly"));

played("biological-control", 1, "fill almost every space", (world) => world.now("Greenfly") > 1540);
played("biological-control", 2, "about a third of their number", (world) => {
  return about(average(world, "Greenfly", 250), 1570 / 3, 0.25) && world.now("Wasp") > 0;
});
measured("biological-control", 4, "ends at about 500 greenflies", ([control, ...released]) => {
  return control > 1500 && released.every((count) => about(count, 500));
});
says("biological-control", 4, "Buying more only gets you there sooner", ({ step, open }) => {
  assert.ok(falls(open(1).experiment({ ...step.experiment, from: 100, turns: 150 })));
});
measured("biological-control", 5, "the most skilful leave about a quarter", (left) => {
  return falls(left) && left[0] > 1500 && about(left[3], 400, 0.25);
});

played("cascade", 1, "graze most of the sea bed bare", (world) => world.now("Kelp") < 400);
played("cascade", 2, "the urchins fall to about half, and the kelp more than doubles", (world) => {
  const change = (name) => average(world, name, 200) / average(world, name, 50, 100);
  return about(change("Urchin"), 0.5) && change("Kelp") > 2 && world.now("Otter") < world.now("Urchin");
});
played("cascade", 4, "Within 100 turns, all is as it was", (world) => {
  const [kelp, before] = [world.line("Kelp"), average(world, "Kelp", 50, 100)];
  return Math.max(...kelp.slice(100)) > 2 * before && about(kelp[200], before);
});
measured("cascade", 5, "the better the hunters, the more kelp", (kelp) => rises(kelp) && about(kelp[0], 270));
played("cascade", 6, "urchins multiplied and most of the kelp was eaten", (world) => {
  const change = (name) => average(world, name, 320) / average(world, name, 150, 250);
  return change("Urchin") > 1.5 && change("Kelp") < 0.5;
});

/** The creatures of a species in the upper and the lower half of the shore. */
function halves({ cells }, species) {
  const count = (from) => cells.slice(from, from + 200).filter((cell) => cell % 16 === 2 + species).length;
  return [count(0), count(200)];
}

played("competition", 1, "Star barnacles end up on the upper shore", (world) => {
  const [acorn, star] = [halves(world, 0), halves(world, 1)];
  return acorn[1] > 5 * acorn[0] && star[0] > 5 * star[1];
});
played("competition", 2, "They cover both shores, and their number doubles", (world) => {
  const stars = world.line("Star barnacle");
  return Math.min(...halves(world, 1)) > 120 && about(stars.at(-1), 2 * stars[150]);
});
played("competition", 3, "The upper shore stays almost bare", (world) => halves(world, 0)[0] < 35);
played("competition", 4, "The star barnacles die out", (world) => world.now("Star barnacle") === 0);
measured("competition", 5, "On the dampest shore, star barnacles die out", (stars) => {
  return stars[0] < 1 && stars.slice(2).every((count) => count > 100);
});

played("camouflage", 1, "a mean darkness of about 2", (world) => within(world.now("moth.trait"), 1.4, 2.5));
played("camouflage", 2, "its mean darkness is about 13", (world) => {
  const moths = world.line("Moth");
  const recovers = Math.min(...moths.slice(50)) < 0.7 * moths[50] && about(moths[250], moths[50]);
  return recovers && within(world.now("moth.trait"), 12.5, 14);
});
measured("camouflage", 4, "moves the mean only to about 4", (dark) => rises(dark) && within(dark[0], 3, 4.5));
played("camouflage", 5, "They get darker, but never pass 5", (world) => {
  const darkness = world.line("moth.trait");
  return darkness[250] > darkness[10] && Math.max(...darkness) <= 5;
});
played("camouflage", 6, "the population turns pale again", (world) => {
  return world.line("moth.trait")[250] > 12 && world.now("moth.trait") < 3;
});

played("drift", 1, "The islet loses a colour, and the mainland keeps both", (world) => {
  return [0, 15].includes(world.now("islet_snail.trait")) && within(world.now("mainland_snail.trait"), 2, 13);
});
says("drift", 2, "each colour wins about half the time", ({ play }) =>
  assertShare(3 * SEEDS, (seed) => play(seed).now("islet_snail.trait") === 15, 0.35, 0.65),
);
measured("drift", 3, "The largest keep nearly all of it, and the smallest keep none", (left) => {
  return rises(left) && left[0] < 0.3 && left[3] > 7;
});
says("drift", 4, "in about 1 try in 7 there is only one colour", ({ play }) => {
  const browns = seeds(3 * SEEDS).map((seed) => play(seed).now("mainland_snail.trait") / 15);
  const share = (holds) => mean(browns.map((brown) => Number(holds(brown))));
  const [pure, even] = [share((brown) => brown === 0 || brown === 1), share((brown) => within(brown, 0.4, 0.6))];
  assert.ok(within(pure, 0.07, 0.23) && even < 0.4, `${pure} have one colour, and ${even} are near half`);
});

played("herd-immunity", 1, "About 670 catch it", (world) => {
  return about(800 - world.now("Healthy"), 670, 0.1) && world.now("Sick") === 0;
});
played("herd-immunity", 3, "only about 45 catch it", (world) => 400 - world.now("Healthy") < 120);
measured("herd-immunity", 4, "The first 200 vaccines prevent about 370 cases", (cases) => {
  return about(cases[0] - cases[1], 370) && cases[1] > 100 && about(cases[2], 45, 0.35);
});
measured("herd-immunity", 5, "there are now over 300 cases", (cases) => cases[2] > 300 && cases[3] < 100);

/** Joins every wood to its neighbours. */
function plantHedges(world) {
  for (const along of [2, 9, 16]) {
    for (const gap of [5, 12]) {
      world.paint("Hedge", [gap, along], [gap + 2, along]).paint("Hedge", [along, gap], [along, gap + 2]);
    }
  }
  return world;
}

played("corridors", 1, "Only about 3 in 10 are left", (world) => {
  const voles = world.line("Vole");
  return about(voles[70] / voles[60], 0.3, 0.3) && voles[100] > 0.9 * voles[60];
});
measured("corridors", 2, "The smallest woods nearly always lose their voles", (lost) => {
  return lost[0] > 0.9 && lost.at(-1) < 0.05;
});
says("corridors", 3, "One 12x12 wood holds about 115 voles", ({ step }) => {
  const lesson = { ...LESSONS.corridors, steps: [{ start: { land: "w", size: "12x12" } }] };
  assertShare(SEEDS, (seed) => about(openStep(lesson, 0, seed).playTo(step.until).now("Vole"), 115), 0.9);
});
played("corridors", 3, "Usually no more than four do", ({ cells }) => {
  const wood = (index) => `${Math.floor((index % 20) / 7)} ${Math.floor(index / 20 / 7)}`;
  return new Set([...cells].flatMap((cell, index) => (cell % 16 === 2 ? [wood(index)] : []))).size <= 4;
});
says("corridors", 4, "usually over 100 voles at turn 300", ({ step, open }) =>
  assertShare(SEEDS, (seed) => plantHedges(open(seed)).playTo(step.until).now("Vole") > 100, 0.75),
);
measured("corridors", 5, "at least three times as many voles", ([closed, open]) => open > 3 * closed, plantHedges);

played("fishery", 1, "fastest when the sea is roughly half full", (world) => {
  const fish = world.line("Fish");
  const gains = fish.slice(8).map((count, turn) => count - fish[turn]);
  return within(fish[gains.indexOf(Math.max(...gains)) + 4], 300, 580) && world.now("Fish") > 795;
});
played("fishery", 2, "about 4,000 fish, more than twice as many", (small, seed, play) => {
  const huge = play(seed, 1);
  const [smallCatch, hugeCatch] = [small, huge].map((world) => world.line("fish.died_by_chance"));
  const collapses = hugeCatch[20] > smallCatch[20] && huge.now("Fish") === 0 && about(hugeCatch.at(-1), 1500, 0.1);
  return collapses && about(smallCatch[300], 4000, 0.05) && small.now("Fish") > 600;
});
measured("fishery", 3, "The catch is largest at about 0.05", (caught) => {
  return rises(caught.slice(0, 3)) && falls(caught.slice(2));
});
says("fishery", 3, "keeps the sea about half full", ({ step, open }) => {
  const [fish] = open(1).experiment({ ...step.experiment, values: "0.05", from: 100, show: "Fish" });
  assert.ok(about(fish, 400), `${fish} fish`);
});
played("fishery", 4, "about 3,200 against 1,500, and still rising", (world) => {
  const caught = world.line("fish.died_by_chance");
  return about(caught[300], 3200, 0.07) && caught[300] > caught[250] + 200;
});
