// Chooses how each species and habitat of a world looks.

import type { Rules } from "../generated/protocol";

export interface Looks {
  species: number;
  grounds: string[];
  /** A colour for each series' line on a white graph. */
  lineColours: string[];
  levelColour(series: number, level: number): string;
}

/** The names that have a figure of their own. */
export const FIGURE_NAMES: string[] = [];

export function looksOf(rules: Pick<Rules, "series" | "species" | "habitats">): Looks {
  return {
    species: rules.species,
    grounds: rules.habitats.map((habitat) => habitat.colour),
    lineColours: rules.series.map((series) => series.colour),
    levelColour: (index, level) => {
      const series = rules.series[index];
      return (level > 7 ? series?.inherits?.colour : undefined) ?? series?.colour ?? "#808080";
    },
  };
}
