// Adds species, plants and habitats to the model in play, and takes them away.

import { parse, stringify } from "smol-toml";
import { GROUNDS, PLAIN_GROUND } from "../art/grounds";
import { ask } from "../engine/engine";
import type { Rules } from "../generated/protocol";
import { capitalise, isSameName, messageOf } from "../ui/text";
import { worldOf } from "../work/address";
import { openWorld } from "../work/desk";
import { frame, looks, rules } from "../world/player";

type Table = Record<string, unknown>;
export interface Model extends Table {
  species: Table[];
  plants?: Table;
  habitats?: Table[];
  land?: string;
  map?: string;
}

const NAME_LISTS = ["eats", "infects", "closed_to", "order"];
const NAME_KEYS = ["mutates_to", "becomes", "offspring", "infects_as"];
/** The engine names a key of the file, and the forms have other words for it. */
const FORM_WORDS: Record<string, string> = {
  name: "Name",
  count: "How many",
  eats: "It eats",
  breed: "Turns between young",
  starve: "Turns until it starves",
  regrow: "Turns to grow back",
  cover: "Cover",
  patch: "Width of its patches",
  closed_to: "Closed to",
};

/** It has the rules in force, and the rocks and habitats that have been painted. */
export async function modelInPlay(): Promise<Model> {
  return parse((await ask({ do: "modelText" })).value) as Model;
}

/** A file may give a list as one text, with commas. */
function listOf(value: unknown, between = /[,+]/): string[] {
  const parts = [value ?? []].flat().flatMap((part) => String(part).split(between));
  return parts.map((part) => part.trim()).filter((part) => part && part !== "none");
}

function feed(model: Model, eaters: string[], food: string, starve?: number): void {
  for (const species of model.species.filter(({ name }) => eaters.includes(String(name).trim()))) {
    species.eats = [...listOf(species.eats), food];
    species.starve ??= starve;
  }
}

export interface NewSpecies {
  name: string;
  count: number | undefined;
  eats: string[];
  eatenBy: string[];
  breed: number | undefined;
  starve: number | undefined;
}

export function addSpecies(model: Model, { name, count = 0, eats, eatenBy, breed, starve }: NewSpecies): void {
  feed(model, eatenBy, name);
  // A newcomer often dies out, and what happens after that is worth seeing.
  model.species.push({ name, count, breed, ...(eats.length > 0 && { eats, starve }), optional: true });
  if (model.order && model.order !== "together") {
    model.order = [name, ...listOf(model.order)];
  }
}

export interface NewPlants {
  name: string;
  regrow: number | undefined;
  eatenBy: string[];
  starve: number | undefined;
}

export function addPlants(model: Model, { name, regrow = 0, eatenBy, starve }: NewPlants): void {
  model.plants = { name, regrow };
  feed(model, eatenBy, name, starve);
}

export interface NewHabitat {
  name: string;
  cover: number | undefined;
  patch: number | undefined;
  closedTo: string[];
}

export function addHabitat(model: Model, { name, cover, patch, closedTo }: NewHabitat): void {
  if (!model.habitats?.length) {
    // The ground that the world already shows becomes the first habitat.
    const { names } = GROUNDS.find(({ colour }) => colour === looks.value.grounds[0]?.bare.colour) ?? PLAIN_GROUND;
    const taken = [name, ...rules.value.series.map((series) => series.name)];
    const free = names.split(", ").find((ground) => !taken.some((other) => isSameName(other, ground)));
    model.habitats = [{ name: capitalise(free ?? "open ground") }];
  }
  const share = cover && !model.land ? { cover: `${cover}%`, patch } : {};
  model.habitats.push({ name, ...share, closed_to: closedTo.length > 0 ? closedTo : undefined });
}

function isTable(value: unknown): boolean {
  return typeof value === "object" && !Array.isArray(value);
}

function letterOf(table: Table | undefined): string {
  return String(table?.letter ?? String(table?.name).charAt(0).toLowerCase());
}

