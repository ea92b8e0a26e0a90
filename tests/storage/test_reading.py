import random
import sqlite3
from contextlib import closing

import pytest

from passado.engine.history import History, Step
from passado.errors import BadFile
from passado.model.effect import Effect
from passado.model.events import FightEffectsChanged
from passado.model.state import State
from passado.storage import is_fight_file
from passado.storage.fight_file import FightFile
from passado.storage.reading import read_history
from recorded import skirmish


@pytest.fixture
def path(tmp_path):
    FightFile.create(tmp_path / "gate.passado", skirmish()).close()
    return tmp_path / "gate.passado"


def sql(statement):
    def run(path):
        with closing(sqlite3.connect(path)) as database:
            database.executescript(statement)

    return run


def edit(step, old, new):
    return sql(f"UPDATE steps SET step = replace(step, '{old}', '{new}') WHERE id = {step}")


def cut(end):
    return lambda path: path.write_bytes(path.read_bytes()[:end])


def folder(path):
    path.unlink()
    path.mkdir()


def other_database(path):
    path.unlink()
    sql("PRAGMA journal_mode = WAL; CREATE TABLE recipes (name)")(path)


FAULTS = {
    "missing": (lambda path: path.unlink(), "does not exist"),
    "folder": (folder, "is a folder"),
    "empty": (cut(0), "is empty"),
    "text": (lambda path: path.write_text("Dear diary"), "not a Passado fight"),
    "other database": (other_database, "another program's database"),
    "cut in the header": (cut(50), "cut short"),
    "cut at a page": (cut(8192), "cut short"),
    "cut by a byte": (cut(-1), "cut short"),
    "newer": (sql("PRAGMA user_version = 7"), "newer Passado: it is in format 7"),
    "no format": (sql("PRAGMA user_version = 0"), "no format number"),
    "no table": (sql("DROP TABLE steps"), "no such table: steps"),
    "no origin": (sql("DELETE FROM origin"), "starting position is missing"),
    "bad origin": (sql("UPDATE origin SET state = '[]'"), "starting position cannot be"),
    "bad JSON": (edit(3, "{", "<"), "step 3 is not valid JSON"),
    "bad bytes": (sql("UPDATE steps SET step = x'ff00' WHERE id = 3"), "step 3 is not valid JSON"),
    "unknown event": (edit(3, "joined", "warped"), "step 3 cannot be understood at events.0"),
    "lost parent": (sql("DELETE FROM steps WHERE id = 3"), "step 4 follows step 3, which is"),
    "own parent": (edit(3, '"parent":2', '"parent":3'), "step 3 follows step 3"),
    "wrong id": (edit(3, '"id":3', '"id":30'), "step 3 is out of place"),
    "lost head": (sql("DELETE FROM steps WHERE id = 12"), "step 12 is missing"),
    "no head": (sql("DELETE FROM meta WHERE key = 'head'"), "which step"),
    "no fold": (edit(6, '"bravo"', '"ghost"'), "step 6 names a figure"),
    "no fold when undone": (edit(7, '"bravo"', '"ghost"'), "step 7 names a figure"),
    "stranger in the order": (edit(5, '"bravo"', '"ghost"'), "step 5 names a figure"),
}


def everything_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("read", [read_history, FightFile.open])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_bad_file_is_named_with_its_cause_and_left_alone(path, fault, read):
    spoil, cause = FAULTS[fault]
    spoil(path)
    before = everything_in(path.parent)
    with pytest.raises(BadFile) as raised:
        read(path)
    [message] = str(raised.value).splitlines()
    assert "gate.passado" in message
    assert cause in message
    assert everything_in(path.parent) == before


@pytest.mark.parametrize("fault", ["missing", "folder", "empty", "text", "other database"])
def test_other_things_are_not_fight_files(path, fault):
    FAULTS[fault][0](path)
    assert not is_fight_file(path)


def test_scrambled_bytes_raise_nothing_but_bad_file(path):
    whole, chance, refused = path.read_bytes(), random.Random(1), 0
    for _ in range(300):
        scrambled = bytearray(whole)
        for _ in range(4):
            scrambled[chance.randrange(chance.choice([120, 4096, len(whole)]))] ^= 0xA5
        path.write_bytes(scrambled)
        try:
            read_history(path)
        except BadFile:
            refused += 1
    assert refused


def test_equal_parts_of_a_loaded_history_are_one_object_and_unequal_ones_are_kept(tmp_path):
    def marked(number, data):
        effect = Effect(kind="mark", data=data)
        return Step(
            id=number,
            parent=number - 1,
            label="",
            input={},
            events=(FightEffectsChanged(effects=(effect,)),),
        )

    steps = [marked(n, {"by": data}) for n, data in enumerate((1, 1, True, [1]), 1)]
    FightFile.create(tmp_path / "f.passado", History(State(), steps, 4, 4)).close()
    effects = [s.events[0].effects[0] for s in read_history(tmp_path / "f.passado").line()]
    assert effects[0] is effects[1]
    assert [repr(effect.data["by"]) for effect in effects] == ["1", "1", "True", "[1]"]
