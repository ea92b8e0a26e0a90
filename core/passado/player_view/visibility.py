"""What and whom the party sees at one moment."""

from collections.abc import Iterable
from typing import NamedTuple

from passado.catalog import game_of
from passado.combat.base.hooks import INVISIBILITY
from passado.combat.sequence.party import Party
from passado.combat.space.lasting import areas_in
from passado.combat.space.lighting import passing_lights
from passado.combat.space.line_of_sight import sightline
from passado.combat.space.sight import ground_seen_to, is_invisible_to, sight
from passado.engine.game import Game
from passado.geometry import Hex
from passado.model.battlefield import PITCH_DARK, Battlefield, Dropped, Veil, VeilMap
from passado.model.figure import Cover, Figure
from passado.model.lasting import OBSCURING, AreaKind
from passado.model.region import Region
from passado.model.state import State
from passado.player_view.field_of_view import FieldOfView
from passado.player_view.public_log import LogFilter

_MOST_LINES = 50_000


class Sighting(NamedTuple):
    party: Party
    ground: Region
    forbidden: Region
    """The ground that the GM has hidden by hand."""
    revealed: Region
    figures: frozenset[str]
    log: LogFilter
    fallen: bool
    """Whether nobody in the party is conscious."""
    unclouded: Region
    """The ground that would be seen if no area blocked sight."""

    def within(self, state: State, figures: frozenset[str], ground: Region) -> "Sighting":
        """Returns the sighting limited to some figures and ground, the party, and what the GM
        reveals.
        """

        def stays(figure: Figure) -> bool:
            shown = self.party.has(figure) or any(at in self.revealed for at in figure.hexes)
            return shown or figure.id in figures

        ids = frozenset(key for key in self.figures if stays(state[key]))
        under = Region.of(at for key in ids for at in state[key].hexes)
        ground = self.ground & (ground | self.revealed | under)
        return self._replace(
            ground=ground, unclouded=ground, figures=ids, log=LogFilter(state, ids)
        )

    def shows(self, state: State, dropped: Dropped) -> bool:
        """Returns whether a dropped weapon is shown.

        It is not if it would give away an unseen owner.
        """
        owner = state[dropped.owner]
        beside = owner.id in state.figures and dropped.hex in owner.hexes
        telltale = owner.id not in self.figures and (owner.tag.lurks or beside)
        return dropped.hex in self.ground and not telltale


