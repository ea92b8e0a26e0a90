"""Lasting impairments that hinder attacks: Lame, Bad Grip, One Eye, Bad Sight and Blindness."""

import re
from collections.abc import Iterator

from passado.combat.attacks.attack_modifiers import aims_at
from passado.combat.attacks.ranged_modifiers import distance_to
from passado.combat.base.attack_types import Defense, Strike
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import (
    ATTACK_BARS,
    ATTACK_TARGET,
    DEFENSE_TARGET,
    EYESIGHT,
    FEINT_TARGET,
    MOVE,
    OTHER_SENSES,
    RESTING_DEFENSE,
    SHOT_TARGET,
)
from passado.combat.base.maneuver import DefenseKind
from passado.combat.base.roll_types import Purpose
from passado.combat.base.sight_types import Looking, Sight
from passado.combat.body.hit_locations import trunk
from passado.combat.body.holds import touching
from passado.conditions.aiming import aim_of
from passado.engine.game import Game
from passado.engine.ruleset import Phase
from passado.model.battlefield import PITCH_DARK
from passado.model.figure import Figure
from passado.model.target import Target
from passado.traits.definition import RollBonus, Status, Trait, TraitDef

IN_THE_SKILLS = "Counted in skills"
"""The modifier that a reader adds if the file has already taken the penalty from its skills."""

_LEGS = {"crippled": (-3, None), "missing": (-6, 2), "legless": (-6, 0), "paraplegic": (-6, 0)}
"""The penalty to melee skills for each form of Lame, and its Move if that is not half of Speed."""
_OTHER_SENSE = re.compile(r"(?i)vibration sense|scanning sense|sonar|radar|ladar|echolocation")
_BLIND = -6
_EARSHOT = 10
"""The yards within which one who is used to blindness can place a foe."""
_CORRECTED = "mitigator|glasses|spectacles|contact|correct"


def _says(trait: Trait, pattern: str) -> bool:
    return any(re.search(pattern, each, re.IGNORECASE) for each in trait.modifiers)


def _uncounted(trait: Trait, penalty: int) -> int:
    return 0 if IN_THE_SKILLS in trait.modifiers else penalty


def _lameness(trait: Trait) -> tuple[int, int | None] | None:
    return next((terms for form, terms in _LEGS.items() if _says(trait, form)), None)


def _melee_penalty(trait: Trait, figure: Figure, *, armed: bool) -> int:
    """Returns what an impairment takes from a melee skill, and so by half from a Parry."""
    if trait.definition is _LAME:
        return _uncounted(trait, (_lameness(trait) or _LEGS["crippled"])[0])
    if trait.definition is _BAD_GRIP:
        return _uncounted(trait, -2 * trait.level if armed else 0)
    guided = any(_OTHER_SENSE.search(name) for name in figure.sheet.traits)
    return 0 if guided else _uncounted(trait, _BLIND)


def _hinders_blow(trait: Trait, game: Game, strike: Strike, target: Target) -> Target:
    if not strike.mode.melee:
        return target
    grips = not strike.weapon.natural or bool(strike.technique and strike.technique.id == "grapple")
    return target.plus(_melee_penalty(trait, game[strike.attacker], armed=grips), trait.name)


