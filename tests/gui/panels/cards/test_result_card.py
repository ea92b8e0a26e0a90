"""The cards that show how an attack, an area or the fight ended."""

from PySide6.QtWidgets import QAbstractItemView

from arena import duel, fighter
from npc_fights import even_npcs
from passado import Hex
from passado.combat.attacks.areas import LayArea
from passado.dice import Dice
from passado.model.sheet import Damage
from passado.storage.roster import read_roster

SWORD = fighter("Broadsword", skill=14)


def test_the_result_totals_every_hit_of_a_burst(gm):
    gm.open(duel(fighter("Shotgun", skill=14), fighter(hp=200, ht=16), yards=10)).click("bob").type(
        8
    )
    gm.press("option:none")
    while gm.asking:
        gm.press("main")
    (hits,) = (words for words in gm.dock if words.startswith("Bob: injury from"))
    assert gm.beside(hits) == str(200 - gm["bob"].hp)
    assert "5 wounds" in hits


def test_a_missed_axe_swing_is_headed_by_the_miss(gm):
    result = (
        gm.open(even_npcs(fighter("Axe"), edition=3)).click("bob").type(15).window.controller.result
    )
    assert "rolls 15" in result.headline.working
    assert "Ann’s axe is unready after the blow." in gm.dock


def test_an_area_and_then_the_ending_each_have_a_card(gm):
    fire = Damage(dice=Dice.parse("1d+200"), type="burn")
    gm.open(even_npcs(yards=4)).window.controller.do(LayArea(at=Hex(0, -4), damage=fire))
    gm.settle()
    assert "Bob is dead" in gm.dock
    assert int(gm.beside("Bob")) == SWORD.hp - gm["bob"].hp
    gm.key("Return")
    assert "Blue wins" in gm.dock and (gm.beside("Dead"), gm.beside("Unhurt")) == ("Bob", "Ann")
    log = gm.table.log.findChild(QAbstractItemView).model()
    told = [line.note.text for line in log.lines]
    assert told[told.index("After the fight") + 1].startswith("The fight ends")
    gm.press("keep:Blue")
    assert [member.name for member in read_roster().party] == ["Ann"]


def test_the_card_tells_both_blows_of_a_turn(gm):
    arena = duel(SWORD, fighter(hp=40)).maneuver("all-out-attack:double")
    for damage in (2, 4):
        arena.attack("bob", attack=10, defense="none", damage=damage)
    dock = gm.open(arena).dock
    assert "Bob loses 9 HP" in dock and "HP 40 → 31" in dock
    assert gm.beside("Bob: injury from 2 wounds") == "9"
    assert [words for words in dock if "is hit" in words] == [
        f"Bob is hit in the torso, and loses {injury} HP." for injury in (3, 6)
    ]
