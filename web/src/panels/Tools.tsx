// The tabs of free play.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Fieldwork } from "../fieldwork/Fieldwork";
import { survey } from "../fieldwork/kit";
import { ModelPanel } from "../teacher/ModelPanel";
import { openings } from "../work/desk";
import { ActPanel } from "./ActPanel";
import { ExperimentPanel } from "./ExperimentPanel";
import { RulesPanel } from "./RulesPanel";
import { SavePanel } from "./SavePanel";

const PANELS = {
  Rules: RulesPanel,
  Act: ActPanel,
  Experiment: ExperimentPanel,
  Fieldwork: () => <Fieldwork methods={["quadrats", "transect", "recapture"]} />,
  Model: ModelPanel,
  Save: SavePanel,
};
const TABS = Object.keys(PANELS) as (keyof typeof PANELS)[];
const tab = signal<keyof typeof PANELS>("Rules");

function press({ key }: KeyboardEvent): void {
  const move = { ArrowLeft: TABS.length - 1, ArrowRight: 1 }[key];
  if (move) {
    tab.value = TABS[(TABS.indexOf(tab.value) + move) % TABS.length] ?? "Rules";
    document.getElementById(`tab-${tab.value}`)?.focus();
  }
}

export function Tools(): JSX.Element {
  // A reload must not show her the answer to the survey that she is in the middle of.
  useLayoutEffect(() => void (survey.peek()?.isRevealed === false && (tab.value = "Fieldwork")), [openings.value]);
  const Panel = PANELS[tab.value];
  return (
    <>
      <div role="tablist" aria-label="Tools" onKeyDown={press}>
        {TABS.map((name) => (
          <button
            id={`tab-${name}`}
            role="tab"
            aria-selected={name === tab.value}
            aria-controls="panel"
            tabIndex={name === tab.value ? 0 : -1}
            onClick={() => (tab.value = name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div id="panel" class="panel stack" role="tabpanel" aria-labelledby={`tab-${tab.value}`} key={tab.value}>
        <Panel />
      </div>
    </>
  );
}
