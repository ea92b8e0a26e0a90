"""The form in which the GM says what a spell does."""

from passado.errors import BadFile, Refused
from passado.magic.outcome import ApplySpellEffect
from passado.magic.table import key_of
from passado.storage.spell_effects import keep_effect
from passado.views import typed
from passado_gui.state.controller import Controller
from passado_gui.widgets.form import Form, FormEntry


def spell_effect_form(controller: Controller, spell: str, caster: str | None = None) -> Form:
    """Returns the form for the previewed spell, or for one that a `caster` has just cast."""

    def submit(damage: str, *values: str) -> bool:
        *modifiers, per_point, keep = values
        effect = typed.spell_effect(damage, modifiers, per_point=bool(per_point))
        try:
            if keep:
                keep_effect(key_of(spell), effect)
        except BadFile as error:
            raise Refused(str(error)) from None
        if caster:
            return controller.do(ApplySpellEffect(figure=caster, effect=effect))
        if controller.cast:
            controller.preview_cast(controller.cast.but(effect=effect))
        return True

    labels = enumerate(typed.CONDITION_FIELDS.values())
    entries = (
        FormEntry("Does", hint="2d burn, or 3 for plain injury"),
        *(FormEntry(label, hint="0", beside=place % 2 == 1) for place, label in labels),
        FormEntry("That is", choices={"": "In all", "each": "For each point of energy"}),
        FormEntry(
            "Keep it", "keep", choices={"keep": "As this spell’s effect", "": "This time only"}
        ),
    )
    return Form(
        f"What {spell} does", entries, submit, remark="Modifiers last as long as the spell."
    )


def forget_effect(controller: Controller) -> None:
    """Takes the GM's effect off the previewed spell, and out of those that are kept."""
    if cast := controller.cast:
        try:
            keep_effect(key_of(cast.spell), None)
        except BadFile as error:
            controller.said.emit(str(error))
        controller.preview_cast(cast.but(effect=None))
