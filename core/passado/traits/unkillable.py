"""Bodies that are hard to finish: Hard to Kill, Unkillable and Supernatural Durability."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from passado.combat.base.hooks import (
    ACTIONS,
    ANATOMY,
    MARGIN_MATTERS,
    MORTALITY,
    MOVE,
    PAIN,
    SENSITIVITIES,
    WOUND_ROLLED,
)
from passado.combat.base.injury_types import Anatomy, Dying, Mortality, WoundRoll
from passado.combat.base.roll_types import Purpose
from passado.combat.status.death import DESTROYED_AT
from passado.combat.status.put_out import put_out
from passado.engine.command import Action
from passado.engine.game import Game
from passado.engine.ruleset import Phase
from passado.model.damage_kinds import is_any_of
from passado.model.figure import Figure, Out
from passado.model.sheet import Sheet
from passado.traits.definition import RollBonus, Status, Trait, TraitDef
from passado.traits.modifier_text import Named, is_harmless, kinds_after
from passado.traits.registry import has_trait
from passado.traits.switches import is_on, switch

_MORTAL = "Achilles’ Heel"
_HEEL = r"achilles'? ?heel"
_BANE = r"(?:note: )?(?:can (?:only )?be )?(?:killed|slain)(?: only)? (?:by|with)|bane|except"
_AFTER_THE_FIGHT = r"total|hindrance|reincarnation|trigger|[123]$"


def _collapse(trait: Trait, game: Game, made: WoundRoll) -> None:
    roll, figure = made.roll, game[made.figure]
    saved = made.against == "death" and roll.success and not roll.critical
    if saved and roll.margin < trait.level and not figure.out:
        text, working = f"{figure.name} collapses, seemingly dead.", "saved only by Hard to Kill"
        game.note(
            text, figure.id, working=working, kind="condition", for_npc=f"{figure.name} falls."
        )
        put_out(game, figure.id, Out.UNCONSCIOUS)


@lru_cache(maxsize=512)
def _weakness(trait: Trait) -> Named:
    """Returns the kinds of damage that kill the figure as they would anyone."""
    if trait.definition is not _DURABILITY:
        return kinds_after(trait.modifiers, _HEEL, _AFTER_THE_FIGHT)
    headed = any(re.match(rf"(?i){_BANE}|{_HEEL}", each) for each in trait.modifiers)
    modifiers = trait.modifiers if headed else ("Bane", *trait.modifiers)
    return kinds_after(modifiers, f"{_BANE}|{_HEEL}", _AFTER_THE_FIGHT)


def _status(trait: Trait) -> Status:
    others = _weakness(trait).others
    known = all(re.match(rf"(?i){_AFTER_THE_FIGHT}", each) or is_harmless(each) for each in others)
    return Status.PLAYED if known else Status.REMINDER


def _finds_weakness(trait: Trait, dying: Dying) -> bool:
    struck = dying.damage is not None and is_any_of(dying.damage, _weakness(trait).kinds)
    return struck or is_on(dying.figure, _MORTAL)


def _switch(trait: Trait, game: Game, figure: Figure) -> Iterator[Action]:
    """Yields a switch for a weakness that is a circumstance, which only the GM can tell."""
    if not _weakness(trait).clear:
        yield switch(figure, _MORTAL, f"It dies as anyone does. {'; '.join(trait.modifiers)}")


def _unkillable(trait: Trait, game: Game, dying: Dying, usual: Mortality) -> Mortality:
    if _finds_weakness(trait, dying):
        return usual
    returns = trait.level > 1 or any(re.match("(?i)total|[23]$", m) for m in trait.modifiers)
    return Mortality(rolls=False, killed_at=DESTROYED_AT, cause=trait.name, returns=returns)


def _durable(trait: Trait, game: Game, dying: Dying, usual: Mortality) -> Mortality:
    if _finds_weakness(trait, dying):
        return usual
    annihilated = dying.injury >= DESTROYED_AT * dying.figure.sheet.hp
    return Mortality(rolls=False, killed_at=0 if annihilated else None, cause=trait.name)


def _unshaken(trait: Trait, game: Game, figure: Figure, anatomy: Anatomy) -> Anatomy:
    return replace(anatomy, faints=False, limbs=anatomy.limbs and figure.hp < 0)


def _slowed(trait: Trait, game: Game, figure: Figure, move: int) -> int:
    return -(-move // 2) if figure.hp < 0 else move


def _weaknesses(trait: Trait, game: Game, figure: Figure) -> tuple[str, ...]:
    return _weakness(trait).kinds


_DURABILITY = TraitDef(
    id="supernatural-durability",
    name="Supernatural Durability",
    understands=".*",
    reads_notes_of=f"{_BANE}|{_HEEL}",
    status_of=_status,
    hooks=(
        MORTALITY.own(_durable, Phase.CAP),
        ANATOMY.own(_unshaken),
        PAIN.own(lambda trait, game, figure, times: 0),
        MOVE.own(_slowed, Phase.BASE),
        SENSITIVITIES.own(_weaknesses),
        ACTIONS.own(_switch),
    ),
)

TRAITS = (
    TraitDef(
        id="hard-to-kill",
        name="Hard to Kill",
        leveled=True,
        rolls=(RollBonus(purpose=Purpose.DEATH, bonus=1),),
        hooks=(
            WOUND_ROLLED.own(_collapse),
            MARGIN_MATTERS.own(lambda trait, game, figure: [trait.name]),
        ),
    ),
    TraitDef(
        id="unkillable",
        name="Unkillable",
        leveled=True,
        understands=".*",
        reads_notes_of=_HEEL,
        status_of=_status,
        hooks=(
            MORTALITY.own(_unkillable, Phase.DEPENDENT),
            SENSITIVITIES.own(_weaknesses),
            ACTIONS.own(_switch),
        ),
    ),
    _DURABILITY,
)


def is_durable(sheet: Sheet) -> bool:
    """Returns whether a sheet has Supernatural Durability, and so never reels."""
    return has_trait(sheet.traits, _DURABILITY)
