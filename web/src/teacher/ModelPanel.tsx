// What lives in the world, with the ways to change that.

import type { JSX } from "preact";
import { Badge } from "../art/Badge";
import { dialog } from "../ui/Dialog";
import { attempt, showNews } from "../ui/notices";
import { looks, pause, rules } from "../world/player";
import { editLesson } from "./LessonEditor";
import { editModel } from "./ModelEditor";
import { HabitatForm, PlantsForm, SpeciesForm } from "./ModelForms";
import { type Model, changeModel, removeHabitat, removeSeries } from "./model-changes";

/** The engine holds this many species, and as many habitats. */
const MOST = 8;

function row(name: string, badge: JSX.Element, remove?: (model: Model) => void): JSX.Element {
  const take = async (change: (model: Model) => void): Promise<void> => {
    await changeModel(change);
    showNews("The world has started again. The browser’s Back returns to the one that you had.");
  };
  return (
    <li key={name}>
      {badge}
      <span>{name}</span>
      {remove && (
        <button aria-label={`Remove ${name}`} onClick={attempt(() => take(remove))}>
          Remove
        </button>
      )}
    </li>
  );
}

function opener(label: string, form: JSX.Element): JSX.Element {
  return <button onClick={attempt(() => (pause(), (dialog.value = form)))}>{label}</button>;
}

export function ModelPanel(): JSX.Element {
  const { series, species, habitats } = rules.value;
  return (
    <>
      <ul class="parts" aria-label="The species and the habitats">
        {series.map(({ plural }, index) =>
          row(
            plural,
            <Badge looks={looks.value} series={index} />,
            species > 1 || index > 0 ? (model) => removeSeries(model, index) : undefined,
          ),
        )}
        {habitats.map(({ name }, index) =>
          row(name, <Badge looks={looks.value} habitat={index} />, (model) => removeHabitat(model, index)),
        )}
      </ul>
      <div class="line">
        {species < MOST && opener("Add a species", <SpeciesForm />)}
        {habitats.length < MOST && opener("Add a habitat", <HabitatForm />)}
        {series.length === species && opener("Add plants", <PlantsForm />)}
      </div>
      <p class="hint">
        Change what they do in Rules. Infections, traits and events can be written in the model’s text.
      </p>
      <div class="line">
        <button onClick={attempt(editModel)}>Edit as text</button>
        <button onClick={attempt(() => editLesson())}>Make a lesson of this world</button>
      </div>
    </>
  );
}
