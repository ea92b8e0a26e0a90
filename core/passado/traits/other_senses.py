"""The senses that find a foe without eyes: Vibration Sense, Scanning Sense and Detect."""

import re
from collections.abc import Iterator

from passado.combat.attacks.ranged_modifiers import aim_for_shot, distance_to
from passado.combat.base.attack_types import Strike
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import OTHER_SENSES, SHOT_TARGET
from passado.combat.base.sight_types import Looking, Sight
from passado.engine.game import Game
from passado.model.battlefield import Terrain
from passado.model.figure import Figure
from passado.model.target import Target
from passado.traits.darkness import is_warm
from passado.traits.definition import Status, Trait, TraitDef
from passado.traits.modifier_text import is_harmless, is_plainly

_LIKELY = 10
"""The least score at which a Sense roll is taken as made."""
_CLOSE_BY = 2
_SONAR_IN_AIR = 20
_SCANS_TO = {"imaging radar": 200, "ladar": 200, "radar": 2000, "para.?radar": 2000}
"""The range in yards of each kind of Scanning Sense but sonar."""
_TARGETING = 3
_LIFE = r"(?:.*: )?(?:all )?(heat|life|living|nervous system|minds?\b|breath)"
_PRECISE = r"precise$"


def _in_water(game: Game, figure: Figure) -> bool:
    return game.state.battlefield.at(figure.hex) in (Terrain.SHALLOWS, Terrain.DEEP_WATER)


def _sense_modifier(game: Game, looking: Looking, target: Figure) -> int | None:
    """Returns the penalty to a Sense roll for range and size, or None if it would likely fail."""
    modifier = min(0, EDITION.of(game).range_modifier(looking.yards) + target.sheet.size)
    likely = looking.yards <= _CLOSE_BY or looking.observer.sheet.per + modifier >= _LIKELY
    return modifier if likely else None


def _feels_motion(trait: Trait, game: Game, looking: Looking) -> Iterator[Sight]:
    target = looking.target
    if target is None or target.out:
        return
    swimming = _in_water(game, looking.observer) and _in_water(game, target)
    works = swimming or not trait.modifier("water")
    if works and (modifier := _sense_modifier(game, looking, target)) is not None:
        yield Sight(modifier, f"by {trait.name}")


def _scan_range(trait: Trait) -> int:
    kinds = (yards for kind, yards in _SCANS_TO.items() if trait.modifier(kind))
    return next(kinds, _SONAR_IN_AIR)


def _scans(trait: Trait, game: Game, looking: Looking) -> Iterator[Sight]:
    if looking.yards <= _scan_range(trait):
        yield Sight()


def _locks_on(trait: Trait, game: Game, strike: Strike, target: Target) -> Target:
    locks = trait.modifier("targeting") and distance_to(game, strike) <= _scan_range(trait)
    return target.plus(_TARGETING, "Targeting") if locks and aim_for_shot(game, strike) else target


def _detects(trait: Trait, game: Game, looking: Looking) -> Iterator[Sight]:
    target = looking.target
    locates = _detect_status(trait) is Status.PLAYED and is_warm(target)
    if target and locates and _sense_modifier(game, looking, target) is not None:
        yield Sight(-4, "unseen, but detected", blind=True, located=True)


def _detect_status(trait: Trait) -> Status:
    """Returns its status. Unless it is Precise, it gives only a direction."""
    if not (trait.modifier(_PRECISE) or re.search(r"(?i)\bprecise$", trait.specialty)):
        return Status.NONE
    alive = re.match(_LIFE, trait.specialty, re.IGNORECASE)
    plain = all(is_plainly(_PRECISE, m) or is_harmless(m) for m in trait.modifiers)
    return Status.PLAYED if alive and plain else Status.REMINDER


TRAITS = (
    TraitDef(
        id="vibration-sense",
        name="Vibration Sense",
        understands="air|water|universal",
        hooks=(OTHER_SENSES.own(_feels_motion),),
    ),
    TraitDef(
        id="scanning-sense",
        name="Scanning Sense",
        also=("Sonar", "Echolocation", "Sonar Vision"),
        understands="|".join(
            ("sonar", *_SCANS_TO, "targeting$", "extended arc", "accessibility: in air")
        ),
        hooks=(OTHER_SENSES.own(_scans), SHOT_TARGET.own(_locks_on)),
    ),
    TraitDef(
        id="detect",
        name="Detect",
        specialized=True,
        understands=".*",
        status_of=_detect_status,
        hooks=(OTHER_SENSES.own(_detects),),
    ),
)
