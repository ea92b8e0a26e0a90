"""The forms and file loading behind the Map menu and the map's tools."""

import math
import re
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from passado.combat.gm.edit_map import Erase, FitPicture, Resize, SetDarkness, UseMap, WriteLabel
from passado.errors import PassadoError, Refused
from passado.files import bad_file
from passado.geometry.segments import Point
from passado.importers.maps import ImportedMap
from passado.maps import MAP_SUFFIXES, read_map, save_map
from passado.model.battlefield import LARGEST_MAP, PITCH_DARK
from passado.model.picture import Picture
from passado.storage import SUFFIX
from passado.wording import counted, number
from passado_gui.board.paint.backdrop import mipmaps
from passado_gui.state.controller import Controller
from passado_gui.widgets.form import Form, FormEntry

_UNITS = {"yards": 1, "feet": 1 / 3, "meters": 1 / 0.9144}
_READING_SHARE = 0.4
"""The share of the progress bar for reading the file. Decoding the picture has the rest."""


class MapEditor(QObject):
    form_opened = Signal(object)
    progressed = Signal(str, float)
    """Emitted with what is being done, or "" once it is over, and the share that is done."""
    replaced = Signal(bool)
    """Emitted when the map is new or newly scaled, with False if its scale is still a guess."""

    darkened = Signal(str)
    """Emitted with a warning when a map with darkness has been loaded."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._feet = 5.0
        self._folder = str(Path.home())
        self._worker = ThreadPoolExecutor(1, "maps")
        self._loading: tuple[Path, Future[ImportedMap]] | None = None
        self._share = 0.0
        self._watch = QTimer(self, interval=30)
        self._watch.timeout.connect(self._poll)
        controller.opened.connect(self._stop_loading)

    @property
    def loading(self) -> bool:
        return self._loading is not None

    def ask_for_file(self, parent: QWidget) -> None:
        kinds = " ".join(f"*{suffix}" for suffix in (*MAP_SUFFIXES, SUFFIX))
        filters = f"Maps, pictures and fights ({kinds});;All files (*)"
        if name := QFileDialog.getOpenFileName(parent, "Use a map", self._folder, filters)[0]:
            self._folder = str(Path(name).parent)
            self.load(Path(name))

    def save(self, path: Path) -> None:
        try:
            save_map(self._controller.state.battlefield, path)
        except PassadoError as error:
            self._controller.said.emit(str(error))
        else:
            self._controller.said.emit(f"The map is in {path}. Drop it on any fight to use it.")

    def load(self, path: Path) -> None:
        """Replaces the map once the file has been read. Play goes on meanwhile."""
        self._share = 0
        self._loading = path, self._worker.submit(self._read, path)
        self._watch.start()

    def _read(self, path: Path) -> ImportedMap:
        def note(share: float) -> None:
            self._share = share * _READING_SHARE

        read = read_map(path, self._feet, note)
        note(1)
        if (picture := read.battlefield.picture) and not mipmaps(picture).result():
            raise bad_file(path, "holds a picture that is damaged, or too large for the memory")
        return read

    def _poll(self) -> None:
        assert self._loading
        path, future = self._loading
        if not future.done():
            reading = self._share < _READING_SHARE
            stage = "Reading" if reading else "Unpacking"
            if not reading:
                # The decoder reports no progress, so the bar creeps on to show that work goes on.
                self._share += 0.01 * (0.95 - self._share)
            self.progressed.emit(f"{stage} {path.name}…", self._share)
            return
        self._stop_loading()
        try:
            read = future.result()
        except PassadoError as error:
            self._controller.said.emit(str(error))
            return
        if self._controller.do(UseMap(battlefield=read.battlefield)):
            self.replaced.emit(read.scaled)
            self._controller.said.emit(" ".join([self._summary(path, read), *read.warnings]))
            if darkness := read.battlefield.darkness:
                self.darkened.emit(
                    f"{path.name} has darkness of up to {number(-max(darkness.values()))}, "
                    f"and {counted(len(read.battlefield.lights), 'light')}."
                )

    def light_all(self) -> None:
        hexes = tuple(self._controller.state.battlefield.darkness)
        self._controller.do(SetDarkness(hexes=hexes, level=0))

    def darken_all(self) -> None:
        hexes = tuple(self._controller.state.battlefield.hexes())
        self._controller.do(SetDarkness(hexes=hexes, level=PITCH_DARK))

    def _summary(self, path: Path, read: ImportedMap) -> str:
        if not read.scaled:
            return f"Now set the scale of {path.name}: drag along something whose length you know."
        picture = read.battlefield.picture
        scale = f", at {number(_feet_of(picture))} feet a square" if _feet_of(picture) else ""
        lights = read.battlefield.lights
        lit = f", {counted(len(lights), 'light')}" if lights else ""
        built = f"{counted(read.walls, 'wall')}, {counted(read.doors, 'door')}"
        return f"{path.name}: {built}{lit}{scale}."

    def _stop_loading(self) -> None:
        self._loading = None
        self._watch.stop()
        self.progressed.emit("", 1)

    def resize(self) -> None:
        field = self._controller.state.battlefield

        def submit(*sides: str) -> bool:
            columns, rows = (round(_amount(side, 1, LARGEST_MAP)) for side in sides)
            return self._controller.do(Resize(columns=columns, rows=rows))

        entries = FormEntry("Columns", str(field.columns)), FormEntry("Rows", str(field.rows))
        self.form_opened.emit(Form("Resize the map", entries, submit))

    def write_label(self, at: Point, label: int | None) -> None:
        old = None if label is None else self._controller.state.battlefield.labels[label]

        def submit(words: str) -> bool:
            if label is not None and not words.strip():
                return self._controller.do(Erase(labels=(label,)))
            return self._controller.do(
                WriteLabel(at=old.at if old else at, text=words, label=label)
            )

        entry = FormEntry("Words", old.text if old else "", "Empty takes it away" if old else "")
        self.form_opened.emit(Form("Label", (entry,), submit))

    def scale_picture(self, a: Point, b: Point, by_hexes: bool) -> None:
        picture = self._controller.state.battlefield.picture
        if picture is None:
            return

        def fit(command: FitPicture) -> bool:
            if self._controller.state.battlefield.picture is not picture:
                raise Refused("The picture has changed. Drag the line again.")
            return self._fit(command)

        def by_length(length: str, unit: str) -> bool:
            # A unit typed with the number outranks the menu.
            if typed := re.fullmatch(
                r"([0-9.]+) ?(y|f|m)(?:d|ds|ards?|t|eet|oot|eters?)?", length.strip().lower()
            ):
                length, unit = typed[1], next(name for name in _UNITS if name[0] == typed[2])
            yards = _amount(length, 0.01, 100_000) * _UNITS[unit]
            return fit(FitPicture.to_length(picture, a, b, yards))

        def by_steps(steps: str) -> bool:
            return fit(FitPicture.to_hexes(picture, a, b, round(_amount(steps, 1, LARGEST_MAP))))

        if by_hexes:
            entry = FormEntry("Hexes", hint="1 for the very next")
            self.form_opened.emit(Form("How many hexes on did you drag?", (entry,), by_steps))
        else:
            entries = FormEntry("Length"), FormEntry("In", choices={unit: unit for unit in _UNITS})
            self.form_opened.emit(Form("How long is that line?", entries, by_length))

    def set_squares(self) -> None:
        def submit(feet: str) -> bool:
            wanted = _amount(feet, 0.1, 1000)
            picture = self._controller.state.battlefield.picture
            if picture and picture.square:
                pixel = wanted / 3 / picture.square
                if not self._fit(FitPicture(pixel=pixel, turned=picture.turned)):
                    return False
            self._feet = wanted
            return True

        now = _feet_of(self._controller.state.battlefield.picture) or self._feet
        entry = FormEntry("Feet", number(now))
        self.form_opened.emit(Form("A Universal VTT square is", (entry,), submit))

    def _fit(self, command: FitPicture) -> bool:
        if done := self._controller.do(command):
            self.replaced.emit(True)
        return done


def _feet_of(picture: Picture | None) -> float:
    return round(3 * picture.pixel * picture.square, 2) if picture and picture.square else 0


def _amount(typed: str, least: float, most: float) -> float:
    try:
        amount = float(typed)
    except ValueError:
        amount = math.nan
    if not least <= amount <= most:
        raise Refused(f"Type a number from {number(least)} to {most:,}.")
    return amount
