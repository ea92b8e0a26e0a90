"""Changing the turn order in mid-fight."""

import pytest

from arena import Arena, fighter
from npc_fights import even_npcs

SWORD = fighter("Broadsword", skill=14)
TWICE = "ends this round and opens the next: two turns in a row."


@pytest.mark.parametrize(
    ("order", "news"),
    [
        (("bob", "ann", "cy"), "Cy is next."),
        (("cy", "ann", "bob"), f"Cy is next. Cy {TWICE}"),
        (("ann", "cy", "bob"), "Cy is next."),
    ],
)
def test_a_new_order_says_what_becomes_of_this_round(gm, order, news):
    arena = Arena()
    for q, name in enumerate(("Ann", "Bob", "Cy")):
        arena.add(name, SWORD, (q, 0))
    gm.open(arena.start().end()).table.strip.reordered.emit(list(order))
    assert (
        gm.told == [f"Those who have gone wait for the next round. {news}"]
        and gm.told[0] in gm.story
    )


def test_a_new_order_warns_that_the_last_to_act_goes_again(gm):
    gm.open(even_npcs().end()).table.strip.reordered.emit(["bob", "ann"])
    assert gm.told == [f"Those who have gone wait for the next round. Bob {TWICE}"]
    assert gm.key("Shift+Space").state.actor.id == "bob"
