// Tells what a pupil meant from what her hands did.

/** A finger that has moved this many pixels sideways is not scrolling. */
const LEAST_DRAG = 8;

/** The second click of a double click would act twice, or on a button that has just appeared. */
export function ignoreDoubleClicks(): void {
  const ignore = (event: MouseEvent): void => {
    if (event.detail > 1 && (event.target as Element).closest("button:not([data-repeats])")) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", ignore, { capture: true });
}

/** Space works a control that was reached by keys, but must not repeat one that was just clicked. */
export function onSpace(toggle: () => void): () => void {
  const clickable = "button, summary, input:is([type=range], [type=radio], [type=checkbox])";
  const listening = new AbortController();
  let wasClicked = false;
  addEventListener("pointerdown", () => (wasClicked = true), listening);
  const press = (event: KeyboardEvent): void => {
    const target = event.target as HTMLElement;
    wasClicked &&= event.key === " ";
    const isLeftFocused = wasClicked && target.matches(clickable) && !target.closest("dialog");
    if (event.key === " " && (isLeftFocused || target.matches("body, #grid, [tabindex='-1']:not(button)"))) {
      event.preventDefault();
      if (isLeftFocused) {
        target.blur();
      }
      toggle();
    }
  };
  addEventListener("keydown", press, listening);
  return () => listening.abort();
}

/** Follows a pointer on something that is dragged sideways, on a page that scrolls up and down. */
export class SidewaysDrag {
  /** A touch is unsure until it moves sideways or lifts. The browser cancels one that scrolls. */
  state: "meant" | "unsure" | "scrolling" = "meant";
  private startX = 0;

  readonly follow = ({ type, pointerType, clientX }: PointerEvent): void => {
    if (type === "pointerdown") {
      [this.state, this.startX] = [pointerType === "mouse" ? "meant" : "unsure", clientX];
    } else if (type === "pointercancel") {
      this.state = this.state === "unsure" ? "scrolling" : this.state;
    } else if (this.state === "unsure" && (type === "pointerup" || Math.abs(clientX - this.startX) > LEAST_DRAG)) {
      this.state = "meant";
    }
  };
}
