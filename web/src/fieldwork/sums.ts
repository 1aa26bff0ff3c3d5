// What can be worked out from a survey, and the figures that each sum needs.

import type { Sum } from "../generated/protocol";
import type { Quadrats, Survey } from "./notebook";
import { type Table, countsOf, number, pluralOf, totalOf } from "./tables";

export const SUMS = {
  estimate: "The population",
  simpsonReciprocal: "Simpson's index, N(N − 1) ÷ Σn(n − 1)",
  simpsonComplement: "Simpson's index, 1 − Σ(n ÷ N)²",
  association: "Chi-squared: found together?",
};

export type SumKind = keyof typeof SUMS;

export interface Problem {
  /** Her answer is kept under this. */
  name: string;
  method: string;
  figures: Table;
  sum: Sum;
}

export function sumsFor(survey: Survey): SumKind[] {
  const hasQuadrats = survey.kind !== "recapture";
  return [
    "estimate",
    ...(hasQuadrats && survey.species > 1 ? (["simpsonReciprocal", "simpsonComplement"] as const) : []),
    ...(hasQuadrats && survey.series.length > 1 ? (["association"] as const) : []),
  ];
}

export function estimateName(survey: Survey, series: number): string {
  return `Estimate of ${pluralOf(survey, series)}`;
}

function listed(figures: [string, number][]): Table {
  return { head: figures.map(([name]) => name), rows: [figures.map(([, value]) => number(value))] };
}

function association(survey: Quadrats, series: [number, number]): Problem {
  const [first, second] = [pluralOf(survey, series[0]), pluralOf(survey, series[1])];
  const has = (counts: number[], side: 0 | 1): boolean => Boolean(counts[series[side]]);
  const row = (hasFirst: boolean): [number, number] => {
    const alike = survey.quadrats.filter(({ counts }) => has(counts, 0) === hasFirst);
    const withSecond = alike.filter(({ counts }) => has(counts, 1)).length;
    return [withSecond, alike.length - withSecond];
  };
  const observed: [[number, number], [number, number]] = [row(true), row(false)];
  return {
    name: `Chi-squared for ${first} and ${second}`,
    method: "χ² = Σ(O − E)² ÷ E. Each expected count, E, is its row's total × its column's total ÷ all the quadrats.",
    figures: {
      head: ["Quadrats", `With ${second}`, "Without"],
      rows: [
        [`With ${first}`, ...observed[0]],
        ["Without", ...observed[1]],
      ],
      hasRowNames: true,
    },
    sum: { kind: "association", series, observed },
  };
}

/** There is none until the survey has all its figures. `other` is the second species of a test. */
export function problemOf(survey: Survey, kind: SumKind, series: number, other: number): Problem | undefined {
  if (survey.kind === "recapture") {
    const { first, second, subject } = survey;
    return (
      second && {
        name: estimateName(survey, subject),
        method: "The Lincoln index is first catch × second catch ÷ number marked in the second catch.",
        figures: listed([
          ["First catch", first.caught],
          ["Second catch", second.caught],
          ["Marked in the second", second.marked],
        ]),
        sum: { kind: "lincoln", marked: first.caught, caught: second.caught, recaptured: second.marked },
      }
    );
  }
  if (survey.isCounting) {
    return undefined;
  }
  const { side, quadrats, area } = survey;
  switch (kind) {
    case "estimate":
      return {
        name: estimateName(survey, series),
        method: "Find the density, which is the number counted ÷ the area sampled. Multiply it by the whole area.",
        figures: listed([
          ["Counted", totalOf(survey, series)],
          ["Quadrats", quadrats.length],
          ["Cells in each", side * side],
          ["Cells in all", area],
        ]),
        sum: { kind: "population", series, side, counts: countsOf(survey, series) },
      };
    case "association":
      return association(survey, [series, other]);
    default: {
      // The plants are cover, and not individuals, so they have no part in an index.
      const figures = survey.series
        .slice(0, survey.species)
        .map(({ plural }, index): [string, number] => [plural, totalOf(survey, index)]);
      return {
        name: SUMS[kind],
        method: "Each species' total is an n. N is all of them added together.",
        figures: listed(figures),
        sum: { kind, totals: figures.map(([, total]) => total) },
      };
    }
  }
}
