"""The traits that bear on fright checks: Unfazeable, which never rolls, and Terror, which calls
for them. Fearlessness and the like are rows of `traits.toml`.
"""

import re
from collections.abc import Iterator
from typing import TypedDict

from passado.combat.base.hooks import IMMUNITY, TURN_BEGINS
from passado.combat.base.roll_types import Hazard
from passado.combat.space.line_of_sight import clear
from passado.combat.space.sight import sight
from passado.combat.status.fright import fright_check
from passado.engine.game import Game, Procedure
from passado.model.effect import EffectType
from passado.model.figure import Figure
from passado.traits.definition import Trait, TraitDef

_PENALTY = re.compile(r"(?i)(?:will ?|fright check (?:penalty|at) ?:? ?)?[-−](\d+)(?!\d*%)")


class Faced(TypedDict):
    terror: str
    """The id of the figure whose Terror it has rolled against."""


_FACED = EffectType("faced terror", Faced, momentary=False)


def _never_afraid(trait: Trait, game: Game, exposure: tuple[Figure, Hazard]) -> Iterator[str]:
    if exposure[1] is Hazard.FEAR:
        yield trait.name


def _terrify(trait: Trait, game: Game, figure_id: str) -> Procedure[None]:
    """Calls for a check from each foe that sees the figure as its turn begins, once a fight."""
    figure = game[figure_id]
    bought = (int(found[1]) for each in trait.modifiers if (found := _PENALTY.match(each)))
    penalty = next(bought, trait.level - 1)
    for foe in () if figure.tag.hidden else game.state.foes_of(figure):
        faced = any(each["terror"] == figure_id for each in _FACED.all(foe))
        in_line = clear(game.state, foe.hex, figure.hex)
        if not faced and in_line and not sight(game, foe, figure).blind:
            game.add_effect(foe.id, _FACED.make({"terror": figure_id}), stack=True)
            game.note(f"{foe.name} faces the terror of {figure.name}.", foe.id)
            in_battle = game.state.fight_seconds > 1
            yield from fright_check(game, foe.id, -penalty, in_battle=in_battle)


TRAITS = (
    TraitDef(id="unfazeable", name="Unfazeable", hooks=(IMMUNITY.own(_never_afraid),)),
    TraitDef(
        id="terror",
        name="Terror",
        leveled=True,
        understands=rf"always on|vision|visual|sight|{_PENALTY.pattern.removeprefix('(?i)')}",
        hooks=(TURN_BEGINS.own(_terrify),),
    ),
)
