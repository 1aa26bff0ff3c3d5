import type { JSX } from "preact";

export const HandIn: () => JSX.Element | null = () => null;
