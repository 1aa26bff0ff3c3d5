"""Times the installed Python package. Its wheel must be a release build.

Usage: python benches/python_speed.py [CASE ...]   (`mesa` needs: pip install mesa networkx)
Each figure is the median of several repeats, in which the two sides take turns.
"""

import importlib.util
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from greenfly import Model, World

REPEATS = 5
PROGRAM = Path(sysconfig.get_path("scripts"), "greenfly")
GARDEN = Model.preset("garden")


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(*sides: Callable[[], float]) -> list[float]:
    repeats = [[side() for side in sides] for _ in range(REPEATS)]
    return [statistics.median(column) for column in zip(*repeats, strict=True)]


def large_world() -> None:
    size, turns = "2000x2000", 2000

    def play() -> None:
        world = World(GARDEN.replace({"size": size}), seed=1)
        world.step(turns)
        assert len(world.table()) == turns + 1

    with tempfile.TemporaryDirectory() as folder:
        flags = f"run --size {size} --seed 1 --turns {turns} --output".split()
        run = partial(subprocess.run, [PROGRAM, *flags, folder], check=True, capture_output=True)
        ours, theirs = medians(partial(seconds, play), partial(seconds, run))
    print(f"large: {ours:.2f} s, and the program {theirs:.2f} s: {ours / theirs:.2f} times as long")


def single_step_rate(worlds: int = 500) -> float:
    """Turns a second, as Mesa's are counted: without setting up, and until each world stops."""
    turns, spent = 0, 0.0
    for seed in range(worlds):
        world, start = World(GARDEN, seed), time.perf_counter()
        while not world.has_stopped and world.turn < 1000:
            world.step()
        turns, spent = turns + world.turn, spent + time.perf_counter() - start
    return turns / spent


def single_steps() -> None:
    print(f"steps: {medians(single_step_rate)[0]:,.0f} single steps of the garden a second")


def layer() -> None:
    for preset in ("garden", "meadow"):
        world = World(Model.preset(preset).replace({"size": "1000x1000"}), seed=1)
        world.step(50)

        def read(world: World = world) -> None:
            for _ in range(100):
                world.layer("species")

        reading, playing = medians(
            partial(seconds, read), partial(seconds, partial(world.step, 100))
        )
        assert not world.has_stopped
        print(
            f"layer: {reading * 10:.2f} ms in the {preset}, or {reading / playing:.1f} turns' time"
        )


def beside_mesa() -> None:
    if importlib.util.find_spec("mesa") is None:
        print("mesa: skipped; run: pip install mesa networkx")
        return
    from mesa_model import Garden

    greenflies, ladybirds = World(GARDEN).counts.values()

    def mesa_rate() -> float:
        turns, spent = 0, 0.0
        for seed in range(10):
            garden = Garden(GARDEN.shape[0], greenflies, ladybirds, seed)
            start = time.perf_counter()
            while garden.running and garden.steps < 1000:
                garden.step()
            turns, spent = turns + garden.steps, spent + time.perf_counter() - start
        return turns / spent

    ours, theirs = medians(single_step_rate, mesa_rate)
    print(f"mesa: {ours:,.0f} steps a second, and Mesa {theirs:,.0f}: {ours / theirs:,.0f} times")


CASES = {"large": large_world, "steps": single_steps, "layer": layer, "mesa": beside_mesa}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(CASES):
        sys.exit(f"error: no case is called {unknown.pop()}; choose from {', '.join(CASES)}")
    for name in sys.argv[1:] or CASES:
        CASES[name]()
