"""The worked examples of the two Roleplayer articles, in the edition they were written for."""

import pytest

from arena import NORTH, NORTHWEST, SOUTH, SOUTHEAST, SOUTHWEST, Arena, fighter
from passado import Attack, Hex, Refused
from passado.analysis.odds import attack_odds
from passado.combat.attack import AttackPlanner
from passado.options.concentrated_defense import SetGuard
from third_arena import block, duel, struck

COVER, SWEEP, GUARD = "shield-as-cover", "sweeping-counter-parry", "concentrated-defense"


def swordsman(skill):
    return block(
        "ST 12; DX 12; IQ 10; HT 12. Traits: Combat Reflexes.\n"
        f"Skills: Broadsword-{skill}; Shield-14.\n"
        "Equipment: Broadsword; Medium Shield; Leather Armor."
    )


ALPHOND, BRANT = swordsman(15), swordsman(18)


def best(question, retreat):
    open_to_him = (o for o in question.options if o.score and bool(o.hexes) == retreat)
    return max(open_to_him, key=lambda option: option.score)


@pytest.mark.parametrize(
    ("rules", "retreat", "defenses", "attacks", "hits"),
    [
        ((), False, [13, 15], [15, 18], [0.0883, 0.237]),
        ((), True, [16, 18], [15, 18], [0.0631, 0.109]),
        ((COVER,), False, [10, 12], [12, 15], [0.2058, 0.500]),
        ((COVER,), True, [13, 15], [12, 15], [0.0520, 0.193]),
    ],
)
def test_alphond_and_brant(rules, retreat, defenses, attacks, hits):
    pairs = [(ALPHOND, BRANT), (BRANT, ALPHOND)]
    blows = [struck(foe, *rules, by=attacker) for attacker, foe in pairs]
    assert [blow.targets("attack")[0] for blow in blows] == attacks
    assert [best(blow.question, retreat).score for blow in reversed(blows)] == defenses
    for pair, chance, within in zip(pairs, hits, (0.00005, 0.0005), strict=True):
        game = duel(*pair, *rules).game
        strike = AttackPlanner(game, Attack(foe="bob")).best().strike
        lands = attack_odds(game, strike, lambda question: best(question, retreat).id).lands
        assert lands == pytest.approx(chance, abs=within)


def test_a_shield_that_is_cover_adds_nothing_to_pd_alone():
    assert struck(BRANT, COVER).scores["none"] == 2


def test_hrut_holds_off_two():
    fight = Arena("single-defense-bonus", edition=3)
    fight.add("Hrut", fighter("Leather Armor", dx=12, ht=12), (0, 0))
    fight.add("One", fighter("Broadsword"), (0, -1), SOUTH, "Red")
    fight.add("Two", fighter("Broadsword"), (1, -1), SOUTHWEST, "Red").start()

    fight.maneuver("all-out-defense:single").end()
    for _ in range(2):
        fight.attack("hrut", attack=10, defense=("dodge", 10)).end()
    assert fight["hrut"].hp == 12

    fight.maneuver("all-out-defense:single").end()
    assert fight.attack("hrut", attack=10, defense=("dodge", 11)).asking == "damage"
    fight.answer(damage=4).end().attack("hrut", attack=10, defense=("dodge", 10))
    assert (fight.targets("defense"), fight["hrut"].hp) == ([10] * 4, 9)


def test_castell_and_domax():
    castell, domax = (fighter("Broadsword", skill=15, dx=dx) for dx in (13, 16))
    for pair, scores in [((castell, domax), [17, 15]), ((domax, castell), [15, 17])]:
        fight = duel(*pair, "trained-feint")
        fight.attack("bob", maneuver="feint", feint=10, resist_feint=10)
        assert fight.targets("feint") + fight.targets("resist-feint") == scores
        assert duel(*pair, "trained-feint").attack("bob").target == 15


@pytest.fixture
def swept():
    fight = Arena(SWEEP, edition=3)
    fight.add("Luc", fighter("Rapier", skill=18, dx=13, ht=11), (0, 0), NORTH)
    places = [((-1, 0), SOUTHEAST), ((1, -1), SOUTHWEST), ((1, 0), NORTHWEST), ((0, -1), SOUTH)]
    for name, skill, place in zip("ABCD", (12, 13, 13, 14), places, strict=True):
        fight.add(name, fighter("Smallsword", skill=skill), *place, "Red")
    fight.start().maneuver("all-out-defense:sweep").end()
    fight.attack("luc", attack=14, sweep=8).end()
    fight.attack("luc", attack=10).end()
    fight.attack("luc", attack=12).end()
    return fight.attack("luc", attack=8, damage=1).end()


def test_jean_luc_sweeps_three_blades_aside(swept):
    assert swept.targets("sweep") == [12]
    assert ["unready" in swept[foe].conditions for foe in "abcd"] == [True, True, True, False]
    assert swept["luc"].hp == 11 - 2


def test_jean_luc_gets_away(swept):
    path = swept.move(Hex(0, 3)).state.turn.path
    assert [(step.kind, step.cost) for step in path] == [("turn", 1)] * 2 + [("forward", 1)] * 3
    swept.end()
    for _ in range(3):
        swept.maneuver("ready", "ready:smallsword").end()
    swept.move(Hex(0, 2)).attack("luc", maneuver="move-and-attack", attack=11)
    assert (swept.targets("attack")[-1], swept.asking) == (9, None)
    assert "sprints 7 hexes" in swept.end().move(Hex(0, 3 + 6 + 1)).story


@pytest.mark.parametrize(
    ("area", "bonus", "there", "elsewhere"), [("arms", 4, 12, 4), ("vitals", 6, 14, 5)]
)
def test_a_parry_of_8(area, bonus, there, elsewhere):
    for location, parry in [(area.replace("arms", "arm"), there), ("torso", elsewhere)]:
        fight = duel(fighter("Broadsword"), fighter("Broadsword", skill=16), GUARD)
        fight.do(SetGuard(figure="bob", area=area, bonus=bonus))
        assert fight.attack("bob", location=location, attack=7).scores["parry:broadsword"] == parry


def test_a_parry_of_8_cannot_take_5_and_skill_11_notices_4_on_15():
    fight = duel(fighter("Broadsword", skill=11), fighter("Broadsword", skill=16), GUARD)
    with pytest.raises(Refused, match="Parry 8 cannot fall below 4"):
        fight.do(SetGuard(figure="bob", area="head", bonus=5))
    fight.do(SetGuard(figure="bob", area="head", bonus=4)).attack("bob")
    assert fight.rig("notice", 15).targets("notice") == [15]
