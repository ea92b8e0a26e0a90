from collections import Counter
from fractions import Fraction

import pytest

from arena import duel
from monsters import melee, monster, shot, trait, victim, with_traits
from passado import Attack
from passado.analysis.hits import hit_injuries
from passado.combat.attack import AttackPlanner
from passado.combat.base.attack_types import AttackResult

VIPER = with_traits(
    trait(
        "Fangs",
        "Follow-Up",
        line=melee("1d imp", "Bite", "Follow-Up: 2d tox, or 1d with successful HT roll"),
    )
)
WYVERN = with_traits(
    trait("Sharp Teeth", line=melee("2d cut", "Bite")),
    trait("Impaling Striker (Tail)", "Weak", line=melee("2d+1 imp")),
    trait(
        "Innate Attack (Toxic)",
        "Follow-Up (Carrier Attack)",
        ("Resistible", 1),
        line=shot("1d tox"),
    ),
    trait("Affliction", ("DX Penalty", 4), "Follow-Up (Carrier Attack)", level=6),
)
HIT = {"attack": 10, "defense": "none"}
either_edition = pytest.mark.parametrize("edition", [3, 4])


def lost(arena):
    return arena["bob"].sheet.hp - arena["bob"].hp


@either_edition
@pytest.mark.parametrize(
    ("ht_roll", "dice", "resists", "suffers"),
    [(11, "2d", "fails to resist", "suffers"), (10, "1d", "partly resists", "suffers some of")],
)
def test_a_vipers_venom_rides_on_its_bite_and_skips_dr(edition, ht_roll, dice, resists, suffers):
    arena = duel(VIPER, victim(dr=2), edition=edition)
    arena.attack("bob", weapon="fangs", **HIT, damage=3, resist_effect=ht_roll)
    assert str(arena.question.dice) == dice
    assert lost(arena.answer(damage=5)) == 2 + 5
    assert f"Bob {resists} the poison." in arena.story
    assert f"Bob {suffers} the poison, and loses 5 HP." in arena.story


@either_edition
def test_venom_fails_if_the_bite_does_not_penetrate(edition):
    arena = duel(VIPER, victim(dr=3), edition=edition)
    arena.attack("bob", weapon="fangs", **HIT, damage=3)
    assert (lost(arena), arena.asking) == (0, None)
    assert "The poison does not affect Bob. nothing got through DR" in arena.story


def test_venom_does_nothing_to_the_immune():
    arena = duel(VIPER, victim(traits=["Immunity (Poison)"]))
    assert lost(arena.attack("bob", weapon="fangs", **HIT, damage=3)) == 6
    assert arena.asking is None


def test_a_wyverns_traits_ride_on_its_tail():
    assert all(mode.melee for weapon in WYVERN.weapons for mode in weapon.modes)
    arena = duel(WYVERN, victim())
    arena.attack("bob", weapon="impaling-striker-tail", **HIT, damage=(3, 4), resist_effect=(9, 8))
    assert arena.targets("resist-effect") == [5, 5]
    assert lost(arena) == 6 + 4
    assert "DX −4" in arena["bob"].conditions
    arena.end().attack("ann", weapon="punch")
    # DX 10, less 4, less 2 for the shock of 10 injury at 40 HP.
    assert arena.target == 4


@pytest.mark.parametrize(
    ("how", "bite", "loss"), [("follow-up", 3, 6), ("follow-up", 2, 3), ("linked", 3, 4)]
)
def test_dr_meets_a_linked_effect_and_a_follow_up_that_stays_outside(how, bite, loss):
    arena = duel(monster(f"Bite (14): 1d cr + {how} 1d cor. Reach 1."), victim(dr=2))
    assert lost(arena.attack("bob", weapon="bite", **HIT, damage=(bite, 5))) == loss


def test_resisting_can_halve_it():
    arena = duel(monster("Bite (14): 1d cr + follow-up 2d tox (HT-2 for half). Reach 1."), victim())
    arena.attack("bob", weapon="bite", **HIT, damage=(1, 9), resist_effect=8)
    assert lost(arena) == 1 + 4


@either_edition
def test_cycles_go_on_until_the_roll_is_made(edition):
    line = "Bite (14): 1d cr + follow-up 2 tox every second for 5 seconds, HT to resist. Reach 1."
    arena = duel(monster(line), victim(), edition=edition)
    arena.attack("bob", weapon="bite", **HIT, damage=1, resist_effect=12)
    arena.end().end(poison=12).end().end(poison=10)
    assert lost(arena) == 1 + 2 + 2
    assert "poisoned" not in arena["bob"].conditions


def test_an_onset_delays_it_and_an_acid_needs_no_roll():
    line = "Bite (14): 1d cr + follow-up 3 cor, after 2 seconds. Reach 1."
    arena = duel(monster(line), victim(dr=1)).attack("bob", weapon="bite", **HIT, damage=2)
    assert [lost(arena), lost(arena.end().end()), lost(arena.end().end())] == [1, 1, 4]


@pytest.mark.parametrize(("dr", "loss"), [(0, 4), (1, 0)])
def test_a_contact_agent_needs_bare_skin(dr, loss):
    arena = duel(monster("Touch (14): 4 tox, contact agent. Reach 1."), victim(dr))
    assert lost(arena.attack("bob", weapon="touch", **HIT)) == loss


@either_edition
def test_the_odds_count_the_venom(edition):
    game = duel(VIPER, victim(dr=2), edition=edition).game
    strike = AttackPlanner(game, Attack(foe="bob", weapon="fangs")).best().strike
    die, expected = range(1, 7), Counter({0: Fraction(2, 6)})
    # HT 10 is made half of the time.
    for bite in (2, 4, 6, 8):
        for first in die:
            expected[bite + first] += Fraction(1, 6 * 2 * 6)
            for second in die:
                expected[bite + first + second] += Fraction(1, 6 * 2 * 36)
    found = Counter()
    for injury, chance in hit_injuries(game, AttackResult(strike, "hit")):
        found[injury] += chance
    if edition == 3:
        assert found[0] == expected[0] and found[3] == expected[3]
    else:
        assert found == expected


@either_edition
@pytest.mark.parametrize(
    ("marks", "loss", "yards"),
    [("", 10, 1), ("dkb nw", 0, 3), ("nkb", 10, 0), ("ignores DR", 12, 1)],
)
def test_marks_on_damage(edition, marks, loss, yards):
    arena = duel(monster(f"Tail (14): 3d cr {marks}. Reach 1."), victim(2, st=10), edition=edition)
    arena.attack("bob", weapon="tail", **HIT, damage=12)
    assert (lost(arena), arena["bob"].hex.distance(arena["ann"].hex) - 1) == (loss, yards)


@pytest.mark.parametrize(("marks", "loss"), [("", 2), ("no blunt trauma", 0)])
def test_blunt_trauma_can_be_left_out(marks, loss):
    padded = victim(20)
    padded = padded.but(armor=(padded.armor[0].but(flexible=True),))
    arena = duel(monster(f"Blast (14): 3d cr {marks}. Range 10."), padded)
    assert lost(arena.attack("bob", weapon="blast", **HIT, damage=10)) == loss
