"""Using items, by clicks."""

from arena import duel, fighter
from passado.combat.gm.overrides import SetPoints
from stocked import carrying, counts


def test_a_potion_takes_two_inputs_and_then_only_its_turns_and_its_dice(gm):
    ann = carrying("Broadsword; Medium Shield; 2 Minor Healing Potions")
    gm.open(duel(ann, fighter(), yards=9).do(SetPoints(figure="ann", hp=3)))
    gm.press("maneuver:ready", "Drink Minor Healing Potion")
    assert (gm.inputs, gm["ann"].conditions) == (2, ["Minor Healing Potion 1/3"])
    assert gm.key("Space", "Shift+Space").widget("main").text() == "Go on with it   Space"
    gm.key("Space", "Shift+Space", "Space").type(5)
    assert (gm["ann"].hp, counts(gm["ann"])) == (8, {"Minor Healing Potion": 1})
