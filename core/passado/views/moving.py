"""Where the acting figure can go, and what a path would cost."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import Allowance
from passado.combat.base.maneuver import Pace
from passado.combat.body.held_items import reaches
from passado.combat.body.holds import holds_by
from passado.combat.maneuvers.evade import evasion, foes_along
from passado.combat.maneuvers.move import describe, earns_sprint
from passado.combat.maneuvers.speed_control import speed_remarks, velocity_after
from passado.combat.movement.flying import FLYING
from passado.combat.movement.high_speed import Speed
from passado.combat.movement.modes import FEATS
from passado.combat.movement.swimming import is_swimming, swimming_target
from passado.combat.planning.flight_planner import WalkOrFly
from passado.combat.planning.move_allowance import (
    Path,
    before_last_turns,
    distinct_allowances,
    hexes_in,
    points_allowed,
    points_spent,
)
from passado.combat.planning.move_planner import MovePlan, Planner, extra_movement
from passado.combat.planning.pathfinding import SearchStyle
from passado.combat.powers.lasting_harm import risks_along
from passado.combat.riding.mounting import mount_at, mounting_remark, way_to_mount
from passado.combat.sequence.fleeing import exit_toward
from passado.combat.space.multi_hex import runs_over
from passado.combat.space.occupancy import can_cross
from passado.combat.status.contests import chances
from passado.conditions.suppressing import suppressors_of
from passado.engine.game import Game
from passado.engine.rolls import chance_of
from passado.geometry import Hex, arc_of
from passado.model.battlefield import ROPE_YARDS
from passado.model.figure import Figure
from passado.model.route import Band, BandId, Gait, Route
from passado.model.state import State
from passado.model.turn import Stride
from passado.views.fire import is_shooter
from passado.wording import counted, listed, number, percent

_BANDS: dict[Pace, BandId] = {
    Pace.STEP: "step",
    Pace.CHARGE: "half",
    Pace.HALF: "half",
    Pace.FULL: "full",
}
_LABELS: dict[BandId, str] = {"step": "Step", "half": "Half move", "full": "Full move"}


class Moves:
    """The acting figure's moves in one state. It caches its searches, so that dragging is quick."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._planner = Planner(game)
        self._boost = extra_movement(game)
        self._moves = WalkOrFly(self._planner)
        self._boosted_moves = WalkOrFly(self._boost[1]) if self._boost else None
        if self._boost:
            self._planner.share_costs_with(self._boost[1])

    @cached_property
    def main_band(self) -> Band | None:
        """Returns the band of most use: a step if an attack can follow, or else the whole move."""
        planner, figure = self._planner, self._planner.figure
        if planner.speed or figure.mount:
            return next((b for b in self.bands if b.id == "full"), next(iter(self.bands), None))
        chosen = self._game.turn.maneuver or self._game.turn.path
        if not chosen and _attacks_after_a_step(self._game.state, figure):
            steps = _reachable(planner, styles=(SearchStyle.STEPPING,)).get("step")
            if steps:
                return Band("step", _LABELS["step"], frozenset({figure.hex, *steps}))
        reached = _reachable(planner)
        hexes = frozenset([figure.hex]).union(*reached.values())
        widest = next((band for band in reversed(_LABELS) if band in reached), None)
        return Band(widest, _LABELS[widest], hexes) if widest and len(hexes) > 1 else None

    @cached_property
    def bands(self) -> list[Band]:
        planner = self._planner
        reached = _reachable(planner)
        sprints = any(allowance.sprint for allowance in planner.allowances)
        labels = {**_LABELS, "full": "Sprint"} if sprints else dict(_LABELS)
        if planner.figure.mount and not sprints:
            labels["full"] = "Ride"
        if planner.speed and sprints:
            labels, reached = _bands_at_speed(planner, planner.speed, reached)
        if self._boost:
            action, boosted = self._boost
            labels["dash"] = f"{action.label} · {action.cost}"
            known = set().union(*reached.values())
            reached["dash"] = set().union(*_reachable(boosted, known).values())
        if not (self._moves.why_grounded or planner.figure.has(FLYING)):
            labels["air"] = "Flying"
            reached["air"] = set().union(*_reachable(self._moves.in_the_air).values())
        bands: list[Band] = []
        within = frozenset([planner.figure.hex])
        for band, label in labels.items():
            if not reached.get(band, set()) <= within:
                within |= reached[band]
                bands.append(Band(band, label, within))
        return bands

    def route(
        self, waypoints: Sequence[Hex], gait: Gait, facing: int | None, altitude: int | None = None
    ) -> Route:
        field = self._game.state.battlefield
        if waypoints[-1] not in field and (
            edge := exit_toward(self._moves, field, waypoints[-1], gait)
        ):
            route = self.route([edge], gait, None)
            return route if route.refusal else replace(route, remarks=("Flees off the map",))
        if mount := mount_at(self._game.state, self._planner.figure, waypoints[-1]):
            return self._route_to_mount(mount, leap=gait is not Gait.CAREFUL)
        planner, plan = self._moves.plan(waypoints, gait, facing, altitude)
        if plan.refusal and self._boost and self._boosted_moves:
            boosted, longer = self._boosted_moves.plan(waypoints, gait, facing, altitude)
            if not longer.refusal:
                route, action = self._route(boosted, longer), self._boost[0]
                needs = f"Needs {action.label}, for {action.cost}"
                return replace(route, band="dash", remarks=(needs, *route.remarks))
        return self._route(planner, plan)

    def _route_to_mount(self, mount: Figure, *, leap: bool) -> Route:
        planner, plan = way_to_mount(self._game, mount)
        route, figure = self._route(planner, plan), planner.figure
        if route.refusal:
            return route
        onto = Stride(kind="forward", hex=mount.saddle, facing=mount.facing, cost=0, feat="mount")
        on_the_way = (r for r in route.remarks if "next turn" not in r.lower())
        other = f"B: {'the slow, careful way' if leap else 'leap astride'}"
        return replace(
            route,
            strides=(*route.strides, onto),
            costs=(*route.costs, *route.costs[-1:]),
            other_gait=Gait.CAREFUL if leap else Gait.CHEAPEST,
            band="full",
            headline=route.headline or "A Move",
            remarks=(*on_the_way, mounting_remark(self._game, figure, mount, leap=leap), other),
        )

    def _route(self, planner: Planner, plan: MovePlan) -> Route:
        keeps_facing = all(stride.facing == planner.figure.facing for stride in plan.strides)
        other_gait = Gait.RUNNING if keeps_facing else Gait.BACKING
        if feats := [FEATS[stride.feat] for stride in plan.strides if stride.feat]:
            careful = any(feat.has_careful_way for feat in feats)
            other_gait = Gait.CAREFUL if careful else Gait.CHEAPEST
        stunt = () if any(feat.stunt for feat in feats) else self._stunt_instead(planner, plan)
        if stunt and other_gait is not Gait.CAREFUL:
            other_gait = Gait.STUNT
        elif any(feat.stunt for feat in feats):
            other_gait = Gait.CAREFUL
        if not plan.strides:
            return Route((), (), other_gait, refusal=plan.refusal)
        fitting = planner.fitting(plan.path)
        longest = max(fitting or planner.allowances, key=lambda a: (a.points + a.sprint, a.hexes))
        ends = range(len(plan.kept) + 1, len(plan.path) + 1)
        moving = len(before_last_turns(plan.path))
        bands = {_BANDS[allowance.maneuver.pace] for allowance in fitting}
        return Route(
            strides=plan.strides,
            costs=tuple(
                sum(stride.cost for stride in plan.path[:end])
                if end <= moving
                else points_spent(longest, plan.path)
                for end in ends
            ),
            other_gait=other_gait,
            band=next((band for band in _LABELS if band in bands), None),
            headline=self._headline(longest, plan.path, "step" in bands),
            working=describe(before_last_turns(plan.strides)),
            remarks=(
                *self._remarks(planner, fitting, plan),
                *([f"B: {stunt[-1].feat} instead"] if other_gait is Gait.STUNT else []),
            ),
            leaves=frozenset(allowance.maneuver.name for allowance in fitting),
            refusal=plan.refusal,
        )

    def _stunt_instead(self, planner: Planner, plan: MovePlan) -> Path:
        """Returns the strides of a stunt that ends where a plan does, or () if none is allowed."""
        strides = planner.stunt_to(plan.strides[-1].hex) if plan.strides else ()
        return strides if strides and planner.fitting(plan.kept + strides) else ()

    def _headline(self, allowance: Allowance, path: Path, is_step: bool) -> str:
        if not hexes_in(path):
            return "Turning on the spot"
        if is_step or allowance.maneuver.pace is Pace.STEP:
            return "A step" if is_step else counted(hexes_in(path), "hex", "hexes")
        allowed = points_allowed(self._game.state, self._planner.figure, allowance, path)
        return f"{number(points_spent(allowance, path))} of {counted(allowed, 'point')}"

    def _remarks(self, planner: Planner, fitting: list[Allowance], plan: MovePlan) -> list[str]:
        game, figure = planner.game, planner.figure
        end, foes = plan.strides[-1].hex, planner.move_costs.foes
        remarks = [*risks_along(game, figure, plan.strides), *_risks(game, figure, plan.strides)]
        entered = (figure.but(hex=stride.hex) for stride in plan.strides if stride.kind != "turn")
        shooters = (each.name for there in entered for each in suppressors_of(game.state, there))
        remarks += [f"Enters {name}’s suppression fire" for name in dict.fromkeys(shooters)]
        if (rope := game.state.battlefield.at(end)) in ROPE_YARDS:
            remarks.append(f"Drag on past the {rope} to swing")
        if (altitude := plan.strides[-1].altitude) is not None:
            ends = f"Ends {counted(altitude, 'yard')} up" if altitude else "Flies, and lands"
            remarks.append(f"{ends}. Shift+Up and Shift+Down change that")
        for foe, origin in foes_along(game, figure.id, plan.strides).items():
            contest = evasion(game, figure, game[foe], origin)
            scores = f"{contest.mine.value} against {contest.theirs.value}"
            remarks.append(f"Must evade {game[foe].name}: {scores}, {percent(chances(contest)[0])}")
        passed = (
            foes[s.hex] for s in plan.strides if s.hex in foes and s.hex not in (end, figure.hex)
        )
        remarks += dict.fromkeys(
            f"Slams {foe.name}" for foe in passed if runs_over(game.state.carrier(figure), foe)
        )
        if end != figure.hex:
            remarks += [f"Lets go of {game[h.victim].name}" for h in holds_by(figure)[:1]]
            remarks += [f"Close combat with {foes[end].name}"] if end in foes else []
        remarks += speed_remarks(game, figure, plan.kept, plan.strides)
        sprints = any(a.maneuver.sprints for a in fitting) and earns_sprint(game, figure, plan.path)
        if sprints and not velocity_after(game, figure, plan.path):
            edition = EDITION.of(game)
            move = edition.move(game, figure)
            remarks.append(f"Sprint next turn: {move + edition.sprint_bonus(move)}")
        attacks = list(dict.fromkeys(a.maneuver.name for a in fitting if a.maneuver.blows))
        strikes = any(FEATS[stride.feat].attack for stride in plan.strides if stride.feat)
        if attacks and not (game.turn.acted or strikes):
            remarks.append(f"Can still {listed(attacks[:2], 'or')}")
        return remarks


