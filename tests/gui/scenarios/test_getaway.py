"""The scene of "Building Better Battles", by clicks and drags and with the article's dice."""

from passado import Hex
from passado.examples import example

SOUTH = 3


def test_the_getaway(gm):
    gm.open(example("getaway"))
    assert gm.board.magnification > 0.8, "It opens on the melee, and not on the distant horse."
    gm.inspect("jean-luc").press("player-rolls")
    gm.press("maneuver:all-out-defense", "Sweep")
    assert "Sweep at 12" in gm.dock
    gm.key("Space")

    gm.click("jean-luc")
    assert gm.beside("Roll") == "12"
    gm.type(14)
    assert (gm.asking, gm.beside("Needs")) == ("sweep", "12")
    gm.type(8).key("Space")
    for skill, total in ((13, 10), (13, 12), (14, 8)):
        gm.click("jean-luc")
        assert gm.beside("Roll") == str(skill)
        gm.type(total).key("Space")
    gm.press("maneuver:aim", "Jean").key("Space")
    bravos = [f"bravo-{number}" for number in (1, 2, 3, 4)]
    assert ["unready" in gm[bravo].conditions for bravo in bravos] == [True, True, True, False]
    assert 0 < gm["jean-luc"].sheet.hp - gm["jean-luc"].hp <= 5

    gm.hold("jean-luc", (0, 3))
    assert "5 of 6 points" in gm.board.hud.callout.text
    assert "turn 2 + forward 3" in gm.board.hud.callout.text
    assert "Sprint next turn: 7" in gm.board.hud.callout.text
    gm.release().key("Space")
    assert (gm["jean-luc"].hex, gm["jean-luc"].facing) == (Hex(0, 3), SOUTH)

    for bravo in bravos[:3]:
        gm.drag(bravo, gm[bravo].hex.neighbor(SOUTH))
        gm.press("maneuver:ready", "Ready the").key("Space")
        assert not gm[bravo].conditions

    gm.drag("bravo-4", (0, 2)).click("jean-luc")
    assert gm.beside("Roll") == "9"
    assert "from behind, 1 yard" in gm.dock
    gm.type(11)
    assert "capped at 9, rolls 11: missed by 2" in gm.story
    gm.key("Space").press("maneuver:aim", "Jean").key("Space")

    assert gm.key("Z").board.viewport().rect().contains(gm.point("horse"))
    gm.hold("jean-luc", (0, 11))
    assert "Leaps astride Horse: Acrobatics 14, 91%" in gm.board.hud.callout.text
    gm.release().type(12)
    assert "Jean-Luc sprints 7 hexes" in gm.story
    assert (gm["jean-luc"].hex, gm["jean-luc"].mount) == (Hex(0, 11), "horse")

    for _ in range(6):
        gm.key("Shift+Space")
    gm.drag("jean-luc", (2, 13))
    assert (gm["jean-luc"].fled, gm["horse"].fled) == (True, True)
    assert "Jean-Luc rides away off the map" in gm.story
    assert "Blue has got away" in gm.dock
    assert gm.told == []
