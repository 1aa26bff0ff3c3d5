// Finds what would go wrong in a lesson, before a pupil does.

import { ask } from "../engine/engine";
import type { Link, Rules } from "../generated/protocol";
import { type Lesson, type Step, linkOfStep, readLesson, writeLesson } from "../lessons/format";
import { progress } from "../results/experiment";
import { messageOf } from "../ui/text";
import { worldOf } from "../work/address";
import { type Option, means } from "./fields";
import { brushesOf, linesOf, outcomesOf } from "./menus";

export class StepError extends Error {
  constructor(
    readonly step: number,
    { title }: Step,
    cause: unknown,
  ) {
    const name = title.trim() && ` (“${title.slice(0, 60)}”)`;
    super(`in step ${step + 1}${name}, ${messageOf(cause)}`, { cause });
  }
}

export async function rulesOf(link: Link): Promise<Rules> {
  return (await ask({ do: "describe", link: worldOf(link, "1").link })).value;
}

async function named<Value>(what: string, work: Promise<Value>): Promise<Value> {
  return work.catch((cause: unknown) => {
    throw new Error(`${what}: ${messageOf(cause).replace(/^the event '.*?': /, "")}`, { cause });
  });
}

function checkNames(kind: string, names: string[] | undefined, known: Option[]): void {
  const unknown = names?.find((name) => !known.some((option) => means(option, name)));
  if (unknown !== undefined) {
    throw new Error(`the world has no ${kind} called “${unknown}”; change that under Controls`);
  }
}

async function checkStep(step: Step, link: Link): Promise<void> {
  if (!step.title.trim()) {
    throw new Error("the title is missing");
  }
  if (step.choices && new Set(step.choices).size < Math.max(2, step.choices.length)) {
    throw new Error("give two or more different choices, or else none");
  }
  // The engine can describe a saved world only by opening it, which would end the world in play.
  if (worldOf(link).saved) {
    return;
  }
  const rules = await named("the world does not open", rulesOf(link));
  const settings = rules.settings.map(({ name }) => ({ name, label: name }));
  checkNames(
    "setting",
    step.settings?.map(({ name }) => name),
    settings,
  );
  checkNames("brush", step.brushes, brushesOf(rules));
  checkNames("line", step.lines, linesOf(rules));
  for (const { label, action } of step.actions ?? []) {
    if (!label.trim()) {
      throw new Error("a button has no words on it");
    }
    await named(`the button “${label}” does not work`, rulesOf([...link, ["event", `1 ${action}`]]));
  }
  if (step.experiment) {
    const { vary, values, runs, turns, from = 0, show } = step.experiment;
    const measures = show.includes(".") ? [show] : [];
    checkNames("measure", measures.length > 0 ? [] : [show], outcomesOf(rules));
    // Starting one plays no runs, but would end another that is running.
    if (!progress.value) {
      const plan = { link: worldOf(link).link, vary, values, runs, turns, from, measures };
      await named("the experiment cannot run", ask({ do: "startExperiment", plan }));
    }
  }
}

export async function checkLesson(lesson: Lesson): Promise<void> {
  if (!lesson.title.trim()) {
    throw new Error("give the lesson a title");
  }
  readLesson(writeLesson(lesson));
  for (const [index, step] of lesson.steps.entries()) {
    await checkStep(step, linkOfStep(lesson, index)).catch((cause: unknown) => {
      throw new StepError(index, step, cause);
    });
  }
}