class PartyVision:
    """Works out what a party sees, and caches it for as long as the map stays the same."""

    def __init__(self, stand_in: Party | None = None) -> None:
        self._stand_in = stand_in or Party()
        """The party at a moment when no figure is a player's."""
        self._field_of_view: FieldOfView | None = None
        self._last: tuple[State, frozenset[str], Sighting] | None = None
        self._lines: dict[object, list[Hex]] = {}
        self._by_hand: tuple[VeilMap, dict[Veil, Region]] | None = None

    def field_of_view(self, field: Battlefield) -> FieldOfView:
        if self._field_of_view is None or self._field_of_view.field is not field:
            self._field_of_view, self._lines = FieldOfView(field), {}
        return self._field_of_view

    def look(self, state: State, unseen: frozenset[str] = frozenset()) -> Sighting:
        """Returns what the party sees in a state.

        `unseen` are the ids of figures to treat as hidden.
        """
        last = self._last
        if last is None or last[1] != unseen or not _looks_alike(last[0], state):
            last = self._last = state, unseen, self._look(state, unseen)
        return last[2]

    def _look(self, state: State, unseen: frozenset[str]) -> Sighting:
        party = Party.of(state)
        party = party if party.has_players else self._stand_in
        present = [figure for key, figure in state.figures.items() if key not in unseen]
        members = [figure for figure in present if party.has(figure)]
        eyes = [figure for figure in members if not figure.out] or members
        revealed, forbidden = (self._veiled(state, veil) for veil in (Veil.REVEALED, Veil.HIDDEN))
        figures = self._seen_by(state, party, eyes, present)
        ground = _joined(self.passing(state, eye, [eye.hex]) for eye in eyes) | revealed
        ground = (ground - forbidden) | Region.of(at for f in figures for at in f.hexes)
        unclouded = ground
        if state.lasting:
            views = (self._ground_from(state, eye, clouds=False) for eye in eyes)
            unclouded = (_joined(views) | revealed) - forbidden
        ids = frozenset(figure.id for figure in figures)
        fallen = all(figure.out for figure in members)
        return Sighting(
            party, ground, forbidden, revealed, ids, LogFilter(state, ids), fallen, unclouded
        )

    def in_sight(self, state: State, party: Party, figures: list[Figure]) -> list[Figure]:
        """Returns those of some figures that are in a party, or seen by its conscious members."""
        eyes = [f for f in state.figures.values() if party.has(f) and not f.out]
        return self._seen_by(state, party, eyes, figures)

    def _seen_by(
        self, state: State, party: Party, eyes: list[Figure], figures: list[Figure]
    ) -> list[Figure]:
        field_of_view = self.field_of_view(state.battlefield)
        revealed, forbidden = (self._veiled(state, veil) for veil in (Veil.REVEALED, Veil.HIDDEN))
        near = (_joined(field_of_view.nearly_from(eye.hex) for eye in eyes) | revealed) - forbidden
        # The rules' lines of fire need only the map, and are quicker with nobody on it.
        bare, game = State().but(battlefield=state.battlefield), game_of(state)

        def seen(figure: Figure) -> bool:
            hexes = [at for at in figure.hexes if at in near]
            if not hexes or figure.fled:
                return False
            if any(at in revealed for at in hexes):
                invisible = INVISIBILITY.first(game, figure)
                return not invisible or any(sight(game, eye, figure).finds for eye in eyes)
            return any(
                _makes_out(game, eye, figure, self._in_line(bare, eye, figure)) for eye in eyes
            )

        return [f for f in figures if party.has(f) or (not f.tag.hidden and seen(f))]

    def passing(self, state: State, walker: Figure, hexes: Iterable[Hex]) -> Region:
        """Returns the ground that a figure sees on a walk."""
        if not state.lasting:
            view, limits = self.field_of_view(state.battlefield), self._limits(state, walker)
            return _joined(view.from_hex(at, *limits) for at in hexes)
        # Its torch or its murk goes with it.
        walk = (walker.but(hex=at) for at in hexes)
        return _joined(
            self._ground_from(state.but(figures=state.figures | {eye.id: eye}), eye) for eye in walk
        )

    def _ground_from(self, state: State, eye: Figure, *, clouds: bool = True) -> Region:
        game, view = game_of(state), self.field_of_view(state.battlefield)
        ground = view.from_hex(eye.hex, *self._limits(state, eye), passing_lights(state))
        for area in areas_in(state).values() if clouds else ():
            blocks = area.kind in OBSCURING and area.penalty == PITCH_DARK and area.hexes
            if blocks and eye.id not in area.spares:
                dark = PITCH_DARK if area.kind is AreaKind.DARKNESS else 0
                if yards := ground_seen_to(game, eye, dark, PITCH_DARK - dark):
                    ground -= view.screened(eye.hex, area.hexes, yards)
        return ground

    def _limits(self, state: State, walker: Figure) -> tuple[int | None, int | None]:
        """Returns the yards to which a figure sees ground in light, and in total darkness."""
        game, view = game_of(state), self.field_of_view(state.battlefield)
        in_light = ground_seen_to(game, walker, 0)
        in_dark = ground_seen_to(game, walker, PITCH_DARK) if view.dark else None
        return in_light, in_dark

    def _veiled(self, state: State, veil: Veil) -> Region:
        if self._by_hand is None or self._by_hand[0] is not state.veils:
            said = state.veils.items()
            regions = {kind: Region.of(at for at, it in said if it is kind) for kind in Veil}
            self._by_hand = state.veils, regions
        regions, whole = self._by_hand[1], self.field_of_view(state.battlefield).whole
        return whole - _joined(regions.values()) if state.veil is veil else regions[veil] & whole

    def _in_line(self, bare: State, eye: Figure, figure: Figure) -> list[Hex]:
        """Returns the hexes of a figure that nothing on the map hides from an eye."""
        key = eye.hex, eye.posture, eye.sheet.size, figure.hexes, figure.posture, figure.sheet.size
        if key not in self._lines:
            if len(self._lines) >= _MOST_LINES:
                self._lines.clear()
            near = self.field_of_view(bare.battlefield).nearly_from(eye.hex)
            hexes = [at for at in figure.hexes if at in near]
            # Cover that the GM sets is only about shooting, and would override the walls.
            plain = figure.but(tag=figure.tag.but(cover=Cover.NONE))
            covered = not hexes or sightline(bare, eye, plain).cover is Cover.FULL
            self._lines[key] = [] if covered else hexes
        return self._lines[key]


def _makes_out(game: Game, eye: Figure, figure: Figure, hexes: list[Hex]) -> bool:
    """Returns whether an eye's senses find a figure in any of some of its hexes.

    Darkness hides nobody in the next hex.
    """
    return any(
        sight(game, eye, figure if at == figure.hex else figure.but(hex=at)).finds
        or (eye.hex.distance(at) <= 1 and not is_invisible_to(game, eye, figure))
        for at in hexes
    )


def _looks_alike(a: State, b: State) -> bool:
    same = a.figures is b.figures and a.removed is b.removed and a.battlefield is b.battlefield
    return same and a.veils is b.veils and a.veil is b.veil and a.lasting is b.lasting


def _joined(regions: Iterable[Region]) -> Region:
    bits = 0
    for region in regions:
        bits |= region.bits
    return Region(bits)
