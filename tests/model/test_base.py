"""Copying a frozen model with changes."""

import pytest

from passado.model.sheet import Sheet


def test_the_original_is_left_as_it_was():
    sheet = Sheet(name="Ann")
    assert (sheet.but(hp=3).hp, sheet.hp) == (3, 10)


def test_an_unknown_field_is_refused():
    with pytest.raises(TypeError, match="Sheet has no field 'hpp'"):
        Sheet(name="Ann").but(hpp=3)
