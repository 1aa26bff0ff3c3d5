// Draws a world's cells on a canvas.

import type { Looks } from "./looks";

export class Painter {
  constructor(private readonly canvas: HTMLCanvasElement) {}

  draw(looks: Looks, columns: number, rows: number, bytes: Uint8Array): void {
    const pen = this.canvas.getContext("2d");
    const side = this.canvas.width / columns;
    bytes.subarray(0, columns * rows).forEach((cell, index) => {
      if (pen) {
        const cover = cell % 16 === 1 ? "#888888" : cell & 16 ? "#9cc46a" : undefined;
        pen.fillStyle = looks.lineColours[(cell % 16) - 2] ?? cover ?? looks.grounds[cell >> 5] ?? "#efe6cc";
        pen.fillRect((index % columns) * side, Math.floor(index / columns) * side, side, side);
      }
    });
  }
}
