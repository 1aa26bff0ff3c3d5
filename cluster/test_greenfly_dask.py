"""Real Dask clusters on loopback, against one machine. The programs must be on the PATH."""

import os
import random
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from distributed import Client, LocalCluster

DRIVER = Path(__file__).with_name("greenfly_dask.py")
SWEEP_FILES = ["runs.csv", "summary.csv", "report.html", "sweep.json", "sweep.journal"]
# Many pieces, so that there is a middle to interrupt.
LONG_SWEEP = "sweep --size 300x300 --runs 24 --turns 2000 --seed 1"
# Only ends a test that would hang.
PATIENCE = 120
# Makes a worker say that it runs Python 3.7.
OTHER_PYTHON = """
import platform, distributed.versions as versions
real = versions.get_system_info
versions.get_system_info = lambda: {**real(), "python": "3.7.1.final.0"}
platform.python_version = lambda: "3.7.1"
"""


def eventually(holds):
    limit = time.monotonic() + PATIENCE
    while not (found := holds()):
        assert time.monotonic() < limit
        time.sleep(0.01)
    return found


class Farm:
    """A scheduler, and workers that run in an empty folder of their own."""

    def __init__(self, scheduler, folder):
        self.address, self.folder, self.workers = scheduler.scheduler_address, folder, []
        self.client = Client(scheduler)

    def add_worker(self, path=os.environ["PATH"], prelude=""):
        before = len(self.client.nthreads())
        script = f"from distributed.cli.dask_worker import main\n{prelude}\nmain()"
        flags = "--host 127.0.0.1 --nthreads 1 --no-nanny --no-dashboard"
        flags += " --dashboard-address 127.0.0.1:0"
        worker = subprocess.Popen(
            [sys.executable, "-c", script, self.address, *flags.split()],
            cwd=self.folder,
            env={**os.environ, "PATH": path},
            stderr=subprocess.DEVNULL,
        )
        self.workers.append(worker)
        eventually(lambda: len(self.client.nthreads()) > before or worker.poll() is not None)
        assert worker.poll() is None
        return worker


@pytest.fixture
def farm(tmp_path_factory):
    scheduler = LocalCluster(
        n_workers=0,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
    )
    with scheduler:
        farm = Farm(scheduler, tmp_path_factory.mktemp("workers"))
        yield farm
        for worker in farm.workers:
            worker.kill()
            worker.wait()
        farm.client.close()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def alone(command):
    words = shlex.split(command)
    return subprocess.run(words, check=True, capture_output=True, text=True).stdout


def start(arguments):
    pipe = subprocess.PIPE
    command = [sys.executable, DRIVER, *shlex.split(arguments)]
    return subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True, start_new_session=True)


def finish(driver, status=0):
    out, err = driver.communicate(timeout=PATIENCE)
    assert driver.returncode == status, err
    assert "Traceback" not in err, err
    return out, err


def assert_same(ours, theirs):
    assert Path(ours).read_bytes() == Path(theirs).read_bytes(), ours


def assert_same_sweep(command):
    alone(f"greenfly {command} --output one")
    for name in SWEEP_FILES:
        assert_same(f"output/{name}", f"one/{name}")


def write_soup(name, width, height):
    dice = random.Random(1)
    cells = [f"{x} {y}\n" for y in range(height) for x in range(width) if dice.random() < 0.35]
    Path(name).write_text(f"{width} {height}\n" + "".join(cells))


def is_busy(worker):
    """Whether it has a program that is playing, rather than telling its version."""
    try:
        children = psutil.Process(worker.pid).children()
        return any(child.cmdline() in (["greenfly"], ["life"]) for child in children)
    except psutil.NoSuchProcess:
        return False


def has_finished_runs():
    journal = Path("output/sweep.journal")
    return journal.exists() and journal.stat().st_size > 0


@pytest.mark.parametrize("scheduler", ["", "--scheduler threads", "--scheduler processes"])
def test_a_local_cluster_gives_one_machines_bytes(scheduler):
    sweep = "sweep --vary size=9x9,20x20 --vary ladybird-starve=2..4 --runs 30 --turns 200 --seed 5"
    out, err = finish(start(f"{scheduler} {sweep}"))
    assert_same_sweep(sweep)
    assert (out, err) == (alone(f"greenfly {sweep}"), "")


