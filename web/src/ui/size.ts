import { signal } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

const WIDE = matchMedia("(min-width: 1000px) and (min-height: 480px)");
/** Whether the side panel is under the world, as the style sheet decides. */
export const isNarrow = signal(!WIDE.matches);
WIDE.addEventListener("change", () => (isNarrow.value = !WIDE.matches));

/** The width and height of an element, which are 0 until it has been laid out. */
export function useSize(element: RefObject<HTMLElement | null>): [width: number, height: number] {
  const [size, setSize] = useState<[number, number]>([0, 0]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      setSize([Math.floor(entry?.contentRect.width ?? 0), Math.floor(entry?.contentRect.height ?? 0)]);
    });
    if (element.current) {
      observer.observe(element.current);
    }
    return () => observer.disconnect();
  }, []);
  return size;
}
