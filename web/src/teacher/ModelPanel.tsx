import type { JSX } from "preact";
import { worldOf } from "../work/address";
import { openWorld } from "../work/desk";

export function openModelText(text: string): Promise<void> {
  return openWorld(worldOf([["model", text]]), { isOwn: true });
}

export const ModelPanel: () => JSX.Element | null = () => null;
