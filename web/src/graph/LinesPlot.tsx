// Lines over time, in one pane or several.

import type { JSX } from "preact";
import { withCommas } from "../ui/text";
import type { Line, Lines } from "./data";
import { type Box, FAINT, INK, type Scale, clipped, scale, ticks, upright, widthOf } from "./layout";
import { AcrossName, Gridlines, Marks, UprightName, axisWidth } from "./parts";

const DASHES = [
  [2.5, 2],
  [0.1, 2],
  [5, 2, 0.1, 2],
  [7, 3],
  [1.2, 1.6],
];
/** Each is about two units across, and is drawn from its middle. */
const MARKERS = [
  "m-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
  "m0-1.3l1.2 2.2h-2.4z",
  "m-.9-.9h1.8v1.8h-1.8z",
  "m0-1.3l1.3 1.3-1.3 1.3-1.3-1.3z",
  "m0 1.3l1.2-2.2h-2.4z",
  "m-.4-1.2h.8v.8h.8v.8h-.8v.8h-.8v-.8h-.8v-.8h.8z",
  "m-1-1.2l2.2 1.2-2.2 1.2z",
  "m1-1.2l-2.2 1.2 2.2 1.2z",
  "m-1.3-.5h2.6v1h-2.6z",
];

function strokeOf({ colour, dashes, isFaint }: Line, em: number): JSX.IntrinsicElements["path"] {
  const pattern = dashes ? DASHES[(dashes - 1) % DASHES.length] : undefined;
  return {
    fill: "none",
    stroke: colour,
    "stroke-width": em / (dashes ? 8 : 6),
    "stroke-dasharray": pattern?.map((length) => (length * em) / 6).join(" "),
    opacity: isFaint ? 0.35 : 1,
  };
}

function Marker({ line, x, y, em }: { line: Line; x: number; y: number; em: number }): JSX.Element {
  const d = `M0 0${MARKERS[(line.marker ?? 0) % MARKERS.length]}`;
  return (
    <path
      d={d}
      transform={`translate(${x} ${y}) scale(${em / 3})`}
      fill={line.colour}
      stroke="#fff"
      stroke-width={0.25}
    />
  );
}

function pathOf({ first, values }: Line, x: Scale, y: Scale): string {
  let [path, isDown] = ["", false];
  values.forEach((value, index) => {
    path +=
      value === null
        ? ""
        : `${isDown ? "L" : "M"}${x(first + index).toFixed(1)} ${y(value).toFixed(1)}${isDown ? "" : "h0"}`;
    isDown = value !== null;
  });
  return path;
}

function Drawn({ line, x, y, em }: { line: Line; x: Scale; y: Scale; em: number }): JSX.Element {
  const { first, values, band, marker } = line;
  const edge = (side: 0 | 1): string[] =>
    (band ?? []).map((ends, index) => `${x(first + index).toFixed(1)} ${y(ends[side]).toFixed(1)}`);
  const every = Math.max(Math.round((7 * em) / (x(1) - x(0))), 1);
  const isMarked = (index: number): boolean => index === values.length - 1 || (first + index) % every === 0;
  return (
    <g>
      {band && band.length > 0 && (
        <path d={`M${[...edge(0), ...edge(1).reverse()].join("L")}z`} fill={line.colour} opacity={0.16} />
      )}
      <path d={pathOf(line, x, y)} {...strokeOf(line, em)} />
      {marker !== undefined &&
        values.flatMap((value, index) =>
          value !== null && isMarked(index) ? <Marker line={line} x={x(first + index)} y={y(value)} em={em} /> : [],
        )}
    </g>
  );
}

/** The key's entries, in rows. A line with its pane's name needs none. */
function keyOf({ panes }: Lines, width: number, em: number): { line: Line; x: number; row: number }[] {
  const lines = panes.flatMap(({ name, lines }) => lines.filter((line) => line.name && line.name !== name));
  let [x, row] = [0, 0];
  return [...new Map(lines.map((line) => [line.name, line])).values()].map((line) => {
    const room = widthOf(line.name, em) + 3.1 * em;
    [x, row] = x > 0 && x + room - em > width ? [room, row + 1] : [x + room, row];
    const isShared = lines.some(({ name, colour }) => name === line.name && colour !== line.colour);
    return { line: isShared ? { ...line, colour: FAINT } : line, x: x - room, row };
  });
}

