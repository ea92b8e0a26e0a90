"""No secret reaches the players' view or their export."""

import re
from contextlib import suppress

import pytest

from arena import SOUTH, Arena, fighter
from passado import AddFigure, Attack, Hex, Refused, Remark, StartFight
from passado.catalog import RULES
from passado.combat.gm.called_rolls import CalledRoll, CallForRoll
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.edit_map import Build, SwingDoor, WriteLabel
from passado.combat.gm.fog import Reveal
from passado.combat.gm.overrides import Retag
from passado.combat.gm.setup import Paint, Retitle
from passado.combat.gm.turn_order import Reorder
from passado.combat.sequence.joining import HoldBack
from passado.combat.sequence.surprise import Surprise
from passado.conditions.close_combat import own_half
from passado.duel.commands import Banter
from passado.duel.timeline import SetDeadline
from passado.engine.rolls import Throw
from passado.exporters import build_report, to_csv, to_html, to_json, to_markdown, to_text
from passado.model.battlefield import Terrain, Veil
from passado.model.effect import Effect
from passado.model.events import EffectsChanged, Note, RollRecord
from passado.model.state import Rules
from passado.model.target import Target
from passado.model.walls import Wall, WallKind
from passado.options.concentrated_defense import SetGuard
from passado.player_view.party_memory import PartyMemory
from random_play import RandomPlay
from recorded import record

NPC = {"side": "Red", "player_rolls": False}


def exports(history):
    report = build_report(history, RULES, players=True)
    return [write(report) for write in (to_markdown, to_html, to_text, to_csv, to_json)]


def witnessed(history):
    memory = PartyMemory()
    memory.follow(history)
    return memory


def told(arena, lines):
    return [(note.text, note.working) for note in witnessed(arena.fight.history).log[-lines:]]


def skirmish(secrets):
    """The same to the eye, with secrets or without."""
    arena = Arena("concentrated-defense")
    door = Wall(a=(-1, -9.5), b=(1, -9.5), kind=WallKind.DOOR)
    arena.do(Build(walls=(Wall(a=(-30, -4.5), b=(30, -4.5)),)))
    arena.add("Ann", fighter("Broadsword", skill=14, st=13, hp=30), (0, 0))
    scores = {"skill": 15, "hp": 47, "fp": 19, "iq": 7} if secrets else {"skill": 13, "hp": 40}
    arena.add("Orc", fighter("Shortsword", **scores), (0, -1), SOUTH, **NPC)
    if secrets:
        arena.add("Wraith", fighter(), (3, 0), **NPC).do(Retag(figure="wraith", hidden=True))
        arena.add("Ogre", fighter(), (0, -8), side="Green", player_rolls=False)
        arena.do(SetGuard(figure="orc", area="head", bonus=1)).do(Build(walls=(door,)))
    arena.do(Reorder(order=tuple(arena.state.figures))).do(StartFight())
    if secrets:
        arena.do(Remark(text="The ogre stirs.", secret=True))
        arena.do(HoldBack(figures=("ogre",), on=False))
        arena.do(Paint(hexes=(Hex(2, -9),), terrain=Terrain.PIT))
        arena.do(SwingDoor(door=max(arena.state.battlefield.walls)))
    arena.attack("orc", attack=9)
    arena.fight.choose("dodge", 13 + secrets)
    arena.answer(damage=5).end()
    arena.fight.do(Attack(foe="ann"), 15 + secrets)
    arena.end()
    if secrets:
        arena.move((3, 1)).end().move((1, -8)).end()
    return arena


def test_fights_that_differ_only_in_secrets_look_the_same():
    plain, secret = (skirmish(secrets).fight.history for secrets in (False, True))
    assert witnessed(secret).log == witnessed(plain).log
    assert any("Orc is hit" in note.text for note in witnessed(plain).log)
    mine, theirs = witnessed(secret).view, witnessed(plain).view
    assert mine == theirs
    assert exports(secret) == exports(plain)
    assert not re.search("Wraith|Ogre", "".join(exports(secret)), re.IGNORECASE)


