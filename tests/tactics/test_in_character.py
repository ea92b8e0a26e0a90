"""Suggestions that suit the figure, and whose parts agree with each other."""

import pytest

from arena import duel, fighter
from following import STOCK, attacks, follow, suggested, swordsman, tempered
from passado import Hex
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.overrides import Retag
from passado.combat.gm.setup import Paint
from passado.model.battlefield import Terrain
from passado.model.figure import Temperament
from passado.options.concentrated_defense import SetGuard


@pytest.mark.parametrize("helpless", [False, True])
def test_it_sets_a_guard_only_if_it_will_defend(helpless):
    arena = duel(swordsman(), swordsman(), "concentrated-defense")
    if helpless:
        arena.do(Afflict(figure="bob", condition="stunned"))
    commands = suggested(arena).commands
    assert attacks(commands)[0].maneuver.startswith("all-out-attack") == helpless
    assert isinstance(commands[0], SetGuard) != helpless


@pytest.mark.parametrize(
    ("hidden", "start"), [(False, "Run for cover"), (True, "Aim at Bob")], ids=["seen", "hidden"]
)
def test_an_ambusher_does_not_run_from_shots_that_nobody_has_fired(hidden, start):
    arena = tempered(duel(STOCK["archer"], STOCK["archer"], yards=14), Temperament.CAUTIOUS)
    arena.do(Paint(hexes=[Hex(8, -5)], terrain=Terrain.CRATE))
    suggestion = suggested(arena.do(Retag(figure="ann", hidden=hidden)))
    assert suggestion.summary.startswith(start)
    assert "under fire" not in suggestion.reason


@pytest.mark.parametrize(
    ("mind", "mighty"),
    [({}, True), ({"iq": 2}, False), ({"traits": {"Automaton": 1}}, False)],
    ids=["person", "animal", "mindless"],
)
def test_only_one_with_a_will_of_its_own_spends_fp_on_a_mighty_blow(mind, mighty):
    ann = fighter("Shortsword", skill=15).but(**mind)
    arena = tempered(duel(ann, swordsman(hp=8), "mighty-blows"), Temperament.CAUTIOUS)
    [attack] = attacks(suggested(arena).commands)
    assert ("mighty-blows" in attack.options) == mighty


@pytest.mark.parametrize("yards", [2, 3, 5, 12])
def test_one_who_keeps_its_distance_never_goes_in_to_swing(yards):
    arena = tempered(duel(swordsman(), swordsman(), "dash", yards=yards), Temperament.DISTANT)
    assert not attacks(follow(arena, 3))
    assert arena["ann"].hex.distance(arena["bob"].hex) >= yards


@pytest.mark.parametrize(("weapon", "yards"), [("Broadsword", 1), ("Halberd", 2)])
def test_one_who_keeps_its_distance_strikes_a_foe_who_can_strike_it(weapon, yards):
    arena = duel(swordsman(), fighter(weapon, st=13), yards=yards)
    assert attacks(follow(tempered(arena, Temperament.DISTANT)))
