"""The card that asks for a defense, a roll or a choice."""

import pytest

from arena import SOUTH, Arena, duel, fighter
from npc_fights import npcs
from passado import Hex
from passado.combat.gm.setup import Paint
from passado.model.battlefield import Terrain

SWORD = fighter("Broadsword", skill=14)


def test_retreat_hexes_light_up_and_the_figure_moves(gm):
    gm.open(npcs()).click("bob").type(10)
    assert gm.defenses["Dodge + retreat"] == 11
    assert gm.defenses["Parry with broadsword + retreat"] == 10
    assert set(gm.window.controller.lit[0]) == {Hex(0, -2), Hex(1, -2), Hex(-1, -1)}
    gm.click((1, -2)).type(11)
    assert gm["bob"].hex == Hex(1, -2)
    assert gm["bob"].hp == 12


def test_a_wall_at_the_back_allows_no_retreat(gm):
    arena = npcs().do(Paint(hexes=((0, -2), (1, -2), (-1, -1)), terrain=Terrain.WALL))
    gm.open(arena).click("bob").type(10)
    assert not any("retreat" in label for label in gm.defenses)
    assert "Retreat: the way back is blocked by a wall" in gm.dock


def test_a_player_rolls_real_dice_and_chooses_whether_to_retreat(gm):
    gm.open(npcs(player_rolls=True)).click("bob").type(10)
    assert gm.widget("option:parry:broadsword").isChecked()
    gm.key("Return", "Return")
    assert gm.asking == "defense"
    assert "Type what Bob’s player rolled" in gm.told[-1]
    gm.type(19)
    assert "cannot roll 19" in gm.told[-1]
    gm.type("made it")
    assert "Bob parries with the" in gm.story


def test_the_button_rolls_for_a_player_and_damage_asks_for_its_total(gm):
    gm.open(duel(fighter("Broadsword", skill=16, st=13), fighter(hp=20))).click("bob").type(10)
    gm.press("option:none")
    assert "Type the total (2 to 12)" in gm.dock
    gm.press("main")
    assert gm["bob"].hp < 20


@pytest.mark.parametrize(("edition", "breaks_on"), [(3, 2), (4, 3)])
def test_a_parry_that_may_break_the_weapon_says_so(gm, edition, breaks_on):
    # 12 lb against 3. In fourth edition each multiple past three adds 1.
    arena = Arena(edition=edition).add("Ann", fighter("Maul", st=14), (0, 0))
    arena.add("Bob", SWORD, (0, -1), SOUTH, "Red").start().attack("bob", attack=9)
    assert f"the broadsword may break: {breaks_on} in 6" in gm.open(arena.fight).dock
