from __future__ import annotations

import csv
import os
import re
import tempfile
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import pandas as pd

from . import _native
from ._arguments import StrPath, of_type, setting_text, whole_number
from ._model import Model
from ._progress import ProgressLine, is_watched

# A command in backticks is for a shell, and keeps its flags.
_FLAG = re.compile(
    r"`[^`]*`|--(vary|design|runs|turns|burn-in|series|measure|seed|engine|threads|output"
    r"|keep-going)\b(?: <[^>]*>)?"
)


@dataclass(frozen=True, eq=False)
class SweepResult:
    """What a sweep gave. The DataFrames are the program's CSV files of the same names."""

    runs: pd.DataFrame = field(repr=False)
    """A row for each run."""
    summary: pd.DataFrame = field(repr=False)
    """A row for each combination of settings."""
    series: pd.DataFrame | None = field(repr=False)
    """The counts and measures of every run over time, if `series` asked for them."""
    seed: int
    """The seed of the whole sweep, whether it was given or drawn."""
    findings: str = field(repr=False)
    """What the program prints about the results, with its warnings."""


def sweep(
    model: Model,
    vary: Mapping[str, Iterable[object]] | None = None,
    *,
    runs: int,
    turns: int = 1000,
    seed: int | None = None,
    design: pd.DataFrame | None = None,
    burn_in: int = 0,
    series: bool | int = False,
    measure: str | Iterable[str] = (),
    engine: Literal["classic", "general"] | None = None,
    threads: int | None = None,
    output: StrPath | None = None,
    progress: bool | None = None,
) -> SweepResult:
    """Plays many runs of many settings, and gives the same rows as `greenfly sweep`.

    Args:
        model: What every run starts from.
        vary: Each setting's values, as a list or as a text such as "2..6". Every combination
            is played.
        runs: The number of runs of each combination.
        turns: The turn at which a run is stopped.
        seed: Seeds the whole sweep. With none, one is drawn, or taken from `output`.
        design: A column for each setting, and a combination in each row. It is crossed with
            `vary`.
        burn_in: Means and cycles are taken from this turn on.
        series: True keeps every turn of every run, and a number N every Nth turn.
        measure: Measures to record beside the counts, such as "rabbit.clumping".
        engine: As the program's `--engine`.
        threads: How many runs are played at once. By default, there is one for each core.
        output: A folder that keeps the results and report.html. After Ctrl-C, or with a larger
            `runs`, the same call plays only the runs that the folder lacks.
        progress: Whether to count the runs on stderr. By default, it does so in a terminal or
            a notebook.

    >>> result = sweep(Model.preset("garden"), {"ladybird.starve": [2, 3, 4]}, runs=5, seed=1)
    >>> len(result.runs), len(result.summary)
    (15, 3)
    """
    of_type("model", model, Model)
    numbers = {"runs": runs, "turns": turns, "burn_in": burn_in}
    optional = {"seed": seed, "threads": threads, "series": 1 if series is True else series or None}
    numbers |= {name: number for name, number in optional.items() if number is not None}
    flags = [
        f"--{name.replace('_', '-')}={whole_number(name, number)}"
        for name, number in numbers.items()
    ]
    flags += _vary_flags({} if vary is None else vary)
    for name in [measure] if isinstance(measure, str) else _listed("measure", measure):
        flags.append(f"--measure={of_type('a measure', name, str)}")
    if engine is not None:
        flags.append(f"--engine={of_type('engine', engine, str)}")

    with tempfile.TemporaryDirectory(prefix="greenfly-") as scratch:
        folder = Path(scratch, "sweep") if output is None else Path(os.fsdecode(output))
        varied, design_file = list(vary or ()), Path(scratch, "design.csv")
        if design is not None:
            _write_design(of_type("design", design, pd.DataFrame), design_file)
            flags.append(f"--design={design_file}")
            varied += list(design.columns)
        flags += model._inner.flags(varied, os.path.join(scratch, "model.toml"))
        try:
            planned = _native.Sweep([*flags, f"--output={folder}"])
            for note in planned.notes:
                warnings.warn(_in_python_terms(note, design_file), stacklevel=2)
            findings = _play(planned, is_watched() if progress is None else progress)
        except ValueError as error:
            raise ValueError(_in_python_terms(str(error), design_file)) from None
        return SweepResult(
            runs=_read(folder / "runs.csv"),
            summary=_read(folder / "summary.csv"),
            series=_read(folder / "series.csv") if series else None,
            seed=planned.seed,
            findings=findings,
        )


def _listed(name: str, values: object) -> list[object]:
    # A set has no order, so the same seed would not give the same rows.
    if not isinstance(values, Iterable) or isinstance(values, set | frozenset | bytes):
        raise TypeError(f"{name} must be a list or a text, not {type(values).__name__}")
    return list(values)


def _vary_flags(vary: Mapping[str, Iterable[object]]) -> list[str]:
    if not isinstance(vary, Mapping):
        raise TypeError(f"vary must be a dict of lists, not {type(vary).__name__}")
    flags = []
    for name, values in vary.items():
        of_type("a setting's name", name, str)
        if not isinstance(values, str):
            listed = _listed(f"vary[{name!r}]", values)
            texts = [setting_text(name, value, separator="+") for value in listed]
            if not texts:
                raise ValueError(f"vary[{name!r}] has no values; list at least one")
            if any("," in text for text in texts):
                raise ValueError(
                    f"vary[{name!r}] has a value with a comma in it; "
                    "give those values as a column of design"
                )
            values = ",".join(texts)
        flags.append(f"--vary={name}={values}")
    return flags


def _write_design(design: pd.DataFrame, path: Path) -> None:
    names = [of_type("the name of a design's column", name, str) for name in design.columns]
    if design.empty:
        raise ValueError("design is empty; give it a column for each setting, and at least one row")
    with path.open("w", encoding="utf-8", newline="") as file:
        # Quoted, a row that starts with # is not taken for a comment.
        writer = csv.writer(file, quoting=csv.QUOTE_ALL)
        writer.writerow(names)
        rows = design.itertuples(index=False, name=None)
        for number, (row, gaps) in enumerate(zip(rows, design.isna().to_numpy(), strict=True)):
            if gaps.any():
                raise ValueError(
                    f"design.iloc[{number}] has no value for {names[gaps.argmax()]}; "
                    'fill it in, or write "none"'
                )
            writer.writerow(map(setting_text, names, row))


def _play(planned: _native.Sweep, shows_progress: bool) -> str:
    line = ProgressLine(planned.total_runs, shows_progress)
    try:
        findings = planned.run(line.show)
        line.show(planned.total_runs)
    finally:
        line.end()
    return findings


def _read(path: Path) -> pd.DataFrame:
    # Only an empty cell is missing: a species may be called "NA".
    return pd.read_csv(path, keep_default_na=False, na_values=[""], low_memory=False)


def _in_python_terms(message: str, design_file: Path) -> str:
    """Names the caller's arguments, where a message names the flags and the file made of them."""
    message = message.replace(str(design_file), "design")
    message = re.sub(r"^design, line (\d+)", lambda at: f"design.iloc[{int(at[1]) - 2}]", message)
    return _FLAG.sub(lambda flag: flag[1].replace("-", "_") if flag[1] else flag[0], message)
