// The count of each species, and the title above them.

import { byId, element, withCommas } from "./dom";
import { badge } from "./figures";
import type { Frame } from "./protocol";

export function showNames(frame: Frame, figures: HTMLCanvasElement[]): void {
  const entries = frame.series.map(({ plural }, series) => {
    const picture = badge(series < frame.species ? frame.ground.soil : frame.ground.plant, figures[series]);
    return element("div", {}, element("dt", {}, picture, plural), element("dd"));
  });
  byId("counts").replaceChildren(...entries);
  const habitats = frame.habitats.map(({ name, bare }) => element("li", {}, badge(bare), name));
  byId("habitats").replaceChildren(...habitats);
  byId("habitats").hidden = habitats.length === 0;
  showCounts(frame);
}

export function showCounts(frame: Frame): void {
  const counts = byId("counts");
  counts.querySelectorAll("dd").forEach((value, series) => (value.textContent = withCommas(frame.counts[series] ?? 0)));
  counts.dataset.row = frame.row;
  document.title = byId("title").textContent = frame.title || "Your own world";
  byId("about").textContent = frame.about;
  byId("grid").ariaLabel = `The world, ${frame.size[0]} columns by ${frame.size[1]} rows`;
}
