// Chooses how each species and habitat of a world looks.

import type { Habitat, Rules, Series } from "../generated/protocol";
import { WHITE, contrast, keptClear, lightness, mix, shade, shadesOf, spreadOut } from "./colour";
import { BIRDS_AND_REPTILES } from "./figures/birds";
import type { Figure } from "./figures/figure";
import { INSECTS } from "./figures/insects";
import { MAMMALS } from "./figures/mammals";
import { MINIBEASTS } from "./figures/minibeasts";
import { PEOPLE_AND_THINGS, SHAPES } from "./figures/others";
import { PLANTS } from "./figures/plants";
import { WATER_LIFE } from "./figures/water";
import { COVERS, GROUNDS, type Ground, PLAIN_COVER, PLAIN_GROUND, SPARE_TEXTURES, type Texture } from "./grounds";
import { bestFor, shareOut, wordsOf } from "./names";

const LAST_LEVEL = 15;

export interface Creature {
  figure: Figure;
  /** Its colours at the lowest and the highest level. They are the same if it has no trait. */
  range: [string, string];
  isCamouflaged: boolean;
}

export interface Surface {
  colour: string;
  texture: Texture;
}

export interface Land {
  bare: Surface;
  planted: Surface;
}

export interface Looks {
  creatures: Creature[];
  /** There is one for each habitat, or just one if the world has none. */
  grounds: Land[];
  /** The habitat behind each series in a key: an Islet snail is shown on the Islet. */
  keyHabitats: number[];
  /** A colour for each series' line on a white graph. */
  lineColours: string[];
  levelColour(series: number, level: number): string;
}

export const FIGURES = [INSECTS, MINIBEASTS, MAMMALS, BIRDS_AND_REPTILES, WATER_LIFE, PLANTS, PEOPLE_AND_THINGS].flat();

/** The names that have a figure of their own. */
export const FIGURE_NAMES: string[] = FIGURES.map(({ names }) => names.replace(/,.*/, ""))
  .map((name) => name.charAt(0).toUpperCase() + name.slice(1))
  .sort();

/** A grey squirrel is grey, whatever the colour of the squirrel's figure. */
const NAMED_COLOURS = new Map(
  Object.entries({
    black: "#2e2a29",
    blackbird: "#2e2a29",
    blackfly: "#2e2a29",
    whitefly: "#fbfaf5",
    sick: "#b32016",
    infected: "#b32016",
    dark: "#3d3633",
    grey: "#92959b",
    gray: "#92959b",
    pale: "#ebe6d8",
    white: "#fbfaf5",
    brown: "#8a5a34",
    red: "#c9452a",
    orange: "#f0842a",
    yellow: "#f7d038",
    green: "#4f9e3a",
    blue: "#3a82d4",
    purple: "#7a3fa8",
    pink: "#f2a0b8",
  }),
);

const DARKER_GROUND = ["deep", "dark", "dense", "wet", "damp", "long", "tall"];
const LIGHTER_GROUND = ["shallow", "light", "pale", "part", "partial", "half", "dry", "short", "mown", "edge"];

/** A line takes one of these when no shade of its own colour can be told from the other lines. */
const SPARE_LINES = ["#0072b2", "#8a3596", "#d55e00", "#00876c", "#cc6fa0", "#222222", "#4a3aff", "#1a1a8c"];

function figuresOf(species: Series[]): Figure[] {
  // Beside Greenfly, a name such as Resistant is short for Resistant greenfly.
  const fullNames = species.map(({ name }) => {
    const longer = species.map((other) => `${name} ${other.name}`.toLowerCase());
    return longer.find((phrase) => FIGURES.some(({ names }) => names.split(", ").includes(phrase))) ?? name;
  });
  const spare = [...SHAPES];
  return shareOut(fullNames, FIGURES).flatMap((figure) => figure ?? spare.shift() ?? []);
}

function creatureOf({ name, colour, isColourChosen, inherits }: Series, figure: Figure): Creature {
  if (isColourChosen || SHAPES.includes(figure)) {
    return { figure, range: [colour, inherits?.colour ?? colour], isCamouflaged: false };
  }
  const named = wordsOf(name).flatMap((word) => NAMED_COLOURS.get(word) ?? []);
  const natural = named[0] ?? figure.colour;
  const range = (named[0] ? undefined : figure.range) ?? [shade(natural, 0.5), shade(natural, -0.5)];
  return { figure, range: inherits ? range : [natural, natural], isCamouflaged: figure.isCamouflaged ?? false };
}

