"""The eyes that do better or worse in the dark."""

from collections.abc import Iterator

from passado.combat.base.hooks import EYESIGHT, SEES_THROUGH_HAZE
from passado.combat.base.sight_types import Looking, Sight
from passado.engine.game import Game
from passado.engine.ruleset import Phase
from passado.model.battlefield import PITCH_DARK
from passado.model.figure import Figure, Out
from passado.traits.definition import Trait, TraitDef

_ULTRAVISION = 2
_NIGHT_BLIND_FROM = 5


def is_warm(figure: Figure | None) -> bool:
    """Returns whether something is a living body."""
    return figure is not None and figure.sheet.body == "living" and not figure.has(Out.DEAD)


def _lessened(trait: Trait, seen: Sight, by: int) -> Sight:
    """Returns a sight with less of a penalty. Where there is no light, that is no help."""
    return seen if seen.blind else Sight(min(0, seen.penalty + by), f"darkness, with {trait.name}")


def _night_vision(trait: Trait, game: Game, looking: Looking, seen: Sight) -> Sight:
    # Third edition's has no levels.
    whole = game.state.rules.edition == 3 and trait.level == 1
    return _lessened(trait, seen, PITCH_DARK if whole else trait.level)


def _ultravision(trait: Trait, game: Game, looking: Looking, seen: Sight) -> Sight:
    return _lessened(trait, seen, _ULTRAVISION)


def _dark_vision(trait: Trait, game: Game, looking: Looking, seen: Sight) -> Sight:
    return Sight()


def _infravision(trait: Trait, game: Game, looking: Looking, seen: Sight) -> Sight:
    return Sight() if is_warm(looking.target) else seen


def _sees_heat(trait: Trait, game: Game, looking: Looking) -> Iterator[str]:
    if is_warm(looking.target):
        yield trait.name


def _hyperspectral(trait: Trait, game: Game, looking: Looking, seen: Sight) -> Sight:
    return Sight() if looking.darkness < PITCH_DARK or is_warm(looking.target) else seen


def _night_blindness(trait: Trait, game: Game, looking: Looking, seen: Sight) -> Sight:
    if looking.darkness >= _NIGHT_BLIND_FROM:
        return Sight(-PITCH_DARK, trait.name, blind=True)
    if not looking.darkness:
        return seen
    return Sight(-max(3, 2 * looking.darkness), f"darkness, with {trait.name}")


TRAITS = (
    TraitDef(
        id="night-vision", name="Night Vision", leveled=True, hooks=(EYESIGHT.own(_night_vision),)
    ),
    TraitDef(id="ultravision", name="Ultravision", hooks=(EYESIGHT.own(_ultravision),)),
    TraitDef(
        id="dark-vision",
        name="Dark Vision",
        also=("Darkvision",),
        understands="colou?r vision|can see colou?rs",
        hooks=(EYESIGHT.own(_dark_vision),),
    ),
    TraitDef(
        id="infravision",
        name="Infravision",
        hooks=(EYESIGHT.own(_infravision), SEES_THROUGH_HAZE.own(_sees_heat)),
    ),
    TraitDef(
        id="hyperspectral-vision",
        name="Hyperspectral Vision",
        understands="extended (low|high)",
        hooks=(EYESIGHT.own(_hyperspectral), SEES_THROUGH_HAZE.own(_sees_heat)),
    ),
    TraitDef(
        id="night-blindness",
        name="Night Blindness",
        hooks=(EYESIGHT.own(_night_blindness, Phase.BASE),),
    ),
)
