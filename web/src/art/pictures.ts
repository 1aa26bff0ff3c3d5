// Draws what can be in one cell. The pen has been scaled so that the cell's side is 100.

import { contrast, lightness, mix } from "./colour";
import { INK, type Part, type Pen, drawOutline, drawParts, fill, oval } from "./drawing";
import { ROCKS, ROCK_COLOUR } from "./grounds";
import type { Looks, Surface } from "./looks";

/** Each picture has this many variants, so that a crowd does not look printed. */
export const VARIANTS = 12;
export const PAINT_COLOUR = "#ff2fb4";

/** A cell with fewer pixels than this has no room for fine parts. */
const SMALLEST_DETAILED = 16;
const TILTS = [0, 0.26, -0.15];

function sideOf(pen: Pen): number {
  return 100 * pen.getTransform().a;
}

/** A dark outline shows on most grounds. A dark body on a dark ground needs a pale one. */
function outlineOf(body: string, ground: string): string {
  const dark = mix(body, INK, 0.68);
  return lightness(ground) < 0.6 && Math.max(contrast(body, ground), contrast(dark, ground)) < 2.6 ? "#f2eee4" : dark;
}

function drawOutlined(pen: Pen, parts: Part[], body: string, outline: string, side: number): void {
  const shown = parts.filter((part) => side >= SMALLEST_DETAILED || !part.isFine);
  drawOutline(pen, shown, outline, Math.max(2.2, 55 / side));
  drawParts(pen, shown, body);
}

export function drawSurface(pen: Pen, { colour, texture }: Surface, variant: number): void {
  pen.fillStyle = colour;
  pen.fillRect(0, 0, 100, 100);
  // In small cells, a strong texture would be mistaken for creatures.
  pen.globalAlpha = sideOf(pen) < SMALLEST_DETAILED ? 0.55 : 1;
  drawParts(pen, texture[variant % texture.length] ?? [], colour);
  pen.globalAlpha = 1;
}

export function drawRock(pen: Pen, ground: string, variant: number): void {
  drawOutlined(pen, ROCKS[variant % ROCKS.length] ?? [], ROCK_COLOUR, outlineOf(ROCK_COLOUR, ground), sideOf(pen));
}

interface Pose {
  species: number;
  level: number;
  ground: string;
  variant: number;
  /** A creature in a key is never camouflaged. */
  isInKey?: boolean;
}

export function drawCreature(pen: Pen, looks: Looks, { species, level, ground, variant, isInKey }: Pose): void {
  const creature = looks.creatures[species];
  if (!creature) {
    return;
  }
  const side = sideOf(pen);
  const body = looks.levelColour(species, level);
  const outline = mix(outlineOf(body, ground), ground, creature.isCamouflaged && !isInKey ? 0.68 : 0);
  const tilt = creature.figure.isFromAbove ? (TILTS[variant % TILTS.length] ?? 0) : 0;
  const size = (side < SMALLEST_DETAILED ? 1.02 : 0.95) - Math.abs(tilt) / 6;
  pen.save();
  pen.translate(50, 50);
  pen.scale(variant % 2 ? -size : size, size);
  pen.rotate(tilt);
  pen.translate(-50, -50);
  drawOutlined(pen, creature.figure.parts.flat(), body, outline, side);
  pen.restore();
}

/** The dab on a marked creature has a white ring and a dark one, so that it shows on any colour. */
export function drawPaint(pen: Pen): void {
  const pixel = 100 / sideOf(pen);
  const [radius, ring] = [Math.max(13, 2.5 * pixel), Math.max(4, 0.8 * pixel)];
  const dab = fill(PAINT_COLOUR, oval(47, 60, radius, 0.9 * radius, -25));
  drawOutline(pen, dab, INK, 1.5 * ring);
  drawOutline(pen, dab, "#ffffff", ring);
  drawParts(pen, dab, PAINT_COLOUR);
}
