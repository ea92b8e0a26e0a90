"""The acting figure's view of the fight while a turn is planned, and the plans themselves."""

from dataclasses import replace
from functools import cached_property

from passado.combat.base.attack_types import Strike
from passado.combat.base.edition import EDITION
from passado.combat.base.maneuver import ATTACK, Maneuver, Pace, maneuvers
from passado.combat.body.held_items import missiles, reaches, ready_modes
from passado.combat.planning.choose_maneuver import ChooseManeuver, acting, why_not_allowed
from passado.combat.planning.move_planner import Planner
from passado.combat.space.occupancy import distance
from passado.engine.command import Command
from passado.engine.game import Game, per_state
from passado.engine.runner import run_with_defaults
from passado.errors import Refused
from passado.model.figure import Figure
from passado.records import record
from passado.tactics.temperament import is_beast, weights_of

A_GOOD_ROLL = 5


@record(kw_only=True)
class TurnPlan:
    commands: tuple[Command, ...]
    words: str
    """The plan as an order, without a capital: "step back and reload"."""
    reason: str
    foe: str | None = None
    worth: float = 0
    """The harm that it should do less the harm that it risks, where 1 is a foe's full HP."""
    strike: Strike | None = None
    lands: float = 0
    """The rough chance that the strike lands."""
    flanks: bool = False
    """Whether its move goes round to the foe's side or back."""

    def after(self, words: str, *commands: Command) -> "TurnPlan":
        listed = " and " in self.words.partition("(")[0]
        joined = f"{words}{',' if listed else ' and'} {self.words}"
        said = joined if words else self.words
        return replace(self, commands=(*commands, *self.commands), words=said)


class Context:
    """The acting figure's view of the fight.

    `game` holds only what the figure knows, and `foes` are those that it means to fight.
    """

    def __init__(self, game: Game, foes: tuple[str, ...]) -> None:
        self.game, self.me, self.turn = game, acting(game), game.turn
        self.edition, self.weights = EDITION.of(game), weights_of(self.me)
        self._foe_ids = foes

    @cached_property
    def foes(self) -> list[Figure]:
        """Returns the foes, nearest first."""
        return sorted((self.game[key] for key in self._foe_ids), key=self.yards_to)

    def yards_to(self, other: Figure) -> int:
        return distance(self.me, other)

    @cached_property
    def planner(self) -> Planner:
        return Planner(self.game)

    @cached_property
    def friends(self) -> list[Figure]:
        others = (f for f in self.game.state.figures.values() if f.id != self.me.id)
        return [f for f in others if f.side == self.me.side and not f.out]

    @cached_property
    def threats(self) -> list[Figure]:
        """Returns the foes who are within a step of striking it."""
        found, walls = [], self.game.state.battlefield.wall_index
        for foe in self.foes:
            yards = self.yards_to(foe)
            near = yards <= 4 + max(0, foe.sheet.size)
            near = near and (yards <= 2 or yards <= reach_of(self.game, foe) + 1)
            if near and not walls.parts(self.me.hex, foe.hex):
                found.append(foe)
        return found

    @cached_property
    def reach(self) -> int:
        return reach_of(self.game, self.me)

    @cached_property
    def shooters(self) -> list[Figure]:
        return [foe for foe in self.foes if missiles(foe)]

    @cached_property
    def attacks(self) -> list[Maneuver]:
        """Returns its attack maneuvers, safest first.

        A running attack is left until it has moved.
        """
        turn = self.turn
        running = turn.path or turn.maneuver or turn.only
        able = (m for m in maneuvers(self.game) if m.blows and (running or m.pace is not Pace.FULL))
        if is_beast(self.me) and not turn.maneuver:
            able = (maneuver for maneuver in list(able) if not maneuver.blows[0].feint)
        return sorted(
            filter(self.open_to, able), key=lambda m: (not m.keeps_defenses, m.id != ATTACK.id)
        )

    def open_to(self, maneuver: Maneuver) -> bool:
        """Returns whether it can take a maneuver.

        One that the GM has chosen rules out the others.
        """
        return self.turn.maneuver in (None, maneuver.id) and not why_not_allowed(
            self.game, maneuver
        )

    def maneuver(self, maneuver_id: str) -> Maneuver | None:
        """Returns a maneuver of the rules in force by id, or None if it can no longer be taken."""
        found = next((m for m in maneuvers(self.game) if m.id == maneuver_id), None)
        return found if found and not self.turn.acted and self.open_to(found) else None

    def after(self, *commands: Command) -> "Context | None":
        """Returns the context after some commands, or None if one is refused or ends the turn."""
        trial = self.game.scratch()
        try:
            for command in commands:
                run_with_defaults(command.procedure(trial), A_GOOD_ROLL)
        except Refused:
            return None
        still_mine = trial.state.turn and trial.turn.figure == self.me.id
        return Context(trial, self._foe_ids) if still_mine else None


def maneuver_command(maneuver_id: str, choice: str = "") -> ChooseManeuver:
    return ChooseManeuver(maneuver=maneuver_id, choice=choice)


@per_state
def reach_of(game: Game, figure: Figure) -> int:
    return max((r for arms in ready_modes(game, figure) for r in reaches(figure, *arms)), default=0)
