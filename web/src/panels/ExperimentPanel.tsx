// The form for an experiment in free play.

import { signal, useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { ask } from "../engine/engine";
import type { Setting } from "../generated/protocol";
import { ResultSheet, RunButton } from "../results/ResultSheet";
import { result, run } from "../results/experiment";
import { showProblem } from "../ui/notices";
import { activity, rules, title, world } from "../world/player";
import { cullTargets, releaseTargets } from "./ActPanel";
import { shownValue } from "./SettingControl";

/** `valuesFor` is the setting and the world that the values were suggested or typed for. */
const form = signal({ vary: "", values: "", valuesFor: "", doseTurn: "50", show: "", runs: "20", turns: "200" });

function fill(changes: Partial<typeof form.value>): void {
  form.value = { ...form.value, ...changes };
}

function whole(text: string, least: number, what: string): number {
  if (!/^\d+$/.test(text.trim()) || Number(text) < least || Number(text) > 1e9) {
    throw new Error(`${what} must be a whole number from ${least} to a billion`);
  }
  return Number(text);
}

/** The settings that runs can differ in. A painted landscape fixes some of the world's. */
function useSettings(): Setting[] {
  const offered = useSignal<string[] | undefined>(undefined);
  const edits = useComputed(() => activity.value !== "restoring" && world.value.edits).value;
  useEffect(() => {
    ask({ do: "worldToRepeat" })
      .then(({ value: link }) => ask({ do: "describe", link }))
      .then(
        ({ value }) => value.settings.map(({ name }) => name),
        () => undefined,
      )
      .then((names) => (offered.value = names), showProblem);
  }, [edits]);
  return rules.value.settings.filter(
    ({ name, control }) => !["names", "text"].includes(control.kind) && (offered.value?.includes(name) ?? true),
  );
}

export function ExperimentPanel(): JSX.Element {
  const { series, measures, measurable } = rules.value;
  const settings = useSettings();
  const doses = [
    ...cullTargets.value.map(({ name, label }) => ({
      name: `cull ${name} {}%`,
      label: `Cull of ${label}, in %`,
      values: "0, 50, 90, 99",
    })),
    ...releaseTargets.value.map(({ name, label }) => ({
      name: `release ${name} {}`,
      label: `Release of ${label}`,
      values: "0, 10, 20, 40",
    })),
  ];
  const outcomes = [
    ...series.map(({ name, plural }) => ({ name, label: `Mean number of ${plural.toLowerCase()}` })),
    { name: "extinction", label: "How often a species dies out" },
    ...[...measures, ...measurable].map(({ name, label }) => ({ name, label: label.replace(" so far", "") })),
  ];
  const dose = doses.find(({ name }) => name === form.value.vary);
  const setting = dose
    ? undefined
    : (settings.find(({ name }) => name === form.value.vary) ??
      settings.findLast(({ isMain }) => isMain) ??
      settings[0]);
  const [vary, show] = [
    dose?.name ?? setting?.name ?? "",
    outcomes.find(({ name }) => name === form.value.show)?.name ?? outcomes[0]?.name ?? "",
  ];

  const valuesFor = `${title.value} ${vary}`;
  useEffect(() => {
    if (form.value.valuesFor !== valuesFor) {
      fill({ valuesFor, values: dose?.values ?? "" });
      const suggest = (values: string[]): unknown =>
        setting &&
        form.value.valuesFor === valuesFor &&
        !form.value.values &&
        fill({ values: values.map((value) => shownValue(setting, value)).join(", ") });
      // With no suggestion, she types her own values.
      ask({ do: "suggest", name: vary }).then(
        ({ value }) => suggest(value),
        () => undefined,
      );
    }
  }, [valuesFor]);

  const start = (): Promise<void> => {
    const { values, runs, turns, doseTurn } = form.value;
    if (!values.trim()) {
      throw new Error("type the values to try, with commas between them");
    }
    const from = dose ? whole(doseTurn, 0, "the dose’s turn") : 0;
    return run({
      vary: dose ? `${from} ${vary}` : vary,
      label: dose?.label,
      values,
      runs: whole(runs, 1, "the runs"),
      turns: whole(turns, 1, "the last turn"),
      from,
      show,
    });
  };
  const bind = <Key extends keyof typeof form.value>(key: Key): { value: string; onInput: (event: Event) => void } => ({
    value: form.value[key],
    onInput: ({ currentTarget }) => fill({ [key]: (currentTarget as HTMLInputElement).value }),
  });
  const options = (all: { name: string; label: string }[]): JSX.Element[] =>
    all.map(({ name, label }) => <option value={name}>{label}</option>);
  return (
    <>
      <p class="hint">
        One run can be luck, so try each value many times. Runs start afresh, with your rules and the rocks and habitats
        that you have painted.
      </p>
      <div class="form">
        <label for="vary">Change</label>
        <select id="vary" {...bind("vary")} value={vary}>
          <optgroup label="A dose">{options(doses)}</optgroup>
          <optgroup label="A setting">{options(settings)}</optgroup>
        </select>
        {dose && <label for="dose-turn">At turn</label>}
        {dose && <input id="dose-turn" type="number" min={0} {...bind("doseTurn")} />}
        <label for="values">Values</label>
        <input id="values" spellcheck={false} {...bind("values")} />
        <label for="outcome">Measure</label>
        <select id="outcome" {...bind("show")} value={show}>
          {options(outcomes)}
        </select>
      </div>
      <div class="line">
        <label>
          <input id="runs" type="number" min={1} {...bind("runs")} /> runs of each,
        </label>
        <label>
          to turn <input id="turns" type="number" min={1} {...bind("turns")} />
        </label>
      </div>
      <RunButton label="Run" onRun={start} />
      {result.value && <ResultSheet result={result.value} />}
    </>
  );
}
