"""Explosions, fragments and plain areas, and diving out of them."""

import pytest

from arena import SOUTH, Arena, duel, fighter
from passado import Hex, Refused
from passado.combat.attacks.areas import LayArea, threatened_area
from passado.combat.gm.edit_map import Build
from passado.dice import Dice
from passado.engine.questions import Choice
from passado.importers.statblock import read_statblock
from passado.model.sheet import Armor, Damage, Missile, Part
from passado.model.walls import Wall

MARK = fighter(hp=100)
GRENADIER = read_statblock(
    "Ann\nST 10; DX 10; IQ 10; HT 10.\nImpact Bomb (11): 4d [2d] cr ex. Range 35, Shots T."
).sheet
FIRE = Damage(dice=Dice(0, 6), type="burn")


def lay(arena, at=(0, -5), damage=FIRE, **fields):
    answers = {key: fields.pop(key) for key in ("dive", "defense") if key in fields}
    return arena.do(LayArea(at=at, damage=damage, **fields), **answers)


def test_example_30_a_grenade_scatters_back_toward_its_thrower():
    arena = Arena().add("Ann", GRENADIER, (0, 10)).add("Bob", MARK, (0, 1), SOUTH, "Red").start()
    arena.attack("bob", at=Hex(0, 0), attack=14, scatter=4)
    assert (arena.targets("attack"), threatened_area(arena.state).origin) == ([11], (0, 3))
    assert arena.answer(damage=18)["bob"].hp == 100 - 3
    assert arena["ann"].lost == ("impact-bomb",)


def test_scatter_is_at_most_half_the_distance():
    arena = duel(GRENADIER, MARK, yards=3).attack("bob", modifier=-6, attack=14, scatter=1)
    assert threatened_area(arena.state).origin == (0, -5)


def test_fragments_hit_once_more_for_each_3_of_the_margin():
    arena = duel(GRENADIER, MARK, yards=15)
    arena.attack("bob", at=Hex(0, -12), attack=9, damage=8)
    assert (arena["bob"].hp, arena.target) == (100, 15 - 1)
    arena.answer(fragments=8, location=(10, 10, 10), damage=(4, 4, 4))
    assert (arena["bob"].hp, arena.asking, threatened_area(arena.state)) == (100 - 18, None, None)


def test_a_grenade_cannot_be_thrown_through_a_wall_or_too_far():
    arena = duel(GRENADIER, MARK, yards=10).do(Build(walls=(Wall(a=(-3, -5.5), b=(3, -5.5)),)))
    with pytest.raises(Refused, match="blocked by the wall"):
        arena.attack("bob")
    assert fighter("Grenade").weapons[0].modes[0].missile.max_range == 35


def test_4_yards_from_a_48_point_blast_is_4_damage_and_no_knockback():
    blast = Damage(dice=Dice(8, 0), type="cr")
    arena = lay(duel(MARK, fighter(), yards=15), (0, -11), blast, shape="blast")
    arena.fight.revise(arena.rolls("damage")[0].id, 48)
    assert (arena["bob"].hp, arena["bob"].hex) == (6, (0, -15))


def test_radius_3_is_5_hexes_across_and_19_in_all():
    hexes = LayArea(at=(0, 0), radius=3, damage=FIRE).area.hexes(Arena().state)
    assert (len(hexes), len({at.q for at in hexes})) == (19, 5)


@pytest.mark.parametrize(("edition", "lost"), [(4, 6 - 3), (3, 6 - 5)])
def test_an_area_finds_the_weakest_armor_in_fourth_edition(edition, lost):
    bob = fighter("Steel Breastplate", hp=100)
    arena = lay(duel(MARK, bob, yards=5, edition=edition), (0, -4), radius=2)
    assert arena["bob"].sheet.hp - arena["bob"].hp == lost


def test_a_wall_shelters():
    arena = duel(MARK, MARK, yards=5).do(Build(walls=(Wall(a=(-5, -4.5), b=(5, -4.5)),)))
    assert lay(arena, (0, -3), radius=4)["bob"].hp == 100
    assert arena["ann"].hp == 94


