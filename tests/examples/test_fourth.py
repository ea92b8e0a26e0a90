"""Worked examples of fourth-edition melee, played through the engine."""

import pytest

from arena import NORTH, NORTHEAST, SOUTH, SOUTHEAST, SOUTHWEST, Arena, duel, fighter
from passado import Hex, Refused, StartFight
from passado.combat.gm.overrides import Hurt, SetPoints, SetPosture
from passado.combat.gm.setup import Face, Paint
from passado.dice import Dice
from passado.editions.fourth import body
from passado.model.route import Gait
from passado.model.sheet import Armor, Part

SWORD = fighter("Broadsword", skill=14)


def armored(dr, *, flexible=False, **scores):
    armor = Armor(name="Armor", covers=tuple(Part), dr=dr, flexible=flexible)
    return fighter(**scores).but(armor=(armor,))


@pytest.mark.parametrize(
    ("skill", "roll", "result"),
    [
        (15, 5, "critical success"),
        (14, 5, "made by 9"),
        (16, 6, "critical success"),
        (15, 6, "made by 9"),
        (16, 17, "missed by 1"),
        (15, 17, "critical failure"),
        (5, 15, "critical failure"),
        (5, 14, "missed by 9"),
        (20, 18, "critical failure"),
        (3, 4, "critical success"),
    ],
)
def test_1_and_2_criticals(skill, roll, result):
    arena = duel(fighter("Broadsword", skill=skill), fighter()).attack("bob", attack=roll)
    assert f"Broadsword {skill}, rolls {roll}: {result}" in arena.story


def test_3_a_quick_contest_is_won_by_the_smaller_failure():
    arena = duel(fighter(dx=17, basic_move=2), fighter(dx=10))
    arena.move((0, -2), bar_the_way="bar", evade=14, obstruct=15)
    assert arena.targets("evade") + arena.targets("obstruct") == [12, 10]
    assert arena["ann"].hex == (0, -2)


def test_5_order_is_by_speed_and_then_dx():
    arena = Arena()
    for q, (name, speed, dx) in enumerate([("A", 6, 11), ("B", 6.25, 10), ("C", 6, 13)]):
        arena.add(name, fighter(basic_speed=speed, dx=dx), (q, 0))
    assert arena.do(StartFight()).state.order == ("b", "c", "a")


@pytest.mark.parametrize(("resisted", "penalty"), [(15, 3), (11, 2)])
def test_6_feint(resisted, penalty):
    arena = duel(fighter("Broadsword", skill=15), fighter("Broadsword", skill=12))
    arena.attack("bob", maneuver="feint", feint=12, resist_feint=resisted).turn_of("ann")
    assert arena.attack("bob", attack=10).scores["dodge"] == 8 - penalty


def test_7_move_and_attack():
    arena = duel(fighter("Broadsword", skill=16), fighter(), yards=4)
    arena.attack("bob", maneuver="move-and-attack", attack=10)
    assert "= 12, capped at 9, rolls 10: missed by 1" in arena.story
    arena = duel(fighter("Broadsword", skill=12), fighter(), yards=4)
    assert arena.attack("bob", maneuver="move-and-attack", location="leg").target == 6


def test_8_the_deepest_deceptive_attack():
    arena = duel(fighter("Broadsword", skill=17), fighter(basic_speed=6), rules="Fourth edition")
    with pytest.raises(Refused):
        arena.attack("bob", location="leg", options={"deceptive-attack": 3})
    arena.attack("bob", location="leg", options={"deceptive-attack": 2}, attack=11)
    arena.answer(defense=("dodge", 8))
    assert arena.targets("attack") + arena.targets("defense") == [11, 7]
    assert arena.asking == "damage"


def test_9_the_free_turn():
    arena = duel(fighter(basic_move=5), fighter(), yards=9)
    arena.move((0, -1), facing=NORTHEAST).move((1, -1), gait=Gait.BACKING)
    assert [stride.cost for stride in arena.state.turn.path] == [1, 1, 2]
    # One side is free, and the point that is left buys a second.
    assert arena.move(facing=SOUTH)["ann"].facing == SOUTH
    with pytest.raises(Refused):
        arena.move(facing=SOUTHWEST)
    arena = duel(fighter(basic_move=6), fighter(), yards=9).move((0, -3), facing=SOUTH)
    assert arena["ann"].facing == SOUTH


