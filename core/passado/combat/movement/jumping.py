"""Jumping across a gap, onto or over something low, or down; and vaulting."""

from collections.abc import Iterator
from functools import cached_property, partial

from passado.combat.base.edition import EDITION
from passado.combat.base.success_rolls import against, roll_for
from passado.combat.body.skills import skill_target
from passado.combat.movement.falling import (
    HARMLESS_DROP,
    collide,
    fall_dice,
    fall_to,
    landing_target,
    yards_down,
    yards_felt,
)
from passado.combat.movement.modes import Feat, Leap, MovementMode
from passado.combat.space.ledges import HIGHEST_STEP, is_low_obstacle, wall_on
from passado.combat.space.occupancy import can_stand_in, place
from passado.conditions.concentrating import CONCENTRATING
from passado.engine.game import Game, Procedure
from passado.engine.hooks import Adjust, Replace
from passado.engine.rolls import chance_of
from passado.geometry import Hex, direction_to
from passado.model.battlefield import Terrain
from passado.model.figure import Figure, Posture
from passado.model.target import Target
from passado.model.walls import WallKind
from passado.wording import counted, percent

_RUN_TO_VAULT = 2
_WIDEST_GAP = 30
_SECONDS_TO_PREPARE = 2

JUMP_FEET = Adjust[Figure, float](lambda figure: figure)
"""The feet that a figure can jump, whether along or up."""


BALKS = Replace[str, bool](lambda figure_id: figure_id)
"""Runs before a jump, and returns True if the figure's mount refuses it."""


