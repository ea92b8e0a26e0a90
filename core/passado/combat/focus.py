"""Aim and Concentrate: maneuvers that build over several turns, and can be spoiled."""

from collections.abc import Iterator

from passado.combat.blows import Defended
from passado.combat.conditions import CONCENTRATING, roll_for
from passado.combat.hands import held, unusable
from passado.combat.maneuver import Maneuver
from passado.engine.game import Game, Procedure
from passado.engine.questions import Option
from passado.geometry import Arc, arc_of
from passado.model.effect import Effect
from passado.model.figure import Condition, Figure
from passado.model.sheet import Mode
from passado.model.target import Target
from passado.wording import counted, signed


def foes_in_sight(game: Game, figure: Figure) -> list[Figure]:
    """Nearest first."""
    foes = game.state.foes_of(figure)
    seen = [foe for foe in foes if arc_of(figure.hex, figure.facing, foe.hex) is not Arc.BACK]
    return sorted(seen, key=lambda foe: foe.hex.distance(figure.hex))


def build_on(game: Game, figure_id: str, kind: str, foe: str = "") -> int:
    """How many turns running the figure has now spent on this."""
    earlier = game[figure_id].effect(kind)
    return 1 + (earlier.data["turns"] if earlier and earlier.data.get("foe") == foe else 0)


def keep_up(game: Game, figure_id: str, kind: str, label: str, turns: int, foe: str = "") -> None:
    ends = game[figure_id].through_next_turn()
    data = {"turns": turns, "foe": foe}
    game.affect(figure_id, Effect(kind=kind, label=label, data=data, ends=ends))


def _missile(game: Game, figure: Figure) -> Mode | None:
    ready = (weapon for weapon in held(figure) if not unusable(game, figure, weapon))
    return next((mode for weapon in ready for mode in weapon.modes if not mode.melee), None)


def _cannot_aim(game: Game, figure: Figure) -> str | None:
    if _missile(game, figure) is None:
        return "no missile weapon is ready"
    return None if foes_in_sight(game, figure) else "no foe is in sight"


def _marks(game: Game, figure: Figure) -> Iterator[Option]:
    return (Option(id=foe.id, label=foe.name) for foe in foes_in_sight(game, figure))


def _aim(game: Game, figure_id: str, foe: str) -> None:
    missile = _missile(game, game[figure_id])
    accuracy = missile.accuracy if missile else 0
    turns = build_on(game, figure_id, Condition.AIMING, foe)
    bonus = signed(accuracy + min(turns - 1, 2))
    keep_up(game, figure_id, Condition.AIMING, f"aiming {bonus}", turns, foe)
    working = f"Acc {accuracy}, {counted(turns, 'second')}: {bonus} to hit"
    game.note(f"{game[figure_id].name} aims at {game[foe].name}.", figure_id, working=working)


def _concentrate(game: Game, figure_id: str, _: str) -> None:
    turns = build_on(game, figure_id, CONCENTRATING)
    keep_up(game, figure_id, CONCENTRATING, f"concentrating {turns} s", turns)
    working = f"{counted(turns, 'second')} so far"
    game.note(f"{game[figure_id].name} concentrates.", figure_id, working=working)


AIM = Maneuver(
    id="aim",
    name="Aim",
    summary="Aim a missile weapon, for its Accuracy and more. Defending spoils it.",
    bar=_cannot_aim,
    choices=_marks,
    perform=_aim,
)
CONCENTRATE = Maneuver(
    id="concentrate",
    name="Concentrate",
    summary="A second of a mental task. Defending or being hurt calls for a Will−3 roll.",
    perform=_concentrate,
)


def _hold(game: Game, figure_id: str, kind: str, what: str, penalty: int) -> Procedure[None]:
    if not game[figure_id].has(kind):
        return
    roll = yield from roll_for(
        game,
        figure_id,
        "will",
        f"to keep {what}",
        lambda figure: Target(name="Will", base=figure.sheet.will).plus(penalty, "distracted"),
    )
    verb = "keeps" if roll.success else "stops"
    game.note(f"{game[figure_id].name} {verb} {what}.", figure_id, roll)
    if not roll.success:
        game.cure(figure_id, kind)


def disturbed_by_defending(game: Game, defended: Defended) -> Procedure[None]:
    figure = game[defended.defense.defender]
    if figure.has(Condition.AIMING):
        game.cure(figure.id, Condition.AIMING)
        game.note(f"{figure.name}’s aim is spoiled.", figure.id, kind="condition")
    yield from _hold(game, figure.id, CONCENTRATING, "concentrating", -3)


def disturbed_by_injury(game: Game, figure_id: str) -> Procedure[None]:
    yield from _hold(game, figure_id, Condition.AIMING, "aiming", 0)
    yield from _hold(game, figure_id, CONCENTRATING, "concentrating", -3)
