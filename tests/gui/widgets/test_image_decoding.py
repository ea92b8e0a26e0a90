"""A picture takes memory in proportion to what is kept, or is refused."""

import base64
import io
import subprocess
import sys

import pytest
import pyvips
from PIL import Image
from PySide6.QtGui import QImage, QImageReader

from passado.errors import BadFile, Refused
from passado.importers.scores import portrait
from passado.maps import read_map
from passado_gui.board.paint.backdrop import mipmaps
from passado_gui.roster.portrait import read_portrait
from passado_gui.widgets.image_decoding import decoded


def encoded(mode, color, kind, size=(3000, 2000), **options):
    Image.new(mode, size, color).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    ("mode", "color", "kind", "seen"),
    [
        ("RGB", (200, 100, 0), "PNG", (200, 100, 0, 255)),
        ("RGBA", (255, 0, 0, 128), "PNG", (255, 0, 0, 128)),
        ("L", 90, "PNG", (90, 90, 90, 255)),
        ("I;16", 90 * 257, "PNG", (90, 90, 90, 255)),
        ("RGB", (200, 100, 0), "JPEG", (200, 100, 0, 255)),
        ("RGB", (200, 100, 0), "WEBP", (200, 100, 0, 255)),
        ("RGB", (200, 100, 0), "BMP", (200, 100, 0, 255)),
    ],
)
def test_a_shrunk_picture_keeps_its_shape_and_color(qapp, mode, color, kind, seen):
    image = decoded(encoded(mode, color, kind), 60_000)
    assert image.size().toTuple() == (300, 200)
    assert image.pixelColor(150, 100).getRgb() == pytest.approx(seen, abs=3)


def test_a_shrunk_photograph_is_the_right_way_up(qapp):
    (exif := Image.Exif())[0x0112] = 6
    assert decoded(encoded("RGB", "red", "JPEG", exif=exif), 60_000).size().toTuple() == (200, 300)


def test_a_large_picture_that_is_cut_short_is_not_shown(qapp):
    assert decoded(encoded("RGB", "red", "PNG")[:-5000], 60_000).isNull()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_huge_portrait_is_never_held_whole(tmp_path):
    pyvips.Image.black(12_000, 12_000, bands=3).pngsave(path := tmp_path / "a.png", compression=1)
    code = (
        "import sys, pathlib\n"
        "from passado_gui.roster.portrait import read_portrait\n"
        "print(read_portrait(pathlib.Path(sys.argv[1])))\n"
        "print(pathlib.Path('/proc/self/status').read_text().split('VmHWM:')[1].split()[0])\n"
    )
    kept, peak_kb = subprocess.check_output([sys.executable, "-c", code, path]).split()
    assert QImage.fromData(base64.b64decode(kept)).width() in (255, 256)
    assert int(peak_kb) * 1024 < 12_000 * 12_000 * 3


def test_showing_a_map_leaves_qts_allocation_limit_alone(qapp, tmp_path):
    (path := tmp_path / "map.png").write_bytes(encoded("RGB", "red", "PNG", (300, 200)))
    assert mipmaps(read_map(path).battlefield.picture).result()
    assert QImageReader.allocationLimit() > 0


def test_a_kind_that_must_be_decoded_whole_has_a_lower_limit(qapp, tmp_path):
    data = bytearray(encoded("L", 0, "JPEG", (16, 16), progressive=True))
    size = data.index(b"\xff\xc2") + 5
    data[size : size + 4] = (12_000).to_bytes(2, "big") * 2
    (path := tmp_path / "huge.jpg").write_bytes(data)
    with pytest.raises(BadFile, match=r"progressive JPEG of 12,000 by 12,000 .* 128 million"):
        read_map(path)
    with pytest.raises(Refused, match="25 million"):
        read_portrait(path)
    notes = []
    assert not portrait(base64.b64encode(data).decode(), notes) and "25 million" in notes[0]
