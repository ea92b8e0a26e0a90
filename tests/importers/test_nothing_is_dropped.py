"""Every piece of a generated stat block or row is used, or named in an import note."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from passado.errors import BadFile
from passado.importers.statblock import read_statblock
from passado.importers.statblock.columns import read_row

SEEDED = settings(max_examples=250, derandomize=True, deadline=None, database=None)
ATTRIBUTES = ("ST 12", "DX 11", "IQ 9", "HT 13")
SCORES = (
    *("HP 16", "HP 8/14", "FP 9", "Will 11", "Speed 6.25", "Move 7 (Water 3)", "SM +1 (2 hexes)"),
    *("Dodge 10", "Parry 11U", "Block 9", "DR 4/2*", "DR 3 (torso), 1 (limbs)", "PD 2"),
    *("Damage 1d-1/1d+2", "BL 29 lbs"),
)
ATTACKS = (
    "Sword (14): sw+1 cut or thr+2 imp. Reach 1, 2.",
    "Bite (13): 1d+1 cutting + follow-up 2d toxic. Reach C.",
    "Shiv (12) 1d-2 cut reach c,1",
    "Carbine (12): 4d(2) pi. Acc 3, Range 300 yds/1,700 yds, RoF 3, Shots 9(3), Bulk -4, Rcl 2.",
    "Stare (Resisted by Will): Stuns for 3 seconds. Range 10.",
    "Horn-15: 2d imp",
)
LISTS = {
    "Traits": ("Combat Reflexes", "Hard to Kill 2", "Enhanced Defenses (Dodge)", "Bad Temper (12)"),
    "Skills": ("Axe-15", "Shield 14", "Bow or Sling-13", "Stealth DX+2", "Guns (Pistol)-12"),
    "Equipment": (
        *("Fine Axe", "Crossbow (ST 14)", "Mace (1d+5 cr)", "2 Daggers", "Leather Armor (DR 3)"),
        *("Medium Shield (DB 3)", "3 Sacks (15 lbs each)", "Pack, 25 kg", "Bone Helm (DR 4)"),
    ),
}
CELLS = {"Weapon": "Spear", "Skill": "14", "Damage": "2d+1 imp", "Reach": "1-2", "Hand": "Left"}
CELLS |= {"Shield": "Medium", "Armor": "Mail (DR 5)", "Bow": "13", "Attacks": ATTACKS[1]}
STRANGERS = ("quux", "(quux)", "Quux 7", "(7 quux)", "quux:", "+ quux", "or quux", "quux.")


def some(draw, options, least=0):
    return draw(st.lists(st.sampled_from(options), min_size=least, max_size=3, unique=True))


def one_of_each(scores):
    return {score.split()[0]: score for score in scores}.values()


@st.composite
def blocks(draw):
    between = draw(st.sampled_from(["; ", ", "]))
    lines = [between.join((*ATTRIBUTES, *one_of_each(some(draw, SCORES)))) + "."]
    lists = (f"{label}: {between.join(some(draw, each, 1))}." for label, each in LISTS.items())
    return "\n".join((*lines, *draw(st.permutations([*some(draw, ATTACKS), *lists]))))


@st.composite
def rows(draw):
    scores = (*ATTRIBUTES, *one_of_each(some(draw, SCORES[:-2])))
    cells = [tuple(score.split(" ", 1)) for score in scores]
    cells += [(label, "; ".join(some(draw, each))) for label, each in LISTS.items()]
    return [*cells, *(cell for cell in CELLS.items() if draw(st.booleans()))]


def reading(read, typed):
    """All that the GM gets from it. That leaves out the sheet's notes, which copy the text."""
    try:
        imported = read(typed)
    except BadFile as error:
        return str(error)
    sheet = imported.sheet.but(notes="", source=None).model_dump_json()
    return f"{sheet} {imported.injury} {imported.fatigue} {imported.warnings}"


def block_reading(text):
    return reading(read_statblock, f"Someone\n{text}")


def row_reading(cells):
    return reading(lambda row: read_row(row, "Someone"), cells)


def with_a_stranger(data, text):
    gaps = [gap.start() for gap in re.finditer(r"\s|$|[;.)](?!\d)", text)]
    at = data.draw(st.sampled_from(gaps))
    return f"{text[:at]} {data.draw(st.sampled_from(STRANGERS))}{text[at:]}"


def with_another_number(data, text):
    number = data.draw(st.sampled_from(list(re.finditer(r"\d+", text))))
    return f"{text[: number.start()]}{int(number[0]) + 4}{text[number.end() :]}"


@SEEDED
@given(blocks(), st.data())
def test_a_strange_word_anywhere_in_a_block_is_on_the_sheet_or_in_a_note(text, data):
    assert "quux" in block_reading(with_a_stranger(data, text)).lower()


@SEEDED
@given(blocks(), st.data())
def test_every_number_in_a_block_changes_the_sheet_or_a_note(text, data):
    assert block_reading(with_another_number(data, text)) != block_reading(text)


@SEEDED
@given(rows(), st.data())
def test_a_strange_word_in_any_cell_is_on_the_sheet_or_in_a_note_or_refused(cells, data):
    index = data.draw(st.integers(0, len(cells) - 1))
    cells[index] = (cells[index][0], with_a_stranger(data, cells[index][1]))
    assert "quux" in row_reading(cells).lower()


@SEEDED
@given(rows(), st.data())
def test_every_number_in_a_row_changes_the_sheet_or_a_note(cells, data):
    index = data.draw(st.sampled_from([n for n, c in enumerate(cells) if re.search(r"\d", c[1])]))
    changed = [*cells]
    changed[index] = (cells[index][0], with_another_number(data, cells[index][1]))
    assert row_reading(changed) != row_reading(cells)
