"""Lasting areas and lights, by clicks."""

from arena import duel, fighter
from map_files import uvtt
from passado import Hex
from passado.combat.gm.lasting import LayLasting
from passado.combat.space.lighting import darkness_at


def test_the_area_tool_lays_fire_and_a_light_and_removes_them(gm):
    gm.open(duel(fighter(), fighter(), yards=8)).press(gm.table.tools.buttons["area"])
    gm.press("area:fire").click((0, -4))
    [fire] = gm.state.lasting.values()
    assert (fire.kind, len(fire.hexes), fire.ends.second) == ("fire", 19, 11)
    assert gm.table.board.scene().lasting.shown
    assert gm.press("area:light").click((0, -4)).state.battlefield.lights
    gm.press("area:remove").click((0, -4)).click((0, -4))
    assert not (gm.state.lasting or gm.state.battlefield.lights)


def test_the_gm_gives_a_torch_on_a_darkened_map(gm):
    gm.open(duel(fighter("Broadsword"), fighter())).menu("Map", "Darken the whole map")
    gm.override("ann", "Carry a light", "Torch").click("bob")
    assert gm.beside("Roll") == "9"


def test_a_dark_import_says_so_and_one_click_lights_it(gm, qtbot, tmp_path):
    path = tmp_path / "crypt.dd2vtt"
    path.write_text(uvtt(environment={"ambient_light": "ff000000"}))
    gm.open(duel(fighter(), fighter())).table.host.editor.load(path)
    qtbot.waitUntil(gm.table.dark_map.isVisible)
    assert max(gm.state.battlefield.darkness.values()) == 10
    assert darkness_at(gm.press("light-all").state, Hex(0, 0)) == 0
    assert not gm.table.dark_map.isVisible()


def test_the_attack_card_warns_of_a_step_into_fire(gm):
    arena = duel(fighter("Broadsword"), fighter(), yards=2)
    gm.open(arena.do(LayLasting(what="fire", at=(0, -2), radius=2))).click("bob")
    assert any("Fire: 1d-3 burn." in words for words in gm.dock)


def test_a_ranged_obscure_is_placed_by_a_click(gm):
    caster = fighter().but(traits={"Obscure (Vision; Ranged)": 4})
    gm.open(duel(caster, fighter(), yards=6)).press("obscure").click((0, -5)).key("Return")
    assert gm.state.lasting[1].hexes == set(Hex(0, -5).within(1))
