// The control for one setting, made from the crate's own table.

import { useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { Setting } from "../generated/protocol";
import { Slider } from "../ui/Slider";
import { attempt } from "../ui/notices";
import { restartWith } from "../work/desk";
import { edit, frame } from "../world/player";

const LARGEST_SIDE_ON_SLIDER = 500;

function from(first: number, last: number, step = 1): number[] {
  return Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, index) => first + index * step);
}

/** The values that a slider steps through. They are finer where small changes matter most. */
function stops({ control, value }: Setting): string[] {
  switch (control.kind) {
    case "turns": {
      const turns = [...from(control.least, 20), ...from(22, 40, 2), ...from(50, 120, 10), 150, 200, 255];
      return [...turns.map(String), ...(control.isOptional ? ["none"] : [])];
    }
    case "chance":
      return [0, 0.001, 0.005, 0.01, 0.05, 0.1, 0.5, ...from(1, 14), ...from(15, 100, 5)].map((share) => `${share}%`);
    case "share":
      return from(0, 100, 5).map((share) => `${share}%`);
    case "count":
      return [...new Set(from(0, 60).map((part) => Math.round(control.most * (part / 60) ** 2.5)))].map(String);
    default: {
      const [width = 1, height = 1] = value.split("x").map(Number);
      const sides = [...from(5, 50, 5), ...from(60, 100, 10), ...from(150, LARGEST_SIDE_ON_SLIDER, 50)];
      return sides.map((side) => `${side}x${Math.max(3, Math.round((side * height) / width))}`);
    }
  }
}

/** A chance is shown as a percentage. */
export function shownValue({ control }: Setting, value: string): string {
  return control.kind === "chance" ? `${Number((100 * Number(value)).toPrecision(12))}%` : value;
}

async function change({ name, label, restarts, control }: Setting, typed: string, isRenamed: boolean): Promise<void> {
  if (!typed.trim()) {
    throw new Error(
      `“${label}” needs a value${control.kind === "turns" && control.isOptional ? "; type none for no limit" : ""}`,
    );
  }
  if (control.kind === "chance" && !typed.includes("%") && Number(typed) !== 0) {
    throw new Error(`“${label}” is a percentage, so type it with a % sign, as in 25%`);
  }
  // Before the first turn, a change of rule is simply another start, unless an event at turn 0
  // could undo it.
  const { lastTurn, isEdited, events } = frame.value;
  const isUntouched = lastTurn === 0 && !isEdited && !events.some(({ turn }) => turn === 0);
  await (restarts || isUntouched
    ? restartWith(name, typed)
    : edit({ do: "set", name, value: typed }, isRenamed ? `${label}: ${typed}` : undefined));
}

export function SettingControl({
  setting: given,
  label,
}: {
  setting: Setting;
  label?: string | undefined;
}): JSX.Element {
  const [id, setting] = [useId(), { ...given, label: label ?? given.label }];
  const { control } = setting;
  // It is what the control shows while it is being moved or typed in.
  const pending = useSignal<string | undefined>(undefined);
  const hasPlayed = useComputed(() => frame.value.lastTurn > 0);
  const value = pending.value ?? shownValue(setting, setting.value);
  const set = attempt((typed: string) => {
    pending.value = typed;
    return change(setting, typed, label !== undefined).finally(
      () => (pending.value = pending.value === typed ? undefined : pending.value),
    );
  });
  const box = (props: JSX.IntrinsicElements["input"]): JSX.Element => (
    <input
      {...props}
      value={value}
      onInput={({ currentTarget }) => (pending.value = currentTarget.value)}
      onChange={({ currentTarget }) => set(currentTarget.value)}
    />
  );
  const input = (): JSX.Element => {
    switch (control.kind) {
      case "switch":
        return (
          <input id={id} type="checkbox" checked={value === "true"} onChange={() => set(String(value !== "true"))} />
        );
      case "text":
        return box({ id });
      case "choice":
        return (
          <select id={id} value={value} onChange={({ currentTarget }) => set(currentTarget.value)}>
            {control.choices.map((choice) => (
              <option value={choice}>{choice}</option>
            ))}
          </select>
        );
      case "names": {
        const has = (name: string): boolean => value.split(", ").includes(name);
        const toggle = (name: string): void =>
          set(control.choices.filter((one) => has(one) !== (one === name)).join(", ") || "none");
        return (
          <div class="line" role="group" aria-label={setting.label}>
            {control.choices.map((name) => (
              <label class="switch">
                <input type="checkbox" checked={has(name)} onChange={() => toggle(name)} />
                {name}
              </label>
            ))}
          </div>
        );
      }
      default: {
        const values = stops(setting);
        const place = values.findIndex((stop) => Number.parseFloat(stop) >= Number.parseFloat(value));
        const max = values.length - 1;
        return (
          <div class="slider">
            <Slider
              id={id}
              max={max}
              value={place < 0 ? max : place}
              valueText={value}
              onInput={(stop) => (pending.value = values[stop])}
              onChange={(stop) => set(values[stop] ?? "")}
            />
            {box({ "aria-label": `${setting.label}, exactly` })}
          </div>
        );
      }
    }
  };
  return (
    <div class={`setting ${control.kind}-setting`}>
      <label for={id}>{setting.label}</label>
      {input()}
      <span class="hint">
        {label === undefined && setting.hint}{" "}
        {setting.restarts && hasPlayed.value && "A change starts the world again."}
      </span>
    </div>
  );
}
