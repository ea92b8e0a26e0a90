"""The forms with which the GM calls for a roll, a contest or surprise."""

from collections.abc import Sequence
from itertools import chain

from passado.combat.body.skills import rollable
from passado.combat.gm.called_rolls import CalledRoll, CallForRoll
from passado.combat.gm.squads import together
from passado.combat.sequence.surprise import Surprise, likeliest_leader, members
from passado.combat.sequence.turns import sides_standing
from passado.engine.rolls import Throw
from passado.model.figure import Figure
from passado.views import typed
from passado_gui.state.controller import Controller
from passado_gui.widgets.form import Form, FormEntry

_MODIFIER = FormEntry("Modifier", hint="0")
_DICE = FormEntry("Dice", hint="if real", beside=True)
_PURPOSE = FormEntry("For", hint="to resist the poison")
_SEEN_BY = FormEntry("Seen by", choices={"": "Everyone", "secret": "The GM alone"})


def _skills(name: str, figures: Sequence[Figure]) -> FormEntry:
    """Returns a choice of the skills that all the figures have.

    Levels are shown if there is only one figure.
    """
    first, *others = (rollable(figure.sheet) for figure in figures)
    shared = (skill for skill in first if all(skill in other for other in others))
    return FormEntry(name, choices={s: s if others else f"{s}  {first[s]}" for s in shared})


def _effort(figure: Figure, skill: str, modifier: str, dice: str = "") -> CalledRoll:
    bonus = typed.modifier(modifier) if modifier.strip(" +-−0") else 0
    throw = Throw.parse(dice) if dice.strip() else None
    return CalledRoll(figure=figure.id, skill=skill, modifier=bonus, dice=throw)


def roll_form(controller: Controller, figures: Sequence[Figure]) -> Form:
    def submit(skill: str, modifier: str, *rest: str) -> bool:
        *dice, purpose, secret = rest
        efforts = (_effort(each, skill, modifier, *dice) for each in figures)
        rolls = (CallForRoll(effort=each, purpose=purpose, secret=bool(secret)) for each in efforts)
        return controller.announce(together(rolls))

    alone = len(figures) == 1
    who = f"{figures[0].name} rolls" if alone else f"These {len(figures)} roll"
    dice = [_DICE] if alone else []
    entries = _skills("Against", figures), _MODIFIER, *dice, _PURPOSE, _SEEN_BY
    return Form(who, entries, submit, "Roll")


def contest_form(controller: Controller, first: Figure, second: Figure) -> Form:
    def submit(*values: str) -> bool:
        kind, secret = values[6:]
        return controller.announce(
            CallForRoll(
                effort=_effort(first, *values[:3]),
                against=_effort(second, *values[3:6]),
                regular=bool(kind),
                secret=bool(secret),
            )
        )

    each = ((_skills(one.name, [one]), _MODIFIER, _DICE) for one in (first, second))
    kinds = FormEntry("Contest", choices={"": "Quick", "regular": "Regular: one round"})
    entries = (*chain.from_iterable(each), kinds, _SEEN_BY)
    return Form(f"{first.name} against {second.name}", entries, submit, "Roll")


def surprise_form(controller: Controller) -> Form:
    game = controller.game
    sides = sides_standing(game.state)

    def leader(side: str) -> FormEntry:
        likeliest = likeliest_leader(game, side)
        names = {figure.id: figure.name for figure in members(game, side)}
        return FormEntry(
            side, likeliest.id if likeliest else "", choices={"": "No leader", **names}
        )

    def submit(*picked: str) -> bool:
        leaders = {side: key or None for side, key in zip(sides, picked, strict=True)}
        return controller.do(Surprise(leaders=leaders))

    remark = "A leader’s Combat Reflexes, IQ and Tactics add to the side’s die. No leader is −2."
    return Form("Partial surprise: who leads?", tuple(map(leader, sides)), submit, "Roll", remark)
