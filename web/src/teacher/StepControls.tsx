// The forms for all that a step gives a pupil to use.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Link, Rules } from "../generated/protocol";
import { type Lesson, type Step, linkOfStep } from "../lessons/format";
import { capitalise, sentence } from "../ui/text";
import { ExperimentForm, type Props } from "./ExperimentForm";
import { Menu, type Option, Part, TextBox, Tick, Ticks, WholeBox } from "./fields";
import { rulesOf } from "./lesson-check";
import { actionsOf, brushesOf, linesOf, plainValue, splitAction } from "./menus";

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
  const option = options.find(({ name }) => name === picked.value);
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
      {options.length > 0 && (
        <div class="adder">
          <select
            aria-label={`To add to “${label}”`}
            value={option?.name ?? ""}
            onChange={({ currentTarget }) => (picked.value = currentTarget.value)}
          >
            <option value="">Pick one…</option>
            {options.map(({ name, label }) => (
              <option value={name}>{label}</option>
            ))}
          </select>
          <button
            class={option && "action"}
            aria-disabled={!option}
            onClick={() => option && (onChange([...rows, rowOf(option)]), (picked.value = ""))}
          >
            Add
          </button>
        </div>
      )}
    </fieldset>
  );
}

function Start({ step, rules, change }: Props): JSX.Element {
  const keys = linkOfStep({ title: "", world: {}, steps: [step] }, 0);
  const all = [
    { name: "turn", label: "First turn shown", value: "50" },
    ...rules.settings.map((setting) => ({ ...setting, value: plainValue(setting) })),
  ];
  const labelOf = ([key]: Link[number]): string => all.find(({ name }) => name === key)?.label ?? capitalise(key);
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
    <div class="halves">
      <div class="stack">
        {index > 0 && (
          <Part label="Start the world afresh" value={step.start} usual={{}} onChange={(start) => change({ start })} />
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
            options={GRAPHS.filter(
              ({ name }) => name !== "trait" || props.rules.series.some(({ inherits }) => inherits),
            )}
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
      </div>
      <div class="stack">
        {" "}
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
        <ExperimentForm {...props} />
      </div>
    </div>
  );
}
