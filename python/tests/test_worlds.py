import copy
import gc
import math
import pickle
import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from greenfly import Model, World

MEADOW = Model.preset("meadow").replace({"size": "30x20"})
LAYERS = ["species", "plants", "habitat", "trait", "reserve", "age", "marked"]


def played(model=MEADOW, turns=10, **keywords):
    world = World(model, seed=7, **keywords)
    world.step(turns)
    return world


@pytest.mark.parametrize(
    ("preset", "settings", "flags", "engine"),
    [
        ("garden", {}, "", None),
        ("garden", {}, "--engine general", "general"),
        ("waves", {"size": "90x50"}, "--size 90x50", None),
        ("waves", {"size": "1500x1200"}, "--size 1500x1200 --threads 1", None),
        ("meadow", {"fox.catch_chance": 0.3}, "--set fox.catch_chance=0.3", None),
        (
            "meadow",
            {"events": ["9 cull all 5", "20.. cull foxes 1"]},
            "--event '9 cull all 5; 20.. cull foxes 1'",
            None,
        ),
    ],
)
def test_a_seed_gives_the_programs_world(program, preset, settings, flags, engine):
    saves = "--save theirs.txt --save theirs.png"
    program(f"greenfly run --preset {preset} {flags} --seed 7 --turns 40 {saves}")
    world = played(Model.preset(preset).replace(settings), 40, engine=engine)
    assert_frame_equal(world.table(), pd.read_csv("output/Table1w1.csv"))
    assert world.counts == world.table().iloc[-1].drop("TimeStep").to_dict()
    for ending in ("txt", "png"):
        world.save(f"ours.{ending}")
        assert Path(f"ours.{ending}").read_bytes() == Path(f"theirs.{ending}").read_bytes()
    assert world._repr_png_() == Path("theirs.png").read_bytes()


def test_an_edited_world_goes_on_in_the_program_and_comes_back(program):
    world = played()
    species = world.layer("species")
    species[:, :5], species[3, :] = -1, -2
    world.set_layer("species", species)
    world.act("cull foxes 50%")
    world.set_layer("marked", species == 0)
    world.step(5)
    world.save(Path("a.world"))
    program("greenfly run --load a.world --turns 40 --save b.world")
    world.step(25)
    assert_frame_equal(world.table(), pd.read_csv("output/Table1w1.csv"))
    for name in LAYERS:
        assert np.array_equal(World.load("b.world").layer(name), world.layer(name))


def test_a_layer_is_a_copy_with_the_grids_rows():
    model = Model.from_toml(
        'map = """\no..\n.#o\n"""\n[[species]]\nname = "Owl"\nletter = "o"\nbreed = 3'
    )
    world = World(model)
    layer = world.layer("species")
    layer[0, 1] = 0
    assert world.layer("species").tolist() == [[0, -1, -1], [-1, -2, 0]]
    del world
    gc.collect()
    assert layer.tolist() == [[0, 0, -1], [-1, -2, 0]]


@pytest.mark.parametrize("kind", ["i1", "u1", ">i2", "u2", "i4", "i8", ">u8", "?"])
def test_an_array_may_have_any_integer_type_and_order(kind):
    wanted = np.random.default_rng(1).integers(0, 2, MEADOW.shape)
    array = wanted.astype(kind)
    strided = np.repeat(array[::-1], 2, axis=1)[::-1, ::2]
    for values in (array, np.asfortranarray(array), strided, array.tolist()):
        world = played()
        world.set_layer("species", values)
        assert np.array_equal(world.layer("species"), wanted)
        assert world.counts["Fox"] == wanted.sum()


def test_the_measures_are_those_of_each_turn():
    world = World(MEADOW.replace({"measure": ["rabbit.clumping", "fox.births"]}), seed=1)
    seen = [world.measure("rabbit.clumping")]
    for _ in range(5):
        world.step()
        seen.append(world.measure("rabbit.clumping"))
    assert list(world.measures()) == ["TimeStep", "rabbit.clumping", "fox.births"]
    assert world.measures()["rabbit.clumping"].tolist() == seen
    assert played().measures().to_dict("list") == {"TimeStep": list(range(11))}
    world.act("cull rabbits 100%")
    assert math.isnan(world.measure("rabbit.clumping"))


def test_a_world_that_has_stopped_waits_for_a_release():
    world = played()
    world.act("cull foxes 100%")
    world.step(2**64 - 1)
    assert (world.has_stopped, world.turn) == (True, 10)
    assert "stopped at turn 10" in repr(world)
    world.act("release foxes 3")
    world.step()
    assert (world.has_stopped, world.turn) == (False, 11)


