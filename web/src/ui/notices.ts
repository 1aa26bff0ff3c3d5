// What the page tells the user: problems, news, and words for a screen reader.

import { signal } from "@preact/signals";
import { sentence } from "./text";

const NEWS_LASTS = 5000;

export const problem = signal("");
export const news = signal("");
export const spoken = signal("");
let newsTimer: number | undefined;

/** It stays until it is closed, or until the user tries something else. */
export function showProblem(cause: unknown): void {
  problem.value = sentence(cause);
}

/** It goes away by itself. */
export function showNews(text: string): void {
  news.value = text;
  clearTimeout(newsTimer);
  newsTimer = setTimeout(() => (news.value = ""), NEWS_LASTS);
}

/** Makes an event handler that shows its failure to the user. */
export function attempt<Given extends unknown[]>(work: (...given: Given) => unknown): (...given: Given) => void {
  return (...given) => {
    [problem.value, news.value] = ["", ""];
    (async () => work(...given))().catch(showProblem);
  };
}
