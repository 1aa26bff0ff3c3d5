// A lesson is a TOML file. docs/reference/lessons.md describes its keys.

import { TomlError, parse, stringify } from "smol-toml";
import * as v from "valibot";
import type { Link } from "../generated/protocol";

/** A larger file is refused before it is read. */
export const LARGEST_LESSON = 1_000_000;

type Keys = { [key: string]: string | number | boolean | (string | number)[] | Keys };

const Text = v.string("must be text in quotes");
const Texts = v.array(Text, "must be a list of texts");
const Switch = v.boolean("must be true or false");
const Numeric = v.number("must be a number");
const Whole = v.pipe(
  Numeric,
  v.check(
    (number) => Number.isInteger(number) && number >= 0 && number <= 1e9,
    "must be a whole number from 0 to a billion",
  ),
);

function table<const Entries extends v.ObjectEntries>(
  entries: Entries,
): v.StrictObjectSchema<Entries, v.ErrorMessage<v.StrictObjectIssue>> {
  return v.strictObject(entries, ({ expected, received }) =>
    expected === "never"
      ? `is not known; the keys here are ${Object.keys(entries).join(", ")}`
      : received === "undefined"
        ? "is missing"
        : "must be a table",
  );
}

/** The keys of a link. TOML reads a name with dots as tables within tables. */
const Keys: v.GenericSchema<Keys> = v.record(
  v.string(),
  v.union([Text, Numeric, Switch, v.array(v.union([Text, Numeric])), v.lazy(() => Keys)], "must be a setting's value"),
  "must be a table of a link's keys",
);

const Step = table({
  title: Text,
  text: v.optional(Text),
  question: v.optional(Text),
  /** With these, the question is answered by picking one, as a prediction is. */
  choices: v.optional(Texts),
  /** It is shown once the question is answered and the step's work is done. */
  finding: v.optional(Text),
  /** Starts the lesson's world afresh with these changes. Without it, the last step's world goes on. */
  start: v.optional(Keys),
  /** Play pauses at this turn. At 0, the step has no Play. */
  until: v.optional(Whole),
  settings: v.optional(v.array(table({ name: Text, label: v.optional(Text) }))),
  actions: v.optional(v.array(table({ label: Text, action: Text }))),
  /** Each is the name of a species, the plants or a habitat, or else `rock` or `erase`. */
  brushes: v.optional(Texts),
  graph: v.optional(v.picklist(["together", "apart", "trait"], "must be together, apart or trait")),
  /** The series and measures on the graph, or else all. One can be renamed, as in `Fish as Cod`. */
  lines: v.optional(Texts),
  odds: v.optional(Switch),
  pin: v.optional(Switch),
  experiment: v.optional(
    table({
      vary: Text,
      label: v.optional(Text),
      values: Text,
      runs: Whole,
      turns: Whole,
      from: v.optional(Whole),
      /** The series, measure, `extinction` or `lifetime` that is drawn first. */
      show: Text,
      show_label: v.optional(Text),
    }),
  ),
  /** Real counts, which are drawn beside the world's. */
  data: v.optional(
    table({
      title: Text,
      credit: Text,
      time: Text,
      first: Numeric,
      unit: Text,
      lines: v.array(table({ name: Text, values: v.array(Numeric) })),
    }),
  ),
  fieldwork: v.optional(
    v.array(v.picklist(["quadrats", "transect", "recapture"], "must be quadrats, transect or recapture")),
  ),
});

const Lesson = table({
  title: Text,
  about: v.optional(Text),
  world: Keys,
  steps: v.pipe(
    v.array(Step, "must be a list of [[steps]]"),
    v.minLength(1, "must have a step"),
    v.maxLength(100, "can have at most 100"),
  ),
});

export type Step = v.InferOutput<typeof Step>;
export type Lesson = v.InferOutput<typeof Lesson>;

export function readLesson(text: string): Lesson {
  if (text.length > LARGEST_LESSON) {
    throw new Error("a lesson can have at most a million characters");
  }
  let file: unknown;
  try {
    file = parse(text);
  } catch (cause) {
    throw cause instanceof TomlError
      ? new Error(`line ${cause.line}: ${cause.message.split("\n")[0]}`, { cause })
      : cause;
  }
  const { success, output, issues } = v.safeParse(Lesson, file, { abortEarly: true });
  if (success) {
    return output;
  }
  const path = (issues[0].path ?? []).map(({ key }) => (typeof key === "number" ? key + 1 : key)).join(" ");
  throw new Error(`${path.replace(/^steps (\d+) /, "in step $1, ")} ${issues[0].message}`);
}

export function writeLesson(lesson: Lesson): string {
  return stringify(lesson);
}

function linkOf(keys: Keys, prefix = ""): Link {
  return Object.entries(keys).flatMap(([key, value]): Link => {
    if (Array.isArray(value)) {
      return [[prefix + key, value.join(/^events?$/.test(key) ? "; " : ", ")]];
    }
    return typeof value === "object" ? linkOf(value, `${prefix}${key}.`) : [[prefix + key, String(value)]];
  });
}

/** The step that started the world which this step uses. */
export function startingStep({ steps }: Lesson, step: number): number {
  return Math.max(
    0,
    steps.findLastIndex(({ start }, index) => index <= step && start),
  );
}

/** The link of a step's world. A start that names a world of its own takes nothing from the lesson's. */
export function linkOfStep(lesson: Lesson, step: number): Link {
  const changes = linkOf(lesson.steps[startingStep(lesson, step)]?.start ?? {});
  const isWhole = changes.some(([key]) => ["preset", "model", "world"].includes(key));
  const kept = linkOf(lesson.world).filter(([key]) => !isWhole && !changes.some(([changed]) => changed === key));
  return [...kept, ...changes];
}
