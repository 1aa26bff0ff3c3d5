import type { JSX } from "preact";

const SHAPES = {
  play: "M8 5v14l11-7z",
  pause: "M6.5 5h4v14h-4zM13.5 5h4v14h-4z",
  back: "M6 6h3v12H6zM19 6v12l-9-6z",
  forward: "M15 6h3v12h-3zM5 6v12l9-6z",
  again: "M12 5V2L7 6.5l5 4.5V8a5 5 0 1 1-5 5H4a8 8 0 1 0 8-8z",
  undo: "M9 4v3.5h5.5a6 6 0 0 1 0 12H8V17h6.5a3.5 3.5 0 0 0 0-7H9v3.5L3 8.75z",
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
  disabled?: boolean;
}

export function IconButton({ shape, label, onClick, isMain, repeats, disabled }: Props): JSX.Element {
  return (
    <button
      class={isMain ? "round main" : "round"}
      aria-label={label}
      title={label}
      data-repeats={repeats}
      {...{ onClick, disabled }}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={SHAPES[shape]} />
      </svg>
    </button>
  );
}