@pytest.mark.parametrize("seed", range(4))
def test_random_fights_keep_marked_names_and_numbers(seed):
    play = RandomPlay(seed, edition=4 - seed % 2, meddling=0)
    fight = play.fight
    for figure in fight.state.figures.values():
        fight.do(Retag(figure=figure.id, player=figure.side == "Blue", player_rolls=False))
    giant = fighter("Broadsword", skill=777, hp=7777, fp=7777, st=12)
    fight.do(AddFigure(sheet=giant, name="Giant", side="Red", hex=Hex(1, 1)))
    fight.do(Reveal(veil=Veil.HIDDEN))
    fight.do(AddFigure(sheet=fighter("Spear"), name="Xyzzy", side="Red", hex=Hex(0, 1)))
    fight.do(Retag(figure="xyzzy", hidden=True))
    fight.do(Reveal())
    memory = PartyMemory()
    for _ in range(150):
        with suppress(Refused):
            play.next_input()(fight)
        # An attack breaks cover.
        while not fight.state["xyzzy"].tag.hidden:
            fight.undo()
        memory.follow(fight.history)
        assert "xyzzy" not in repr(memory.view.state.but(battlefield=None)).lower()
    assert "Xyzzy" in "".join(note.text for note in fight.log)
    assert len(memory.log) > 30
    for text in (repr(memory.view), repr(memory.log), *exports(fight.history)):
        text = re.sub(r"<style>.*</style>", "", text, flags=re.DOTALL)
        # Lower numbers can be a hero's own, since a slam by the giant does some 700 damage.
        assert not re.search(r"(?i)xyzzy|\b7[5-9]\d\d?\b", text)


def face_off():
    arena = Arena().add("Ann", fighter("Broadsword", skill=14, st=13), (0, 0))
    return arena.add("Orc", fighter("Shortsword", hp=20), (0, -1), SOUTH, **NPC).start()


def test_players_see_their_own_numbers_and_a_word_for_the_rest():
    arena = face_off().attack("orc", attack=9)
    arena.fight.choose("dodge", 15)
    arena.answer(damage=5)
    swing, dodge, wound = told(arena, 3)
    assert swing[1] == "Broadsword 14, rolls 9: made by 5"
    assert dodge[1] == ""
    assert wound == ("Orc is hit in the torso.", "2d rolls 5")
    ann, orc = build_report(arena.fight.history, RULES, players=True).fighters
    assert (ann.hp, orc.hp, orc.conditions) == (13, None, ("wounded",))


def test_an_unseen_attacker_is_someone_even_once_it_is_seen():
    arena = face_off().do(Reveal(veil=Veil.HIDDEN)).end()
    arena.fight.do(Attack(foe="ann"), 15)
    arena.do(Reveal())
    assert [text for text, _ in told(arena, 4)] == [
        "Someone’s turn.",
        "Someone attacks Ann, and misses.",
        "Orc’s turn.",
        "Orc comes into view.",
    ]


def test_a_player_sees_its_own_guard_in_its_working():
    arena = Arena("concentrated-defense").add("Ann", fighter("Broadsword", skill=14), (0, 0))
    arena.add("Orc", fighter("Shortsword"), (0, -1), SOUTH, **NPC).start()
    arena.do(SetGuard(figure="ann", area="torso", bonus=2)).end()
    arena.fight.do(Attack(foe="ann"), 9)
    arena.fight.choose("dodge", 9)
    assert told(arena, 1)[0][1] == "Dodge 8 + 2 guarding the torso = 10, rolls 9: made by 1"


def _roll(by, target):
    return RollRecord(id="new#1", dice="3d", total=9, target=target, by=by)


