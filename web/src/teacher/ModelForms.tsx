// The forms that add a species, the plants or a habitat.

import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Badge } from "../art/Badge";
import { COVERS, GROUNDS, type Ground } from "../art/grounds";
import { FIGURE_NAMES, looksOf } from "../art/looks";
import type { Series } from "../generated/protocol";
import { Dialog } from "../ui/Dialog";
import { attempt, showProblem } from "../ui/notices";
import { capitalise } from "../ui/text";
import { rules } from "../world/player";
import { type Option, TextBox, Ticks, WholeBox } from "./fields";
import * as changes from "./model-changes";

const NEWCOMER = { colour: "#8a3596", isColourChosen: false, inherits: null, sentences: [], plural: "" };

function namesOf(grounds: Ground[]): string[] {
  return grounds.map(({ names }) => capitalise(names.replace(/,.*/, ""))).sort();
}

function optionsOf(series: Series[]): Option[] {
  return series.map(({ name, plural }) => ({ name, label: plural }));
}

function speciesOptions(): Option[] {
  return optionsOf(rules.value.series.slice(0, rules.value.species));
}

function bind<Form, Key extends keyof Form>(
  form: Signal<Form>,
  key: Key,
): { value: Form[Key]; onChange: (value: Form[Key]) => void } {
  return { value: form.value[key], onChange: (value) => (form.value = { ...form.value, [key]: value }) };
}

interface Props<Form> {
  title: string;
  form: Signal<Form>;
  suggestions: string[];
  preview: JSX.Element;
  add: (model: changes.Model, form: Form) => void;
  children: ComponentChildren;
}

function AddDialog<Form extends { name: string }>({ title, form, add, ...props }: Props<Form>): JSX.Element {
  const submit = attempt(async (event: Event) => {
    event.preventDefault();
    const name = capitalise(form.value.name.trim());
    if (!name) {
      throw new Error("give it a name");
    }
    await changes.changeModel((model) => add(model, { ...form.value, name }));
  });
  return (
    <Dialog title={title}>
      <form class="stack" onSubmit={submit}>
        <div class="named">
          <TextBox
            label="Name"
            placeholder="Type one, or pick one with a picture"
            suggestions={props.suggestions}
            value={form.value.name}
            onChange={(name) => (form.value = { ...form.value, name })}
          />
          {props.preview}
        </div>
        {props.children}
        <div class="dialog-foot line">
          <button class="main">Add it</button>
          <span class="hint">The world starts again from turn 0.</span>
        </div>
      </form>
    </Dialog>
  );
}

export function SpeciesForm(): JSX.Element {
  const { series, species, habitats, size } = rules.value;
  const count = Math.ceil((size[0] * size[1]) / 80);
  const form = useSignal<changes.NewSpecies>({ name: "", count, eats: [], eatenBy: [], breed: 12, starve: 8 });
  const all = series.toSpliced(species, 0, { ...NEWCOMER, name: form.value.name });
  const preview = <Badge looks={looksOf({ series: all, species: species + 1, habitats })} series={species} />;
  return (
    <AddDialog title="Add a species" suggestions={FIGURE_NAMES} add={changes.addSpecies} {...{ form, preview }}>
      <Ticks label="It eats" options={optionsOf(series)} {...bind(form, "eats")} />
      <Ticks label="It is eaten by" options={speciesOptions()} {...bind(form, "eatenBy")} />
      <div class="fields">
        <WholeBox label="How many" placeholder="0" {...bind(form, "count")} />
        <WholeBox label="Turns between young" placeholder="It never breeds" {...bind(form, "breed")} />
        {form.value.eats.length > 0 && (
          <WholeBox label="Turns until it starves" placeholder="It never starves" {...bind(form, "starve")} />
        )}
      </div>
    </AddDialog>
  );
}

export function PlantsForm(): JSX.Element {
  const { series, species } = rules.value;
  const form = useSignal<changes.NewPlants>({ name: "Grass", regrow: 10, eatenBy: [], starve: 8 });
  const all = [...series.slice(0, species), { ...NEWCOMER, name: form.value.name }];
  const preview = <Badge looks={looksOf({ ...rules.value, series: all })} series={species} />;
  return (
    <AddDialog title="Add plants" suggestions={namesOf(COVERS)} add={changes.addPlants} {...{ form, preview }}>
      <Ticks label="It is eaten by" options={speciesOptions()} {...bind(form, "eatenBy")} />
      <div class="fields">
        <WholeBox label="Turns to grow back" {...bind(form, "regrow")} />
        {form.value.eatenBy.length > 0 && (
          <WholeBox label="Turns until a grazer starves" placeholder="It never starves" {...bind(form, "starve")} />
        )}
      </div>
      <p class="hint">Plants lie under the creatures. A grazer that can already starve keeps its own time.</p>
    </AddDialog>
  );
}

export function HabitatForm(): JSX.Element {
  const form = useSignal<changes.NewHabitat>({ name: "", cover: 15, patch: 4, closedTo: [] });
  const hasLand = useSignal(false);
  useEffect(() => void changes.modelInPlay().then(({ land }) => (hasLand.value = !!land), showProblem), []);
  const habitats = [...rules.value.habitats, { ...NEWCOMER, name: form.value.name }];
  const preview = <Badge looks={looksOf({ ...rules.value, habitats })} habitat={habitats.length - 1} />;
  return (
    <AddDialog title="Add a habitat" suggestions={namesOf(GROUNDS)} add={changes.addHabitat} {...{ form, preview }}>
      <Ticks label="Closed to" options={speciesOptions()} {...bind(form, "closedTo")} />
      {!hasLand.value && (
        <div class="fields">
          <WholeBox label="Cover, in %" placeholder="0" {...bind(form, "cover")} />
          <WholeBox label="Width of its patches, in cells" placeholder="1" {...bind(form, "patch")} />
        </div>
      )}
      <p class="hint">
        {hasLand.value
          ? "This world’s land is drawn, so the habitat starts with no cells. Paint it in with its brush, under the world."
          : "It also gets a brush, under the world. To place it all yourself, give it a cover of 0."}
      </p>
    </AddDialog>
  );
}