def test_workers_need_none_of_the_files(farm):
    farm.add_worker()
    Path("a.txt").write_text("..#......\n" * 9)
    Path("b.txt").write_text("o.o.x.oo.\n" * 7)
    alone("greenfly run --seed 1 --turns 12 --save a.world --output game")
    for index, flags in enumerate(
        [
            "--vary map=a.txt,b.txt --vary greenfly-breed=2,3",
            "--load a.world --vary ladybird-starve=3,5 --shard 2/3",
            "--vary preset=corridors,greenflies-alone --vary keep-going=true,false --threads 1",
        ]
    ):
        sweep = f"sweep {flags} --runs 7 --turns 90 --seed 2"
        finish(start(f"--scheduler {farm.address} {sweep}"))
        assert_same_sweep(sweep)
        Path("output").rename(f"output{index}")
        Path("one").rename(f"one{index}")
    assert not list(farm.folder.iterdir())


def test_any_model_design_and_series_give_one_machines_bytes(farm):
    farm.add_worker()
    Path("meadow.toml").write_text(alone("greenfly model meadow"))
    Path("rocks.txt").write_text("..#.........\n" * 12)
    Path("design.csv").write_text("fox.catch_chance,rabbit.breed\n0.3,4.4\n0.7,3\n")
    alone("greenfly run --preset wa-tor --seed 1 --turns 9 --save sea.world --output game")
    habitats = "[[habitats]]\nname = 'Crop'\n[[habitats]]\nname = 'Hedge'\n"
    moths = "[[species]]\nname = 'Moth'\ncount = '40%'\nbreed = 4\ntrait = 'Darkness'\n"
    Path("moths.toml").write_text(habitats + moths)
    Path("farm.csv").write_text("0,1,1,NA,0,0\n" * 9)
    hedges = "--vary land=farm.csv,cch --vary hedge.moth.death_chance=none,0+0.5"
    events = "--vary 'event=none,12 cull all 50%; 14 set neighbours 8'"
    for index, flags in enumerate(
        [
            f"--model meadow.toml --map rocks.txt --design design.csv {events} --burn-in 10",
            f"--load sea.world --vary shark.starve=3,5 {events}",
            f"--model moths.toml {hedges} --measure moth.clumping,moth.in.hedge",
            f"--vary preset=resistance,corridors,three-way {events} --shard 2/3",
        ]
    ):
        sweep = f"sweep {flags} --runs 3 --turns 30 --series=2 --seed 2"
        finish(start(f"--scheduler {farm.address} {sweep}"))
        assert_same_sweep(sweep)
        assert_same("output/series.csv", "one/series.csv")
        Path("output").rename(f"output{index}")
        Path("one").rename(f"one{index}")
    assert not list(farm.folder.iterdir())


def test_a_sweep_survives_a_worker_that_is_killed(farm):
    doomed, _ = farm.add_worker(), farm.add_worker()
    driver = start(f"--scheduler {farm.address} {LONG_SWEEP}")
    eventually(lambda: is_busy(doomed))
    doomed.kill()
    assert driver.poll() is None
    finish(driver)
    assert_same_sweep(LONG_SWEEP)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGQUIT, signal.SIGKILL])
def test_a_sweep_goes_on_after_a_restart(ending):
    driver = start(LONG_SWEEP)
    eventually(has_finished_runs)
    if ending != signal.SIGKILL:
        # As Ctrl-C and Ctrl-\ do.
        os.killpg(driver.pid, ending)
        assert "The same command goes on" in finish(driver, 128 + ending)[1]
    else:
        driver.kill()
        driver.communicate(timeout=PATIENCE)
    assert "runs are done already" in finish(start(LONG_SWEEP))[1]
    assert_same_sweep(LONG_SWEEP)


def other_version(folder):
    program = folder / "greenfly"
    program.write_text("#!/bin/sh\necho greenfly 0.0.1\n")
    program.chmod(0o755)
    return str(folder)


def test_workers_with_another_version_or_none_are_refused(farm, tmp_path):
    farm.add_worker()
    farm.add_worker(path=other_version(tmp_path))
    _, err = finish(start(f"--scheduler {farm.address} sweep --runs 5"), 1)
    assert "the worker tcp://127.0.0.1" in err and "'greenfly 0.0.1'" in err
    assert not has_finished_runs()
    write_soup("in.txt", 5, 5)
    _, err = finish(start(f"--scheduler {farm.address} life in.txt out.txt 1"), 1)
    assert "no life on its PATH" in err


