// The work that is open: a world, or a lesson with its worlds. Whatever takes its place, it is kept
// first, and the browser's Back returns to it.

import { computed, effect, signal, untracked } from "@preact/signals";
import type { Link } from "../generated/protocol";
import { type Lesson, linkOfStep, readLesson, startingStep } from "../lessons/format";
import { dialog } from "../ui/Dialog";
import { problem, showNews, showProblem } from "../ui/notices";
import { messageOf } from "../ui/text";
import * as player from "../world/player";
import { hashOf, keysOfAddress, linkOfLesson, randomSeed, readLink, worldOf } from "./address";
import type { Answer, Homework, Item, World } from "./items";
import { moveReleasedWork } from "./released";
import { Slot, allKept, find, keep } from "./store";

const BETWEEN_SAVES = 1000;

/** It is there during a lesson. Its entry for the world in play is brought up to date by {@link openItem}. */
export const homework = signal<Homework | undefined>();
const lessonText = computed(() => homework.value?.lesson);
export const lesson = computed(() => (lessonText.value === undefined ? undefined : readLesson(lessonText.value)));
export const stepNumber = computed(() => homework.value?.step ?? 0);
export const step = computed(() => lesson.value?.steps[stepNumber.value]);
export const answer = computed((): Answer => homework.value?.answers[stepNumber.value] ?? NO_ANSWER);
/** It grows whenever other work is opened. */
export const openings = signal(0);

const NO_ANSWER: Answer = {};
let slot = new Slot();
let savedAt = 0;
let queue: Promise<unknown> = Promise.resolve();

/** Two clicks in quick succession must not replace the same work twice over. */
function inTurn(work: () => Promise<void>): Promise<void> {
  const done = queue.then(work);
  queue = done.catch(() => undefined);
  return done;
}

/** The open work, as it would be stored now. */
export function openItem(): Item {
  const [work, world] = [homework.value, player.world.value];
  if (!work || !lesson.value) {
    return { kind: "world", title: player.title.value, world };
  }
  const worlds = { ...work.worlds, [startingStep(lesson.value, work.step)]: world };
  return { kind: "homework", title: lesson.value.title, homework: { ...work, worlds } };
}

export function openId(): string {
  return slot.id;
}

function save(): void {
  if (player.world.value) {
    const id = slot.id;
    slot.save(openItem());
    savedAt = performance.now();
    if (slot.id !== id && (history.state as { id?: string } | null)?.id === id) {
      history.replaceState({ id: slot.id }, "");
    }
  }
}

interface Arrival {
  /** The stored item that it is. */
  id?: string;
  /** Whether it is worth keeping before it is changed, as a link's or a preset's world is not. */
  isOwn?: boolean;
  /** Whether the browser has already moved to its address. */
  isAtAddress?: boolean;
}

function arrive(work: Homework | undefined, link: Link, { id, isOwn, isAtAddress }: Arrival): void {
  [slot, homework.value, dialog.value] = [new Slot(id), work, undefined];
  openings.value++;
  if (!isOwn) {
    slot.startFrom(openItem());
  }
  const address = location.pathname + (player.world.value.saved && !work ? "" : (hashOf(link) ?? ""));
  // An address that was typed stays as it is, so that it can still be handed on.
  history[isAtAddress ? "replaceState" : "pushState"]({ id: slot.id }, "", isAtAddress ? undefined : address);
}

export function openWorld(world: World, arrival: Arrival = {}): Promise<void> {
  return inTurn(() => (save(), player.open(world, () => arrive(undefined, world.link, arrival))));
}

export function openPreset(name: string): Promise<void> {
  return openWorld(worldOf([["preset", name]]));
}

function worldOfStep(work: Homework, taught: Lesson): World {
  return work.worlds[startingStep(taught, work.step)] ?? worldOf(linkOfStep(taught, work.step), work.seed);
}

export function openHomework(work: Homework, arrival: Arrival = {}): Promise<void> {
  return inTurn(async () => {
    const [taught, link] = [readLesson(work.lesson), await linkOfLesson(work.lesson)];
    const within = { ...work, step: Math.min(work.step, taught.steps.length - 1) };
    save();
    await player.open(worldOfStep(within, taught), () => arrive(within, link, arrival));
  });
}

export function startLesson(text: string, seed = randomSeed(), arrival: Arrival = {}): Promise<void> {
  return openHomework({ lesson: text, pupil: "", seed, step: 0, answers: {}, worlds: {} }, arrival);
}

/** Opens a stored world or homework. */
export async function openKept(id: string, isAtAddress = false): Promise<void> {
  save();
  const item = find(id)?.item;
  if (item?.kind === "world") {
    await openWorld(item.world, { id, isAtAddress });
  } else if (item?.kind === "homework") {
    await openHomework(item.homework, { id, isAtAddress });
  }
}

/** Leaves a lesson for the latest world of free play, or else the garden. */
export function playFreely(): Promise<void> {
  const latest = allKept().find(({ item }) => item.kind === "world" && !item.title.startsWith(FROM_LESSON));
  return latest ? openKept(latest.id) : openPreset("garden");
}

