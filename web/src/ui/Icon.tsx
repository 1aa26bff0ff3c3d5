import type { JSX } from "preact";

const SHAPES = {
  play: "M8 5v14l11-7z",
  pause: "M6.5 5h4v14h-4zM13.5 5h4v14h-4z",
  back: "M6 6h3v12H6zM19 6v12l-9-6z",
  forward: "M15 6h3v12h-3zM5 6v12l9-6z",
  larger: "M4 4h6v2H6v4H4zM20 4v6h-2V6h-4V4zM4 20v-6h2v4h4v2zM20 20h-6v-2h4v-4h2z",
  smaller: "M10 10H4V8h4V4h2zM14 10V4h2v4h4v2zM10 14v6H8v-4H4v-2zM14 14h6v2h-4v4h-2z",
  download: "M11 4h2v8h3.5L12 16.5 7.5 12H11zM5 18h14v2H5z",
};

interface Props {
  shape: keyof typeof SHAPES;
  label: string;
  onClick: () => void;
  isMain?: boolean;
  /** Whether each click of a double click counts. */
  repeats?: boolean;
}

export function IconButton({ shape, label, onClick, isMain, repeats }: Props): JSX.Element {
  return (
    <button
      class={isMain ? "round main" : "round"}
      aria-label={label}
      title={label}
      data-repeats={repeats}
      onClick={onClick}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={SHAPES[shape]} />
      </svg>
    </button>
  );
}
