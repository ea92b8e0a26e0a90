"""Build and fitness."""

import pytest

from arena import duel, fighter
from passado.combat.status.exertion import exertion_cost
from wounds import body, wound


@pytest.mark.plays("skinny", "overweight", "fat", "very-fat")
@pytest.mark.parametrize(
    ("trait", "yards"), [("", 12), ("Skinny", 16), ("Overweight", 11), ("Fat", 10), ("Very Fat", 9)]
)
def test_knockback(trait, yards):
    assert wound(body(trait, "DR 100"), "100 cr").wound.knockback == yards


@pytest.mark.plays("invertebrate")
def test_an_invertebrate_carries_a_quarter_as_much():
    assert fighter(traits=["Invertebrate"], extra_load=10).move == 4


@pytest.mark.plays("unfit", "very-unfit")
@pytest.mark.parametrize(
    ("trait", "costs"),
    [("Fit", [1, 1]), ("Very Fit", [0, 1]), ("Unfit", [2, 2]), ("Very Unfit", [2, 2])],
)
def test_fitness_changes_what_exertion_costs(trait, costs):
    game = duel(fighter(), body(trait)).game
    assert [exertion_cost(game, "bob", 1) for _ in costs] == costs


@pytest.mark.plays("no-fatigue")
@pytest.mark.parametrize(
    "written", [{"traits": "Not Subject to Fatigue"}, {"traits": "Machine"}, {"scores": "FP N/A"}]
)
def test_a_body_with_no_fp_does_not_tire(written):
    assert body(**written).fp == 0
    assert wound(body(**written), "30 fat").victim.hp == 20