/** Takes out each rule, event and measure that uses one of these names. */
function forget(model: Model, names: string[]): void {
  const isGone = (name: unknown): boolean => names.some((gone) => isSameName(gone, String(name)));
  const spaced = (text: string): string => ` ${text.toLowerCase().replace(/[\s_.,+-]+/g, " ")} `;
  // An event about the Islet snail is not about the Islet.
  const longer = [
    ...rules.value.series.flatMap(({ name, plural }) => [name, plural]),
    ...rules.value.habitats.map(({ name }) => name),
  ].filter((other) => !isGone(other) && names.some((name) => spaced(other).includes(spaced(name))));
  const mentions = (text: string): boolean => {
    const rest = longer.reduce(
      (left, other) => left.replaceAll(spaced(other), " "),
      spaced(text.replace(/ as .*/i, "")),
    );
    return names.some((name) => rest.includes(spaced(name)));
  };
  const keepOnly = (table: Table, key: string, kept: string[]): unknown =>
    (table[key] = kept.length ? kept : undefined);
  for (const table of [model, ...model.species, ...(model.habitats ?? [])]) {
    for (const [key, value] of Object.entries(table)) {
      if (NAME_LISTS.includes(key) && listOf(value).some(isGone)) {
        keepOnly(
          table,
          key,
          listOf(value).filter((name) => !isGone(name)),
        );
      } else if (NAME_KEYS.includes(key) ? isGone(value) : isGone(key) && table !== model && isTable(value)) {
        table[key] = undefined;
      }
    }
  }
  for (const [key, between] of [
    ["events", /;/],
    ["measure", /,/],
  ] as const) {
    keepOnly(
      model,
      key,
      listOf(model[key], between).filter((text) => !mentions(text)),
    );
  }
}

/** `index` is a species' place, or else the one after them, for the plants. */
export function removeSeries(model: Model, index: number): void {
  const { name = "", plural = "" } = rules.value.series[index] ?? {};
  const [species] = model.species.splice(index, 1);
  if (species) {
    model.map &&= model.map.replaceAll(letterOf(species), ".");
  } else {
    model.plants = undefined;
  }
  forget(model, [name, plural, ...(species ? [] : ["plants"])]);
}

/** Its cells go to the first habitat that is left. */
export function removeHabitat(model: Model, index: number): void {
  const [habitat] = model.habitats?.splice(index, 1) ?? [];
  const first = model.habitats?.[0];
  if (first) {
    first.cover = first.patch = undefined;
    model.land &&= model.land.replaceAll(letterOf(habitat), letterOf(first));
  } else if (model.land?.includes("#")) {
    throw new Error("this world’s rocks are drawn on its last habitat, so that has to stay");
  } else {
    model.habitats = model.land = undefined;
  }
  forget(model, [String(habitat?.name)]);
}

/** The engine refuses a rule that has no effect, such as a chance of catching prey that has gone. */
async function checked(text: string): Promise<[string, Rules]> {
  try {
    return [text, (await ask({ do: "describe", link: [["model", text]] })).value];
  } catch (cause) {
    const [, line, key = "", fault = ""] = /^(?:line (\d+): )?(?:([\w.]+): )?(.*)/s.exec(messageOf(cause)) ?? [];
    const lines = text.split("\n");
    if (fault.includes("has no effect") && lines[Number(line) - 1]?.includes(" = ")) {
      return checked(lines.toSpliced(Number(line) - 1, 1).join("\n"));
    }
    const words = fault.replace(/, or none$/, ", or else empty").replace(/, which separate names.*/, "");
    const label = FORM_WORDS[key] ?? key;
    throw new Error(label ? `“${label}”${/^(must|cannot)/.test(words) ? "" : ":"} ${words}` : words, { cause });
  }
}

function titleOf({ series }: Rules): string {
  const names = series.map(({ plural }) => plural.toLowerCase());
  return capitalise(new Intl.ListFormat("en-GB").format(names));
}

/** Opens the changed model as a new world, so the old one is still in My work. */
export async function changeModel(change: (model: Model) => void): Promise<void> {
  const [model, before] = [await modelInPlay(), rules.value];
  change(model);
  model.about = undefined;
  const [text, after] = await checked(stringify(model));
  // A title that lists the species has to follow them.
  const title = before.title === titleOf(before) ? titleOf(after) : before.title;
  const titled = title === before.title ? text : stringify({ ...parse(text), title });
  await openWorld(worldOf([["model", titled]], frame.value.seed), { isOwn: true });
}
