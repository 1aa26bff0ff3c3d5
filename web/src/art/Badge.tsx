import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { surfaceOf } from "./cells";
import type { Looks } from "./looks";
import { drawCreature, drawRock, drawSurface } from "./pictures";

const SIDE = 96;

interface Props {
  looks: Looks;
  series?: number;
  level?: number;
  habitat?: number;
  isRock?: boolean;
}

/** A small square picture of a species or the plants on their ground, or of a habitat, or of a rock. */
export function Badge({ looks, series, level = 0, habitat, isRock }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen) {
      return;
    }
    const isPlant = series === looks.creatures.length;
    const surface = surfaceOf(looks, 2 * (habitat ?? looks.keyHabitats[series ?? -1] ?? 0) + Number(isPlant));
    // Four cells of ground show its texture better than one.
    for (let cell = 0; cell < 4; cell++) {
      pen.setTransform(SIDE / 200, 0, 0, SIDE / 200, ((cell % 2) * SIDE) / 2, ((cell >> 1) * SIDE) / 2);
      drawSurface(pen, surface, cell);
    }
    pen.setTransform(SIDE / 110, 0, 0, SIDE / 110, SIDE / 22, SIDE / 22);
    if (isRock) {
      drawRock(pen, surface.colour, 0);
    } else if (series !== undefined) {
      drawCreature(pen, looks, { species: series, level, ground: surface.colour, variant: 0, isInKey: true });
    }
  }, [looks, series, level, habitat, isRock]);
  return <canvas ref={canvas} class="badge" aria-hidden="true" width={SIDE} height={SIDE} />;
}
