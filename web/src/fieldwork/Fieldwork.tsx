import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Step } from "../lessons/format";
import type { Notebook } from "./notebook";

/** While it is set, the overlay and the results below take the place of the counts, the graph and the brushes. */
export const isInField = signal(false);

export const Fieldwork: (props: { methods: NonNullable<Step["fieldwork"]> }) => JSX.Element | null = () => null;
export const FieldOverlay: () => JSX.Element | null = () => null;
export const FieldResults: () => JSX.Element | null = () => null;
export const NotebookSheet: (props: { notebook: Notebook }) => JSX.Element | null = () => null;
