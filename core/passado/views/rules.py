"""Changing the rules one switch at a time."""

from collections.abc import Iterable
from contextlib import suppress

from passado.catalog import DEFAULT_PRESET, PRESETS, RULES, checked
from passado.combat.gm.setup import clean_name
from passado.errors import Refused
from passado.model.state import Rules
from passado.storage.last_used import last_used

HOUSE = "House"


def _comparison_key(rules: Rules) -> tuple[object, ...]:
    on = [RULES[rule_id] for rule_id in rules.options if rule_id in RULES]
    settings = {s.id: rules.settings.get(s.id, s.default) for rule in on for s in rule.settings}
    return rules.edition, set(rules.options), settings


def _named(rules: Rules, own: Iterable[Rules]) -> Rules:
    """Returns the rules under the name of the preset that they match, or else as house rules."""
    known = (
        preset
        for preset in (*PRESETS.values(), *own)
        if _comparison_key(preset) == _comparison_key(rules)
    )
    return checked(rules.but(name=next((preset.name for preset in known), HOUSE)))


def rules_for_new_fight() -> Rules:
    """Returns the last fight's rules, or the default if there was none that this version plays."""
    with suppress(Refused):
        if rules := last_used().rules:
            return checked(rules)
    return PRESETS[DEFAULT_PRESET]


def switched(rules: Rules, rule_id: str, on: bool, own: Iterable[Rules] = ()) -> Rules:
    """Returns the rules with one switched.

    On, it brings those it needs; off, it takes its dependents.
    """
    options = [known for known in rules.options if known in RULES]
    if on:
        options += [rule_id, *RULES[rule_id].needs]
    else:
        options = [key for key in options if rule_id not in (key, *RULES[key].needs)]
    return _named(rules.but(options=tuple(options)), own)


def with_setting(rules: Rules, setting_id: str, on: bool, own: Iterable[Rules] = ()) -> Rules:
    return _named(rules.but(settings={**rules.settings, setting_id: on}), own)


def as_own(rules: Rules, name: str) -> Rules:
    """Returns the rules under a name of the GM's own, or raises `Refused` if it is taken."""
    name = clean_name(name)
    if name.casefold() in (known.casefold() for known in (*PRESETS, HOUSE)):
        raise Refused(f"{name} is one of Passado’s own names. Pick another.")
    return rules.but(name=name)
