"""A note carries its public sentence, and the figures that it mentions."""

import re
from contextlib import suppress

import pytest

from arena import SOUTH, Arena, fighter
from passado import Refused
from passado.combat.gm.overrides import Retag
from passado.player_view.format_1_notes import upgraded
from passado.player_view.public_log import LogFilter
from random_play import RandomPlay


def written(text, figure, **how):
    """Ann is a player's, Orc is in sight, and Orc 2 is not."""
    arena = Arena().add("Ann", fighter(), (0, 0))
    for place, name in enumerate(("Orc", "Orc 2")):
        arena.add(name, fighter(), (place, -3), SOUTH, side="Red", player_rolls=False)
    game = arena.game
    game.note(text, figure, **how)
    (note,) = game.events
    line = LogFilter(game.state, {"ann", "orc"}).line_for(note)
    return note, line and line.text


@pytest.mark.parametrize("text", ["Orc falls 15 feet.", "Orc casts a 3d Fireball at Ann."])
def test_a_sentence_is_told_whatever_its_numbers(text):
    assert written(text, "orc")[1] == text


def test_it_records_whom_it_names_and_is_kept_back_if_one_is_unseen():
    note, told = written("Ann waves to Orc 2.", "ann")
    assert (note.mentions, told) == (("ann", "orc-2"), None)


def test_a_public_sentence_takes_the_place_of_the_gms():
    assert written("Ann wins by 3.", "ann", public="Ann wins.")[1] == "Ann wins."


@pytest.mark.parametrize(("figure", "told"), [("ann", "It loses 5 HP."), ("orc", "It is hurt.")])
def test_a_figures_own_number_is_told_only_for_a_players(figure, told):
    assert written("It loses 5 HP.", figure, for_npc="It is hurt.")[1] == told


PLAIN_TO_SEE = re.compile(
    r"\d+ (yards?|hex(es)?|shots?|pellets|fragments?|seconds?|minutes?|months?)\b|\d+:\d\d"
    r"|\d+ of the \d+|miss by 1|loses 1 (FP|Fatigue)|\+1 for"
)


@pytest.mark.parametrize("seed", range(6))
def test_no_rule_tells_an_npcs_number(seed):
    play = RandomPlay(seed, edition=3 + seed % 2, meddling=0.1)
    fight = play.fight
    for place, key in enumerate(fight.state.figures):
        fight.do(Retag(figure=key, player=False, name=chr(ord("P") + place) * 3))
    start = len(fight.log)
    for _ in range(250):
        with suppress(Refused):
            play.next_input()(fight)
    # The GM's meddling may have made a player's figure.
    everyone = {f.id: f.but(tag=f.tag.but(player=False)) for f in fight.state.everyone}
    log = LogFilter(fight.state.but(figures=everyone, removed={}), everyone)
    told = [log.line_for(note) for note in fight.log[start:]]
    named = [each for f in everyone.values() for each in (f, *f.sheet.weapons)]
    longest_first = sorted((each.name for each in named), key=len, reverse=True)
    names = re.compile("|".join(map(re.escape, longest_first)), re.IGNORECASE)
    lines = [PLAIN_TO_SEE.sub("", names.sub("", n.text)) for n in told if n and n.kind != "round"]
    assert len(lines) > 50
    assert [line for line in lines if re.search(r"\d", line)] == []


def test_a_note_of_format_1_is_given_the_same_parts():
    note, _ = written("Orc is hit in the torso, and loses 5 HP.", "orc", kind="wound")
    figures = {"orc": Arena().add("Orc", fighter(), (0, 0), player_rolls=False)["orc"]}
    old = upgraded(note.but(mentions=None), figures)
    assert (old.public, old.mentions) == ("Orc is hit in the torso.", ("orc",))
