"""The sweeping counter parry, clause by clause."""

import pytest

from arena import NORTH, SOUTH, SOUTHWEST, Arena, fighter
from passado import Refused
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.overrides import Hurt
from passado.dice import Dice
from passado.options.sweeping_counter_parry import FENCING_ONLY, SWEEP, CountFoe

FENCER = fighter("Rapier", skill=14, traits=["Combat Reflexes"])
FOE = fighter("Shortsword", skill=12)


def ring(*options, ann=FENCER, bob=FOE, **rules):
    arena = Arena("sweeping-counter-parry", *options, **rules).add("Ann", ann, (0, 0), NORTH)
    return arena.add("Bob", bob, (0, -1), SOUTH, "Red").add("Cy", FOE, (1, -1), SOUTHWEST, "Red")


def sweeping(*options, **sheets):
    """Ann sweeps at 12 against Bob and Cy, and it is Bob's turn."""
    return ring(*options, **sheets).start().maneuver(SWEEP).end()


def blade(arena, figure):
    grips = arena[figure].grips
    return ("unready" if grips[0].unready else "ready") if grips else "dropped"


@pytest.mark.parametrize(
    ("sweep", "attack", "hits", "weapon"),
    [
        (9, 10, False, "unready"),
        (10, 10, False, "ready"),
        (11, 10, True, "ready"),
        (13, 12, True, "ready"),
        (13, 14, False, "unready"),
        (15, 14, False, "ready"),
        (13, 18, False, "dropped"),
    ],
    ids=["win", "tie", "loss", "fails", "fails by less", "fails by more", "the foe fumbles"],
)
def test_the_contest(sweep, attack, hits, weapon):
    arena = sweeping().attack("ann", attack=attack, sweep=sweep)
    assert arena.targets("sweep") == [12]
    assert (arena.asking, blade(arena, "bob")) == ("damage" if hits else None, weapon)


def test_one_roll_stands_until_the_sweeper_s_next_turn():
    arena = sweeping().attack("ann", attack=10, sweep=9).end().attack("ann", attack=9).end()
    assert (len(arena.rolls("sweep")), blade(arena, "cy"), arena["ann"].hp) == (1, "ready", 10)
    assert arena.turn_of("cy").attack("ann", attack=9).asking == "defense"


def test_a_swept_weapon_loses_its_second_blow_and_cannot_parry_until_readied():
    arena = sweeping().attack("ann", maneuver="all-out-attack:double", attack=10, sweep=9)
    with pytest.raises(Refused, match="not ready"):
        arena.attack("ann", weapon="shortsword")
    arena.end().attack("ann", attack=10).end().attack("cy", attack=10)
    assert "parry:shortsword" not in arena.scores


def test_the_foe_s_roll_has_all_its_modifiers():
    arena = sweeping().attack("ann", maneuver="all-out-attack:determined", attack=12, sweep=9)
    assert arena.asking == "damage"


def test_a_fumbled_sweep_drops_the_sword_and_lets_every_hit_through():
    arena = sweeping().attack("ann", attack=13, sweep=18)
    assert (blade(arena, "ann"), blade(arena, "bob"), arena.question) == ("dropped", "ready", None)
    assert arena.end().attack("ann", attack=12).asking == "damage"


def test_a_critical_hit_is_handled_normally():
    assert sweeping().attack("ann", attack=4, sweep=5).asking == "critical"


def test_a_critical_sweep_unreadies_all_and_stuns_each_for_one_turn():
    arena = sweeping().attack("ann", attack=5, sweep=4)
    assert [arena[foe].conditions for foe in ("bob", "cy")] == [["stunned", "unready"]] * 2
    assert arena.end().state.actor.id == "ann"
    assert "Cy does nothing." in arena.story
    assert arena.attack("bob", attack=10).scores["dodge"] == 8 - 4
    arena.answer(defense=("dodge", 4), fumble=7).end()
    assert arena.story.count("Bob does nothing.") == 1
    arena.maneuver("ready", "ready:shortsword")
    assert (arena["bob"].conditions, arena["cy"].conditions) == (["unready"], [])
    assert not arena.rolls("recover")


