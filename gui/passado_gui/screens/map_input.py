"""Turns clicks, drags and drops on the map into commands."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from passado.combat.gm.edit_map import SwingDoor
from passado.combat.gm.looks import SetPortrait
from passado.combat.gm.overrides import SetAltitude
from passado.combat.gm.setup import Face, Reposition
from passado.combat.gm.turn_order import ActNow
from passado.combat.maneuvers.doors import door_beside
from passado.combat.maneuvers.move import Move
from passado.combat.maneuvers.ready import READY
from passado.combat.planning.choose_maneuver import ChooseManeuver
from passado.combat.riding.mounting import Mount, mount_at
from passado.combat.sequence.fleeing import Flee
from passado.combat.space.occupancy import barrier
from passado.duel.commands import MoveDuel
from passado.duel.plans import duel_of
from passado.engine.command import Command
from passado.engine.questions import Choose
from passado.errors import Refused
from passado.geometry import Hex
from passado.geometry.segments import Point
from passado.importers.imported import Imported
from passado.maps import is_map
from passado.model.figure import Figure
from passado.model.route import Band, Gait, Route
from passado.model.state import State
from passado.model.walls import WallKind
from passado.storage import SUFFIX, is_fight_file
from passado.views.cast_card import likely_subjects
from passado.views.fire import cover_remarks
from passado.views.moving import Moves, arcs
from passado.views.proposing import first_attack
from passado.wording import capitalized
from passado_gui.roster.import_figures import import_figures, import_notes
from passado_gui.roster.import_notes import notes_form
from passado_gui.roster.model import RosterModel
from passado_gui.roster.portrait import PICTURE_SUFFIXES, read_portrait
from passado_gui.screens.map_editor import MapEditor
from passado_gui.state.controller import Controller

_DOOR_REACH = 1.5
"""The distance in yards from which a figure can open or close a door."""


class MapInput(QObject):
    """Turns the board's gestures, and the keys that do the same, into commands.

    It is the board's `BoardHost`.
    """

    fight_dropped = Signal(object)
    path_tried = Signal(object)
    """Emitted with the `Route` being dragged, or None if it goes nowhere or is refused."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._planned: tuple[State, Moves] | None = None
        self.editor = MapEditor(controller)
        self.roster_model = RosterModel(controller)
        self.side: str | None = None
        """The side that new figures join. None lets the rules guess."""

    @property
    def _moves(self) -> Moves:
        state = self._controller.state
        if self._planned is None or self._planned[0] is not state:
            self._planned = state, Moves(self._controller.game)
        return self._planned[1]

    def mover(self) -> str | None:
        controller = self._controller
        actor = controller.state.actor
        return actor.id if actor and not controller.fight.question else None

    def main_band(self) -> Band | None:
        return None if self._controller.attack or self._controller.cast else self._moves.main_band

    def asked_route(self) -> Route | None:
        question = self._controller.question
        asked = question is not None and question.key == "farther"
        move = self._controller.fight.open_command if asked else None
        if not (isinstance(move, Move) and move.waypoints):
            return None
        return self._moves.route(move.waypoints, move.gait, move.facing, move.altitude)

    def bands(self) -> Sequence[Band]:
        return () if self._controller.attack or self._controller.cast else self._moves.bands

    def route(
        self, waypoints: Sequence[Hex], gait: Gait, facing: int | None, altitude: int | None = None
    ) -> Route:
        route, state = self._moves.route(waypoints, gait, facing, altitude), self._controller.state
        self.path_tried.emit(route if route.strides and not route.refusal else None)
        if route.refusal or state.actor is None or waypoints[-1] not in state.battlefield:
            return route
        cover = cover_remarks(state, state.actor.but(hex=waypoints[-1], sprawl=None))
        return replace(route, remarks=(*route.remarks, *cover))

    def arcs(self, figure_id: str) -> dict[Hex, str]:
        return arcs(self._controller.state, figure_id)

    def move(
        self, waypoints: Sequence[Hex], gait: Gait, facing: int | None, altitude: int | None = None
    ) -> None:
        if waypoints[-1] not in self._controller.state.battlefield:
            self._controller.do(Flee(toward=waypoints[-1], gait=gait))
            return
        state = self._controller.state
        if state.actor and (mount := mount_at(state, state.actor, waypoints[-1])):
            self._controller.do(Mount(mount=mount.id, leap=gait is not Gait.CAREFUL))
            return
        self._controller.do(
            Move(waypoints=tuple(waypoints), gait=gait, facing=facing, altitude=altitude)
        )

    def change_altitude(self, yards: int) -> None:
        """Moves the inspected flyer up or down: by the rules if it is acting, or else freely."""
        if (figure := self._controller.inspected) and (altitude := figure.altitude + yards) >= 0:
            acting = figure.id == self.mover()
            override = SetAltitude(figure=figure.id, yards=altitude)
            self._controller.do(Move(altitude=altitude) if acting else override)

    def reposition(self, places: dict[str, Hex]) -> None:
        (figure_id, at), *others = places.items()
        dueling = not others and duel_of(self._controller.state).pairs_of(figure_id)
        self._controller.do(
            MoveDuel(figure=figure_id, hex=at) if dueling else Reposition(places=places)
        )

    def face(self, figure_id: str, facing: int) -> None:
        by_the_rules = figure_id == self.mover()
        command = Move(facing=facing) if by_the_rules else Face(figure=figure_id, facing=facing)
        self._controller.do(command)

    def act_now(self, figure_id: str, toward: Hex) -> None:
        if self._controller.do(ActNow(figure=figure_id)) and self.mover() == figure_id:
            self.move([toward], Gait.CHEAPEST, None)

    def click_figure(self, figure_id: str) -> None:
        controller = self._controller
        figure, actor = controller.state[figure_id], controller.state.actor
        if controller.aim_spell(figure_id) or controller.pick_hex(figure.hex):
            return
        spent = controller.state.turn and controller.state.turn.acted
        can_attack = self.mover() and not (spent and not controller.game.turn.blows)
        if actor and can_attack and figure.side != actor.side and not figure.out:
            self.attack(figure_id)
        else:
            controller.select([figure_id])

    def attack(self, foe: str) -> None:
        earlier = self._controller.attack
        # What was chosen against one foe is kept for the next, unless it was for that body alone.
        state = self._controller.state
        if earlier is None or (earlier.foe != foe and earlier.technique):
            earlier = first_attack(self._controller.game, foe)
        elif earlier.foe != foe and state[earlier.foe].sheet.plan:
            earlier = earlier.but(location="torso")
        self._controller.preview(earlier.but(foe=foe, at=None))

    def click_hex(self, at: Hex) -> None:
        controller = self._controller
        if not controller.pick_hex(at) and (
            controller.selection or controller.attack or controller.cast
        ):
            controller.back_out()

    def select(self, figure_ids: Sequence[str]) -> None:
        self._controller.select(figure_ids)

    def edit(self, command: Command) -> None:
        self._controller.do(command)

    def write_label(self, at: Point, label: int | None) -> None:
        self.editor.write_label(at, label)

    def scale_picture(self, a: Point, b: Point, by_hexes: bool) -> None:
        self.editor.scale_picture(a, b, by_hexes)

    def drop_stock(self, stock_id: str, at: Hex) -> None:
        self.roster_model.bring(self.roster_model.recruits(stock_id), at, self.side)

    def add_stock(self, stock_id: str, near: Hex) -> None:
        """Adds a fighter that was picked from the roster to a free place near a hex."""
        self.roster_model.bring(self.roster_model.recruits(stock_id), near, self.side, apart=True)

    def drop_files(self, paths: Sequence[Path], at: Hex, *, apart: bool = False) -> None:
        messages, came = [], list[Imported]()
        controller, side, added = self._controller, self.side, list[str]()
        for path in paths:
            under = None if apart else self._figure_in(at)
            if under and path.suffix.lower() in PICTURE_SUFFIXES:
                messages.append(self._give_portrait(under, path))
            elif is_map(path):
                self.editor.load(path)
            elif is_fight_file(path) or path.suffix.lower() == SUFFIX:
                self.fight_dropped.emit(path)
                return
            else:
                before = controller.state.figures
                news, figures = import_figures(
                    controller, path, at, side, guessed=self.side is None, apart=apart
                )
                new = [f for f in controller.state.figures.values() if f.id not in before]
                # Files that come together are one party, but for rows that name their sides.
                guessed = (f.side for f, each in zip(new, figures, strict=False) if not each.side)
                side = next(guessed, side)
                added += [figure.id for figure in new]
                messages.append(news)
                came += figures
        if added:
            controller.select(added)
        if notes := import_notes(came):
            source = f"{len(came)} figures" if came[1:] else came[0].sheet.name
            self.editor.form_opened.emit(notes_form(source, notes))
        if told := "\n".join(filter(None, messages)):
            self._controller.said.emit(told)

    def _figure_in(self, at: Hex) -> Figure | None:
        """Returns the uppermost figure in a hex: a rider before its mount, and the fallen last."""
        there = self._controller.state.figures_at(at)
        return min(there, key=lambda figure: (figure.out, figure.rider is not None), default=None)

    def _give_portrait(self, figure: Figure, path: Path) -> str:
        """Makes a picture file a figure's portrait, and returns what to tell the GM."""
        try:
            command = SetPortrait(figure=figure.id, portrait=read_portrait(path))
        except Refused as refusal:
            return str(refusal)
        news = f"{path.name} is now {figure.name}’s portrait. For a map, drop it on empty ground."
        return news if self._controller.do(command) else ""

    # The keyboard.

    def _keyboard_figure(self) -> str | None:
        """Returns the id of the figure that keys move: the selected one, or else the acting one."""
        return next(iter(self._controller.selection), None) or self.mover()

    def turn(self, sides: int) -> None:
        controller = self._controller
        picked, answer = controller.picked, controller.answer
        if picked and answer and picked.hexes and not controller.selection:
            controller.pick(turn=max(-1, min(1, (answer.turn or 0) + sides)))
        elif figure_id := self._keyboard_figure():
            self.face(figure_id, (controller.state[figure_id].facing + sides) % 6)

    def step(self, turn: int) -> None:
        """Moves one hex, `turn` hex sides clockwise from straight ahead.

        While a choice is open, it moves through the options instead.
        """
        controller = self._controller
        if controller.answer:
            self._browse(turn)
        elif figure_id := self._keyboard_figure():
            figure = controller.state[figure_id]
            to = figure.hex.neighbor(figure.facing + turn)
            if name := barrier(controller.state, figure.hex, to):
                # A key moves exactly one hex, and never finds a route round an obstacle.
                controller.said.emit(f"{capitalized(name)} is in the way.")
            elif figure_id != self.mover():
                self.reposition({figure_id: to})
            else:
                self.move([to], Gait.RUNNING if abs(turn) <= 1 else Gait.BACKING, None)

    def nearest_door(self) -> int | None:
        state, who = self._controller.state, self._keyboard_figure()
        walls = state.battlefield.wall_index
        return walls.nearest(state[who].hex.center, _DOOR_REACH, WallKind.DOOR) if who else None

    def swing_nearest_door(self) -> None:
        if (door := self.nearest_door()) is None:
            self._controller.said.emit("No door is within reach. Click any door to swing it.")
        else:
            self.use_door(door)

    def use_door(self, door: int) -> None:
        """Has the acting figure open or shut a door beside it. Any other swings freely."""
        controller = self._controller
        state, actor = controller.state, controller.state.actor
        if not (actor and self.mover() and door_beside(state, actor) == door):
            self.edit(SwingDoor(door=door))
        elif fastening := state.battlefield.walls[door].fastening:
            controller.said.emit(f"It is {fastening}: see Ready, or Ctrl-click to open it freely.")
        else:
            controller.do(ChooseManeuver(maneuver=READY.id, choice="door"))

    def _browse(self, turn: int) -> None:
        """Picks the open choice's next option for Up or Down, or its next hex for Left or Right."""
        controller = self._controller
        question, picked = controller.question, controller.picked
        if not (isinstance(question, Choose) and picked):
            return
        hexes, chosen = controller.lit
        if turn in (0, 3):
            ids = [option.id for option in question.options if not option.reason]
            controller.pick(option=ids[(ids.index(picked.id) + (1 if turn else -1)) % len(ids)])
        elif chosen:
            controller.pick_hex(hexes[(hexes.index(chosen) + (1 if turn > 0 else -1)) % len(hexes)])

    def next_target(self) -> None:
        """Opens the attack card on the nearest foe, and then on each farther one.

        While a spell is previewed, it goes through that spell's subjects instead.
        """
        controller = self._controller
        actor = controller.state.actor
        if controller.cast and controller.cast_card and controller.cast_card.takes_aim:
            subjects = likely_subjects(controller.game, controller.cast)
            controller.aim_spell(_after(subjects, controller.cast.subject, 1))
            return
        if actor is None:
            return
        foes = sorted(controller.state.foes_of(actor), key=lambda f: f.hex.distance(actor.hex))
        # Whoever a Wait has interrupted comes first.
        foes.sort(key=lambda foe: controller.state.turn_of(foe.id) is None)
        if foes:
            current = controller.attack.foe if controller.attack else None
            self.attack(_after([foe.id for foe in foes], current, 1))

    def next_figure(self, way: int) -> None:
        controller = self._controller
        if order := controller.state.order:
            shown = controller.inspected
            controller.select([_after(order, shown.id if shown else None, way)])


def _after(ids: Sequence[str], current: str | None, way: int) -> str:
    return ids[(ids.index(current) + way) % len(ids)] if current in ids else ids[0]
