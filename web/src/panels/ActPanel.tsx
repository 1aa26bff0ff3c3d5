// Culls and releases, at the turn on show or as the dose of an experiment.

import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { attempt, showNews } from "../ui/notices";
import { edit, frame, pause, rules } from "../world/player";

const [share, number] = [signal("90"), signal("20")];
const [cullChoice, releaseChoice] = [signal(""), signal("")];

export const cullTargets = computed(() => [
  { name: "all", label: "every species (a spray)" },
  ...rules.value.series.map(({ name, plural }) => ({ name, label: plural.toLowerCase() })),
]);
export const releaseTargets = computed(() => cullTargets.value.slice(1, rules.value.species + 1));

export async function act(action: string, label?: string): Promise<void> {
  pause();
  if (!(await edit({ do: "act", action }, label))) {
    throw new Error("that would change nothing");
  }
  showNews(`Done at turn ${frame.value.turn}.${frame.value.isAtEnd ? "" : " Press Play to see what follows."}`);
}

export function ActPanel(): JSX.Element {
  const culled = cullTargets.value.find(({ name }) => name === cullChoice.value)?.name ?? "all";
  const released = (
    releaseTargets.value.find(({ name }) => name === releaseChoice.value) ?? releaseTargets.value.at(-1)
  )?.name;
  const options = (targets: typeof cullTargets.value): JSX.Element[] =>
    targets.map(({ name, label }) => <option value={name}>{label}</option>);
  const checked = (text: string, most: number, what: string): string => {
    if (!(Number(text) > 0 && Number(text) <= most)) {
      throw new Error(what);
    }
    return text;
  };
  return (
    <>
      <div class="card stack">
        <div class="line">
          <label>
            Cull{" "}
            <input
              type="number"
              min={0}
              max={100}
              aria-label="Percent to cull"
              value={share}
              onInput={({ currentTarget }) => (share.value = currentTarget.value)}
            />{" "}
            % of
          </label>
          <select
            aria-label="What to cull"
            value={culled}
            onChange={({ currentTarget }) => (cullChoice.value = currentTarget.value)}
          >
            {options(cullTargets.value)}
          </select>
        </div>
        <button
          onClick={attempt(() =>
            act(`cull ${culled} ${checked(share.value, 100, "a cull must be of more than 0%, and at most 100%")}%`),
          )}
        >
          Cull now
        </button>
      </div>
      <div class="card stack">
        <div class="line">
          <label>
            Release{" "}
            <input
              type="number"
              min={1}
              aria-label="Number to release"
              value={number}
              onInput={({ currentTarget }) => (number.value = currentTarget.value)}
            />
          </label>
          <select
            aria-label="What to release"
            value={released}
            onChange={({ currentTarget }) => (releaseChoice.value = currentTarget.value)}
          >
            {options(releaseTargets.value)}
          </select>
        </div>
        <button
          onClick={attempt(() => act(`release ${released} ${checked(number.value, Infinity, "release at least 1")}`))}
        >
          Release now
        </button>
      </div>
      <p class="hint">The graph marks each change. Its dashed lines show what would have happened without it.</p>
    </>
  );
}
