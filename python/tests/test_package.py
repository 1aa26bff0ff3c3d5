"""What the wheel holds, and the examples in the manual."""

import doctest
import importlib.metadata
import os
import re
import runpy
import subprocess
import sysconfig
from pathlib import Path

import pytest

import greenfly

REPOSITORY = Path(__file__).resolve().parents[2]
SCRIPTS = Path(sysconfig.get_path("scripts"))
# Code, and then what it prints.
EXAMPLE = re.compile(r"```python\n([^`]*)```\n\n```text\n([^`]*)```")


def examples(page):
    return EXAMPLE.findall((REPOSITORY / "docs" / page).read_text(encoding="utf-8"))


def test_the_wheel_holds_the_programs_the_types_and_the_licences():
    for name in ("greenfly", "csv2graph", "life"):
        printed = subprocess.check_output([SCRIPTS / name, "--version"], text=True)
        assert printed.split() == [name, greenfly.__version__]
    names = {file.name for file in importlib.metadata.files("greenfly")}
    assert {"py.typed", "_native.pyi", "LICENSE-MIT", "LICENSE-DEJAVU"} <= names
    assert "-abi3-" in importlib.metadata.distribution("greenfly").read_text("WHEEL")


def test_the_installed_driver_needs_nothing_on_the_path(program):
    flags = ["sweep", "--runs", "9", "--turns", "50", "--seed", "1"]
    command = [SCRIPTS / "greenfly-dask", *flags, "--output", "dask"]
    subprocess.run(command, env={**os.environ, "PATH": ""}, check=True)
    program(f"greenfly {' '.join(flags)}")
    assert Path("dask/runs.csv").read_bytes() == Path("output/runs.csv").read_bytes()


def test_the_docstrings_examples_hold():
    runner = doctest.DocTestRunner()
    for test in doctest.DocTestFinder().find(greenfly, module=False, globs=vars(greenfly).copy()):
        runner.run(test)
    assert runner.failures == 0 and runner.tries >= 8


def test_the_manual_has_its_examples():
    assert (len(examples("python.md")), len(examples("sensitivity.md"))) == (4, 1)


@pytest.mark.parametrize(
    ("code", "printed"),
    [
        pytest.param(*example, id=f"{page}-{number}")
        for page in ("python.md", "sensitivity.md")
        for number, example in enumerate(examples(page), 1)
    ],
)
def test_an_example_prints_what_the_manual_shows(code, printed, capsys):
    Path("example.py").write_text(code, encoding="utf-8")
    runpy.run_path("example.py")
    assert capsys.readouterr().out == printed