def test_10_crouching_and_kneeling_in_mud():
    arena = duel(fighter(), fighter(), yards=9).do(SetPosture(figure="ann", posture="crouching"))
    with pytest.raises(Refused):
        arena.move((0, -4))
    assert "= 4.5 points" in arena.move((0, -3)).story
    arena = duel(fighter(), fighter(), yards=9).do(SetPosture(figure="ann", posture="kneeling"))
    arena.do(Paint(hexes=Hex(0, 0).within(3), terrain="mud")).move((0, -1))
    assert [stride.cost for stride in arena.state.turn.path] == [4]
    with pytest.raises(Refused):
        arena.move((0, -2))


@pytest.mark.parametrize(("move", "sprint"), [(4, 5), (7, 8), (10, 12)])
def test_10_sprinting_from_the_second_turn(move, sprint):
    arena = Arena().add("Ann", fighter(basic_move=move), (0, 12)).start()
    with pytest.raises(Refused):
        arena.move((0, 11 - move))
    arena.move((0, 12 - move)).end()
    with pytest.raises(Refused):
        arena.move((0, 11 - move - sprint))
    assert f"sprints {sprint} hexes" in arena.move((0, 12 - move - sprint)).story


def test_11_a_tie_stops_an_evading_figure():
    arena = duel(fighter(dx=13, basic_move=2), fighter())
    arena.move((0, -2), bar_the_way="bar", evade=7, obstruct=9)
    assert arena.targets("evade") == [8]
    assert arena["ann"].hex == (0, 0)
    with pytest.raises(Refused, match="no farther"):
        arena.move((0, 1))


@pytest.mark.parametrize(
    ("facing", "scores"),
    [
        (SOUTH, {"dodge": 11, "parry:broadsword": 12, "block:medium-shield": 12}),
        (SOUTH + 2, {"dodge": 9, "block:medium-shield": 10}),
        (SOUTH - 2, {"dodge": 7, "parry:broadsword": 8}),
    ],
    ids=["front", "left", "right"],
)
def test_12_arcs(facing, scores):
    arena = duel(SWORD, fighter("Broadsword", "Medium Shield", skill=14, basic_speed=6))
    arena.do(Face(figure="bob", facing=facing)).attack("bob", attack=10)
    assert {key: score for key, score in arena.scores.items() if "+" not in key} == scores


def test_12_no_defense_from_behind():
    arena = duel(SWORD, fighter("Broadsword", "Medium Shield")).do(Face(figure="bob", facing=NORTH))
    assert arena.attack("bob", attack=10).asking == "damage"


@pytest.mark.parametrize(
    ("weapon", "parries"), [("Rapier", [13, 11, 6]), ("Broadsword", [11, 7, 2])]
)
def test_13_a_retreat_and_three_parries(weapon, parries):
    arena = Arena().add("A", SWORD, (0, 0)).add("B", SWORD, (1, -1), facing=5)
    arena.add("Bob", fighter(weapon, skill=14), (0, -1), SOUTH, "Red").start()
    parry = f"parry:{weapon.lower()}"
    arena.attack("bob", maneuver="all-out-attack:double", attack=10)
    arena.answer(defense=(f"{parry}+retreat", 6)).attack("bob", attack=10, defense=(parry, 6)).end()
    arena.do(Face(figure="bob", facing=SOUTHEAST)).attack("bob", attack=10, defense=(parry, 4))
    assert arena.targets("defense") == parries
    assert arena["bob"].hp == 10


def test_14_against_a_morningstar():
    flailer = fighter("Morningstar", st=12)
    arena = duel(
        flailer, fighter("Broadsword", "Medium Shield", skill=14, skills={"Broadsword": 16})
    )
    scores = arena.attack("bob", attack=10).scores
    assert [scores[key] for key in ("dodge", "parry:broadsword", "block:medium-shield")] == [
        10,
        9,
        10,
    ]
    assert "parry:rapier" not in duel(flailer, fighter("Rapier")).attack("bob", attack=10).scores


@pytest.mark.parametrize(("die", "breaks"), [(3, True), (4, False)])
def test_15_a_rapier_parries_a_maul(die, breaks):
    arena = duel(fighter("Maul", st=13), fighter("Rapier"), yards=2)
    arena.attack("bob", attack=10, defense=("parry:rapier", 8), breakage=die)
    assert (arena["bob"].grips == (), arena["bob"].hp) == (breaks, 10)


def test_16_a_major_wound():
    arena = duel(fighter("Broadsword", st=13), fighter("Rapier", "Leather Armor", hp=12, ht=11))
    assert arena.attack("bob", attack=10, defense="none").question.dice == Dice(2)
    bob = arena.answer(damage=7, knockdown=12)["bob"]
    assert (bob.hp, bob.posture, bob.grips) == (5, "prone", ())
    assert bob.conditions == ["shock −4", "stunned"]
    assert not body.reeling(bob)


