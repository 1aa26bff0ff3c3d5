// A pupil's work, laid out to be read and printed.

import type { JSX } from "preact";
import { NotebookSheet } from "../fieldwork/NotebookSheet";
import { GraphPicture } from "../graph/GraphView";
import type { Graph } from "../graph/data";
import { type Lesson, type Step, startingStep } from "../lessons/format";
import { ResultTable } from "../results/ResultSheet";
import { capitalise, withCommas } from "../ui/text";
import type { Answer, Homework, Result, World } from "../work/items";

const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeStyle: "short" });

export function asksQuestion({ question, choices }: Step): boolean {
  return !!(question ?? choices);
}

export function Heading({ title, pupil, note }: { title: string; pupil: string; note: string }): JSX.Element {
  return (
    <header>
      <h1 dir="auto">{title}</h1>
      <p class="pupil">
        <bdi>{pupil}</bdi>
      </p>
      <p class="hint">
        {DATE.format(Date.now())} · {note}
      </p>
    </header>
  );
}

/** An experiment's graph is drawn once, whether or not it was pinned. */
export function Figures({
  graphs = [],
  result,
}: {
  graphs?: Graph[] | undefined;
  result?: Result | undefined;
}): JSX.Element {
  const bars = result?.outcomes.find(({ name }) => name === result.show)?.graph ?? [];
  const all = new Map([...graphs, bars].flat().map((graph) => [JSON.stringify(graph), graph]));
  const heightOf = (graph: Graph): number => (graph.kind === "lines" ? Math.max(360, 130 * graph.panes.length) : 360);
  return (
    <div class="graphs">
      {[...all.values()].map((graph) => (
        <GraphPicture graph={graph} width={520} height={heightOf(graph)} em={14} />
      ))}
      {result && <ResultTable result={result} />}
    </div>
  );
}

/** `settings` are those that she changed before turn 0, in words. */
export function WorldSheet({ name, world, settings }: { name: string; world: World; settings: string[] }): JSX.Element {
  const seed = world.saved ? undefined : world.link.findLast(([key]) => key === "seed")?.[1];
  const changes = [
    ...settings.map((text) => `At the start: ${text}`),
    ...(world.changes ?? []).map(({ turn, text }) => `Turn ${withCommas(turn)}: ${capitalise(text)}`),
  ];
  return (
    <>
      <p class="hint">
        {name}
        {seed && ` has the seed ${seed}, and`} was played to turn {withCommas(world.lastTurn)}
        {changes.length > 0 ? ", with these changes:" : "."}
      </p>
      {changes.length > 0 && (
        <ul class="changes">
          {changes.map((change) => (
            <li>{change}</li>
          ))}
        </ul>
      )}
    </>
  );
}

/** It comes last, since it can run to pages and belongs to several steps. */
export function Fieldwork({ heading, world: { notebook } }: { heading: string; world: World }): JSX.Element | null {
  return notebook?.surveys.length ? (
    <div class="notebook">
      <h2>{heading}</h2>
      <NotebookSheet notebook={notebook} />
    </div>
  ) : null;
}

function StepSheet({ step, answer = {} }: { step: Step; answer: Answer | undefined }): JSX.Element {
  const text = answer.text?.trim();
  return (
    <>
      <p class={step.question ? "question" : "hint"} dir="auto">
        {step.question ?? step.text}
      </p>
      {asksQuestion(step) && (
        <p class={text ? "answer" : "answer missing"} dir="auto">
          {text || "Not answered"}
        </p>
      )}
      {answer.hasSeenFinding && !step.choices && <p class="hint">The lesson’s own answer has been shown.</p>}
      {step.pin && !answer.graphs?.length && !answer.result && <p class="hint">No graph was pinned.</p>}
      {step.experiment && !answer.result && <p class="hint">The experiment was not run.</p>}
      <Figures graphs={answer.graphs} result={answer.result} />
    </>
  );
}

interface Props {
  lesson: Lesson;
  work: Homework;
  /** The changed settings of each world, under the step that started it. */
  settings: Record<string, string[]>;
}

export function LessonSheet({ lesson, work: { pupil, seed, answers, worlds }, settings }: Props): JSX.Element {
  const { title, steps } = lesson;
  const asked = steps.flatMap((step, index) => (asksQuestion(step) ? [answers[index]?.text?.trim()] : []));
  const note = `Questions answered: ${asked.filter(Boolean).length} of ${asked.length} · Seed ${seed}`;
  return (
    <>
      <Heading {...{ title, pupil, note }} />
      {steps.map((step, index) => {
        const [world, changed] = [worlds[index], settings[index] ?? []];
        const isUsed = world && (world.lastTurn > 0 || world.edits.length > 0 || changed.length > 0);
        const last = steps.findLastIndex((_, later) => startingStep(lesson, later) === index);
        const name = last > index ? `The world of steps ${index + 1} to ${last + 1}` : "This step’s world";
        return (
          <section>
            <h2>
              {index + 1}. <bdi>{step.title}</bdi>
            </h2>
            <StepSheet step={step} answer={answers[index]} />
            {isUsed && <WorldSheet {...{ name, world }} settings={changed} />}
          </section>
        );
      })}
      {Object.entries(worlds).map(([first, world]) => (
        <Fieldwork heading={`Fieldwork, from step ${Number(first) + 1}`} world={world} />
      ))}
    </>
  );
}
