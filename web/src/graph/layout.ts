// Scales, ticks and the room that words take.

export const FONT = "system-ui, 'Segoe UI', Roboto, sans-serif";
export const INK = "#22302a";
export const FAINT = "#56635c";
export const RULE = "#e3e7e0";

const MOST_UPRIGHT_STEPS = 8;

export type Scale = (value: number) => number;

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const ruler = document.createElement("canvas").getContext("2d");
const widths = new Map<string, number>();

/** The width of some text in a font of this size. */
export function widthOf(text: string, size: number): number {
  if (ruler && !widths.has(text)) {
    ruler.font = `100px ${FONT}`;
    if (widths.size > 2000) {
      widths.clear();
    }
    widths.set(text, ruler.measureText(text).width / 100);
  }
  return (widths.get(text) ?? 0) * size;
}

export function clipped(text: string, size: number, room: number): string {
  const share = room / widthOf(text, size);
  return share >= 1 ? text : `${text.slice(0, Math.max(Math.floor(text.length * share) - 2, 0))}…`;
}

export function wrapped(text: string, size: number, room: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(/\s+/).filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && widthOf(longer, size) <= room) {
      lines[lines.length - 1] = longer;
    } else {
      lines.push(clipped(word, size, room));
    }
  }
  return lines;
}

export function scale([from, to]: [number, number], start: number, end: number): Scale {
  return (value) => start + ((value - from) / (to - from || 1)) * (end - start);
}

/** The smallest of 1, 2 and 5 times a power of ten that is at least `least`. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((digit) => digit * power >= least) ?? 10);
}

/** Round values between two ends, with at most `most` steps between them. */
export function ticks([from, to]: [number, number], most: number, leastStep = 0): number[] {
  const step = Math.max(roundStep((to - from || 1) / Math.max(most, 1)), leastStep);
  const first = Math.ceil(from / step);
  const length = Math.floor(to / step + 1e-9) - first + 1;
  return Array.from({ length: length > 0 && length < 100 ? length : 0 }, (_, index) => (first + index) * step);
}

/** An axis from 0 that holds `highest`, and ends on a tick unless its top is fixed. */
export function upright(
  highest: number,
  most: number,
  areWhole: boolean,
  fixedTop?: number,
): { top: number; ticks: number[] } {
  // A low pane has ticks only at its ends, so its top can be close above the line.
  const isLow = most < 3;
  const step = Math.max(
    roundStep((highest || 1) / Math.min(isLow ? Infinity : most, MOST_UPRIGHT_STEPS)),
    areWhole ? 1 : 0,
  );
  const top = fixedTop ?? Math.max(Math.ceil(highest / step), 1) * step;
  const all = fixedTop ? ticks([0, top], 3) : ticks([0, top], 100, step);
  return { top, ticks: isLow ? [0, top] : all };
}
