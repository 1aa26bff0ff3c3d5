// Draws a world with a figure in each cell.
//
// With no graphics card, thousands of calls to drawImage are slow. So each picture is drawn once and kept as a stamp,
// and the stamps are copied into one image, in only the cells that have changed.

import { FIRST_SPECIES, LOW_BITS, MARK, ROCK, surfaceOf } from "./cells";
import type { Pen } from "./drawing";
import type { Looks } from "./looks";
import { VARIANTS, drawCreature, drawPaint, drawRock, drawSurface } from "./pictures";

/** Each pixel that shows has two numbers: its place in the image from the cell's first pixel, and its colour. */
type Stamp = Int32Array;

/** The steps across and down to each corner of a cell. */
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
] as const;

function variantAt(index: number): number {
  const hash = Math.imul(index + 1, 0x9e3779b1);
  return (Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 16) % VARIANTS;
}

function press(stamp: Stamp, pixels: Int32Array, start: number): void {
  for (let index = 0; index < stamp.length; index += 2) {
    const place = start + (stamp[index] ?? 0);
    const over = stamp[index + 1] ?? 0;
    const alpha = over >>> 24;
    if (alpha === 255) {
      pixels[place] = over;
    } else {
      // Red and blue are far enough apart in a pixel to be mixed in one sum.
      const under = pixels[place] ?? 0;
      const redBlue = (Math.imul(over & 0xff00ff, alpha) + Math.imul(under & 0xff00ff, 256 - alpha)) >>> 8;
      const green = ((over & 0xff00) * alpha + (under & 0xff00) * (256 - alpha)) >>> 8;
      pixels[place] = 0xff000000 | (redBlue & 0xff00ff) | (green & 0xff00);
    }
  }
}

export class Tiles {
  readonly image: ImageData;
  private readonly pixels: Int32Array;
  /** What each cell of the image shows now: its two bytes, and its corners. */
  private readonly shown: Int32Array;
  private readonly surfaces: Stamp[] = [];
  private readonly corners: Stamp[] = [];
  private readonly occupants = new Map<number, Stamp>();
  private paint: Stamp | undefined;
  private readonly pen: Pen | null;

  constructor(
    private readonly looks: Looks,
    private readonly columns: number,
    private readonly rows: number,
    private readonly side: number,
  ) {
    this.image = new ImageData(columns * side, rows * side);
    this.pixels = new Int32Array(this.image.data.buffer);
    this.shown = new Int32Array(columns * rows).fill(-1);
    const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
    this.pen = canvas.getContext("2d", { willReadFrequently: true });
    this.pen?.scale(side / 100, side / 100);
  }

  update(bytes: Uint8Array): void {
    const { columns, rows, side, shown } = this;
    const hasLevels = bytes.length > shown.length;
    for (let row = 0, index = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++, index++) {
        const cell = bytes[index] ?? 0;
        const level = hasLevels ? (bytes[shown.length + index] ?? 0) : 0;
        const corners = this.cornersAt(bytes, column, row);
        const content = cell | (level << 8) | (corners << 13);
        if (shown[index] !== content) {
          shown[index] = content;
          this.drawCell((row * side * columns + column) * side, cell, level, corners, variantAt(index));
        }
      }
    }
  }

  /** The surface at each corner, in four bits. Patches look round, as a corner goes to a surface that surrounds it. */
  private cornersAt(bytes: Uint8Array, column: number, row: number): number {
    const { columns, rows } = this;
    const index = row * columns + column;
    const surface = (bytes[index] ?? 0) >> 4;
    let corners = 0;
    for (let corner = 0; corner < CORNERS.length; corner++) {
      const [across, down] = CORNERS[corner] ?? [0, 0];
      const isInside = column + across >= 0 && column + across < columns && row + down >= 0 && row + down < rows;
      const beside = isInside ? (bytes[index + across] ?? 0) >> 4 : surface;
      const isSurrounded =
        beside !== surface &&
        beside === (bytes[index + down * columns] ?? 0) >> 4 &&
        // Where two surfaces cross as on a chessboard, only one of them can join up.
        (beside > surface || beside === (bytes[index + down * columns + across] ?? 0) >> 4);
      corners |= (isSurrounded ? beside : surface) << (4 * corner);
    }
    return corners;
  }

  private drawCell(start: number, cell: number, level: number, corners: number, variant: number): void {
    const surface = cell >> 4;
    press((this.surfaces[surface * VARIANTS + variant] ??= this.surfaceStamp(surface, variant)), this.pixels, start);
    for (let corner = 0; corner < CORNERS.length; corner++) {
      const other = (corners >> (4 * corner)) & LOW_BITS;
      if (other !== surface) {
        press((this.corners[other * 4 + corner] ??= this.cornerStamp(other, corner)), this.pixels, start);
      }
    }
    if (cell & LOW_BITS) {
      // Occupants have half as many variants as surfaces.
      const key = cell | ((level & LOW_BITS) << 8) | ((variant % (VARIANTS / 2)) << 12);
      press(this.occupants.get(key) ?? this.occupantStamp(key), this.pixels, start);
      if (level & MARK) {
        press((this.paint ??= this.stampOf(drawPaint)), this.pixels, start);
      }
    }
  }

  private surfaceStamp(surface: number, variant: number): Stamp {
    return this.stampOf((pen) => drawSurface(pen, surfaceOf(this.looks, surface), variant));
  }

  private cornerStamp(surface: number, corner: number): Stamp {
    return this.stampOf((pen) => {
      pen.translate(50, 50);
      pen.rotate((corner * Math.PI) / 2);
      pen.fillStyle = surfaceOf(this.looks, surface).colour;
      pen.fill(new Path2D("M-50 -50H-8Q-50 -50 -50 -8Z"));
    });
  }

  private occupantStamp(key: number): Stamp {
    const [who, level, variant] = [key & LOW_BITS, (key >> 8) & LOW_BITS, key >> 12];
    const ground = surfaceOf(this.looks, (key >> 4) & LOW_BITS).colour;
    const stamp = this.stampOf((pen) =>
      who === ROCK
        ? drawRock(pen, ground, variant)
        : drawCreature(pen, this.looks, { species: who - FIRST_SPECIES, level, ground, variant }),
    );
    this.occupants.set(key, stamp);
    return stamp;
  }

  private stampOf(draw: (pen: Pen) => void): Stamp {
    const { pen, side } = this;
    const stamp: number[] = [];
    if (pen) {
      pen.clearRect(0, 0, 100, 100);
      pen.save();
      draw(pen);
      pen.restore();
      new Int32Array(pen.getImageData(0, 0, side, side).data.buffer).forEach((pixel, index) => {
        if (pixel >>> 24) {
          stamp.push(Math.floor(index / side) * this.image.width + (index % side), pixel);
        }
      });
    }
    return Int32Array.from(stamp);
  }
}
