"""The sheet in the dock."""

from arena import SOUTH, Arena, fighter


def fight(**changes):
    sheet = fighter("Broadsword", skills={"Stealth": 13}, traits={"Time Stop": 2, "Fit": 1})
    arena = Arena().add("Ann", sheet.but(**changes), (0, 0), player_rolls=False)
    return arena.add("Bob", fighter(), (0, -1), SOUTH, side="Red", player_rolls=False).start().fight


def test_one_key_shows_it_and_escape_puts_it_away(gm):
    assert gm.open(fight()).widget("sheet").text() == "Sheet (1 note)"
    gm.key("C")
    assert {"Time Stop 2", "Fit", "Broadsword (Swing) 12"} <= set(gm.dock)
    assert "Time Stop 2" not in gm.key("Escape").dock


def test_a_click_rolls_a_score_with_its_modifiers(gm):
    gm.open(fight()).press("sheet").press("roll:HT").press("roll:Stealth")
    assert [note.roll.target.value for note in gm.fight.log if note.roll] == [11, 13]


def test_it_gives_way_to_an_attack_card(gm):
    assert "Time Stop 2" not in gm.open(fight()).key("C").click("bob").dock


def test_a_sheet_of_the_first_release_says_how_to_bring_the_rest(gm):
    assert any(
        "drop that on the figure again" in w for w in gm.open(fight(entries=None)).key("C").dock
    )
