"""A damaged fight file gives up the steps that are still whole."""

import random
import sqlite3
from contextlib import closing

import pytest

from arena import duel, fighter
from passado import BadFile, Fight, Remark
from passado.combat.gm.overrides import SetPoints
from passado.storage.salvage import salvage
from passado_gui.files.opening import open_fight


@pytest.fixture
def path(tmp_path):
    """Two figures, and then 200 steps that each say their number."""
    fight = duel(fighter("Broadsword"), fighter(hp=300)).fight
    for number in range(100):
        fight.do(Remark(text=f"Line {number}. " + "words " * 40))
        fight.do(SetPoints(figure="bob", hp=200 - number))
    fight.save_as(path := tmp_path / "fight.passado")
    fight.close()
    return path


def spoil(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(statement)


def lines(fight):
    return [int(note.text.split()[1][:-1]) for note in fight.log if note.text.startswith("Line")]


def test_a_file_cut_in_half_gives_its_first_steps_and_is_left_alone(path):
    path.write_bytes(cut := path.read_bytes()[: path.stat().st_size // 2 + 1000])
    fight, news = open_fight(path)
    kept = lines(fight)
    assert kept == list(range(len(kept))) and len(kept) > 25
    assert "cut short" in news and path.read_bytes() == cut
    assert lines(Fight.read(fight.path)) == kept


def test_the_steps_after_a_spoiled_one_are_kept(path):
    spoil(path, "UPDATE steps SET step = '{' WHERE step LIKE '%Line 7.%'")
    fight, news = open_fight(path)
    assert lines(fight) == [n for n in range(100) if n != 7]
    assert fight.state["bob"].hp == 101
    assert "203 steps recovered, and 1 lost" in news


def test_a_figure_whose_arrival_is_lost_is_left_out(path):
    spoil(path, "DELETE FROM steps WHERE id = 2")
    fight, _ = open_fight(path)
    assert (list(fight.state.figures), fight.state.order) == (["ann"], ("ann",))
    assert len(lines(Fight.read(fight.path))) == 100


def test_a_page_of_zeros_loses_only_its_own_steps(path):
    data = bytearray(path.read_bytes())
    page = data.index(b"Line 50.") // 4096 * 4096
    data[page : page + 4096] = bytes(4096)
    path.write_bytes(data)
    assert 0 < salvage(path).lost < 15
    assert lines(open_fight(path)[0])[-1] == 99


def test_scrambled_bytes_give_a_fight_that_reopens_or_a_refusal(path):
    whole, rng, opened = path.read_bytes(), random.Random(1), 0
    for _ in range(12):
        data = bytearray(whole)
        for _ in range(rng.choice([1, 10, 100])):
            data[rng.randrange(100, len(data))] = rng.randrange(256)
        path.write_bytes(data)
        try:
            fight, _ = open_fight(path)
        except BadFile:
            continue
        with fight:
            assert Fight.read(fight.path).state == fight.state
            opened += 1
    assert opened > 8
