import os
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from greenfly import Model, World, sweep

GARDEN, MEADOW = Model.preset("garden"), Model.preset("meadow")
SMALL = {"runs": 3, "turns": 30, "seed": 1}
SMALL_FLAGS = "--runs 3 --turns 30 --seed 1"


def assert_is_in_folder(result, folder="output"):
    assert_frame_equal(result.runs, pd.read_csv(f"{folder}/runs.csv"))
    assert_frame_equal(result.summary, pd.read_csv(f"{folder}/summary.csv"))
    if Path(folder, "series.csv").exists():
        assert_frame_equal(result.series, pd.read_csv(f"{folder}/series.csv"))
    else:
        assert result.series is None


@pytest.mark.parametrize(
    ("model", "arguments", "flags"),
    [
        (
            GARDEN,
            {"vary": {"ladybird.starve": range(2, 5)}},
            "--preset garden --vary ladybird.starve=2..4",
        ),
        (
            GARDEN,
            {"engine": "general", "series": True},
            "--preset garden --engine general --series",
        ),
        (
            Model.preset("waves"),
            {"vary": {"size": "20..40:20"}},
            "--preset waves --vary size=20,40",
        ),
        (
            MEADOW.replace({"size": "30x30", "fox.breed": 5, "events": "9 cull all 5"}),
            {"vary": {"fox.breed": np.array([8, 12]), "fox.catch_chance": [0.25, 1.0]}},
            (
                "--preset meadow --size 30x30 --event '9 cull all 5' --vary fox.breed=8,12"
                " --vary fox.catch_chance=0.25,1"
            ),
        ),
        (
            Model.from_toml(MEADOW.to_toml()),
            {"vary": {"fox.eats": [["Rabbit"], ["Rabbit", "Grass"]]}},
            "--model meadow.toml --vary fox.eats=Rabbit,Rabbit+Grass",
        ),
        (
            Model.from_toml(MEADOW.to_toml()),
            {"burn_in": 10, "series": 7, "measure": ["rabbit.clumping", "fox.births"]},
            "--model meadow.toml --burn-in 10 --series=7 --measure rabbit.clumping,fox.births",
        ),
    ],
)
def test_a_sweep_gives_the_programs_rows(program, model, arguments, flags):
    result = sweep(model, **arguments, **SMALL)
    assert not os.listdir()
    Path("meadow.toml").write_text(MEADOW.to_toml(), encoding="utf-8")
    program(f"greenfly sweep {flags} {SMALL_FLAGS}")
    assert_is_in_folder(result)


def test_a_design_gives_the_programs_rows_and_says_what_it_rounded(program):
    design = pd.DataFrame(
        {"rabbit.breed": [3.4, 5], "fox.eats": ["Rabbit", "Rabbit,Grass"]}, index=["a", "b"]
    )
    design.to_csv("design.csv", index=False)
    program(f"greenfly sweep --preset meadow --design design.csv {SMALL_FLAGS}")
    design["fox.eats"] = [["Rabbit"], ["Rabbit", "Grass"]]
    with pytest.warns(UserWarning, match="1 fraction for rabbit.breed"):
        assert_is_in_folder(sweep(MEADOW.replace({"rabbit.breed": 9}), design=design, **SMALL))


def test_a_rows_seed_plays_that_run():
    run = sweep(MEADOW, {"fox.breed": [8, 12]}, **SMALL).runs.iloc[-1]
    world = World(MEADOW.replace({"fox.breed": run["fox.breed"]}), run["seed"])
    world.step(30)
    assert world.counts["Rabbit"] == run["final_rabbits"]


def test_a_folder_keeps_its_seed_and_gains_runs():
    first = sweep(GARDEN, runs=2, turns=30, output="kept")
    more = sweep(GARDEN, runs=5, turns=30, output=Path("kept"))
    assert_frame_equal(more.runs, sweep(GARDEN, runs=5, turns=30, seed=first.seed).runs)
    with pytest.raises(ValueError, match="a different sweep, with another turns: `.* --turns 30"):
        sweep(GARDEN, runs=5, turns=31, output="kept")
    assert_is_in_folder(more, "kept")


def test_the_reports_command_repeats_a_sweep(program, monkeypatch):
    model = Model.from_toml(MEADOW.to_toml()).replace({"size": "20x20"})
    result = sweep(model, {"fox.breed": [8, 12]}, **SMALL, output="kept")
    monkeypatch.chdir("kept")
    program(re.search(r"greenfly sweep --[^<]*", Path("report.html").read_text("utf-8"))[0])
    assert_is_in_folder(result)


def test_progress_is_shown_when_it_is_wanted(capfd):
    sweep(GARDEN, **SMALL)
    assert capfd.readouterr() == ("", "")
    sweep(GARDEN, **SMALL, progress=True)
    assert capfd.readouterr().err.endswith("\r3 of 3 runs\n")


@pytest.mark.parametrize(
    ("arguments", "kind", "cause"),
    [
        ({"runs": 0}, ValueError, "'0' for 'runs'.* from 1"),
        ({"runs": 2.5}, TypeError, "runs must be a whole number"),
        ({"burn_in": 31}, ValueError, "^burn_in 31 is after the last turn"),
        ({"vary": {"fox.bread": [1]}}, ValueError, "breed"),
        ({"vary": {"fox.breed": [3, 0]}}, ValueError, "fox.breed=0"),
        ({"vary": {"fox.breed": []}}, ValueError, "no values"),
        ({"vary": {"fox.breed": 3}}, TypeError, "must be a list"),
        ({"vary": {"fox.eats": ["Rabbit,Grass"]}}, ValueError, "column of design"),
        ({"vary": ["fox.breed"]}, TypeError, "must be a dict"),
        ({"measure": "rabbit.size"}, ValueError, "size"),
        ({"design": "design.csv"}, TypeError, "DataFrame"),
        ({"design": pd.DataFrame([[3]])}, TypeError, "name of a design's column"),
        ({"design": pd.DataFrame({"fox.breed": []})}, ValueError, "design is empty"),
        ({"design": pd.DataFrame({"fox.breed": [3, None]})}, ValueError, r"iloc\[1\] has no value"),
        ({"design": pd.DataFrame({"fox.breed": [3, 0]})}, ValueError, r"iloc\[1\]: fox.breed=0"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_folder(arguments, kind, cause):
    with pytest.raises(kind, match=cause):
        sweep(MEADOW, **{**SMALL, "output": "kept", **arguments})
    assert not os.listdir()
