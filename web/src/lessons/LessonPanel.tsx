// One step of a lesson: its words, its controls and the pupil's answer.

import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Fieldwork } from "../fieldwork/Fieldwork";
import { isInField, notebook } from "../fieldwork/kit";
import { GraphPicture } from "../graph/GraphView";
import { HandIn } from "../homework/HandIn";
import { act } from "../panels/ActPanel";
import { SettingControl } from "../panels/SettingControl";
import { ResultTable, RunButton } from "../results/ResultSheet";
import { isWhole, run } from "../results/experiment";
import { graphs } from "../results/graphs";
import { dialog } from "../ui/Dialog";
import { attempt, showNews } from "../ui/notices";
import { isNarrow } from "../ui/size";
import { isSameName, withCommas } from "../ui/text";
import { answer, changeAnswer, goToStep, homework, stepNumber } from "../work/desk";
import { frame, rules, world } from "../world/player";
import type { Lesson, Step } from "./format";

const LIST = new Intl.ListFormat("en-GB");

export function Paragraphs({ text = "" }: { text?: string | undefined }): JSX.Element {
  return <>{text.split(/\n\s*\n/).flatMap((paragraph) => (paragraph.trim() ? <p>{paragraph}</p> : []))}</>;
}

function Controls({ step }: { step: Step }): JSX.Element {
  const { experiment, fieldwork } = step;
  return (
    <>
      {step.settings?.map(({ name, label }) => {
        const setting = rules.value.settings.find((one) => isSameName(one.name, name));
        return setting ? (
          <SettingControl setting={setting} label={label} />
        ) : (
          <p class="hint">This world has no setting called {name}.</p>
        );
      })}
      {step.actions && (
        <div class="line">
          {step.actions.map(({ label, action }) => (
            <button class="action" onClick={attempt(() => act(action, label))}>
              {label}
            </button>
          ))}
        </div>
      )}
      {experiment && <RunButton label="Run the experiment" onRun={() => run(experiment)} />}
      {answer.value.result && <ResultTable result={answer.value.result} />}
      {fieldwork && <Fieldwork methods={fieldwork} />}
    </>
  );
}

function Question({ step: { question, choices } }: { step: Step }): JSX.Element | null {
  const { text = "", hasSeenFinding } = answer.value;
  if (choices && hasSeenFinding) {
    return (
      <p class="question">
        <span>{question}</span> You chose: {text}
      </p>
    );
  }
  if (choices) {
    return (
      <fieldset class="question">
        <legend>{question ?? "Choose one."}</legend>
        {choices.map((choice) => (
          <label class="choice">
            <input
              type="radio"
              name="answer"
              checked={text === choice}
              onChange={() => changeAnswer({ text: choice })}
            />
            {choice}
          </label>
        ))}
      </fieldset>
    );
  }
  return question ? (
    <label class="question">
      <span>{question}</span>
      <textarea
        rows={3}
        placeholder="Your answer"
        value={text}
        onInput={({ currentTarget }) => changeAnswer({ text: currentTarget.value })}
      />
    </label>
  ) : null;
}

function Pins(): JSX.Element {
  const pinned = answer.value.graphs ?? [];
  const pin = (): void => {
    const fresh = graphs.value.filter(
      (graph) => !pinned.some((known) => JSON.stringify(known) === JSON.stringify(graph)),
    );
    changeAnswer({ graphs: [...pinned, ...fresh] });
    showNews("The graph is pinned. It will be in the file that you hand in.");
  };
  const unpin = (index: number): unknown =>
    confirm("Take this graph out of your answer?") && changeAnswer({ graphs: pinned.toSpliced(index, 1) });
  return (
    <div class="pins">
      {!isInField.value && <button onClick={pin}>Pin the graph to my answer</button>}
      {pinned.map((graph, index) => (
        <div class="pinned">
          <GraphPicture graph={graph} width={360} height={240} em={11} hasCaption={false} />
          <button aria-label={`Unpin ${graph.title}`} title="Unpin" onClick={() => unpin(index)}>
            ×
          </button>
        </div>
      ))}
    </div>
  );
}

