from __future__ import annotations

import sys
import time


def is_watched() -> bool:
    """Whether a person sees stderr, in a terminal or in a notebook."""
    return sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)


class ProgressLine:
    """One line on stderr, which is written over as runs finish."""

    def __init__(self, total: int, is_shown: bool) -> None:
        self._total, self._is_shown, self._text = total, is_shown, ""
        # A sweep that goes on has runs already, which say nothing of the pace.
        self._first: tuple[int, float] | None = None

    def show(self, runs: int) -> None:
        if not self._is_shown:
            return
        text = f"{runs:,} of {self._total:,} runs"
        if self._first is None:
            self._first = (runs, time.monotonic()) if runs else None
        elif self._first[0] < runs < self._total:
            pace = (time.monotonic() - self._first[1]) / (runs - self._first[0])
            minutes, seconds = divmod(round(pace * (self._total - runs)), 60)
            text += f", {minutes}:{seconds:02} left"
        if text != self._text:
            print("\r" + text.ljust(len(self._text)), end="", file=sys.stderr, flush=True)
            self._text = text

    def end(self) -> None:
        if self._text:
            print(file=sys.stderr)