def test_a_worker_that_joins_late_is_checked_too(farm, tmp_path):
    first = farm.add_worker()
    driver = start(f"--scheduler {farm.address} {LONG_SWEEP}")
    eventually(lambda: is_busy(first))
    first.kill()
    eventually(lambda: not farm.client.nthreads())
    farm.add_worker(path=other_version(tmp_path))
    assert "'greenfly 0.0.1'" in finish(driver, 1)[1]


def test_a_worker_with_another_python_is_refused(farm):
    farm.add_worker(prelude=OTHER_PYTHON)
    _, err = finish(start(f"--scheduler {farm.address} sweep --runs 5"), 1)
    assert "the worker tcp://127.0.0.1" in err and "has Python 3.7, and this driver" in err
    assert not has_finished_runs()


def test_a_worker_with_another_python_that_joins_late_is_refused(farm):
    first = farm.add_worker()
    driver = start(f"--scheduler {farm.address} {LONG_SWEEP}")
    eventually(lambda: is_busy(first))
    first.kill()
    eventually(lambda: not farm.client.nthreads())
    farm.add_worker(prelude=OTHER_PYTHON)
    assert "a worker has Python 3.7" in finish(driver, 1)[1]


def test_life_gives_one_machines_bytes_for_every_edge(farm):
    farm.add_worker()
    write_soup("in.txt", 150, 97)
    for edges in ["dead", "frame", "wrap --rule B36/S23", "none"]:
        job = f"in.txt {{0}}.rle 101 --edges {edges} --overlay {{0}}.png"
        out, _ = finish(start(f"--scheduler {farm.address} life {job.format('a')} --chunks 70x33"))
        assert out.splitlines()[0] == alone(f"life run {job.format('b')}").splitlines()[0]
        assert_same("a.rle", "b.rle")
        assert_same("a.png", "b.png")


def test_life_records_and_skips_what_has_settled():
    Path("in.rle").write_text("bo$2bo$3o9$3o!")
    finish(start("--scheduler threads life --chunks 4x4 in.rle a.txt 6 --record a.golfr"))
    alone("life run in.rle b.txt 6 --record b.golfr")
    assert_same("a.golfr", "b.golfr")
    job = "in.rle {}.txt 1000000000001 --size 20x20"
    finish(start(f"--scheduler threads life {job.format('a')}"))
    alone(f"life run {job.format('b')}")
    assert_same("a.txt", "b.txt")


def test_life_survives_a_worker_that_is_killed(farm):
    doomed, _ = farm.add_worker(), farm.add_worker()
    write_soup("in.txt", 900, 700)
    driver = start(f"--scheduler {farm.address} life in.txt a.txt 1500 --chunks 400x400")
    eventually(lambda: is_busy(doomed))
    doomed.kill()
    assert driver.poll() is None
    finish(driver)
    alone("life run in.txt b.txt 1500")
    assert_same("a.txt", "b.txt")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("sweep --runs 0", 2, "from 1 to"),
        ("sweep --runs 5 --chunks 9x9", 2, "only with life"),
        ("--scheduler head sweep --runs 5", 2, "tcp://HOST:PORT"),
        ("life in.txt out.txt 5 --chunks 0x9", 2, "--chunks: write columns x rows"),
        ("life missing.txt out.txt 5", 1, "cannot read missing.txt"),
        ("graph", 2, "sweep"),
    ],
)
def test_bad_input_names_its_cause(arguments, status, message):
    write_soup("in.txt", 5, 5)
    assert message in finish(start(arguments), status)[1]
    assert os.listdir() == ["in.txt"]


def test_a_scheduler_that_has_gone_is_named(farm):
    farm.client.shutdown()
    _, err = finish(start(f"--scheduler {farm.address} sweep --runs 5"), 1)
    assert farm.address in err


def test_losing_the_scheduler_mid_run_gives_one_message_and_loses_no_run(farm):
    farm.add_worker()
    driver = start(f"--scheduler {farm.address} {LONG_SWEEP}")
    eventually(has_finished_runs)
    farm.client.shutdown()
    errors = [line for line in finish(driver, 1)[1].splitlines() if "Waiting" not in line]
    assert len(errors) == 1 and "the scheduler has gone" in errors[0], errors
    alone(f"greenfly {LONG_SWEEP}")
    assert_same_sweep(LONG_SWEEP)