def test_17_a_strong_blow_with_a_maul():
    arena = duel(fighter("Maul", st=17), armored(6, dx=12, hp=30, st=10), yards=2)
    arena.attack("bob", maneuver="all-out-attack:strong", attack=10, defense="none")
    assert arena.question.dice == Dice(3, 6)
    bob = arena.answer(damage=16, balance=11)["bob"]
    assert (bob.hp, bob.hex, bob.posture) == (20, (0, -4), "standing")
    assert arena.targets("balance") == [11]
    assert arena["ann"].grip("maul").unready == 1


@pytest.mark.parametrize(("weapon", "injury"), [("dagger", 2), ("punch", 0)])
def test_18_the_least_damage(weapon, injury):
    arena = duel(fighter("Dagger", st=8), fighter())
    arena.attack("bob", weapon=weapon, attack=9, defense="none")
    assert arena.question.dice == Dice(1, -4)
    assert arena.answer(damage=-2)["bob"].hp == 10 - injury


def test_19_a_spear_through_the_arm():
    arena = duel(fighter("Spear", st=12), fighter(), yards=2)
    arena.attack("bob", location="arm", attack=9, defense="none")
    assert arena.question.dice == Dice(1, 2)
    arena.answer(damage=8, knockdown=10)
    assert arena["bob"].hp == 4
    assert "right arm crippled" in arena["bob"].conditions


def test_20_a_mace_on_a_pot_helm():
    arena = duel(fighter("Mace", st=12, skill=17), fighter("Pot-Helm", st=12, ht=12))
    arena.attack("bob", location="skull", attack=9, defense="none")
    assert arena.question.dice == Dice(1, 5)
    bob = arena.answer(damage=8, knockdown=7)["bob"]
    assert arena.targets("knockdown") == [2]
    assert (bob.hp, bob.hex, bob.conditions) == (4, (0, -1), ["unconscious"])


def hurt(sheet, basic, kind, **more):
    return duel(fighter(), sheet).do(Hurt(figure="bob", dice=Dice(0, basic), type=kind, **more))


def test_21_a_small_wound_to_the_vitals():
    arena = hurt(armored(2, hp=14, ht=11), 4, "pi", location="vitals")
    assert arena.target == 11
    bob = arena.answer(knockdown=11)["bob"]
    assert (bob.hp, bob.conditions) == (8, ["shock −4"])


def test_22_armor_divisors_and_blunt_trauma():
    assert hurt(armored(7), 11, "pi", divisor=2)["bob"].hp == 10 - 8
    assert hurt(armored(12, flexible=True), 11, "cr")["bob"].hp == 10 - 2
    assert hurt(armored(12, flexible=True), 11, "cut")["bob"].hp == 10 - 1


@pytest.mark.parametrize(
    ("kind", "injury"), [("living", 10), ("unliving", 3), ("homogenous", 2), ("diffuse", 1)]
)
def test_23_injury_tolerance(kind, injury):
    assert hurt(fighter().but(body=kind), 10, "pi")["bob"].hp == 10 - injury


def test_24_two_death_checks():
    def struck():
        arena = duel(fighter(), fighter(ht=12)).do(SetPoints(figure="bob", hp=-8))
        return arena.do(Hurt(figure="bob", dice=Dice(0, 13)))

    assert struck().answer(death=(11, 13))["bob"].conditions == ["mortally wounded"]
    arena = struck().answer(death=(11, 11), knockdown=10).end().move((0, -2))
    assert (arena.asking, arena.target) == ("faint", 10)


def test_25_reeling_and_the_shock_of_the_large():
    arena = duel(fighter(), fighter(hp=12, basic_speed=6, basic_move=5))
    for hp, scores in [(4, (5, 9)), (3, (3, 5))]:
        bob = arena.do(SetPoints(figure="bob", hp=hp))["bob"]
        assert (body.move(bob), body.dodge(bob)) == scores
    assert hurt(fighter(hp=25), 7, "tox")["bob"].conditions == ["shock −3"]


def test_26_a_critical_hit_for_double_damage():
    arena = duel(fighter("Broadsword", st=11, skill=16), armored(4, hp=20))
    assert arena.attack("bob", attack=6, critical=5).question.dice == Dice(1, 2)
    assert arena.answer(damage=5)["bob"].hp == 20 - 9