function Finding({ step }: { step: Step }): JSX.Element {
  const { text, result, hasSeenFinding } = answer.value;
  const hasPlayed = useComputed(() => frame.value.lastTurn >= (step.until ?? 0) || frame.value.isAtEnd).value;
  const labels = step.actions?.map(({ label }) => label) ?? [];
  // An action has no time to show if it comes at the step's last turn, and an edit at an earlier turn drops it.
  const end = step.until || Infinity;
  const hasActed = useComputed(() =>
    world.value.edits.some(
      ({ label = "", turn }, index, all) =>
        labels.includes(label) && turn < end && all.slice(index).every((later) => later.turn >= turn),
    ),
  ).value;
  const isTooLate = useComputed(() => frame.value.turn >= end).value;
  const shown = useRef<HTMLDivElement>(null);
  const reveal = (): void => {
    changeAnswer({ hasSeenFinding: true });
    requestAnimationFrame(() => shown.current?.focus());
  };
  const isActionLeft = labels.length > 0 && !hasActed;
  const jobs = [
    (step.question ?? step.choices) && !text?.trim() && "answer the question",
    isActionLeft && isTooLate && "start again",
    isActionLeft && `press “${labels.join("” or “")}”`,
    (!hasPlayed || (isActionLeft && isTooLate)) && `play to turn ${withCommas(step.until ?? 0)}`,
    step.fieldwork && notebook.value.surveys.length === 0 && "take a sample",
    step.experiment && !result && "run the experiment",
    result && !isWhole(result) && "run the experiment to its end",
  ].filter((job) => typeof job === "string" && job) as string[];
  if (hasSeenFinding) {
    return (
      <div class="finding" ref={shown} tabIndex={-1}>
        <Paragraphs text={step.finding} />
      </div>
    );
  }
  return jobs.length > 0 ? (
    <p class="hint" key={jobs.join()}>
      First {LIST.format(jobs)}. Then you can check your answer.
    </p>
  ) : (
    <button class="action" onClick={reveal}>
      Check my answer
    </button>
  );
}

function Steps({ steps }: { steps: Step[] }): JSX.Element {
  const number = stepNumber.value;
  const answered = useComputed(() =>
    steps.map((_, index) => Number(!!homework.value?.answers[index]?.text?.trim())).join(""),
  ).value;
  return (
    <nav id="steps" aria-label="The lesson’s steps">
      <ol>
        {steps.map(({ title }, index) => (
          <li>
            <button
              class={answered[index] === "1" ? "answered" : ""}
              aria-current={index === number ? "step" : undefined}
              aria-label={`Step ${index + 1}: ${title}${answered[index] === "1" ? ", answered" : ""}`}
              onClick={attempt(() => goToStep(index))}
            >
              {index + 1}
            </button>
          </li>
        ))}
      </ol>
      {number + 1 < steps.length ? (
        <button class="main" onClick={attempt(() => goToStep(number + 1))}>
          Next
        </button>
      ) : (
        <button class="main" onClick={() => (dialog.value = <HandIn />)}>
          Finish
        </button>
      )}
    </nav>
  );
}

/** The step that was last shown, so that only a move to another takes the focus. */
let lastShown: [Lesson, Step] | undefined;

/** A step's title and text. On a phone they go above the world, where she starts to read. */
export function StepText({ lesson, step }: { lesson: Lesson; step: Step }): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (lastShown?.[0] === lesson && lastShown[1] !== step) {
      heading.current?.focus();
    }
    lastShown = [lesson, step];
  }, [step]);
  return (
    <div id="step-text" class="stack">
      <h2 ref={heading} tabIndex={-1}>
        {stepNumber.value + 1}. {step.title}
      </h2>
      <Paragraphs text={step.text} />
    </div>
  );
}

export function LessonPanel({ lesson, step }: { lesson: Lesson; step: Step }): JSX.Element {
  // A prediction comes before the controls that test it, and a written answer after them.
  return (
    <>
      <div id="step" class="panel stack" key={step}>
        {!isNarrow.value && <StepText lesson={lesson} step={step} />}
        {step.choices && <Question step={step} />}
        <Controls step={step} />
        {!step.choices && <Question step={step} />}
        {step.finding && <Finding step={step} />}
        {step.pin && <Pins />}
      </div>
      <Steps steps={lesson.steps} />
    </>
  );
}
