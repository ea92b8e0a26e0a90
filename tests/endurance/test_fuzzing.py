"""Whatever is typed or dropped is either understood, and can be fought with, or refused."""

import json
import random
import re
import subprocess
import sys
from importlib.resources import files

import pytest

from arena import duel, fighter
from importers.test_gcs import character, shield, sword
from importers.test_xmlsheets import gca, grounds
from map_files import uvtt
from passado import Attack, BadFile, Refused, read_sheets
from passado.armory.notation import parse_damage
from passado.dice import Dice
from passado.engine.questions import Choose
from passado.engine.rolls import Throw
from passado.maps import read_map
from passado.model.sheet import Sheet
from passado.views import editor, typed
from passado.views.attack_card import attack_card

NASTY = [
    *(
        "",
        "0",
        "-1",
        "-0",
        "1e309",
        "1e-9",
        "NaN",
        "inf",
        "9" * 30,
        "99999",
        "0.5",
        "1/0",
        "٣",
        "²",
    ),
    *("null", "[]", "{}", "true", '""', "<", "&", "(", ")", "*", ";", ",", "\n", "\0", "\ud83d"),
    *("0d", "100d", "1d-99", "6dx0", "(0)", "[0d]", "x0", "C", "1-999", "T", "2d(0.0) pi++", "İ"),
]
BLOCK = """Captain
ST 12; DX 13; IQ 11; HT 11. HP 14; Speed 6.25; Move 6; SM +1 (2 hexes).
Dodge 9; Parry 10U; DR 4/2* (torso only).
Traits: Combat Reflexes; Hard to Kill 2; Extra Attack 1; Sharp Teeth.
Skills: Broadsword-15; Shield-14.
Equipment: Fine Broadsword; Medium Shield; 2 Daggers; Pack (20 lbs).
Hook (14): 2d+1(2) impaling or 1d+2 crushing. Reach 1, 2*.
Pistol (12): 2d+2 pi. Acc 2, Range 150/1850, RoF 3, Shots 8+1(3), Rcl 2, Bulk -2.
Guard: vitals +4
"""
ROSTER = """Name,Count,Side,ST,DX,IQ,HT,DR,Weapon,Skill,Damage,Range,Shield
Sergeant,1,Red,12,12,10,11,4/2*,Broadsword,14,,,Medium
Bandit,2,Red,11,11,9,10,1,Sling Staff,12,1d+2 pi,10/20,
"""
SHEETS = {
    "gcs": json.dumps(character(equipment=[sword(), shield(11, [])])),
    "gca": gca(),
    "grounds": grounds(),
    "block": BLOCK,
    "stock": (files("passado_assets") / "stock" / "musketeer.txt").read_text("utf-8"),
    "roster": ROSTER,
}


def mutated(text, rng):
    """Mostly by its values, so that the file stays well formed and the reader gets deep into it."""
    for _ in range(rng.choice([1, 1, 2, 4])):
        pattern = rng.choice([r"-?\d+(?:\.\d+)?"] * 5 + [r"\w+", r'"[^"]*"', r"(?s).{1,12}"])
        if spans := [match.span() for match in re.finditer(pattern, text)]:
            (start, end), (a, b) = rng.choice(spans), rng.choice(spans)
            new = rng.choice([rng.choice(NASTY)] * 4 + [text[a:b], text[start:end] * 3])
            text = text[:start] + new + text[end:]
    return text


def fight_with(sheet, edition):
    assert Sheet.model_validate_json(sheet.model_dump_json()) == sheet
    arena = duel(sheet, fighter("Spear", skill=16), edition=edition)
    for foe in ("bob", "ann"):
        try:
            attack_card(arena.game, Attack(foe=foe))
            arena.fight.do(Attack(foe=foe), 5)
        except Refused:
            pass
        while question := arena.question:
            arena.fight.choose() if isinstance(question, Choose) else arena.fight.roll()
        if not arena.state.actor or arena.end().question:
            return


