"""The players see a figure's drawing, and learn nothing more from it."""

from arena import duel, fighter
from passado.player_view.public_figure import public_copy
from passado.stock import stock_fighters
from passado.views.looks import look_of


def npc(sheet, **tag):
    figure = duel(sheet, fighter())["ann"]
    return figure.but(tag=figure.tag.but(player=False, **tag))


def test_the_players_get_the_same_drawing():
    for sheet in stock_fighters().values():
        figure = npc(sheet.but(hexes=1))
        assert look_of(public_copy(figure, 4)) == look_of(figure)


def test_weapons_that_look_alike_or_are_not_in_hand_leave_no_trace():
    plain, loaded = npc(fighter("Broadsword")), npc(fighter("Shortsword", "Flintlock Pistol"))
    assert public_copy(plain, 4) == public_copy(loaded, 4)


def test_an_npcs_magery_does_not_show_unless_the_gm_draws_it_so():
    mage = fighter().but(traits={"Magery": 2})
    assert public_copy(npc(mage), 4) == public_copy(npc(fighter()), 4)
    assert look_of(public_copy(npc(mage.but(drawing="wizard")), 4)).body == "wizard"


def test_a_strangers_drawing_does_not_tell_what_it_is():
    strangers = (npc(stock_fighters()[kind], secret_name="X") for kind in ("skeleton", "wolf"))
    assert [look_of(public_copy(each, 4)).body for each in strangers] == ["hooded", "monster"]
