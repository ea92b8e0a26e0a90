"""Where to aim a blow, how deceptive to make it, and what threatens a hex, in words."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from passado.analysis.injury import injury_odds
from passado.analysis.odds import attack_odds
from passado.analysis.threats import Danger
from passado.combat.attack import Attack
from passado.combat.attacks.attack_modifiers import attack_damage, location_penalty
from passado.combat.base.attack_types import Location
from passado.combat.body import hit_locations
from passado.engine.command import Action
from passado.model.figure import Cover
from passado.model.sheet import Part
from passado.options import deceptive_attack
from passado.records import record
from passado.views.attack_card import AttackCard
from passado.views.body import body_shape
from passado.wording import capitalized

_SHORT = {"All-Out Attack": "all-out", "Move and Attack": "on the move", "Attack": ""}


@record
class Spot:
    """A location to aim at. The easier of a pair stands for both."""

    location: Location
    name: str
    entry: Action

    @property
    def part(self) -> Part:
        return self.location.part


@record
class Outlook:
    lands: Fraction
    injury: Fraction
    """The mean injury, over hits and misses alike."""


def injury_words(outlook: Outlook) -> str:
    """Returns a mean injury in three characters, such as "2.4" or "18"."""
    tenths = f"{float(outlook.injury):.1f}"
    return tenths if len(tenths) < 4 else f"{float(outlook.injury):.0f}"


def spots(card: AttackCard) -> list[Spot]:
    """Returns the locations to aim at, or [] unless the attack can be aimed and does damage."""
    menu = next((menu for menu in card.choices if menu.id == "location"), None)
    if card.seen is None or menu is None or menu.reason or not attack_damage(*card.seen):
        return []
    game, strike = card.seen
    entries = {entry.id: entry for entry in menu.entries}
    pairs: dict[str, list[Spot]] = {}
    for location in hit_locations.locations(game, game[strike.defender]):
        if location.id in entries:
            name = capitalized(location.name.removeprefix(f"{location.side} "))
            pairs.setdefault(name, []).append(Spot(location, name, entries[location.id]))

    def preference(spot: Spot) -> tuple[bool, bool, int]:
        penalty = location_penalty(game[strike.defender], spot.location)
        return not spot.entry.on, spot.entry.reason is not None, -penalty

    return [min(pair, key=preference) for pair in pairs.values()]


def is_human(card: AttackCard) -> bool:
    """Returns whether the foe has the shape that the body diagram draws."""
    sheet = card.seen[0][card.seen[1].defender].sheet if card.seen else None
    return sheet is not None and not sheet.plan and body_shape(sheet).upright


def outlook(card: AttackCard, spot: Spot) -> Outlook | None:
    """Returns the chance to land and the mean injury at a location, or None if it is barred."""
    if card.seen is None or spot.entry.reason:
        return None
    game, strike = card.seen
    found = injury_odds(game, replace(strike, location=spot.location))
    return Outlook(found.lands, found.expected)


def deceptions(card: AttackCard) -> Iterator[tuple[Attack, str, Fraction]]:
    """Yields the attack at each level of deception, with its words and its chance to land."""
    menu = next((menu for menu in card.options if menu.id == deceptive_attack.ID), None)
    if card.seen is None or menu is None or menu.reason:
        return
    game, strike = card.seen
    (offered,) = deceptive_attack.offer(game, strike)
    command = menu.entries[0].command
    assert isinstance(command, Attack)
    for level, words in enumerate(("", *(offered.levels or (offered.detail.rstrip("."),)))):
        chosen = {deceptive_attack.ID: level} if level else {}
        others = {key: n for key, n in command.options.items() if key != deceptive_attack.ID}
        inherited = {key: n for key, n in strike.options.items() if key != deceptive_attack.ID}
        odds = attack_odds(game, replace(strike, options=inherited | chosen))
        yield command.but(options=others | chosen), words, odds.lands


def danger_words(danger: Danger) -> str:
    """Returns a short description of a threat, such as "back, on the move"."""
    cover = "" if danger.cover is Cover.NONE else f"{danger.cover} cover"
    maneuver = _SHORT.get(danger.maneuver, danger.maneuver)
    # A foe whose blade is unready can still kick, which is a lesser thing to fear.
    blow = "shot" if danger.shot else danger.weapon.noun if danger.weapon.natural else ""
    return ", ".join(filter(None, (danger.arc, blow, maneuver, cover)))
