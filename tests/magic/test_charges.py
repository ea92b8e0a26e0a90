import pytest

from arena import fighter
from casters import cast, caster, facing, spent
from passado import Refused
from passado.analysis.matchup import matchup
from passado.catalog import plain_rules
from passado.combat.gm.overrides import Hurt
from passado.dice import Dice


@pytest.mark.plays("magery")
def test_a_missile_grows_by_magery_each_second():
    arena = cast(facing(caster("Lightning-15"), yards=5), "Lightning", energy=6, roll=10)
    arena.turn_of("ann").turn_of("ann").turn_of("ann")
    arena.attack("bob", attack=6, defense="none")
    assert (str(arena.question.dice), spent(arena)) == ("6d-6", 5)
    arena.answer(damage=4)
    assert arena.target == 8


@pytest.mark.plays("power-investiture")
def test_power_investiture_limits_a_missile_too():
    with pytest.raises(Refused, match="1 to 9 energy"):
        cast(facing(caster("Fireball-15", "Power Investiture 3")), "Fireball", energy=10)


def test_a_fireball_is_thrown_past_a_staff_and_can_be_blocked():
    mage = caster("Fireball-14", more="Skills: Innate Attack-14.\nEquipment: Quarterstaff.")
    arena = facing(mage, fighter("Broadsword", "Medium Shield"), yards=3)
    cast(arena, "Fireball", roll=10).turn_of("ann").attack("bob", attack=10)
    assert arena.scores == {"block:medium-shield": 11, "dodge": 10}
    arena.answer(defense=("block:medium-shield", 15), damage=5)
    assert "Ann throws the Fireball at Bob" in arena.story
    assert arena["bob"].hp == 5
    assert not arena["ann"].has("conjured")


def test_a_wounded_holder_may_be_struck_by_the_missile():
    arena = cast(facing(caster("Stone Missile-14")), "Stone Missile", energy=1, roll=10)
    arena.do(Hurt(figure="ann", dice=Dice(0, 1)), will=15)
    assert arena["ann"].hp <= 7
    assert not arena["ann"].has("conjured")


def test_metal_armor_is_dr_1_against_lightning():
    arena = facing(caster("Lightning-14"), fighter("Mail", hp=14))
    cast(arena, "Lightning", roll=10).turn_of("ann")
    assert arena.attack("bob", attack=6, defense="none", damage=6)["bob"].hp == 9


def test_a_jet_reaches_a_yard_a_point():
    arena = cast(facing(caster("Flame Jet-14"), yards=3), "Flame Jet", energy=3, roll=10)
    arena.turn_of("ann").attack("bob", attack=6, defense="none")
    assert str(arena.question.dice) == "3d"


def test_a_touch_ignores_armor_and_waits_for_a_hit():
    arena = facing(caster("Deathtouch-14"), fighter("Mail"), yards=1)
    cast(arena, "Deathtouch", energy=2, roll=10).turn_of("ann").attack("bob", attack=15)
    arena.turn_of("ann").attack("bob", attack=10, defense="none", damage=4)
    assert (arena["bob"].hp, arena["ann"].conditions) == (6, [])


def test_a_staff_delivers_a_resisted_spell_with_its_blow():
    mage = caster("Paralyze Limb-14", more="Skills: Staff-14.\nEquipment: Quarterstaff.")
    arena = cast(facing(mage, fighter("Mail", hp=20)), "Paralyze Limb", roll=10)
    arena.turn_of("ann").attack(
        "bob", location="right-arm", attack=8, defense="none", damage=3, cast=8, resist=10
    )
    assert arena["bob"].has("crippled")


def test_blocking_spells_are_defenses_that_fit_the_attack():
    mage = caster("Blink-15; Iron Arm-14; Deflect Missile-14")
    arena = facing(mage, fighter("Broadsword"), yards=1).end().attack("ann", attack=10)
    assert {k: v for k, v in arena.scores.items() if "spell" in k} == {
        "spell:blink": 15,
        "spell:iron arm": 14,
    }
    arena.answer(defense="spell:blink", cast=10)
    assert (arena["ann"].hp, spent(arena)) == (10, 2)
    assert arena["ann"].hex.distance(arena["bob"].hex) == 4


def test_a_missile_can_be_enlarged_for_two_more_seconds_running():
    arena = cast(facing(caster("Fireball-15")), "Fireball", energy=1, roll=10)
    for _ in range(2):
        cast(arena.turn_of("ann"), "Fireball", energy=2)
    with pytest.raises(Refused, match="is holding Fireball"):
        cast(arena.turn_of("ann"), "Fireball")
    assert (str(arena.attack("bob", attack=6, defense="none").question.dice), spent(arena)) == (
        "5d",
        4,
    )


def test_the_odds_know_a_missile_spell():
    strike = matchup(caster("Fireball-15"), fighter(), plain_rules(4), attack="fireball").strike
    assert str(strike.mode.damage) == "2d burn"


def test_an_explosive_fireball_has_a_die_for_two_points_and_is_aimed_at_a_hex():
    arena = facing(caster("Explosive Fireball-14", more="Skills: Innate Attack-14."), yards=8)
    cast(arena, "Explosive Fireball", energy=4, roll=10).turn_of("ann").attack("bob", attack=8)
    assert "explodes. 2d burn ex" in arena.story
    assert not arena["ann"].has("holding-spell")
