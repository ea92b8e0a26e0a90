"""What a condition is, and how one is given and ended."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from passado.combat.base.hooks import CONDITION_ENDS, Ended
from passado.engine.game import Game, Procedure
from passado.engine.ruleset import FigureHandler
from passado.errors import Refused
from passado.model.effect import EFFECT_TYPES, Effect, EffectType
from passado.records import record
from passado.wording import counted, is_secret

D = TypeVar("D")


class Badge(NamedTuple):
    """A sign on a figure's token."""

    art: str
    """The name of a picture in `passado_assets/art/badges`."""
    rank: int = 50
    """Lower ranks come first, and keep their place when there is no room for all."""
    hides: str = ""
    """The art of a badge that this one makes needless."""


OTHER_BADGE = Badge("other", rank=100)


class FormField(NamedTuple):
    """Something that the GM types to give a condition."""

    label: str
    parse: Callable[[str], Any]
    """Returns the value of the typed text, or raises `Refused`."""
    hint: str = ""


@record
class GmOption:
    """An entry in the GM's Conditions menu. One with fields opens a form."""

    id: str
    label: str
    give: Callable[..., Procedure[None] | None]
    """Takes the game, the figure's id, and then the value of each field."""
    fields: tuple[FormField, ...] = ()
    submenu: str = ""

    def values(self, typed: Sequence[str]) -> list[Any]:
        """Returns the value of each field from what was typed in it, or raises `Refused`."""
        if len(typed) != len(self.fields):
            raise Refused(f"{self.label} takes {counted(len(self.fields), 'value')}.")
        return [field.parse(words) for field, words in zip(self.fields, typed, strict=True)]


@record(kw_only=True, eq=False)
class ConditionDef(EffectType[D]):
    """All that a condition does, for every figure that has it.

    It lasts until its expiry or until something ends it, through fainting and past the end of
    the fight, unless it says otherwise.
    """

    momentary: bool = False
    ends_with_fighting: bool = False
    """Whether it ends when its figure is put out or the fight ends, with or without an expiry."""
    prevents_acting: bool = False
    """Whether its figure can only Do Nothing. Narrower bars are hooks, such as `MANEUVER_BARS`."""
    busy: bool = False
    """What `prevents_acting` is something that the figure is doing, so it is not logged as idle."""
    visible: bool = False
    """Whether the players see it on any figure in sight, and not only on their own."""
    badge: Badge | None = OTHER_BADGE
    hooks: tuple[FigureHandler[Effect], ...] = ()
    """Its handlers. Each runs once for each effect of this kind that the figure has."""
    idle_until: Callable[[D], int] | None = None
    """Returns the next second in which its `EACH_SECOND` handler has work, so that a long skip
    need not visit every second."""
    gm_options: tuple[GmOption, ...] = ()

    def end(self, game: Game, figure_id: str) -> None:
        """Ends every effect of this kind on a figure. The caller logs why."""
        if game[figure_id].has(self):
            end_effects(game, figure_id, lambda effect: effect.kind == self.id)


def end_effects(
    game: Game, figure_id: str, ending: Callable[[Effect], bool], *, logged: bool = False
) -> None:
    """Ends those of a figure's effects that pass a test, and runs `CONDITION_ENDS` for each.

    With `logged`, the log tells of each that is not momentary.
    """
    if not (ended := [effect for effect in game[figure_id].effects if ending(effect)]):
        return
    game.remove_effects(figure_id, ending)
    for effect in ended:
        _after_end(game, figure_id, effect, logged)


def end_effect(game: Game, figure_id: str, effect: Effect, *, logged: bool = False) -> None:
    """Ends one effect, if the figure still has it, as `end_effects` does."""
    if effect in game[figure_id].effects:
        game.replace_effect(figure_id, effect, None)
        _after_end(game, figure_id, effect, logged)


def _after_end(game: Game, figure_id: str, effect: Effect, logged: bool) -> None:
    declared = EFFECT_TYPES.get(effect.kind)
    if logged and effect.label and not (declared and declared.momentary):
        figure, visible = game[figure_id], isinstance(declared, ConditionDef) and declared.visible
        secret = effect.secret or is_secret(effect.label) or (figure.npc and not visible)
        text = f"{figure.name}’s condition ends: {effect.label}."
        game.note(text, figure_id, kind="condition", secret=secret)
    if isinstance(declared, ConditionDef):
        CONDITION_ENDS.run(game, Ended(game[figure_id], effect))
