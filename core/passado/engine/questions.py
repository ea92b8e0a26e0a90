"""What a rule can ask: a choice, a success roll, or dice."""

from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar, Literal

from passado.dice import THREE_DICE, Dice
from passado.engine.rolls import Outcome, Throw, is_critical, succeeds
from passado.errors import Refused
from passado.geometry import Hex
from passado.model.base import Frozen
from passado.model.target import Target
from passado.records import record

LONGEST_TEXT = 200


@record(kw_only=True)
class Option:
    id: str
    label: str
    detail: str = ""
    cost: str = ""
    risk: str = ""
    """What may come of it even if it works."""
    reason: str | None = None
    """Why it is not allowed, if it is not."""
    hexes: tuple[Hex, ...] = ()
    """The hexes to pick from, if it needs one, with the best first."""
    needs: Literal["hexes", "text"] | None = None
    levels: tuple[str, ...] = ()
    """The labels of its strengths, from 1 up, if it has more than one."""
    score: int | None = None
    chance: float | None = None
    rolls: bool = False
    """Whether it leads straight to a roll, whose dice can be typed with the choice."""
    takes_extras: bool = True
    """False if the question's switches do nothing for it."""


class Choice(Frozen):
    """The answer to a `Choose`."""

    option: str
    extras: tuple[str, ...] = ()
    hexes: tuple[Hex, ...] = ()
    text: str = ""
    turn: int | None = None
    """Hex sides to turn clockwise on stepping into a chosen hex. None leaves it to the rule."""
    modifier: int = 0
    """The GM's modifier to the roll that follows."""


@record(kw_only=True)
class Choose:
    key: str
    figure: str
    title: str
    detail: str = ""
    options: tuple[Option, ...]
    default: str
    extras: tuple[Option, ...] = ()
    """The switches that can go with an option. One may rule out some options: see `with_extras`."""
    automatic: bool = False
    """Whether the default is taken without asking anybody."""
    reword: "Callable[[tuple[str, ...], int], Choose] | None" = None
    """A function that returns the question as it reads with some extras and a GM's modifier."""

    def with_extras(self, extras: tuple[str, ...], modifier: int = 0) -> "Choose":
        return self.reword(extras, modifier) if self.reword and (extras or modifier) else self

    def option(self, option_id: str) -> Option:
        return find_option(self.options, option_id)

    def switched(self, choice: Choice, extra_id: str) -> Choice:
        """Returns the choice with one switch flipped, and the closest option that still fits.

        Raises `Refused` if no option goes with the switches.
        """
        extra, was = find_option(self.extras, extra_id), self.with_extras(choice.extras)
        others = tuple(each for each in choice.extras if each != extra_id)
        extras = others if extra_id in choice.extras else (*others, extra_id)
        picked, options = was.option(choice.option), self.with_extras(extras).options
        fitting = [o for o in options if not o.reason and (o.takes_extras or not extras)]
        if extra.reason or not fitting:
            raise Refused(f"{extra.label}: {extra.reason or 'nothing that goes with it is open'}.")
        # Of equals the first is taken, and the best options come first.
        best = max(fitting, key=lambda o: (o.id == picked.id, o.hexes == picked.hexes))
        if best.hexes == picked.hexes:
            return choice.but(option=best.id, extras=extras)
        return choice.but(option=best.id, extras=extras, hexes=(), turn=None)

    def with_option(self, choice: Choice, option_id: str) -> Choice:
        """Returns the choice with another option, and without switches that do not fit it."""
        options = self.with_extras(choice.extras).options
        fits = any(o.id == option_id and o.takes_extras and not o.reason for o in options)
        extras = choice.extras if fits else ()
        return choice.but(option=option_id, extras=extras, hexes=(), turn=None)

    def settle(self, choice: Choice) -> Choice:
        """Returns the choice with its hex filled in. Raises `Refused` unless it is allowed."""
        question = self.with_extras(choice.extras, choice.modifier)
        option = question.option(choice.option)
        for taken in (option, *(find_option(question.extras, extra) for extra in choice.extras)):
            if taken.reason:
                raise Refused(f"{taken.label}: {taken.reason}.")
        if option.needs == "hexes" and not choice.hexes:
            raise Refused("Click the hexes on the map first.")
        if option.needs == "text" and not 0 < len(choice.text.strip()) <= LONGEST_TEXT:
            raise Refused(f"Say what, in 1 to {LONGEST_TEXT} characters.")
        if not option.hexes:
            return choice
        if not set(choice.hexes) <= set(option.hexes):
            raise Refused("Pick one of the lit hexes.")
        return choice.but(hexes=choice.hexes[:1] or option.hexes[:1])


