"""Getting on and off, and moving as one."""

import pytest

from arena import Arena, fighter
from passado import Dismount, Fight, Flee, Hex, Mount, Refused
from passado.combat.gm.conditions import Afflict, GiveCondition, Relieve
from passado.combat.gm.setup import Paint, RemoveFigure, Reposition
from passado.combat.sequence.turns import sides_standing
from passado.player_view.public_figure import public_copy
from passado.tactics import suggest
from stable import horse, paddock, rider
from terrain import band, route


def test_a_leap_astride_is_shown_on_the_path_and_takes_one_turn():
    arena = paddock(mounted=False)
    assert "Leaps astride Horse: Riding 12, 74%, or falls a yard" in route(arena, (0, 10)).remarks
    arena.do(Mount(mount="horse", leap=True), mount=12)
    assert (arena["ann"].mount, arena["ann"].hex) == ("horse", (0, 10))
    with pytest.raises(Refused):
        arena.move((0, 8))
    assert arena.end().state.actor.id == "bob"


def test_a_leap_without_stirrups_is_at_3_less_and_a_failure_falls():
    arena = paddock(mounted=False).do(GiveCondition(figure="horse", option="bareback"))
    arena.do(Mount(mount="horse", leap=True), mount=10)
    assert (arena.targets("mount"), arena["ann"].mount, arena["ann"].posture) == (
        [9],
        None,
        "prone",
    )


def test_mounting_with_no_roll_takes_two_turns():
    arena = paddock(mounted=False).do(Mount(mount="horse"))
    assert arena["ann"].mount is None
    assert arena.turn_of("ann")["ann"].mount == "horse"
    with pytest.raises(Refused, match="Change Posture"):
        arena.move((0, 8))


def test_a_man_is_no_mount():
    with pytest.raises(Refused, match="Bob cannot carry Ann"):
        paddock(mounted=False).do(Mount(mount="bob"))


def test_the_pair_moves_at_the_mounts_move_whatever_the_riders_maneuver():
    arena = paddock(mount=horse(move=8)).maneuver("all-out-defense:dodge").move((0, 2))
    assert arena["horse"].hexes == ((0, 1), (0, 2), (0, 3))
    with pytest.raises(Refused, match="allows 8"):
        arena.move((0, 1))
    arena.fight.undo()
    assert (arena["ann"].hex, arena["horse"].hex) == ((0, 10), (0, 9))


def test_at_riding_12_and_speed_12_an_early_turn_is_at_14_and_braking_by_10_at_13():
    # Riding 11, with stirrups and both hands on the reins.
    arena = paddock(rider(riding=11)).move((0, 4)).turn_of("ann")
    arena.move((1, 3), (1, -8), control=14).turn_of("ann")
    arena.move((1, -10)).end(slow_down="brake", control=13)
    assert arena.targets("control") == [14, 13]


def test_dismounting_is_safe_only_after_a_step_at_most():
    arena = paddock().move((0, 9)).do(Dismount())
    assert (arena["ann"].mount, arena["horse"].rider, arena["ann"].posture) == (
        None,
        None,
        "standing",
    )
    assert arena["ann"].hex not in arena["horse"].hexes
    assert "drops 2 yards" in paddock().move((0, 6)).do(Dismount(), land=17).story


@pytest.mark.parametrize(("traits", "rolls"), [("Combat Reflexes", {}), ("Fit", {"riding": 12})])
def test_a_ridden_horse_jumps_a_pit(traits, rolls):
    pit = Arena().do(Paint(hexes=band(6), terrain="pit"))
    arena = paddock(mount=horse(move=8, traits=traits), arena=pit).move((0, 5), jump=9, **rolls)
    assert (arena["ann"].hex, arena["ann"].mount) == ((0, 5), "horse")
    assert arena.targets("riding") == [12 + 1 - 3 + 2] * len(rolls)


def test_a_flying_mount_carries_its_rider_and_both_fall_together():
    arena = paddock(mount=horse(traits="Flight (Winged)")).move((0, 5), altitude=4)
    assert (arena["ann"].altitude, arena["horse"].altitude) == (4, 4)
    arena.do(Afflict(figure="horse", condition="stunned"))
    while arena.question:
        arena.fight.roll(8)
    assert "Horse falls 4 yards" in arena.story
    assert "Ann falls 5 yards" in arena.story


def test_a_flying_mount_keeps_level_and_pays_only_for_its_own_climb():
    arena = paddock(mount=horse(traits="Flight (Winged)")).move(altitude=1)
    assert (arena["horse"].altitude, len(arena.state.turn.path)) == (1, 1)
    arena.turn_of("ann").move((0, 6))
    assert arena["horse"].altitude == 1
    assert sum(stride.cost for stride in arena.state.turn.path) == 4


def test_a_riders_run_to_the_saddle_gives_the_mount_no_speed():
    arena = Arena().add("Ann", rider(), (0, 15)).add("Horse", horse(move=4), (0, 8))
    arena.add("Bob", fighter(), (8, 0), side="Red").start()
    arena.do(Mount(mount="horse", leap=True), mount=10).turn_of("ann")
    with pytest.raises(Refused, match="allows 4"):
        arena.move((0, 4))


def test_both_flee_and_both_come_back():
    arena = paddock().do(Reposition(places={"ann": (0, -13)})).do(Flee(toward=Hex(0, -17)))
    assert (arena["ann"].fled, arena["horse"].fled) == (True, True)
    arena.do(Relieve(figure="ann", condition="fled"))
    assert (arena["horse"].fled, arena["ann"].mount) == (False, "horse")


def test_a_rider_whose_mount_is_removed_is_on_foot():
    assert paddock().do(RemoveFigure(figure="horse"))["ann"].mount is None


def test_a_saved_fight_and_the_players_view_keep_the_rider(tmp_path):
    arena = paddock()
    with arena.fight as fight:
        fight.save_as(tmp_path / "ride.passado")
    assert public_copy(Fight.read(tmp_path / "ride.passado").state["ann"], 4).mount == "horse"


def test_the_players_see_a_horse_and_none_of_its_traits():
    seen = public_copy(paddock()["horse"], 4).sheet
    assert seen.drawing == "horse"
    assert not seen.traits


def test_a_riderless_horse_keeps_no_fight_going_and_is_left_alone():
    arena = Arena().add("Bob", fighter("Broadsword"), (0, 0), side="Red")
    arena.add("Horse", horse(), (0, -1), side="Gray").add("Ann", fighter(), (0, 9)).start()
    assert sides_standing(arena.state) == ["Red", "Blue"]
    assert suggest(arena.game).foe == "ann"
    assert arena.end().state.actor.id == "ann"


def test_a_horse_with_a_foe_of_its_own_fights():
    arena = Arena().add("Bob", fighter(), (0, 0), side="Red").add("Horse", horse(), (0, -3))
    assert arena.start().end().state.actor.id == "horse"
