"""A shot through cover meets the cover's DR. Ann shoots at Bob, who stands just behind it."""

import pytest

from arena import duel, fighter
from following import attacks, follow
from passado import Attack
from passado.analysis.injury import injury_odds
from passado.combat.gm.edit_map import Build
from passado.model.walls import Wall
from passado.tactics.attack_value import harm
from passado.views.attack_card import attack_card

THROUGH = {"through-cover": 1}
both_editions = pytest.mark.parametrize("edition", [3, 4])


def behind(kind, edition, skill=18):
    ann, bob = fighter("9mm Pistol", skill=skill), fighter(hp=100)
    arena = duel(ann, bob, yards=10, edition=edition)
    return arena.do(Build(walls=(Wall(a=(-3, -9.5), b=(3, -9.5), kind=kind),)))


@both_editions
def test_a_low_wall_stops_a_pistol_even_at_a_part_that_shows(edition):
    arena = behind("low wall", edition)
    arena.attack("bob", options=THROUGH, attack=8, defense="none", damage=14)
    assert (arena["bob"].hp, arena["bob"].hex, arena.asking) == (100, (0, -10), None)
    assert f"DR {78 + 94 // 4}" in arena.story


@both_editions
def test_a_critical_hit_does_not_get_it_through(edition):
    arena = behind("low wall", edition).attack("bob", options=THROUGH, attack=3, damage=14)
    assert (arena["bob"].hp, arena["bob"].conditions, arena.rolls("critical")) == (100, [], [])


@both_editions
def test_a_critical_hit_that_lessens_armor_leaves_a_door_whole(edition):
    arena = behind("door", edition, skill=30).attack("bob", options=THROUGH, attack=3)
    assert arena.answer(location=10, critical=4, damage=14)["bob"].hp == 100 - (14 - 2 - 29 // 4)


@both_editions
def test_the_advice_and_the_tactics_expect_no_harm_of_it(edition):
    seen = attack_card(behind("low wall", edition).game, Attack(foe="bob", options=THROUGH)).seen
    assert (injury_odds(*seen).expected, harm(*seen)) == (0, 0)
    shots = attacks(follow(behind("low wall", edition), 5))
    assert shots and not any("through-cover" in shot.options for shot in shots)
