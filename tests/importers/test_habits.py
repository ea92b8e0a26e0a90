import pytest

from arena import duel, fighter
from passado.importers.statblock import read_statblock

BLOCK = "Ines\nST 11; DX 14; IQ 11; HT 11.\nSkills: Rapier-18.\nEquipment: Rapier."


@pytest.mark.parametrize(
    "text",
    [
        f"{BLOCK}\nGuard: vitals +4",
        f"{BLOCK} guard: +4 Vitals.",
        BLOCK.replace("Skills", "Habitual guard: the vitals 4.\nSkills"),
        BLOCK.replace("ST 11", "Guard: vitals +4\nST 11"),
    ],
)
def test_a_guard_is_read_anywhere_and_changes_nothing_else(text):
    imported = read_statblock(text)
    assert (imported.warnings, imported.sheet.but(habits=())) == ((), read_statblock(BLOCK).sheet)
    fight = duel(fighter("Rapier", skill=16), imported.sheet, "concentrated-defense")
    assert fight.attack("bob", location="vitals", attack=10).scores["parry:rapier"] == 12 + 4


@pytest.mark.parametrize(
    ("guard", "why"),
    [
        ("vitals +3", "+2, +4 or +6"),
        ("head +6", "+4 or +5"),
        ("nose +2", "one of head"),
        ("legs", "and a bonus"),
        ("legs -2", "and a bonus"),
    ],
)
def test_an_impossible_guard_is_left_out_with_the_reason(guard, why):
    imported = read_statblock(f"{BLOCK}\nGuard: {guard}.")
    (warning,) = imported.warnings
    assert (imported.sheet.habits, why in warning) == ((), True)


def test_a_fighter_may_be_called_guard():
    sheet = read_statblock("Guard: ST 12; DX 11; IQ 10; HT 11.").sheet
    assert (sheet.name, sheet.st, sheet.habits) == ("Guard", 12, ())
