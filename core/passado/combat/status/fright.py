"""Fright checks, and what the table makes of a failure."""

from dataclasses import replace
from typing import Literal

from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import IMMUNITY
from passado.combat.base.roll_types import Hazard, Purpose
from passado.combat.base.success_rolls import against, roll_for, roll_target
from passado.combat.status.put_out import fall
from passado.conditions.afflictions import MINUTE, UNCONSCIOUSNESS, afflict
from passado.conditions.stunned import stun
from passado.dice import ONE_DIE, THREE_DICE, Dice
from passado.engine.command import Command, on_map
from passado.engine.game import Game, Procedure
from passado.engine.questions import Roll
from passado.errors import Refused
from passado.model.figure import Figure
from passado.model.target import Target
from passado.records import record
from passado.wording import counted

_HIGHEST = 13
_HEAT_OF_BATTLE = 5
_ONE, _TWO_DICE = Dice(0, 1), Dice(2)


@record(kw_only=True)
class _Result:
    deed: str
    stunned: Dice | None = None
    """The seconds of stun before any roll."""
    recovery: Literal["none", "plain", "modified"] = "modified"
    """The Will roll that then ends the stun, with or without the check's modifier."""
    affliction: str = ""
    minutes: Dice | None = None
    fp: Dice | None = None
    injury: Dice | None = None
    ht_saves: bool = False
    """A HT roll avoids the injury."""
    falls: bool = False
    lasting: str = ""
    """What it leaves for the GM to add to the sheet."""


_FROZEN = "is stunned with fright"
_FAINTS = _Result(deed="faints", affliction=UNCONSCIOUSNESS, minutes=ONE_DIE)
_COLLAPSES = _Result(deed="collapses in a coma or a fit", affliction=UNCONSCIOUSNESS)
_TABLE = {
    5: _Result(deed=_FROZEN, stunned=_ONE, recovery="none"),
    7: _Result(deed=_FROZEN, stunned=_ONE, recovery="plain"),
    9: _Result(deed=_FROZEN, stunned=_ONE),
    10: _Result(deed=_FROZEN, stunned=ONE_DIE),
    11: _Result(deed=_FROZEN, stunned=_TWO_DICE),
    12: _Result(deed="retches", affliction="retching"),
    13: _Result(deed="is shaken", lasting="a quirk"),
    15: _Result(deed=_FROZEN, stunned=ONE_DIE, fp=ONE_DIE),
    16: _Result(deed=_FROZEN, stunned=ONE_DIE, lasting="a quirk"),
    17: _FAINTS,
    18: replace(_FAINTS, injury=_ONE, ht_saves=True),
    19: replace(_FAINTS, minutes=_TWO_DICE, injury=_ONE),
    20: replace(_FAINTS, minutes=Dice(4), fp=ONE_DIE),
    21: _Result(deed="panics", affliction="panic", minutes=ONE_DIE),
    25: _Result(deed="is badly shaken", lasting="a disadvantage"),
    27: replace(_FAINTS, injury=_ONE, ht_saves=True, lasting="a disadvantage"),
    31: _COLLAPSES,
    32: _Result(deed="is struck down by fright", injury=_TWO_DICE, falls=True),
    33: _Result(deed="panics utterly", affliction="panic"),
    37: _Result(deed="is badly shaken", lasting="a major disadvantage"),
}
"""Each result by the highest total that gives it. Any higher total is `_COLLAPSES`."""


def _result_of(total: int) -> _Result:
    return next((result for highest, result in _TABLE.items() if total <= highest), _COLLAPSES)


def fright_target(game: Game, figure: Figure, modifier: int, *, in_battle: bool) -> Target:
    target = roll_target(game, figure, "Will", Purpose.FRIGHT, Purpose.REACTION)
    target = target.plus(_HEAT_OF_BATTLE if in_battle else 0, "heat of battle")
    return target.plus(modifier, "the fright").capped(_HIGHEST, "fright check")


