// A survey's tables, which the screen, the printed sheet and the CSV file all show.

import type { Answer, Notebook, Quadrats, Recapture, Survey } from "./notebook";

type Row = (string | number)[];

export interface Table {
  head: string[];
  rows: Row[];
  foot?: Row;
  /** Whether the first cell of each row names it. */
  hasRowNames?: boolean;
}

export function number(value: number): string {
  return value.toLocaleString("en-GB", { maximumFractionDigits: 0 });
}

export function counted(count: number, noun: string): string {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** It is in lower case, for the middle of a sentence. */
export function pluralOf(survey: Survey, series: number): string {
  return survey.series[series]?.plural.toLowerCase() ?? "";
}

export function countsOf({ quadrats }: Quadrats, series: number): number[] {
  return quadrats.map(({ counts }) => counts[series] ?? 0);
}

export function totalOf(survey: Quadrats, series: number): number {
  return countsOf(survey, series).reduce((total, count) => total + count, 0);
}

export function methodOf(survey: Survey): string {
  if (survey.kind === "recapture") {
    const { first, second, visit, subject } = survey;
    const marked = `${number(first.caught)} ${pluralOf(survey, subject)} marked${first.traps ? " in traps" : ""}`;
    return second ? `${marked}, then a wait of ${counted(second.visit.turn - visit.turn, "turn")}` : marked;
  }
  const placing = { random: "at random", chosen: "by hand", transect: "on a transect" }[survey.kind];
  return `${counted(survey.quadrats.length, "quadrat")} of ${survey.side} × ${survey.side} ${placing}`;
}

export function titleOf(survey: Survey, index: number): string {
  return `Survey ${index + 1}: ${methodOf(survey)}`;
}

function catchTable({ first, second, visit }: Recapture): Table {
  const place = ({ traps }: Recapture["first"]): string => (traps ? "In traps" : "Anywhere");
  return {
    head: ["Catch", "Turn", "Where", "Caught", "Marked"],
    rows: [
      ["First", visit.turn, place(first), first.caught, first.caught],
      ...(second ? [["Second", second.visit.turn, place(second), second.caught, second.marked]] : []),
    ],
    hasRowNames: true,
  };
}

/** Places are counted from 1, and are those of each quadrat's top-left cell. */
export function sampleTable(survey: Survey, hasPlaces: boolean): Table {
  if (survey.kind === "recapture") {
    return catchTable(survey);
  }
  const { quadrats, series, isCounting } = survey;
  const hasHabitats = quadrats.some(({ habitat }) => habitat);
  const about = [...(hasPlaces ? ["Column", "Row"] : []), ...(hasHabitats ? ["Habitat"] : [])];
  return {
    head: ["Quadrat", ...about, ...series.map(({ plural }) => plural)],
    rows: quadrats.map(({ corner, counts, habitat }, index) => [
      index + 1,
      ...(hasPlaces ? corner.map((place) => place + 1) : []),
      ...(hasHabitats ? [habitat ?? ""] : []),
      ...counts.map((count) => (isCounting && index === quadrats.length - 1 ? "?" : count)),
    ]),
    foot: ["Total", ...about.map(() => ""), ...series.map((_, index) => (isCounting ? "?" : totalOf(survey, index)))],
    hasRowNames: true,
  };
}

/** Her answer, and how she came by it. */
export function verdictOf({ tries, isRight, working }: Answer): string {
  if (working?.value === null) {
    return "it has no value";
  }
  if (isRight) {
    return `${tries.at(-1)}, right ${tries.length === 1 ? "first time" : `at try ${tries.length}`}`;
  }
  return [tries.length ? `tried ${tries.join("; ")}` : [], working ? "asked for the working" : []]
    .flat()
    .join(", then ");
}

/** The true numbers of all that the survey sampled. */
export function truthTable(survey: Survey): Table {
  const isSampled = (index: number): boolean => survey.kind !== "recapture" || index === survey.subject;
  const visits = survey.kind === "recapture" && survey.second ? [survey.visit, survey.second.visit] : [survey.visit];
  return {
    head: ["True number", ...survey.series.filter((_, index) => isSampled(index)).map(({ plural }) => plural)],
    rows: visits.map(({ turn, counts }) => [`At turn ${turn}`, ...counts.filter((_, index) => isSampled(index))]),
    hasRowNames: true,
  };
}

/** A row for each time that one of these surveys was repeated, so that methods can be compared. */
export function repeatsTable(surveys: Survey[]): Table {
  const rows = surveys.flatMap((survey, index) =>
    survey.repeats.flatMap(({ series, truth, spreads: [own] }) =>
      own?.middle && own.mean !== null
        ? [
            [
              `${index + 1}: ${methodOf(survey)}`,
              pluralOf(survey, series),
              truth,
              Math.round(own.mean),
              own.middle.map(number).join(" to "),
            ],
          ]
        : [],
    ),
  );
  return { head: ["Survey", "Species", "True number", "Mean estimate", "Middle 95%"], rows, hasRowNames: true };
}

export function csvOf({ surveys }: Notebook): string {
  const linesOf = ({ head, rows, foot }: Table): Row[] =>
    rows.length ? [head, ...rows, ...(foot ? [foot] : []), []] : [];
  const lines = surveys.flatMap((survey, index): Row[] => [
    [`${titleOf(survey, index)}, at turn ${survey.visit.turn}`],
    ...linesOf(sampleTable(survey, true)),
    ...linesOf({
      head: ["Worked out", "Answer"],
      rows: survey.answers.map((answer) => [answer.name, verdictOf(answer)]),
    }),
    ...(survey.isRevealed ? linesOf(truthTable(survey)) : []),
  ]);
  const cellOf = (value: string | number): string => {
    // A spreadsheet would take such text for a formula.
    const text = String(value).replace(/^(?=\s*[=+\-@])/, "'");
    return /[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  // Without the byte-order mark, Excel would garble × and Σ.
  return `\ufeff${[...lines, ...linesOf(repeatsTable(surveys))].map((row) => row.map(cellOf).join(",")).join("\r\n")}`;
}
