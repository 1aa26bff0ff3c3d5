import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Setting } from "../generated/protocol";
import { rules, title } from "../world/player";
import { SettingControl } from "./SettingControl";

function controls(settings: Setting[]): JSX.Element[] {
  return settings.map((setting) => <SettingControl key={setting.name} setting={setting} />);
}

/** The settings that have been main, with their worlds. One that she sets to none or 0 must not vanish. */
const everMain = new Set<string>();

export function RulesPanel(): JSX.Element {
  const { settings } = rules.value;
  const isOpen = useSignal(false);
  const keyOf = ({ name }: Setting): string => `${title.value} ${name}`;
  settings.forEach((setting) => setting.isMain && everMain.add(keyOf(setting)));
  // The main settings are also under their owners, so that none moves away while it is being changed.
  return (
    <>
      {!isOpen.value && controls(settings.filter((setting) => everMain.has(keyOf(setting))))}
      <button aria-expanded={isOpen.value} onClick={() => (isOpen.value = !isOpen.value)}>
        {isOpen.value ? "Fewer settings" : "All settings"}
      </button>
      {isOpen.value &&
        [...new Set(settings.map(({ owner }) => owner))].map((owner) => (
          <section class="stack" key={owner}>
            <h2>{owner}</h2>
            {controls(settings.filter((setting) => setting.owner === owner))}
          </section>
        ))}
    </>
  );
}
