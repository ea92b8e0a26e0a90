"""Shock: after an injury, a penalty to DX, IQ and their skills on the figure's next turn.

It does not hinder defenses or other reactions. Each edition's `injury` module says how much it is.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypedDict

from passado.combat.base.hooks import ROLL_TARGET, SITS_OUT
from passado.combat.base.roll_types import Purpose, SuccessRoll
from passado.conditions.definition import Badge, ConditionDef, GmOption
from passado.engine.game import Game
from passado.model.effect import Effect
from passado.model.figure import Figure
from passado.model.target import Target
from passado.records import record
from passado.wording import signed


class Shock(TypedDict):
    injury: int
    """The HP lost since the figure's last turn."""
    twice: int
    """The part of that injury whose shock is doubled."""
    penalty: int


def _is_due(effect: Effect, figure: Figure) -> bool:
    return effect.ends is None or effect.ends.turn <= figure.turns


def shock(figure: Figure) -> int:
    """Returns the penalty on this turn, from injury taken before it began."""
    return sum(SHOCK.read(e)["penalty"] for e in figure.all(SHOCK) if _is_due(e, figure))


def coming_shock(figure: Figure) -> int:
    """Returns the penalty that the figure's next turn will have."""
    return sum(SHOCK.read(e)["penalty"] for e in figure.all(SHOCK) if not _is_due(e, figure))


def add_shock(
    game: Game, figure_id: str, injury: int, penalty: Callable[[int], int], *, doubled: bool = False
) -> int:
    """Adds to the injury since the figure's last turn, and returns the penalty for all of it."""
    ends = game[figure_id].through_next_turn()

    def pending(effect: Effect) -> bool:
        return effect.kind == SHOCK.id and effect.ends == ends

    earlier = next(filter(pending, game[figure_id].effects), None)
    so_far = SHOCK.read(earlier) if earlier else Shock(injury=0, twice=0, penalty=0)
    total, twice = so_far["injury"] + injury, so_far["twice"] + (injury if doubled else 0)
    worst = min(penalty(total) + (penalty(twice) if twice else 0), so_far["penalty"])
    game.remove_effects(figure_id, pending)
    label = f"shock {signed(worst)}" if worst else ""
    data = Shock(injury=total, twice=twice, penalty=worst)
    game.add_effect(figure_id, SHOCK.make(data, label=label, ends=ends), stack=True)
    return worst


def give_shock(game: Game, figure_id: str, points: int) -> None:
    """Gives shock of at least some points on the figure's next turn, with no injury."""
    add_shock(game, figure_id, 0, lambda _: -points)


@record
class _SeveralHits:
    victim: str


@contextmanager
def shock_logged_once(game: Game, figure_id: str) -> Iterator[None]:
    """Holds back a figure's shock from the log during several hits, and then logs the total."""
    before = coming_shock(game[figure_id])
    with game.requiring(lambda: None, _SeveralHits(figure_id)):
        yield
    figure = game[figure_id]
    if (penalty := coming_shock(figure)) < before and not figure.out:
        log_shock(game, figure, penalty)


def log_shock(game: Game, figure: Figure, penalty: int) -> None:
    """Logs the shock penalty, unless more hits follow or the figure takes no normal turns."""
    if _SeveralHits(figure.id) not in game.under_way and not SITS_OUT.first(game, figure):
        text = f"{figure.name} is at {signed(penalty)} next turn from shock."
        game.note(text, figure.id, kind="condition", for_npc="")


def _hinder(effect: Effect, game: Game, roll: SuccessRoll, target: Target) -> Target:
    exempt = Purpose.REACTION in roll.purposes or Purpose.LONG_TASK in roll.purposes
    if exempt or not roll.uses_dx_or_iq or not _is_due(effect, roll.figure):
        return target
    return target.plus(SHOCK.read(effect)["penalty"], "shock", SHOCK.id)


SHOCK = ConditionDef(
    "shock",
    Shock,
    label="shock",
    momentary=True,
    known_to_foes=False,
    badge=Badge("shock", rank=60),
    hooks=(ROLL_TARGET.own(_hinder),),
    gm_options=tuple(
        GmOption(f"shock-{n}", signed(-n), partial(give_shock, points=n), submenu="Shock")
        for n in range(1, 5)
    ),
    bears_on_injury=False,
)
