// Small controls that several parts of fieldwork use.

import type { JSX } from "preact";
import { showProblem } from "../ui/notices";
import { changeKit, kit } from "./kit";
import { number } from "./tables";

interface ChipsProps<Key> {
  legend: string;
  names: Partial<Record<Key & string, string>>;
  chosen: Key;
  onChoose: (key: Key) => void;
}

export function Chips<Key extends string>({ legend, names, chosen, onChoose }: ChipsProps<Key>): JSX.Element {
  return (
    <fieldset class="chips">
      <legend class="unseen">{legend}</legend>
      {(Object.keys(names) as Key[]).map((key) => (
        <label key={key}>
          <input type="radio" name={legend} checked={key === chosen} onChange={() => onChoose(key)} />
          {names[key]}
        </label>
      ))}
    </fieldset>
  );
}

interface NumberProps {
  label: string;
  value: number;
  least: number;
  most: number;
  onChange: (value: number) => void;
}

export function NumberBox({ label, value, least, most, onChange }: NumberProps): JSX.Element {
  const isGood = (box: HTMLInputElement): boolean => box.value !== "" && box.validity.valid;
  const refuse = (box: HTMLInputElement): void => {
    showProblem(`${label} must be a whole number from ${least} to ${number(most)}`);
    box.value = String(value);
  };
  return (
    <label>
      {label}{" "}
      <input
        type="number"
        min={least}
        max={most}
        value={value}
        onInput={({ currentTarget }) => isGood(currentTarget) && onChange(currentTarget.valueAsNumber)}
        onChange={({ currentTarget }) => isGood(currentTarget) || refuse(currentTarget)}
      />
    </label>
  );
}

/** Picks the species that she counts, estimates or marks. */
export function SubjectChoice({ among }: { among: { plural: string }[] }): JSX.Element {
  return (
    <label>
      Species{" "}
      <select
        value={kit.value.subject}
        onChange={({ currentTarget }) => changeKit({ subject: Number(currentTarget.value) })}
      >
        {among.map(({ plural }, index) => (
          <option value={index}>{plural}</option>
        ))}
      </select>
    </label>
  );
}
