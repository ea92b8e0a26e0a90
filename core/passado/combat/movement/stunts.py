"""Swinging on a rope or a chandelier, sliding down a banister, and dropping on a foe."""

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import pairwise

from passado.combat.base.collisions import collision_dice, fall_speed
from passado.combat.base.hooks import LANDS_ON_FOE, Landing
from passado.combat.base.success_rolls import against, roll_for
from passado.combat.body.body_types import has_hands
from passado.combat.body.holds import enter
from passado.combat.movement.falling import collide, fall_dice, fall_to, take_fall, yards_down
from passado.combat.movement.jumping import jump_target, odds_of
from passado.combat.movement.modes import Feat, Leap, MovementMode
from passado.combat.space.ledges import HIGHEST_STEP, wall_on
from passado.combat.space.occupancy import can_stand_in, place
from passado.engine.game import Game, Procedure
from passado.engine.rolls import chance_of
from passado.geometry import Hex, direction_to
from passado.model.battlefield import ROPE_YARDS, Battlefield, Terrain
from passado.model.figure import Figure, Posture
from passado.model.target import Target
from passado.wording import counted

_SLIDE_SPEED = 5


def _line(start: Hex, to: Hex) -> list[Hex]:
    """Returns the hexes of a straight line, with both ends."""
    return [start, *(pair[0] for pair in start.between(to)), to] if start != to else [start]


def _is_clear(field: Battlefield, line: list[Hex], feet: int) -> bool:
    """Returns whether a swing from a height passes along some hexes without hitting the map."""
    for at, to in pairwise(line):
        wall = wall_on(field, at, direction_to(at, to))
        too_high = field.surface(to) > feet + HIGHEST_STEP + 1
        if not can_stand_in(field, to) or (wall and wall.tall) or too_high:
            return False
    return True


def _is_from_above(field: Battlefield, start: Hex, rope: Hex) -> bool:
    return field.surface(start) - field.surface(rope) >= HIGHEST_STEP


def _can_swing(field: Battlefield, start: Hex, rope: Hex, to: Hex) -> bool:
    """Returns whether the rope that hangs in a hex carries a figure from one hex to another.

    It swings three quarters of its length to each side. From the floor, it is taken where it hangs.
    """
    arc = ROPE_YARDS[field.at(rope)] * 3 // 4
    out, on = start.distance(rope), rope.distance(to)
    if out > (arc if _is_from_above(field, start, rope) else 1) or not 0 < on <= arc:
        return False
    line = _line(start, to)
    past = start.distance(to) > max(1, out) and any(rope.distance(at) <= 1 for at in line[1:-1])
    return (
        past and start.distance(to) >= out + on - 1 and _is_clear(field, line, field.surface(start))
    )


def ropes_near(field: Battlefield, at: Hex) -> list[Hex]:
    """Returns the hexes of the ropes and chandeliers that might swing through a hex."""
    return [there for there in at.within(max(ROPE_YARDS.values())) if field.at(there) in ROPE_YARDS]


