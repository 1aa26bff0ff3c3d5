// One step of the lesson that is being written.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Step } from "../lessons/format";
import { StepControls } from "./StepControls";
import { TextBox } from "./fields";
import { changeStep, draft, moveStep, removeStep } from "./lesson-draft";

/** Says what is behind the disclosure, so that a teacher need not open each. */
function summaryOf(step: Step): string {
  const parts = [
    step.start && "starts afresh",
    step.until !== undefined && (step.until ? `plays until turn ${step.until}` : "no Play"),
    ...(["settings", "actions", "brushes", "experiment", "fieldwork", "odds", "pin", "data"] as const).map(
      (key) => step[key] && ({ actions: "buttons", pin: "pinned graph", data: "real counts" }[key as string] ?? key),
    ),
  ];
  return parts.filter(Boolean).join(" · ");
}

export function StepForm({ step, index }: { step: Step; index: number }): JSX.Element {
  const { lesson } = draft.value;
  const isOpen = useSignal(false);
  // The box keeps its empty lines while they are being typed, and the lesson does not.
  const choices = useSignal(step.choices?.join("\n") ?? "");
  const change = (changes: Partial<Step>): void => changeStep(index, changes);
  const words = (key: "text" | "question" | "finding"): { value?: string; onChange: (text: string) => void } => ({
    value: step[key],
    onChange: (text) => change({ [key]: text || undefined }),
  });
  const choose = (text: string): void => {
    const lines = text.split("\n").flatMap((line) => line.trim() || []);
    choices.value = text;
    change({ choices: lines.length > 0 ? lines : undefined });
  };
  const mover = (label: string, to: number): JSX.Element => (
    <button
      aria-label={`Move step ${index + 1} ${label.toLowerCase()}`}
      aria-disabled={!lesson.steps[to]}
      onClick={({ currentTarget }) => (moveStep(index, to), requestAnimationFrame(() => currentTarget.focus()))}
    >
      {label}
    </button>
  );
  return (
    <li class="card" id={`step-form-${index}`} tabIndex={-1}>
      <div class="stack" role="group" aria-label={`Step ${index + 1}`}>
        <div class="line step-top">
          <h3>Step {index + 1}</h3>
          {lesson.steps.length > 1 && (
            <>
              {mover("Up", index - 1)}
              {mover("Down", index + 1)}
              <button aria-label={`Remove step ${index + 1}`} onClick={() => removeStep(index)}>
                Remove
              </button>
            </>
          )}
        </div>
        <div class="halves">
          <div class="stack">
            <TextBox label="Title" value={step.title} onChange={(title) => change({ title })} />
            <TextBox label="Text" rows={5} placeholder="What to do, in a few sentences" {...words("text")} />
          </div>
          <div class="stack">
            <TextBox label="Question" rows={2} {...words("question")} />
            <div class="fields">
              <TextBox
                label="Choices"
                rows={4}
                placeholder="One on each line, or none for a written answer"
                value={choices.value}
                onChange={choose}
              />
              <TextBox label="Finding" rows={4} placeholder="Pupils see it after they answer" {...words("finding")} />
            </div>
          </div>
        </div>
        <details onToggle={({ currentTarget }) => (isOpen.value = currentTarget.open)}>
          <summary>
            <b>Controls</b> <span class="hint">{summaryOf(step)}</span>
          </summary>
          {isOpen.value && <StepControls {...{ lesson, index, step, change }} />}
        </details>
      </div>
    </li>
  );
}
