"""A trait counts as played only if a test shows it changing a fight."""

import re
from pathlib import Path

import pytest

from passado.traits.definition import Status
from passado.traits.registry import definitions

MARK = re.compile(r"@pytest\.mark\.plays\((.*?)\)", re.DOTALL)
SHOWN = {
    trait_id
    for path in Path(__file__).parent.parent.rglob("test_*.py")
    for marked in MARK.findall(path.read_text("utf-8"))
    for trait_id in re.findall(r'"([^"]+)"', marked)
}


@pytest.mark.parametrize(
    "trait", [t.id for t in definitions().values() if t.status is Status.PLAYED]
)
def test_a_played_trait_has_a_test_marked_with_its_id(trait):
    assert trait in SHOWN


def test_every_mark_names_a_trait():
    assert SHOWN - definitions().keys() == set()
