import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import recorded
from passado.errors import BadFile
from passado.model.events import Note
from passado.storage import is_fight_file, schema
from passado.storage.fight_file import FightFile
from passado.storage.reading import read_history
from recorded import record, skirmish


@pytest.fixture
def path(tmp_path):
    return tmp_path / "gate #1? 100% Inês.passado"


def same(one, other):
    return all(getattr(one, f) == getattr(other, f) for f in ("origin", "steps", "head", "tip"))


def script(code, path):
    """Another process, with `path` and this module's helpers at hand."""
    start = (
        "import os, sys, time\n"
        "from passado.errors import BadFile\n"
        "from passado.model.events import Note\n"
        "from passado.storage.fight_file import FightFile\n"
        "from passado.storage.reading import read_history\n"
        "from recorded import record\n"
        "path = sys.argv[1]\n"
    )
    return subprocess.Popen(
        [sys.executable, "-uc", start + code, str(path)],
        stdout=subprocess.PIPE,
        encoding="utf-8",
        cwd=Path(recorded.__file__).parent,
        env={**os.environ, "PYTHONUTF8": "1"},
    )


def test_a_fight_reopens_with_its_undone_steps_and_its_place(path):
    history = skirmish()
    file = FightFile.create(path, history)
    record(history, Note(text="One."))
    record(history, Note(text="Two."), asks=True)
    history.head -= 1
    file.save(history, history.state_at(history.head))
    file.close()

    file, loaded = FightFile.open(path)
    file.close()
    assert same(loaded, history)
    assert loaded.undone.asks
    assert is_fight_file(path)
    assert list(path.parent.iterdir()) == [path]


def test_a_save_asks_no_more_of_sqlite_in_a_long_fight(tmp_path, monkeypatch):
    connect, work = schema.connect, {}
    for length in (10, 2000):
        history = skirmish()
        for _ in range(length):
            record(history, Note(text="Again."))
        file = FightFile.create(tmp_path / f"{length}.passado", history)
        ticks = work[length] = []

        def counting(*args, ticks=ticks):
            database = connect(*args)
            database.set_progress_handler(lambda: ticks.append(1), 1)
            return database

        record(history, Note(text="Last."))
        with monkeypatch.context() as patch:
            patch.setattr(schema, "connect", counting)
            file.save(history)
        file.close()
    assert 0 < len(work[2000]) == len(work[10])


def test_create_overwrites_only_when_told(path):
    path.write_text("precious")
    with pytest.raises(BadFile, match="already exists"):
        FightFile.create(path, skirmish())
    assert path.read_text() == "precious"
    FightFile.create(path, skirmish(), overwrite=True).close()
    assert same(read_history(path), skirmish())


def test_create_makes_no_folder_and_replaces_none(tmp_path):
    with pytest.raises(BadFile, match="folder does not exist"):
        FightFile.create(tmp_path / "typo" / "a.passado", skirmish())
    assert not list(tmp_path.iterdir())
    (tmp_path / "a.passado").mkdir()
    with pytest.raises(BadFile, match="is a folder"):
        FightFile.create(tmp_path / "a.passado", skirmish(), overwrite=True)


def test_a_fight_has_one_writer_and_any_number_of_readers(path):
    file = FightFile.create(path, skirmish())
    with pytest.raises(BadFile, match="already open"):
        FightFile.open(path)
    with pytest.raises(BadFile, match="already open"):
        FightFile.create(path, skirmish("Other"), overwrite=True)
    assert same(read_history(path), skirmish())
    file.close()
    other, _ = FightFile.open(path)
    with pytest.raises(BadFile, match="already open"):
        file.save(skirmish())
    other.close()


def test_a_moved_file_is_reported_and_catches_up_when_it_is_back(path):
    history = skirmish()
    file = FightFile.create(path, history)
    moved = path.rename(path.with_name("moved"))
    record(history, Note(text="While it was away."))
    with pytest.raises(BadFile, match="moved or deleted"):
        file.save(history)
    assert not path.exists()

    moved.rename(path)
    record(history, Note(text="Back again."))
    file.save(history)
    assert same(read_history(path), history)


@pytest.mark.parametrize("impostor", ["fight", "text", "empty"])
def test_a_file_put_in_its_place_is_not_written_to(path, impostor):
    history, other = skirmish(), path.with_name("other")
    file = FightFile.create(path, history)
    if impostor == "fight":
        FightFile.create(other, skirmish("Other")).close()
    else:
        other.write_text("words" * 100 if impostor == "text" else "")
    shutil.copyfile(other, path)
    record(history, Note(text="Lost?"))
    with pytest.raises(BadFile, match="replaced"):
        file.save(history)
    assert path.read_bytes() == other.read_bytes()


