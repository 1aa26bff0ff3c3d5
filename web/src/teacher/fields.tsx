// The boxes and menus of a teacher's forms.

import type { ComponentChildren, JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import { isSameName } from "../ui/text";

export interface Option {
  name: string;
  label: string;
}

/** Whether a lesson's name for something is this option. It may end with a new name, as in `Fish as Cod`. */
export function means({ name, label }: Option, written: string): boolean {
  return [written, written.replace(/ as .*/, "")].some((one) => isSameName(name, one) || isSameName(label, one));
}

interface Field<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

/** A label above its control, which is made for the label's id. */
function Labelled({ label, children }: { label: string; children: (id: string) => ComponentChildren }): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children(id)}
    </div>
  );
}

interface BoxProps extends Omit<Field<string>, "value"> {
  value?: string | undefined;
  placeholder?: string;
  suggestions?: string[];
  /** With these, it holds several lines. */
  rows?: number;
}

export function TextBox({ label, value = "", onChange, placeholder, suggestions, rows }: BoxProps): JSX.Element {
  const onInput = ({ currentTarget }: Event): void => onChange((currentTarget as HTMLInputElement).value);
  const shared = { value, placeholder, onInput, dir: "auto" as const, maxLength: 10_000 };
  return (
    <Labelled label={label}>
      {(id) =>
        rows ? (
          <textarea {...{ id, rows, ...shared }} />
        ) : (
          <>
            <input {...{ id, ...shared }} autocomplete="off" list={`${id}-list`} />
            <datalist id={`${id}-list`}>
              {suggestions?.map((name) => (
                <option value={name} />
              ))}
            </datalist>
          </>
        )
      }
    </Labelled>
  );
}

/** It takes only digits, so what it holds can always be stored. */
export function WholeBox(props: Field<number | undefined> & { placeholder?: string }): JSX.Element {
  const { label, value, onChange, placeholder } = props;
  const type = (box: HTMLInputElement): void => {
    if (/^\d{0,9}$/.test(box.value)) {
      onChange(box.value ? Number(box.value) : undefined);
    } else {
      box.value = String(value ?? "");
    }
  };
  return (
    <Labelled label={label}>
      {(id) => (
        <input
          {...{ id, placeholder }}
          inputMode="numeric"
          value={value ?? ""}
          onInput={({ currentTarget }) => type(currentTarget)}
        />
      )}
    </Labelled>
  );
}

/** A value that is not among the options is shown as it is written, so that it is not lost. */
export function Menu({ label, value, onChange, options }: Field<string> & { options: Option[] }): JSX.Element {
  const known = options.find(({ name }) => isSameName(name, value));
  return (
    <Labelled label={label}>
      {(id) => (
        <select id={id} value={known?.name ?? value} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
          {[...(known ? [] : [{ name: value, label: value }]), ...options].map(({ name, label }) => (
            <option value={name}>{label}</option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

export function Tick({ label, value, onChange }: Field<boolean>): JSX.Element {
  return (
    <label class="switch">
      <input type="checkbox" checked={value} onChange={() => onChange(!value)} />
      {label}
    </label>
  );
}

/** The tick for a part that can be left out. Ticking it again brings the part back as it was. */
export function Part<Value>({
  label,
  value,
  usual,
  onChange,
}: Field<Value | undefined> & { usual: Value }): JSX.Element {
  const last = useRef(value);
  last.current = value ?? last.current;
  return (
    <Tick label={label} value={!!value} onChange={(isOn) => onChange(isOn ? (last.current ?? usual) : undefined)} />
  );
}

/** A name that is not among the options is shown too, so that it can be unticked. */
export function Ticks({ label, value, onChange, options }: Field<string[]> & { options: Option[] }): JSX.Element {
  const unknown = value.filter((name) => !options.some((option) => means(option, name)));
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="line ticks">
        {[...options, ...unknown.map((name) => ({ name, label: name }))].map((option) => (
          <Tick
            label={option.label}
            value={value.some((name) => means(option, name))}
            onChange={(isOn) => onChange(isOn ? [...value, option.name] : value.filter((name) => !means(option, name)))}
          />
        ))}
      </div>
    </fieldset>
  );
}
