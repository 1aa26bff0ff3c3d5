// The true numbers, and the spread of the estimates that her method gives.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { ask } from "../engine/engine";
import type { Repeated, Study } from "../generated/protocol";
import { GraphView } from "../graph/GraphView";
import { attempt, spoken } from "../ui/notices";
import { estimateOf, spreadGraph, spreadSentences } from "./graphs";
import { changeSurvey, isCurrent, notebook } from "./kit";
import type { Survey } from "./notebook";
import { TableView } from "./parts";
import { inTurn } from "./sampling";
import { number, pluralOf, repeatsTable } from "./tables";

function studyOf(survey: Survey, series: number): Study | undefined {
  const { visit } = survey;
  if (survey.kind === "recapture") {
    const { first, second, subject: species } = survey;
    return (
      second && {
        kind: "recapture",
        visits: [visit, second.visit],
        trappings: [
          { ...first, species },
          { ...second, species },
        ],
      }
    );
  }
  const { side, quadrats } = survey;
  return survey.kind === "random"
    ? { kind: "random", visit, series, side, number: quadrats.length }
    : { kind: "chosen", visit, series, side, corners: quadrats.map(({ corner }) => corner) };
}

function comparison(survey: Survey, series: number): string {
  const [estimate, truth] = [estimateOf(survey, series), survey.visit.counts[series] ?? 0];
  const later = survey.kind === "recapture" ? (survey.second?.visit.counts[series] ?? truth) : truth;
  const change = later === truth ? "" : ` By the second catch, it was ${number(later)}.`;
  if (estimate === undefined) {
    return change;
  }
  const error = truth === 0 ? 0 : Math.round((100 * (estimate - truth)) / truth);
  const way = error === 0 ? "spot on" : `${number(Math.abs(error))}% too ${error > 0 ? "high" : "low"}`;
  return `Your estimate of ${number(estimate)} is ${way}.${change}`;
}

/** It must be made afresh for each survey and series. */
export function Truth({ survey, series }: { survey: Survey; series: number }): JSX.Element {
  const [running, cancelToken] = [useSignal<Repeated | undefined>(), useRef(0)];
  const stop = (): void => void cancelToken.current++;
  useEffect(() => stop, []);
  const study = studyOf(survey, series);
  const repeat = async (study: Study): Promise<void> => {
    const token = ++cancelToken.current;
    await inTurn(() => ask({ do: "startRepeats", study }));
    try {
      while (token === cancelToken.current && (!running.value || running.value.finished < running.value.planned)) {
        running.value = (await ask({ do: "repeat" })).value;
      }
    } finally {
      const done = running.value && { ...running.value, series };
      running.value = undefined;
      if (done) {
        // A run that was stopped early does not replace a longer one.
        const isKept = (old: Survey["repeats"][number]): boolean =>
          old.series === series && old.finished > done.finished;
        changeSurvey(survey, (latest) =>
          latest.repeats.some(isKept)
            ? latest
            : { ...latest, repeats: [...latest.repeats.filter((old) => old.series !== series), done] },
        );
        spoken.value = spreadSentences(survey, done).join(" ");
      }
    }
  };
  const repeats = running.value ? { ...running.value, series } : survey.repeats.find((one) => one.series === series);
  const compared = repeatsTable(notebook.value.surveys);
  return (
    <>
      <p id="field-truth">
        The true number of {pluralOf(survey, series)}
        {survey.kind === "recapture" && " at the first catch"}
        {survey.kind === "recapture" || isCurrent(survey.visit) ? " is " : " when you sampled was "}
        <b>{number(survey.visit.counts[series] ?? 0)}</b>. {comparison(survey, series)}
      </p>
      {study && (
        <div class="line">
          <button class="action" onClick={running.value ? stop : attempt(() => repeat(study))}>
            {running.value ? "Stop" : "Repeat 1,000 times"}
          </button>
          {running.value && (
            <progress aria-label="Repeats" value={running.value.finished} max={running.value.planned} />
          )}
          {!repeats && <span class="hint">Were you lucky? See what others would get in the same way.</span>}
        </div>
      )}
      {repeats && (
        <>
          <GraphView graph={spreadGraph(survey, repeats)} />
          <p id="field-spread">{spreadSentences(survey, repeats).join(" ")}</p>
        </>
      )}
      {compared.rows.length > 1 && (
        <div class="scrolling" role="group" aria-label="All your repeats" tabIndex={0}>
          <TableView table={compared} />
        </div>
      )}
    </>
  );
}
