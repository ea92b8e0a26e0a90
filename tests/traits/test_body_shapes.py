"""Bodies with no hands, or with more than two legs."""

import pytest

from arena import duel, fighter
from passado.combat.gm.conditions import Afflict
from passado.importers.statblock import read_statblock
from passado.model.sheet import Part
from passado.traits.body_shapes import legs

HANDLESS = ["Quadruped", "No Fine Manipulators", "No Manipulators", "Vermiform", "Ichthyoid"]


@pytest.mark.plays("quadruped", "no-fine-manipulators", "no-manipulators", "vermiform", "ichthyoid")
@pytest.mark.parametrize("trait", HANDLESS)
def test_a_body_with_no_hands_bites_and_has_no_parry(trait):
    arena = duel(fighter("Broadsword"), fighter(traits={trait: 1})).attack("bob", attack=10)
    assert [weapon.name for weapon in arena["bob"].sheet.weapons] == ["Bite"]
    assert not any(option.startswith("parry") for option in arena.scores)


@pytest.mark.plays("extra-legs", "horizontal", "centaur")
@pytest.mark.parametrize(
    ("trait", "posture"),
    [("Fit", "prone"), *((each, "standing") for each in ("Extra Legs", "Horizontal", "Centaur"))],
)
def test_four_legs_stand_when_one_is_crippled(trait, posture):
    arena = duel(fighter(), fighter(traits={trait: 1}))
    arena.do(Afflict(figure="bob", condition="crippled", location="right-leg"))
    assert arena["bob"].posture == posture


@pytest.mark.plays("hexapod", "arachnoid")
@pytest.mark.parametrize(("trait", "count"), [("Hexapod", 6), ("Insectoid", 6), ("Arachnoid", 8)])
def test_a_bug_has_its_legs_and_no_arms(trait, count):
    block = f"Bug\nST 10; DX 10; IQ 2; HT 10.\nBite (12): 1d cut. Reach C.\nTraits: {trait}."
    sheet = read_statblock(block).sheet
    assert legs(sheet) == count
    assert {Part.LEG, Part.ARM} & {each.part for each in sheet.plan} == {Part.LEG}
    arena = duel(fighter("Broadsword"), sheet).attack("bob", attack=10)
    assert not any(option.startswith("parry") for option in arena.scores)


@pytest.mark.parametrize(("traits", "hexes"), [("Quadruped; Hooves", 3), ("Quadruped", 2)])
def test_a_horse_fills_three_hexes(traits, hexes):
    beast = read_statblock(f"Beast\nST 22; DX 9; IQ 3; HT 11.\nSM +1.\nTraits: {traits}.")
    assert beast.sheet.hexes == hexes
