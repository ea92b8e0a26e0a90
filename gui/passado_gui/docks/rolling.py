"""The forms with which the GM calls for a roll or a contest."""

from collections.abc import Sequence

from passado.combat.rulings import CallForRoll, Effort
from passado.combat.skills import rollable
from passado.combat.squads import together
from passado.model.figure import Figure
from passado.views import typed
from passado_gui.controller import Controller
from passado_gui.docks.form import Entry, Form

_PURPOSE = Entry("For", hint="to resist the poison")
_SEEN_BY = Entry("Seen by", choices={"": "Everyone", "secret": "The GM alone"})


def _skills(name: str, figures: Sequence[Figure]) -> Entry:
    """Those that they all have, each with its level if there is one figure."""
    first, *others = (rollable(figure.sheet) for figure in figures)
    shared = (skill for skill in first if all(skill in other for other in others))
    return Entry(name, choices={s: s if others else f"{s}  {first[s]}" for s in shared})


def _effort(figure: Figure, skill: str, modifier: str) -> Effort:
    bonus = typed.modifier(modifier) if modifier.strip(" +-−0") else 0
    return Effort(figure=figure.id, skill=skill, modifier=bonus)


def roll_form(controller: Controller, figures: Sequence[Figure]) -> Form:
    def submit(skill: str, modifier: str, purpose: str, secret: str) -> bool:
        rolls = (
            CallForRoll(effort=_effort(each, skill, modifier), purpose=purpose, secret=bool(secret))
            for each in figures
        )
        return controller.announce(together(rolls))

    who = f"{figures[0].name} rolls" if len(figures) == 1 else f"These {len(figures)} roll"
    entries = _skills("Against", figures), Entry("Modifier", hint="−2"), _PURPOSE, _SEEN_BY
    return Form(who, entries, submit)


def contest_form(controller: Controller, first: Figure, second: Figure) -> Form:
    def submit(a: str, plus_a: str, b: str, plus_b: str, kind: str, secret: str) -> bool:
        return controller.announce(
            CallForRoll(
                effort=_effort(first, a, plus_a),
                against=_effort(second, b, plus_b),
                regular=bool(kind),
                secret=bool(secret),
            )
        )

    return Form(
        f"{first.name} against {second.name}",
        (
            _skills(first.name[:14], [first]),
            Entry("Modifier", hint="0"),
            _skills(second.name[:14], [second]),
            Entry("Modifier", hint="0"),
            Entry("Contest", choices={"": "Quick", "regular": "Regular: one round"}),
            _SEEN_BY,
        ),
        submit,
    )
