import pytest

from arena import duel, fighter
from passado.model.figure import Out
from wounds import body, hurt, wound


def facing(traits, hp=10, **rules):
    return duel(fighter(), body(traits, f"HP {hp}"), **rules)


@pytest.mark.plays("fragile", "unnatural")
@pytest.mark.parametrize("edition", [3, 4])
@pytest.mark.parametrize("trait", ["Fragile (Unnatural)", "Unnatural"])
def test_an_unnatural_body_dies_at_minus_hp(trait, edition):
    sheet = body(trait, "HP 10")
    dead = [wound(sheet, f"{n} cr", edition=edition).victim.has(Out.DEAD) for n in (19, 20)]
    assert dead == [False, True]


@pytest.mark.plays("brittle")
def test_a_brittle_body_breaks_and_shatters():
    assert "right arm destroyed" in wound(body("Brittle", "HP 10"), "6 cr", "arm").victim.conditions
    bob = hurt(facing("Brittle"), "20 pi", death=11)["bob"]
    assert (bob.has(Out.DEAD), bob.hp) == (True, -100)


@pytest.mark.plays("combustible")
def test_a_major_burn_may_set_a_combustible_body_ablaze():
    assert (
        "ablaze" in hurt(facing("Combustible"), "6 burn", knockdown=9, ignite=11)["bob"].conditions
    )
    assert hurt(facing("Combustible"), "6 pi", knockdown=9).asking is None


@pytest.mark.plays("flammable")
@pytest.mark.parametrize(
    ("blow", "location", "target"),
    [("6 pi", "torso", 10), ("6 burn", "torso", 7), ("2 pi", "vitals", 7)],
)
def test_any_major_wound_may_light_a_flammable_body(blow, location, target):
    arena = hurt(facing("Flammable"), blow, location, knockdown=4)
    assert (arena.asking, arena.target) == ("ignite", target)


@pytest.mark.plays("explosive")
@pytest.mark.parametrize(("roll", "explodes"), [(12, False), (13, True)])
def test_an_explosive_body_goes_off_when_it_dies_badly(roll, explodes):
    arena = hurt(facing("Fragile (Explosive)"), "20 pi", death=roll)
    assert ("Bob explodes" in arena.story) is explodes
    assert (arena["bob"].hp == -100) is explodes


def test_a_brittle_body_is_never_mortally_wounded():
    arena = hurt(facing("Brittle"), "20 pi", death=11)
    assert not any("mortally" in note.text for note in arena.fight.log)
