import pytest

from arena import duel, fighter
from passado.model.figure import Out
from wounds import body, hurt, wound

TROLL = "Unkillable 2 (Achilles' Heel, Fire, -50%)"
DURABLE = "Supernatural Durability (Can be killed only by magic weapons or spells)"


@pytest.mark.plays("unkillable", "supernatural-durability")
@pytest.mark.parametrize("edition", [3, 4])
@pytest.mark.parametrize(
    ("traits", "blow", "kinds", "dead"),
    [
        (TROLL, "109 cr", [], False),
        (TROLL, "110 cr", [], True),
        (TROLL, "60 burn", [], True),
        (DURABLE, "99 cr", [], False),
        (DURABLE, "100 cr", [], True),
        (DURABLE, "60 cr", ["magic"], True),
    ],
)
def test_what_kills_outright(traits, blow, kinds, dead, edition):
    victim = wound(body(traits, "HP 10"), blow, kinds=kinds, edition=edition).victim
    assert victim.has(Out.DEAD) is dead


@pytest.mark.parametrize(("blow", "asking"), [("25 pi", "knockdown"), ("25 burn", "death")])
def test_only_its_heel_forces_a_roll_against_death(blow, asking):
    assert hurt(duel(fighter(), body(TROLL, "HP 10")), blow).asking == asking


def test_a_durable_body_is_unshaken_until_it_is_below_zero():
    report = wound(body(DURABLE, "HP 10"), "9 cr", "leg")
    assert (report.wound.shock, report.wound.knockdown, report.wound.crippled) == (0, None, False)
    assert (report.move, report.dodge) == (5, 8)
    arena = hurt(duel(fighter(), body(DURABLE, "HP 10")), "30 pi").turn_of("bob")
    assert arena.attack("ann").asking == "attack"
    assert wound(body(DURABLE, "HP 10"), "11 pi").move == 3


@pytest.mark.parametrize(("roll", "out"), [(10, False), (11, True)])
def test_one_saved_only_by_hard_to_kill_collapses(roll, out):
    bob = hurt(duel(fighter(), body("Hard to Kill 2", "HP 10")), "20 pi", death=roll)["bob"]
    assert (bob.has(Out.UNCONSCIOUS), bob.has(Out.DEAD)) == (out, False)


def test_a_heel_that_is_a_circumstance_is_a_switch():
    lich = fighter(traits=["Unkillable (Achilles' Heel: Only in no-mana areas)"])
    assert not hurt(duel(fighter(), lich), "60 pi")["bob"].has(Out.DEAD)
    assert hurt(duel(fighter(), lich).action("bob", "switch"), "60 pi")["bob"].has(Out.DEAD)
