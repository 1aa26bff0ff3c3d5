// The lesson that is being written. Each change is kept in My work at once.

import { signal } from "@preact/signals";
import { type Lesson, type Step, readLesson, writeLesson } from "../lessons/format";
import type { Item } from "../work/items";
import { Slot, keep } from "../work/store";

const NO_TITLE = "A lesson with no title";

interface Draft {
  lesson: Lesson;
  /** Until the first change it is the file as it came, so a built-in lesson keeps its short link. */
  text: string;
  /** Each step has a key that follows it when it moves. */
  keys: number[];
  removed: { step: Step; index: number }[];
}

// Nothing that reads it is drawn until a draft has started.
export const draft = signal(undefined as unknown as Draft);
let slot = new Slot();
let lastKey = 0;

function itemOf({ lesson, text }: Draft, note = ""): Item {
  return { kind: "lesson", title: (lesson.title.trim() || NO_TITLE) + note, text };
}

export function startDraft(text: string, id?: string): void {
  const lesson = readLesson(text);
  draft.value = { lesson, text, keys: lesson.steps.map(() => ++lastKey), removed: [] };
  slot = new Slot(id);
}

export function changeLesson(changes: Partial<Lesson>, others: Partial<Draft> = {}): void {
  const lesson = { ...draft.value.lesson, ...changes };
  draft.value = { ...draft.value, ...others, lesson, text: writeLesson(lesson) };
  slot.save(itemOf(draft.value));
}

export function changeStep(index: number, changes: Partial<Step>): void {
  changeLesson({ steps: draft.value.lesson.steps.map((step, at) => (at === index ? { ...step, ...changes } : step)) });
}

/** It is empty unless the world is a preset with no changes. */
export function presetOf(world: Lesson["world"]): string {
  return Object.keys(world).every((key) => key === "preset" || key === "seed") ? String(world.preset ?? "garden") : "";
}

export function changeWorld(wanted: Lesson["world"]): void {
  const old = draft.value.lesson.world;
  const world = old.seed === undefined ? wanted : { ...wanted, seed: old.seed };
  // A draft that is too large to read could never be opened again.
  readLesson(writeLesson({ ...draft.value.lesson, world }));
  if (!presetOf(old) && JSON.stringify(old) !== JSON.stringify(world)) {
    keep(itemOf(draft.value, ", with its earlier world"));
  }
  changeLesson({ world });
}

export function insertStep(index: number, step: Step): void {
  const { lesson, keys, removed } = draft.value;
  changeLesson(
    { steps: lesson.steps.toSpliced(index, 0, step) },
    { keys: keys.toSpliced(index, 0, ++lastKey), removed: removed.filter((gone) => gone.step !== step) },
  );
}

/** It can be put back from the forms, or after a reload from a copy in My work. */
export function removeStep(index: number): void {
  const { lesson, keys, removed } = draft.value;
  const gone = lesson.steps.filter((step, at) => at === index && Object.values(step).some(Boolean));
  if (gone.length > 0) {
    keep(itemOf(draft.value, `, before step ${index + 1} was removed`));
  }
  changeLesson(
    { steps: lesson.steps.toSpliced(index, 1) },
    { keys: keys.toSpliced(index, 1), removed: [...removed, ...gone.map((step) => ({ step, index }))] },
  );
}

export function moveStep(from: number, to: number): void {
  const moved = <Entry>(list: Entry[]): Entry[] =>
    list.toSpliced(from, 1).toSpliced(to, 0, ...list.slice(from, from + 1));
  if (to >= 0 && to < draft.value.keys.length) {
    changeLesson({ steps: moved(draft.value.lesson.steps) }, { keys: moved(draft.value.keys) });
  }
}
