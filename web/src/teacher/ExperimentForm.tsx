// The form for a step's experiment.

import type { JSX } from "preact";
import type { Rules } from "../generated/protocol";
import type { Step } from "../lessons/format";
import { Menu, Part, TextBox, WholeBox } from "./fields";
import { dosesOf, outcomesOf, valuesOf } from "./menus";

const DOSE_TURN = 50;

export interface Props {
  step: Step;
  rules: Rules;
  change: (changes: Partial<Step>) => void;
}

export function ExperimentForm({ step: { experiment }, rules, change }: Props): JSX.Element {
  const doses = dosesOf(rules);
  const settings = rules.settings.filter(({ control }) => control.kind !== "names" && control.kind !== "text");
  const varying = (name: string): Pick<NonNullable<Step["experiment"]>, "vary" | "label" | "values" | "from"> => {
    const [dose, setting] = [doses.find((one) => one.name === name), settings.find((one) => one.name === name)];
    return dose
      ? {
          vary: `${DOSE_TURN} ${name}`,
          label: `${dose.label}: ${dose.unit.toLowerCase()}`,
          values: dose.values,
          from: DOSE_TURN,
        }
      : { vary: name, label: undefined, values: setting ? valuesOf(setting) : "", from: undefined };
  };
  const first = settings.findLast(({ isMain }) => isMain) ?? settings[0];
  const usual = { ...varying(first?.name ?? ""), runs: 20, turns: 200, show: rules.series[0]?.name ?? "" };
  const tick = (
    <Part label="An experiment" value={experiment} usual={usual} onChange={(experiment) => change({ experiment })} />
  );
  if (!experiment) {
    return <div class="stack">{tick}</div>;
  }
  const set = (changes: Partial<typeof experiment>): void => change({ experiment: { ...experiment, ...changes } });
  const [, turn, dose] = /^(\d+) ([^;]*\{\}[^;]*)$/.exec(experiment.vary) ?? [];
  const moveDose = (to = 0): void =>
    set({ vary: `${to} ${dose}`, from: experiment.from === Number(turn) ? to : experiment.from });
  return (
    <div class="stack">
      {tick}
      <div class="fields">
        <Menu
          label="It changes"
          options={[...doses, ...settings]}
          value={dose ?? experiment.vary}
          onChange={(name) => set(varying(name))}
        />
        {dose && <WholeBox label="At turn" placeholder="0" value={Number(turn) || undefined} onChange={moveDose} />}
        <TextBox label="Values, with commas" value={experiment.values} onChange={(values) => set({ values })} />
        <Menu
          label="It measures"
          options={outcomesOf(rules)}
          value={experiment.show}
          onChange={(show) => set({ show, show_label: undefined })}
        />
      </div>
      <div class="fields">
        <WholeBox label="Runs of each" value={experiment.runs || undefined} onChange={(runs = 0) => set({ runs })} />
        <WholeBox label="Count from turn" placeholder="0" value={experiment.from} onChange={(from) => set({ from })} />
        <WholeBox label="Last turn" value={experiment.turns || undefined} onChange={(turns = 0) => set({ turns })} />
      </div>
    </div>
  );
}
