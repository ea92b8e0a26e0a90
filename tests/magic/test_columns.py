import json
from fractions import Fraction

import pytest

from casters import caster
from gcs_files import character
from passado.importers.entries import class_and_resistance, cost_and_upkeep, spell_entry
from passado.importers.sheets import read_sheet
from passado.magic.columns import read_cost, read_seconds
from passado.magic.spellbook import spell_of, spells_of
from passado.views import editor


@pytest.mark.parametrize(
    ("words", "cost"),
    [
        ("2", (2, 2, 1)),
        ("3#", (3, 3, 1)),
        ("1–4", (1, 4, 1)),
        ("1 to 3", (1, 3, 1)),
        ("1-Magery", (1, None, 1)),
        ("2 per DR", (2, None, 2)),
        ("4/+DX", (4, None, 4)),
        ("1/2 (min 1)", (Fraction(1, 2), 1, 1)),
        ("2/4/6", (2, 6, 1)),
        ("None", (0, 0, 1)),
        ("Varies", None),
    ],
)
def test_costs(words, cost):
    assert read_cost(words) == cost


@pytest.mark.parametrize(
    ("words", "seconds"),
    [
        ("1 sec.", 1),
        ("1-3 sec", 1),
        ("5 secs", 5),
        ("10 min", 600),
        ("1 Hour", 3600),
        ("10 hrs", 36000),
        ("Instant", None),
    ],
)
def test_times(words, seconds):
    assert read_seconds(words) == seconds


def test_the_books_way_of_writing_columns():
    columns = cost_and_upkeep("1 to 5/H") | class_and_resistance("Regular/R-HT")
    spell = spell_of(spell_entry("Frailty", 14, duration="1 min.", **columns))
    assert (spell.cost.most, spell.upkeep.share, spell.resisted_by) == (5, Fraction(1, 2), ("HT",))


def test_a_sheets_own_columns_come_before_the_tables():
    sleep = spell_of(spell_entry("Sleep (Clerical)", 14, cost="3"))
    assert (sleep.played, sleep.cost.least, sleep.seconds) == (True, 3, 3)


def test_the_editor_adds_and_changes_spells_and_keeps_the_rest():
    draft = editor.opened(caster("Sleep-14; Hex-12 (Area, cost 2)"), 4)
    assert editor.spells_text(draft.sheet()) == "Sleep-14; Hex-12 (Area, cost 2)"
    draft = editor.with_skills(editor.with_spells(draft, "Hex-13; Shield-15"), "Staff-12")
    found = [(spell.name, spell.skill, spell.covers_ground) for spell in spells_of(draft.sheet())]
    assert found == [("Hex", 13, True), ("Shield", 15, False)]
    assert draft.sheet().skills == {"Staff": 12, "Hex": 13, "Shield (spell)": 15}


def facts(sheet):
    [spell] = spells_of(sheet)
    columns = spell.covers_ground, spell.cost.least, spell.upkeep.fixed, spell.seconds
    return spell.skill, *columns, spell.duration, spell.resisted_by


HEX = 14, True, 4, 2, 3, 600, ("Will",)


def test_a_gcs_spell_has_its_columns(tmp_path):
    row = {"name": "Hex", "spell_class": "Area", "casting_cost": "4", "maintenance_cost": "2"}
    row |= {"casting_time": "3 sec", "duration": "10 min", "resist": "Will", "calc": {"level": 14}}
    (path := tmp_path / "mage.gcs").write_text(json.dumps(character(spells=[row])))
    assert facts(read_sheet(path).sheet) == HEX


def test_a_fantasy_grounds_spell_has_its_columns(tmp_path):
    scores = "".join(f"<{n}>10</{n}>" for n in ("strength", "dexterity", "intelligence", "health"))
    (path := tmp_path / "mage.xml").write_text(
        f"<root><character><name>Mage</name><attributes>{scores}</attributes><abilities>"
        "<spelllist><id-00001><name>Hex</name><level>14</level><class>Area</class>"
        "<costmaintain>4/2</costmaintain><time>3 sec.</time><duration>10 min.</duration>"
        "<resist>Will</resist></id-00001></spelllist></abilities></character></root>"
    )
    assert facts(read_sheet(path).sheet) == HEX
