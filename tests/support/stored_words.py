"""The words that today's code can store. They are filed by stored words, not class names."""

import ast
from pathlib import Path

from pydantic.json_schema import GenerateJsonSchema, models_json_schema

import passado.fight
from passado.engine.command import _KINDS
from passado.engine.history import Step
from passado.engine.runner import Input
from passado.model.effect import EFFECT_TYPES
from passado.model.state import State
from passado.storage.own_conditions import _Conditions
from passado.storage.presets import _Presets
from passado.storage.roster import Roster
from passado.storage.spell_effects import _Effects

ROOTS = {
    "state": State,
    "step": Step,
    "input": Input,
    "roster": Roster,
    "presets": _Presets,
    "conditions": _Conditions,
    "spell-effects": _Effects,
}
_INSIDE = ("anyOf", "oneOf", "prefixItems", "items", "additionalProperties")


class Lenient(GenerateJsonSchema):
    def handle_invalid_for_json_schema(self, schema, error_info):
        """A picture is stored by its digest."""
        return {}


def records():
    """Returns the fields, required fields (`field!`) and values (`field=value`) of each record.

    A record is named by the fields that lead to it, such as "state.figures.sheet". A command starts
    with its kind, as in "do:attack", and an event adds its type, as in "step.events:note".
    """
    roots = ROOTS | {f"do:{kind}": command for kind, command in sorted(_KINDS.items())}
    tops, schemas = models_json_schema(
        [(root, "validation") for root in roots.values()], schema_generator=Lenient
    )
    found = {}

    def walk(schema, path, within):
        """Files the records in a schema, and yields the values that it lists."""
        if reference := schema.get("$ref"):
            if reference not in within:
                name = reference.rpartition("/")[2]
                yield from walk(schemas["$defs"][name], path, {*within, reference})
        elif fields := schema.get("properties"):
            event = fields.get("type", {}).get("const")
            path = f"{path}:{event}" if event else path
            words = found.setdefault(path, {f"{field}!" for field in schema.get("required", [])})
            for field, inner in fields.items():
                words |= {field, *(f"{field}={v}" for v in walk(inner, f"{path}.{field}", within))}
        else:
            yield from schema.get("enum", [schema["const"]] if "const" in schema else [])
            for inside in filter(None, map(schema.get, _INSIDE)):
                for inner in inside if isinstance(inside, list) else [inside]:
                    yield from walk(inner, path, within) if isinstance(inner, dict) else ()

    for name, root in roots.items():
        list(walk(tops[root, "validation"], name, set()))
        found.setdefault(name, set())
    return found


def effect_keys(kind):
    """Returns the keys that an effect's data must have, and those that it may have."""
    data = EFFECT_TYPES[kind].data_type
    if fields := getattr(data, "model_fields", None):
        return {name for name, field in fields.items() if field.is_required()}, set(fields)
    return set(getattr(data, "__required_keys__", ())), set(getattr(data, "__annotations__", {}))


def question_keys():
    """Returns every text that the core passes as a `key`, or to a rule that takes the game."""
    passed = []
    for path in Path(passado.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call):
                passed += [each.value for each in node.keywords if each.arg == "key"]
                if node.args and getattr(node.args[0], "id", None) == "game":
                    passed += node.args
    return {each.value for each in passed if isinstance(each, ast.Constant)}
