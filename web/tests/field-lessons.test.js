// The fieldwork lessons show what they say. SEEDS=300 tries more seeds than the usual 30.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LESSONS, ask, openStep } from "./engine.js";

const SEEDS = Number(process.env.SEEDS ?? 30);
/** Each thousand repeats is already many samples. */
const FEW_SEEDS = Math.ceil(SEEDS / 10);
const [DAISY, CLOVER, BUTTERCUP, PLANTAIN] = [0, 1, 2, 3];
const [SEAWEED, BARNACLE] = [0, 1];
const [LOWER, MIDDLE, UPPER] = [0, 1, 2];
/** The side of a quadrat and the traps are those that the page first offers in these worlds. */
const SIDE = 5;
const TRAPS = { corner: [6, 6], side: 12 };

const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;
const about = (value, stated, error) => Math.abs(value / stated - 1) <= error;
const width = ({ middle: [low, high] }) => high - low;
const visit = ({ frame: { turn, counts } }) => ({ turn, counts });
const column = (quadrats, series) => quadrats.map(({ counts }) => counts[series]);

/** Words of a step, which is counted from 1, must hold for 9 pupils in 10. */
function holds(name, number, words, seeds, check) {
  test(`${name} ${number}: ${words}`, () => {
    const step = LESSONS[name].steps[number - 1];
    assert.ok(`${step.text} ${step.question} ${step.finding}`.includes(words));
    const all = Array.from({ length: seeds }, (_, index) => index + 1);
    const failed = all.filter((seed) => !check(openStep(LESSONS[name], number - 1, seed), step));
    assert.ok(failed.length <= seeds / 10, `it fails for the seeds ${failed}`);
  });
}

const place = (placing) => ask({ do: "quadrats", side: SIDE, placing });
const scatter = (number) => place({ kind: "random", number, draw: 1 });
const tape = (from, to, gap = 0) => place({ kind: "transect", ends: [from, to], gap });
const workOut = (sum) => ask({ do: "workOut", sum });
const estimate = (quadrats, series) =>
  workOut({ kind: "population", series, side: SIDE, counts: column(quadrats, series) }).value;

function repeat(study) {
  ask({ do: "startRepeats", study });
  for (;;) {
    const repeated = ask({ do: "repeat" });
    if (repeated.finished === repeated.planned) {
      return repeated;
    }
  }
}

const repeatRandom = (world, series, number) =>
  repeat({ kind: "random", visit: visit(world), series, side: SIDE, number }).spreads[0];

holds("quadrats", 1, "There are 180 daisies. Ten quadrats usually come within a third", SEEDS, (world) => {
  return world.now("Daisy") === 180 && about(estimate(scatter(10), DAISY), 180, 1 / 3);
});
holds("quadrats", 2, "With 30 quadrats they spread about half as widely", SEEDS, (world) => {
  const [few, many] = [10, 30].map((number) => repeatRandom(world, DAISY, number));
  return about(few.mean, 180, 0.03) && about(many.mean, 180, 0.03) && about(width(many), width(few) / 2, 0.25);
});
holds("quadrats", 3, "still right on average, but spread over twice as widely", SEEDS, (world) => {
  const [daisies, clover] = [DAISY, CLOVER].map((series) => repeatRandom(world, series, 30));
  return world.now("Clover") === 180 && about(clover.mean, 180, 0.03) && width(clover) > 2 * width(daisies);
});
holds("quadrats", 4, "several times too high", SEEDS, (world) =>
  [5, 8].every((number) => {
    const spots = Array.from({ length: number }, (_, index) => [2 + (index * 40) / number, 19]);
    const quadrats = spots.flatMap((at) => place({ kind: "chosen", at }));
    const corners = quadrats.map(({ corner }) => corner);
    const { truth, spreads } = repeat({ kind: "chosen", visit: visit(world), series: PLANTAIN, side: SIDE, corners });
    return estimate(quadrats, PLANTAIN) > 3 * truth && spreads[0].middle[0] > truth;
  }),
);
holds("quadrats", 5, "3.5 as N(N − 1) ÷ Σn(n − 1), or 0.71", 1, ({ frame: { counts } }) => {
  const indices = (totals) => ["simpsonReciprocal", "simpsonComplement"].map((kind) => workOut({ kind, totals }).value);
  const [whole, sprayed] = [counts, [180, 5, 5, 5]].map(indices);
  return whole[0].toFixed(1) === "3.5" && whole[1].toFixed(2) === "0.71" && sprayed.every((low, at) => low < whole[at]);
});
holds("quadrats", 6, "Chi-squared is well over 3.84", SEEDS, () => {
  const quadrats = scatter(50);
  const count = (first, second) =>
    quadrats.filter(({ counts }) => counts[CLOVER] > 0 === first && counts[BUTTERCUP] > 0 === second).length;
  const observed = [true, false].map((first) => [count(first, true), count(first, false)]);
  const { value, meaning } = workOut({ kind: "association", series: [CLOVER, BUTTERCUP], observed });
  return value > 10 && meaning[0].includes("more often than chance");
});

