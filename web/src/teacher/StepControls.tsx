// The forms for all that a step gives a pupil to use.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Link, Rules } from "../generated/protocol";
import { type Lesson, type Step, linkOfStep } from "../lessons/format";
import { sentence } from "../ui/text";
import { Menu, type Option, TextBox, Tick, Ticks, WholeBox } from "./fields";
import { rulesOf } from "./lesson-check";
import { actionsOf, brushesOf, dosesOf, linesOf, outcomesOf, splitAction, valuesOf } from "./menus";

const GRAPHS = [
  { name: "", label: "Whichever suits the world" },
  { name: "together", label: "The species together" },
  { name: "apart", label: "The species apart" },
  { name: "trait", label: "The trait’s histogram" },
];
const FIELDWORK = [
  { name: "quadrats", label: "Quadrats" },
  { name: "transect", label: "Transect" },
  { name: "recapture", label: "Mark and recapture" },
];
const DOSE_TURN = 50;

interface Props {
  step: Step;
  rules: Rules;
  change: (changes: Partial<Step>) => void;
}

/** A step's file leaves out a list that is empty. */
function orNone<Entry>(list: Entry[]): Entry[] | undefined {
  return list.length > 0 ? list : undefined;
}

interface RowsProps<Row> {
  label: string;
  rows: Row[] | undefined;
  options: Option[];
  rowOf: (option: Option) => Row;
  nameOf: (row: Row) => string;
  onChange: (rows: Row[] | undefined) => void;
  children: (row: Row, change: (row: Row) => void) => JSX.Element;
}

/** A list that grows by a pick from a menu. */
function Rows<Row>({ label, rows = [], options, rowOf, nameOf, onChange, children }: RowsProps<Row>): JSX.Element {
  const picked = useSignal("");
  const option = options.find(({ name }) => name === picked.value) ?? options[0];
  return (
    <fieldset class="field rows">
      <legend>{label}</legend>
      {rows.map((row, index) => (
        <div class="fields">
          {children(row, (changed) => onChange(rows.with(index, changed)))}
          <button aria-label={`Remove ${nameOf(row)}`} onClick={() => onChange(orNone(rows.toSpliced(index, 1)))}>
            Remove
          </button>
        </div>
      ))}
      {option && (
        <div class="adder">
          <select
            aria-label={`To add to “${label}”`}
            value={option.name}
            onChange={({ currentTarget }) => (picked.value = currentTarget.value)}
          >
            {options.map(({ name, label }) => (
              <option value={name}>{label}</option>
            ))}
          </select>
          <button onClick={() => onChange([...rows, rowOf(option)])}>Add</button>
        </div>
      )}
    </fieldset>
  );
}

function Start({ step, rules, change }: Props): JSX.Element {
  const keys = linkOfStep({ title: "", world: {}, steps: [step] }, 0);
  const all = [{ name: "turn", label: "First turn shown", value: "50" }, ...rules.settings];
  const labelOf = ([key]: Link[number]): string => all.find(({ name }) => name === key)?.label ?? key;
  return (
    <Rows
      label="Changes at its start"
      rows={keys}
      options={all.filter(({ name }) => !keys.some(([key]) => key === name))}
      rowOf={({ name }): Link[number] => [name, all.find((one) => one.name === name)?.value ?? ""]}
      nameOf={labelOf}
      onChange={(link) => change({ start: Object.fromEntries(link ?? []) })}
    >
      {(row, set) => (
        <TextBox
          label={labelOf(row)}
          rows={row[1].includes("\n") ? 4 : undefined}
          value={row[1]}
          onChange={(value) => set([row[0], value])}
        />
      )}
    </Rows>
  );
}

function Settings({ step, rules: { settings }, change }: Props): JSX.Element {
  const labelOf = ({ name }: { name: string }): string => settings.find((one) => one.name === name)?.label ?? name;
  return (
    <Rows
      label="Settings that pupils can change"
      rows={step.settings}
      options={settings
        .filter(({ name }) => !step.settings?.some((one) => one.name === name))
        .toSorted((a, b) => Number(b.isMain) - Number(a.isMain))}
      rowOf={({ name }): { name: string; label?: string } => ({ name })}
      nameOf={labelOf}
      onChange={(settings) => change({ settings })}
    >
      {(row, set) => (
        <TextBox
          label={labelOf(row)}
          placeholder="Your own words for it, if you like"
          value={row.label}
          onChange={(label) => set({ ...row, label: label || undefined })}
        />
      )}
    </Rows>
  );
}

