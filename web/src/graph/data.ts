// A graph as plain data, so that the same one can be shown, pinned, stored, printed and downloaded.

import * as v from "valibot";

/** A colour from a file must not be able to name an address. */
const Colour = v.pipe(v.string(), v.hexColor());
const Values = v.array(v.nullable(v.number()));
const Range = v.tuple([v.number(), v.number()]);

const Line = v.object({
  /** Lines with one name share an entry in the key. One with an empty name has none. */
  name: v.string(),
  colour: Colour,
  /** The place of its first value along the axis. The rest follow in steps of 1. */
  first: v.number(),
  values: Values,
  /** It is solid, or else has one of the patterns of dashes, which are numbered from 1. */
  dashes: v.optional(v.number()),
  /** The shape that is set along it, so that colour is not all that tells it from the others. */
  marker: v.optional(v.number()),
  isFaint: v.optional(v.boolean()),
  band: v.optional(v.array(Range)),
});

const Lines = v.object({
  kind: v.literal("lines"),
  title: v.string(),
  caption: v.optional(v.string()),
  across: v.string(),
  range: Range,
  /** They are drawn one above another, each with a scale of its own. */
  panes: v.array(v.object({ name: v.string(), unit: v.string(), top: v.optional(v.number()), lines: v.array(Line) })),
  marks: v.array(v.object({ at: v.number(), text: v.string(), isOwn: v.boolean() })),
});

const Bar = v.object({
  label: v.string(),
  value: v.nullable(v.number()),
  colour: Colour,
  interval: v.optional(v.nullable(Range)),
  /** The height of an outline behind it. */
  earlier: v.optional(v.number()),
});

const Bars = v.object({
  kind: v.literal("bars"),
  title: v.string(),
  caption: v.optional(v.string()),
  across: v.string(),
  unit: v.string(),
  bars: v.array(Bar),
  /** A histogram's bars touch. */
  isHistogram: v.optional(v.boolean()),
  /** Upright lines with names. The middle of the first bar is at 0, and that of the next at 1. */
  marks: v.optional(v.array(v.object({ at: v.number(), text: v.string(), isOwn: v.boolean() }))),
});

export const Graph = v.variant("kind", [Lines, Bars]);

export type Line = v.InferOutput<typeof Line>;
export type Lines = v.InferOutput<typeof Lines>;
export type Bars = v.InferOutput<typeof Bars>;
export type Graph = v.InferOutput<typeof Graph>;
