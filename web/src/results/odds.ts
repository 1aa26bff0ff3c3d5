// Asks for futures while the world is still.

import { computed, effect, signal, untracked } from "@preact/signals";
import { ask } from "../engine/engine";
import type { Frame, Odds } from "../generated/protocol";
import { sentence } from "../ui/text";
import { step } from "../work/desk";
import { activity, frame } from "../world/player";

export const wantsOdds = signal(false);
export const offersOdds = computed(() => !step.value || step.value.odds === true);

/** The odds of a frame so far, or why it has none. */
const latest = signal<{ frame: Frame; odds: Odds | null; problem?: string } | undefined>();
const isShown = computed(() => wantsOdds.value && offersOdds.value && activity.value === "still");
export const forecast = computed(() =>
  isShown.value && latest.value?.frame === frame.value ? latest.value : undefined,
);

/** Only one request may wait, or a brush stroke would queue a slow one for each of its cells. */
const isAsking = signal(false);

async function askForMore(asked: Frame): Promise<void> {
  isAsking.value = true;
  latest.value = await ask({ do: "forecast" }).then(
    ({ value }) => ({ frame: asked, odds: value }),
    (problem: unknown) => ({ frame: asked, odds: null, problem: sentence(problem) }),
  );
  // A stroke's next cell gets its turn first.
  setTimeout(() => (isAsking.value = false));
}

effect(() => {
  if (isShown.value && !isAsking.value && !forecast.value?.problem && !forecast.value?.odds?.isComplete) {
    untracked(() => void askForMore(frame.value));
  }
});
