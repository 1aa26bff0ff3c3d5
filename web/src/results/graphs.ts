// The graphs of the world in play, and which of them are on show.

import { computed, signal } from "@preact/signals";
import type { Frame, Rows } from "../generated/protocol";
import type { Bars, Graph, Line, Lines } from "../graph/data";
import type { Step } from "../lessons/format";
import { capitalise, isSameName, withCommas } from "../ui/text";
import { step } from "../work/desk";
import { activity, frame, looks, rules, title, world } from "../world/player";
import { result } from "./experiment";
import { forecast } from "./odds";

const FEWEST_TURNS = 50;
const MOST_TURNS = 500;
const HIGHEST_LEVEL = 15;
/** With more panes than these, each is too low to read. */
const MOST_USUAL_PANES = 4;
/** The patterns of dashes for the forecast, and for each world without a change. */
const [LIKELY, LIKELY_WITHOUT, WITHOUT] = [4, 2, [1, 3, 5, 2]];

export type View = "together" | "apart" | "trait" | "data" | "experiment";

/** The turns on the axis. It has room for the turns that are about to be played. */
function turnsOnShow({ turn, lastTurn, without }: Frame): [number, number] {
  const known = Math.max(
    lastTurn,
    step.value?.until ?? 0,
    ...without.map(({ rows }) => rows.first + (rows.lines[0]?.length ?? 0) - 1),
  );
  const ahead = (forecast.value?.odds?.fans[0]?.length ?? 1) - 1;
  const wanted = Math.max(Math.min(known, Math.max(turn + MOST_TURNS / 2, MOST_TURNS)), turn + ahead);
  const last = Math.max(Math.ceil(wanted / FEWEST_TURNS), 1) * FEWEST_TURNS;
  return [Math.max(last - MOST_TURNS, 0), last];
}

function cut({ first, lines }: Rows, index: number, [from, to]: [number, number]): Pick<Line, "first" | "values"> {
  const start = Math.max(from, first);
  return { first: start, values: lines[index]?.slice(start - first, Math.max(to + 1 - first, 0)) ?? [] };
}

/** Each series and measure that can be drawn, with its place in the rows. */
const strips = computed(() => {
  const { series, measures } = rules.value;
  const all = [
    ...series.map(({ name, plural }, index) => ({
      name,
      label: plural,
      series: index,
      unit: "Number",
      isLevel: false,
      isCount: true,
    })),
    ...measures.map((measure) => ({
      ...measure,
      unit: measure.isLevel ? "Level" : /clumping|_sd$/.test(measure.name) ? "Value" : "Number",
      isCount: false,
    })),
  ].map((strip, index) => ({ ...strip, index }));
  const named = (step.value?.lines ?? []).flatMap((line) => {
    const [wanted = "", newLabel] = line.split(" as ");
    const strip = all.find(({ name, label }) => isSameName(wanted, name) || isSameName(wanted, label));
    return strip ? { ...strip, label: newLabel ?? strip.label } : [];
  });
  return { all, shown: named.length > 0 ? named : all };
});
type Strip = (typeof strips.value.all)[number];

function linesOf({ index, label, series }: Strip, range: [number, number]): Line[] {
  const [{ rows, turn, without }, odds] = [frame.value, forecast.value?.odds];
  const colour = looks.value.lineColours[series] ?? "#000000";
  const [fan, fanWithout] = [odds?.fans[index] ?? [], odds?.fansWithoutChange[index] ?? []];
  const lines: Line[] = [
    {
      name: "Likely future",
      colour,
      first: turn,
      values: fan.map((ends) => ends[1]),
      band: fan.map(([low, , high]) => [low, high]),
      dashes: LIKELY,
    },
    {
      name: "Likely without your change",
      colour,
      first: turn,
      values: fanWithout.map((ends) => ends[1]),
      dashes: LIKELY_WITHOUT,
    },
    ...without.map((twin, place) => ({
      name: `Without your change at turn ${withCommas(twin.turn)}${place < without.length - 1 ? " or later" : ""}`,
      colour,
      dashes: WITHOUT[place % WITHOUT.length],
      ...cut(twin.rows, index, range),
    })),
    { name: "", colour, isFaint: true, ...cut(rows, index, [turn, range[1]]) },
  ];
  return [
    ...lines.filter(({ values }) => values.length > 0),
    { name: label, colour, marker: series, ...cut(rows, index, [range[0], turn]) },
  ];
}

