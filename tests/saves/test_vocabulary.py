"""Every word that a released format could hold is still known, in a frozen file or not."""

import json
import tomllib
from pathlib import Path

import pytest

from passado import Fight, catalog
from passado.combat.base.maneuver import maneuvers
from passado.model.effect import EFFECT_TYPES
from passado.model.turn import Interrupted
from passado.traits.registry import parse_trait
from stored_words import question_keys, records

HERE = Path(__file__).parent
RELEASED = tomllib.loads((HERE / "format-1-words.toml").read_text("utf-8"))
IDS = json.loads((HERE / "format-1" / "vocabulary.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def today():
    return records()


def test_no_field_value_event_or_command_is_gone(today):
    released = {(path, word) for path, words in RELEASED["records"].items() for word in words}
    gone = {(path, word) for path, word in released if word not in today.get(path, ())}
    assert {(path, word) for path, word in gone if not word.endswith("!")} == set()
    assert RELEASED["records"].keys() <= today.keys()


def test_no_field_has_become_required(today):
    new = {
        (path, word) for path, old in RELEASED["records"].items() for word in today[path] - {*old}
    }
    assert {(path, word) for path, word in new if word.endswith("!")} == set()


def test_no_rule_or_setting_is_gone():
    settings = (setting.id for rule in catalog.RULES.values() for setting in rule.settings)
    assert set(IDS["rules"]) <= {*catalog.RULES, *settings}


@pytest.mark.parametrize(
    "preset", ["Swashbuckling", "Fourth edition", "Third edition", "MURPS", "Roleplayer"]
)
def test_no_maneuver_is_gone(preset):
    game = catalog.game_of(Fight.new(rules=preset).state)
    assert set(IDS[preset]) <= {maneuver.id for maneuver in maneuvers(game)}


@pytest.mark.parametrize(("kind", "keys"), RELEASED["effects"].items())
def test_an_effect_keeps_its_kind_and_keys_and_needs_no_new_one(kind, keys):
    data = EFFECT_TYPES[kind].data_type
    if fields := getattr(data, "model_fields", None):
        required = {name for name, field in fields.items() if field.is_required()}
    else:
        fields, required = (
            getattr(data, "__annotations__", {}),
            getattr(data, "__required_keys__", ()),
        )
    assert set(required) <= set(keys) <= set(fields)


@pytest.mark.parametrize("spelling", RELEASED["traits"])
def test_a_trait_is_still_known_by_its_stored_spelling(spelling):
    assert parse_trait(spelling).name == spelling


def test_no_key_of_a_roll_or_choice_is_gone():
    """They seed the dice, and match stored answers to their questions."""
    assert set(RELEASED["question_keys"]) - question_keys() == set()


def test_an_interrupted_command_keeps_its_keys():
    stored = {"at": [1, 2], "command": {"do": "end-turn"}, "dice": None}
    assert Interrupted.model_validate(stored).model_dump(mode="json") == stored
