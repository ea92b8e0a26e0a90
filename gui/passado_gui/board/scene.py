"""The scene of figures and overlays, kept in step with the state last shown."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QObject, QPointF
from PySide6.QtWidgets import QGraphicsScene

from passado.geometry import Hex
from passado.model.figure import Figure
from passado.model.route import Band, Route
from passado.model.state import State
from passado.model.turn import Stride
from passado.views.initials import distinct_initials
from passado.views.lasting import shown_areas, shown_lights
from passado.views.looks import scale_of
from passado.views.shots import burning_fuses, suppressed_hexes
from passado_gui.board import grid
from passado_gui.board.items import FigureItem, HitFlash, Mark, Marks, Ping, Pose
from passado_gui.board.name_plates import NamePlates
from passado_gui.board.overlays import marks
from passado_gui.board.overlays.areas import dangers
from passado_gui.board.overlays.lines_of_fire import FireLines
from passado_gui.board.paint.dropped import paint_dropped
from passado_gui.board.paint.figures import places, stacking
from passado_gui.board.paint.lasting import area_drawing, light_drawing
from passado_gui.board.paint.pens import Drawing

_FIGURES_Z = 10
_PLATES_Z = 15.5
_GHOSTS_Z = 20
_HITS_Z = 30
_HANDLE_GRIP = 12


class BoardScene(QGraphicsScene):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        # An index would not pay: the items are few, and move all the time.
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.state = State()
        self.selection: tuple[str, ...] = ()
        self.lit_hexes: frozenset[Hex] = frozenset()
        self.figures: dict[str, FigureItem] = {}
        self.plates = NamePlates(self.figures)
        self.ghosts: dict[str, FigureItem] = {}
        self._bands: tuple[Sequence[Band], bool] = (), False
        self._turnable: dict[str, Mark] = {}
        self._fog: object = None
        self.guides = self._mark(0.3, cached=True)
        self.near_guides = self._mark(0.4, cached=True)
        self.fog = self._mark(0.5)
        self.lasting = Marks(self, 0.7, area_drawing)
        self.lights = Marks(self, _FIGURES_Z + 5, light_drawing)
        self.bands = self._mark(1, cached=True)
        self.arcs = self._mark(2)
        self.lit = self._mark(3)
        self.area = self._mark(2.5)
        # Dropped weapons go above fallen figures, who often lie on them.
        self.dropped = self._mark(_FIGURES_Z + 1.2, cached=True)
        self.dangers = self._mark(_FIGURES_Z + 1.3)
        self._in_danger: object = ([], [])
        self.spot = self._mark(5)
        # The path goes above fallen figures, and below standing ones.
        self.path = self._mark(_FIGURES_Z + 1.5)
        self.asked_path = self._mark(_FIGURES_Z + 1.5)
        self.fire = FireLines(self, self._mark(6), self._mark(9.5))
        # The reticle goes under the figures, so that it hides no plate.
        self.reticle = self._mark(9.6)
        self.attack = self._mark(_FIGURES_Z + 1.6)
        self._handles = (self._mark(16, cached=True), self._mark(16, cached=True))
        self.pointer = self._mark(_GHOSTS_Z + 1)

    def _mark(self, z: float, *, cached: bool = False) -> Mark:
        mark = Mark(cached=cached)
        mark.setZValue(z)
        self.addItem(mark)
        return mark

    def show_state(self, state: State, *, animate: bool) -> None:
        old, self.state = self.state, state
        changed = {who for who, it in state.figures.items() if it is not old.figures.get(who)}
        if state.battlefield.walls is not old.battlefield.walls:
            changed = set(state.figures)
        moved = []
        if state.figures is not old.figures or changed:
            moved = self._place_figures(old, changed, animate)
            for figure_id, letters in distinct_initials(state).items():
                if letters != self.figures[figure_id].letters:
                    self.figures[figure_id].set_letters(letters)
                    moved.append(figure_id)
        if state.dropped is not old.dropped:
            bounds = grid.grown(grid.bounds(dropped.hex for dropped in state.dropped), 12)
            drawing = Drawing(bounds, lambda painter: paint_dropped(painter, state))
            self.dropped.draw(drawing if state.dropped else None)
        if (in_danger := (suppressed_hexes(state), burning_fuses(state))) != self._in_danger:
            self._in_danger = in_danger
            self.dangers.draw(dangers(*in_danger))
        self.lasting.show(shown_areas(state))
        self.lights.show(shown_lights(state))
        actors = {each.actor.id for each in (old, state) if each.actor}
        self._update_figures(changed | (actors & state.figures.keys()))
        self.plates.update(dict.fromkeys(moved))

    def select(self, figure_ids: Sequence[str]) -> None:
        changed = {*self.selection} ^ {*figure_ids}
        self.selection = tuple(figure_ids)
        self._update_figures(changed & self.figures.keys())

    def _update_figures(self, figure_ids: Iterable[str]) -> None:
        actor = self.state.actor
        for figure_id in figure_ids:
            item, figure = self.figures[figure_id], self.state.figures[figure_id]
            item.show_figure(figure, acting=figure is actor, selected=figure_id in self.selection)
            # The actor's ring goes under its neighbors' facing arrows.
            item.setZValue(_FIGURES_Z + stacking(figure) - (0.1 if figure is actor else 0))

    def _place_figures(self, old: State, changed: set[str], animate: bool) -> list[str]:
        """Moves, adds and removes the figures' items, and returns the ids of those it touched."""
        gone = self.figures.keys() - self.state.figures.keys()
        for figure_id in gone:
            self._discard(self.figures.pop(figure_id))
        # Tokens that share a hex are rearranged when a figure enters or leaves it.
        left = (it for who, it in old.figures.items() if it is not self.state.figures.get(who))
        affected = {it.hex for it in left} | {self.state[who].hex for who in changed}
        there = {who: it for who, it in self.state.figures.items() if it.hex in affected}
        for figure_id, (point, scale) in places(self.state.but(figures=there)).items():
            figure = self.state.figures[figure_id]
            pose = Pose(point, 60 * figure.facing, scale)
            item = self.figures.get(figure_id)
            if item is None:
                item = self.figures[figure_id] = FigureItem(figure)
                item.plate.setZValue(_PLATES_Z)
                self.addItem(item)
                self.addItem(item.plate)
                item.put(pose)
            elif not animate:
                item.put(pose)
            else:
                if pose != item.destination:
                    item.walk([*_poses_on_the_way(old, self.state, figure), pose])
                if figure.hp < item.figure.hp:
                    # The players' view of an NPC has only a grade of health.
                    graded = self.state.fog is not None and (figure.npc or item.figure.npc)
                    self._flash(HitFlash(None if graded else item.figure.hp - figure.hp), point)
        return [*gone, *there]

    def _flash(self, item: HitFlash | Ping, point: QPointF) -> None:
        item.setPos(point)
        item.setZValue(_HITS_Z)
        self.addItem(item)

    def ping(self, at: Hex) -> None:
        self._flash(Ping(), grid.center(at))

    def show_fog(self, shown: State | None, thickness: float = 1) -> None:
        """Draws the fog of the players' state, or removes it if `shown` is None."""
        fog = (shown.fog, shown.battlefield.walls) if shown else None
        if fog == self._fog:
            return
        # Loaded late, so that the window starts without numpy.
        from passado_gui.board.paint.fog import fog_drawing

        self.fog.draw(fog_drawing(shown, thickness) if shown else None)
        self._fog = fog

    def _discard(self, item: FigureItem) -> None:
        item.put(item.destination)
        self.removeItem(item)
        if item.plate.scene():
            item.put_plate(None)
            self.removeItem(item.plate)

    def aim(self, attacker_id: str | None, target_id: str | None) -> None:
        """Draws an arrow from the attacker, and a reticle on the target."""
        start, target = self.point_of(attacker_id), self.figures.get(target_id or "")
        pose = target and target.destination
        self.attack.draw(marks.arrow(start, pose.point) if start is not None and pose else None)
        size = scale_of(target.figure) if target else 1
        self.reticle.draw(marks.reticle(pose.point, pose.scale * max(size, 1)) if pose else None)

    def point_of(self, figure_id: str | None) -> QPointF | None:
        """Returns where a figure's token is, or will be once it stops moving."""
        item = self.figures.get(figure_id or "")
        return item.destination.point if item else None

    def figure_at(self, point: QPointF) -> Figure | None:
        """Returns the nearest figure in the hex under a point, preferring one that is not out."""

        def rank(figure: Figure) -> tuple[int, float]:
            away = grid.length(self.figures[figure.id].destination.point - point)
            return figure.out, away + (0.1 if figure.rider else 0)

        return min(self.state.figures_at(grid.hex_at(point)), key=rank, default=None)

    def show_bands(self, bands: Sequence[Band], *, vivid: bool = False) -> None:
        if (bands, vivid) != self._bands:
            self._bands = bands, vivid
            self.bands.draw(marks.bands(bands, vivid=vivid))
            self.arcs.setOpacity(0 if vivid else 1)

    def show_asked_route(self, route: Route | None) -> None:
        """Draws the acting figure's route and where it ends, while a question is about it."""
        actor = self.state.actor
        if route and route.strides and actor:
            self.asked_path.draw(marks.planned_move(actor, route))
        elif self.asked_path.isVisible():
            self.asked_path.draw(None)

    def offer_handles(self, mover: str | None, selected: str | None) -> None:
        """Sets which figures have a handle for turning."""
        offered = zip((mover, selected), self._handles, strict=True)
        self._turnable = {who: mark for who, mark in offered if who and who in self.figures}
        self.show_handles()

    def show_handles(self, pointer: QPointF | None = None) -> None:
        """Draws the turning handles.

        Only the selected figure's is drawn while the pointer is far, and not over another figure.
        """
        self.hide_handles()
        for figure_id, mark in self._turnable.items():
            figure = self.state.figures[figure_id]
            middle = grid.center(figure.hex)
            near = pointer is not None and (
                grid.hex_at(pointer) == figure.hex or self.handle_at(pointer) is figure
            )
            clear = not self.state.figures_at(figure.hex.neighbor(figure.facing))
            if near or (clear and figure_id in self.selection):
                mark.draw(marks.handle(middle, figure.facing))

    def hide_handles(self) -> None:
        for mark in self._handles:
            mark.draw(None)

    def handle_at(self, point: QPointF) -> Figure | None:
        for figure_id in self._turnable:
            figure = self.state.figures[figure_id]
            knob = grid.center(figure.hex) + grid.polar(60 * figure.facing, marks.HANDLE_DISTANCE)
            if grid.length(point - knob) <= _HANDLE_GRIP:
                return figure
        return None

    def show_ghost(self, figure: Figure, at: Hex, facing: int) -> None:
        """Draws a translucent copy of a figure where it would be, and fades the figure itself."""
        if mount := self.state.figures.get(figure.mount or ""):
            head = at.neighbor(facing) if mount.sheet.hexes > 1 else at
            self.show_ghost(mount, head, facing)
        ghost = self.ghosts.get(figure.id)
        if ghost is None:
            ghost = self.ghosts[figure.id] = FigureItem(figure, ghost=True)
            ghost.setZValue(_GHOSTS_Z - (0.1 if figure.rider else 0))
            self.addItem(ghost)
        behind = at.neighbor(facing + 3) if figure.sprawl is not None else None
        ghost.show_figure(figure.but(hex=at, facing=facing, sprawl=behind))
        ghost.put(Pose(grid.point(self.state.battlefield.wall_index.stand(at)), 60 * facing))
        ghost.setOpacity(1 if at == figure.hex else 0.8)
        self.figures[figure.id].fade(0.15 if at == figure.hex else 0.6)

    def clear_drag(self) -> None:
        for figure_id, ghost in self.ghosts.items():
            self._discard(ghost)
            if figure_id in self.figures:
                self.figures[figure_id].fade(1)
        if self.ghosts:
            self.fire.clear()
        self.ghosts = {}
        self.path.draw(None)
        self.pointer.draw(None)


def _poses_on_the_way(old: State, new: State, figure: Figure) -> list[Pose]:
    """Returns the poses that a figure passed through. A mount's are a hex ahead of its rider's."""
    rider = new.figures.get(figure.rider or "")
    strides = _new_strides(old, new, rider or figure)[:-1]
    leads = rider is not None and figure.sheet.hexes > 1
    return [
        Pose(grid.center(s.hex.neighbor(s.facing) if leads else s.hex), 60 * s.facing)
        for s in strides
    ]


def _new_strides(old: State, new: State, figure: Figure) -> tuple[Stride, ...]:
    """Returns the strides that took a figure to where it is, if it got there by the rules."""
    before, after = old.turn_of(figure.id), new.turn_of(figure.id)
    done = before.path if before else ()
    if after is None or after.path[: len(done)] != done:
        return ()
    strides = after.path[len(done) :]
    return strides if strides and strides[-1].hex == figure.hex else ()
