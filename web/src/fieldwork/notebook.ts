// A pupil's notebook. It holds all that it shows, so that it can be printed without its world.

import * as v from "valibot";

const Whole = v.pipe(v.number(), v.integer(), v.minValue(0));
const Cell = v.tuple([Whole, Whole]);
const Side = v.pipe(Whole, v.minValue(1), v.maxValue(20));
const Texts = v.array(v.string());

/** The world when a sample was taken. Its counts are the truth, which is not shown until she reveals it. */
const Visit = v.object({ turn: Whole, counts: v.array(Whole) });

const Answer = v.object({
  /** What was asked, such as "Estimate of daisies". */
  name: v.string(),
  tries: Texts,
  isRight: v.boolean(),
  /** It is there once she is right, or has asked for it. */
  working: v.optional(v.object({ value: v.nullable(v.number()), steps: Texts, meaning: Texts })),
});

const Repeats = v.object({
  series: Whole,
  finished: Whole,
  planned: Whole,
  truth: Whole,
  width: v.pipe(v.number(), v.gtValue(0)),
  spreads: v.array(
    v.object({
      name: v.string(),
      mean: v.nullable(v.number()),
      middle: v.nullable(v.tuple([v.number(), v.number()])),
      bars: v.array(Whole),
    }),
  ),
});

const ANY_SURVEY = {
  /** The species, and then any plants. */
  series: v.array(v.object({ plural: v.string(), colour: v.pipe(v.string(), v.hexColor()) })),
  species: Whole,
  visit: Visit,
  isRevealed: v.boolean(),
  answers: v.array(Answer),
  repeats: v.array(Repeats),
};

const Quadrats = v.object({
  ...ANY_SURVEY,
  kind: v.picklist(["random", "chosen", "transect"]),
  /** The cells of the whole field. */
  area: Whole,
  side: Side,
  /** It picks the places of random quadrats. */
  draw: Whole,
  quadrats: v.array(v.object({ corner: Cell, counts: v.array(Whole), habitat: v.optional(v.string()) })),
  /** Whether the newest quadrat is waiting for her to count it. */
  isCounting: v.boolean(),
});

const Traps = v.nullable(v.object({ corner: Cell, side: Whole }));
const Catch = v.object({ wanted: Whole, traps: Traps, caught: Whole });
export const Trapping = v.object({ species: Whole, wanted: Whole, traps: Traps });

const Recapture = v.object({
  ...ANY_SURVEY,
  kind: v.literal("recapture"),
  /** The species that was marked. */
  subject: Whole,
  first: Catch,
  second: v.optional(v.object({ ...Catch.entries, marked: Whole, visit: Visit })),
});

const Survey = v.variant("kind", [Quadrats, Recapture]);

/** How her next sample is to be taken. */
const Kit = v.object({
  tool: v.picklist(["random", "chosen", "transect", "recapture"]),
  subject: Whole,
  side: Side,
  gap: Whole,
  wanted: Whole,
  wait: Whole,
  /** The middle of the traps. Without it, animals are caught anywhere. */
  trapsAt: v.nullable(Cell),
});

export const Notebook = v.object({
  surveys: v.array(Survey),
  /** The survey that is open. With none, her next sample starts one. */
  open: v.optional(Whole),
  /** What she has changed of the usual kit. */
  kit: v.partial(Kit),
});

export type Cell = v.InferOutput<typeof Cell>;
export type Answer = v.InferOutput<typeof Answer>;
export type Repeats = v.InferOutput<typeof Repeats>;
export type Quadrats = v.InferOutput<typeof Quadrats>;
export type Recapture = v.InferOutput<typeof Recapture>;
export type Survey = v.InferOutput<typeof Survey>;
export type Kit = v.InferOutput<typeof Kit>;
export type Notebook = v.InferOutput<typeof Notebook>;
