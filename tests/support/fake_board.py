"""A stand-in for the controller, and small fights to show on the board."""

from passado.geometry import arc_of, direction_to
from passado.model.effect import Effect
from passado.model.figure import Figure, Tag
from passado.model.route import Band, Gait, Route
from passado.model.sheet import Sheet, Weapon
from passado.model.state import State
from passado.model.turn import Stride, Turn

MOVE = 5


def figure(name, at, side="Blue", *, effects=(), **fields):
    """Its id is its name. An effect may be given as its kind, which is then its label too."""
    return Figure(
        id=name,
        sheet=Sheet(name=name, weapons=(Weapon(id="sword", name="Broadsword"),)),
        tag=Tag(name=name, side=side),
        hex=at,
        effects=tuple(Effect(kind=e, label=e) if isinstance(e, str) else e for e in effects),
        **{"hp": 10, "fp": 10, **fields},
    )


def setup(*figures, **fields):
    by_id = {figure.id: figure for figure in figures}
    return State(figures=by_id, order=tuple(by_id), **fields)


def fight(*figures, **fields):
    """It is the first figure's turn."""
    turn = Turn(figure=figures[0].id, start=figures[0].hex)
    return setup(*figures, **{"phase": "fighting", "round": 1, "turns": (turn,), **fields})


def changed(state, who, **fields):
    return state.but(figures={**state.figures, who: state[who].but(**fields)})


class FakeHost:
    """Records what it is told in `calls`. Its mover walks straight, at a point a hex."""

    def __init__(self, state):
        self.state = state
        self.calls = []
        self.routes = []
        self.band_requests = 0

    def mover(self):
        return self.state.actor.id if self.state.actor else None

    def main_band(self):
        return Band("full", "Full move", frozenset(self.state.actor.hex.within(MOVE)))

    def asked_route(self):
        return None

    def bands(self):
        self.band_requests += 1
        sizes = (("step", "Step", 1), ("half", "Half move", 2), ("full", "Full move", MOVE))
        here = self.state.actor.hex
        return [Band(band, label, frozenset(here.within(yards))) for band, label, yards in sizes]

    def route(self, waypoints, gait, facing, altitude=None):
        self.routes.append((list(waypoints), gait, facing))
        at, faces = self.state.actor.hex, self.state.actor.facing
        strides = []
        for waypoint in waypoints:
            while at != waypoint:
                way = direction_to(at, waypoint)
                at, faces = at.neighbor(way), faces if gait is Gait.BACKING else way
                strides.append(Stride(kind="forward", hex=at, facing=faces, cost=1))
        return Route(
            strides=tuple(strides),
            costs=tuple(range(1, len(strides) + 1)),
            other_gait=Gait.RUNNING if gait is Gait.BACKING else Gait.BACKING,
            band="full",
            headline=f"{len(strides)} of {MOVE} points",
            working=f"forward {len(strides)}",
            remarks=("Can still strike",),
            refusal="Too far" if len(strides) > MOVE else None,
        )

    def arcs(self, figure_id):
        who = self.state[figure_id]
        return {at: arc_of(who.hex, who.facing, at).value for at in who.hex.neighbors()}

    def __getattr__(self, command):
        return lambda *arguments: self.calls.append((command, *arguments))
