// The controls that take samples.

import { useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { ask } from "../engine/engine";
import { attempt, showProblem, spoken } from "../ui/notices";
import { activity, frame, rules, step, world } from "../world/player";
import { Chips, NumberBox, SubjectChoice } from "./controls";
import { type Tool, changeKit, kit, middleOfField, sides, survey, tools } from "./kit";
import { catchAgain, catchAndMark, placeAtRandom } from "./sampling";

const TOOL_NAMES = { random: "At random", chosen: "By hand", transect: "Transect", recapture: "Mark and recapture" };

function QuadratControls(): JSX.Element {
  const { tool, side, gap } = kit.value;
  return (
    <>
      <div class="line">
        <label>
          Quadrat{" "}
          <select value={side} onChange={({ currentTarget }) => changeKit({ side: Number(currentTarget.value) })}>
            {sides.value.map((length) => (
              <option value={length}>{`${length} × ${length}`}</option>
            ))}
          </select>
        </label>
        {tool === "transect" && (
          <NumberBox label="Gap" value={gap} least={0} most={1000} onChange={(gap) => changeKit({ gap })} />
        )}
        {tool === "random" && (
          <span class="line">
            {[1, 10].map((more) => (
              <button class="action" data-repeats onClick={attempt(() => placeAtRandom(more))}>
                Place {more}
              </button>
            ))}
          </span>
        )}
      </div>
      {tool === "chosen" && <p class="hint">Click or tap the field wherever you want a quadrat.</p>}
      {tool === "transect" && <p class="hint">Click or tap the field at each end of your tape.</p>}
    </>
  );
}

function ClassicWarning(): JSX.Element | null {
  const isClassic = useSignal(false);
  const edits = useComputed(() => world.value.edits).value;
  useEffect(() => {
    ask({ do: "isClassic" }).then(({ value }) => (isClassic.value = value), showProblem);
  }, [edits, rules.value, activity.value === "still"]);
  return isClassic.value ? (
    <p class="hint">
      Marking gives this garden new luck from here on, because its usual engine cannot hold marks. Its rules stay the
      same, and Undo brings back its old future.
    </p>
  ) : null;
}

function CatchControls(): JSX.Element {
  const { wanted, wait, trapsAt } = kit.value;
  const study = survey.value?.kind === "recapture" ? survey.value : undefined;
  const isWaiting = activity.value === "seeking";
  const pass = async (): Promise<void> => {
    const from = frame.value.turn;
    await step(wait);
    if (frame.value.isAtEnd && frame.value.turn < from + wait) {
      throw new Error(`the world stopped at turn ${frame.value.turn}; catch again now, or start again`);
    }
    spoken.value = `It is now turn ${frame.value.turn}.`;
  };
  return (
    <>
      {rules.value.species > 1 && <SubjectChoice among={rules.value.series.slice(0, rules.value.species)} />}
      <div class="line">
        <NumberBox label="Catch" value={wanted} least={1} most={10_000} onChange={(wanted) => changeKit({ wanted })} />
        <Chips
          legend="Where to catch them"
          names={{ anywhere: "Anywhere", traps: "In traps" }}
          chosen={trapsAt ? "traps" : "anywhere"}
          onChoose={(where) => changeKit({ trapsAt: where === "traps" ? middleOfField() : null })}
        />
      </div>
      {trapsAt && <p class="hint">Click or tap the field to move the traps.</p>}
      <ClassicWarning />
      <div class="line">
        <button class="action" onClick={attempt(catchAndMark)}>
          Catch and mark
        </button>
      </div>
      <div class="line">
        <NumberBox label="Turns" value={wait} least={1} most={2000} onChange={(wait) => changeKit({ wait })} />
        <button class="action" onClick={attempt(pass)}>
          Wait
        </button>
        <button class="action" disabled={!study || isWaiting} onClick={attempt(() => study && catchAgain(study))}>
          Catch again
        </button>
      </div>
    </>
  );
}

export function KitControls(): JSX.Element {
  const offered = tools.value;
  const { tool } = kit.value;
  return (
    <div id="field-kit" class="stack">
      {offered.length > 1 && (
        <Chips
          legend="How to sample"
          names={Object.fromEntries(offered.map((one) => [one, TOOL_NAMES[one]]))}
          chosen={tool}
          onChoose={(tool: Tool) => changeKit({ tool })}
        />
      )}
      {tool === "recapture" ? <CatchControls /> : <QuadratControls />}
    </div>
  );
}
