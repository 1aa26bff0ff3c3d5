// The grid: drawing it, painting on it, and looking at one cell.

import { signal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Badge } from "../art/Badge";
import { Painter, SMALLEST_FIGURE } from "../art/painter";
import { ask } from "../engine/engine";
import { FieldOverlay } from "../fieldwork/FieldOverlay";
import { visibleCells } from "../fieldwork/hiding";
import { isInField } from "../fieldwork/kit";
import type { Story } from "../generated/protocol";
import { attempt, spoken } from "../ui/notices";
import { useSize } from "../ui/size";
import { step } from "../work/desk";
import type { Cell } from "../work/items";
import { brush } from "./Brushes";
import { activity, cells, edit, frame, looks, pause, rules } from "./player";
import { ARROWS, cellAt } from "./pointing";

/** A habitat's brush is about this share of the world's width. */
const BROAD_BRUSH = 1 / 14;

/** A little below the painter's smallest figure, shapes still show if they are drawn larger and shrunk. */
const [SMALLEST_SHRUNK_FIGURE, SHRUNK_FROM] = [6.5, 12];

const cursor = signal<Cell | undefined>();
/** A story is told of one turn, since the engine does not follow a creature from cell to cell. */
const told = signal<{ story: Story; cells: unknown } | undefined>();

async function look(at: Cell): Promise<Story> {
  cursor.value = at;
  const { value: story } = await ask({ do: "look", at });
  spoken.value = `Column ${at[0] + 1}, row ${at[1] + 1}: ${story.title}. ${story.sentences.join(" ")}`;
  return story;
}

async function use(from: Cell, to: Cell): Promise<void> {
  pause();
  if (brush.value) {
    const reach = brush.value.isBroad ? Math.min(Math.floor((rules.value.size[0] * BROAD_BRUSH) / 2), 20) : 0;
    await edit({ do: "paint", from, to, brush: brush.value.id, reach });
  } else {
    told.value = { story: await look(to), cells: cells.value };
  }
}

function press(event: KeyboardEvent): void {
  const [arrow, size] = [ARROWS[event.key], rules.value.size];
  if (arrow || event.key === "Enter") {
    event.preventDefault();
    const moved = (axis: 0 | 1): number =>
      Math.min(Math.max(cursor.value ? cursor.value[axis] + (arrow?.[axis] ?? 0) : size[axis] >> 1, 0), size[axis] - 1);
    const at: Cell = [moved(0), moved(1)];
    [cursor.value, told.value] = [at, undefined];
    attempt(() => (arrow ? look(at) : use(at, at)))();
  } else if (event.key === "Escape") {
    told.value = undefined;
  }
}

function Cursor(): JSX.Element | null {
  const [at, [columns, rows]] = [cursor.value, rules.value.size];
  if (!at || activity.value !== "still" || at[0] >= columns || at[1] >= rows) {
    return null;
  }
  const share = (part: number, whole: number): string => `${(100 * part) / whole}%`;
  const story = told.value?.cells === cells.value ? told.value.story : undefined;
  return (
    <>
      <div
        class={story ? "cursor looking" : "cursor"}
        style={{
          left: share(at[0], columns),
          top: share(at[1], rows),
          width: share(1, columns),
          height: share(1, rows),
        }}
      />
      {story && (
        <div class={at[1] < rows / 2 ? "story low" : "story"} key={story} onClick={() => (told.value = undefined)}>
          {story.species !== null && (
            <Badge looks={looks.value} series={story.species} level={story.level ?? undefined} />
          )}
          <p>
            <strong>{story.title}.</strong> {story.sentences.join(" ")}
          </p>
        </div>
      )}
    </>
  );
}

function Notice(): JSX.Element | null {
  const { notice, isAtEnd } = frame.value;
  // A lesson's world may be meant to stop, as an outbreak is.
  const advice = step.value ? "" : " Start again, or go back and change something.";
  const stopped = isAtEnd ? ` The world has stopped.${advice}` : "";
  const text = activity.value === "restoring" ? "Getting your world ready…" : (notice ?? "") + stopped;
  return text ? (
    <p id="notice" class={activity.value} key={text}>
      {text}
    </p>
  ) : null;
}

export function Field(): JSX.Element {
  const [room, canvas] = [useRef<HTMLDivElement>(null), useRef<HTMLCanvasElement>(null)];
  const [painter, strokeEnd] = [useRef<Painter>(null), useRef<Cell>(null)];
  const [roomWidth, roomHeight] = useSize(room);
  const { size } = rules.value;
  const [columns, rows] = size.map((side) => Math.ceil(side / frame.peek().stride)) as Cell;
  const fitting = Math.min(roomWidth / columns, roomHeight / rows) * devicePixelRatio;
  const shownSide = fitting >= SMALLEST_FIGURE ? Math.floor(fitting) : fitting;
  const side = fitting >= SMALLEST_SHRUNK_FIGURE && fitting < SMALLEST_FIGURE ? SHRUNK_FROM : shownSide;
  const [width, height] = [columns, rows].map((count) => Math.max(1, Math.round(count * side))) as Cell;
  const shown = (count: number): string => `${Math.max(1, Math.round(count * shownSide)) / devicePixelRatio}px`;

  const draw = useRef(() => {});
  draw.current = () => {
    if (canvas.current && cells.peek().length % (columns * rows) === 0) {
      (painter.current ??= new Painter(canvas.current)).draw(looks.peek(), columns, rows, visibleCells.peek());
    }
  };
  useLayoutEffect(() => draw.current(), [width, height, looks.value]);
  useSignalEffect(() => void (visibleCells.value && draw.current()));

  const drag = (event: PointerEvent): void => {
    const [to, from] = [cellAt(event), event.type === "pointerdown" ? undefined : strokeEnd.current];
    if (brush.value && event.buttons === 1 && (event.type === "pointerdown" || (from && from.join() !== to.join()))) {
      canvas.current?.setPointerCapture(event.pointerId);
      strokeEnd.current = to;
      attempt(use)(from ?? to, to);
    }
  };
  return (
    <div id="field" ref={room} style={{ "--shape": columns / rows }}>
      <div class="ground" style={{ width: shown(columns), height: shown(rows) }}>
        <canvas
          id="grid"
          ref={canvas}
          {...{ width, height }}
          class={brush.value ? "painting" : ""}
          inert={isInField.value}
          tabIndex={0}
          role="application"
          aria-label={`The world, ${size[0]} columns by ${size[1]} rows. The arrow keys move a cursor, and Enter looks or paints.`}
          onPointerDown={drag}
          onPointerMove={drag}
          onLostPointerCapture={() => (strokeEnd.current = null)}
          onClick={(event) => brush.value ?? attempt(use)(cellAt(event), cellAt(event))}
          onKeyDown={press}
        />
        {isInField.value ? (
          <FieldOverlay />
        ) : (
          <>
            <Cursor />
            <Notice />
          </>
        )}
      </div>
    </div>
  );
}
