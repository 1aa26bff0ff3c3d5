from __future__ import annotations

import os
import warnings
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import StrPath, of_type, whole_number
from ._model import Model

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class World:
    """A model in play. The same model and seed give the same world as `greenfly run` does.

    It starts at turn 0, after that turn's events. With no `seed`, one is drawn at random.
    `engine` is as the program's `--engine`. In a notebook, a world shows as a picture.
    """

    __slots__ = ("__weakref__", "_inner", "_names", "_shape")

    def __init__(
        self,
        model: Model,
        seed: int | None = None,
        *,
        engine: Literal["classic", "general"] | None = None,
    ) -> None:
        native = of_type("model", model, Model)._inner
        seed = None if seed is None else whole_number("seed", seed)
        if engine is not None:
            of_type("engine", engine, str)
        self._hold(_native.World(native, seed, engine))
        for warning in native.warnings():
            warnings.warn(warning, stacklevel=2)

    def _hold(self, native: _native.World) -> World:
        self._inner = native
        # These never change, and a loop may need them at every turn.
        self._names, self._shape = native.model.names, native.model.shape
        return self

    @classmethod
    def load(cls, path: StrPath) -> World:
        """Opens a `.world` file, to go on just as that world would have."""
        return cls.__new__(cls)._hold(_native.World.load(os.fsdecode(path)))

    def save(self, path: StrPath) -> None:
        """Writes a `.world` file, with the whole history, which the game and the page open too.

        A name that ends in `.png` gets a picture instead, and one in `.txt` a map.
        """
        self._inner.save(os.fsdecode(path))

    def copy(self, seed: int | None = None) -> World:
        """A separate world with the same past. Its future is the same too, unless `seed` is new."""
        seed = None if seed is None else whole_number("seed", seed)
        return type(self).__new__(type(self))._hold(self._inner.copy(seed))

    def step(self, turns: int = 1, *, threads: int | None = None) -> None:
        """Plays this many turns, each with its events, or fewer if the world stops.

        A large world uses all the cores, or at most `threads`; the result is the same.
        After Ctrl-C, the world is at a whole turn and can go on.
        """
        threads = None if threads is None else whole_number("threads", threads, least=1)
        self._inner.step(whole_number("turns", turns), threads)

    @property
    def turn(self) -> int:
        """The number of turns played."""
        return self._inner.turn

    @property
    def has_stopped(self) -> bool:
        """Whether it has lost a species that it needs, so that `step` does nothing.

        A release or a new layer can bring the species back. A model with "keep_going" stops
        only when all are gone.
        """
        return self._inner.has_stopped

    @property
    def seed(self) -> int:
        """The seed of every random choice."""
        return self._inner.seed

    @property
    def model(self) -> Model:
        """The model, with the rules that are now in force."""
        return Model._of(self._inner.model)

    @property
    def counts(self) -> dict[str, int]:
        """The number alive of each species, and of any plants."""
        return dict(zip(self._names, self._inner.counts, strict=True))

    def table(self) -> pd.DataFrame:
        """The counts at every turn from 0, with the columns of the program's Table."""
        counts = np.asarray(self._inner.table()).reshape(-1, len(self._names))
        # Signed numbers keep a fall from wrapping round.
        return _by_turn(counts.astype(np.int64), self._names)

    def measure(self, name: str) -> float:
        """Works out a measure such as "rabbit.clumping" for this turn. With no value, it is NaN."""
        return self._inner.measure(of_type("name", name, str))

    def measures(self) -> pd.DataFrame:
        """The model's "measure" setting and each trait's mean, at every turn from 0."""
        names, values, rows = self._inner.measures()
        return _by_turn(np.asarray(values).reshape(rows, len(names)), names)

    def act(self, action: str) -> None:
        """Does now what an event would, such as "cull foxes 50%" or "set fox.breed 8"."""
        self._inner.act(of_type("action", action, str))

    def layer(self, name: str) -> NDArray[np.int16]:
        """Copies a layer of the grid into an array of shape (height, width).

        In "species", a cell is its species' place in `model.names` from 0, or -1 if empty, or -2
        for a rock. The others are "plants", "habitat", "trait", "reserve", "age", "marked",
        "since_breeding" and "waited".
        """
        return np.asarray(self._inner.layer(of_type("name", name, str))).reshape(self._shape)

    def set_layer(self, name: str, values: ArrayLike) -> None:
        """Replaces a layer with an array of integers or bools, of shape (height, width).

        A creature that is new to its cell is newborn. A cell that cannot have the layer, as an
        empty one has no reserve, is left as it is.
        """
        of_type("name", name, str)
        if np.ma.is_masked(values):
            raise ValueError(f"{name} has masked cells; give them a value with .filled()")
        array = np.asarray(values)
        if array.dtype.kind not in "iub":
            raise TypeError(f"{name} must hold integers or bools, not {array.dtype}")
        if array.shape != self._shape:
            raise ValueError(
                f"{name} must have the shape (height, width) = {self._shape}, not {array.shape}"
            )
        narrow = array.astype(np.int16, copy=False)
        if not np.can_cast(array.dtype, np.int16) and (has_wrapped := narrow != array).any():
            row, column = np.argwhere(has_wrapped)[0]
            raise ValueError(
                f"column {column}, row {row}: {array[row, column]} is out of range for {name}"
            )
        self._inner.set_layer(name, narrow.tobytes())

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draws the counts over time in the model's colours. It needs matplotlib."""
        if ax is None:
            try:
                from matplotlib import pyplot
            except ImportError as error:
                raise ImportError("plot needs matplotlib; run: pip install matplotlib") from error
            _, ax = pyplot.subplots()
        table, colours = self.table(), self.model.colours
        lines = [
            ax.plot(table["TimeStep"], table[name], color=colours[name])[0] for name in colours
        ]
        # Between dollar signs, matplotlib would read a name as a formula.
        ax.legend(lines, [name.replace("$", r"\$") for name in colours])
        ax.set(xlabel="Turn", ylabel="Count")
        ax.set_ylim(bottom=0)
        return ax

    def __repr__(self) -> str:
        counts = ", ".join(f"{name} {count:,}" for name, count in self.counts.items())
        stopped = "stopped " if self.has_stopped else ""
        return f"<greenfly.World with seed {self.seed}, {stopped}at turn {self.turn:,}: {counts}>"

    def _repr_png_(self) -> bytes:
        return np.asarray(self._inner.png()).tobytes()

    def __copy__(self) -> World:
        return self.copy()

    def __deepcopy__(self, memo: object) -> World:
        return self.copy()

    def __getstate__(self) -> bytes:
        return np.asarray(self._inner.to_bytes()).tobytes()

    def __setstate__(self, state: bytes) -> None:
        self._hold(_native.World.from_bytes(state))


def _by_turn(rows: NDArray[Any], names: list[str]) -> pd.DataFrame:
    table = pd.DataFrame(rows, columns=names)
    table.insert(0, "TimeStep", np.arange(len(rows), dtype=np.int64))
    return table
