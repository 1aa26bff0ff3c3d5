"""Threads, Ctrl-C and other processes."""

import multiprocessing
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest
from pandas.testing import assert_frame_equal

from greenfly import Model, World, sweep

# It never stops, since nothing dies.
ENDLESS = Model.preset("greenflies-alone").replace({"size": "100x100"})
LARGE = ENDLESS.replace({"size": "1500x1500"})
# Only ends a test that would hang.
PATIENCE = 120


@contextmanager
def interrupted_once(has_begun):
    """Another thread presses Ctrl-C, which it can do only if the work has released the GIL."""

    def press():
        limit = time.monotonic() + PATIENCE
        while not has_begun() and time.monotonic() < limit:
            time.sleep(0.01)
        signal.raise_signal(signal.SIGINT)

    # A shell starts its background jobs with Ctrl-C ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    presser = threading.Thread(target=press)
    with pytest.raises(KeyboardInterrupt):
        presser.start()
        yield
        # On a fast machine, the work may have ended first.
        presser.join()
    presser.join()
    signal.signal(signal.SIGINT, before)


def after(world, turns):
    world.step(turns)
    return world


@pytest.mark.parametrize("model", [ENDLESS, LARGE])
def test_ctrl_c_stops_a_step_and_the_world_goes_on(model):
    world = World(model, seed=1)
    with interrupted_once(lambda: world.turn > 0):
        world.step(10**9)
    world.step(3)
    assert_frame_equal(world.table(), after(World(model, seed=1), world.turn).table())


def has_runs():
    journal = Path("kept/sweep.journal")
    return journal.exists() and journal.stat().st_size > 0


def test_ctrl_c_stops_a_sweep_in_the_middle_of_a_run():
    # Its first run ends at once, and the second would take hours.
    vary = {"greenfly.count": [0, 5]}
    with pytest.warns(UserWarning, match="stops at once"), interrupted_once(has_runs):
        sweep(ENDLESS, vary, runs=1, turns=10**9, output="kept")
    assert has_runs() and not Path("kept/runs.csv").exists()


def test_a_sweep_goes_on_after_ctrl_c():
    arguments = {"runs": 12, "turns": 1000, "seed": 1}
    with interrupted_once(has_runs):
        sweep(ENDLESS, **arguments, threads=1, output="kept")
    result = sweep(ENDLESS, **arguments, output="kept")
    assert_frame_equal(result.runs, sweep(ENDLESS, **arguments).runs)


def test_threads_that_share_a_world_lose_no_turn():
    world = World(ENDLESS, seed=1)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(world.step, [50] * 40))
    assert_frame_equal(world.table(), after(World(ENDLESS, seed=1), 2000).table())


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods()[:2])
def test_a_large_world_goes_on_in_another_process(method):
    # Playing first gives this process the threads that a forked one lacks.
    world = after(World(LARGE, seed=1), 2)
    with multiprocessing.get_context(method).Pool(1) as pool:
        code = "(world.step(3), world)[1]"
        theirs = pool.apply_async(eval, (code, {"world": world})).get(PATIENCE)
    assert_frame_equal(theirs.table(), after(world, 3).table())
