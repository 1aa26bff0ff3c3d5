// Draws a world whose cells are too small for figures, with one pixel for each.

import { FIRST_SPECIES, LOW_BITS, MARK, ROCK, surfaceOf } from "./cells";
import { channels, keptClear, spreadOut } from "./colour";
import { ROCK_COLOUR } from "./grounds";
import type { Looks } from "./looks";
import { PAINT_COLOUR } from "./pictures";

/** A dot has no shape or outline, and its hue is hard to see, so it must differ by this much in lightness. */
const GAP = 0.12;

/** Returns a function that gives the colour of a cell, from its two bytes. */
export function dotColours(looks: Looks): (cell: number, level: number) => string {
  const hasPlants = looks.lineColours.length > looks.creatures.length;
  const grounds = looks.grounds.flatMap(({ bare, planted }) => (hasPlants ? [bare, planted] : bare));
  const fixed = grounds.map((ground) => ground.colour);
  // A species with a trait keeps its whole range, and the others make room around the middle of it.
  const middles = looks.creatures.map((_, species) => looks.levelColour(species, 8));
  // There is room for only so many steps of lightness. Beyond that, hue must help.
  const isCrowded = middles.length > 4 || fixed.length > 4;
  const colours = spreadOut(middles, isCrowded ? { gap: 0.08, fixed } : { gap: GAP, tint: 0, fixed });
  const rock = keptClear(ROCK_COLOUR, [...fixed, ...colours], GAP);
  return (cell, level) => {
    const ground = surfaceOf(looks, cell >> 4).colour;
    const species = (cell & LOW_BITS) - FIRST_SPECIES;
    const creature = looks.creatures[species];
    if (!creature) {
      return (cell & LOW_BITS) === ROCK ? rock : ground;
    }
    const plain = creature.range[0] === creature.range[1] ? colours[species] : undefined;
    const colour = level & MARK ? PAINT_COLOUR : (plain ?? looks.levelColour(species, level));
    return keptClear(colour, [ground], creature.isCamouflaged ? GAP / 3 : GAP, 0);
  };
}

function pixelOf(colour: string): number {
  return new Int32Array(Uint8Array.of(...channels(colour), 255).buffer)[0] ?? 0;
}

/** These loops meet a million cells in a frame, so they have no calls or tests in them. */
function lookUp(palette: Int32Array, cells: Uint8Array, levels: Uint8Array, pixels: Int32Array): void {
  if (levels.length) {
    for (let index = 0; index < pixels.length; index++) {
      pixels[index] = palette[(cells[index] ?? 0) | ((levels[index] ?? 0) << 8)] ?? 0;
    }
  } else {
    for (let index = 0; index < pixels.length; index++) {
      pixels[index] = palette[cells[index] ?? 0] ?? 0;
    }
  }
}

export class Dots {
  readonly image: ImageData;
  private readonly pixels: Int32Array;
  /** It has a pixel for each pair of bytes, or 0 until that pair has been met. */
  private readonly palette = new Int32Array(256 * 2 * MARK);
  private readonly colourOf: (cell: number, level: number) => string;

  constructor(looks: Looks, columns: number, rows: number) {
    this.image = new ImageData(columns, rows);
    this.pixels = new Int32Array(this.image.data.buffer);
    this.colourOf = dotColours(looks);
  }

  update(bytes: Uint8Array): void {
    const { pixels, palette } = this;
    const levels = bytes.subarray(pixels.length);
    lookUp(palette, bytes, levels, pixels);
    const firstUnknown = pixels.indexOf(0);
    for (let index = firstUnknown; firstUnknown >= 0 && index < pixels.length; index++) {
      const cell = bytes[index] ?? 0;
      const level = levels.length ? (levels[index] ?? 0) : 0;
      pixels[index] = palette[cell | (level << 8)] ||= pixelOf(this.colourOf(cell, level));
    }
  }
}
