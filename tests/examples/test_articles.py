"""The articles' own examples, with their dice, under fourth edition."""

import pytest

from arena import NORTH, SOUTH, SOUTHWEST, Arena, duel, fighter
from passado import Refused
from passado.options.concentrated_defense import SetGuard


def test_jean_luc_sweeps_four_blades_and_gets_away():
    arena = Arena("sweeping-counter-parry")
    arena.add("Jean-Luc", fighter("Rapier", skill=18), (0, 0), NORTH)
    gang = [("One", 12, (-1, 0), 2), ("Two", 13, (1, -1), SOUTHWEST), ("Three", 13, (-1, 1), 1)]
    for name, skill, at, facing in [*gang, ("Four", 14, (0, -1), SOUTH)]:
        arena.add(name, fighter("Shortsword", skill=skill), at, facing, "Red")
    arena.start().maneuver("all-out-defense:sweep").end()

    arena.attack("jean-luc", attack=14, sweep=8).end()
    arena.attack("jean-luc", attack=10).end()
    arena.attack("jean-luc", attack=12).end()
    arena.attack("jean-luc", attack=8, damage=1).end()
    assert arena.targets("sweep") == [12]
    assert [arena[foe].grips[0].unready for foe in ("one", "two", "three", "four")] == [1, 1, 1, 0]
    assert arena["jean-luc"].hp == 9

    arena.move((0, 3))
    assert "turn 2 + forward 3 = 5 points" in arena.story
    assert arena.end()["jean-luc"].facing == SOUTH
    for step in [(-2, 1), (1, 0), (-1, 2)]:
        arena.move(step).maneuver("ready", "ready:shortsword").end()
    arena.attack("jean-luc", maneuver="move-and-attack", attack=11)
    assert arena["four"].hex == (0, 2)
    assert "capped at 9, rolls 11: missed by 2" in arena.story

    assert "sprints 6 hexes" in arena.end().move((0, 9)).story


def test_castell_feints_and_resists_at_17_and_domax_at_15():
    castell, domax = (fighter("Broadsword", skill=15, dx=dx) for dx in (13, 16))
    arena = duel(castell, domax, "trained-feint")
    arena.attack("bob", maneuver="feint", feint=12, resist_feint=10).end()
    arena.attack("ann", maneuver="feint", feint=12, resist_feint=10).end()
    assert (arena.targets("feint"), arena.targets("resist-feint")) == ([17, 15], [15, 17])
    assert arena.attack("bob").target == 15


class TestAParryOf8:
    def guarded(self, area, bonus):
        defender = fighter("Broadsword", skill=10, basic_speed=3)
        arena = duel(fighter("Rapier", skill=11), defender, "concentrated-defense")
        return arena.do(SetGuard(figure="bob", area=area, bonus=bonus))

    @pytest.mark.parametrize(
        ("area", "bonus", "location", "parry"),
        [
            ("torso", 4, "torso", 12),
            ("torso", 4, "vitals", 12),
            ("torso", 4, "leg", 4),
            ("vitals", 6, "vitals", 14),
            ("vitals", 6, "torso", 5),
        ],
    )
    def test_it_rises_in_one_place_and_falls_elsewhere(self, area, bonus, location, parry):
        arena = self.guarded(area, bonus).attack("bob", location=location, attack=7)
        assert arena.scores["parry:broadsword"] == parry

    def test_it_cannot_take_5(self):
        with pytest.raises(Refused, match="Parry 8 cannot fall below 4"):
            self.guarded("torso", 5)

    def test_skill_11_notices_a_bonus_of_4_on_15(self):
        assert self.guarded("torso", 4).attack("bob").targets("notice") == [15]
