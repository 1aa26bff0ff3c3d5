// Keeps each piece of work in the browser, under a key of its own.

import { signal } from "@preact/signals";
import * as v from "valibot";
import { Item } from "./items";

const PREFIX = "greenfly-2-";
const Stored = v.object({ time: v.number(), item: Item });

export interface Kept extends v.InferOutput<typeof Stored> {
  id: string;
}

/** It grows whenever any tab changes the store. */
const version = signal(0);
addEventListener("storage", () => version.value++);

/** The work that the browser had no room for, by its id. It lasts until the tab is closed. */
const unstored = new Map<string, string>();
export const hasUnstoredWork = signal(false);
addEventListener("beforeunload", (event) => void (hasUnstoredWork.value && event.preventDefault()));

function textOf(id: string): string | null {
  try {
    return unstored.get(id) ?? localStorage.getItem(PREFIX + id);
  } catch {
    return null;
  }
}

function write(id: string, text: string | null): void {
  try {
    unstored.delete(id);
    if (text === null) {
      localStorage.removeItem(PREFIX + id);
    } else {
      localStorage.setItem(PREFIX + id, text);
    }
  } catch {
    if (text !== null) {
      unstored.set(id, text);
    }
  }
  hasUnstoredWork.value = unstored.size > 0;
  version.value = version.peek() + 1;
}

export function find(id: string): Kept | undefined {
  try {
    return { id, ...v.parse(Stored, JSON.parse(textOf(id) ?? "")) };
  } catch {
    return undefined;
  }
}

/** All that is kept, with the latest first. */
export function allKept(): Kept[] {
  void version.value;
  const ids = new Set(unstored.keys());
  try {
    Object.keys(localStorage).forEach((key) => key.startsWith(PREFIX) && ids.add(key.slice(PREFIX.length)));
  } catch {
    // A browser that allows no storage has only the work of this visit.
  }
  return [...ids].flatMap((id) => find(id) ?? []).sort((a, b) => b.time - a.time);
}

export function remove(id: string): void {
  write(id, null);
  [...unstored].forEach(([waiting, text]) => write(waiting, text));
}

function newId(): string {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 10);
}

/** The place of one piece of work that this tab goes on changing. */
export class Slot {
  id: string;
  /** The stored text as this tab last saw it. */
  private seen: string | null;
  private saved = "";

  constructor(id?: string) {
    // Chromium can give a file that reads its storage while loading an empty one, which is never saved.
    [this.id, this.seen] = id === undefined ? [newId(), null] : [id, textOf(id)];
  }

  /** Until the item differs from this one, there is nothing to save. */
  startFrom(item: Item): void {
    this.saved = JSON.stringify(item);
  }

  /** If another tab has changed the work meanwhile, this tab's goes on as a copy, with a new id. */
  save(item: Item): void {
    const text = JSON.stringify(item);
    if (text !== this.saved) {
      this.id = [this.seen, null].includes(textOf(this.id)) ? this.id : newId();
      [this.saved, this.seen] = [text, `{"time":${Date.now()},"item":${text}}`];
      write(this.id, this.seen);
    }
  }
}

/** Keeps something that will not change again, and gives its id. */
export function keep(item: Item): string {
  const slot = new Slot();
  slot.save(item);
  return slot.id;
}
