// What lies over the grid: the mist, the quadrats, the tape and the traps. It takes the pointer and the keys.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { attempt, spoken } from "../ui/notices";
import { cells, rules } from "../world/player";
import { ARROWS, cellAt } from "../world/pointing";
import { isHidden, placesOf, uncovered } from "./hiding";
import { changeKit, cornerAround, kit, middleOfField, trapsAround } from "./kit";
import type { Cell } from "./notebook";
import { layTape, placeByHand } from "./sampling";

const JOBS = { chosen: "places a quadrat", transect: "pins an end of the tape", recapture: "moves the traps" };
/** More numbers than these would hide the ground. */
const MOST_NUMBERED = 40;

/** A square as a path. What hangs over an edge is drawn again at the opposite one. */
function square([left, top]: Cell, side: number): string {
  const starts = (start: number, length: number): number[] =>
    start + side > length ? [start, start - length] : [start];
  const [width, height] = rules.value.size;
  return starts(left, width)
    .flatMap((x) => starts(top, height).map((y) => `M${x} ${y}h${side}v${side}h${-side}z`))
    .join("");
}

/** It has a pale and a dark stroke, so that it shows on any ground. */
function Outline({ path, kind }: { path: string; kind: string }): JSX.Element {
  return (
    <g class={`outline ${kind}`}>
      <path d={path} />
      <path d={path} />
    </g>
  );
}

function Samples(): JSX.Element {
  const [width, height] = rules.value.size;
  const { quadrats = [], side = 0, isCounting } = uncovered.value ?? {};
  const paths = quadrats.map(({ corner }) => square(corner, side));
  const size = Math.max(width, height) / 40;
  return (
    <>
      <pattern id="mist" width={size} height={size} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
        <rect width={size} height={size} opacity={0.35} />
        <rect width={size / 3} height={size} fill="#8794a6" opacity={0.2} />
      </pattern>
      {isHidden.value && (
        <path fill="url(#mist)" fill-rule="evenodd" d={`M0 0H${width}V${height}H0z${paths.join("")}`} />
      )}
      <Outline kind="quadrat" path={paths.join("")} />
      {isCounting && <Outline kind="newest" path={paths.at(-1) ?? ""} />}
      {quadrats.length <= MOST_NUMBERED &&
        side >= 2 * size &&
        quadrats.map(({ corner: [x, y] }, index) => (
          <text x={x + size / 8} y={y + 0.9 * size} font-size={size} stroke-width={size / 4}>
            {index + 1}
          </text>
        ))}
    </>
  );
}

function placeInWords(at: Cell): string {
  const habitat = rules.value.habitats[(cells.value[placesOf(at, 1)[0] ?? 0] ?? 0) >> 5];
  return `Column ${at[0] + 1}, row ${at[1] + 1}${habitat ? `: ${habitat.name}` : ""}.`;
}

export function FieldOverlay(): JSX.Element {
  const [cursor, start, pressed] = [useSignal<Cell | undefined>(), useSignal<Cell | undefined>(), useRef<Cell>(null)];
  const [{ tool, side, trapsAt }, { size }] = [kit.value, rules.value];
  useEffect(() => void (cursor.value = start.value = undefined), [tool, size.join()]);
  const job = tool === "random" || (tool === "recapture" && !trapsAt) ? undefined : JOBS[tool];

  const use = attempt(async (at: Cell) => {
    const from = start.value;
    if (tool === "chosen") {
      await placeByHand(at);
    } else if (tool === "recapture") {
      changeKit({ trapsAt: at });
      spoken.value = "The traps are here.";
    } else if (from) {
      start.value = undefined;
      await layTape([from, at]);
    } else {
      [start.value, spoken.value] = [at, "The tape starts here. Now choose its other end."];
    }
  });
  const click = (event: MouseEvent): void => {
    const [at, from] = [cellAt(event), pressed.current];
    // A mouse can also drag a tape from end to end.
    if (tool === "transect" && from && Math.hypot(at[0] - from[0], at[1] - from[1]) >= side) {
      start.value = from;
    }
    pressed.current = null;
    if (event.detail < 2) {
      use(at);
    }
  };
  const press = (event: KeyboardEvent): void => {
    const [arrow, at] = [ARROWS[event.key], cursor.value ?? middleOfField()];
    const moved = (axis: 0 | 1): number =>
      Math.min(Math.max(at[axis] + (arrow?.[axis] ?? 0) * (event.shiftKey ? 1 : side), 0), size[axis] - 1);
    if (arrow) {
      event.preventDefault();
      cursor.value = [moved(0), moved(1)];
      spoken.value = placeInWords(cursor.value);
    } else if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      use(at);
    } else if (event.key === "Escape") {
      start.value = undefined;
    }
  };
  const controls: JSX.IntrinsicElements["div"] = {
    tabIndex: 0,
    role: "application",
    "aria-label": `The field. The arrow keys move a cursor, and Enter ${job}.`,
    onClick: click,
    onKeyDown: press,
    onFocus: ({ currentTarget }) => currentTarget.matches(":focus-visible") && (cursor.value ??= middleOfField()),
    onBlur: () => (cursor.value = undefined),
    onPointerDown: (event) => (pressed.current = cellAt(event)),
    onPointerMove: (event) => event.pointerType !== "touch" && (cursor.value = cellAt(event)),
    onPointerLeave: () => ([cursor.value, pressed.current] = [undefined, null]),
  };

  const frameAround = (at: Cell): string => {
    const traps = trapsAround(at);
    return tool === "recapture" ? square(traps.corner, traps.side) : square(cornerAround(at, side), side);
  };
  const middle = (at: Cell): string =>
    cornerAround(at, side)
      .map((edge) => edge + side / 2)
      .join(" ");
  const [at, from] = [job ? cursor.value : undefined, start.value ?? (tool === "transect" ? pressed.current : null)];
  return (
    <div id="field-overlay" {...(job ? controls : {})}>
      <svg viewBox={`0 0 ${size.join(" ")}`} preserveAspectRatio="none" aria-hidden="true">
        <Samples />
        {tool === "recapture" && trapsAt && <Outline kind="traps" path={frameAround(trapsAt)} />}
        {from && <Outline kind="newest" path={`${frameAround(from)}M${middle(from)}L${middle(at ?? from)}`} />}
        {at && <Outline kind="aim" path={frameAround(at)} />}
      </svg>
    </div>
  );
}
