// A transect's graph, and the spread of many estimates.

import type { Bars, Lines } from "../graph/data";
import type { Quadrats, Repeats, Survey } from "./notebook";
import { estimateName } from "./sums";
import { countsOf, methodOf, number } from "./tables";

/** It is pale, so that the upright lines show over it. */
const BAR_COLOUR = "#a9d6b0";

export function transectGraph(survey: Quadrats): Lines {
  const lines = survey.series.map(({ plural, colour }, index) => ({
    name: plural,
    colour,
    first: 1,
    values: countsOf(survey, index),
    marker: index,
  }));
  return {
    kind: "lines",
    title: "Along the transect",
    across: "Quadrat, from the start of the tape",
    range: [1, survey.quadrats.length],
    panes: [{ name: "", unit: "Number in the quadrat", lines }],
    marks: survey.quadrats.flatMap(({ habitat }, index) =>
      habitat && habitat !== survey.quadrats[index - 1]?.habitat ? { at: index + 1, text: habitat, isOwn: false } : [],
    ),
  };
}

/** Her own estimate, once its working has been shown. */
export function estimateOf(survey: Survey, series: number): number | undefined {
  return survey.answers.find(({ name }) => name === estimateName(survey, series))?.working?.value ?? undefined;
}

export function spreadGraph(survey: Survey, { series, finished, truth, width, spreads }: Repeats): Bars {
  const [own, other] = spreads;
  const [heights, estimate] = [own?.bars ?? [], estimateOf(survey, series)];
  const last = heights.length - 1;
  const mark = (value: number, name: string, isOwn: boolean): NonNullable<Bars["marks"]>[number] => ({
    at: Math.min(value / width, last),
    text: `${name}: ${number(value)}`,
    isOwn,
  });
  return {
    kind: "bars",
    title: `${number(finished)} repeats of ${methodOf(survey)}`,
    caption: [
      `The line with a triangle is the true number${estimate === undefined ? "" : ", and the other is your estimate"}.`,
      ...(other ? [`Bars: ${own?.name}. Outline: ${other.name}.`] : []),
    ].join(" "),
    across: estimateName(survey, series),
    unit: "Repeats",
    isHistogram: true,
    bars: heights.map((value, bar) => ({
      label: `${number(bar * width)}${bar === last ? "+" : ""}`,
      value,
      colour: BAR_COLOUR,
      earlier: other?.bars[bar],
    })),
    marks: [mark(truth, "True number", true), ...(estimate === undefined ? [] : [mark(estimate, "Yours", false)])],
  };
}

/** What was repeated, and what came of it. */
export function spreadSentences(survey: Survey, { finished, spreads }: Repeats): string[] {
  const how = {
    random: "Each repeat puts new quadrats at random in the same field.",
    chosen: "Each repeat is by someone who likes the same spots as you, and puts each quadrat close to yours.",
    transect: "Each repeat puts each quadrat close to yours, as if someone else had laid the same tape.",
    recapture:
      "Each repeat catches other animals in the same way, and waits as long in another future of this world. Recaptures are whole numbers, so some estimates cannot occur.",
  };
  const results = spreads.flatMap(({ name, mean, middle, bars }) => {
    const missing = finished - bars.reduce((total, bar) => total + bar, 0);
    const range = middle?.map(number).join(" to ");
    return [
      mean === null ? [] : `${name}: the mean is ${number(mean)}, and 95% are from ${range}.`,
      missing ? `In ${number(missing)} of the repeats, no mark was caught again, so there was no index.` : [],
    ].flat();
  });
  return [...results, how[survey.kind]];
}
