"""The forms for a condition of the GM's own, and for a fright check."""

from collections.abc import Sequence

from passado.combat.status.fright import FrightCheck
from passado.errors import BadFile, Refused
from passado.model.figure import Figure
from passado.storage.own_conditions import keep_condition
from passado.typed_numbers import typed_number
from passado.views import typed
from passado_gui.state.controller import Controller
from passado_gui.widgets.form import Form, FormEntry


def own_condition_form(controller: Controller, figure: Figure) -> Form:
    def submit(name: str, *values: str) -> bool:
        *modifiers, harm, lasts, keep = values
        command = typed.afflict(figure.id, name, modifiers, harm, lasts)
        try:
            if keep and name.strip():
                keep_condition(command)
        except BadFile as error:
            raise Refused(str(error)) from None
        return controller.do(command)

    labels = enumerate(typed.CONDITION_FIELDS.values())
    entries = (
        FormEntry("Name", hint="Dazzled"),
        *(FormEntry(label, hint="0", beside=place % 2 == 1) for place, label in labels),
        FormEntry("Each second", hint="1d-2 burn, or 1 for plain injury"),
        FormEntry("Lasts", hint="3 turns, or until it is lifted"),
        FormEntry(
            "Keep it", choices={"": "For this figure only", "keep": "In the Conditions menu"}
        ),
    )
    remark = "Other rolls are those of DX and IQ, and any that you call for."
    return Form(f"A condition for {figure.name}", entries, submit, remark=remark)


def fright_form(controller: Controller, figures: Sequence[Figure]) -> Form:
    def submit(modifier: str, in_battle: str) -> bool:
        check = FrightCheck(
            figures=tuple(figure.id for figure in figures),
            modifier=typed_number(modifier, "The modifier"),
            in_battle=bool(in_battle),
        )
        return controller.announce(check)

    fighting = "yes" if controller.state.phase == "fighting" else ""
    entries = (
        FormEntry("Modifier", hint="0"),
        FormEntry("Fighting", fighting, choices={"yes": "Already: +5", "": "Not yet"}),
    )
    who = figures[0].name if len(figures) == 1 else f"these {len(figures)}"
    return Form(f"A fright check for {who}", entries, submit, "Roll")
