import pytest

from passado import storage
from passado.model.events import Joined, TitleChanged
from passado.storage import new_fight_path, recent_fights, remember
from passado.storage.fight_file import FightFile
from recorded import figure, record, skirmish


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Inês at the gate", "Inês at the gate"),
        ("../../etc/passwd", "etc passwd"),
        ('<b>a|b: "c"?\n', "b a b c"),
        ("  ...  ", "Fight"),
        ("NUL", "NUL fight"),
        ("--help", "help"),
        ("x" * 500, "x" * 48),
    ],
)
def test_a_new_fight_gets_a_safe_name(data_folder, title, name):
    assert new_fight_path(title) == data_folder / f"{name}.passado"


def test_a_new_name_is_unused_in_any_case():
    new_fight_path("brawl").touch()
    assert new_fight_path("Brawl").name == "Brawl 2.passado"


def test_the_data_folder_is_the_users_own_by_default(monkeypatch):
    monkeypatch.delenv("PASSADO_HOME")
    assert storage.data_folder().name == "Passado"


def test_recent_fights_come_latest_first_as_they_stand_now(tmp_path):
    first, second, gone = (tmp_path / f"{name}.passado" for name in "abc")
    history = skirmish()
    file = FightFile.create(first, history)
    for path in (second, gone):
        FightFile.create(path, skirmish()).close()
    for path in (first, second, gone, first):
        remember(path)
    gone.unlink()
    record(history, TitleChanged(title="Renamed"), *(Joined(figure=figure(n, n)) for n in "xyz"))
    file.save(history)

    assert [(fight.path, fight.title, fight.summary) for fight in recent_fights()] == [
        (first, "Renamed", "Round 2 · Inês, Bravo and 3 others"),
        (second, "Trouble at the gate", "Round 2 · Inês and Bravo"),
    ]


@pytest.mark.parametrize("junk", [b"", b"\xff\xfe{", b"7", b'[1, null, "a\\u0000"]'])
def test_a_damaged_list_starts_afresh(data_folder, junk):
    path = new_fight_path("Gate")
    FightFile.create(path, skirmish()).close()
    (data_folder / "recent.json").write_bytes(junk)
    assert recent_fights() == []
    remember(path)
    assert [fight.path for fight in recent_fights()] == [path]


def test_a_long_title_is_cut_between_words(data_folder):
    assert set(new_fight_path("Swashbucklers " * 20).stem.split()) == {"Swashbucklers"}
