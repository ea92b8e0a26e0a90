"""Falling from a height, and coming down in a hex by any means."""

from dataclasses import replace
from functools import partial

from passado.combat.base.attack_types import Hit
from passado.combat.base.collisions import collision_dice
from passado.combat.base.edition import EDITION
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import against, roll_for
from passado.combat.body.skills import skill_target
from passado.combat.movement.swimming import is_swimming, keep_afloat
from passado.combat.space.occupancy import make_room, place
from passado.combat.space.saddle import part
from passado.dice import Dice
from passado.engine.game import Game, Procedure
from passado.engine.hooks import Offer
from passado.engine.questions import Roll
from passado.engine.rolls import RollTotal
from passado.geometry import Hex
from passado.model.battlefield import Terrain
from passado.model.figure import Figure, Posture
from passado.model.sheet import Damage
from passado.model.target import Target
from passado.wording import counted

HARMLESS_DROP = 4
"""The feet that anyone can jump down with no roll."""
_YARDS_SAVED = 5
_SOFT = (Terrain.MUD, Terrain.SNOW, Terrain.SHALLOWS, Terrain.DEEP_WATER)

SOFT_LANDING = Offer[Figure, str](lambda figure: figure)
"""The name of whatever takes 5 yards off a figure's falls, and lets a DX roll halve the damage."""


def yards_down(game: Game, figure: Figure, to: Hex) -> int:
    """Returns how far a figure would fall to the ground of a hex, to the nearest yard."""
    return max(0, round((game.state.feet_of(figure) - game.state.battlefield.surface(to)) / 3))


def fall_dice(game: Game, figure: Figure, yards: int, at: Hex) -> Dice:
    hard = game.state.battlefield.at(at) not in _SOFT
    return EDITION.of(game).fall_dice(figure.sheet.hp, yards, hard=hard)


def landing_target(game: Game, figure: Figure) -> Target:
    """Returns the roll that takes 5 yards off a controlled fall."""
    return skill_target(game, figure, "Acrobatics", Purpose.REACTION)


def yards_felt(game: Game, figure: Figure, yards: int) -> int:
    """Returns the yards of a fall that count, after any trait and before any roll."""
    return max(0, yards - _YARDS_SAVED) if _cushioned(game, figure) else yards


def _cushioned(game: Game, figure: Figure) -> bool:
    return not figure.out and SOFT_LANDING.first(game, figure) is not None


def fall_to(game: Game, figure_id: str, to: Hex, *, controlled: bool = False) -> Procedure[None]:
    """Drops a figure from where it is to the ground of a hex, which may be its own."""
    yards, other = yards_down(game, game[figure_id], to), game[figure_id].partner
    place(game, figure_id, to, altitude=0)
    if other:
        # A rider and its mount fall together, and land apart.
        mounted = game[figure_id].mount is not None
        part(game, figure_id if mounted else other)
        yield from take_fall(game, other, yards - 1 if mounted else yards + 1)
    make_room(game, figure_id)
    yield from take_fall(game, figure_id, yards, controlled=controlled)
    if is_swimming(game.state, game[figure_id]):
        yield from keep_afloat(game, figure_id, by_choice=controlled)


def take_fall(
    game: Game, figure_id: str, yards: int, *, controlled: bool = False
) -> Procedure[None]:
    """Applies a fall of some yards onto the hex that a figure is in. One that hurts floors it."""
    figure = game[figure_id]
    if not yards:
        return
    felt = yards_felt(game, figure, yards)
    deed = f"{figure.name} {'drops' if controlled else 'falls'} {counted(yards, 'yard')}"
    roll = None
    if controlled and felt:
        roll = yield from roll_for(
            game, figure_id, "land", "to land well", partial(landing_target, game)
        )
        felt = max(0, felt - _YARDS_SAVED) if roll.success else felt
    game.note(f"{deed}{'' if felt else ', and lands unhurt'}.", figure_id, roll, kind="condition")
    if felt:
        yield from _impact(game, figure_id, felt)


def _impact(game: Game, figure_id: str, yards: int) -> Procedure[None]:
    figure, edition = game[figure_id], EDITION.of(game)
    dice = fall_dice(game, figure, yards, figure.hex)
    roll = yield from game.roll(Roll(key="fall", figure=None, title="The fall", dice=dice))
    hit = replace(_crushing(game, figure_id, dice, roll), falling=True)
    if _cushioned(game, figure):
        dexterity = against(game, "DX", Purpose.REACTION)
        twist = yield from roll_for(game, figure_id, "catfall", "to halve the fall", dexterity)
        game.note(f"{figure.name} lands {'well' if twist.success else 'badly'}.", figure_id, twist)
        hit = replace(hit, basic=hit.basic // 2, why=" ÷ 2") if twist.success else hit
    if not (game[figure_id].posture.lying or is_swimming(game.state, figure)):
        place(game, figure_id, posture=Posture.PRONE)
    yield from edition.wound(game, hit)


def collide(game: Game, figure_id: str, speed: int, *, hard: bool, hp: int = 0) -> Procedure[None]:
    """Hurts a figure that runs into something fixed, or into a body of some `hp`."""
    own = game[figure_id].sheet.hp
    dice = collision_dice(hp or (2 * own if hard else own), speed)
    roll = yield from game.roll(Roll(key="collision", figure=None, title="Collision", dice=dice))
    hit = replace(_crushing(game, figure_id, dice, roll), from_front=False)
    yield from EDITION.of(game).wound(game, hit)


def _crushing(game: Game, figure_id: str, dice: Dice, roll: RollTotal) -> Hit:
    return Hit(
        victim=figure_id,
        basic=max(0, roll.total),
        damage=Damage(dice=dice, type="cr"),
        location=EDITION.of(game).torso,
        roll=roll,
        knocks_back=False,
        collision=True,
    )
