"""The traits of the mind that change a roll or a suggestion."""

import pytest

from arena import NORTH, SOUTH, Arena, duel, fighter
from passado.combat.base.roll_types import Hazard, Purpose
from passado.combat.base.success_rolls import roll_target
from passado.combat.gm.conditions import Afflict
from passado.tactics.turn import suggest
from passado.traits.status import trait_status


def will(traits, *purposes, **more):
    arena = duel(fighter(traits=traits), fighter())
    return roll_target(arena.game, arena["ann"], "Will", *purposes, **more).value


@pytest.mark.plays("bloodlust")
@pytest.mark.parametrize(("traits", "first"), [((), "cy"), (["Bloodlust"], "bob")])
def test_bloodlust_strikes_one_more_blow_at_a_fallen_foe(traits, first):
    arena = Arena().add("Ann", fighter("Broadsword", traits=traits), (0, 0), NORTH)
    arena.add("Bob", fighter(), (0, -1), SOUTH, side="Red").add(
        "Cy", fighter(), (0, -9), SOUTH, side="Red"
    )
    arena.start().do(Afflict(figure="bob", condition="unconscious"))
    assert suggest(arena.game).foe == first
    assert suggest(arena.attack("bob", attack=15).turn_of("ann").game).foe == "cy"


@pytest.mark.plays("cowardice")
def test_cowardice_hinders_fright_checks():
    assert [will({"Cowardice": n}, Purpose.FRIGHT) for n in (6, 9, 1, 15)] == [6, 7, 8, 9]


@pytest.mark.plays("mind-shield")
def test_mind_shield():
    assert [will({"Mind Shield": 3}, hazards=(h,)) for h in (Hazard.MIND_CONTROL, Hazard.FEAR)] == [
        13,
        10,
    ]


@pytest.mark.plays("combat-paralysis")
def test_combat_paralysis():
    arena = duel(fighter(ht=15, traits=["Combat Paralysis"]), fighter())
    assert arena.target == 13
    assert arena.answer(nerve=14)["ann"].conditions == ["stunned"]
    assert arena.end().target == 16


@pytest.mark.plays("reluctant-killer", "pacifism")
@pytest.mark.parametrize("trait", ["Pacifism: Reluctant Killer", "Pacifism (Reluctant Killer)"])
def test_a_reluctant_killer_hesitates_only_at_a_person(trait):
    def skill(foe, weapon):
        return duel(fighter("Broadsword", traits=[trait]), foe).attack("bob", weapon=weapon).target

    assert [skill(fighter(), "broadsword"), skill(fighter(iq=4), "broadsword")] == [8, 12]
    assert skill(fighter(), "kick") == 8
    assert trait_status("Pacifism (Cannot Kill)") == "reminder"


@pytest.mark.plays("higher-purpose")
def test_higher_purpose_is_a_switch():
    arena = duel(fighter("Broadsword", traits=["Higher Purpose (Slay Demons)"]), fighter())
    arena.action("ann", "switch").attack("bob", attack=13, defense="none")
    assert (arena.targets("attack"), str(arena.question.dice)) == ([13], "1d+2")


@pytest.mark.plays("perfect-balance")
def test_perfect_balance_keeps_its_feet():
    arena = duel(fighter("Mace", st=12), fighter(hp=40, traits=["Perfect Balance"]))
    arena.attack("bob", attack=10, defense="none", damage=9)
    assert (arena.asking, arena.target) == ("balance", 14)