def find_option(options: Iterable[Option], option_id: str) -> Option:
    """Returns an option by id, or raises `Refused`. It reads no further than that option."""
    others = []
    for option in options:
        if option.id == option_id:
            return option
        others.append(option.id)
    known = ", ".join(map(repr, others)) or "none"
    raise Refused(f"There is no option {option_id!r} here. The options are {known}.")


@record(kw_only=True)
class Check:
    """A roll of 3d against a target."""

    dice: ClassVar[Dice] = THREE_DICE
    key: str
    figure: str
    title: str
    target: Target
    secret: bool = False
    leading: bool = False
    """Whether it is a card's main roll, which takes any dice that were typed in that card."""
    reads: Callable[[int], Hashable] = lambda margin: None
    """Maps a margin to what the rule uses of it. The odds merge totals that map to the same."""
    criticals: Callable[[int, int], bool] = is_critical
    margin_only: bool = False
    """Whether only the margin counts, so that no total is automatic or critical."""
    mishap_from: int = 19
    """The least total that means something by itself, whatever the skill, such as a gun's Malf."""

    def outcome(self, total: int, modifier: int = 0) -> Outcome:
        return _outcome(total, self.target.value + modifier, self.criticals, self.margin_only)

    def meaning(self, total: int, modifier: int = 0) -> Hashable:
        return self._meaning(total, self.outcome(total, modifier))

    def _meaning(self, total: int, outcome: Outcome) -> Hashable:
        if total >= self.mishap_from:
            return total
        return outcome.success, outcome.critical, self.reads(outcome.margin)

    def meanings(self) -> dict[int, Hashable]:
        """Returns what each total of the dice means to the rule."""
        outcomes = _outcomes(self.target.value, self.criticals, self.margin_only)
        return {total: self._meaning(total, outcome) for total, outcome in outcomes}

    def real_total(self, throw: Throw) -> int:
        """Returns a total that fits what a player rolled or said, or raises `Refused`."""
        if throw.total is not None:
            return _possible(self.dice, throw.total)
        score = self.target.value + throw.modifier
        if throw.margin is not None:
            total = score - throw.margin
            fits = self.outcome(total, throw.modifier).success == (throw.margin >= 0)
            if not (self.dice.can_roll(total) and fits):
                raise Refused(f"Against {score}, that margin would take a roll of {total}.")
            return total
        wanted = throw.said in ("made it", "critical"), throw.said in ("critical", "fumble")
        outcomes = {total: self.outcome(total, throw.modifier) for total in self.dice.chances()}
        totals = [t for t, o in outcomes.items() if (o.success, o.critical) == wanted]
        if len({self.meaning(total, throw.modifier) for total in totals}) != 1:
            raise Refused('This roll needs more than that: type the total, or "by 3".')
        return totals[-1] if wanted[0] else totals[0]


@record(kw_only=True)
class Roll:
    """A request to roll dice for a number, such as damage or a row of a table."""

    leading: ClassVar[bool] = False
    key: str
    figure: str | None
    """The id of the figure that rolls. A roll with None is always automatic."""
    title: str
    dice: Dice
    secret: bool = False
    reads: Callable[[int], Hashable] = lambda total: total

    def meaning(self, total: int) -> Hashable:
        return self.reads(total)

    def meanings(self) -> dict[int, Hashable]:
        dice = self.dice
        return {t: self.reads(t) for t in range(dice.lowest, dice.highest + 1, dice.times)}

    def real_total(self, throw: Throw) -> int:
        if throw.total is None:
            raise Refused(f"Type the total of {self.dice}, with its adds.")
        return _possible(self.dice, throw.total)


Question = Choose | Check | Roll


def _outcome(
    total: int, score: int, criticals: Callable[[int, int], bool], margin_only: bool
) -> Outcome:
    if margin_only:
        return Outcome(total <= score, False, score - total)
    success = succeeds(total, score)
    margin = max(score - total, 0) if success else min(score - total, -1)
    return Outcome(success, criticals(total, score), margin)


@lru_cache(maxsize=512)
def _outcomes(
    score: int, criticals: Callable[[int, int], bool], margin_only: bool
) -> list[tuple[int, Outcome]]:
    return [(total, _outcome(total, score, criticals, margin_only)) for total in _THREE_DICE]


def _possible(dice: Dice, total: int) -> int:
    if not dice.can_roll(total):
        raise Refused(f"{dice} cannot roll {total}: it runs from {dice.lowest} to {dice.highest}.")
    return total


@lru_cache(maxsize=512)
def chance_of(score: int) -> Fraction:
    """Returns the chance of making a success roll."""
    made = (chance for total, chance in _THREE_DICE.items() if succeeds(total, score))
    return sum(made, Fraction())


def whole_margin(margin: int) -> int:
    """Returns the margin unchanged.

    It is the `Check.reads` of a roll in which every point counts.
    """
    return margin


_THREE_DICE = THREE_DICE.chances()