@pytest.mark.parametrize(
    "duplicate", [World.copy, copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_copy_is_separate_and_has_the_same_future(duplicate):
    world = played()
    other = duplicate(world)
    other.step(10)
    assert world.turn == 10
    assert_frame_equal(other.table(), played(turns=20).table())


def test_a_copy_with_a_new_seed_has_the_same_past_and_another_future():
    other, same = played().copy(seed=8), played(turns=20).table()
    other.step(10)
    assert_frame_equal(other.table()[:11], same[:11])
    assert not pickle.loads(pickle.dumps(other)).table().equals(same)


def test_a_drawn_seed_can_be_played_again():
    world = World(MEADOW)
    assert world.seed != World(MEADOW).seed
    assert np.array_equal(World(MEADOW, world.seed).layer("species"), world.layer("species"))


def test_a_plot_has_a_line_for_each_column():
    from matplotlib.figure import Figure

    world = played()
    lines = world.plot(Figure().subplots()).lines
    assert [line.get_color() for line in lines] == list(MEADOW.colours.values())
    assert list(lines[1].get_ydata()) == world.table()["Fox"].tolist()


def filled(value, kind="i8"):
    """Clears every cell but the last, so that a change made before the check would show."""
    values = np.zeros(MEADOW.shape, kind)
    values[-1, -1] = value
    return values


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda world: world.step(-1), ValueError, "turns must be from 0"),
        (lambda world: world.step(10**30), ValueError, "turns must be from 0"),
        (lambda world: world.step(1.5), TypeError, "turns must be a whole number"),
        (lambda world: world.step(1, threads=0), ValueError, "threads must be from 1"),
        (lambda world: world.layer("specis"), ValueError, "species"),
        (lambda world: world.layer(0), TypeError, "name must be of type str"),
        (lambda world: world.measure("rabbit.size"), ValueError, "size"),
        (lambda world: world.act("cull owls 5"), ValueError, "owls"),
        (lambda world: world.act("set size 9x9"), ValueError, "size"),
        (lambda world: world.set_layer("species", filled(0).T), ValueError, r"\(20, 30\), not"),
        (lambda world: world.set_layer("species", filled(0, "f8")), TypeError, "not float64"),
        (lambda world: world.set_layer("species", None), TypeError, "integers"),
        (lambda world: world.set_layer("species", filled(2)), ValueError, "column 29, row 19"),
        (lambda world: world.set_layer("species", filled(65536)), ValueError, "65536 is out"),
        (lambda world: world.set_layer("species", filled(2**64 - 1, "u8")), ValueError, "is out"),
        (
            lambda world: world.set_layer("species", np.ma.masked_equal(filled(1), 1)),
            ValueError,
            "masked",
        ),
        (lambda world: world.set_layer("trait", filled(1)), ValueError, "has the layer trait"),
        (lambda world: world.save("."), (OSError, ValueError), "cannot write"),
        (lambda world: world.copy(seed=-1), ValueError, "seed must be from 0"),
        (lambda _: World("meadow"), TypeError, "model must be of type Model"),
        (lambda _: World(MEADOW, engine="classic"), ValueError, "classic plays only"),
        (lambda _: World.load("missing.world"), FileNotFoundError, "missing.world"),
        (lambda _: World.load(__file__), ValueError, "not a saved world"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(call, kind, cause):
    world = played()
    with pytest.raises(kind, match=cause):
        call(world)
    assert pickle.dumps(world) == pickle.dumps(played())


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("preset", ["garden", "meadow", "resistance", "three-way"])
def test_any_edits_are_refused_or_survive_a_pickle(preset):
    dice, numbers = random.Random(preset), np.random.default_rng(1)
    world = World(Model.preset(preset).replace({"size": "13x9", "keep_going": True}), seed=1)
    made = 0
    for _ in range(150):
        name, amount = dice.choice(world.model.names), dice.choice(["0", "3", "50%", "999", "-1"])
        low = dice.choice([-3, -2, 0, 1])
        try:
            if dice.random() < 0.5:
                values = numbers.integers(low, low + dice.choice([1, 2, 4, 300]), (9, 13))
                world.set_layer(dice.choice([*LAYERS, "since_breeding", "waited"]), values)
            else:
                verb = dice.choice(["cull {}", "release {}", "mark {}", "set {}.starve"])
                world.act(f"{verb.format(name)} {amount}")
            made += 1
        except ValueError:
            pass
        world.step(dice.randrange(2))
    assert made > 30
    other = pickle.loads(pickle.dumps(world))
    assert_frame_equal(other.table(), world.table())
    assert all(np.array_equal(other.layer(name), world.layer(name)) for name in LAYERS)
