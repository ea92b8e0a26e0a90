from importlib.resources import files

import pytest

from passado.armory.parts import fighting_reminders
from passado.combat.body.held_items import first_grips
from passado.importers.statblock import read_statblock
from passado.stock import bundled_blocks, bundled_sheet, stock_fighters


@pytest.mark.parametrize("fighter", stock_fighters())
def test_a_stock_fighter_reads_cleanly_and_plays_whole(fighter):
    text = (files("passado_assets") / "stock" / f"{fighter}.txt").read_text("utf-8")
    assert read_statblock(text).warnings == ()
    sheet = stock_fighters()[fighter]
    favorite = sheet.weapon(
        grips[0].weapon if (grips := first_grips(sheet)) else sheet.weapons[0].id
    ).modes[0]
    assert sheet.name.lower() == fighter
    assert sheet.notes
    assert favorite.skill == sheet.skills.get(favorite.skill_name, favorite.skill) >= 10
    assert fighting_reminders(sheet) == []


def test_the_bundled_sheets_are_what_their_stat_blocks_read_as():
    for block in bundled_blocks():
        assert bundled_sheet(block) == read_statblock(block).sheet, "Run python -m passado.stock"


def test_the_knight_is_slowed_by_his_steel():
    knight = stock_fighters()["knight"]
    # 92 lb on a Basic Lift of 39.
    assert (knight.encumbrance, knight.move, knight.dodge) == (2, 3, 8)