function Actions({ step, rules, change }: Props): JSX.Element {
  const actions = actionsOf(rules);
  const filled = (name: string, amount = actions.find((one) => one.name === name)?.amount): string =>
    name.replace("{}", () => amount ?? "");
  return (
    <Rows
      label="Buttons"
      rows={step.actions}
      options={actions}
      rowOf={({ name, label }) => ({ label, action: filled(name) })}
      nameOf={({ label }) => label}
      onChange={(actions) => change({ actions })}
    >
      {(row, set) => {
        const [known, amount] = splitAction(row.action, rules) ?? [];
        return (
          <>
            <TextBox label="Words on the button" value={row.label} onChange={(label) => set({ ...row, label })} />
            <TextBox
              label={known ? `${known.label}: ${known.unit.toLowerCase()}` : "What it does"}
              value={amount ?? row.action}
              onChange={(typed) => set({ ...row, action: known ? filled(known.name, typed) : typed })}
            />
          </>
        );
      }}
    </Rows>
  );
}

function Experiment({ step: { experiment }, rules, change }: Props): JSX.Element {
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
    <Tick
      label="An experiment"
      value={!!experiment}
      onChange={(isOn) => change({ experiment: isOn ? usual : undefined })}
    />
  );
  if (!experiment) {
    return <>{tick}</>;
  }
  const set = (changes: Partial<typeof experiment>): void => change({ experiment: { ...experiment, ...changes } });
  const [, turn, dose] = /^(\d+) ([^;]*\{\}[^;]*)$/.exec(experiment.vary) ?? [];
  const moveDose = (to = 0): void =>
    set({ vary: `${to} ${dose}`, from: experiment.from === Number(turn) ? to : experiment.from });
  return (
    <>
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
    </>
  );
}

export function StepControls(given: Omit<Props, "rules"> & { lesson: Lesson; index: number }): JSX.Element {
  const { lesson, index, step, change } = given;
  const [rules, problem] = [useSignal<Rules | undefined>(undefined), useSignal("")];
  const link = linkOfStep(lesson, index);
  useEffect(() => {
    // While a change at its start is wrong, the menus are those of the lesson's own world.
    const own = linkOfStep({ ...lesson, steps: [] }, 0);
    rulesOf(link)
      .then(
        (found) => ((problem.value = ""), found),
        (cause: unknown) => ((problem.value = sentence(cause)), rulesOf(own)),
      )
      .then(
        (found) => (rules.value = found),
        () => undefined,
      );
  }, [JSON.stringify(link)]);
  const mistake = problem.value && <p class="mistake">This step’s world does not open. {problem.value}</p>;
  if (!rules.value) {
    return <>{mistake}</>;
  }
  const props = { step, change, rules: rules.value };
  return (
    <div class="stack">
      {index > 0 && (
        <Tick
          label="Start the world afresh"
          value={!!step.start}
          onChange={(isOn) => change({ start: isOn ? {} : undefined })}
        />
      )}
      {(index === 0 || step.start) && <Start {...props} />}
      {mistake}
      <div class="fields">
        <WholeBox
          label="Play until turn (0 for no Play)"
          placeholder="No limit"
          value={step.until}
          onChange={(until) => change({ until })}
        />
        <Menu
          label="Graph"
          options={GRAPHS.filter(({ name }) => name !== "trait" || props.rules.series.some(({ inherits }) => inherits))}
          value={step.graph ?? ""}
          onChange={(graph) => change({ graph: (graph || undefined) as Step["graph"] })}
        />
      </div>
      <Ticks
        label="Lines on the graph (all, if none is ticked)"
        options={linesOf(rules.value)}
        value={step.lines ?? []}
        onChange={(lines) => change({ lines: orNone(lines) })}
      />
      <div class="line ticks">
        <Tick label="Pupils pin a graph" value={!!step.pin} onChange={(pin) => change({ pin: pin || undefined })} />
        <Tick label="Offer the odds" value={!!step.odds} onChange={(odds) => change({ odds: odds || undefined })} />
      </div>
      <Settings {...props} />
      <Actions {...props} />
      <Ticks
        label="Brushes"
        options={brushesOf(rules.value)}
        value={step.brushes ?? []}
        onChange={(brushes) => change({ brushes: orNone(brushes) })}
      />
      <Ticks
        label="Fieldwork"
        options={FIELDWORK}
        value={step.fieldwork ?? []}
        onChange={(methods) => change({ fieldwork: orNone(methods) as Step["fieldwork"] })}
      />
      <Experiment {...props} />
    </div>
  );
}
