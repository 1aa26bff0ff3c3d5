// Draws a world's cells on a canvas: figures where there is room, and dots of colour where not.

import { Dots } from "./dots";
import type { Looks } from "./looks";
import { Tiles } from "./tiles";

/** A cell with fewer pixels than this is drawn as a dot. */
export const SMALLEST_FIGURE = 9;
/** Larger figures would be slow to make, so they are stretched from this size. */
const LARGEST_FIGURE = 160;

export class Painter {
  /** It holds an image that must be scaled to fit, which putImageData cannot do. */
  private readonly unscaled = document.createElement("canvas");
  private last: { looks: Looks; size: string; picture: Dots | Tiles } | undefined;

  constructor(private readonly canvas: HTMLCanvasElement) {}

  /** The caller sizes the canvas. Figures are sharpest with a whole number of pixels to a cell. */
  draw(looks: Looks, columns: number, rows: number, bytes: Uint8Array): void {
    const { width, height } = this.canvas;
    const side = Math.min(Math.floor(width / columns), LARGEST_FIGURE);
    const hasFigures = side >= SMALLEST_FIGURE;
    const size = `${columns}x${rows} ${hasFigures && side}`;
    if (this.last?.looks !== looks || this.last.size !== size) {
      const picture = hasFigures ? new Tiles(looks, columns, rows, side) : new Dots(looks, columns, rows);
      this.last = { looks, size, picture };
    }
    this.last.picture.update(bytes);
    const { image } = this.last.picture;
    const pen = this.canvas.getContext("2d");
    if (image.width === width && image.height === height) {
      pen?.putImageData(image, 0, 0);
    } else if (pen) {
      if (this.unscaled.width !== image.width || this.unscaled.height !== image.height) {
        Object.assign(this.unscaled, { width: image.width, height: image.height });
      }
      this.unscaled.getContext("2d")?.putImageData(image, 0, 0);
      pen.imageSmoothingEnabled = hasFigures || (side < 3 && width % columns !== 0);
      pen.drawImage(this.unscaled, 0, 0, width, height);
    }
  }
}
