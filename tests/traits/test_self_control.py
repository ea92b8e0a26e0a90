"""The self-control number, however a file writes it."""

import pytest

from passado.traits.registry import parse_trait
from passado.traits.self_control import self_control
from passado.traits.status import trait_status


@pytest.mark.parametrize(
    ("words", "number"),
    [
        ("9", 9),
        ("Self-control 15", 15),
        ("CR: 6 (Resist Rarely)", 6),
        ("CR: 15 (Resist Almost All The Time)", 15),
        ("You resist on a roll of 9 or less: fairly often", 9),
    ],
)
@pytest.mark.parametrize("start", ["Berserk (", "Phobia (Crowds; "])
def test_the_number_is_read_and_the_trait_is_played(start, words, number):
    written = f"{start}{words})"
    assert (self_control(parse_trait(written)), trait_status(written)) == (number, "played")
