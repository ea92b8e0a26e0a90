"""Every word that a released format could hold is still known, in a frozen file or not."""

import json
import tomllib
from pathlib import Path

import pytest

from passado import Fight, catalog
from passado.combat.base.maneuver import maneuvers
from passado.model.turn import Interrupted
from passado.traits.registry import parse_trait
from stored_words import effect_keys, question_keys, records

HERE = Path(__file__).parent
FORMATS = "format-1", "format-2"


@pytest.fixture(params=FORMATS)
def released(request):
    return tomllib.loads((HERE / f"{request.param}-words.toml").read_text("utf-8"))


@pytest.fixture(params=FORMATS)
def ids(request):
    return json.loads((HERE / request.param / "vocabulary.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def today():
    return records()


def test_no_field_value_event_or_command_is_gone(today, released):
    stored = {(path, word) for path, words in released["records"].items() for word in words}
    gone = {(path, word) for path, word in stored if word not in today.get(path, ())}
    assert {(path, word) for path, word in gone if not word.endswith("!")} == set()
    assert released["records"].keys() <= today.keys()


def test_no_field_has_become_required(today, released):
    new = {
        (path, word) for path, old in released["records"].items() for word in today[path] - {*old}
    }
    assert {(path, word) for path, word in new if word.endswith("!")} == set()


def test_no_rule_or_setting_is_gone(ids):
    settings = (setting.id for rule in catalog.RULES.values() for setting in rule.settings)
    assert set(ids["rules"]) <= {*catalog.RULES, *settings}


@pytest.mark.parametrize(
    "preset", ["Swashbuckling", "Fourth edition", "Third edition", "MURPS", "Roleplayer"]
)
def test_no_maneuver_is_gone(preset, ids):
    game = catalog.game_of(Fight.new(rules=preset).state)
    assert set(ids[preset]) <= {maneuver.id for maneuver in maneuvers(game)}


def test_an_effect_keeps_its_kind_and_keys_and_needs_no_new_one(released):
    for kind, keys in released["effects"].items():
        required, known = effect_keys(kind)
        assert required <= set(keys) <= known, kind


def test_a_trait_is_still_known_by_its_stored_spelling(released):
    assert [parse_trait(spelling).name for spelling in released["traits"]] == released["traits"]


def test_no_key_of_a_roll_or_choice_is_gone(released):
    """They seed the dice, and match stored answers to their questions."""
    assert set(released["question_keys"]) - question_keys() == set()


def test_an_interrupted_command_keeps_its_keys():
    stored = {"at": [1, 2], "command": {"do": "end-turn"}, "dice": None}
    assert Interrupted.model_validate(stored).model_dump(mode="json") == stored
