// Draws a graph. It is SVG, so its words are real text, and it prints sharply.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { SidewaysDrag } from "../ui/gestures";
import { useSize } from "../ui/size";
import { BarsPlot } from "./BarsPlot";
import { LinesPlot } from "./LinesPlot";
import type { Graph } from "./data";
import { FAINT, FONT, INK, type Scale, scale, wrapped } from "./layout";

interface Picture {
  graph: Graph;
  width: number;
  height: number;
  /** The size of its letters. */
  em: number;
  hasTitle?: boolean;
  hasCaption?: boolean;
}

/** A graph of a fixed size. It needs no style sheet, so it can be saved or printed alone. */
export function GraphPicture({ graph, width, height, em, hasTitle = true, hasCaption = true }: Picture): JSX.Element {
  const title = wrapped(hasTitle ? graph.title : "", 1.2 * em, width - em).slice(0, 3);
  const caption = wrapped(hasCaption ? (graph.caption ?? "") : "", 0.9 * em, width - em).slice(0, 8);
  const room = {
    left: 0,
    right: width,
    top: title.length * 1.4 * em + 0.2 * em,
    bottom: height - caption.length * 1.2 * em,
  };
  return (
    <svg
      viewBox={`0 0 ${width} ${height}`}
      {...{ width, height }}
      role="img"
      aria-label={graph.title}
      font-family={FONT}
      font-size={em}
    >
      {title.map((line, row) => (
        <text x={em / 2} y={(row * 1.4 + 1.1) * em} font-size={1.08 * em} font-weight="600" fill={INK}>
          {line}
        </text>
      ))}
      {graph.kind === "lines" ? <LinesPlot {...{ graph, room, em }} /> : <BarsPlot {...{ graph, room, em }} />}
      {caption.map((line, row) => (
        <text x={em / 2} y={room.bottom + (row * 1.2 + 0.85) * em} font-size={0.9 * em} fill={FAINT}>
          {line}
        </text>
      ))}
    </svg>
  );
}

interface Props extends Pick<Picture, "graph" | "hasTitle"> {
  /** It is told where along a graph of lines the user has pressed or dragged. */
  onPick?: ((at: number) => void) | undefined;
}

/** A graph that fills the room that the style sheet gives it, above its caption. */
export function GraphView({ graph, hasTitle = true, onPick }: Props): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const [width, height] = useSize(element);
  const [drag] = useState(() => new SidewaysDrag());
  // The graph moves along as the turn does, so a drag keeps the scale that it began with.
  const turnAt = useRef<Scale | undefined>(undefined);
  const follow = (event: PointerEvent): void => {
    const plot = event.type === "pointerdown" && element.current?.querySelector(".plot")?.getBoundingClientRect();
    if (plot && onPick && graph.kind === "lines" && event.button === 0) {
      const along = scale([plot.left, plot.right], ...graph.range);
      turnAt.current = (x) => along(Math.min(Math.max(x, plot.left), plot.right));
      element.current?.setPointerCapture(event.pointerId);
    }
    drag.follow(event);
    if (turnAt.current && drag.state === "meant" && event.type !== "pointercancel") {
      onPick?.(Math.round(turnAt.current(event.clientX)));
    }
    turnAt.current = ["pointerup", "pointercancel"].includes(event.type) ? undefined : turnAt.current;
  };
  const em = Math.round(Math.min(Math.max(Math.min(width / 40, height / 16), 11), 24));
  return (
    <figure class="graph">
      <div
        ref={element}
        class={onPick && "pickable"}
        onPointerDown={follow}
        onPointerMove={follow}
        onPointerUp={follow}
        onPointerCancel={follow}
      >
        {width > 0 && <GraphPicture {...{ graph, width, height, em, hasTitle }} hasCaption={false} />}
      </div>
      {graph.caption && <figcaption key={graph.caption}>{graph.caption}</figcaption>}
    </figure>
  );
}
