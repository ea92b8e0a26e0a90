"""A Universal VTT file's lights and ambient darkness."""

import pytest

from map_files import uvtt
from passado.importers.maps.uvtt import read_uvtt

SQUARES = {"map_origin": {"x": 2, "y": 0}, "map_size": {"x": 12, "y": 6}}


def read(**changes):
    warnings = []
    return read_uvtt(uvtt(resolution=SQUARES, **changes), 6, warnings), warnings


def test_a_light_keeps_its_place_and_range_and_a_bad_one_is_reported():
    good = {"position": {"x": 9, "y": 1}, "range": 3}
    field, warnings = read(lights=[good, {"range": 2}, good | {"position": {"x": 90, "y": 1}}])
    assert [(light.at, light.radius) for light in field.lights.values()] == [((2, -4), 6)]
    assert "Left out 1 light that could not be read." in warnings
    assert "Left out 1 light beyond the picture." in warnings


@pytest.mark.parametrize(
    ("color", "levels"),
    [("ffffffff", set()), ("ff808080", {5}), ("#000000", {10}), (None, set()), ("dusk", set())],
)
def test_ambient_light_becomes_darkness(color, levels):
    field, warnings = read(environment={"ambient_light": color})
    assert set(field.darkness.values()) == levels
    assert any("ambient" in each for each in warnings) == (bool(levels) or color == "dusk")
