// The world in play: starting it, moving through time, and editing it.

import { batch, computed, signal } from "@preact/signals";
import { looksOf } from "../art/looks";
import { fromBase64 } from "../engine/base64";
import { type Answer, ask } from "../engine/engine";
import type { Bytes } from "../engine/messages";
import type { Frame, Link, Mark, Rules } from "../generated/protocol";
import { showProblem } from "../ui/notices";
import type { Edit, World } from "../work/items";

// Nothing that reads these three is drawn until the first world has started.
export const frame = signal(undefined as unknown as Frame);
export const rules = signal(undefined as unknown as Rules);
/** All that is needed to bring the world back. While that is being done, it is already whole. */
export const world = signal(undefined as unknown as World);

export const cells = signal<Bytes>(new Uint8Array());
export const looks = computed(() => looksOf(rules.value));
export const title = computed(() => rules.value.title || "Your own world");
export const activity = signal<"still" | "playing" | "seeking" | "restoring">("still");
export const turnsASecond = signal(8);

/** It grows whenever the user asks for something that ends the playing or the seeking. */
let cancelToken = 0;
let sought = 0;
/** With no edits to make again, the way to a far turn can be stopped like any other search. */
let canStopRestoring = false;

function begin(next: typeof activity.value): number {
  activity.value = next;
  return ++cancelToken;
}

/** The engine's words for a turn's changes, unless a lesson has its own for each of them. */
function named({ turn, text }: Mark): Mark {
  const { edits } = world.value;
  const last = edits.findLastIndex((step) => step.turn === turn);
  // An edit at an earlier turn dropped any that had been made at this one.
  const dropped = edits.findLastIndex((step, index) => index < last && step.turn < turn);
  const labels = edits.slice(dropped + 1, last + 1).flatMap((step) => (step.turn === turn ? [step.label] : []));
  return { turn, text: labels.length > 0 && labels.every(Boolean) ? labels.join("; ") : text };
}

function show({ value: answered, bytes }: Answer<Frame>): void {
  const hasLabels = world.value.edits.some(({ label }) => label);
  const value = hasLabels ? { ...answered, changes: answered.changes.map(named) } : answered;
  batch(() => {
    [frame.value, cells.value, rules.value] = [value, bytes, value.rules ?? rules.value];
    if (activity.value !== "restoring") {
      world.value = { ...world.value, turn: value.turn, lastTurn: value.lastTurn, changes: value.changes };
    }
  });
}

/** It returns false if the user has asked for something else meanwhile. */
async function travel(turn: number, token: number): Promise<boolean> {
  const isThere = (): boolean => frame.value.turn === turn || (frame.value.isAtEnd && turn > frame.value.turn);
  while (token === cancelToken && !(isThere() && frame.value.isSettled)) {
    show(await ask({ do: "goTo", turn, hurry: true }));
  }
  return token === cancelToken;
}

/** Does something that takes time, and leaves the world still unless the user has gone on to another. */
async function during(next: typeof activity.value, work: (token: number) => Promise<unknown>): Promise<void> {
  const token = begin(next);
  try {
    await work(token);
  } finally {
    if (token === cancelToken) {
      begin("still");
    }
  }
}

async function restore({ edits, lastTurn, turn = lastTurn }: World, token: number): Promise<void> {
  for (const step of [...edits, { lastTurn, turn, edit: undefined }]) {
    if (!(await travel(step.lastTurn, token)) || !(await travel(step.turn, token))) {
      return;
    }
    if (step.edit) {
      show(await ask(step.edit));
    }
  }
  // Undo cannot know the words for the changes that are left.
  if ((await travel(turn, token)) && edits.length > 0 && !world.value.changes) {
    world.value = { ...world.value, changes: frame.value.changes };
  }
}

/** It is called as another world starts, and is given the old one with any edit that was still on its way. */
export type OnStart = (old: World) => void;

/** Has the engine start another world. If it cannot, the old one stays. */
async function replace(
  request: { do: "open" | "restart"; link: Link },
  bytes: Bytes | undefined,
  worldOf: (first: Frame) => World,
  onStart: OnStart,
): Promise<void> {
  const unfinished = activity.value === "restoring" ? world.value : undefined;
  canStopRestoring = false;
  begin("restoring");
  const first = await ask(request, bytes).catch(async (problem: unknown) => {
    await (unfinished ? open(unfinished, () => undefined) : begin("still"));
    throw problem;
  });
  batch(() => {
    const old = world.value;
    world.value = worldOf(first.value);
    show(first);
    onStart(old);
    canStopRestoring = world.value.edits.length === 0;
    during("restoring", (token) => restore(world.value, token)).catch(showProblem);
  });
}

