// The notebook of the world in play, and how her next sample is to be taken.

import { computed, signal } from "@preact/signals";
import type { Traps } from "../generated/protocol";
import { frame, rules, world } from "../world/player";
import type { Cell, Kit, Notebook, Survey } from "./notebook";

export type Tool = Kit["tool"];

const EMPTY: Notebook = { surveys: [], kit: {} };

/** The tools that the page now offers. With none, there is no fieldwork. */
export const tools = signal<Tool[]>([]);
/** While it is set, the notebook takes the place of the counts, the graph and the brushes. */
export const isInField = computed(() => tools.value.length > 0);

export const notebook = computed(() => world.value.notebook ?? EMPTY);
export const survey = computed(() => notebook.value.surveys[notebook.value.open ?? -1]);
/** What the notebook shows of the open survey. */
export const view = signal<"samples" | "sums" | "truth">("samples");

/** The sides of a quadrat that this field has room for. */
export const sides = computed(() => [1, 2, 3, 4, 5, 8, 10, 20].filter((side) => side <= Math.min(...rules.value.size)));

export const kit = computed((): Kit => {
  const { size, species, series } = rules.value;
  const { tool: chosen, subject = 0, ...rest } = notebook.value.kit;
  const tool = tools.value.find((offered) => offered === chosen) ?? tools.value[0] ?? "random";
  const small = sides.value.filter((side) => side <= 5 && 5 * side <= Math.min(...size));
  const side = small.findLast((side) => side > 2 && size.every((length) => length % side === 0)) ?? small.at(-1) ?? 1;
  const isOffered = subject < (tool === "recapture" ? species : series.length);
  return {
    tool,
    subject: isOffered ? subject : 0,
    side: rest.side ?? side,
    gap: rest.gap ?? 0,
    wanted: rest.wanted ?? 50,
    wait: rest.wait ?? 10,
    trapsAt: rest.trapsAt ?? null,
  };
});

/** The top-left cell of the square that is nearest to being centred on a cell, and lies wholly on the grid. */
export function cornerAround(at: Cell, side: number): Cell {
  const start = (axis: 0 | 1): number => Math.max(Math.min(at[axis] - (side >> 1), rules.value.size[axis] - side), 0);
  return [start(0), start(1)];
}

export function trapsAround(at: Cell): Traps {
  const side = Math.ceil(Math.min(...rules.value.size) / 2);
  return { corner: cornerAround(at, side), side };
}

export function middleOfField(): Cell {
  return [rules.value.size[0] >> 1, rules.value.size[1] >> 1];
}

/** Whether the world on show is still the one that was sampled. */
export function isCurrent({ turn, counts }: Survey["visit"]): boolean {
  return turn === frame.value.turn && counts.join() === frame.value.counts.join();
}

export function changeNotebook(changes: Partial<Notebook>): void {
  world.value = { ...world.value, notebook: { ...notebook.value, ...changes } };
}

/** Another tool or size of quadrat cannot go on with the open survey, so that is closed. */
export function changeKit(changes: Partial<Kit>): void {
  const isClosing = "tool" in changes || "side" in changes;
  changeNotebook({ kit: { ...notebook.value.kit, ...changes }, open: isClosing ? undefined : notebook.value.open });
}

/** A survey keeps its `visit` through every change, so that finds it again after a wait. */
export function changeSurvey({ visit }: Survey, change: (latest: Survey) => Survey): void {
  const { surveys } = notebook.value;
  if (surveys.some((one) => one.visit === visit)) {
    changeNotebook({ surveys: surveys.map((one) => (one.visit === visit ? change(one) : one)) });
  }
}