@pytest.mark.parametrize("kind", SHEETS)
def test_character_files(kind, tmp_path, soak):
    rng, path, read = random.Random(kind), tmp_path / "fuzzed", 0
    for _ in range(soak(25, 3000)):
        path.write_bytes(mutated(SHEETS[kind], rng).encode(errors="surrogatepass"))
        try:
            imported = read_sheets(path)[-1]
        except BadFile as error:
            assert path.name in str(error) and "\n" not in str(error)
            continue
        fight_with(imported.sheet, rng.choice([3, 4]))
        read += 1
    assert read > 5


def test_maps(tmp_path, soak):
    rng, path, read = random.Random(1), tmp_path / "fuzzed.dd2vtt", 0
    for _ in range(soak(25, 3000)):
        path.write_bytes(mutated(uvtt(), rng).encode(errors="surrogatepass"))
        try:
            read += bool(read_map(path))
        except BadFile as error:
            assert path.name in str(error)
    assert read > 2


@pytest.mark.parametrize(
    ("sample", "parse"),
    [
        ("3d+2x4", Dice.parse),
        ("4d(2) [2d] cr ex", parse_damage),
        ("missed by 3", Throw.parse),
        ("2d+1(0.5) cut", lambda text: typed.hurt("ann", text, "torso")),
        (
            "Thug: skill 12, 1d+2 cut, Dodge 8, Parry 9, DR 2, HP 11",
            lambda t: editor.from_text(t, 4),
        ),
    ],
)
def test_typed_lines(sample, parse, soak):
    rng, read = random.Random(sample), 0
    for _ in range(soak(200, 20_000)):
        try:
            read += bool(parse(mutated(sample, rng)))
        except Refused as refusal:
            assert str(refusal)
    assert read


CAPPED = """
import resource, sys
from pathlib import Path
from passado import BadFile, read_sheets
from passado.maps import read_map
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
for path in sorted(Path(sys.argv[1]).glob("*.*")):
    try:
        (read_map if path.suffix == ".dd2vtt" else read_sheets)(path)
    except BadFile as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a process to its cap")
def test_what_is_past_a_limit_is_refused_within_a_gigabyte(tmp_path):
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    excesses = {
        "deep.gcs": ('{"version": 5, "a": ' + "[" * 500_000, "deep"),
        "wide.gcs": ('{"version": 5, "a": [' + "{}," * 5_000_000 + "{}]}", "200,000"),
        "deep.gca5": ("<gca5>" + "<a>" * 500_000, "deep"),
        "wide.gca5": ("<gca5>" + "<a/>" * 4_000_000 + "</gca5>", "400,000"),
        "laughs.xml": (f'<!DOCTYPE root [<!ENTITY e0 "ha">{laughs}]><root>&e9;</root>', "entit"),
        "long.txt": ("Ann\nST 10; DX 10.\nTraits: " + "Fit; " * 3_000_000, "500,000"),
        "many.csv": ("Name,ST,DX\n" + "Ann,10,10\n" * 1_500_000, "100,000 lines"),
        "horde.csv": ("Name,Count,ST,DX\nAnn,99999,10,10\n", "500"),
        "vast.dd2vtt": (uvtt().replace('"x": 12', '"x": 1e9'), "squares"),
    }
    for name, (text, _) in excesses.items():
        (tmp_path / name).write_text(text)
    with (tmp_path / "huge.gcs").open("wb") as huge:
        huge.truncate(5 * 2**30)
    done = subprocess.run([sys.executable, "-c", CAPPED, tmp_path], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    said = {
        line.split(":")[0].split()[0].rpartition("/")[2]: line for line in done.stdout.splitlines()
    }
    for name, (_, cause) in (excesses | {"huge.gcs": ("", "20 MB")}).items():
        assert cause in said[name].partition(name)[2]
