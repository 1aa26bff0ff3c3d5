// Which cell the pointer or an arrow key means.

import type { Cell } from "../work/items";
import { rules } from "./player";

export const ARROWS: Record<string, Cell> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function cellAt({ clientX, clientY, currentTarget }: MouseEvent): Cell {
  const [box, [columns, rows]] = [(currentTarget as Element).getBoundingClientRect(), rules.value.size];
  const place = (share: number, count: number): number => Math.min(Math.max(Math.floor(share * count), 0), count - 1);
  return [place((clientX - box.left) / box.width, columns), place((clientY - box.top) / box.height, rows)];
}
