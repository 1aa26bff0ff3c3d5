// The buttons and the slider that move through time.

import { computed, useComputed, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { IconButton } from "../ui/Icon";
import { Slider } from "../ui/Slider";
import { onSpace } from "../ui/gestures";
import { attempt } from "../ui/notices";
import { withCommas } from "../ui/text";
import * as desk from "../work/desk";
import { activity, frame, play, restored, rules, seek, step, stop, turnsASecond, world } from "./player";

const SPEEDS = { Slow: 2, Steady: 8, Quick: 30, Fast: 60, "Top speed": 1_000_000 };
/** In a larger world, single creatures cannot be followed, and waves need more speed. */
const MOST_CELLS_TO_FOLLOW = 5000;
/** A step of a lesson that plays to a later turn would be a long wait at a steady speed. */
const MOST_STEADY_TURNS = 120;

/** A new step or a typed rule starts a world just before she presses Play, which must not then be Pause. */
const offersPlay = computed(
  () =>
    activity.value === "still" || (activity.value === "restoring" && (!!desk.step.value || world.value.lastTurn === 0)),
);

const toggle = attempt(async () => {
  if (!offersPlay.value) {
    return stop();
  }
  await restored();
  const until = desk.step.value?.until ?? Infinity;
  if (frame.value.isAtEnd) {
    throw new Error("this world has stopped; press Start again, or go back a few turns and change something");
  } else if (until > 0) {
    await play(frame.value.turn < until ? until : Infinity);
  }
});

function Time(): JSX.Element {
  const { turn, lastTurn } = frame.value;
  return (
    <div id="time">
      <span id="turn">
        Turn <b translate={false}>{withCommas(turn)}</b>
      </span>
      <Slider
        id="time-slider"
        label="Turn"
        value={turn}
        max={lastTurn}
        onInput={attempt(seek)}
        onChange={attempt(seek)}
      />
    </div>
  );
}

export function Transport(): JSX.Element {
  const usualSpeed = useComputed(() => {
    const [columns, rows] = rules.value.size;
    const isLong = (desk.step.value?.until ?? 0) > MOST_STEADY_TURNS;
    return columns * rows > MOST_CELLS_TO_FOLLOW ? SPEEDS.Fast : isLong ? SPEEDS.Quick : SPEEDS.Steady;
  });
  useSignalEffect(() => void (turnsASecond.value = usualSpeed.value));
  useEffect(() => onSpace(toggle), []);
  const lastEdit = useComputed(() => world.value.edits.at(-1)?.turn).value;
  const isStill = offersPlay.value;
  const undo = lastEdit === undefined ? "Undo" : `Undo my changes at turn ${withCommas(lastEdit)}`;
  const hasPlay = desk.step.value?.until !== 0;
  return (
    <div id="transport" data-activity={activity.value}>
      <button class="small" onClick={attempt(desk.startAgain)}>
        Start again
      </button>
      <button
        class="small"
        aria-label={undo}
        title={undo}
        disabled={lastEdit === undefined}
        onClick={attempt(desk.undo)}
      >
        Undo
      </button>
      {hasPlay && (
        <>
          <IconButton shape="back" label="One turn back" repeats onClick={attempt(() => step(-1))} />
          <IconButton shape={isStill ? "play" : "pause"} label={isStill ? "Play" : "Pause"} isMain onClick={toggle} />
          <IconButton shape="forward" label="One turn on" repeats onClick={attempt(() => step(1))} />
          <select
            aria-label="Speed"
            value={turnsASecond.value}
            onChange={({ currentTarget }) => (turnsASecond.value = Number(currentTarget.value))}
          >
            {Object.entries(SPEEDS).map(([name, speed]) => (
              <option value={speed}>{name}</option>
            ))}
          </select>
          <Time />
        </>
      )}
    </div>
  );
}