export function goToStep(number: number): Promise<void> {
  return inTurn(async () => {
    const [work, taught] = [homework.value, lesson.value];
    if (work && taught?.steps[number]) {
      const left = startingStep(taught, work.step);
      // An answer or a result can still arrive while the engine starts the next world.
      const go = (old: World): void => changeHomework({ step: number, worlds: { ...work.worlds, [left]: old } });
      player.pause();
      await (startingStep(taught, number) === left
        ? go(player.world.value)
        : player.open(worldOfStep({ ...work, step: number }, taught), go));
    }
  });
}

export function changeHomework(changes: Partial<Homework>): void {
  homework.value &&= { ...homework.value, ...changes };
}

export function changeAnswer(changes: Answer, number = stepNumber.value): void {
  const answers = homework.value?.answers;
  changeHomework({ answers: { ...answers, [number]: { ...answers?.[number], ...changes } } });
}

const FROM_LESSON = "From the lesson";

function withoutSeed(link: Link): Link {
  return link.filter(([key]) => key.toLowerCase() !== "seed");
}

/**
 * Puts another world in the place of this one, within the lesson if there is one. `isTweak` says that
 * one setting is being changed, which needs no copy of a world that has yet to be played.
 */
function replaceWorld(start: (onStart: player.OnStart) => Promise<void>, isTweak = false): Promise<void> {
  return inTurn(() => {
    save();
    return start((old) => {
      const hasWork = old.edits.length > 0 || old.notebook !== undefined;
      const isUnplayed = !hasWork && old.lastTurn <= (firstWorldOfStep("0")?.lastTurn ?? 0);
      const { link, edits, lastTurn } = player.world.value;
      if (isUnplayed && isTweak) {
        history.replaceState(history.state, "", homework.value ? undefined : location.pathname + (hashOf(link) ?? ""));
      } else if (!homework.value) {
        const isOwn = edits.length > 0 || lastTurn > 0 || withoutSeed(link).some(([key]) => key !== "preset");
        arrive(undefined, link, { isOwn });
      } else if (!isUnplayed || withoutSeed(old.link).join() !== withoutSeed(link).join()) {
        const title = `${FROM_LESSON} “${lesson.value?.title}”, step ${stepNumber.value + 1}`;
        keep({ kind: "world", title, world: old });
      }
      if (hasWork) {
        showNews("The world that you had is in My work.");
      }
    });
  });
}

function firstWorldOfStep(seed: string): World | undefined {
  return lesson.value && worldOf(linkOfStep(lesson.value, stepNumber.value), seed);
}

/** A lesson's world starts as its step gives it. Any other keeps the rules in force. */
export function startAgain(): Promise<void> {
  return replaceWorld((onStart) => {
    const first = firstWorldOfStep(randomSeed());
    return first ? player.open(first, onStart) : player.restart([["seed", randomSeed()]], 0, onStart);
  });
}

export function restartWith(name: string, value: string): Promise<void> {
  return replaceWorld((onStart) => player.restart([[name, value]], firstWorldOfStep("0")?.turn ?? 0, onStart), true);
}

export function undo(): Promise<void> {
  return replaceWorld(async (onStart) => {
    const world = player.world.value;
    return world.edits.length > 0 ? player.open(player.undone(world), onStart) : undefined;
  });
}

/** Opens the work that this place in the browser's history had, or else what its address gives. */
async function openAddress(released?: string): Promise<void> {
  const keys = keysOfAddress();
  const isOpenable = ({ kind }: Item): boolean => kind === "world" || kind === "homework";
  const placed = (history.state as { id?: string } | null)?.id ?? released;
  const latest = (): string | undefined => allKept().find(({ item }) => isOpenable(item))?.id;
  const id = placed && find(placed) ? placed : keys.length === 0 && !placed ? latest() : undefined;
  try {
    if (id) {
      return await openKept(id, true);
    }
    const linked = await readLink(keys);
    const arrival = { isAtAddress: true };
    await ("lesson" in linked ? startLesson(linked.lesson, linked.seed, arrival) : openWorld(linked, arrival));
    if (keys.length === 0) {
      history.replaceState(history.state, "", hashOf(player.world.value.link));
    }
  } catch (cause) {
    if (!player.world.value) {
      await openWorld(worldOf([]), { isAtAddress: true });
    }
    showProblem(`${id ? "your earlier work cannot be opened" : "this link does not work"}: ${messageOf(cause)}`);
  }
}

export async function openDesk(): Promise<void> {
  await openAddress(moveReleasedWork());
  addEventListener("popstate", () => {
    problem.value = "";
    void openAddress();
  });
  addEventListener("pagehide", save);
  effect(() => {
    void [player.world.value, homework.value];
    const isMoving = ["playing", "seeking"].includes(player.activity.value);
    if (!isMoving || performance.now() - savedAt > BETWEEN_SAVES) {
      untracked(save);
    }
  });
}
