"""Regeneration: HP come back as time passes, but not those lost to its bane."""

import re
from functools import lru_cache
from typing import NamedTuple, TypedDict

from passado.combat.base.hooks import EACH_SECOND, SENSITIVITIES, WOUNDED, Wounded
from passado.combat.status.healing import mend_limbs
from passado.engine.game import Game
from passado.model.battlefield import Terrain
from passado.model.damage_kinds import is_any_of
from passado.model.effect import EffectType
from passado.model.events import PointsChanged
from passado.model.figure import Figure
from passado.traits.definition import Status, Trait, TraitDef
from passado.traits.modifier_text import is_harmless, is_plainly, kinds_after
from passado.wording import number

_GRADES = {
    "slow": (1, 43_200),
    "regular": (1, 3600),
    "normal": (1, 3600),
    "fast": (1, 60),
    "very fast": (1, 1),
    "instant": (1, 1),
    "extreme": (10, 1),
}
"""The HP that each grade heals, and in how many seconds."""
_SECONDS = {"s": 1, "t": 1, "m": 60, "h": 3600, "d": 86_400}
_GRADE = "|".join(_GRADES)
_RATE = r"(\d{1,4}) ?(?:HP|HT) ?(?:per|/|an?|every|each) ?(\d{1,3} )?(sec|turn|min|h|day)"
_BANE = r"bane|(?:note: |but )?(?:not|except|no effect) (?:vs\.?|versus|against|for|on|from)"
_IN_WATER = r"(?:accessibility: |note: )?only (?:when |while |if )?(?:immersed )?in water"
_OTHERS = rf"{_GRADE}|(?:you recover )?{_RATE}|{_IN_WATER}|heals radiation"
_WATER = (Terrain.SHALLOWS, Terrain.DEEP_WATER)


class Unhealed(TypedDict):
    hp: int


UNHEALED = EffectType("unhealed", Unhealed, carried=True, informs_tactics=False)
"""The HP that a figure has lost to its Regeneration's bane."""


class _Terms(NamedTuple):
    hp: int
    seconds: int
    """How often it heals, or 0 if the sheet does not say."""
    stated: bool
    """Whether `hp` is the sheet's own figure. If not, it is multiplied for high HP."""
    bane: tuple[str, ...]
    needs_water: bool
    understood: bool


@lru_cache(maxsize=512)
def _terms(trait: Trait) -> _Terms:
    bane = kinds_after(trait.modifiers, _BANE, _OTHERS)
    words = "; ".join(bane.others).casefold()
    rate, grade = re.search(_RATE, words, re.IGNORECASE), re.search(rf"\b({_GRADE})\b", words)
    hp, seconds = _GRADES[grade[1]] if grade else (0, 0)
    if rate:
        hp, seconds = int(rate[1]), int(rate[2] or 1) * _SECONDS[rate[3][0]]
    known = all(is_plainly(_OTHERS, each) or is_harmless(each) for each in bane.others)
    in_water = bool(re.search(_IN_WATER, words))
    return _Terms(hp, seconds, bool(rate), bane.kinds, in_water, known and bane.clear)


def _status(trait: Trait) -> Status:
    terms = _terms(trait)
    return Status.PLAYED if terms.seconds and terms.understood else Status.REMINDER


def _unhealed(figure: Figure, missing: int) -> int:
    """Returns the HP lost to the bane, capped by all that are missing so that healing counts."""
    record = UNHEALED.of(figure)
    return min(record["hp"], missing) if record else 0


def _note_bane(trait: Trait, game: Game, wounded: Wounded) -> None:
    figure, injury = game[wounded.hit.victim], wounded.wound.injury
    earlier = _unhealed(figure, max(0, figure.sheet.hp - figure.hp - injury))
    lost = earlier + (injury if is_any_of(wounded.hit.damage, _terms(trait).bane) else 0)
    if injury and (lost or figure.has(UNHEALED)):
        game.add_effect(figure.id, UNHEALED.make({"hp": lost}))


def _heal(trait: Trait, game: Game, subject: Figure) -> None:
    terms, figure = _terms(trait), game[subject.id]
    dry = terms.needs_water and game.state.battlefield.at(figure.hex) not in _WATER
    if not terms.seconds or game.state.round % terms.seconds or dry:
        return
    missing = figure.sheet.hp - figure.hp
    unhealed = _unhealed(figure, missing)
    scales = not terms.stated and figure.sheet.edition == 4
    healed = min(terms.hp * (max(1, figure.sheet.hp // 10) if scales else 1), missing - unhealed)
    if healed > 0:
        working = f"HP {number(figure.hp)} → {number(figure.hp + healed)}"
        working += f" · {unhealed} lost to its bane will not heal" if unhealed else ""
        game.emit(PointsChanged(figure=figure.id, hp=figure.hp + healed, fp=figure.fp))
        game.note(
            f"{figure.name} regenerates {healed} HP.",
            figure.id,
            working=working,
            kind="condition",
            for_npc=f"{figure.name}’s wounds are closing.",
        )
        mend_limbs(game, figure.id)


def _next_healing(trait: Trait, figure: Figure, now: int) -> int | None:
    seconds, missing = _terms(trait).seconds, figure.sheet.hp - figure.hp
    heals = seconds and missing > _unhealed(figure, missing)
    return now + seconds - now % seconds if heals else None


TRAITS = (
    TraitDef(
        id="regeneration",
        name="Regeneration",
        understands=".*",
        reads_notes_of=f"{_GRADE}|bane|accessibility",
        status_of=_status,
        next_second=_next_healing,
        hooks=(
            EACH_SECOND.own(_heal),
            WOUNDED.own(_note_bane),
            SENSITIVITIES.own(lambda trait, game, figure: _terms(trait).bane),
        ),
    ),
)
