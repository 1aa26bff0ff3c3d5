// The counts, and the graphs beneath them.

import { signal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { Badge } from "../art/Badge";
import { GraphView } from "../graph/GraphView";
import { pngOf } from "../graph/picture";
import { IconButton } from "../ui/Icon";
import { download } from "../ui/download";
import { attempt, spoken } from "../ui/notices";
import { withCommas } from "../ui/text";
import { activity, frame, looks, rules, seek, title } from "../world/player";
import { OddsTable } from "./OddsTable";
import { OutcomeChoice } from "./ResultSheet";
import { result, showOutcome } from "./experiment";
import { type View, chooseView, graphs, view, views } from "./graphs";
import { offersOdds, wantsOdds } from "./odds";

const VIEW_NAMES: Record<View, string> = {
  together: "Together",
  apart: "Apart",
  trait: "Trait",
  data: "Real counts",
  experiment: "Experiment",
};

/** The world and its graph fill the screen, for a projector. */
export const isLarge = signal(false);
document.addEventListener("fullscreenchange", () => (isLarge.value &&= !!document.fullscreenElement));
addEventListener("keydown", ({ key }) => (isLarge.value &&= key !== "Escape"));

function toggleLarge(): void {
  isLarge.value = !isLarge.value;
  // Where the browser refuses, the view still fills its window.
  (isLarge.value ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.())?.catch(
    () => undefined,
  );
}

function Counts(): JSX.Element {
  const [{ counts, row }, { series, habitats }] = [frame.value, rules.value];
  useSignalEffect(() => {
    if (activity.value === "still") {
      const { turn, counts, notice } = frame.value;
      const words = rules.value.series.map(({ plural }, index) => `${counts[index]} ${plural}`);
      spoken.value = `Turn ${turn}: ${words.join(", ")}. ${notice ?? ""}`;
    }
  });
  return (
    <ul id="counts" data-row={row} aria-label="The counts and the habitats">
      {series.map(({ plural }, index) => (
        <li key={plural}>
          <Badge looks={looks.value} series={index} />
          <span>
            {plural} <b translate={false}>{withCommas(counts[index] ?? 0)}</b>
          </span>
        </li>
      ))}
      {habitats.map(({ name }, index) => (
        <li key={`habitat ${name}`} class="habitat">
          <Badge looks={looks.value} habitat={index} />
          {name}
        </li>
      ))}
    </ul>
  );
}

function Graphs(): JSX.Element {
  const scrub = attempt((turn: number) => seek(Math.min(turn, frame.value.lastTurn)));
  return (
    <div id="graphs" class={view.value}>
      {graphs.value.map((graph) => {
        const isOfWorld = graph.kind === "lines" && !graph.caption;
        return <GraphView graph={graph} hasTitle={!isOfWorld} onPick={isOfWorld ? scrub : undefined} />;
      })}
    </div>
  );
}

export function Results(): JSX.Element {
  const save = async (): Promise<void> => download(`${title.value}.png`, await pngOf(graphs.value));
  return (
    <>
      <Counts />
      <Graphs />
      <OddsTable />
      <div id="graph-tools">
        {views.value.length > 1 && (
          <fieldset class="chips joined">
            <legend class="unseen">Which graph</legend>
            {views.value.map((one) => (
              <label key={one}>
                <input type="radio" name="view" checked={one === view.value} onChange={() => chooseView(one)} />
                {VIEW_NAMES[one]}
              </label>
            ))}
          </fieldset>
        )}
        {view.value === "experiment" && result.value ? (
          <OutcomeChoice result={result.value} onChoose={showOutcome} />
        ) : (
          offersOdds.value && (
            <label class="switch">
              <input type="checkbox" checked={wantsOdds.value} onChange={() => (wantsOdds.value = !wantsOdds.value)} />
              Show the odds
            </label>
          )
        )}
        <span class="line end">
          <IconButton shape="download" label="Download the graph" onClick={attempt(save)} />
          <IconButton
            shape={isLarge.value ? "smaller" : "larger"}
            label={isLarge.value ? "Leave full screen" : "Full screen"}
            onClick={toggleLarge}
          />
        </span>
      </div>
    </>
  );
}
