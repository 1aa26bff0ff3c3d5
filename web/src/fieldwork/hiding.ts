// Which cells of the world a pupil may see.

import { computed } from "@preact/signals";
import { LOW_BITS, ROCK } from "../art/cells";
import { cells, frame, rules } from "../world/player";
import { isCurrent, isInField, survey } from "./kit";
import type { Cell } from "./notebook";

const HABITAT_BITS = 0b1110_0000;

export const isHidden = computed(() => isInField.value && !survey.value?.isRevealed);

/** The open survey, if it has quadrats in the world as it is now. */
export const uncovered = computed(() => {
  const open = survey.value;
  return open && open.kind !== "recapture" && isCurrent(open.visit) ? open : undefined;
});

/** Where a square's cells are in the bytes of a frame, row by row. Then come their details, if it has any. */
export function placesOf([left, top]: Cell, side: number): number[] {
  const [[width, height], { stride }] = [rules.value.size, frame.value];
  const [columns, rows] = [Math.ceil(width / stride), Math.ceil(height / stride)];
  const places = Array.from({ length: side * side }, (_, index) => {
    const [x, y] = [(left + (index % side)) % width, (top + Math.floor(index / side)) % height];
    return Math.floor(y / stride) * columns + Math.floor(x / stride);
  });
  return cells.value.length > columns * rows ? [...places, ...places.map((place) => place + columns * rows)] : places;
}

/** The world's cells. While they are hidden, nothing alive is left in them outside the quadrats. */
export const visibleCells = computed(() => {
  const all = cells.value;
  if (!isHidden.value) {
    return all;
  }
  const drawn = rules.value.size.reduce((count, length) => count * Math.ceil(length / frame.value.stride), 1);
  const bare = all.map((cell, place) =>
    place < drawn ? (cell & HABITAT_BITS) | Number((cell & LOW_BITS) === ROCK) : 0,
  );
  const { quadrats = [], side = 0 } = uncovered.value ?? {};
  for (const place of quadrats.flatMap(({ corner }) => placesOf(corner, side))) {
    bare[place] = all[place] ?? 0;
  }
  return bare;
});
