import type { JSX } from "preact";
import type { Looks } from "./looks";

/** A small square picture of a series on its ground, or of a habitat, or of a rock. */
export function Badge(props: {
  looks: Looks;
  series?: number;
  level?: number;
  habitat?: number;
  isRock?: boolean;
}): JSX.Element {
  const { looks, series, level = 0, habitat = 0, isRock } = props;
  const ground = isRock ? "#888888" : looks.grounds[habitat];
  const background = series === undefined ? ground : looks.levelColour(series, level);
  return <canvas class="badge" aria-hidden="true" width={96} height={96} style={{ background }} />;
}
