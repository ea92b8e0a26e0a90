import re

import pytest

from passado import Fight
from passado.example_index import example_names


@pytest.mark.parametrize("name", example_names())
def test_every_example_can_be_rehearsed(shell, name):
    result = shell.json("rehearse", name, "--runs", "1")
    assert (result["runs"], result["undecided"]) == (1, 0)
    assert sorted(result["wins"].values()) == [0, 1]
    assert result["rounds"]["median"] == result["rounds"]["mean"] >= 1


def test_the_first_run_is_kept_under_the_rules_asked_for(shell):
    words = "rehearse", "two-shields", "--runs", "1", "--seed", "3", "--keep", "first.passado"
    result = shell.json(*words, "--rule", "shield-as-cover")
    state = Fight.read("first.passado").state
    assert "shield-as-cover" in state.rules.options
    assert [result["wins"][f.side] for f in state.figures.values() if not f.out] == [1]
    assert "first.passado" in shell.error(*words)
    assert "two sides" in shell.error("rehearse", "first.passado")


def test_a_duel_without_its_rule_is_fought_the_long_way(shell):
    printed = shell.text("rehearse", "cliff-duel", "--runs", "1", "--without", "cinematic-duel")
    assert "rules, without Cinematic duel" in " ".join(printed.split())
    assert "suggested tactics" in " ".join(printed.split())


def test_a_duel_is_timed_in_seconds(shell):
    printed = shell.text("rehearse", "cliff-duel", "--runs", "1")
    assert re.search(r"The run lasts \d+ seconds?\.", printed)


def test_bad_arguments_are_named(shell):
    assert "--runs must be at least 1" in shell.error("rehearse", "getaway", "--runs", "0")
    assert "--runs must be a whole number (" in shell.error("rehearse", "getaway", "--runs", "x")
    assert "passado export" in shell.error("rehearse", "getaway", "--keep", "log.txt")
    assert "--jobs" in shell.error("rehearse", "getaway", "--jobs", "999")
    assert "'parkour'" in shell.error("rehearse", "getaway", "--without", "parkour")