function highestOf(lines: Line[]): number {
  const higher = (most: number, value: number | null): number => Math.max(most, value ?? 0);
  return lines
    .flatMap(({ values, band }) => [values.reduce(higher, 0), (band ?? []).map(([, high]) => high).reduce(higher, 0)])
    .reduce(higher, 0);
}

export function LinesPlot({ graph, room, em }: { graph: Lines; room: Box; em: number }): JSX.Element {
  const { panes, range, across } = graph;
  const key = keyOf(graph, room.right - em, em);
  const marks = graph.marks.filter(({ at }) => at >= range[0] && at <= range[1]);
  const top = room.top + (((key.at(-1)?.row ?? -1) + 1) * 1.3 + (marks.length > 0 ? 1.4 : 0)) * em;
  const bottom = Math.max(room.bottom - 2.7 * em, top + panes.length * em);
  const pitch = (bottom - top) / panes.length;
  const headroom = (name: string): number => Math.min((name ? 1.7 : 0.7) * em, pitch / 2);
  const axes = panes.map(({ name, lines, top: fixed }) => {
    const areWhole = lines.every(({ values }) => values.every((value) => Number.isInteger(value ?? 0)));
    return upright(highestOf(lines), (pitch - headroom(name)) / (1.7 * em), areWhole, fixed);
  });
  const box = {
    left: axisWidth(
      axes.flatMap((axis) => axis.ticks),
      em,
    ),
    right: room.right - 1.3 * em,
    top,
    bottom,
  };
  const x = scale(range, box.left, box.right);
  return (
    <g stroke-linejoin="round" stroke-linecap="round">
      {key.map(({ line, x: along, row }) => {
        const [start, y] = [along + em / 2, room.top + (row * 1.3 + 0.65) * em];
        return (
          <>
            {line.band && (
              <rect x={start} y={y - em / 2} width={1.8 * em} height={em} fill={line.colour} opacity={0.16} />
            )}
            <path d={`M${start} ${y}h${1.8 * em}`} {...strokeOf(line, em)} />
            {line.marker !== undefined && <Marker line={line} x={start + 0.9 * em} y={y} em={em} />}
            <text x={start + 2.2 * em} y={y + 0.33 * em} fill={INK}>
              {clipped(line.name, em, room.right - 3 * em)}
            </text>
          </>
        );
      })}
      <Marks marks={marks} x={x} box={box} em={em} />
      {panes.map(({ name, unit, lines }, index) => {
        const [ceiling, axis] = [top + index * pitch, axes[index] ?? { top: 1, ticks: [] }];
        const y = scale([0, axis.top], ceiling + pitch, ceiling + headroom(name));
        // Panes that follow one another with one unit share its name.
        const alike = [...panes.slice(index), undefined].findIndex((pane) => pane?.unit !== unit);
        return (
          <g>
            <Gridlines ticks={axis.ticks} y={y} box={box} em={em} />
            {panes[index - 1]?.unit !== unit && (
              <UprightName name={unit} top={ceiling} bottom={ceiling + alike * pitch} em={em} />
            )}
            {lines.map((line) => (
              <Drawn line={line} x={x} y={y} em={em} />
            ))}
            <text
              x={box.left + 0.3 * em}
              y={ceiling + headroom(name) - 0.35 * em}
              fill={INK}
              font-weight="600"
              stroke="#fff"
              stroke-width={em / 3}
              paint-order="stroke"
            >
              {clipped(name, 1.1 * em, box.right - box.left)}
            </text>
          </g>
        );
      })}
      {ticks(range, (box.right - box.left) / (4 * em), 1).map((tick) => (
        <>
          <path d={`M${x(tick)} ${bottom}v${em / 4}`} stroke={FAINT} />
          <text x={x(tick)} y={bottom + 1.2 * em} text-anchor="middle" fill={FAINT}>
            {tick < 10_000 ? tick : withCommas(tick)}
          </text>
        </>
      ))}
      <AcrossName name={across} box={box} em={em} />
      <rect
        class="plot"
        x={box.left}
        y={top}
        width={Math.max(box.right - box.left, 0)}
        height={bottom - top}
        fill="none"
      />
    </g>
  );
}
