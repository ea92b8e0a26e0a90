import base64
import csv
import io
import json
import os
from html.parser import HTMLParser
from types import SimpleNamespace

import pytest
from markdown_it import MarkdownIt

from passado.engine.history import History
from passado.errors import BadFile
from passado.exporters import (
    build_report,
    to_csv,
    to_html,
    to_json,
    to_markdown,
    to_text,
    write_export,
)
from passado.model.events import ClockChanged, Note, RollRecord
from passado.model.state import State
from passado.model.target import Target
from passado.storage.fight_file import FightFile
from recorded import record, skirmish

RULES = {"dash": SimpleNamespace(title="Dash", source="House rules")}
NAMES = [
    *("<b>Bob", "=1+1", "*x*", "a|b", "`x` _y_ ~~z~~", "[a](b)", "# One", "- Two", "3. Three"),
    *("&amp; {{ 7 }}", "back\\", "@SUM(A1)", "+1", 'say "hi", then; =2', "<script>x</script>"),
]
every_format = pytest.mark.parametrize("write", [to_markdown, to_html, to_text, to_csv, to_json])


def report(history=None, **options):
    return build_report(history or skirmish(), RULES, **options)


def table(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


class Page(HTMLParser):
    """What a browser would make of it."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.texts, self.sources = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.sources += [value for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data):
        self.texts.append(data)


@every_format
def test_the_gm_gets_the_whole_fight_in_order(write):
    text, at = write(report()), 0
    for words in (
        "Trouble at the gate",
        "Swashbuckling",
        "Dash",
        "House rules",
        "forgotten-rule",
        "Lookout joins the fight.",
        "Bravo takes a hidden guard.",
        "Parry 10 − 2 hidden guard = 8, rolls 12: missed by 4",
        "The gate bell starts to ring.",
        "Lookout is taken off the map.",
        "prone",
        "stunned",
        "Lookout",
        "removed",
    ):
        at = text.index(words, at)
    assert "undone" not in text


@every_format
def test_the_players_get_no_secret(write):
    text = write(report(players=True))
    assert "hidden" not in text
    assert "Bravo fails to parry." in text
    assert "rolls 12" not in text
    assert "Rapier 18 − 3 vitals = 15" in text


def test_a_secret_target_is_withheld_even_if_its_rule_gave_no_public_working():
    history, target = skirmish(), Target(name="Dodge", base=9).plus(2, "hidden", secret=True)
    roll = RollRecord(id="defense#2", dice="3d", total=7, target=target, by="hero")
    record(history, Note(text="Inês dodges.", working=str(target), roll=roll))
    told = report(history, players=True)
    assert "hidden" not in to_json(told)
    assert [row["target"] for row in table(to_csv(told)) if row["target"]] == ["15"]


@every_format
def test_a_fight_with_no_steps_exports(write):
    assert "New fight" in write(report(History(State())))


def test_overrides_remarks_and_secrets_are_marked():
    lines = to_text(report()).splitlines()
    assert "  [Override] Lookout is taken off the map." in lines
    assert "  [Note] The gate bell starts to ring." in lines
    assert "  [Secret] Bravo takes a hidden guard." in lines


def test_rounds_that_pass_in_one_step_keep_their_numbers():
    history = skirmish()
    rounds = [Note(kind="round", text=f"Round {number}.") for number in (3, 4)]
    record(history, *rounds, ClockChanged(phase="fighting", round=4, gone=()))
    assert [section.round for section in report(history).sections] == [0, 1, 2, 3, 4]


def test_json_has_each_roll_and_each_ending():
    log = json.loads(to_json(report()))
    assert log["rounds"][1]["lines"][2]["roll"] == {
        "dice": "3d",
        "total": 9,
        "faces": [2, 3, 4],
        "target": {
            "name": "Rapier",
            "base": 18,
            "modifiers": [{"value": -3, "label": "vitals", "secret": False}],
            "cap": None,
            "value": 15,
        },
    }
    ended = [(f["name"], f["hp"], f["full_hp"], f["removed"]) for f in log["figures"]]
    assert ended == [("Inês", 11, 11, False), ("Bravo", 4, 10, False), ("Lookout", 10, 10, True)]


def test_the_page_holds_a_map_of_each_round_and_of_the_end():
    drawn = []

    def draw(state):
        drawn.append(state)
        return b"map"

    sources = Page(to_html(report(players=True), draw)).sources
    picture = f"data:image/png;base64,{base64.b64encode(b'map').decode()}"
    assert [source for source in sources if not source.startswith("#")] == [picture] * 3
    assert [(s["bravo"].hex, len(s.figures)) for s in drawn if s.fog] == [
        ((0, -1), n) for n in (3, 3, 2)
    ]
    assert not any(state["bravo"].has("guard") for state in drawn)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "render",
    [to_html, lambda report: MarkdownIt("js-default", {"html": True}).render(to_markdown(report))],
)
def test_a_name_stays_text_on_a_page(name, render):
    page = Page(render(report(skirmish(name, title=name))))
    assert page.tags == Page(render(report())).tags
    assert name in page.texts
    assert f"{name} joins the fight." in page.texts


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_text_in_a_spreadsheet(name):
    rows = table(to_csv(report(skirmish(name, title=name))))
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())
    assert rows[-3]["figure"].removeprefix("'") == name


def test_a_line_break_cannot_forge_a_heading():
    assert "\n# Forged" not in to_markdown(report(skirmish("Bob\n# Forged\x1b")))


def test_an_export_never_lands_on_a_fight(tmp_path):
    fight, disguised = tmp_path / "gate.passado", tmp_path / "gate.md"
    FightFile.create(fight, skirmish()).close()
    os.link(fight, disguised)
    for path in (fight, disguised):
        with pytest.raises(BadFile, match="is a fight file"):
            write_export(path, "log", overwrite=True)


def test_a_failed_export_leaves_the_old_one(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "log.md"
    write_export(path, "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadFile, match=r"log\.md cannot be written: the disk is full"):
        write_export(path, "new", overwrite=True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
