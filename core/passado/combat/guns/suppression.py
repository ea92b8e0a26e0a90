"""Suppression fire: laying it, and its attack on each figure that enters."""

from collections.abc import Iterator, Sequence

from passado.combat.attacks.attack_modifiers import attack_target
from passado.combat.attacks.declare import break_cover
from passado.combat.attacks.ranged_modifiers import burst_bonus
from passado.combat.attacks.resolve_ranged import finish_attack, roll_attack
from passado.combat.base.attack_types import Strike
from passado.combat.base.hooks import ACTIONS, FIRE_ENTERED
from passado.combat.base.maneuver import ALL_OUT_ATTACK, ATTACK, Maneuver, maneuvers
from passado.combat.body.ammunition import cannot_shoot, shots_left, spend
from passado.combat.body.gun_faults import why_faulty
from passado.combat.body.held_items import missiles, unusable
from passado.combat.planning.choose_maneuver import (
    acting,
    commit,
    exert,
    incapacity,
    turn_lost,
    why_not_allowed,
)
from passado.combat.planning.move_allowance import hexes_in
from passado.combat.planning.move_planner import HALTED
from passado.combat.space.cover import exposure
from passado.combat.space.line_of_sight import clear
from passado.conditions.aiming import AIMING
from passado.conditions.close_combat import engaged
from passado.conditions.grappled import GRAPPLED
from passado.conditions.suppressing import SUPPRESSING, Suppression, Zone, suppressors_of
from passado.engine.command import Action, Command
from passado.engine.game import Game, Procedure
from passado.engine.questions import Choose, Option
from passado.errors import Refused
from passado.geometry import Arc, Hex, arc_of
from passado.model.figure import Cover, Figure
from passado.model.sheet import Mode, Weapon
from passado.wording import counted, signed

LEAST_SHOTS = 5
"""The shots that each zone takes."""
_NAME = "Suppression fire"
_ADJACENT = 3
"""The most yards between the middles of zones that touch."""
_MUZZLE_FEET = 4


def _automatics(figure: Figure) -> dict[str, tuple[Weapon, Mode]]:
    """Returns the fastest mode of each weapon that fires fast enough, by the weapon's id."""
    fast = (pair for pair in missiles(figure) if pair[1].missile.rate >= LEAST_SHOTS)
    by_rate = sorted(fast, key=lambda pair: pair[1].missile.rate)
    return {weapon.id: (weapon, mode) for weapon, mode in by_rate if not mode.covers_ground}


def _all_out_attack(game: Game) -> Maneuver:
    return next(maneuver for maneuver in maneuvers(game) if maneuver.family == ALL_OUT_ATTACK)


def _most_shots(figure: Figure, weapon: Weapon, mode: Mode) -> int:
    left = shots_left(figure, weapon)
    return mode.missile.rate if left is None else min(left, mode.missile.rate)


def _why_not(game: Game, figure: Figure, weapon: Weapon, mode: Mode) -> str | None:
    if game.turn.acted or hexes_in(game.turn.path):
        return "it takes the whole turn"
    if engaged(figure) or figure.has(GRAPPLED):
        return "not in close combat"
    if figure.hex.neighbor(figure.facing) not in game.state.battlefield:
        return f"{figure.name} is facing off the map"
    if reason := cannot_shoot(game, figure, weapon, mode):
        return reason
    if _most_shots(figure, weapon, mode) < LEAST_SHOTS:
        return f"it takes {LEAST_SHOTS} shots"
    return why_not_allowed(game, _all_out_attack(game))


def _question(figure: Figure, weapon: Weapon, mode: Mode) -> Choose:
    most = _most_shots(figure, weapon, mode)
    steps = (n for n in range(LEAST_SHOTS, most) if burst_bonus(n) > burst_bonus(n - 1))
    options = tuple(
        Option(
            id=str(shots),
            label=f"{shots} shots",
            detail=f"{signed(burst_bonus(shots * mode.missile.pellets))} in one zone",
            needs="hexes",
        )
        for shots in sorted({most, *steps}, reverse=True)
    )
    return Choose(
        key="suppression",
        figure=figure.id,
        title=f"{figure.name} lays suppression fire",
        detail=f"Click the middle of each zone. Each zone needs {LEAST_SHOTS} of the shots.",
        options=options,
        default=str(most),
    )


def _check_zones(game: Game, shooter: Figure, mode: Mode, zones: Sequence[Hex], shots: int) -> None:
    """Raises `Refused` unless some shots can suppress the zones around some hexes."""
    if shots < LEAST_SHOTS * len(zones):
        raise Refused(f"{len(zones)} zones take {LEAST_SHOTS * len(zones)} shots.")
    for at in zones:
        if at not in game.state.battlefield:
            raise Refused("That hex is off the map.")
        if at == shooter.hex or arc_of(shooter.hex, shooter.facing, at) is not Arc.FRONT:
            raise Refused(f"A zone must be in front of {shooter.name}.")
        if (farthest := mode.missile.max_range) and shooter.hex.distance(at) > farthest:
            raise Refused(f"That zone is beyond the range of {counted(farthest, 'yard')}.")
    joined = {zones[0]}
    for _ in zones:
        joined |= {at for at in zones if any(at.distance(other) <= _ADJACENT for other in joined)}
    if len(joined) < len(zones):
        raise Refused("The zones must be next to each other.")


