"""The players see no gap in the numbers of a kind, and use the same names as the GM."""

import random
import re
from contextlib import suppress

import pytest

from arena import Arena, fighter
from passado import Attack, EndTurn, Fight, Hex, Refused
from passado.combat.gm.add_from_roster import Muster, Recruit
from passado.combat.gm.edit_map import Build
from passado.combat.gm.overrides import Retag
from passado.combat.gm.setup import RemoveFigure, Reposition
from passado.example_index import example_names
from passado.examples import example
from passado.model.walls import Wall
from passado.player_view.party_memory import PartyMemory

ORC = Recruit(sheet=fighter("Axe").but(name="Orc"))
BEHIND = [Hex(-3, -1), Hex(-4, -1), Hex(-5, 0)]


def corner(*, player=True):
    """Four orcs, whom a wall can hide from Ann. It ends two yards north of her."""
    arena = Arena().do(Build(walls=(Wall(a=(-40, -1.4), b=(0.4, -1.4)),)))
    arena.add("Ann", fighter(hp=50), (0, 0), player_rolls=player)
    return arena.do(Muster(recruits=(ORC,) * 4, hex=Hex(3, 2), side="Red"))


def put(arena, **places):
    """Takes the first orc as `orc`, and the third as `orc_3`."""
    return arena.do(Reposition(places={k.replace("_", "-"): at for k, at in places.items()}))


def witnessed(fight, side=""):
    memory = PartyMemory(side)
    memory.follow(fight.history)
    return memory


def met(fight, side=""):
    """The orcs' names as the players know them, checked against the GM's."""
    known = {key: f.name for key, f in witnessed(fight, side).view.met.items() if key != "ann"}
    assert known == {key: fight.state[key].name for key in known}
    return sorted(known.values())


@pytest.mark.parametrize("begun", [False, True])
def test_one_that_is_left_round_a_corner_takes_the_last_number(begun):
    arena = put(corner(), orc_3=BEHIND[0])
    assert met((arena.start() if begun else arena).fight) == ["Orc 1", "Orc 2", "Orc 3"]
    assert arena["orc-3"].name == "Orc 4"


def test_so_it_does_when_the_party_is_named_only_afterward():
    arena = put(corner(player=False), orc_3=BEHIND[0]).start()
    assert met(arena.fight, "Blue") == ["Orc 1", "Orc 2", "Orc 3"]


def test_one_that_comes_out_and_strikes_does_so_under_its_new_name(tmp_path):
    arena = put(corner(), orc_2=BEHIND[1], orc_3=BEHIND[2], orc_4=Hex(0, -2)).start()
    last = max(arena.state.figures.values(), key=lambda figure: figure.name)
    arena.do(Reposition(places={last.id: Hex(0, -3)}))
    arena.turn_of(last.id).fight.do(Attack(foe="ann", maneuver="move-and-attack"), 5)
    assert (last.name, arena[last.id].name) == ("Orc 4", "Orc 2")
    assert any(note.text.startswith("Orc 2 swings") for note in witnessed(arena.fight).log)
    assert "Orc 4 swings" not in arena.story
    arena.fight.save_as(path := tmp_path / "fight.passado")
    reopened = Fight.read(path)
    arena.fight.close()
    assert (reopened.question.key, reopened.state) == ("defense", arena.state)
    reopened.undo()
    assert reopened.state[last.id].name == "Orc 4"


def test_numbers_that_count_nothing_are_left_alone():
    arena = Arena().add("Ann", fighter(), (0, 0))
    for place, name in enumerate(("Agent 86", "Agent 47")):
        arena.add(name, fighter(), (place, -3), side="Red", player_rolls=False)
    assert met(arena.start().fight) == ["Agent 47", "Agent 86"]


@pytest.mark.parametrize("name", example_names())
def test_everyone_in_an_example_can_be_met_without_a_gap(name):
    seen = {figure.name for figure in witnessed(example(name)).view.met.values()}
    for found in filter(None, (re.fullmatch(r"(.*) (\d+)", each) for each in seen)):
        assert {f"{found[1]} {n}" for n in range(2, int(found[2]))} <= seen


@pytest.mark.parametrize("seed", range(6))
def test_whatever_the_gm_does_the_numbers_come_in_order(seed):
    rng, arena = random.Random(seed), corner()
    put(arena, orc=BEHIND[0], orc_2=BEHIND[1], orc_3=BEHIND[2]).start()
    fight, spots = arena.fight, Hex(-2, 0).within(4)
    for _ in range(40):
        orc, at = rng.choice([*fight.state.figures][1:]), rng.choice(spots)
        deeds = [
            Reposition(places={orc: at}),
            Reposition(places={"ann": at}),
            Retag(figure=orc, hidden=rng.random() < 0.5),
            Muster(recruits=(ORC,) * 3, hex=at, side="Red", hidden=rng.random() < 0.3),
            RemoveFigure(figure=orc),
            EndTurn(),
        ]
        with suppress(Refused):
            fight.do(rng.choices(deeds, [4, 1, 3, 2, 0.5, 1])[0])
        numbers = sorted(int(name[4:] or 1) for name in met(fight))
        assert numbers == list(range(1, len(numbers) + 1))
    told = re.findall(r"Orc (\d+)", " ".join(note.text for note in witnessed(fight).log))
    assert max(map(int, told)) <= len(numbers)
