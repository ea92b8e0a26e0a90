"""Every word that a released format could hold is still known, in a frozen file or not."""

import json
from collections import defaultdict
from pathlib import Path

from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from passado import Fight, catalog
from passado.combat.base.maneuver import maneuvers
from passado.engine.command import _KINDS
from passado.engine.history import Step
from passado.engine.runner import Input
from passado.model.state import State
from passado.storage.presets import _Presets
from passado.storage.roster import Roster

RELEASED = Path(__file__).with_name("format-1") / "vocabulary.json"


class Lenient(GenerateJsonSchema):
    def handle_invalid_for_json_schema(self, schema, error_info):
        """A picture is stored by its digest."""
        return {}


def values(schema):
    yield from schema.get("enum", [schema["const"]] if "const" in schema else [])
    for choice in schema.get("anyOf", []):
        yield from values(choice)


def vocabulary():
    """By type: its fields, those that must be given, and the values that are listed."""
    roots = (State, Step, Input, Roster, _Presets, *_KINDS.values())
    _, schemas = models_json_schema(
        [(root, "validation") for root in roots], schema_generator=Lenient
    )
    words = defaultdict(list)
    for name, schema in schemas["$defs"].items():
        fields = schema.get("properties", {})
        # Two types of one name get their modules as a prefix, and modules may move.
        words[name.rpartition("__")[2]] += [
            *fields,
            *(f"{field}!" for field in schema.get("required", [])),
            *(f"{field}={value}" for field in fields for value in values(fields[field])),
            *(f"={value}" for value in values(schema)),
        ]
    rules = catalog.RULES.values()
    words["rules"] = [*catalog.RULES, *(s.id for rule in rules for s in rule.settings)]
    for preset in catalog.PRESETS:
        words[preset] = [m.id for m in maneuvers(catalog.game_of(Fight.new(rules=preset).state))]
    words["commands"] = sorted(_KINDS)
    return words


def released():
    return {name: set(words) for name, words in json.loads(RELEASED.read_text("utf-8")).items()}


def test_no_field_value_rule_or_command_is_gone():
    today = vocabulary()
    gone = {(name, word) for name, old in released().items() for word in old - {*today[name]}}
    assert {(name, word) for name, word in gone if not word.endswith("!")} == set()


def test_no_field_has_become_required():
    today = vocabulary()
    new = {(name, word) for name, old in released().items() for word in {*today[name]} - old}
    assert {(name, word) for name, word in new if word.endswith("!")} == set()