def _risks(game: Game, figure: Figure, strides: Path) -> Iterator[str]:
    """Yields a remark on each roll that the ground along a path calls for."""
    for stride in strides:
        there = figure.but(hex=stride.hex, altitude=stride.altitude or figure.altitude)
        if stride.feat:
            yield FEATS[stride.feat].remark(game, figure, stride.hex)
            yield from ["B: the slow, careful way"] if FEATS[stride.feat].has_careful_way else []
        elif is_swimming(game.state, there) and not is_swimming(game.state, figure):
            target = swimming_target(game, figure, by_choice=True)
            if target:
                odds = f"{target.value}, {percent(chance_of(target.value))}"
                yield f"Swimming {odds}, or loses 1 {EDITION.of(game).words.fp}"
        figure = there


def _attacks_after_a_step(state: State, figure: Figure) -> bool:
    """Returns whether a figure can shoot, or has a foe within a step of its reach."""
    if is_shooter(figure):
        return True
    held = (figure.sheet.weapon(grip.weapon) for grip in figure.grips)
    reach = max((y for w in held for mode in w.modes for y in reaches(figure, w, mode)), default=1)
    foes = (at for foe in state.foes_of(figure) for at in foe.hexes)
    return any(figure.hex.distance(at) <= reach + 1 for at in foes)