def _swept(game: Game, origin: Hex, middle: Hex) -> list[list[int]]:
    """Returns a zone and the lane to it, which is a yard to each side but at the muzzle."""
    line = {middle, *(at for pair in origin.between(middle) for at in pair)}
    beside = {near for at in line for near in at.within(1) if origin.distance(near) > 1}
    state = game.state
    on_map = (at for at in sorted(line | beside) if at in state.battlefield and at != origin)
    return [list(at) for at in on_map if clear(state, origin, at, _MUZZLE_FEET)]


class Suppress(Command):
    """The acting figure lays suppression fire until its next turn, as an All-Out Attack."""

    kind = "suppress"
    weapon: str

    def run(self, game: Game) -> Procedure[None]:
        shooter = acting(game).id
        if self.weapon not in (automatics := _automatics(game[shooter])):
            raise Refused(f"{_NAME} takes a weapon in hand with RoF {LEAST_SHOTS} or more.")
        weapon, mode = automatics[self.weapon]

        def hindered() -> str | None:
            if lost := turn_lost(game, shooter):
                return lost
            reason = _why_not(game, game[shooter], weapon, mode)
            return reason and f"No {_NAME.lower()}: {reason}."

        if reason := hindered():
            raise Refused(reason)
        with game.requiring(hindered):
            yield from exert(game, shooter)
            choice = yield from game.choose(lambda: _question(game[shooter], weapon, mode))
            middles, shots = list(dict.fromkeys(choice.hexes)), int(choice.option)
            _check_zones(game, game[shooter], mode, middles, shots)
            _lay(game, game[shooter], weapon, mode, middles, shots)


def _lay(
    game: Game, shooter: Figure, weapon: Weapon, mode: Mode, middles: list[Hex], shots: int
) -> None:
    commit(game, _all_out_attack(game), acted=True)
    game.change_turn(blows=())
    game.mark_used(HALTED)
    break_cover(game, shooter.id)
    AIMING.end(game, shooter.id)
    spend(game, shooter.id, weapon, shots)
    zones = []
    for place, middle in enumerate(middles):
        share = shots // len(middles) + (place < shots % len(middles))
        hexes = _swept(game, shooter.hex, middle)
        zones.append(Zone(hexes=hexes, shots=share, hits_left=share * mode.missile.pellets))
    fire = Suppression(
        weapon=weapon.id,
        mode=weapon.modes.index(mode),
        zones=zones,
        hexes=[at for zone in zones for at in zone["hexes"]],
        attacked=[],
    )
    game.add_effect(shooter.id, SUPPRESSING.make(fire, ends=shooter.until_next_turn()))
    text = f"{shooter.name} lays suppression fire with the {weapon.noun}."
    game.note(text, shooter.id, working=f"{shots} shots, {counted(len(zones), 'zone')}")


def _update(game: Game, shooter: str, mover: str, zone: Zone | None, hits: int) -> None:
    if effect := game[shooter].effect(SUPPRESSING):
        fire = SUPPRESSING.read(effect).copy()
        fire["attacked"] = [*fire["attacked"], mover]
        fire["zones"] = [
            each | {"hits_left": each["hits_left"] - hits} if each == zone else each
            for each in fire["zones"]
        ]
        game.replace_effect(shooter, effect, SUPPRESSING.make(fire, ends=effect.ends))


def _fire_at(game: Game, shooter: Figure, mover: Figure) -> Procedure[None]:
    fire = SUPPRESSING.all(shooter)[0]
    weapon = shooter.sheet.weapon(fire["weapon"])
    mode = weapon.modes[fire["mode"]]
    if incapacity(shooter) or unusable(game, shooter, weapon, mode) or why_faulty(shooter, weapon):
        SUPPRESSING.end(game, shooter.id)
        return
    zone = next(
        (z for z in fire["zones"] if list(mover.hex) in z["hexes"] and z["hits_left"]), None
    )
    if zone is None or exposure(game, shooter, mover).line.cover is Cover.FULL:
        return
    strike = Strike(
        attacker=shooter.id,
        defender=mover.id,
        weapon=weapon,
        mode=mode,
        maneuver=ATTACK,
        location=None,
        suppressing=zone["shots"],
        most_hits=zone["hits_left"],
    )
    if attack_target(game, strike).value < 3:
        return
    outcome = yield from roll_attack(game, strike)
    hits = 0 if outcome.result == "missed" else outcome.strike.hits
    _update(game, shooter.id, mover.id, zone, hits)
    yield from finish_attack(game, outcome)
    if why_faulty(game[shooter.id], weapon):
        SUPPRESSING.end(game, shooter.id)


def _attack_mover(game: Game, mover: str) -> Procedure[None]:
    for shooter in [figure.id for figure in suppressors_of(game.state, game[mover])]:
        if game[shooter].has(SUPPRESSING) and not game[mover].out:
            yield from _fire_at(game, game[shooter], game[mover])


def _actions(game: Game, figure: Figure) -> Iterator[Action]:
    if game.state.actor is not figure or game.turn.acted:
        return
    for weapon, mode in _automatics(figure).values():
        yield Action(
            id=f"suppress:{weapon.id}",
            label=_NAME,
            detail=f"An All-Out Attack with the {weapon.noun}, on whoever enters its lane.",
            reason=_why_not(game, figure, weapon, mode),
            command=Suppress(weapon=weapon.id),
        )


HOOKS = (ACTIONS(_actions), FIRE_ENTERED(_attack_mover))