@pytest.mark.parametrize(
    ("note", "heard"),
    [
        (Note(text="Something stirs in the cellar."), None),
        (Note(text="The Red side wavers, at Will 9."), "The Red side wavers."),
        (Note(text="The Red side looks to Imp 2."), None),
        (Note(text="In a minute: help for the Red side.", kind="gm"), None),
        (Note(text="The Red side gets help.", kind="turn"), None),
        (Note(text="Orc has ST 17.", figure="orc"), None),
        (Note(text="Orc heaves, at ST 17, and wins.", figure="orc"), "Orc heaves, and wins."),
        (Note(text="Ann is thrown: 17 beats 11.", figure="ann"), "Ann is thrown."),
        (Note(text="Ann takes 5 HP from Orc.", figure="ann"), None),
        (Note(text="Orc growls.", working="Will 17", rows=(("Will", "17"),)), "Orc growls."),
        (Note(text="Ann slips.", figure="ann", working="against Judo 17"), "Ann slips."),
        (Note(text="Orc runs 5 yards.", figure="orc"), "Orc runs 5 yards."),
        (Note(text="Orc winks at Imp 2.", figure="orc"), None),
        (Note(text="Imp 2 takes aim at Ann."), None),
        (Note(text="Imp 2 takes aim at Ann.", figure="imp-2"), None),
        (Note(text="The GM sets a trap for Orc.", figure="orc", kind="gm"), None),
        (Note(text="Orc loses 7 HP.", figure="orc", kind="wound"), "Orc is hurt."),
        (
            Note(text="Ann is held.", figure="ann", roll=_roll("orc", Target(name="ST", base=17))),
            "Ann is held.",
        ),
        (
            Note(text="Ann ducks Imp 2’s net.", figure="ann", roll=_roll(None, None)),
            "Ann ducks someone’s net.",
        ),
    ],
)
def test_a_line_that_was_stored_with_no_public_sentence(note, heard):
    arena = face_off().add("Imp 2", fighter(), (3, 0), **NPC).do(Retag(figure="imp-2", hidden=True))
    before = len(witnessed(arena.fight.history).log)
    record(arena.fight.history, note)
    lines = witnessed(arena.fight.history).log[before:]
    assert [(n.text, n.working, n.roll, n.rows) for n in lines] == [(heard, "", None, ())] * bool(
        heard
    )


def test_an_effect_that_a_new_rule_might_give_is_not_shown():
    history = face_off().fight.history
    effects = (
        Effect(kind="curse", label="cursed"),
        Effect(kind="aiming", label="aiming +3", data={"at": 1}),
    )
    record(history, EffectsChanged(figure="orc", effects=effects))
    assert witnessed(history).view.state["orc"].effects == (Effect(kind="aiming", label="aiming"),)


def test_a_condition_does_not_name_someone_unseen():
    history = face_off().do(Retag(figure="orc", hidden=True)).fight.history
    record(
        history, EffectsChanged(figure="ann", effects=(Effect(kind="held", label="held by Orc"),))
    )
    assert witnessed(history).view.state["ann"].conditions == ["held by someone"]


def test_a_big_figure_and_a_grapple_are_seen_as_they_are():
    arena = face_off().add("Wyrm", fighter().but(hexes=4), (4, -2), **NPC)
    arena.attack("orc", technique="grapple", attack=9).fight.choose("dodge", 16)
    state = witnessed(arena.fight.history).view.state
    assert len(state["wyrm"].hexes) == 4
    assert state["wyrm"].hexes == arena["wyrm"].hexes
    assert "torso held by Ann" in state["orc"].conditions
    assert own_half(state["orc"]) == own_half(arena["orc"]) == 0


def of_sides(arena):
    return [note.text for note in witnessed(arena.fight.history).log if " side" in note.text]


@pytest.mark.parametrize(
    ("side", "hidden", "lines"),
    [
        ("Red", False, ["The Red side is taken by surprise."]),
        ("Red", True, []),
        ("Blue", True, ["The Blue side is taken by surprise."]),
    ],
)
def test_total_surprise_is_told_of_a_side_in_sight_without_its_length(side, hidden, lines):
    arena = face_off().do(Retag(figure="orc", hidden=hidden)).do(Surprise(side=side))
    assert of_sides(arena) == lines
    assert not any(note.roll or note.working for note in witnessed(arena.fight.history).log)


