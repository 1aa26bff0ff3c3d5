"""Checks arguments, and writes Python's values as the program's flags take them."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TypeAlias, TypeVar

import numpy as np

StrPath: TypeAlias = "str | os.PathLike[str]"
T = TypeVar("T")

_LARGEST = 2**64 - 1
_LIST_SEPARATORS = {"event": ";", "events": ";", "land": "/"}


def of_type(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be of type {kind.__name__}, not {type(value).__name__}")
    return value


def whole_number(name: str, value: object, least: int = 0) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    number = int(value)
    if not least <= number <= _LARGEST:
        raise ValueError(f"{name} must be from {least} to 2**64 - 1, and is {number}")
    return number


def setting_text(name: str, value: object, separator: str = ",") -> str:
    """A list is written as a model file's list is read."""
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, Sequence) and not isinstance(value, str | bytes):
        items = [_scalar_text(name, item) for item in value]
        return _LIST_SEPARATORS.get(name, separator).join(items) or "none"
    return _scalar_text(name, value)


def _scalar_text(name: str, value: object) -> str:
    if value is None:
        return "none"
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, str | int | np.integer):
        return str(value)
    if isinstance(value, float | np.floating):
        return np.format_float_positional(value, trim="-")
    raise TypeError(
        f"{name} must be a number, a text, a bool, None or a list of those, "
        f"not {type(value).__name__}"
    )
