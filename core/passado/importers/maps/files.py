"""Tells the kinds of map file apart by what they hold."""

import json
from collections.abc import Callable
from pathlib import Path

from passado.errors import BadFile, Refused
from passado.importers.imported import one_line
from passado.importers.maps.pictures import kind_of, measure
from passado.importers.maps.uvtt import read_uvtt
from passado.model.battlefield import Battlefield
from passado.model.picture import Image, Picture
from passado.model.walls import WallKind
from passado.records import record

LARGEST_FILE_MB = 300
SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt", ".png", ".jpg", ".jpeg", ".webp")

Progress = Callable[[float], object]
"""A callback that receives the fraction of the file that has been read."""

_GUESSED_YARDS = 30
"""The longer side of a picture, until the GM gives its scale."""
_BLOCK = 1 << 22


@record
class ImportedMap:
    battlefield: Battlefield
    warnings: tuple[str, ...] = ()
    scaled: bool = True
    """False for a bare picture, whose scale is a guess."""

    @property
    def doors(self) -> int:
        return sum(wall.kind is WallKind.DOOR for wall in self.battlefield.walls.values())

    @property
    def walls(self) -> int:
        return len(self.battlefield.walls) - self.doors


def looks_like_map(path: Path) -> bool:
    """Returns whether a file's name or first bytes are a map's. It may still be damaged."""
    if path.suffix.lower() in SUFFIXES:
        return True
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            start = file.read(2000)
    except OSError:
        return False
    return bool(kind_of(start)) or b'"pixels_per_grid"' in start or b'"line_of_sight"' in start


def import_map(path: Path, feet: float = 5, progress: Progress = lambda _: None) -> ImportedMap:
    """Reads a picture or a Universal VTT map, whose squares are `feet` across.

    A `BadFile` names the file and the cause.
    """
    if not 0.1 <= feet <= 1000:
        raise Refused("A square is from 0.1 to 1,000 feet across.")
    try:
        data = _read_bytes(path, progress)
        if kind_of(data) or path.suffix.lower() in SUFFIXES[3:]:
            return _bare_picture(data)
        warnings: list[str] = []
        # Every key and number is ASCII, so an odd byte in some name is no reason to refuse.
        text = data.decode(json.detect_encoding(data), errors="replace").strip("\ufeff\x1a\x00")
        if not text.lstrip().startswith("{"):
            raise BadFile("it is neither a Universal VTT map nor a PNG, JPEG or WebP picture")
        return ImportedMap(read_uvtt(text, feet, warnings), tuple(warnings))
    except BadFile as error:
        raise BadFile(f"{one_line(str(path), 1000)}: {error}") from None


def _bare_picture(data: bytes) -> ImportedMap:
    width, height = measure(data)
    pixel = _GUESSED_YARDS / max(width, height)
    picture = Picture(image=Image.of(data), width=width, height=height, pixel=pixel)
    columns, rows = picture.hexes_held
    return ImportedMap(Battlefield(columns=columns, rows=rows, picture=picture), scaled=False)


def _read_bytes(path: Path, progress: Progress) -> bytes:
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise BadFile("it is a folder" if path.is_dir() else "it is not an ordinary file")
        if size > LARGEST_FILE_MB * 1_000_000:
            raise BadFile(f"it is over the limit of {LARGEST_FILE_MB} MB for a map")
        if not size:
            raise BadFile("the file is empty")
        blocks = []
        with path.open("rb") as file:
            while block := file.read(_BLOCK):
                blocks.append(block)
                progress(min(1, file.tell() / size))
        return b"".join(blocks)
    except FileNotFoundError:
        raise BadFile("there is no such file") from None
    except OSError as error:
        raise BadFile(f"it cannot be read ({error.strerror})") from None
