"""What each released format stored still opens whole. The files beside this one are frozen."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from arena import Arena, fighter
from passado import EndTurn, Fight, Hex
from passado.duel.timeline import Advance
from passado.editions.fourth.edition import Fourth
from passado.editions.third.edition import Third
from passado.maps import read_map
from passado.storage.last_used import last_used
from passado.storage.own_conditions import own_conditions
from passado.storage.presets import own_presets
from passado.storage.roster import read_roster
from passado.storage.spell_effects import kept_effects

HERE = Path(__file__).parent
FIGHTS = sorted(f"{path.parent.name}/{path.stem}" for path in HERE.glob("*/*.passado"))


def as_told(fight):
    """What a GM would check: the log, and where and how everyone is."""
    return {
        "log": [[note.text, note.working] for note in fight.log],
        "figures": [
            [f.name, [*f.hex], f.facing, f.posture, f.hp, f.fp, f.conditions]
            for f in fight.state.figures.values()
        ],
    }


def recorded(name):
    return json.loads((HERE / f"{name}.json").read_text("utf-8"))


@pytest.fixture
def copy_of(tmp_path):
    return lambda name: shutil.copy(HERE / f"{name}.passado", tmp_path)


@pytest.fixture
def changed_rules(monkeypatch):
    """Every Dodge is 3 better, every Move is 1, and shields count double."""
    for edition in (Third, Fourth):
        dodge, shield = edition.dodge, edition.shield_bonus
        monkeypatch.setattr(edition, "dodge", lambda self, f, was=dodge: was(self, f) + 3)
        monkeypatch.setattr(edition, "shield_bonus", lambda self, f, was=shield: was(self, f) * 2)
        monkeypatch.setattr(edition, "unhindered_move", lambda self, figure: 1)
    monkeypatch.setattr(Fourth, "range_modifier", lambda self, yards: -9)


def test_they_are_all_there():
    first = "battle", "duel", "mid-attack", "third", "wrestling"
    second = "dungeon", "getaway", "monsters", "tavern"
    assert [*(f"format-1/{n}" for n in first), *(f"format-2/{n}" for n in second)] == FIGHTS


@pytest.mark.parametrize("name", FIGHTS)
def test_a_fight_reads_as_it_did_under_changed_rules(name, copy_of, changed_rules):
    with Fight.open(copy_of(name)) as fight:
        assert as_told(fight) == recorded(name)


@pytest.mark.parametrize("name", FIGHTS)
def test_a_fight_can_be_undone_to_its_start_redone_and_played_on(name, copy_of):
    with Fight.open(path := copy_of(name)) as fight:
        head = fight.history.head
        fight.go_to(0)
        fight.go_to(head)
        assert as_told(fight) == recorded(name)
        fight.choose() if fight.question else fight.do(
            EndTurn() if fight.state.actor else Advance()
        )
        assert fight.history.head > head and Fight.read(path).state == fight.state


def test_the_open_question_is_asked_again(copy_of):
    with Fight.open(copy_of("format-1/mid-attack")) as fight:
        assert (fight.question.key, fight.outdated) == ("defense", False)


def test_an_attack_that_would_now_go_otherwise_keeps_its_record(copy_of, changed_rules):
    with Fight.open(copy_of("format-1/mid-attack")) as fight:
        assert (fight.question, fight.outdated) == (None, True)
        assert "shoots at" in fight.log[-2].text


def test_a_fight_keeps_its_rules_when_their_preset_gains_one(copy_of):
    stored, today = Fight.read(copy_of("format-1/battle")).state.rules, Fight.new().state.rules
    assert stored.name == today.name == "Swashbuckling"
    assert set(today.options) - set(stored.options) == {"dodge-and-drop"}


def test_a_rule_that_raises_in_the_replay_is_logged(copy_of, monkeypatch, caplog):
    monkeypatch.setattr(Fourth, "range_modifier", lambda self, yards: 1 / 0)
    with Fight.open(copy_of("format-1/mid-attack")) as fight:
        assert fight.outdated and "ZeroDivisionError" in caplog.text


def as_format_1(fight, path):
    """Stores a fight as format 1 did, in which real dice alone made a player's figure."""
    fight.save_as(path)
    fight.close()
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA user_version = 1")
    return Fight.read(path)


@pytest.mark.parametrize(("marked", "players"), [(False, "Ann Bob Orc"), (True, "Ann Bob")])
def test_a_figure_that_a_player_rolled_for_is_still_a_players(tmp_path, marked, players):
    arena = Arena().add("Ann", fighter(), (0, 0), player=marked)
    arena.add("Bob", fighter(), (1, 0), player=False)
    arena.add("Orc", fighter(), (0, -3), side="Red", player=False)
    figures = as_format_1(arena.start().fight, tmp_path / "old.passado").state.figures.values()
    assert [figure.name for figure in figures if figure.tag.player] == players.split()
    assert all(figure.tag.player_rolls for figure in figures)


def test_a_roster_presets_and_a_map(data_folder):
    shutil.copytree(HERE / "format-1" / "home", data_folder)
    roster = read_roster()
    assert [(m.name, m.injury, m.in_party) for m in roster.members] == [
        ("Drake", 0, False),
        ("Knight", 3, True),
    ]
    assert (roster.members[0].sheet.hexes, roster.gear[0].name) == (7, "Boat hook")
    assert own_presets()["Ours"].options == ("dash",)
    field = read_map(data_folder / "cellar.passadomap").battlefield
    assert (len(field.walls), field.picture.width) == (3, 120)


def test_a_data_folder_of_format_2(data_folder):
    shutil.copytree(HERE / "format-2" / "home", data_folder)
    assert [(m.name, m.fatigue, m.sheet.drawing) for m in read_roster().members] == [
        ("Dragon", 0, ""),
        ("Tamsin", 2, "hooded"),
    ]
    assert own_presets()["Ours"].options == last_used().rules.options == ("dash",)
    assert own_conditions()["Cursed"].attack == -2
    assert kept_effects()["bless"].modifiers == {"attack": 1}
    field = read_map(data_folder / "crypt.passadomap").battlefield
    assert len(field.lights) == 1 and field.darkness == {Hex(0, 0): 7}
