"""The examples in docs/command-line.md are run as they are written."""

import re
import shlex
from pathlib import Path

import pytest

import passado

MANUAL = (Path(__file__).parents[2] / "docs" / "command-line.md").read_text("utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture(autouse=True)
def sheets(shell):
    for block in blocks("text"):
        Path(f"{block.split()[0].lower()}.txt").write_text(block, "utf-8")


@pytest.mark.parametrize("block", blocks("console"), ids=lambda block: block.split()[2])
def test_a_command_prints_what_the_manual_shows(shell, block):
    command, _, printed = block.partition("\n")
    assert shell.text(*shlex.split(command)[2:]).split() == printed.split()


def test_the_script_plays_a_blow_and_saves_it():
    (script,) = blocks("python")
    exec(script, {})
    # 6 cutting, less DR 2, × 1.5.
    assert passado.Fight.read("duel.passado").state["brant"].hp == 12 - 6


def test_every_public_name_is_described():
    assert [name for name in passado.__all__ if f"`{name}" not in MANUAL] == []
