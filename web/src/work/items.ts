// The kinds of work that the page keeps. They are stored formats, so a field can be added only if
// it is optional.

import * as v from "valibot";
import { Notebook, Trapping } from "../fieldwork/notebook";
import { Graph } from "../graph/data";

const Whole = v.pipe(v.number(), v.integer(), v.minValue(0));
const Cell = v.tuple([Whole, Whole]);
const Link = v.array(v.tuple([v.string(), v.string()]));

const Edit = v.variant("do", [
  v.object({ do: v.literal("set"), name: v.string(), value: v.string() }),
  v.object({ do: v.literal("mark"), trapping: Trapping }),
  v.object({ do: v.literal("act"), action: v.string() }),
  v.object({ do: v.literal("paint"), from: Cell, to: Cell, brush: v.string(), reach: v.optional(Whole, 0) }),
]);

/** A world follows from its start and its edits, so only those are kept. */
export const World = v.object({
  link: Link,
  /** The saved world that it starts from, in base 64. */
  saved: v.optional(v.string()),
  /** Each edit has its turn, the last turn that had been played before it, and any name that a lesson gave it. */
  edits: v.array(v.object({ turn: Whole, lastTurn: Whole, edit: Edit, label: v.optional(v.string()) })),
  lastTurn: Whole,
  /** Without it, a saved world is shown at its own turn. */
  turn: v.optional(Whole),
  /** Its changes in words, so that they can be listed without playing it. */
  changes: v.optional(v.array(v.object({ turn: Whole, text: v.string() }))),
  notebook: v.optional(Notebook),
});

const Outcome = v.object({ name: v.string(), graph: Graph, words: v.array(v.string()) });

/** What an experiment found. Its files follow from its plan, and are made again when they are wanted. */
export const Result = v.object({
  /** The title of the world that it was run on. */
  world: v.string(),
  /** The released page kept the files, and no plan. */
  plan: v.optional(
    v.object({
      link: Link,
      vary: v.string(),
      values: v.string(),
      runs: Whole,
      turns: Whole,
      from: Whole,
      measures: v.array(v.string()),
    }),
  ),
  files: v.optional(v.array(v.object({ name: v.string(), text: v.string() }))),
  /** The runs that were played, which are fewer than planned after a Stop. */
  finished: Whole,
  outcomes: v.array(Outcome),
  /** The name of the outcome on show. */
  show: v.string(),
  sentences: v.array(v.string()),
});

const Answer = v.object({
  text: v.optional(v.string()),
  graphs: v.optional(v.array(Graph)),
  result: v.optional(Result),
  /** Whether she has seen the step's finding, after which her prediction stands. */
  hasSeenFinding: v.optional(v.boolean()),
});

export const Homework = v.object({
  /** The lesson's file, since a later page may have changed the lesson. */
  lesson: v.string(),
  pupil: v.string(),
  /** The seed of each world that the lesson gives none. */
  seed: v.string(),
  step: Whole,
  /** Both are kept by the number of a step, from 0. A world is under the step that started it. */
  answers: v.record(v.string(), Answer),
  worlds: v.record(v.string(), World),
});

export const Item = v.variant("kind", [
  v.object({ kind: v.literal("world"), title: v.string(), world: World }),
  v.object({ kind: v.literal("homework"), title: v.string(), homework: Homework }),
  v.object({ kind: v.literal("result"), title: v.string(), result: Result }),
  /** These are the text of a model file, and that of a lesson which is being written. */
  v.object({ kind: v.literal("model"), title: v.string(), text: v.string() }),
  v.object({ kind: v.literal("lesson"), title: v.string(), text: v.string() }),
]);

export type Cell = v.InferOutput<typeof Cell>;
export type Edit = v.InferOutput<typeof Edit>;
export type World = v.InferOutput<typeof World>;
export type Result = v.InferOutput<typeof Result>;
export type Answer = v.InferOutput<typeof Answer>;
export type Homework = v.InferOutput<typeof Homework>;
export type Item = v.InferOutput<typeof Item>;
