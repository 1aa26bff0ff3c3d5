"""A fast, reproducible predator-prey simulation.

A `Model` says what a world is, a `World` plays one with a seed, and `sweep` plays many.
They give the same results as the `greenfly` program.

>>> import greenfly
>>> world = greenfly.World(greenfly.Model.preset("garden"), seed=7)
>>> world.step(10)
>>> list(world.counts)
['Greenfly', 'Ladybird']
"""

from importlib.metadata import version as _version

from ._model import Model
from ._sweep import SweepResult, sweep
from ._world import World

__all__ = ["Model", "SweepResult", "World", "sweep"]
__version__ = _version("greenfly")

# Pickles and help name the public place, so the private files can change.
Model.__module__ = SweepResult.__module__ = World.__module__ = sweep.__module__ = __name__