/** The ground of a world with no habitats suits most of its species, or else the first. */
function homeOf(figures: Figure[], hasPlants: boolean): Ground {
  const homes = figures.flatMap((figure) => figure.home ?? []);
  const votes = (home: string): number => homes.filter((other) => other === home).length;
  const home = [...homes].sort((first, second) => votes(second) - votes(first))[0] ?? "";
  // A meadow without its grass is bare soil.
  return (hasPlants && home === "meadow" ? undefined : bestFor(home, GROUNDS)) ?? PLAIN_GROUND;
}

function surfacesOf(habitats: Habitat[]): Surface[] {
  const surfaces: Surface[] = [];
  for (const { name, colour, isColourChosen } of habitats) {
    const ground = bestFor(name, GROUNDS);
    const words = wordsOf(name).filter((word) => !ground?.names.includes(word));
    const has = (list: string[]): number => Number(words.some((word) => list.includes(word)));
    const natural = ground
      ? shade(ground.colour, 0.3 * has(LIGHTER_GROUND) - 0.14 * has(DARKER_GROUND))
      : shade(colour, lightness(colour) < 0.8 ? 0.55 : 0);
    const colours = surfaces.map((surface) => surface.colour);
    const isFree = (texture: Texture): boolean => surfaces.every((surface) => surface.texture !== texture);
    surfaces.push({
      colour: isColourChosen ? colour : keptClear(natural, colours, 0.05),
      texture: [ground?.texture ?? [], ...SPARE_TEXTURES].find((texture) => texture.length && isFree(texture)) ?? [],
    });
  }
  return surfaces;
}

function linesLike(colour: string): string[] {
  // Colour-blind readers still see blue, so a little of it can part a green from a brown.
  const shades = [colour, mix(colour, "#0080c0", 0.3)].flatMap(shadesOf);
  return [...shades.filter((choice) => contrast(choice, WHITE) >= 3 && lightness(choice) > 0.35), ...SPARE_LINES];
}

type Inhabitants = Pick<Rules, "series" | "species" | "habitats">;

function newLooks({ series, species, habitats }: Inhabitants): Looks {
  const figures = figuresOf(series.slice(0, species));
  const creatures = figures.flatMap((figure, index) => (series[index] ? creatureOf(series[index], figure) : []));
  const plants = series[species];
  const cover = bestFor(plants?.name ?? "", COVERS) ?? PLAIN_COVER;
  const plantColour = plants?.isColourChosen ? plants.colour : cover.colour;
  const surfaces = habitats.length ? surfacesOf(habitats) : [homeOf(figures, plants !== undefined)];
  const grounds = surfaces.map((bare) => {
    // The ground shows through the plants, so that habitats can still be told apart and creatures stand out.
    const colour = keptClear(mix(bare.colour, plantColour, 0.55), [bare.colour], 0.08);
    return { bare, planted: { colour, texture: cover.texture } };
  });
  const rangeOf = (index: number): [string, string] => creatures[index]?.range ?? [plantColour, plantColour];
  return {
    creatures,
    grounds,
    keyHabitats: series.map(({ name }) =>
      Math.max(
        0,
        habitats.findIndex((habitat) => name.startsWith(habitat.name)),
      ),
    ),
    lineColours: spreadOut(
      series.map((_, index) => mix(...rangeOf(index), 0.5)),
      { gap: series.length > 4 ? 0.08 : 0.105, choicesFor: linesLike },
    ),
    levelColour: (index, level) => mix(...rangeOf(index), level / LAST_LEVEL),
  };
}

const MOST_REMEMBERED = 100;
const remembered = new Map<string, Looks>();

/** Rules that look the same get the same object, so that dragging a slider does not redraw every picture. */
export function looksOf({ series, species, habitats }: Inhabitants): Looks {
  const key = JSON.stringify([species, series, habitats], ["name", "colour", "isColourChosen", "inherits"]);
  const looks = remembered.get(key) ?? newLooks({ series, species, habitats });
  if (remembered.size >= MOST_REMEMBERED) {
    remembered.clear();
  }
  remembered.set(key, looks);
  return looks;
}