@pytest.mark.parametrize(
    ("red", "hidden", "lines"),
    [
        (1, False, ["The Red side is caught off guard."]),
        (3, False, ["Nobody is caught off guard on the Blue side or the Red side."]),
        (1, True, []),
        (3, True, []),
    ],
)
def test_partial_surprise_does_not_hint_at_an_unseen_side(red, hidden, lines):
    arena = face_off().do(Retag(figure="orc", hidden=hidden)).do(Surprise())
    arena.fight.revise("initiative#1", 3)
    arena.fight.revise("initiative#2", red)
    assert of_sides(arena) == lines


@pytest.mark.parametrize("hidden", [False, True])
def test_a_surprise_in_the_setup_is_told_as_the_fight_begins(hidden):
    arena = Arena().add("Ann", fighter(), (0, 0)).add("Orc", fighter(), (0, -3), **NPC)
    arena.do(Retag(figure="orc", hidden=hidden)).do(Surprise(side="Red"))
    assert of_sides(arena) == []
    assert of_sides(arena.start()) == ["The Red side is caught off guard."] * (not hidden)


def ambush(title=None):
    """Two orcs are in sight. A third and a wraith are hidden."""
    arena = Arena().add("Ann", fighter(), (0, 0))
    for place, name in enumerate(("Orc 1", "Orc 2", "Orc 3", "Wraith")):
        arena.add(name, fighter().but(name=name.split()[0]), (place, -4), **NPC)
    arena.do(Retag(figure="orc-3", hidden=True)).do(Retag(figure="wraith", hidden=True))
    return (arena.do(Retitle(title=title)) if title else arena).start()


def title_of(arena):
    return witnessed(arena.fight.history).view.state.title


def test_the_automatic_title_counts_only_those_who_have_been_met():
    arena = ambush()
    assert arena.state.title == "Ann against 3 × Orc and Wraith"
    assert title_of(arena) == "Ann against 2 × Orc"
    arena.do(Retag(figure="wraith", hidden=False))
    assert title_of(arena) == "Ann against 2 × Orc and Wraith"
    arena.do(Retitle(title=f"{arena.state.title} (copy)")).do(Retag(figure="wraith", hidden=True))
    assert title_of(arena) == "Ann against 2 × Orc and Wraith"


@pytest.mark.parametrize("title", ["Ann against the world", "An assassin on the roof", "Ford"])
def test_a_title_that_the_gm_typed_is_never_shown(title):
    assert title_of(arena := ambush(title)) == "Ann against 2 × Orc"
    assert title not in "".join(exports(arena.fight.history))


def test_nor_is_the_name_that_the_gm_gave_the_rules():
    arena = Arena(rules=Rules(name="Assassin night")).add("Ann", fighter(), (0, 0))
    assert "Assassin" not in "".join(exports(arena.fight.history))


@pytest.mark.parametrize(
    "typed",
    [
        Remark(text="!xyzzy"),
        Remark(text="  ! xyzzy"),
        Afflict(figure="ann", condition="!xyzzy, plugh", attack=-2, defense=-1, rolls=-1),
        CallForRoll(
            effort=CalledRoll(figure="ann", skill="HT", dice=Throw(total=9)), purpose="!xyzzy"
        ),
        SetDeadline(words="!xyzzy finds Ann", seconds=1),
        SetDeadline(words="xyzzy finds Ann", seconds=1),
        Banter(figure="orc", words="!xyzzy"),
        WriteLabel(at=(1, 1), text=" !xyzzy"),
        Retag(figure="orc", name="!xyzzy"),
        Retag(figure="ann", name="!xyzzy"),
        Retag(figure="orc", side="!xyzzy"),
    ],
    ids=lambda command: command.kind,
)
def test_whatever_starts_with_an_exclamation_mark_is_the_gms_alone(typed):
    arena = face_off().do(typed).attack("orc", attack=16).end()
    arena.fight.do(Attack(foe="ann"), 9)
    arena.fight.choose("dodge", 5)
    arena.end()
    assert "xyzzy" in arena.story
    memory = witnessed(arena.fight.history)
    assert any("dodges" in note.text for note in memory.log)
    everything = repr(memory.view), repr(memory.log), *exports(arena.fight.history)
    assert not re.search("xyzzy|plugh", "".join(everything))