def _hinders_guard(
    trait: Trait, game: Game, guard: tuple[Figure, DefenseKind], target: Target
) -> Target:
    figure, kind = guard
    if kind is DefenseKind.DODGE:
        return target
    armed = kind is DefenseKind.PARRY and bool(figure.grips)
    return target.plus(-(-_melee_penalty(trait, figure, armed=armed) // 2), trait.name)


def _hinders_defense(trait: Trait, game: Game, defense: Defense, target: Target) -> Target:
    return _hinders_guard(trait, game, (game[defense.defender], defense.kind), target)


def _limps(trait: Trait, game: Game, figure: Figure, move: int) -> int:
    _, most = _lameness(trait) or _LEGS["crippled"]
    return min(move, int(figure.sheet.basic_speed / 2) if most is None else most)


def _sees_nothing(trait: Trait, game: Game, looking: Looking, seen: Sight) -> Sight:
    return Sight(-PITCH_DARK, trait.name, blind=True)


def _listens(trait: Trait, game: Game, looking: Looking) -> Iterator[Sight]:
    if looking.target and looking.yards <= _EARSHOT:
        yield Sight(_uncounted(trait, _BLIND), trait.name)


def _cannot_aim(trait: Trait, game: Game, strike: Strike) -> Iterator[str]:
    location = strike.location
    if (
        location
        and aims_at(strike, location.part)
        and location != trunk(game, game[strike.defender])
    ):
        yield f"{game[strike.attacker].name} is blind, and cannot pick a hit location"


def _one_eyed_blow(trait: Trait, game: Game, strike: Strike, target: Target) -> Target:
    return target.plus(_uncounted(trait, -1) if strike.mode.melee else 0, trait.name)


def _one_eyed_shot(trait: Trait, game: Game, strike: Strike, target: Target) -> Target:
    aim = aim_of(game[strike.attacker])
    return target.plus(-1 if aim and aim.foe == strike.defender else -3, trait.name)


def _squints_blow(trait: Trait, game: Game, strike: Strike, target: Target) -> Target:
    if not strike.mode.melee:
        return target
    close = touching(game[strike.attacker], game[strike.defender])
    penalty = -2 if _says(trait, "near") else -3 if close and _says(trait, "far") else 0
    return target.plus(_uncounted(trait, penalty), trait.name)


def _squints_shot(trait: Trait, game: Game, strike: Strike, target: Target) -> Target:
    if not _says(trait, "near"):
        return target
    for_range, yards = EDITION.of(game).range_modifier, distance_to(game, strike)
    return target.plus(for_range(2 * yards) - for_range(yards), trait.name)


def _sight_status(trait: Trait) -> Status:
    if _says(trait, _CORRECTED):
        return Status.NONE
    return Status.PLAYED if _says(trait, "near|far") else Status.REMINDER


_IN_DEFENSE = (RESTING_DEFENSE.own(_hinders_guard), DEFENSE_TARGET.own(_hinders_defense))
_IN_MELEE = (ATTACK_TARGET.own(_hinders_blow), FEINT_TARGET.own(_hinders_blow), *_IN_DEFENSE)
_LAME = TraitDef(
    id="lame",
    name="Lame",
    understands="|".join((*_LEGS, IN_THE_SKILLS)),
    status_of=lambda trait: Status.PLAYED if _lameness(trait) else Status.REMINDER,
    hooks=(*_IN_MELEE, MOVE.own(_limps, Phase.CAP)),
)
_BAD_GRIP = TraitDef(
    id="bad-grip",
    name="Bad Grip",
    leveled=True,
    understands=IN_THE_SKILLS,
    rolls=(RollBonus(purpose=Purpose.GRIP, bonus=-2),),
    hooks=_IN_MELEE,
)

TRAITS = HINDER_SKILLS = (
    _LAME,
    _BAD_GRIP,
    TraitDef(
        id="blindness",
        name="Blindness",
        also=("Blind",),
        understands=IN_THE_SKILLS,
        hooks=(
            *_IN_DEFENSE,
            EYESIGHT.own(_sees_nothing, Phase.CAP),
            OTHER_SENSES.own(_listens),
            ATTACK_BARS.own(_cannot_aim),
        ),
    ),
    *(
        TraitDef(
            id=name.lower().replace(" ", "-"),
            name=name,
            understands=IN_THE_SKILLS,
            hooks=(
                ATTACK_TARGET.own(_one_eyed_blow),
                FEINT_TARGET.own(_one_eyed_blow),
                SHOT_TARGET.own(_one_eyed_shot),
            ),
        )
        for name in ("One Eye", "No Depth Perception")
    ),
    TraitDef(
        id="bad-sight",
        name="Bad Sight",
        understands=f"near.?sighted|far.?sighted|{_CORRECTED}|{IN_THE_SKILLS}",
        status_of=_sight_status,
        hooks=(ATTACK_TARGET.own(_squints_blow), SHOT_TARGET.own(_squints_shot)),
    ),
)
