"""Jean-Luc's escape in "Building Better Battles", with every die left to Passado."""

import pytest

from passado import Attack, ChooseManeuver, EndTurn, Flee, Hex, Mount, Move
from passado.examples import example
from passado.views.ending import ending

BRAVOS = ["bravo-1", "bravo-2", "bravo-3", "bravo-4"]


def play(fight, *commands):
    for command in (*commands, EndTurn()):
        fight.do(command)
        while fight.question:
            fight.choose()


def rolls(fight, key):
    made = [note.roll for note in fight.log if note.roll and note.roll.id.startswith(f"{key}#")]
    return [(roll.target.value, roll.total) for roll in made]


@pytest.fixture
def swept():
    fight = example("getaway")
    play(fight, ChooseManeuver(maneuver="all-out-defense:sweep"))
    for bravo in BRAVOS:
        assert fight.state.actor.id == bravo
        play(fight, Attack(foe="jean-luc"))
    play(fight, ChooseManeuver(maneuver="aim", choice="jean-luc"))
    return fight


def test_three_blades_are_swept_aside_and_the_fourth_scratches(swept):
    (skill, first), *others = rolls(swept, "attack")
    assert skill == 12
    assert 13 <= first <= 16
    assert others == [(13, 10), (13, 12), (14, 8)]
    assert rolls(swept, "sweep") == [(12, 8)]
    unready = ["unready" in swept.state[bravo].conditions for bravo in BRAVOS]
    assert unready == [True, True, True, False]
    assert swept.state["jean-luc"].hp == 11 - 2
    assert not rolls(swept, "knockdown")
    assert not [note for note in swept.log if note.secret]


def test_he_turns_runs_is_missed_at_9_sprints_and_rides_away(swept):
    fight = swept
    fight.do(Move(waypoints=(Hex(0, 3),)))
    path = [(stride.kind, stride.cost) for stride in fight.state.turn.path]
    assert path == [("turn", 1)] * 2 + [("forward", 1)] * 3
    play(fight)
    for _ in range(3):
        play(fight, ChooseManeuver(maneuver="ready", choice="ready:smallsword"))
    assert not any("unready" in fight.state[bravo].conditions for bravo in BRAVOS)

    play(fight, Move(waypoints=(Hex(0, 2),)), Attack(foe="jean-luc", maneuver="move-and-attack"))
    assert rolls(fight, "attack")[4:] == [(9, 11)]
    play(fight, ChooseManeuver(maneuver="aim", choice="jean-luc"))

    fight.do(Move(waypoints=(Hex(0, 3 + 6 + 1),)))
    assert fight.question is None
    assert (fight.state["jean-luc"].hex, fight.state["jean-luc"].fp) == (Hex(0, 10), 12)
    assert "sprints 7 hexes" in fight.log[-1].text

    play(fight, Mount(mount="horse", leap=True))
    assert fight.state["jean-luc"].mount == "horse"
    while fight.state.actor.id != "jean-luc":
        play(fight)
    fight.do(Flee(toward=Hex(2, 13)))
    assert ending(fight.state).title == "Blue gets away"
