"""The forms for rolls that the GM calls for."""

from arena import duel, fighter
from gm import fill_form
from npc_fights import gang


def test_a_called_roll_takes_real_dice(gm):
    gm.open(duel(fighter(dx=12), fighter())).override("ann", "Roll", "A skill or attribute")
    fill_form(gm.table.dock.form, Dice="13")
    assert gm.widget("form-apply").text() == "Roll"
    assert "DX 12, rolls 13: missed by 1" in gm.press("form-apply").story


def test_surprise_asks_who_leads(gm):
    gm.open(duel(fighter(), fighter())).table.overrides.surprise()
    gm.settle()
    blue, red = gm.table.dock.form.inputs
    assert (blue.currentText(), red.currentText()) == ("Ann", "Bob")
    red.setCurrentText("No leader")
    assert "−2 no leader" in gm.press("form-apply").story


def test_the_gm_rolls_a_skill_and_a_contest_from_the_sheet(gm):
    gm.open(gang()).override("bob", "Roll", "A skill")
    gm.table.dock.form.inputs[0].setCurrentText("Broadsword  14")
    gm.key("Tab").type("-3")
    assert "Broadsword 14 − 3 GM = 11" in gm.told[-1]
    gm.override("bob", "Roll", "A contest with Ann").key("Return")
    assert "contest" in gm.told[-1] and gm.story.count("rolls DX") == 2
