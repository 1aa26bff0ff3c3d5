// Turns the world in play into a lesson's world.

import { stringify } from "smol-toml";
import { ask } from "../engine/engine";
import type { Lesson } from "../lessons/format";
import { isSameName } from "../ui/text";
import { cells, frame, rules, world } from "../world/player";
import { modelInPlay } from "./model-changes";

/** What a cell holds is in the low bits of its byte: nothing, rock, and then each species. */
const OCCUPANT_BITS = 15;
const LETTERS = "abcdefgh";

/** The model, with a map of every creature on show. */
async function modelWithCreatures(): Promise<string> {
  const [model, [width, height], marks] = [await modelInPlay(), rules.value.size, `.#${LETTERS}`];
  const rowOf = (_: unknown, y: number): string =>
    Array.from(cells.value.subarray(y * width, (y + 1) * width), (cell) => marks[cell & OCCUPANT_BITS]).join("");
  const species = model.species.map((one, index) => ({ ...one, letter: LETTERS[index], count: 0 }));
  return stringify({ ...model, species, map: Array.from({ length: height }, rowOf).join("\n") });
}

/** It has no seed, so that each pupil gets a world of her own. */
export async function worldInPlay(): Promise<Lesson["world"]> {
  const hasPaintedCreatures = world.value.edits.some(({ edit }) => edit.do === "paint" && /^\d/.test(edit.brush));
  if (hasPaintedCreatures && frame.value.stride === 1) {
    return { model: await modelWithCreatures() };
  }
  const link = (await ask({ do: "worldToRepeat" })).value.filter(([key]) => !isSameName(key, "seed"));
  const keys = Object.fromEntries(link);
  // A link may repeat a key, which a table cannot.
  if (Object.keys(keys).length < link.length) {
    return { model: (await ask({ do: "modelText" })).value };
  }
  return "model" in keys ? keys : { preset: "garden", ...keys };
}