def test_of_two_criticals_the_hit_lands_first():
    arena = sweeping().attack("ann", attack=3, sweep=3, critical=10, damage=2)
    assert (arena["ann"].hp, arena["bob"].conditions) == (7, ["stunned", "unready"])


def test_who_is_counted():
    arena = ring()
    for name, sheet, at in [
        ("Near", FOE, (-2, 0)),
        ("Side", FOE, (1, 0)),
        ("Far", FOE, (0, -3)),
        ("Behind", FOE, (0, 1)),
        ("Boxer", fighter(), (-1, 0)),
        ("Flailer", fighter("Morningstar", st=12), (-1, 1)),
    ]:
        arena.add(name, sheet, at, side="Red")
    arena.start().maneuver(SWEEP).end()
    assert "sweep against Bob, Cy, Near and Side." in arena.story
    assert arena.attack("ann", attack=10).target == 14 - 6


def test_the_gm_can_change_the_count_until_the_roll():
    arena = sweeping().do(CountFoe(figure="ann", foe="cy", counted=False))
    arena.attack("ann", attack=10, sweep=9)
    with pytest.raises(Refused):
        arena.do(CountFoe(figure="ann", foe="cy", counted=True))
    assert arena.targets("sweep") == [14]
    assert arena.end().attack("ann", attack=10).scores["parry:rapier"] == 11


def test_a_fist_is_met_with_an_ordinary_defense():
    assert sweeping().attack("ann", weapon="punch", attack=10).asking == "defense"


def test_stun_ends_it():
    arena = sweeping().do(Afflict(figure="ann", condition="stunned"))
    assert arena.attack("ann", attack=10).asking == "defense"


def test_it_takes_the_shock_of_its_own_turn_and_no_later():
    arena = ring().start().do(Hurt(figure="ann", dice=Dice(0, 2))).turn_of("ann")
    arena.maneuver(SWEEP).end().do(Hurt(figure="ann", dice=Dice(0, 1)))
    assert arena.attack("ann", attack=10).target == 12 - 2


def test_a_feint_counts_in_that_foe_s_contest_alone():
    arena = ring("trained-feint").start().end()
    arena.attack("ann", maneuver="feint", feint=11, resist_feint=17).turn_of("ann")
    arena.maneuver(SWEEP).end().attack("ann", attack=10, sweep=8, damage=1).end()
    assert blade(arena.attack("ann", attack=10), "cy") == "unready"


def test_a_heavy_weapon_may_break_the_blade_and_needs_only_its_own_ready():
    arena = sweeping(bob=fighter("Maul", st=13)).attack("ann", attack=10, sweep=9, breakage=1)
    assert (arena["ann"].grips, arena["bob"].grips[0].unready) == ((), 1)


@pytest.mark.parametrize(
    ("weapon", "fencing_only", "allowed"),
    [("Broadsword", True, False), ("Broadsword", False, True), ("Axe", False, False)],
)
def test_which_weapons_can_sweep(weapon, fencing_only, allowed):
    arena = ring(ann=fighter(weapon, st=12), settings={FENCING_ONLY.id: fencing_only}).start()
    if allowed:
        assert arena.maneuver(SWEEP)["ann"].maneuver == SWEEP
    else:
        with pytest.raises(Refused, match="it takes a ready"):
            arena.maneuver(SWEEP)


def test_it_moves_as_the_all_out_defense_in_force_does():
    with pytest.raises(Refused):
        ring().start().maneuver(SWEEP).move((-2, 0))
    assert ring("murps-all-out-defense").start().maneuver(SWEEP).move((-2, 0))["ann"].hex == (-2, 0)