function overTime(shown: Strip[], isTogether: boolean): Lines {
  const { events, changes } = frame.value;
  const range = turnsOnShow(frame.value);
  const groups = new Map<unknown, Strip[]>();
  for (const strip of shown) {
    const key = isTogether && strip.isCount ? "counts" : isTogether && strip.isLevel ? "levels" : strip;
    groups.set(key, [...(groups.get(key) ?? []), strip]);
  }
  const panes = [...groups.values()].map((group) => ({
    name: group.length === 1 ? (group[0]?.label ?? "") : "",
    unit: group[0]?.unit ?? "",
    top: group[0]?.isLevel ? HIGHEST_LEVEL : undefined,
    // The world's own lines come first in the key.
    lines: group.flatMap((strip) => linesOf(strip, range)).sort((a, b) => Number(!!a.dashes) - Number(!!b.dashes)),
  }));
  const marks = [
    ...events.map(({ turn, text }) => ({ at: turn, text: capitalise(text), isOwn: false })),
    ...changes.map(({ turn, text }) => ({ at: turn, text: capitalise(text), isOwn: true })),
  ].filter(({ at }) => at >= range[0] && at <= range[1]);
  return {
    kind: "lines",
    title: `${title.value}, up to turn ${withCommas(frame.value.turn)}`,
    across: "Time (turns)",
    range,
    panes,
    marks,
  };
}

function histograms(): Bars[] {
  return frame.value.traits.map(({ species, now, atStart }) => {
    const { plural = "", inherits } = rules.value.series[species] ?? {};
    const shares = (counts: number[]): number[] => {
      const total = counts.reduce((sum, count) => sum + count, 0) || 1;
      return counts.map((count) => Math.round((1000 * count) / total) / 10);
    };
    const earlier = shares(atStart);
    return {
      kind: "bars",
      title: `${plural} at turn ${withCommas(frame.value.turn)}`,
      across: `${inherits?.name} (dashed: turn 0)`,
      unit: "Share (%)",
      isHistogram: true,
      bars: shares(now).map((value, level) => ({
        label: String(level),
        value,
        earlier: earlier[level],
        colour: looks.value.levelColour(species, level),
      })),
    };
  });
}

function graphOfData({ title, credit, time, first, unit, lines }: NonNullable<Step["data"]>): Lines {
  const colourOf = (index: number): string => looks.value.lineColours[index] ?? "#56635c";
  const length = Math.max(2, ...lines.map(({ values }) => values.length));
  const pane = {
    name: "",
    unit,
    lines: lines.map((line, index) => ({ ...line, first, colour: colourOf(index), marker: index })),
  };
  return {
    kind: "lines",
    title,
    caption: credit,
    across: time,
    range: [first, first + length - 1],
    panes: [pane],
    marks: [],
  };
}

export const views = computed((): View[] => {
  const hasTrait = rules.value.series.some(({ inherits }) => inherits);
  const offered: [View, unknown][] = [
    ["together", true],
    ["apart", strips.value.shown.length > 1],
    ["trait", hasTrait],
    ["data", step.value?.data],
    ["experiment", result.value?.outcomes.length],
  ];
  return offered.flatMap(([view, isOffered]) => (isOffered ? [view] : []));
});

/** A choice lasts until there is another step, another model or another result. */
const occasion = computed(() => [step.value, title.value, resultPlan.value]);
const resultPlan = computed(() => result.value?.plan);
const choice = signal<{ view: View; occasion: unknown } | undefined>();

export function chooseView(view: View): void {
  choice.value = { view, occasion: occasion.value };
}

function firstOffered(...wanted: (View | undefined)[]): View {
  const usual = strips.value.shown.length > MOST_USUAL_PANES ? "together" : "apart";
  const all = [...wanted, "data", step.value?.graph, step.value ? usual : "trait", usual] as const;
  return all.find((one) => one && views.value.includes(one)) ?? "together";
}

export const view = computed(() =>
  firstOffered(choice.value?.occasion === occasion.value ? choice.value.view : undefined, "experiment"),
);

// An experiment's graph does not move, so a move through time goes back to the world's.
// So does another world in free play, but a lesson's step opens on its result.
activity.subscribe((now) => {
  if (now !== "still" && (now !== "restoring" || (world.value && !step.value)) && view.value === "experiment") {
    chooseView(firstOffered());
  }
});

export const graphs = computed((): Graph[] => {
  const { all, shown } = strips.value;
  switch (view.value) {
    case "experiment":
      return (result.value?.outcomes ?? []).filter(({ name }) => name === result.value?.show).map(({ graph }) => graph);
    case "trait":
      return [
        ...histograms(),
        overTime(
          all.filter(({ isLevel }) => isLevel),
          true,
        ),
      ];
    case "data":
      return [...(step.value?.data ? [graphOfData(step.value.data)] : []), overTime(shown, true)];
    default:
      return [overTime(shown, view.value === "together")];
  }
});
