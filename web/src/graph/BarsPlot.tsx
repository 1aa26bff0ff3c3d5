// Bars with their intervals, or a histogram.

import type { JSX } from "preact";
import type { Bars } from "./data";
import { type Box, FAINT, INK, clipped, scale, upright, widthOf } from "./layout";
import { AcrossName, Gridlines, Marks, UprightName, axisWidth } from "./parts";

export function BarsPlot({ graph, room, em }: { graph: Bars; room: Box; em: number }): JSX.Element {
  const { bars, marks = [], isHistogram } = graph;
  const top = room.top + (marks.length > 0 ? 1.6 : 0.7) * em;
  const bottom = Math.max(room.bottom - 2.7 * em, top + em);
  const heights = bars.flatMap(({ value, interval, earlier }) => [value ?? 0, interval?.[1] ?? 0, earlier ?? 0]);
  const highest = heights.reduce((most, height) => Math.max(most, height), 0);
  const axis = upright(highest, (bottom - top) / (1.9 * em), heights.every(Number.isInteger));
  const box = { left: axisWidth(axis.ticks, em), right: room.right - em, top, bottom };
  const [x, y] = [scale([-0.5, bars.length - 0.5], box.left, box.right), scale([0, axis.top], bottom, top)];
  const pitch = Math.max(x(1) - x(0), 0.1);
  const width = isHistogram ? pitch * 0.94 : Math.min(pitch * 0.7, 6 * em);
  const widest = bars.reduce((most, { label }) => Math.max(most, widthOf(label, em)), 0);
  // Numbers can be left out, since the reader can tell what lies between. Names cannot.
  const every = bars.every(({ label }) => /^[\d-]|^$/.test(label)) ? Math.ceil((widest + em / 2) / pitch) : 1;
  return (
    <g>
      <Gridlines ticks={axis.ticks} y={y} box={box} em={em} />
      <UprightName name={graph.unit} top={top} bottom={bottom} em={em} />
      {bars.map(({ label, value, colour, interval, earlier }, index) => {
        const bar = (height: number): JSX.IntrinsicElements["rect"] => ({
          x: x(index) - width / 2,
          y: y(height),
          width,
          height: Math.max(bottom - y(height), 0),
        });
        const cap = (height: number): string => `M${x(index) - em / 3} ${y(height)}h${(2 * em) / 3}`;
        return (
          <g class="bar">
            {!!earlier && (
              <rect
                {...bar(earlier)}
                fill="#00000009"
                stroke={FAINT}
                stroke-width={em / 12}
                stroke-dasharray={em / 4}
                opacity={0.8}
              />
            )}
            {value !== null && <rect {...bar(value)} fill={colour} stroke={INK} stroke-opacity={0.45} />}
            {interval && (
              <path
                d={`${interval.map(cap).join("")}M${x(index)} ${y(interval[0])}V${y(interval[1])}`}
                stroke={INK}
                stroke-width={em / 8}
              />
            )}
            {value === null && (
              <text x={x(index)} y={bottom - em / 2} text-anchor="middle" fill={FAINT}>
                {clipped("no value", em, pitch)}
              </text>
            )}
            {index % every === 0 && (
              <text x={x(index)} y={bottom + 1.2 * em} text-anchor="middle" fill={FAINT}>
                {clipped(label, em, every * pitch)}
              </text>
            )}
          </g>
        );
      })}
      <AcrossName name={graph.across} box={box} em={em} />
      <Marks marks={marks} x={x} box={box} em={em} />
    </g>
  );
}
