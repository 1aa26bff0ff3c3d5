// Draws the grid: a figure in each cell where there is room, and a dot of colour where not.

import { byId, element, pen } from "./dom";
import type { Bytes, Cell, Frame } from "./protocol";

const PLANT = 16;
const HABITAT = 32;
const FIRST_SPECIES = 2;
/** A cell with fewer pixels than this is drawn as a dot. */
const SMALLEST_FIGURE = 9;

function pixel(colour: string): number {
  const rgb = Number.parseInt(colour.slice(1), 16);
  return new Uint32Array(Uint8Array.of(rgb >> 16, rgb >> 8, rgb, 255).buffer)[0] ?? 0;
}

export class Grid {
  readonly canvas = byId<HTMLCanvasElement>("grid");
  cursor: Cell | undefined;
  private readonly dots = element("canvas");
  private figures: HTMLCanvasElement[] = [];
  private scaled: { side: number; figures: HTMLCanvasElement[] } | undefined;

  setFigures(figures: HTMLCanvasElement[]): void {
    this.figures = figures;
    this.scaled = undefined;
  }

  draw(frame: Frame, cells: Bytes): void {
    const [columns, rows] = frame.size.map((side) => Math.ceil(side / frame.stride)) as Cell;
    const side = this.fit(columns, rows);
    const hasFigures = side >= SMALLEST_FIGURE && frame.stride === 1 && this.figures.length === frame.species;
    const context = pen(this.canvas);
    this.drawDots(frame, cells, columns, rows, hasFigures);
    context.imageSmoothingEnabled = side < 3;
    context.drawImage(this.dots, 0, 0, this.canvas.width, this.canvas.height);
    if (hasFigures) {
      const figures = this.figuresOfSide(side);
      context.fillStyle = "#ffffff18";
      cells.forEach((cell, index) => {
        const [x, y] = [(index % columns) * side, Math.floor(index / columns) * side];
        const figure = figures[(cell % PLANT) - FIRST_SPECIES];
        if (figure) {
          context.drawImage(figure, x, y);
        } else if (cell % HABITAT === 0) {
          context.fillRect(x + side * 0.45, y + side * 0.45, side / 10, side / 10);
        }
      });
    }
    if (this.cursor) {
      const [x, y] = this.cursor.map((place) => Math.floor(place / frame.stride) * side) as Cell;
      context.strokeStyle = "#ffffff";
      context.lineWidth = Math.max(2, side / 12);
      context.strokeRect(x, y, Math.max(side, 4), Math.max(side, 4));
    }
  }

  /** The cell under a pointer, or the nearest one. */
  cellAt({ clientX, clientY }: PointerEvent, [columns, rows]: Cell): Cell {
    const box = this.canvas.getBoundingClientRect();
    const place = (share: number, cells: number): number => Math.min(Math.max(Math.floor(share * cells), 0), cells - 1);
    return [place((clientX - box.left) / box.width, columns), place((clientY - box.top) / box.height, rows)];
  }

  /** Sizes the canvas to its field, and returns the side of a cell in the screen's own pixels. */
  private fit(columns: number, rows: number): number {
    const field = byId("field");
    field.style.setProperty("--shape", String(columns / rows));
    const room = Math.min(field.clientWidth / columns, field.clientHeight / rows) * devicePixelRatio;
    const side = room >= SMALLEST_FIGURE ? Math.floor(room) : room;
    const [width, height] = [columns, rows].map((cells) => Math.max(1, Math.round(cells * side))) as Cell;
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
    }
    Object.assign(this.canvas.style, {
      width: `${width / devicePixelRatio}px`,
      height: `${height / devicePixelRatio}px`,
    });
    return side;
  }

  private drawDots(frame: Frame, cells: Bytes, width: number, height: number, groundOnly: boolean): void {
    const { soil, rock, plant } = frame.ground;
    const palette = Uint32Array.from({ length: HABITAT * Math.max(frame.habitats.length, 1) }, (_, cell) => {
      const { bare, planted } = frame.habitats[Math.floor(cell / HABITAT)] ?? { bare: soil, planted: plant };
      const species = groundOnly ? undefined : frame.series[(cell % PLANT) - FIRST_SPECIES];
      return pixel(species?.colour ?? (cell % PLANT === 1 ? rock : cell % HABITAT >= PLANT ? planted : bare));
    });
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    for (let index = 0; index < cells.length; index++) {
      pixels[index] = palette[cells[index] ?? 0] ?? 0;
    }
    if (this.dots.width !== width || this.dots.height !== height) {
      Object.assign(this.dots, { width, height });
    }
    pen(this.dots).putImageData(image, 0, 0);
  }

  private figuresOfSide(side: number): HTMLCanvasElement[] {
    if (this.scaled?.side !== side) {
      const figures = this.figures.map((figure) => {
        const small = element("canvas", { width: side, height: side });
        Object.assign(pen(small), { imageSmoothingQuality: "high" }).drawImage(figure, 0, 0, side, side);
        return small;
      });
      this.scaled = { side, figures };
    }
    return this.scaled.figures;
  }
}
