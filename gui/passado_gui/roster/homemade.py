"""The forms for a weapon or a piece of armor of the GM's own."""

from collections.abc import Callable

from passado.armory.homemade import COVERAGE, own_armor, own_weapon
from passado.armory.items import Item
from passado.editions.fourth.derived import WEAPON_SKILLS
from passado_gui.docks.form import Entry, Form


def weapon_form(take: Callable[[Item], bool]) -> Form:
    entries = (
        Entry("Name"),
        Entry("Skill", "Broadsword", choices={skill: skill for skill in WEAPON_SKILLS}),
        Entry("Damage", hint="sw+1 cut or thr+2 imp"),
        Entry("Reach", hint="1, or C,1, or 1-3*"),
        Entry("Range", hint="only if it shoots: 100/150"),
        Entry("Parry", hint="0, -1, 0F, 0U or No"),
        Entry("ST", hint="10, or 10† for two hands"),
        Entry("Weight", hint="pounds"),
    )
    return Form("A weapon of your own", entries, lambda *typed: take(own_weapon(*typed)))


def armor_form(take: Callable[[Item], bool]) -> Form:
    entries = (
        Entry("Name"),
        Entry("DR", hint="3, or 3* if flexible"),
        Entry("Covers", choices={place: place for place in COVERAGE}),
        Entry("Weight", hint="pounds"),
    )
    return Form("Armor of your own", entries, lambda *typed: take(own_armor(*typed)))
