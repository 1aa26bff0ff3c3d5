import copy
import pickle
from pathlib import Path

import numpy as np
import pytest

from greenfly import Model, World

MEADOW = Model.preset("meadow")


def test_a_model_is_the_same_from_a_preset_a_file_and_a_text(program):
    text = program("greenfly model meadow")
    Path("meadow.toml").write_text(text, encoding="utf-16")
    same = [
        Model.open(Path("meadow.toml")),
        Model.from_toml(text),
        Model.from_toml(MEADOW.to_toml()),
    ]
    assert {MEADOW, *same} == {MEADOW}
    assert Model.preset("garden") != MEADOW
    assert (MEADOW.names, MEADOW.colours["Fox"]) == (("Rabbit", "Fox", "Grass"), "#d55e00")


@pytest.mark.parametrize(
    ("name", "value", "text"),
    [
        ("fox.breed", np.uint8(9), "9"),
        ("fox.breed", 9.0, "9"),
        ("fox.catch_chance", np.float32(0.3), "0.3"),
        ("fox.catch_chance", 1e-5, "0.00001"),
        ("fox.lifespan", None, "none"),
        ("keep_going", np.True_, "true"),
        ("fox.eats", ["Rabbit", "Grass"], "Rabbit, Grass"),
        ("measure", ("fox.births", "fox.patches"), "fox.births, fox.patches"),
    ],
)
def test_pythons_values_are_settings(name, value, text):
    before = MEADOW.to_toml()
    assert MEADOW.replace({name: value}).get(name) == text
    assert MEADOW.to_toml() == before


@pytest.mark.parametrize("preset", ["waves", "corridors"])
def test_a_size_scales_a_presets_founders_whenever_it_is_given(preset):
    settings = {"ladybird.breed": 6, "size": "24x24"}
    first = pickle.loads(pickle.dumps(Model.preset(preset).replace({"ladybird.breed": 6})))
    assert first.replace({"size": "24x24"}) == Model.preset(preset).replace(settings)
    assert Model.preset("waves").replace({"size": "120x240"}).get("ladybird.count") == "15"


def test_a_later_change_builds_on_the_earlier_ones():
    wolves = MEADOW.replace({"fox.name": "Wolf", "fox.meal": 9}).replace({"wolf.breed": 5})
    assert (wolves.get("wolf.meal"), wolves.get("wolf.breed")) == ("9", "5")
    assert wolves.replace({"wolf.starve": None}).get("wolf.starve") == "none"


def test_a_model_in_mid_game_pickles_and_can_be_a_file():
    world = World(MEADOW.replace({"events": ["5 cull foxes 1"]}), seed=1)
    world.act("set fox.starve none")
    for model in (world.model, copy.deepcopy(world.model)):
        assert pickle.loads(pickle.dumps(model)) == world.model
    assert Model.from_toml(world.model.to_toml()).get("fox.starve") == "none"


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: Model.preset("medow"), ValueError, "must be one of garden"),
        (lambda: Model.preset(3), TypeError, "name must be of type str"),
        (lambda: Model("meadow"), TypeError, "Model.preset"),
        (lambda: Model.open("missing.toml"), FileNotFoundError, "missing.toml"),
        (lambda: Model.from_toml("size = "), ValueError, "line 1"),
        (lambda: MEADOW.replace({"fox.bread": 3}), ValueError, "breed"),
        (lambda: MEADOW.replace({"fox.breed": 2.5}), ValueError, "fox.breed=2.5"),
        (lambda: MEADOW.replace({"fox.catch_chance": np.nan}), ValueError, "catch_chance=nan"),
        (lambda: MEADOW.replace({"size": "70000x70000"}), ValueError, "size="),
        (lambda: MEADOW.replace({"events": ["5 cull owls 1"]}), ValueError, "owls"),
        (lambda: MEADOW.replace({"fox.breed": {}}), TypeError, "fox.breed must be a number"),
        (lambda: MEADOW.replace({3: 3}), TypeError, "a setting's name"),
        (lambda: MEADOW.replace("fox.breed=3"), TypeError, "must be a dict"),
    ],
)
def test_a_mistake_is_named(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()
