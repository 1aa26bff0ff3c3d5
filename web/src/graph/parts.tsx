// The parts that both kinds of graph have.

import type { JSX } from "preact";
import { withCommas } from "../ui/text";
import type { Lines } from "./data";
import { type Box, FAINT, INK, RULE, type Scale, clipped, widthOf } from "./layout";

/** With more marks than these, each is a tick and not a line. */
const MOST_MARK_LINES = 24;
const OWN_MARK = "#8a2be2";

export function axisWidth(ticks: number[], em: number): number {
  return Math.max(...ticks.map((tick) => widthOf(withCommas(tick), em)), 1.6 * em) + 1.9 * em;
}

export function Gridlines({ ticks, y, box, em }: { ticks: number[]; y: Scale; box: Box; em: number }): JSX.Element {
  return (
    <g text-anchor="end" fill={FAINT}>
      {ticks.map((tick) => (
        <>
          <path d={`M${box.left} ${y(tick)}H${box.right}`} stroke={tick === 0 ? FAINT : RULE} />
          <text x={box.left - 0.4 * em} y={y(tick) + 0.33 * em}>
            {withCommas(tick)}
          </text>
        </>
      ))}
    </g>
  );
}

export function UprightName({
  name,
  top,
  bottom,
  em,
}: {
  name: string;
  top: number;
  bottom: number;
  em: number;
}): JSX.Element {
  const size = Math.max(Math.min(em, (em * (bottom - top + em)) / widthOf(name, em)), 0.75 * em);
  return (
    <text
      transform={`translate(${em} ${(top + bottom) / 2}) rotate(-90)`}
      text-anchor="middle"
      fill={INK}
      font-size={size}
    >
      {clipped(name, size, bottom - top + 2 * em)}
    </text>
  );
}

export function AcrossName({ name, box, em }: { name: string; box: Box; em: number }): JSX.Element {
  return (
    <text x={(box.left + box.right) / 2} y={box.bottom + 2.35 * em} text-anchor="middle" fill={INK}>
      {clipped(name, em, box.right - box.left + 2 * em)}
    </text>
  );
}

/** Upright lines, with their names in a row above the box. The user's own get their names first. */
export function Marks({ marks, x, box, em }: { marks: Lines["marks"]; x: Scale; box: Box; em: number }): JSX.Element {
  const taken: [number, number][] = [];
  const size = 0.92 * em;
  const named = marks
    .toSorted((a, b) => Number(b.isOwn) - Number(a.isOwn))
    .map(({ at, text, isOwn }) => {
      const words = clipped(text, size, Math.min(box.right - box.left, 20 * em));
      const width = widthOf(words, size);
      const start = Math.max(Math.min(x(at) - width / 2, box.right - width), box.left);
      const isFree = taken.every(([from, to]) => start > to + em / 2 || start + width < from - em / 2);
      if (isFree) {
        taken.push([start, start + width]);
      }
      const [colour, end] = [
        isOwn ? OWN_MARK : FAINT,
        isOwn || marks.length <= MOST_MARK_LINES ? box.bottom : box.top + em / 2,
      ];
      return (
        <g class="mark" fill={colour}>
          <title>{text}</title>
          <path d={`M${x(at)} ${box.top}V${end}`} stroke={colour} stroke-width={em / (isOwn ? 8 : 12)} opacity={0.75} />
          {isOwn && <path d={`M${x(at) - 0.3 * em} ${box.top - 0.15 * em}h${0.6 * em}l${-0.3 * em} ${0.5 * em}z`} />}
          {isFree && (
            <text x={start} y={box.top - 0.45 * em} font-size={size}>
              {words}
            </text>
          )}
        </g>
      );
    });
  return <g>{named}</g>;
}
