import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { SidewaysDrag } from "./gestures";

interface Props {
  id?: string;
  label?: string;
  value: number;
  valueText?: string;
  max: number;
  /** It is called as the slider moves, and `onChange` when it is let go. */
  onInput?: (value: number) => void;
  onChange: (value: number) => void;
}

/** A slider that a finger can scroll past without moving it. */
export function Slider({ id, label, value, valueText, max, onInput, onChange }: Props): JSX.Element {
  const [drag] = useState(() => new SidewaysDrag());
  const report = (slider: HTMLInputElement, listener: Props["onInput"]): void => {
    if (drag.state === "meant") {
      listener?.(slider.valueAsNumber);
    } else if (drag.state === "scrolling") {
      slider.valueAsNumber = value;
    }
  };
  return (
    <input
      id={id}
      type="range"
      aria-label={label}
      aria-valuetext={valueText}
      min={0}
      max={max}
      value={value}
      onPointerDown={drag.follow}
      onPointerMove={drag.follow}
      onPointerUp={drag.follow}
      onPointerCancel={(event) => (drag.follow(event), report(event.currentTarget, undefined))}
      onKeyDown={() => (drag.state = "meant")}
      onInput={(event) => report(event.currentTarget, onInput)}
      onChange={(event) => report(event.currentTarget, onChange)}
    />
  );
}