/** The mean count in the quadrats of one habitat. */
const level = (quadrats, series, wanted) =>
  mean(
    column(
      quadrats.filter(({ habitat }) => habitat === wanted),
      series,
    ),
  );

holds("transect", 1, "Barnacles are scarce low down, commonest on the upper shore", SEEDS, ({ frame }) => {
  const row = frame.seed % 40;
  const quadrats = tape([0, row], [39, row]);
  const [seaweed, barnacles] = [SEAWEED, BARNACLE].map((series) =>
    [LOWER, MIDDLE, UPPER].map((zone) => level(quadrats, series, zone)),
  );
  const isTop = barnacles[UPPER] === Math.max(...barnacles);
  return (
    seaweed[LOWER] > 18 && seaweed[UPPER] < 3 && isTop && barnacles[LOWER] < 2 && quadrats.at(-1).counts[BARNACLE] < 3
  );
});
holds("transect", 2, "about twice the true number, and its graph shows no zones", SEEDS, (world) => {
  const quadrats = tape([0, 0], [0, 39]);
  return (
    about(estimate(quadrats, SEAWEED), 2 * world.now("Seaweed"), 0.15) && Math.min(...column(quadrats, SEAWEED)) > 15
  );
});
holds("transect", 3, "Three quadrats are quicker than eight", 1, () => {
  return tape([0, 15], [39, 15], 10).length === 3 && tape([0, 15], [39, 15]).length === 8;
});
holds("transect", 4, "as common on the lower shore as on the upper", SEEDS, (world, { actions, until }) => {
  world.act(actions[0].action).playTo(until);
  const quadrats = tape([0, 15], [39, 15]);
  const [lower, upper] = [LOWER, UPPER].map((zone) => level(quadrats, BARNACLE, zone));
  return about(lower, upper, 0.25) && quadrats.at(-1).counts[BARNACLE] < 3;
});

/** Marks, waits and catches again. */
function study(world, wanted, traps, wait) {
  const trapping = { species: 0, wanted, traps };
  const first = visit(world.change({ do: "mark", trapping }));
  const second = visit(world.playTo(first.turn + wait));
  return { kind: "recapture", visits: [first, second], trappings: [trapping, trapping] };
}

holds("recapture", 1, "There are 200, so you marked a quarter", FEW_SEEDS, (world) => {
  const { trappings } = study(world, 50, null, 10);
  const again = (_, draw) => ask({ do: "catch", trapping: trappings[1], markedAt: 0, draw }).marked;
  return world.now("Woodlouse") === 200 && about(mean(Array.from({ length: 200 }, again)), 12.5, 0.05);
});
holds("recapture", 2, "About 3 times in 10, there is no recapture", FEW_SEEDS, (world) => {
  return about(1000 - sum(repeat(study(world, 15, null, 10)).spreads[0].bars), 300, 0.15);
});
holds("recapture", 2, "most estimates are within a quarter of the truth", FEW_SEEDS, (world) => {
  const { width, spreads } = repeat(study(world, 50, null, 10));
  return sum(spreads[0].bars.filter((_, bar) => Math.abs(bar * width - 200) + width / 2 <= 50)) > 550;
});
holds("recapture", 3, "under a third of the true number", FEW_SEEDS, (world) => {
  return repeat(study(world, 50, TRAPS, 2)).spreads[0].mean < 200 / 3;
});
holds("recapture", 4, "a little too high on average", FEW_SEEDS, (world) => {
  const [lincoln, chapman] = repeat(study(world, 50, TRAPS, 302)).spreads;
  return about(lincoln.mean, 215, 0.06) && about(chapman.mean, 200, 0.06);
});
holds("recapture", 5, "about twice the true number", FEW_SEEDS, (world) => {
  const { spreads } = repeat(study(world, 50, null, 30));
  const everyone = ask({ do: "catch", trapping: { species: 0, wanted: 600, traps: null }, markedAt: 0, draw: 0 });
  return about(everyone.caught, 200, 0.2) && about(everyone.marked, 25, 0.35) && about(spreads[0].mean, 440, 0.15);
});
