"""Surprise: a side that was not ready for the fight starts it mentally stunned."""

from passado.combat.base.hooks import ALERTNESS, FOREWARNED
from passado.combat.sequence.turns import sides_standing
from passado.conditions.stunned import STUNNED, Stun
from passado.dice import ONE_DIE, Dice
from passado.engine.command import Command
from passado.engine.game import Game, Procedure
from passado.engine.questions import Roll
from passado.errors import Refused
from passado.model.figure import Figure
from passado.wording import counted, listed, signed

SURPRISED = "surprised"
_LEADS_FROM_IQ = 6


def members(game: Game, side: str) -> list[Figure]:
    return [f for f in game.state.figures.values() if f.side == side and not f.out]


def _stun_with_surprise(game: Game, figure: Figure, frozen: int, *, eases: bool) -> None:
    data = Stun(recovery="IQ", from_turn=figure.turns + frozen + 1, eases=eases)
    game.add_effect(figure.id, STUNNED.make(data, label=SURPRISED))


class Surprise(Command):
    """Total surprise for one side; or with no side, a roll to see who is caught off guard."""

    kind = "surprise"
    side: str | None = None
    leaders: dict[str, str | None] = {}
    """Each side's leader: a figure's id, or None for none. A side left out has its likeliest."""

    def run(self, game: Game) -> Procedure[None]:
        sides = sides_standing(game.state)
        if len(sides) < 2 or self.side not in (None, *sides):
            raise Refused("Surprise takes two sides on the map.")
        if self.side is None:
            yield from _partial(game, {side: self._leader(game, side) for side in sides})
        else:
            yield from _total(game, self.side)

    def _leader(self, game: Game, side: str) -> Figure | None:
        if side not in self.leaders:
            return likeliest_leader(game, side)
        named = self.leaders[side]
        leader = next((figure for figure in members(game, side) if figure.id == named), None)
        if named and not leader:
            raise Refused(f"The {side} side’s leader must be one of its own, and in the fight.")
        return leader


def _total(game: Game, side: str) -> Procedure[None]:
    roll = yield from game.roll(Roll(key="freeze", figure=None, title="Frozen for", dice=ONE_DIE))
    seconds = counted(roll.total, "second")
    game.note(
        f"The {side} side is taken by surprise, and freezes for {seconds}.",
        roll=roll,
        public=f"The {side} side is taken by surprise.",
        sides=(side,),
    )
    for figure in members(game, side):
        if (yield from FOREWARNED.run(game, figure.id)):
            continue
        quick = ALERTNESS.first(game, figure)
        _stun_with_surprise(game, figure, 0 if quick else roll.total, eases=bool(quick))
        if quick:
            working = f"{quick}: only partly surprised"
            game.note(f"{figure.name} does not freeze.", figure.id, working=working)


def likeliest_leader(game: Game, side: str) -> Figure | None:
    able = [figure for figure in members(game, side) if figure.sheet.iq >= _LEADS_FROM_IQ]
    return max(able, key=lambda f: (f.sheet.skills.get("Tactics", 0), f.sheet.iq), default=None)


def _alertness(
    game: Game, side: list[Figure], leader: Figure | None, rivals: list[Figure | None]
) -> dict[str, int]:
    """Returns the modifiers to a side's initiative roll, by their reasons."""
    terms = {}
    if quick := leader and ALERTNESS.first(game, leader):
        terms[f"leader’s {quick}"] = 2
    elif quick := next(filter(None, (ALERTNESS.first(game, figure) for figure in side)), None):
        terms[f"a follower’s {quick}"] = 1
    if leader is None:
        return terms | {"no leader": -2}
    tactics = leader.sheet.skills.get("Tactics", 0)
    smarter = all(rival is None or leader.sheet.iq > rival.sheet.iq for rival in rivals)
    training = 2 if tactics >= 20 else 1 if tactics > 0 else 0
    return terms | {"smarter leader": 1 if smarter else 0, "Tactics": training}


def _partial(game: Game, leaders: dict[str, Figure | None]) -> Procedure[None]:
    totals = {}
    for side, leader in leaders.items():
        rivals = [rival for other, rival in leaders.items() if other != side]
        terms = _alertness(game, members(game, side), leader, rivals)
        dice = Dice(1, sum(terms.values()))
        roll = yield from game.roll(
            Roll(key="initiative", figure=None, title="Initiative", dice=dice)
        )
        reasons = [f"led by {leader.name}"] if leader else []
        reasons += [f"{signed(value)} {why}" for why, value in terms.items() if value]
        working = f"{roll.working}: {', '.join(reasons)}"
        game.note(f"The {side} side rolls for initiative.", roll=roll, working=working)
        totals[side] = roll.total
    slow = [side for side in leaders if totals[side] < max(totals.values())]
    if not slow:
        sides = listed([f"the {side} side" for side in leaders], "or")
        game.note(f"Nobody is caught off guard on {sides}.", sides=tuple(leaders))
    for side in slow:
        game.note(f"The {side} side is caught off guard.", sides=(side,))
        for figure in members(game, side):
            if not (yield from FOREWARNED.run(game, figure.id)):
                _stun_with_surprise(game, figure, 0, eases=True)
