"""Regrouping, walking on, and the fights that follow."""

import pytest

from arena import SOUTH, Arena, fighter
from ended import ended
from passado import Hex, Refused, catalog
from passado.combat.gm.add_from_roster import Muster, Recruit
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.edit_map import Build, SwingDoor
from passado.combat.gm.overrides import Equip, SetPosture
from passado.combat.gm.setup import Reposition
from passado.combat.sequence.joining import HoldBack
from passado.combat.sequence.turns import EndFight, StartFight, sides_standing
from passado.evening.moving_on import LeaveMap, NextFight, Regroup
from passado.evening.rest import Rest
from passado.exporters import build_report
from passado.model.walls import Wall, WallKind


def test_regrouping_picks_up_weapons_and_gets_everyone_up():
    arena = ended(over=False).do(Equip(figure="ann", weapon="broadsword", place="ground"))
    arena.do(SetPosture(figure="ann", posture="prone")).do(EndFight()).do(Regroup(side="Blue"))
    ann = arena["ann"]
    assert (arena.state.dropped, ann.posture, ann.grips[0].weapon) == ((), "standing", "broadsword")


def test_walking_on_is_no_override():
    arena = ended().do(Reposition(places={"ann": Hex(9, 0)}))
    assert (arena.fight.log[-1].text, arena.fight.log[-1].kind) == ("Ann walks on.", "action")


def test_the_next_fight_counts_its_rounds_from_1_and_tires_again():
    arena = ended().do(Rest(side="Blue", minutes=10)).do(NextFight())
    assert (arena.state.fight, arena.state.fight_seconds, arena.state.round) == (2, 1, 602)
    for fp in (9, 8):
        for _ in range(11):
            arena.turn_of("ann")
        assert arena.do(EndFight())["ann"].fp == fp
        arena.do(NextFight())


def test_a_fight_that_has_only_just_ended_can_go_on():
    state = ended().do(StartFight()).state
    assert (state.fight, state.fight_seconds) == (1, 2)


def two_rooms():
    a, b, c, d = ((x, -2.4) for x in (-40, -0.6, 0.6, 40))
    arena = Arena().do(
        Build(walls=[Wall(a=a, b=b), Wall(a=b, b=c, kind=WallKind.DOOR), Wall(a=c, b=d)])
    )
    arena.add("Ann", fighter(), (0, 0)).add("Bob", fighter(), (0, -6), SOUTH, "Red")
    return arena.do(HoldBack(figures=("bob",))).start()


def test_one_who_is_not_yet_in_the_fight_joins_it_on_seeing_a_foe():
    arena = two_rooms()
    assert (sides_standing(arena.state), arena.end().state.actor.id) == (["Blue"], "ann")
    assert arena.do(SwingDoor(door=2)).end().state.actor.id == "bob"


def test_a_new_fight_with_no_foe_in_view_brings_in_the_nearest():
    arena = two_rooms().do(EndFight()).do(NextFight())
    assert sides_standing(arena.state) == ["Blue", "Red"]


def test_on_another_map_the_party_is_as_it_was_and_there_must_be_foes():
    arena = ended(hp=4, fp=3).do(LeaveMap(side="Blue"))
    assert (list(arena.state.figures), arena.state.phase) == (["ann", "cy"], "setup")
    arena.add("Di", fighter(), (0, -5), SOUTH, "Red").do(StartFight())
    assert (arena["ann"].hp, arena["ann"].fp, arena.state.fight) == (4, 3, 2)


def test_an_export_covers_one_fight_or_the_evening():
    history = ended().do(NextFight()).do(EndFight()).fight.history

    def headings(**which):
        return [s.heading for s in build_report(history, catalog.RULES, **which).sections]

    first, second = (
        ["Setup", "Round 1", "After the fight"],
        ["Fight 2", "Fight 2 · Round 1", "After the fight"],
    )
    assert (headings(fight=1), headings(fight=2), headings()) == (first, second, first + second)
    with pytest.raises(Refused, match="has 2 fights"):
        headings(fight=3)


def test_the_roster_keeps_fp_and_what_is_left_of_a_lasting_condition():
    arena = ended(hp=4, fp=3).do(Afflict(figure="ann", condition="cursed", seconds=100))
    arena.do(Rest(side="Blue", minutes=1))
    kept = Recruit.of(arena["ann"], wounds=True, state=arena.state)
    later = Arena().do(Muster(recruits=(kept,), hex=Hex(0, 0), side="Blue"))
    ann = later["ann"]
    assert (ann.hp, ann.fp, ann.conditions) == (4, 3, ["cursed"])
    # The second in which it began counts.
    assert ann.effects[0].ends.turn - ann.turns == 100 - 1 - 60


def test_those_who_walk_on_face_the_way_that_they_went():
    arena = ended().do(Reposition(places={"ann": Hex(0, 6), "cy": Hex(1, 6)}))
    assert (arena["ann"].facing, arena["cy"].facing) == (SOUTH, SOUTH)


def test_a_single_step_or_a_move_during_a_fight_turns_nobody():
    assert ended().do(Reposition(places={"ann": Hex(0, 1)}))["ann"].facing == 0
    assert ended(over=False).do(Reposition(places={"ann": Hex(0, 6)}))["ann"].facing == 0


def test_one_who_walks_round_a_corner_faces_along_the_last_stretch():
    # Down one side of a wall, round its end, and up the other side.
    arena = ended().do(Build(walls=(Wall(a=(-0.43, -30), b=(-0.43, 8)),)))
    assert arena.do(Reposition(places={"ann": Hex(-1, 3)}))["ann"].facing == 0
