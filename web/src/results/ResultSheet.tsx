// An experiment's controls, and its result in figures and words.

import type { JSX } from "preact";
import { download } from "../ui/download";
import { attempt } from "../ui/notices";
import type { Result } from "../work/items";
import { filesOf, progress, stop } from "./experiment";

export function RunButton({ label, onRun }: { label: string; onRun: () => Promise<void> }): JSX.Element {
  const now = progress.value;
  // Run keeps its place and the focus while it waits.
  return (
    <div class="line">
      <button class="main" aria-disabled={!!now} onClick={attempt(() => now ?? onRun())}>
        {label}
      </button>
      {now && <progress aria-label="Runs finished" max={now.planned} value={now.finished} />}
      {now && <button onClick={stop}>Stop</button>}
    </div>
  );
}

export function OutcomeChoice({ result, onChoose }: { result: Result; onChoose: (name: string) => void }): JSX.Element {
  return (
    <select
      aria-label="What the graph shows"
      value={result.show}
      onChange={({ currentTarget }) => onChoose(currentTarget.value)}
    >
      {result.outcomes.map(({ name, graph }) => (
        <option value={name}>{graph.title.replace(`${result.world}: `, "")}</option>
      ))}
    </select>
  );
}

export function ResultTable({ result }: { result: Result }): JSX.Element | null {
  const { graph, words } = result.outcomes.find(({ name }) => name === result.show) ?? {};
  return graph?.kind !== "bars" ? null : (
    <table class="figures" key={graph}>
      <thead>
        <tr>
          <th>{graph.across}</th>
          <th>{graph.title.replace(`${result.world}: `, "")} (95% interval)</th>
        </tr>
      </thead>
      <tbody>
        {graph.bars.map(({ label }, index) => (
          <tr>
            <th>{label}</th>
            <td>{words?.[index]}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function ResultSheet({ result }: { result: Result }): JSX.Element {
  const hasModel = result.plan?.link.some(([key]) => key === "model");
  const names = result.files?.map(({ name }) => name) ?? [
    "report.html",
    "summary.csv",
    "runs.csv",
    ...(hasModel ? ["sweep-model.toml"] : []),
  ];
  const save = async (name: string): Promise<void> =>
    download(name, (await filesOf(result)).find((file) => file.name === name)?.text ?? "");
  return (
    <div class="stack" id="result" key={result.sentences}>
      <ResultTable result={result} />
      {result.sentences.map((sentence) => (
        <p class="hint">{sentence}</p>
      ))}
      <div class="line">
        {names.map((name) => (
          <button aria-disabled={!!progress.value} onClick={attempt(() => progress.value ?? save(name))}>
            Download {name}
          </button>
        ))}
      </div>
    </div>
  );
}