def _reachable(
    planner: Planner,
    known: Iterable[Hex] = (),
    styles: Sequence[SearchStyle] = (SearchStyle.STEPPING, SearchStyle.ANY),
) -> dict[BandId, set[Hex]]:
    reached: dict[BandId, set[Hex]] = {}
    if planner.why_immobile:
        return reached
    so_far, kinds = planner.game.turn.path, distinct_allowances(planner.allowances)
    for style in styles:
        search, seen = (
            planner.search(style),
            planner.move_costs.taken.keys() - planner.move_costs.foes.keys(),
        )
        seen.update(known)
        for pose in search.poses(max(planner.limit, 2)):
            if pose[0] not in seen:
                seen.add(pose[0])
                for allowance in planner.fitting(so_far + search.path_to(pose), kinds):
                    reached.setdefault(_BANDS[allowance.maneuver.pace], set()).add(pose[0])
    return reached


def _bands_at_speed(
    planner: Planner, speed: Speed, reached: dict[BandId, set[Hex]]
) -> tuple[dict[BandId, str], dict[BandId, set[Hex]]]:
    """Returns the labels and hexes of the bands at high speed: too near, safe, and too sharp."""
    so_far, every = planner.game.turn.path, set[Hex]().union(*reached.values())
    near, safe = set[Hex](), set[Hex]()
    paces = range(speed.move + 1, speed.most + 1)
    searches = [planner.search(SearchStyle.ANY), *dict.fromkeys(map(planner.wide_turns, paces))]
    for search in searches if not planner.why_immobile else ():
        for pose in search.poses(planner.limit):
            path = so_far + search.path_to(pose)
            if pose[0] in safe or pose[0] in near or not planner.fitting(path):
                continue
            if speed.covered(path) < speed.least:
                near.add(pose[0])
            elif not speed.hard_turns(path):
                safe.add(pose[0])
    labels: dict[BandId, str] = {"brake": "Too near to stop"} if speed.least else dict(_LABELS)
    labels |= {"full": "High speed", "swerve": "Hard turn"}
    return labels, reached | {"brake": near, "full": safe, "swerve": every}


def arcs(state: State, figure_id: str) -> dict[Hex, str]:
    figure = state[figure_id]
    body = figure.hexes if figure.sheet.hexes > 1 else (figure.hex,)
    beside = ((at, to) for at in body for to in at.neighbors() if to not in body)
    around = (to for at, to in beside if can_cross(state, at, to))
    return {} if figure.out else {at: arc_of(figure.hex, figure.facing, at) for at in around}
