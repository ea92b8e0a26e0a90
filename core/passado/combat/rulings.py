"""Rolls that the GM calls for, where Passado has no rule: a spell, a poison, a fright."""

from pydantic import Field

from passado.combat.skills import skill
from passado.combat.staging import LONGEST_NAME
from passado.engine.command import Command, on_map
from passado.engine.game import Game, Procedure
from passado.engine.questions import Check, whole_margin
from passado.engine.rolls import Checked
from passado.errors import Refused
from passado.model.base import Frozen
from passado.model.target import Target


class Effort(Frozen):
    """One figure's part in a roll."""

    figure: str
    skill: str
    """A skill or an attribute, as `skills.rollable` names it."""
    modifier: int = 0

    def target(self, game: Game) -> Target:
        return skill(game[self.figure].sheet, self.skill).plus(self.modifier, "GM")


class CallForRoll(Command):
    """A success roll, or a Quick Contest. It changes nothing: what follows is the GM's to say."""

    kind = "roll"
    anytime = True
    effort: Effort
    against: Effort | None = None
    regular: bool = False
    """One round of a Regular Contest, which is won only if the other side fails."""
    purpose: str = Field(default="", max_length=LONGEST_NAME)
    secret: bool = False

    def run(self, game: Game) -> Procedure[None]:
        efforts = [self.effort, *filter(None, [self.against])]
        names = [on_map(game, effort.figure).name for effort in efforts]
        scores = [effort.target(game).value for effort in efforts]
        if self.against and self.against.figure == self.effort.figure:
            raise Refused("A contest takes two figures.")
        shift = _to_the_middle(scores) if self.against and self.regular else 0
        rolls = []
        for effort in efforts:
            rolls.append((yield from self._roll(game, effort, shift)))
        if self.against:
            game.note(self._verdict(names, *rolls), self.effort.figure, secret=self.secret)

    def _roll(self, game: Game, effort: Effort, shift: int) -> Procedure[Checked]:
        purpose = " ".join(self.purpose.split())
        deed = f"{game[effort.figure].name} rolls {effort.skill}{f' ({purpose})' * bool(purpose)}"
        target = effort.target(game).plus(shift, "Regular Contest")
        question = Check(
            key="called",
            figure=effort.figure,
            title=deed,
            target=target,
            secret=self.secret,
            reads=whole_margin if self.against and not self.regular else lambda margin: None,
        )
        roll = yield from game.check(lambda: question)
        result = f"a {'critical ' * roll.critical}{'success' if roll.success else 'failure'}"
        game.note(f"{deed}: {result}.", effort.figure, roll, secret=self.secret)
        return roll

    def _verdict(self, names: list[str], first: Checked, second: Checked) -> str:
        lead = first.success - second.success if self.regular else first.margin - second.margin
        if not lead:
            return "Neither has won yet." if self.regular else "The contest is a tie."
        return f"{names[lead < 0]} wins the contest{'' if self.regular else f', by {abs(lead)}'}."


def _to_the_middle(scores: list[int]) -> int:
    """What brings the lower score to 10, when both are so high or low that nobody could win."""
    return 10 - min(scores) if max(scores) <= 6 or min(scores) >= 14 else 0