def test_a_full_disk_is_reported_and_the_next_save_catches_up(path, monkeypatch):
    history, connect = skirmish(), schema.connect
    file = FightFile.create(path, history)

    def cramped(*args):
        database = connect(*args)
        database.execute("PRAGMA max_page_count = 1")
        return database

    record(history, Note(text="long " * 5000))
    with monkeypatch.context() as patch:
        patch.setattr(schema, "connect", cramped)
        with pytest.raises(BadFile, match="disk is full"):
            file.save(history)
        with pytest.raises(BadFile, match="disk is full"):
            FightFile.create(path.with_name("copy.passado"), history)
    assert same(read_history(path), skirmish())
    file.save(history)
    file.close()
    assert same(read_history(path), history)
    assert list(path.parent.iterdir()) == [path]


def test_a_read_only_file_is_reported_and_catches_up(path, monkeypatch):
    FightFile.create(path, skirmish()).close()
    connect = schema.connect
    with monkeypatch.context() as patch:
        # What SQLite falls back on for a protected file. Permissions would not stop root.
        patch.setattr(schema, "connect", lambda path, mode: connect(path, "ro"))
        file, history = FightFile.open(path)
        record(history, Note(text="Unsaved."))
        with pytest.raises(BadFile, match="read-only"):
            file.save(history)
    file.save(history)
    assert same(read_history(path), history)


def test_half_an_emoji_does_not_stop_the_saving(path):
    history = skirmish()
    file = FightFile.create(path, history)
    record(history, Note(text="Ha \ud83d"))
    file.save(history)
    assert read_history(path).line()[-1].notes[0].text.startswith("Ha ")


def test_a_killed_writer_loses_no_acknowledged_step(path):
    FightFile.create(path, skirmish()).close()
    code = (
        "file, history = FightFile.open(path)\n"
        "while True:\n"
        "    record(history, Note(text='blow ' * 2000))\n"
        "    file.save(history)\n"
        "    print(history.head)\n"
    )
    for saves in (1, 7, 20):
        with script(code, path) as writer:
            try:
                heads = [writer.stdout.readline() for _ in range(saves)]
                with pytest.raises(BadFile, match="already open"):
                    FightFile.open(path)
            finally:
                writer.kill()
            acknowledged = int([*heads, *writer.stdout.read().split()][-1])
        file, history = FightFile.open(path)
        file.close()
        assert history.head in (acknowledged, acknowledged + 1)


@pytest.fixture
def half_written(path):
    """A fight whose writer was killed with part of a transaction on the disk."""
    FightFile.create(path, skirmish()).close()
    whole = path.read_bytes()
    code = (
        "import sqlite3\n"
        "file, history = FightFile.open(path)\n"
        "database = sqlite3.connect(path)\n"
        "database.execute('PRAGMA cache_size = 1')\n"
        "database.execute('UPDATE steps SET step = zeroblob(50000)')\n"
        "print('spilled')\n"
        "time.sleep(60)\n"
    )
    with script(code, path) as writer:
        writer.stdout.readline()
        writer.kill()
    assert path.read_bytes() != whole
    assert schema.journal_of(path).exists()
    return path


def test_a_hot_journal_is_read_past_and_then_settled(half_written):
    before = {path: path.read_bytes() for path in half_written.parent.iterdir()}
    assert same(read_history(half_written), skirmish())
    assert {path: path.read_bytes() for path in half_written.parent.iterdir()} == before

    file, history = FightFile.open(half_written)
    file.close()
    assert same(history, skirmish())
    assert list(half_written.parent.iterdir()) == [half_written]


def test_a_dead_fights_journal_does_not_reach_a_new_one(half_written):
    half_written.unlink()
    FightFile.create(half_written, skirmish("Other")).close()
    assert same(read_history(half_written), skirmish("Other"))


def test_an_older_format_is_migrated_after_a_backup(path, monkeypatch):
    FightFile.create(path, skirmish()).close()
    old = path.read_bytes()
    rename = "UPDATE origin SET state = replace(state, 'Trouble', 'Peace')"
    monkeypatch.setattr(schema, "FORMAT", 3)
    monkeypatch.setitem(schema.MIGRATIONS, 2, lambda database: database.execute(rename))

    assert read_history(path).origin.title == "Peace at the gate"
    assert path.read_bytes() == old

    file, history = FightFile.open(path)
    record(history, Note(text="Onward."))
    file.save(history)
    assert same(read_history(path), history)
    assert Path(f"{path}.format-2.bak").read_bytes() == old
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (3,)
