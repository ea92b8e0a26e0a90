import base64
import gc
import json
import sqlite3
import struct
import zlib
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image

from map_files import picture, points, uvtt
from passado import Fight, Hex
from passado.combat.gm.edit_map import FitPicture, UseMap
from passado.combat.space.occupancy import within_steps
from passado.errors import BadFile
from passado.maps import read_map, save_map
from passado.model.state import State
from passado_gui.cli import main

CORPUS = Path(__file__).parents[3] / "shared" / "corpus" / "uvtt"


@pytest.fixture
def read(tmp_path):
    def write_and_read(content, name="keep.dd2vtt", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_map(tmp_path / name, **options)

    return write_and_read


def png_claiming(width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + picture()[24:29]
    return picture()[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture()[33:]


def test_a_square_is_five_feet_unless_told_otherwise(read):
    field = read(uvtt()).battlefield
    assert field.picture.box == pytest.approx((-10, -5, 10, 5))
    assert (field.walls[1].a, field.walls[1].b) == ((0, -5), (0, -0.8333))
    assert (field.walls[3].kind, field.walls[3].open) == ("door", False)
    assert read(uvtt(), feet=3).battlefield.picture.box == pytest.approx((-6, -3, 6, 3))


def test_nobody_walks_round_a_wall_that_meets_the_edge(read):
    state = State(battlefield=read(uvtt()).battlefield)
    assert Hex(3, 0) not in within_steps(state, Hex(-3, 0), 99)


def test_what_is_off_the_picture_is_clipped(read):
    lines = [points((0, 4), (5, 4)), points((20, 20), (30, 20)), points((5, 5), (5, 5))]
    found = read(uvtt(line_of_sight=lines, portals=[{"bounds": points((40, 1), (41, 1))}]))
    assert (found.walls, found.doors) == (1, 0)
    assert found.battlefield.walls[1].a == pytest.approx((-10, 0), abs=0.05)
    assert "2 pieces of wall beyond" in found.warnings[0]


def test_an_objects_outline_is_closed_and_a_door_is_shut_unless_it_says(read):
    doors = [
        {"bounds": points((3, y), (4, y))} | says for y, says in ((2, {}), (3, {"closed": False}))
    ]
    pillar = [points((5, 2), (6, 2), (6, 3))]
    found = read(uvtt(line_of_sight=..., objects_line_of_sight=pillar, portals=doors))
    assert [wall.open for wall in found.battlefield.walls.values()] == [False] * 4 + [True]


@pytest.mark.parametrize(
    "content",
    [
        uvtt(format=...),
        uvtt(format="1.0", lights=None, objects_line_of_sight=None),
        uvtt(image="data:image/png;base64," + base64.b64encode(picture()).decode()),
        uvtt(image=base64.encodebytes(picture()).decode().rstrip("=\n")),
        uvtt().encode("utf-8-sig"),
        uvtt().encode("utf-16"),
        uvtt().replace('"x": 8', '"x": "8"'),
    ],
    ids=range(7),
)
def test_other_ways_of_writing_it_read_the_same(read, content):
    assert read(content, "other.uvtt") == read(uvtt())


def test_a_piece_that_cannot_be_read_is_left_out_with_a_warning(read):
    found = read(
        uvtt(line_of_sight=[points((3, 2), (4, 2), (None, 2)), 7], portals=[None], image=...)
    )
    assert found.walls == 1
    assert found.warnings == (
        "Left out 3 pieces of wall that could not be read.",
        "The file has no picture.",
    )


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_is_known_by_its_content_and_refused_if_cut_short(read, kind):
    found = read(picture(kind), "wrongly named.png")
    assert (found.scaled, found.battlefield.picture.width) == (False, 120)
    with pytest.raises(BadFile, match=r"half\.png: .*cut short"):
        read(picture(kind)[:-20], "half.png")


def test_a_photograph_on_its_side_is_measured_upright(read):
    exif = Image.Exif()
    exif[0x0112] = 6
    assert read(picture("JPEG", exif=exif), "photo.jpg").battlefield.picture.width == 60


def test_twenty_thousand_pixels_are_within_the_limit(read):
    assert read(png_claiming(20_000, 20_000), "vast.png").battlefield.picture.width == 20_000


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.dd2vtt", uvtt()[:-200], "cut short"),
        ("a.dd2vtt", "", "empty"),
        ("a.dd2vtt", '{"name": "Bob"}', "not a Universal VTT map"),
        ("a.dd2vtt", "Dear diary", "neither"),
        ("a.dd2vtt", '{"a": [1,,]}', "not valid JSON at line 1"),
        ("a.dd2vtt", uvtt(resolution={}), "how many squares"),
        ("a.dd2vtt", uvtt(resolution={"map_size": {"x": 500, "y": 9}}), "limit is 300"),
        ("a.dd2vtt", uvtt(image="bm8gcGljdHVyZQ=="), "its picture is not a PNG"),
        ("a.png", "no picture", "not a PNG, JPEG or WebP"),
        ("a.png", png_claiming(40_000, 10), "limit is 32,000"),
        ("a.png", png_claiming(30_000, 30_000), "500 million"),
    ],
    ids=range(11),
)
def test_bad_input_is_refused_by_name(read, name, content, cause):
    with pytest.raises(BadFile, match=f"{name}: .*{cause}"):
        read(content, name)


def test_a_fight_keeps_its_picture_once_and_gets_it_back(read, tmp_path):
    path, field = tmp_path / "a.passado", read(uvtt()).battlefield
    with Fight.new() as fight:
        fight.save_as(path)
        for command in (
            UseMap(battlefield=field),
            FitPicture(pixel=0.1),
            UseMap(battlefield=field),
        ):
            fight.do(command)
    del fight, field, command
    gc.collect()
    assert path.read_bytes().count(picture()) == 1
    assert base64.b64encode(picture())[:40] not in path.read_bytes()
    assert Fight.read(path).state.battlefield.picture.image.data == picture()

    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE pictures SET data = x'00'")
    with pytest.raises(BadFile, match="picture is not as it was saved"):
        Fight.read(path)


def test_a_saved_map_reads_back_whole_and_the_command_line_shows_it(read, tmp_path, capsys):
    field = read(uvtt()).battlefield.but(elevation={Hex(1, 1): 3}, darkness={Hex(0, 2): 5})
    save_map(field, path := tmp_path / "keep.passadomap")
    assert read_map(path).battlefield == field
    for shown in (path, tmp_path / "keep.dd2vtt"):
        assert main(["show", str(shown), "--json"]) == 0
        answer = json.loads(capsys.readouterr().out)
        assert [answer[key] for key in ("kind", "walls", "doors", "warnings")] == ["map", 2, 1, []]


@pytest.mark.skipif(not CORPUS.is_dir(), reason="the sample files are not beside the project")
class TestRealExports:
    def test_each_has_its_picture_and_the_walls_that_lie_on_it(self):
        for name, known in json.loads((CORPUS / "expected.json").read_text("utf-8")).items():
            found = read_map(CORPUS / name)
            shown = found.battlefield.picture
            pixels = [side * known["pixels_per_square"] for side in known["size_squares"]]
            assert [shown.width, shown.height] == pixels
            if name == "tower_cropped.dd2vtt":
                assert found.doors == 4
            else:
                # Each object's outline takes one more piece to close it.
                objects = known["object_wall_segments"] + known["object_wall_polylines"]
                assert (found.walls, found.doors) == (
                    known["wall_segments"] + objects,
                    known["doors"],
                )

    def test_the_tomb_is_sealed_until_its_doors_open(self):
        field = read_map(CORPUS / "tomb.dd2vtt").battlefield
        cave, hall, treasury = Hex.at(-22, -4), Hex.at(-3, -4), Hex.at(30, -4)
        assert not {cave, treasury} & set(within_steps(State(battlefield=field), hall, 99))
        opened = {key: wall.but(open=wall.kind == "door") for key, wall in field.walls.items()}
        state = State(battlefield=field.but(walls=opened))
        assert {cave, treasury} <= set(within_steps(state, hall, 99))