def _jumping_move(figure: Figure) -> int:
    return max(figure.sheet.basic_move, figure.sheet.skills.get("Jumping", 0) // 2)


def _in_a_fight(game: Game, figure: Figure, feet: float) -> float:
    """Returns a jump halved, unless two turns of concentration came first."""
    concentration = CONCENTRATING.of(figure)
    prepared = concentration is not None and concentration["turns"] >= _SECONDS_TO_PREPARE
    return max(0, JUMP_FEET.apply(game, figure, feet if prepared else feet / 2))


def broad_jump(game: Game, figure: Figure, run: int) -> float:
    """Returns the feet that a figure can clear after a run of some yards."""
    figure = game.state.carrier(figure)
    feet = partial(EDITION.of(game).broad_jump, figure.sheet, _jumping_move(figure))
    return _in_a_fight(game, figure, min(feet(run), 2 * feet(0)))


def high_jump(game: Game, figure: Figure, run: int) -> float:
    """Returns the feet that a figure can rise after a run of some yards."""
    inches = partial(EDITION.of(game).high_jump, figure.sheet, _jumping_move(figure))
    return _in_a_fight(game, figure, min(inches(run), 2 * inches(0)) / 12)


class Jumping(MovementMode):
    @cached_property
    def _is_acrobat(self) -> bool:
        return self.mover.figure is not None and "Acrobatics" in self.mover.figure.sheet.skills

    def leaps(self, at: Hex, direction: int, run: int, *, careful: bool) -> Iterator[Leap]:
        game, figure, field = self.mover.game, self.mover.figure, self.field
        to, wall = at.neighbor(direction), wall_on(field, at, direction)
        if not (game and figure and self.mover.posture is Posture.STANDING) or careful:
            return
        if (
            not can_stand_in(field, to)
            or (wall and wall.tall)
            or field.at(at) is Terrain.DEEP_WATER
        ):
            return
        if figure.mount:
            if wall and is_low_obstacle(field, at, direction) and self._is_level(at, to):
                yield Leap(JUMP.id, to, 2)
            yield from self._across(at, direction, broad_jump(game, figure, run))
            return
        rise = field.surface(to) - field.surface(at)
        if rise < -HIGHEST_STEP:
            yield Leap(JUMP_DOWN.id, to, self.mover.all_points if wall else 2)
        elif is_low_obstacle(field, at, direction) or 0 < rise <= high_jump(game, figure, run):
            yield Leap(JUMP_UP.id, to, self.mover.all_points)
        if run >= _RUN_TO_VAULT and self._is_acrobat and is_low_obstacle(field, at, direction):
            landing = to if wall else to.neighbor(direction)
            if self._is_level(at, landing) and (wall or not wall_on(field, to, direction)):
                yield Leap(VAULT.id, landing, at.distance(landing) + 1)
        yield from self._across(at, direction, broad_jump(game, figure, run))

    def _is_level(self, at: Hex, landing: Hex) -> bool:
        rise = self.field.surface(landing) - self.field.surface(at)
        dry = self.field.at(landing) is not Terrain.DEEP_WATER
        return dry and can_stand_in(self.field, landing) and -HIGHEST_STEP <= rise <= 1

    def _across(self, start: Hex, direction: int, feet: float) -> Iterator[Leap]:
        at, level = start, self.field.surface(start)
        for gap in range(min(int(feet // 3), _WIDEST_GAP) + 1):
            if wall_on(self.field, at, direction):
                return
            at = at.neighbor(direction)
            if gap and self._is_level(start, at):
                yield Leap(JUMP.id, at, gap + 2)
            wet = self.field.at(at) is Terrain.DEEP_WATER
            if not can_stand_in(self.field, at) or not (wet or self.field.surface(at) < level - 1):
                return


def jump_target(game: Game, figure: Figure) -> Target:
    return against(game, "DX", skills=("Jumping",))(game.state.carrier(figure))


def _jump_chance(game: Game, figure: Figure, to: Hex) -> float:
    return chance_of(jump_target(game, figure).value)


def odds_of(target: Target) -> str:
    """Returns a roll and its chance as text, such as "DX 12, 74%"."""
    return f"{target.name} {target.value}, {percent(chance_of(target.value))}"


def _last_of_gap(start: Hex, to: Hex) -> Hex:
    return to.neighbor(direction_to(to, start))


def _jump_remark(game: Game, figure: Figure, to: Hex) -> str:
    gap = _last_of_gap(figure.hex, to)
    yards = yards_down(game, figure, gap)
    short = f"falls {counted(yards, 'yard')}" if yards else "falls short"
    odds = odds_of(jump_target(game, figure))
    failure = "throws the rider" if figure.mount else "lands prone"
    length = _length(game, figure.hex, to)
    return f"Jumps {length}: {odds}. A failure {failure}, and a critical one {short}"


def _length(game: Game, start: Hex, to: Hex) -> str:
    gap = start.distance(to) - 1
    return f"{3 * gap} ft" if gap else obstacle_name(game, start, to)


def _jump(game: Game, figure_id: str, to: Hex) -> Procedure[bool]:
    if (yield from BALKS.run(game, figure_id)):
        return False
    roll = yield from roll_for(game, figure_id, "jump", "to jump", partial(jump_target, game))
    figure = game[figure_id]
    deed = f"{figure.name} jumps {_length(game, figure.hex, to)}"
    if roll.critical and not roll.success:
        game.note(f"{deed}, and comes up short.", figure_id, roll)
        yield from fall_to(game, figure_id, _last_of_gap(figure.hex, to))
    else:
        game.note(f"{deed}{'' if roll.success else ', and lands in a heap'}.", figure_id, roll)
        place(game, figure_id, to)
        if not roll.success:
            place(game, figure.mount or figure_id, posture=Posture.PRONE)
    return roll.success


def obstacle_name(game: Game, start: Hex, to: Hex) -> str:
    """Returns what a figure gets onto or over, such as "onto a table"."""
    field, direction = game.state.battlefield, direction_to(start, to)
    if wall := wall_on(field, start, direction):
        return f"{'through' if wall.kind is WallKind.WINDOW else 'over'} a {wall.name}"
    beside = start.neighbor(direction)
    if field.surface(beside) > field.height(beside):
        return f"{'onto' if beside == to else 'over'} {field.at(beside).a}"
    rise = field.surface(to) - field.surface(start)
    return f"{'up' if rise > 0 else 'down'} {abs(rise)} ft"


def _jump_up_remark(game: Game, figure: Figure, to: Hex) -> str:
    odds = odds_of(jump_target(game, figure))
    return f"Jumps {obstacle_name(game, figure.hex, to)}: {odds}, or falls. It takes the whole turn"


def _jump_up(game: Game, figure_id: str, to: Hex) -> Procedure[bool]:
    roll = yield from roll_for(game, figure_id, "jump", "to jump", partial(jump_target, game))
    figure = game[figure_id]
    where = obstacle_name(game, figure.hex, to)
    deed = f"jumps {where}" if roll.success else f"tries to jump {where}, and falls"
    game.note(f"{figure.name} {deed}.", figure_id, roll)
    place(
        game,
        figure_id,
        to if roll.success else None,
        posture=None if roll.success else Posture.PRONE,
    )
    return roll.success


def _vault_target(game: Game, figure: Figure, to: Hex) -> Target:
    wall = wall_on(game.state.battlefield, figure.hex, direction_to(figure.hex, to))
    earlier = sum(stride.feat == VAULT.id for stride in game.turn.path)
    target = skill_target(game, figure, "Acrobatics").plus(-2 * earlier, "earlier vaults")
    return target.plus(-4 if wall and wall.kind is WallKind.WINDOW else 0, "window")


def _vault_remark(game: Game, figure: Figure, to: Hex) -> str:
    odds = odds_of(_vault_target(game, figure, to))
    return f"Vaults {obstacle_name(game, figure.hex, to)}: {odds}, or falls before it"


def _vault(game: Game, figure_id: str, to: Hex) -> Procedure[bool]:
    target = partial(_vault_target, game, to=to)
    roll = yield from roll_for(game, figure_id, "vault", "to vault", target)
    figure = game[figure_id]
    where = obstacle_name(game, figure.hex, to)
    deed = f"vaults {where}" if roll.success else f"tries to vault {where}, and falls"
    game.note(f"{figure.name} {deed}.", figure_id, roll)
    place(
        game,
        figure_id,
        to if roll.success else None,
        posture=None if roll.success else Posture.PRONE,
    )
    if roll.critical and not roll.success:
        yield from collide(game, figure_id, max(_RUN_TO_VAULT, len(game.turn.path)), hard=True)
    return roll.success


def _is_harmless(game: Game, figure: Figure, to: Hex) -> bool:
    feet = game.state.feet_of(figure) - game.state.battlefield.surface(to)
    return feet <= HARMLESS_DROP or not yards_felt(game, figure, yards_down(game, figure, to))


def _jump_down_remark(game: Game, figure: Figure, to: Hex) -> str:
    yards = yards_down(game, figure, to)
    deed = f"Jumps down {counted(yards, 'yard')}"
    if _is_harmless(game, figure, to):
        return deed
    felt = yards_felt(game, figure, yards)
    at_best = f"for {fall_dice(game, figure, felt - 5, to)}" if felt > 5 else "unhurt"
    odds = odds_of(landing_target(game, figure))
    return f"{deed}: {odds}, to land {at_best}. A failure takes {fall_dice(game, figure, felt, to)}"


def _jump_down_chance(game: Game, figure: Figure, to: Hex) -> float:
    if _is_harmless(game, figure, to):
        return 1
    far = yards_felt(game, figure, yards_down(game, figure, to)) > 5
    return 0 if far else chance_of(landing_target(game, figure).value)


def _jump_down(game: Game, figure_id: str, to: Hex) -> Procedure[bool]:
    figure = game[figure_id]
    if game.state.feet_of(figure) - game.state.battlefield.surface(to) <= HARMLESS_DROP:
        place(game, figure_id, to)
        game.note(f"{figure.name} jumps down.", figure_id)
    else:
        yield from fall_to(game, figure_id, to, controlled=True)
    return game[figure_id].posture is Posture.STANDING and game[figure_id].hex == to


JUMP = Feat(id="jump", remark=_jump_remark, chance=_jump_chance, perform=_jump)
JUMP_UP = Feat(
    id="jump up",
    whole_turn=True,
    has_careful_way=True,
    remark=_jump_up_remark,
    chance=_jump_chance,
    perform=_jump_up,
)
VAULT = Feat(
    id="vault",
    remark=_vault_remark,
    chance=lambda game, figure, to: chance_of(_vault_target(game, figure, to).value),
    perform=_vault,
)
JUMP_DOWN = Feat(
    id="jump down",
    has_careful_way=True,
    remark=_jump_down_remark,
    chance=_jump_down_chance,
    perform=_jump_down,
)
