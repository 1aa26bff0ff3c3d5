// The parts that every picture is made of. They are SVG paths in a square of side 100.

import { mix, shade } from "./colour";

/** A fixed colour, or one that follows the colour of the body. */
export type Tone = string | ((body: string) => string);

export interface Part {
  path: string;
  tone: Tone;
  /** A part with a width is a line, and one without is filled. */
  width?: number;
  /** A marking is cut to the shape before it, and has no outline. */
  isMarking?: boolean;
  /** It is left out of small pictures, where it would only blur them. */
  isFine?: boolean;
  isMirrored?: boolean;
}

export const INK = "#26201e";
export const CREAM = "#fff8ea";
export const PINK = "#f0a9a0";
export const LEAF = "#3f8a3c";
export const BODY: Tone = (body) => body;
export const DARK: Tone = (body) => mix(body, "#1c1420", 0.28);
export const DARKEST: Tone = (body) => mix(body, "#1c1420", 0.6);
export const LIGHT: Tone = (body) => shade(body, 0.3);
export const PALE: Tone = (body) => mix(body, CREAM, 0.72);

export function fill(tone: Tone, ...paths: string[]): Part[] {
  return paths.map((path) => ({ path, tone }));
}

export function line(tone: Tone, width: number, path: string): Part[] {
  return [{ path, tone, width }];
}

export function markings(...parts: Part[][]): Part[] {
  return parts.flat().map((part) => ({ ...part, isMarking: true }));
}

export function fine(...parts: Part[][]): Part[] {
  return parts.flat().map((part) => ({ ...part, isFine: true }));
}

/** The parts, and their reflections from left to right. */
export function pair(...parts: Part[][]): Part[] {
  return parts.flat().flatMap((part) => [part, { ...part, isMirrored: true }]);
}

function polar(radius: number, degrees: number, x: number, y: number): [number, number] {
  const angle = (degrees * Math.PI) / 180;
  return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
}

export function oval(x: number, y: number, across: number, down = across, degrees = 0): string {
  const [start, end] = [across, -across].map((radius) => polar(radius, degrees, x, y));
  const arc = `A${across} ${down} ${degrees} 0 1`;
  return `M${start}${arc} ${end}${arc} ${start}Z`;
}

/** Ovals that point outwards from a centre, as petals do. The first points up. */
export function petals(count: number, reach: number, length: number, width: number, x = 50, y = 50): string {
  const angles = Array.from({ length: count }, (_, index) => (index * 360) / count - 90);
  return angles.map((angle) => oval(...polar(reach, angle, x, y), length, width, angle)).join("");
}

export function star(points: number, outer: number, inner: number, x = 50, y = 50): string {
  const corner = (index: number): number[] => polar(index % 2 ? inner : outer, (index * 180) / points - 90, x, y);
  return `M${Array.from({ length: 2 * points }, (_, index) => corner(index)).join("L")}Z`;
}

export function eye(x: number, y: number, radius = 4): Part[] {
  const glint = oval(x + radius * 0.3, y - radius * 0.35, radius * 0.36);
  return [...fill(INK, oval(x, y, radius)), ...fine(fill("#ffffff", glint))];
}

/** An eye with a white, which shows on a dark head. */
export function wideEye(x: number, y: number, radius = 6): Part[] {
  return [...fill("#ffffff", oval(x, y, radius)), ...eye(x + radius * 0.12, y, radius * 0.62)];
}

export type Pen = CanvasRenderingContext2D;

function pathOf(part: Part): Path2D {
  const path = new Path2D();
  path.addPath(new Path2D(part.path), part.isMirrored ? { a: -1, e: 100 } : {});
  return path;
}

/** Draws a border around all of the parts together, which `drawParts` then covers the inside of. */
export function drawOutline(pen: Pen, parts: Part[], colour: string, width: number): void {
  Object.assign(pen, { lineCap: "round", lineJoin: "round", strokeStyle: colour });
  for (const part of parts.filter(({ isMarking, isFine }) => !isMarking && !isFine)) {
    // A full border would make legs and feelers clumsy.
    pen.lineWidth = part.width ? part.width + width * (part.width < 6 ? 0.5 : 2) : 2 * width;
    pen.stroke(pathOf(part));
  }
}

export function drawParts(pen: Pen, parts: Part[], body: string): void {
  let shape = new Path2D();
  for (const part of parts) {
    const path = pathOf(part);
    const colour = typeof part.tone === "string" ? part.tone : part.tone(body);
    pen.save();
    Object.assign(pen, { lineCap: "round", lineJoin: "round", fillStyle: colour, strokeStyle: colour });
    if (part.isMarking) {
      pen.clip(shape);
    } else {
      shape = path;
    }
    if (part.width) {
      pen.lineWidth = part.width;
      pen.stroke(path);
    } else {
      pen.fill(path);
    }
    pen.restore();
  }
}
