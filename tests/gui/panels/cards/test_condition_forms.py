"""Fright checks, and the GM's own conditions, from the window."""

from gm import fill_form
from npc_fights import npcs
from passado.storage.own_conditions import own_conditions


def test_a_fright_check_for_a_group_is_two_inputs(gm):
    gm.open(npcs()).window.controller.select(["ann", "bob"])
    gm.key("Shift+F").key("Return")
    assert (gm.story.count("a fright check."), gm.inputs) == (2, 2)


def test_a_condition_is_kept_for_another_figure_and_forgotten(gm):
    gm.open(npcs()).override("ann", "Conditions", "Something else")
    fill_form(gm.table.dock.form, Name="Stoneskin", DR="4")
    gm.table.dock.form.inputs[-1].setCurrentIndex(1)
    gm.key("Return").override("bob", "Conditions", "Stoneskin")
    assert [gm[who].effects[0].data["dr"] for who in ("ann", "bob")] == [4, 4]
    gm.override("bob", "Conditions", "Forget", "Stoneskin")
    assert own_conditions() == {}
