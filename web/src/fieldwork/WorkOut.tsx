// She works out a sum, and the page checks it and shows the working.

import { signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { ask } from "../engine/engine";
import { attempt, showProblem } from "../ui/notices";
import { changeSurvey, kit } from "./kit";
import type { Answer, Survey } from "./notebook";
import { TableView, Working } from "./parts";
import { type Problem, SUMS, type SumKind, problemOf, sumsFor } from "./sums";
import { agrees, readingsOf } from "./typed";

const chosenSum = signal<SumKind>("estimate");
const chosenOther = signal<number | undefined>();

function Question({ survey, problem }: { survey: Survey; problem: Problem }): JSX.Element {
  const { name, method, figures, sum } = problem;
  const answer: Answer = survey.answers.find((one) => one.name === name) ?? { name, tries: [], isRight: false };
  const [typed, hint, noValue] = [useSignal(answer.tries.at(-1) ?? ""), useSignal(""), useSignal<Answer["working"]>()];
  useEffect(() => {
    ask({ do: "workOut", sum }).then(({ value }) => value.value === null && (noValue.value = value), showProblem);
  }, []);

  /** With no text, she has asked for the working. */
  const submit = attempt(async (text?: string) => {
    if (text !== undefined && readingsOf(text).length === 0) {
      hint.value = "Type just your answer, as one number.";
      return;
    }
    const { value, tolerance, steps, meaning } = (await ask({ do: "workOut", sum })).value;
    const isRight = text !== undefined && value !== null && agrees(text, value, tolerance);
    const tries = text === undefined || text === answer.tries.at(-1) ? answer.tries : [...answer.tries, text];
    const working = isRight || text === undefined ? { value, steps, meaning } : undefined;
    changeSurvey(survey, (latest) => ({
      ...latest,
      answers: [...latest.answers.filter((one) => one.name !== name), { name, tries, isRight, working }],
    }));
    hint.value = working ? "" : `${text} is not what these figures give. Try again, or look at the working.`;
    if (working) {
      // The button that had the focus has gone.
      requestAnimationFrame(() => document.getElementById("field-working")?.focus());
    }
  });
  const working = answer.working ?? noValue.value;
  return (
    <>
      <TableView table={figures} />
      <p>{method}</p>
      {working ? (
        <div id="field-working" class="finding" tabIndex={-1}>
          {answer.isRight && <strong>✓ {answer.tries.at(-1)} is right.</strong>}
          <Working working={working} />
        </div>
      ) : (
        <form class="stack" onSubmit={(event) => (event.preventDefault(), submit(typed.value.trim()))}>
          <label for="field-answer">
            <strong>{name}</strong>
          </label>
          <div class="line">
            <input
              id="field-answer"
              inputMode="decimal"
              autocomplete="off"
              size={8}
              maxLength={40}
              value={typed}
              onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
            />
            <button class="action">Check</button>
            <button type="button" onClick={() => submit()}>
              Show the working
            </button>
          </div>
          <p role="status">{hint}</p>
        </form>
      )}
    </>
  );
}

export function WorkOut({ survey }: { survey: Survey }): JSX.Element {
  const [offered, { subject }] = [sumsFor(survey), kit.value];
  const kind = offered.find((one) => one === chosenSum.value) ?? "estimate";
  const others = survey.series.map((_, index) => index).filter((index) => index !== subject);
  const other = others.find((index) => index === chosenOther.value) ?? others[0] ?? 0;
  const problem = problemOf(survey, kind, subject, other);
  return (
    <>
      {offered.length > 1 && (
        <div class="line">
          <select
            aria-label="What to work out"
            value={kind}
            onChange={({ currentTarget }) => (chosenSum.value = currentTarget.value as SumKind)}
          >
            {offered.map((one) => (
              <option value={one}>{SUMS[one]}</option>
            ))}
          </select>
          {kind === "association" && (
            <label>
              with{" "}
              <select value={other} onChange={({ currentTarget }) => (chosenOther.value = Number(currentTarget.value))}>
                {others.map((index) => (
                  <option value={index}>{survey.series[index]?.plural}</option>
                ))}
              </select>
            </label>
          )}
        </div>
      )}
      {problem ? (
        <Question {...{ survey, problem }} key={JSON.stringify(problem)} />
      ) : (
        <p>{survey.kind === "recapture" ? "Make your second catch first." : "Count your newest quadrat first."}</p>
      )}
    </>
  );
}
