"""Pieces of a GCS character file."""

from passado.model.sheet import Part

DEFENSES = ("dodge", "parry", "block")


def bonuses(amount):
    return [{"type": "attribute_bonus", "attribute": each, "amount": amount} for each in DEFENSES]


def item(name, pounds=0, **more):
    calc = {"weight": f"{pounds} lb", "extended_weight": f"{pounds} lb"}
    return {"id": "e1", "description": name, "quantity": 1, "equipped": True, "calc": calc} | more


def attack(skill, level, damage, parry="", **more):
    return {
        "id": "w1",
        "reach": "1",
        "damage": {"type": "cut", "st": "sw", "base": "1"},
        "defaults": [{"type": "dx", "modifier": -5}, {"type": "skill", "name": skill}],
        "calc": {"level": level, "damage": damage, "parry": parry},
    } | more


def shield(block, features):
    bash = attack("Shield", 15, "", block="0", calc={"level": 15, "damage": "1d-1 cr"})
    bash["calc"]["block"] = str(block)
    return item("Medium Shield", 15, weapons=[bash], features=features)


def sword(parry=10):
    return item("Broadsword", 3, weapons=[attack("Broadsword", 14, "1d+3 cut", str(parry))])


def body(**dr):
    stored = {"skull": {"all": 2}} | dr
    locations = [{"id": part, "calc": {"dr": stored.get(part, {"all": 0})}} for part in Part]
    return {"body_type": {"locations": locations}}


def character(dodge=9, **more):
    scores = {"st": 12, "dx": 12, "iq": 10, "ht": 12, "will": 10, "per": 11, "hp": 12, "fp": 12}
    scores |= {"basic_speed": 6, "basic_move": 6}
    levels = {"Broadsword": 14, "Shield": 15}
    return {
        "version": 5,
        "profile": {"name": "Inês Brandão", "handedness": "Left", "gender": "Female"},
        "settings": body(),
        "attributes": [{"attr_id": key, "calc": {"value": n}} for key, n in scores.items()],
        "skills": [{"name": name, "calc": {"level": level}} for name, level in levels.items()],
        "calc": {
            "thrust": "1d-1",
            "basic_lift": "29 lb",
            "move": [6, 4, 3, 2, 1],
            "dodge": [dodge - level for level in range(5)],
        },
    } | more


def warned(imported, words):
    return any(words in warning for warning in imported.warnings)