/** It returns once the world has started, and goes on making its edits again. */
export function open(wanted: World, onStart: OnStart): Promise<void> {
  const worldOf = ({ lastTurn: savedTurn }: Frame): World => ({
    ...wanted,
    turn: wanted.turn ?? savedTurn,
    // An edit drops the saved world's later turns.
    lastTurn: Math.max(wanted.lastTurn, wanted.edits.length > 0 ? 0 : savedTurn),
  });
  return replace({ do: "open", link: wanted.link }, fromBase64(wanted.saved ?? ""), worldOf, onStart);
}

/** Starts again with the rules in force and with these changes, and plays to `turn`. */
export function restart(changes: Link, turn: number, onStart: OnStart): Promise<void> {
  const worldOf = ({ link }: Frame): World => ({ link, edits: [], lastTurn: turn, turn });
  return replace({ do: "restart", link: changes }, undefined, worldOf, onStart);
}

/** The world without its latest turn's edits, which go together since one stroke of a brush is many. */
export function undone({ edits, ...rest }: World): World {
  const turn = edits.at(-1)?.turn;
  const kept = edits.findLastIndex((step) => step.turn !== turn) + 1;
  return {
    ...rest,
    edits: edits.slice(0, kept),
    turn,
    lastTurn: edits[kept]?.lastTurn ?? 0,
    changes: undefined,
  };
}

/** It says whether anything changed. Play goes on through an edit, but a search for another turn ends. */
export async function edit(change: Edit, label?: string): Promise<boolean> {
  if (activity.value === "restoring") {
    throw new Error("your world is still on its way; try again when it stops");
  }
  if (activity.value === "seeking") {
    begin("still");
  }
  const answer = await ask(change);
  batch(() => {
    if (answer.value.isChanged) {
      // Answers come in order, so the frame on show is the one just before the edit.
      const step = { turn: answer.value.turn, lastTurn: frame.value.lastTurn, edit: change, label };
      world.value = { ...world.value, edits: [...world.value.edits, step] };
    }
    show(answer);
  });
  if (activity.value === "still" && !answer.value.isSettled) {
    seek(answer.value.turn).catch(showProblem);
  }
  return answer.value.isChanged;
}

export async function seek(turn: number): Promise<void> {
  if (activity.value !== "restoring") {
    sought = Math.max(turn, 0);
    // A slider sends many turns, of which only the last is worth the work.
    await during("seeking", (token) => new Promise(requestAnimationFrame).then(() => travel(sought, token)));
  }
}

export async function step(turns: number): Promise<void> {
  if (activity.value === "restoring") {
    await restored();
  }
  return seek((activity.value === "seeking" ? sought : frame.value.turn) + turns);
}

/** While the engine falls short of the turn, it plays on as each frame is drawn. */
async function playTo(turn: number, token: number): Promise<void> {
  const [request, speed] = [{ do: "goTo", turn, hurry: false } as const, turnsASecond.value];
  let answer = await ask(request);
  while (answer.value.turn < turn && !answer.value.isAtEnd && token === cancelToken && speed === turnsASecond.value) {
    const next = ask(request);
    show(answer);
    answer = await next;
  }
  show(answer);
}

/** Plays until it is paused, the world stops, or it reaches the turn `until`. */
export async function play(until = Infinity): Promise<void> {
  if (activity.value === "restoring") {
    return;
  }
  await during("playing", async (token) => {
    let [owed, before] = [1, performance.now()];
    while (token === cancelToken && !frame.value.isAtEnd && frame.value.turn < until) {
      const next = new Promise(requestAnimationFrame);
      if (owed >= 1) {
        await playTo(Math.min(frame.value.turn + Math.floor(owed), until), token);
        owed %= 1;
      }
      await next;
      const now = performance.now();
      // Time spent in a hidden tab, or on a slow turn, is not made up.
      owed += (Math.min(now - before, 50) / 1000) * turnsASecond.value;
      before = now;
    }
    await travel(frame.value.turn, token);
  });
}

/** A world that is on its way goes on, or it would be left at the wrong turn. */
export function pause(): void {
  if (activity.value !== "restoring") {
    begin("still");
  }
}

/** It also gives up the way to a far turn. */
export function stop(): void {
  if (activity.value !== "restoring" || canStopRestoring) {
    begin("still");
  }
}

/** Waits until the engine has the whole of the world. */
export async function restored(): Promise<void> {
  while (activity.value === "restoring") {
    await new Promise(requestAnimationFrame);
  }
}
