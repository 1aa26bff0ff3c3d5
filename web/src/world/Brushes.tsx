// The brushes that paint the world.

import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { Badge } from "../art/Badge";
import { dialog } from "../ui/Dialog";
import { isSameName } from "../ui/text";
import { step } from "../work/desk";
import { looks, rules } from "./player";

interface Brush {
  /** It is what the engine calls the brush. */
  id: string;
  name: string;
  badge?: { series?: number; habitat?: number; isRock?: boolean };
  isBroad?: boolean;
}

/** A lesson's step offers only those that it names. */
const offered = computed((): Brush[] => {
  const { series, species, habitats } = rules.value;
  const hasStones = [...series, ...habitats].some(({ name }) => /stone|rock/i.test(name));
  const all: Brush[] = [
    ...series.map(({ name }, index) => ({
      id: index < species ? String(index) : "plant",
      name,
      badge: { series: index },
    })),
    ...habitats.map(({ name }, habitat) => ({ id: `habitat ${habitat}`, name, badge: { habitat }, isBroad: true })),
    { id: "rock", name: hasStones ? "Wall" : "Rock", badge: { isRock: true } },
    { id: "erase", name: "Erase" },
  ];
  const named = step.value && (step.value.brushes ?? []);
  return all.filter(({ id, name }) => named?.some((wanted) => isSameName(wanted, name) || wanted === id) ?? true);
});

const chosenName = signal("");
// The second click of a double click in a dialog would paint the world that was under it.
dialog.subscribe((shown) => shown && (chosenName.value = ""));
/** With none, a click looks at a cell, and a finger can still scroll the page. */
export const brush = computed(() => offered.value.find(({ id, name }) => id + name === chosenName.value));

export function Brushes(): JSX.Element | null {
  const choice = (name: string, value: string, badge?: Brush["badge"]): JSX.Element => (
    <label key={value}>
      <input
        type="radio"
        name="brush"
        checked={value === (brush.value ? chosenName.value : "")}
        onChange={() => (chosenName.value = value)}
      />
      {badge && <Badge looks={looks.value} {...badge} />}
      {name}
    </label>
  );
  return offered.value.length === 0 ? null : (
    <fieldset class="chips" id="brushes">
      <legend class="unseen">What a click on the world does</legend>
      {choice("Look", "")}
      {offered.value.map(({ id, name, badge }) => choice(name, id + name, badge))}
    </fieldset>
  );
}
