import pytest

from arena import SOUTH, Arena, duel, fighter
from monsters import melee, monster, shot, trait, victim, with_traits
from passado import Attack, Hex
from passado.errors import Refused
from passado.views.attack_card import attack_card

BREATH = "Breath (14): 2d cor, cone 5 yards wide. Range 10."


def crowd(sheet, edition=4, **others):
    arena = Arena(edition=edition).add("Ann", sheet, (0, 0))
    for name, (at, own) in others.items():
        arena.add(name.title(), own or victim(), at, SOUTH, side="Red")
    return arena.start()


def losses(arena):
    return {key: f.sheet.hp - f.hp for key, f in arena.state.figures.items() if f.hp < f.sheet.hp}


@pytest.mark.parametrize("edition", [3, 4])
def test_a_cone_widens_to_its_range_whatever_it_is_aimed_at(edition):
    # At 8.5 yards it is 4.25 wide, and at 1.5 yards only 1. A column is 0.87 yards aside.
    places = {"far": ((1, -9), None), "near": ((1, -2), None), "beyond": ((0, -11), None)}
    arena = crowd(monster(BREATH), edition, **places)
    command = Attack(foe="far", weapon="breath", at=Hex(0, -3))
    assert [f.id for f in attack_card(arena.game, command).area.victims(arena.state)] == ["far"]
    assert losses(arena.do(command, attack=10, damage=4)) == {"far": 4}


def test_a_gas_passes_dr_but_spares_those_who_do_not_breathe():
    gas = trait("Toxic Attack 1d", ("Area Effect", 2), "Emanation", "Respiratory Agent")
    arena = crowd(
        with_traits(gas),
        knight=((0, 3), victim(dr=6)),
        golem=((0, -2), victim(traits=["Doesn't Breathe"])),
        far=((4, 0), None),
    )
    assert losses(arena.attack("knight", weapon="toxic-attack-1d", damage=4)) == {"knight": 4}
    assert not arena.rolls("attack")


def test_an_area_affliction_has_each_victim_resist():
    cloud = with_traits(trait("Affliction", "Area Effect: 2 yards", "Coughing", level=1))
    arena = crowd(cloud, bob=((0, -4), None), cy=((1, -4), None))
    arena.attack("bob", weapon="affliction", attack=8, resist_effect=(12, 9))
    assert (arena["bob"].conditions, arena["cy"].conditions) == (["coughing"], [])


def test_a_jet_has_no_range_penalty_and_can_be_blocked():
    jet = with_traits(trait("Flame", "Jet", line=shot("2d burn", "5/10")))
    arena = duel(jet, fighter("Medium Shield"), yards=7).attack("bob", weapon="flame", attack=10)
    assert arena.targets("attack") == [14]
    assert "block:medium-shield" in arena.scores


@pytest.mark.parametrize("modifiers", [(), ("Blockable",)])
def test_a_bolt_can_be_blocked_only_if_it_says_so(modifiers):
    bolt = with_traits(trait("Bolt", *modifiers, line=shot("2d burn")))
    arena = duel(bolt, fighter("Medium Shield"), yards=3).attack("bob", weapon="bolt", attack=10)
    assert ("block:medium-shield" in arena.scores) == bool(modifiers)


AURA = with_traits(trait("Slime", "Aura", "Melee Attack: Reach C", line=melee("3 cor", st="")))


@pytest.mark.parametrize(("weapon", "loss"), [("punch", 3), ("shortsword", 0)])
def test_an_aura_hits_whoever_touches_it(weapon, loss):
    arena = duel(fighter("Shortsword", hp=30), AURA)
    arena.attack("bob", weapon=weapon, attack=9, defense="none")
    arena.answer(damage=arena.question.dice.lowest)
    if loss:
        arena.answer(damage=3)
    assert losses(arena).get("ann", 0) == loss


def test_an_aura_hits_whoever_it_holds_on_each_turn():
    arena = duel(AURA, victim()).attack(
        "bob", technique="grapple", attack=9, defense="none", damage=3
    )
    assert losses(arena.end().end(damage=3)) == {"bob": 6}


def test_a_stench_works_each_turn_until_it_has_taken_hold():
    stench = trait("Affliction", "Aura", "Area Effect: 4 yards", "Nauseated", level=1)
    arena = crowd(with_traits(stench), bob=((0, -3), None)).answer(resist_effect=9)
    assert arena.end().end(resist_effect=12)["bob"].conditions == ["nauseated"]
    assert arena.end().end().asking is None


def breathes(arena):
    return arena.attack("bob", weapon="breath", attack=10, damage=2)


@pytest.mark.parametrize("edition", [3, 4])
def test_a_recharge_is_the_seconds_between_uses(edition):
    arena = breathes(
        duel(monster(f"{BREATH} 2 second recharge."), victim(), yards=3, edition=edition)
    )
    for wait in ("2 seconds", "1 second"):
        with pytest.raises(Refused, match=f"again in {wait}"):
            breathes(arena.turn_of("ann"))
    assert losses(breathes(arena.turn_of("ann"))) == {"bob": 4}


@pytest.mark.parametrize(("limit", "why"), [("Twice per day", "used up"), ("Costs 5 FP", "5 FP")])
def test_uses_and_fp_run_out(limit, why):
    arena = duel(monster(f"{BREATH} {limit}."), victim(), yards=3)
    breathes(breathes(arena).turn_of("ann"))
    with pytest.raises(Refused, match=why):
        breathes(arena.turn_of("ann"))