def test_a_cone_widens_a_yard_for_each_yard_and_figures_screen_those_behind():
    arena = duel(MARK, MARK, yards=3).add("Cy", MARK, (0, -5)).add("Di", MARK, (2, -6))
    lay(arena.add("Ed", MARK, (2, -3)), (0, 0), shape="cone", toward=(0, -6))
    assert [figure.hp for figure in arena.state.figures.values()] == [100, 94, 100, 94, 100]


@pytest.mark.parametrize(
    "fields", [{"shape": "cone"}, {"at": (99, 0)}, {"radius": 0}, {"damage": FIRE.but(type="wet")}]
)
def test_a_bad_area_is_refused(fields):
    with pytest.raises(Refused):
        lay(duel(MARK, MARK), **fields)


@pytest.mark.parametrize(("roll", "hp"), [(8, 100), (9, 94)])
def test_a_dive_gets_there_first_only_on_a_success(roll, hp):
    arena = lay(duel(MARK, MARK, "dive-for-cover", yards=6), radius=2)
    arena.answer(dive=Choice(option="dive-for-cover", hexes=((0, -7),)), defense=roll)
    assert (arena["bob"].hp, arena["bob"].hex, arena["bob"].posture) == (hp, (0, -7), "prone")


def test_the_dive_has_3_more_in_plain_fourth_edition_and_offers_safety_first():
    arena = lay(duel(MARK, MARK, yards=6, rules="Fourth edition"), radius=2)
    assert arena.scores == {"dive-for-cover": 11}
    assert arena.question.options[0].hexes[0].distance(Hex(0, -5)) == 2


def test_a_stat_block_gives_the_columns_and_the_explosion():
    read = read_statblock(
        "Trooper\nST 10; DX 12; IQ 10; HT 10.\n"
        "Scattergun (14): 1d+1 pi. Acc 3, Range 40/800, RoF 3x9, Shots 7+1(2i), Bulk -5, Rcl 1.\n"
        "Rocket (12): 6d [2d] cr ex. Acc 1, Range 300."
    )
    gun, rocket = (read.sheet.weapon(name).modes[0] for name in ("scattergun", "rocket"))
    assert gun.missile == Missile(
        accuracy=3,
        half_range=40,
        max_range=800,
        rate=3,
        pellets=9,
        shots=8,
        reload=2,
        reloads_singly=True,
        bulk=-5,
    )
    assert (gun.firearm, str(rocket.damage), rocket.missile.max_range) == (
        True,
        "6d [2d] cr ex",
        300,
    )


def unasked(bob):
    arena = Arena("dive-for-cover").add("Ann", MARK, (0, 9))
    return arena.add("Bob", bob, (0, -6), SOUTH, "Red", player_rolls=False, defends_itself=True)


def test_nobody_dives_when_no_hex_in_reach_is_outside_the_area():
    arena = lay(unasked(MARK).start(), radius=4)
    assert (arena["bob"].hp, arena["bob"].posture, arena.rolls("defense")) == (94, "standing", [])
    assert lay(duel(MARK, MARK, "dive-for-cover", yards=6), radius=4).question.default == "stay"


def test_nobody_dives_from_what_cannot_get_through_its_armor():
    def posture_in(dr):
        # It has no clothes to catch fire.
        armored = MARK.but(
            traits={"Quadruped": 1}, armor=(Armor(name="Hide", covers=tuple(Part), dr=dr),)
        )
        return lay(unasked(armored).start(), radius=2)["bob"].posture

    assert (posture_in(6), posture_in(5)) == ("standing", "prone")


def test_a_yard_farther_from_a_blast_is_worth_a_dive():
    blast = Damage(dice=Dice(6), type="cr")
    assert lay(unasked(MARK).start(), damage=blast, shape="blast")["bob"].posture == "prone"