def fright_check(game: Game, figure_id: str, modifier: int, *, in_battle: bool) -> Procedure[bool]:
    """Makes a figure's fright check and applies any failure. Returns whether it kept its nerve."""
    name = game[figure_id].name
    if why := IMMUNITY.first(game, (game[figure_id], Hazard.FEAR)):
        game.note(f"{name} is not frightened.", figure_id, working=why)
        return True

    def target(figure: Figure) -> Target:
        return fright_target(game, figure, modifier, in_battle=in_battle)

    def failed_by(margin: int) -> int:
        return min(0, margin)

    roll = yield from roll_for(game, figure_id, "fright", "a fright check", target, failed_by)
    game.note(f"{name} {'passes' if roll.success else 'fails'} a fright check.", figure_id, roll)
    if not roll.success:
        bonus = roll.target.value - game[figure_id].sheet.will
        yield from roll_on_fright_table(game, figure_id, -roll.margin, bonus)
    return roll.success


def roll_on_fright_table(
    game: Game, figure_id: str, failed_by: int, modifier: int
) -> Procedure[None]:
    """Applies a result of the table. `modifier` is the check's, for any roll to recover."""
    name, dice = game[figure_id].name, THREE_DICE.plus(failed_by)
    title = f"{name} rolls on the fright table"
    question = Roll(key="fright-table", figure=figure_id, title=title, dice=dice, reads=_result_of)
    table = yield from game.roll(question)
    result = _result_of(table.total)
    game.note(f"{name} {result.deed}.", figure_id, table, kind="condition")
    yield from _apply(game, figure_id, result, modifier)


def _apply(game: Game, figure_id: str, result: _Result, modifier: int) -> Procedure[None]:
    figure, edition = game[figure_id], EDITION.of(game)
    if result.stunned and result.recovery == "none":
        stun(game, figure_id, None, figure.after_turns(1))
    elif result.stunned:
        seconds = yield from _amount(game, figure, result.stunned, "is frozen for", "second")
        modifier = modifier if result.recovery == "modified" else 0
        stun(game, figure_id, "Will", modifier=modifier, frozen=seconds)
    if result.affliction == "retching":
        afflict(game, figure_id, "retching", max(1, 25 - figure.sheet.ht), then_rolls=True)
    elif result.affliction and result.minutes:
        minutes = yield from _amount(game, figure, result.minutes, "will be so for", "minute")
        afflict(game, figure_id, result.affliction, minutes * MINUTE)
    elif result.affliction:
        afflict(game, figure_id, result.affliction, None)
    if result.falls:
        fall(game, figure_id)
    if result.fp:
        fp = yield from _amount(
            game, figure, result.fp, "loses", edition.words.fp, edition.words.fp
        )
        yield from edition.tire(game, figure_id, fp)
    if result.injury and not (result.ht_saves and (yield from _escapes_injury(game, figure))):
        injury = yield from _amount(game, figure, result.injury, "takes", "injury", "injury")
        yield from edition.injure(game, figure_id, injury)
    if result.lasting:
        text = f"{figure.name} gains {result.lasting}, for the GM to choose."
        game.note(text, figure_id, kind="condition", for_npc="")


def _amount(
    game: Game, figure: Figure, dice: Dice, verb: str, unit: str, plural: str = ""
) -> Procedure[int]:
    if not dice.count:
        return dice.lowest
    roll = yield from game.roll(Roll(key="fright-amount", figure=None, title="Fright", dice=dice))
    text = f"{figure.name} {verb} {counted(roll.total, unit, plural)}."
    game.note(text, figure.id, roll, kind="condition", for_npc="")
    return roll.total


def _escapes_injury(game: Game, figure: Figure) -> Procedure[bool]:
    health = against(game, "HT", Purpose.REACTION)
    roll = yield from roll_for(game, figure.id, "fright-fall", "to fall unhurt", health)
    game.note(f"{figure.name} falls {'unhurt' if roll.success else 'badly'}.", figure.id, roll)
    return roll.success


class FrightCheck(Command):
    """Calls for a fright check from each of some figures that is still in the fight."""

    kind = "fright-check"
    anytime = True
    figures: tuple[str, ...]
    modifier: int = 0
    in_battle: bool | None = None
    """Whether they get the bonus for fighting already. If None, they do while a fight is on."""

    def run(self, game: Game) -> Procedure[None]:
        able = [key for key in dict.fromkeys(self.figures) if not on_map(game, key).out]
        if not able:
            raise Refused("Only a figure that is still in the fight can be frightened.")
        in_battle = game.state.phase == "fighting" if self.in_battle is None else self.in_battle
        for figure_id in able:
            yield from fright_check(game, figure_id, self.modifier, in_battle=in_battle)
