"""The forms for a weapon or a piece of armor of the GM's own."""

from collections.abc import Callable

from passado.armory.homemade import COVERAGE, FEATURES_HINT, own_armor, own_weapon
from passado.armory.items import Item
from passado.editions.fourth.derived import WEAPON_SKILLS
from passado_gui.widgets.form import Form, FormEntry


def weapon_form(take: Callable[[Item], bool]) -> Form:
    entries = (
        FormEntry("Name"),
        FormEntry("Skill", "Broadsword", choices={skill: skill for skill in WEAPON_SKILLS}),
        FormEntry("Damage", hint="sw+1 cut or thr+2 imp"),
        FormEntry("Reach", hint="1, C,1 or 1-3*"),
        FormEntry("Parry", hint="0, 0F, 0U, No", beside=True),
        FormEntry("ST", hint="10, or 10†"),
        FormEntry("Weight", hint="pounds", beside=True),
        FormEntry("Range", hint="100/150"),
        FormEntry("Acc", hint="0, or 5+3", beside=True),
        FormEntry("RoF", hint="1"),
        FormEntry("Shots", hint="6(3i), or T", beside=True),
        FormEntry("Bulk", hint="0"),
        FormEntry("Rcl", hint="1", beside=True),
        FormEntry("Features", hint=FEATURES_HINT),
    )
    assumed = (
        "Left empty: reach 1, Parry 0, no weight, and no least ST († is two hands)."
        " With a range it shoots instead: Acc 0, RoF 1, Bulk 0, Rcl 1, no reloading and no Malf."
    )
    return Form(
        "A weapon of your own", entries, lambda *typed: take(own_weapon(*typed)), remark=assumed
    )


def armor_form(take: Callable[[Item], bool]) -> Form:
    entries = (
        FormEntry("Name"),
        FormEntry("DR", hint="3, or 3* if flexible"),
        FormEntry("Covers", choices={place: place for place in COVERAGE}),
        FormEntry("Weight", hint="pounds"),
    )
    return Form("Armor of your own", entries, lambda *typed: take(own_armor(*typed)))