def swings_from(field: Battlefield, start: Hex) -> dict[Hex, Hex]:
    """Returns each hex that a swing from a hex can end in, with the hex of its rope."""
    return {
        to: rope
        for rope in ropes_near(field, start)
        for to in rope.within(ROPE_YARDS[field.at(rope)] * 3 // 4)
        if to in field
        and field.surface(to) >= field.surface(rope) - 1
        and _can_swing(field, start, rope, to)
    }


def slides_from(field: Battlefield, start: Hex) -> list[Hex]:
    """Returns the hexes that a slide from the banister in a hex can end in, nearest first."""
    way = [start]
    while field.at(way[-1]) is Terrain.BANISTER and len(way) <= _SLIDE_SPEED:
        at = way[-1]
        ahead = [
            to
            for direction, to in enumerate(at.neighbors())
            if can_stand_in(field, to)
            and not wall_on(field, at, direction)
            and 0 < field.surface(at) - field.surface(to) <= 2 * HIGHEST_STEP
        ]
        rail = [to for to in ahead if field.at(to) is Terrain.BANISTER]
        straight = at.neighbor(direction_to(way[-2], at)) if len(way) > 1 else None
        if not (onward := rail or [to for to in ahead if to == straight]):
            break
        way.append(onward[0])
    return way[1:]


def _foe_at(game: Game, figure: Figure, at: Hex) -> Figure | None:
    there = (other for other in game.state.figures_at(at) if not other.out)
    return next((other for other in there if other.side != figure.side), None)


class Stunts(MovementMode):
    @cached_property
    def _can_grip(self) -> bool:
        figure = self.mover.figure
        return figure is not None and has_hands(figure.sheet) and figure.sheet.hexes == 1

    def stunts(self, at: Hex) -> Iterator[Leap]:
        game, figure, field = self.mover.game, self.mover.figure, self.field
        if not (game and figure and self.mover.posture is Posture.STANDING):
            return
        for direction, to in enumerate(at.neighbors()):
            wall = wall_on(field, at, direction)
            far_below = field.surface(to) < field.surface(at) - HIGHEST_STEP
            if far_below and not (wall and wall.tall) and _foe_at(game, figure, to):
                yield Leap(DROP_ON.id, to, 1)
        if self._can_grip:
            for to in slides_from(field, at):
                yield Leap(SLIDE.id, to, at.distance(to))
            for to in swings_from(field, at):
                feat = SWING_INTO if _foe_at(game, figure, to) else SWING
                yield Leap(feat.id, to, at.distance(to))


def _rope_of(game: Game, figure: Figure, to: Hex) -> tuple[Terrain, bool]:
    """Returns what a swing is made on, and whether that takes a jump to reach."""
    field = game.state.battlefield
    rope = swings_from(field, figure.hex).get(to, figure.hex)
    overhead = field.at(rope) is Terrain.CHANDELIER and not _is_from_above(field, figure.hex, rope)
    return field.at(rope), overhead


def _swing_target(game: Game, figure: Figure) -> Target:
    return against(game, "DX", skills=("Acrobatics",))(figure)


def _midway(start: Hex, to: Hex) -> Hex:
    line = _line(start, to)
    return line[len(line) // 2]


def _swing_remark(game: Game, figure: Figure, to: Hex) -> str:
    rope, overhead = _rope_of(game, figure, to)
    middle = _midway(figure.hex, to)
    yards = max(1, yards_down(game, figure, middle))
    reach = f"Jumps for the {rope}: {odds_of(jump_target(game, figure))}. " if overhead else ""
    words = (
        f"{reach}Swings {counted(figure.hex.distance(to), 'yard')} on the {rope}:"
        f" {odds_of(_swing_target(game, figure))}."
        f" A failure falls midway, for {fall_dice(game, figure, yards, middle)}"
    )
    foe = _foe_at(game, figure, to)
    return f"{words}. Slams {foe.name}, as an attack on the move" if foe else words


def _swing_chance(game: Game, figure: Figure, to: Hex) -> float:
    reach = chance_of(jump_target(game, figure).value) if _rope_of(game, figure, to)[1] else 1
    return reach * chance_of(_swing_target(game, figure).value)


def _jump_for(game: Game, figure_id: str, rope: Terrain) -> Procedure[bool]:
    roll = yield from roll_for(game, figure_id, "jump", "to jump", partial(jump_target, game))
    falls = roll.critical and not roll.success
    result = "catches it" if roll.success else "falls" if falls else "misses"
    game.note(f"{game[figure_id].name} jumps for the {rope}, and {result}.", figure_id, roll)
    if falls:
        place(game, figure_id, posture=Posture.PRONE)
    return roll.success


def _swing(game: Game, figure_id: str, to: Hex) -> Procedure[bool]:
    rope, overhead = _rope_of(game, game[figure_id], to)
    if overhead and not (yield from _jump_for(game, figure_id, rope)):
        return False
    roll = yield from roll_for(game, figure_id, "swing", "to swing", partial(_swing_target, game))
    figure = game[figure_id]
    yards, middle = figure.hex.distance(to), _midway(figure.hex, to)
    if not roll.success:
        game.note(f"{figure.name} swings out on the {rope}, and loses hold.", figure_id, roll)
        height = max(1, yards_down(game, figure, middle))
        place(game, figure_id, middle, altitude=height)
        yield from fall_to(game, figure_id, middle)
        return False
    game.note(f"{figure.name} swings {counted(yards, 'yard')} on the {rope}.", figure_id, roll)
    foe = _foe_at(game, figure, to)
    place(game, figure_id, to)
    if foe:
        enter(game, figure_id, _line(figure.hex, to)[-2])
        yield from LANDS_ON_FOE.run(game, Landing(figure_id, foe.id, yards, from_above=False))
    return False


def _slide_target(game: Game, figure: Figure) -> Target:
    return _swing_target(game, figure).plus(-2, "banister")


def _slide_remark(game: Game, figure: Figure, to: Hex) -> str:
    odds = odds_of(_slide_target(game, figure))
    return f"Slides down the banister: {odds}. A failure ends the move on the stairs"


def _slide(game: Game, figure_id: str, to: Hex) -> Procedure[bool]:
    roll = yield from roll_for(game, figure_id, "slide", "to slide", partial(_slide_target, game))
    name, crashes = game[figure_id].name, roll.critical and not roll.success
    result = "" if roll.success else ", and crashes" if crashes else ", but slips off at the top"
    game.note(f"{name} slides down the banister{result}.", figure_id, roll)
    if roll.success or crashes:
        place(game, figure_id, to, posture=Posture.PRONE if crashes else None)
    if crashes:
        yield from collide(game, figure_id, _SLIDE_SPEED, hard=True)
    return False


def _drop_remark(game: Game, figure: Figure, to: Hex) -> str:
    yards, foe = yards_down(game, figure, to), _foe_at(game, figure, to)
    dice = collision_dice(figure.sheet.hp, fall_speed(yards))
    return (
        f"Drops {counted(yards, 'yard')} on {foe.name if foe else 'the floor'}, for {dice}:"
        " −2 to hit and to defend. Then takes the fall"
    )


def _drop(game: Game, figure_id: str, to: Hex) -> Procedure[bool]:
    figure = game[figure_id]
    yards, foe = yards_down(game, figure, to), _foe_at(game, figure, to)
    place(game, figure_id, to)
    if foe:
        enter(game, figure_id, figure.hex)
        landing = Landing(figure_id, foe.id, fall_speed(yards), from_above=True)
        yield from LANDS_ON_FOE.run(game, landing)
    yield from take_fall(game, figure_id, yards, controlled=True)
    return False


SWING = Feat(id="swing", stunt=True, remark=_swing_remark, chance=_swing_chance, perform=_swing)
SWING_INTO = Feat(
    id="swing into a foe",
    stunt=True,
    attack=True,
    remark=_swing_remark,
    chance=_swing_chance,
    perform=_swing,
)
SLIDE = Feat(
    id="slide",
    stunt=True,
    remark=_slide_remark,
    chance=lambda game, figure, to: chance_of(_slide_target(game, figure).value),
    perform=_slide,
)
DROP_ON = Feat(
    id="drop on a foe",
    stunt=True,
    attack=True,
    remark=_drop_remark,
    chance=lambda game, figure, to: 0,
    perform=_drop,
)
