"""Flight and altitude."""

import pytest

from arena import SOUTH, Arena, duel, fighter
from monsters import victim
from passado import Hex, Refused
from passado.combat.attacks.areas import Area
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.overrides import SetAltitude, SetPosture
from passado.combat.gm.setup import Reposition
from passado.combat.maneuvers.posture import Shift
from passado.dice import Dice
from passado.model.figure import Posture
from passado.model.sheet import Damage
from passado.tactics import suggest
from terrain import band, course, route


def flyer(*gear, flight="Flight (Winged)", **traits):
    return fighter(*gear, basic_speed=6.25, hp=40, traits={flight: 1, **traits})


def spent(arena):
    return sum(stride.cost for stride in arena.state.turn.path)


@pytest.mark.plays("flight")
def test_speed_6_25_flies_at_12_and_8_yards_along_and_4_up_cost_10():
    arena = course(flyer()).move((0, -8), altitude=4)
    assert (arena["ann"].hex, arena["ann"].altitude, spent(arena)) == ((0, -8), 4, 10)
    assert "Ann flies 8 hexes" in arena.story
    with pytest.raises(Refused, match="allows 12"):
        arena.move((0, -11))


@pytest.mark.plays("increased-air-move", "decreased-air-move")
@pytest.mark.parametrize(
    ("trait", "move"), [("Increased Air Move", 14), ("Decreased Air Move", 10)]
)
def test_air_move_can_be_changed(trait, move):
    arena = course(flyer(**{trait: 2})).move(altitude=move)
    with pytest.raises(Refused):
        arena.move(altitude=move + 2)


def test_one_who_cannot_fly_is_told_so():
    with pytest.raises(Refused, match="Ann cannot fly"):
        course().move((0, -2), altitude=1)


def test_a_drag_that_cannot_be_walked_is_flown_and_lands():
    ann = course(flyer(), pit=band(-2, -3, -4)).move((0, -6))["ann"]
    assert (ann.hex, ann.altitude, ann.hp) == ((0, -6), 0, 40)


def test_it_keeps_level_over_a_drop():
    arena = course(flyer(), feet={-9: band(-3, -4)}).move(altitude=2).move((0, -4))
    assert arena["ann"].altitude == 5


def test_it_passes_over_a_foe_with_no_evading_and_the_foe_passes_under():
    arena = course(flyer()).do(Reposition(places={"bob": (0, -2)})).move((0, -4), altitude=3)
    assert (arena.asking, arena["ann"].hex) == (None, (0, -4))
    arena.do(Reposition(places={"ann": (0, 0)})).end().move((0, 1))
    assert (arena.asking, arena["bob"].hex, spent(arena)) == (None, (0, 1), 3)


def test_a_sword_reaches_a_flyer_2_yards_up_but_not_3():
    def below(altitude):
        arena = course(flyer()).do(Reposition(places={"bob": (0, -1)}))
        return arena.do(SetAltitude(figure="ann", yards=altitude)).end()

    assert below(2).attack("ann", location="leg").asking == "attack"
    with pytest.raises(Refused):
        below(3).attack("ann", location="leg")


@pytest.mark.parametrize(("flight", "altitude"), [("Flight (Winged)", 0), ("Flight", 4)])
def test_stun_brings_down_a_winged_flyer(flight, altitude):
    arena = course(flyer(flight=flight)).move(altitude=4).end()
    arena.do(Afflict(figure="ann", condition="stunned"))
    assert arena["ann"].altitude == altitude
    assert ("Ann falls 4 yards" in arena.story) is (altitude == 0)


def test_one_that_cannot_hover_stalls_under_a_quarter_of_its_speed():
    soaring = flyer(flight="Flight (Winged; Cannot Hover)")
    assert course(soaring).move((0, -3), altitude=1).end().asking is None
    arena = course(soaring).move((0, -2), altitude=1).end(stall=7)
    assert (arena.targets("stall"), arena["ann"].altitude) == ([6], 0)


def test_a_suggestion_flies_over_the_foe_to_its_back():
    arena = Arena().add("Ann", flyer("Broadsword"), (0, 0), player_rolls=False)
    arena.add("Bob", fighter("Broadsword"), (0, -6), SOUTH, side="Red").start()
    move = suggest(arena.game).commands[0]
    assert (move.waypoints, move.altitude) == (((0, -7),), 1)


@pytest.mark.parametrize(("altitude", "share"), [(0, 1 / 3), (3, 1 / 9), (5, 0)])
def test_altitude_counts_in_a_blast(altitude, share):
    arena = course(flyer()).do(SetAltitude(figure="ann", yards=altitude))
    blast = Area("blast", Hex(0, -1), Damage(dice=Dice(2), type="cr"))
    assert blast.share(arena.state, arena["ann"]) == share


@pytest.mark.plays("no-legs")
@pytest.mark.parametrize(
    ("kind", "on_land", "in_water"), [("Slithers", 5, 1), ("Semi-Aquatic", 1, 5), ("Aquatic", 0, 5)]
)
def test_how_far_a_body_with_no_legs_goes(kind, on_land, in_water):
    def farthest(**terrain):
        arena = course(fighter(traits=[f"No Legs ({kind})"]), **terrain)
        return sum(not route(arena, (0, -yards)).refusal for yards in range(1, 7))

    assert (farthest(), farthest(deep_water=band(*range(-7, 1)))) == (on_land, in_water)


def test_an_aerial_body_flies_and_never_walks():
    arena = course(flyer(**{"No Legs (Aerial)": 1})).move((0, -2))
    assert "Ann flies 2 hexes" in arena.story


def hovering(*options, edition=4):
    arena = duel(flyer(), fighter("Broadsword"), *options, edition=edition)
    return arena.do(SetAltitude(figure="ann", yards=1))


@pytest.mark.parametrize("edition", [3, 4])
def test_a_kick_that_misses_in_the_air_risks_no_fall(edition):
    arena = hovering(edition=edition).attack("bob", weapon="kick", attack=14)
    assert "and misses" in arena.story
    assert (arena.asking, arena["ann"].altitude, arena["ann"].posture) == (None, 1, "standing")


def test_a_fumbled_dodge_brings_a_flyer_down_within_the_attack():
    arena = (
        duel(flyer().but(armor=victim(dr=9).armor), fighter("Broadsword"))
        .do(SetAltitude(figure="ann", yards=1))
        .end()
    )
    arena.attack("ann", attack=8, defense=("dodge", 18), damage=3)
    assert (arena["ann"].altitude, arena.state.actor.id) == (0, "bob")
    assert "takes no harm" in arena.story.partition("Ann falls 1 yard")[0]
    assert "Ann falls 1 yard" in arena.story


@pytest.mark.parametrize(
    "command",
    [SetPosture(figure="ann", posture=Posture.PRONE), Afflict(figure="ann", condition="stunned")],
)
def test_a_flyer_that_is_floored_with_no_injury_falls_at_once(command):
    ann = hovering().do(command)["ann"]
    assert (ann.altitude, ann.posture) == (0, "prone")


def test_it_must_land_to_change_posture():
    with pytest.raises(Refused, match="must land first"):
        hovering().maneuver("change-posture", "prone")
    with pytest.raises(Refused, match="must land first"):
        hovering().do(Shift(posture=Posture.CROUCHING))


def test_it_cannot_dodge_and_drop():
    arena = hovering("dodge-and-drop", edition=3).end().attack("ann", attack=8)
    assert [extra.reason for extra in arena.question.extras] == ["not in the air"]
