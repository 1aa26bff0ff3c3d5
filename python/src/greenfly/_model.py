from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

from . import _native
from ._arguments import StrPath, of_type, setting_text


class Model:
    """A food web on a grid: all that decides a world's course, except its seed.

    Make one with `preset`, `open` or `from_toml`. It never changes; `replace` gives another.
    """

    __slots__ = ("_inner",)
    _inner: _native.Model

    def __init__(self, *arguments: object, **keywords: object) -> None:
        raise TypeError("make a Model with Model.preset, Model.open or Model.from_toml")

    @classmethod
    def _of(cls, native: _native.Model) -> Model:
        model = cls.__new__(cls)
        model._inner = native
        return model

    @classmethod
    def preset(cls, name: str) -> Model:
        """A built-in world, such as "garden" or "meadow". `greenfly model` lists them."""
        return cls._of(_native.Model.preset(of_type("name", name, str)))

    @classmethod
    def open(cls, path: StrPath) -> Model:
        """Reads a model file."""
        return cls._of(_native.Model.open(os.fsdecode(path)))

    @classmethod
    def from_toml(cls, text: str) -> Model:
        """Reads the text of a model file."""
        return cls._of(_native.Model.from_toml(of_type("text", text, str)))

    def to_toml(self) -> str:
        """The text of a model file, for `from_toml` or the program's `--model`."""
        return self._inner.to_toml()

    def replace(self, settings: Mapping[str, object]) -> Model:
        """A model with these settings changed, as `--set NAME=VALUE` changes them.

        A value is a number, a text, a bool, None or a list. A new "size" scales a preset's
        founders to its area. "events" replaces the events, as `--event` does.

        >>> Model.preset("meadow").replace({"size": "80x60", "fox.catch_chance": 0.3}).shape
        (60, 80)
        """
        if not hasattr(settings, "items"):
            raise TypeError(f"settings must be a dict, not {type(settings).__name__}")
        texts = {
            name: setting_text(of_type("a setting's name", name, str), value)
            for name, value in settings.items()
        }
        events = texts.pop("events", None)
        return self._of(self._inner.replace(list(texts.items()), events))

    def get(self, name: str) -> str:
        """The value of a setting, as the text that `replace` takes.

        >>> Model.preset("meadow").get("fox.breed")
        '12'
        """
        return self._inner.get(of_type("name", name, str))

    @property
    def names(self) -> tuple[str, ...]:
        """The species, in the order of their numbers in the layer "species", then any plants."""
        return tuple(self._inner.names)

    @property
    def habitats(self) -> tuple[str, ...]:
        """The habitats, in the order of their numbers in the layer "habitat"."""
        return tuple(self._inner.habitats)

    @property
    def colours(self) -> dict[str, str]:
        """The colour of each of the `names`, such as "#56bee9"."""
        return dict(zip(self.names, self._inner.colours, strict=True))

    @property
    def shape(self) -> tuple[int, int]:
        """The grid's (height, width), which is the shape of every layer."""
        return self._inner.shape

    def __eq__(self, other: object) -> bool:
        return self._inner.equals(other._inner) if isinstance(other, Model) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.to_toml())

    def __repr__(self) -> str:
        return (
            f"<greenfly.Model {self.get('title')!r}: {self.get('size')}, {', '.join(self.names)}>"
        )

    def __getstate__(self) -> tuple[Any, ...]:
        return self._inner.stored()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._inner = _native.Model.restore(*state)
