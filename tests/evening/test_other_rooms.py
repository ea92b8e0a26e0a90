"""Who takes part in each fight of an evening."""

import pytest

from arena import SOUTH, Arena, fighter
from passado import Hex, catalog
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.edit_map import Build, SwingDoor
from passado.combat.gm.setup import Reposition
from passado.combat.sequence.joining import HoldBack, held_back
from passado.combat.sequence.turns import EndFight, StartFight
from passado.evening.moving_on import NextFight
from passado.exporters import build_report
from passado.model.walls import Wall, WallKind
from passado.views.ending import ending


def rooms(*monsters, middle=WallKind.DOOR, player=True):
    """Three rooms in a row. Ann and Bob are in the first, Cy in the second, and Di in the third."""
    a, b, c, d = ((x, -2.4) for x in (-400, -0.6, 0.6, 400))
    walls = [Wall(a=a, b=b), Wall(a=b, b=c, kind=middle), Wall(a=c, b=d)]
    arena = Arena().do(Build(walls=[*walls, Wall(a=(-400, -6.4), b=(400, -6.4))]))
    arena.add("Ann", fighter(), (0, 0), player=player)
    places = {"Bob": (0, 3), "Cy": (4, -6), "Di": (0, -8)}
    for name in monsters:
        arena.add(name, fighter(), places[name], SOUTH, "Red", player=False)
    return arena


def waiting(arena):
    return [figure.name for figure in held_back(arena.state)]


def test_foes_shut_in_other_rooms_wait_unasked_and_it_is_no_override():
    arena = rooms("Bob", "Cy", "Di").do(StartFight(by_rooms=True))
    assert waiting(arena) == ["Cy", "Di"]
    note = next(note for note in arena.fight.log if "not yet" in note.text)
    assert (note.kind, note.secret) == ("action", True)


def test_with_no_foe_at_hand_the_nearest_room_fights():
    assert waiting(rooms("Cy", "Di").do(StartFight(by_rooms=True))) == ["Di"]


@pytest.mark.parametrize("way", ["door", "window"])
def test_a_foe_out_of_sight_fights_if_it_has_a_way_in(way):
    arena = rooms("Bob", "Cy", middle=WallKind(way))
    if way == "door":
        arena.do(SwingDoor(door=2))
    assert waiting(arena.do(StartFight(by_rooms=True))) == []


def test_nobody_waits_if_there_is_no_party():
    assert waiting(rooms("Bob", "Cy", player=False).do(StartFight(by_rooms=True))) == []


def test_one_who_is_brought_in_stays_in_when_the_fight_goes_on():
    arena = rooms("Bob", "Cy").do(StartFight(by_rooms=True)).do(HoldBack(figures=("cy",), on=False))
    assert waiting(arena.do(EndFight()).do(StartFight(by_rooms=True))) == []


def test_each_fight_lists_only_those_who_took_part():
    arena = (
        rooms("Bob", "Cy", "Di")
        .do(StartFight(by_rooms=True))
        .do(Afflict(figure="bob", condition="dead"))
    )
    arena.do(EndFight()).do(NextFight()).do(EndFight())
    first, second = (build_report(arena.fight.history, catalog.RULES, fight=n) for n in (1, 2))
    assert (first.sides["Red"], second.sides["Red"]) == ("Bob", "Cy")
    assert "Cy joins the fight." in [line.text for line in second.sections[0].lines]
    assert ending(arena.state).sides[1].fates == (("Unhurt", "Cy"),)


def test_a_party_that_is_dragged_together_leaves_nobody_behind_a_wall():
    arena = (
        rooms("Bob")
        .add("Eve", fighter(), (0, -2))
        .add("Fay", fighter(), (1, 0))
        .do(StartFight(by_rooms=True))
    )
    places = {"ann": Hex(0, -2), "eve": Hex(0, -4), "fay": Hex(1, -2)}
    arena.do(EndFight()).do(Reposition(places=places))
    assert (arena["ann"].hex, arena["fay"].hex) == (places["ann"], places["fay"])
    assert arena["eve"].hex.distance(places["ann"]) == 1
    assert arena["eve"].hex.center[1] > -2.4


def test_the_foes_survivors_are_not_offered_as_the_party():
    sides = ending(rooms("Bob").do(StartFight(by_rooms=True)).do(EndFight()).state).sides
    assert [(each.side, each.can_be_kept) for each in sides] == [("Blue", True), ("Red", False)]
