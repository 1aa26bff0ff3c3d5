// Reads the bytes of a frame's cells.

import type { Looks, Surface } from "./looks";

export const ROCK = 1;
export const FIRST_SPECIES = 2;
/** A cell's low bits say who is there, or else its level. */
export const LOW_BITS = 15;
export const MARK = 16;

/** A cell's high bits are its surface: twice its habitat, and 1 more for a plant. */
export function surfaceOf(looks: Looks, highBits: number): Surface {
  const land = looks.grounds[highBits >> 1] ?? looks.grounds[0];
  return (highBits & 1 ? land?.planted : land?.bare) ?? { colour: "#ffffff", texture: [] };
}
