// Runs an experiment, and keeps what it found.

import { computed, signal } from "@preact/signals";
import { ask } from "../engine/engine";
import type { ExperimentPlan, Outcome, Progress, Report, TextFile } from "../generated/protocol";
import type { Step } from "../lessons/format";
import { isSameName, withCommas } from "../ui/text";
import { randomSeed } from "../work/address";
import { answer, changeAnswer, homework, openings, stepNumber } from "../work/desk";
import type { Result } from "../work/items";
import { keep } from "../work/store";
import { looks, pause, restored, rules, title } from "../world/player";

export type Design = NonNullable<Step["experiment"]>;

const GREY = "#7b8794";

export const progress = signal<Progress | undefined>();
const latest = signal<Result | undefined>();
/** It is the step's own in a lesson, and is never that of another model. */
export const result = computed(() =>
  homework.value ? answer.value.result : latest.value?.world === title.value ? latest.value : undefined,
);

let isStopped = false;
let made: { plan: string; files: TextFile[] } | undefined;

export function stop(): void {
  isStopped = true;
}

export function showOutcome(show: string): void {
  if (result.value && homework.value) {
    changeAnswer({ result: { ...result.value, show } });
  } else if (result.value) {
    latest.value = { ...result.value, show };
  }
}

async function play(plan: ExperimentPlan, runs: number | null): Promise<Progress & { report: Report }> {
  if (progress.value) {
    throw new Error("an experiment is running; wait for it, or stop it");
  }
  [progress.value, isStopped] = [{ finished: 0, planned: 1, report: null }, false];
  try {
    await ask({ do: "startExperiment", plan });
    for (;;) {
      const { value } = await ask({ do: "experiment", runs: isStopped ? 0 : runs });
      if (value.report) {
        made = { plan: JSON.stringify([plan, value.finished]), files: value.report.files };
        return { ...value, report: value.report };
      }
      progress.value = value;
    }
  } finally {
    progress.value = undefined;
  }
}

/** Its runs are played again unless they were the latest. They give the same files. */
export async function filesOf({ plan, files = [], finished }: Result): Promise<TextFile[]> {
  if (!plan) {
    return files;
  }
  return made?.plan === JSON.stringify([plan, finished]) ? made.files : (await play(plan, finished)).report.files;
}

/** Whether it has all its runs, and was not stopped. */
export function isWhole({ plan, finished, outcomes }: Result): boolean {
  return finished >= (plan?.runs ?? 0) * (outcomes[0]?.words.length ?? 1);
}

/** Each run of this has seeds of its own. */
export async function run(design: Design): Promise<void> {
  await restored();
  pause();
  const [{ series, measures, measurable, settings }, { lineColours }] = [rules.value, looks.value];
  const [world, opening, number, isForLesson] = [title.value, openings.value, stepNumber.value, !!homework.value];
  const { vary, values, runs, turns, from = 0, show } = design;
  const isShown = (name: string): boolean => isSameName(name, show);
  const start = (await ask({ do: "worldToRepeat" })).value.filter(([key]) => !isSameName(key, "seed"));
  const extra = show.includes(".") && !series.some(({ name }) => isShown(name)) ? [show] : [];
  const plan: ExperimentPlan = {
    link: [...start, ["seed", randomSeed()]],
    vary,
    values,
    runs,
    turns,
    from,
    measures: extra,
  };
  const { finished, planned, report } = await play(plan, null);

  const across = design.label ?? settings.find(({ name }) => isSameName(name, vary))?.label ?? "Dose";
  const basis =
    finished < planned
      ? `Stopped after ${withCommas(finished)} of ${withCommas(planned)} runs.`
      : `Each bar is from ${withCommas(runs)} ${runs === 1 ? "run" : "runs"}.`;
  const kept = ({ name, title, unit, caption, estimates }: Outcome): Result["outcomes"][number] => {
    const owner = [...measures, ...measurable].find((measure) => measure.name === name)?.series;
    const colour = lineColours[owner ?? series.findIndex((one) => one.name === name)] ?? GREY;
    const label = isShown(name) ? design.show_label : undefined;
    const bars = estimates.map(({ value, interval }, index) => ({
      label: report.values[index] ?? "",
      value,
      interval,
      colour,
    }));
    const whiskers = bars.some(({ interval }) => interval) ? " Whiskers are 95% intervals." : "";
    return {
      name,
      words: estimates.map(({ words }) => words),
      graph: {
        kind: "bars",
        title: `${world}: ${label ?? title}`,
        across,
        unit: label ?? unit,
        bars,
        caption: `${basis}${whiskers} ${caption}`,
      },
    };
  };
  const outcomes = report.outcomes.map(kept);
  const shown = outcomes.find(({ name }) => isShown(name)) ?? outcomes[0];
  const found: Result = { world, plan, finished, outcomes, show: shown?.name ?? "", sentences: report.sentences };
  keep({ kind: "result", title: `${world}: ${across} of ${report.values.join(", ")}`, result: found });
  if (!isForLesson) {
    latest.value = found;
  } else if (opening === openings.value) {
    changeAnswer({ result: found }, number);
  }
}
