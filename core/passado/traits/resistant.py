"""Resistant and Immunity, and the bodies that some hazards cannot get into."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from passado.combat.base.attack_types import Hit
from passado.combat.base.hooks import ACTIONS, ANATOMY, IMMUNITY, ROLL_TARGET, WOUNDING
from passado.combat.base.injury_types import Anatomy, Wounding
from passado.combat.base.roll_types import Hazard, Purpose, SuccessRoll
from passado.engine.command import Action
from passado.engine.game import Game
from passado.engine.ruleset import Phase
from passado.model.figure import Figure
from passado.model.target import Target
from passado.traits.definition import Status, Trait, TraitDef
from passado.traits.modifier_text import is_harmless, is_limited_after, is_plainly
from passado.traits.switches import is_on, switch

_METABOLIC = {Hazard.METABOLIC, Hazard.POISON, Hazard.DISEASE, Hazard.RESPIRATORY}
_CATEGORIES = {
    r"(very common: )?metabolic": _METABOLIC,
    r"(common: )?(poisons?|toxins?|venoms?)\b": {Hazard.POISON},
    r"(occasional: )?(dis?ease|desease|sickness)": {Hazard.DISEASE},
    r"mind.control": {Hazard.MIND_CONTROL},
    r"paraly": {Hazard.PARALYSIS},
    r"sleep": {Hazard.SLEEP},
    r"noxious electric|electrical (effects|conduction|stun)": {Hazard.ELECTRICITY},
    r"(ingested poison|alcohol|acceleration|(sea|space|motion|altitude) ?sickness|aging)": set(),
}
"""The hazards in each category, by how a sheet begins its name."""
_DEGREE = re.compile(r"(?i)(?:degree: )?(?:(immun)|\+ ?(\d+))")


@lru_cache(maxsize=512)
def _terms(trait: Trait) -> tuple[frozenset[Hazard], int | None, bool]:
    """Returns its hazards, its bonus or None for an immunity, and whether all of it was read."""
    hazards, understood, named = set[Hazard](), True, False
    bonus: int | None = trait.level if trait.level > 1 else 0
    for words in (*re.split(r",? and |, (?!.*etc)", trait.specialty), *trait.modifiers):
        found = [each for name, each in _CATEGORIES.items() if is_plainly(name, words)]
        if found:
            hazards, named = hazards.union(*found), True
        elif (degree := _DEGREE.match(words)) and not is_limited_after(degree):
            bonus = None if degree[1] else int(degree[2])
        elif words and not is_harmless(words):
            understood = False
    if trait.definition.id == "immunity":
        bonus = None
    return frozenset(hazards), bonus, understood and named


def _is_for_the_gm(trait: Trait) -> bool:
    """Returns whether it has a degree and one category, which only the GM can tell applies."""
    hazards, bonus, understood = _terms(trait)
    plain = all(_DEGREE.match(each) or is_harmless(each) for each in trait.modifiers)
    return (
        bool(trait.specialty) and plain and bonus not in (0, None) and not (hazards or understood)
    )


def _label(trait: Trait) -> str:
    return f"Resistant ({trait.specialty[:30]})"


def _switch(trait: Trait, game: Game, figure: Figure) -> Iterator[Action]:
    if _is_for_the_gm(trait):
        yield switch(figure, _label(trait), f"+{_terms(trait)[1]} to every roll to resist.")


def _status(trait: Trait) -> Status:
    if _is_for_the_gm(trait):
        return Status.PLAYED
    hazards, bonus, understood = _terms(trait)
    if understood and hazards <= {Hazard.DISEASE}:
        return Status.NONE
    return Status.PLAYED if understood and bonus != 0 else Status.REMINDER


def _adds(trait: Trait, game: Game, roll: SuccessRoll, target: Target) -> Target:
    hazards, bonus, _ = _terms(trait)
    resists = bool(roll.hazards) or Purpose.REACTION in roll.purposes
    switched = resists and roll.attribute in ("HT", "Will") and is_on(roll.figure, _label(trait))
    applies = switched or hazards & {*roll.hazards}
    return target.plus(bonus or 0, "Resistant") if applies else target


def _immune(trait: Trait, game: Game, exposure: tuple[Figure, Hazard]) -> Iterator[str]:
    hazards, bonus, _ = _terms(trait)
    if bonus is None and exposure[1] in hazards:
        yield f"Immunity to {trait.specialty.partition(':')[2].strip() or trait.specialty}"


def _no_toxic_injury(trait: Trait, game: Game, hit: Hit, wounding: Wounding) -> Wounding:
    hazards, bonus, _ = _terms(trait)
    immune = bonus is None and Hazard.POISON in hazards and hit.damage.type == "tox"
    return replace(wounding, limit=0, limited_by="a body immune to poison") if immune else wounding


def _needs_air(trait: Trait) -> bool:
    return any(re.match("(?i)gills", each) for each in trait.modifiers)


def _keeps_out(
    trait: Trait, game: Game, exposure: tuple[Figure, Hazard], *, hazard: Hazard
) -> Iterator[str]:
    if exposure[1] is hazard and not _needs_air(trait):
        yield trait.name


def _breathless(trait: Trait, game: Game, figure: Figure, anatomy: Anatomy) -> Anatomy:
    return anatomy if _needs_air(trait) else replace(anatomy, breathes=False)


def _resistance(trait_id: str, name: str, *also: str) -> TraitDef:
    return TraitDef(
        id=trait_id,
        name=name,
        also=also,
        specialized=True,
        understands=".*",
        status_of=_status,
        hooks=(
            ROLL_TARGET.own(_adds),
            ACTIONS.own(_switch),
            IMMUNITY.own(_immune),
            WOUNDING.own(_no_toxic_injury, Phase.DEPENDENT),
        ),
    )


_NO_GAS = IMMUNITY.own(partial(_keeps_out, hazard=Hazard.RESPIRATORY))

TRAITS = (
    _resistance("resistant", "Resistant", "Resistance"),
    _resistance("immunity", "Immunity", "Immune"),
    TraitDef(
        id="doesnt-breathe",
        name="Doesn't Breathe",
        also=("Does Not Breathe", "Doesnt Breathe"),
        understands="gills|oxygen (absorption|combustion|storage)",
        hooks=(_NO_GAS, ANATOMY.own(_breathless, Phase.DEPENDENT)),
    ),
    TraitDef(id="filter-lungs", name="Filter Lungs", hooks=(_NO_GAS,)),
    TraitDef(
        id="sealed",
        name="Sealed",
        hooks=(IMMUNITY.own(partial(_keeps_out, hazard=Hazard.CONTACT)),),
    ),
)
