"""Rolls that the GM calls for, where Passado has no rule: a spell, a poison, a fright."""

from pydantic import Field

from passado.combat.base.attack_types import Contest
from passado.combat.base.roll_types import Purpose
from passado.combat.body.skills import skill_target
from passado.combat.gm.setup import LONGEST_NAME
from passado.combat.status.contests import margin_of_victory, outcome_for, regular
from passado.engine.command import Command, on_map
from passado.engine.game import Game, Procedure
from passado.engine.questions import Check, whole_margin
from passado.engine.rolls import Checked, Throw
from passado.errors import Refused
from passado.model.base import Frozen
from passado.model.target import Target
from passado.wording import is_secret


class CalledRoll(Frozen):
    """One figure's part in a roll."""

    figure: str
    skill: str
    """A skill or an attribute, as `skills.rollable` names it."""
    modifier: int = 0
    dice: Throw | None = None
    """The real dice, if they have been thrown already."""

    def target(self, game: Game) -> Target:
        target = skill_target(game, game[self.figure], self.skill, Purpose.CALLED)
        return target.plus(self.modifier, "GM")


class CallForRoll(Command):
    """A success roll, or a Quick Contest. It changes nothing: what follows is the GM's to say."""

    kind = "roll"
    anytime = True
    effort: CalledRoll
    against: CalledRoll | None = None
    regular: bool = False
    """Whether it is one round of a Regular Contest, which is won only if the other side fails."""
    purpose: str = Field(default="", max_length=LONGEST_NAME)
    secret: bool = False

    def run(self, game: Game) -> Procedure[None]:
        efforts = [self.effort, *filter(None, [self.against])]
        names = [on_map(game, effort.figure).name for effort in efforts]
        if self.against and self.against.figure == self.effort.figure:
            raise Refused("A contest takes two figures.")
        targets = [effort.target(game) for effort in efforts]
        contest = None
        if self.against:
            contest = regular(*targets) if self.regular else Contest(targets[0], targets[1])
            targets = [contest.mine, contest.theirs]
        asked = [(e, self._check(game, e, t)) for e, t in zip(efforts, targets, strict=True)]
        for effort, question in asked:
            if effort.dice:
                question.real_total(effort.dice)
        rolls = []
        for effort, question in asked:
            rolls.append((yield from self._roll(game, question, effort.dice)))
        if contest:
            lead = margin_of_victory(contest, *rolls)
            winner = names[1] if lead < 0 else names[0]
            text = outcome_for(winner, contest, abs(lead))
            game.note(
                text,
                self.effort.figure,
                secret=self._untold,
                public=outcome_for(winner, contest, abs(lead), by_how_much=False),
            )

    @property
    def _untold(self) -> bool:
        """Returns whether it is kept out of the players' log. They may still be asked for dice."""
        return self.secret or is_secret(self.purpose)

    def _check(self, game: Game, effort: CalledRoll, target: Target) -> Check:
        purpose = " ".join(self.purpose.split())
        deed = f"{game[effort.figure].name} rolls {effort.skill}"
        if purpose:
            deed += f" ({purpose})"
        return Check(
            key="called",
            figure=effort.figure,
            title=deed,
            target=target,
            secret=self.secret,
            leading=effort.dice is not None,
            reads=whole_margin if self.against and not self.regular else lambda margin: None,
        )

    def _roll(self, game: Game, question: Check, dice: Throw | None) -> Procedure[Checked]:
        # Dice may be waiting for the attack that this roll interrupts.
        waiting, game.typed = game.typed, dice
        roll = yield from game.check(lambda: question)
        game.typed = waiting
        result = (
            f"a {'critical ' if roll.critical else ''}{'success' if roll.success else 'failure'}"
        )
        game.note(f"{question.title}: {result}.", question.figure, roll, secret=self._untold)
        return roll
