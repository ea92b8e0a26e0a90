"""Rolling damage and reporting a wound, which every edition does alike."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from typing import TypeVar

from passado.combat.attacks.jousting import SNAPS_AT, lance_snaps
from passado.combat.base.attack_types import Hit, Location, Strike
from passado.combat.planning.reach import true_arc
from passado.dice import THREE_DICE, Dice
from passado.engine.game import Game, Procedure
from passado.engine.questions import Roll
from passado.geometry import Arc
from passado.model.events import PointsChanged
from passado.model.sheet import DAMAGE_TYPES, Damage
from passado.wording import number

INJURY_ROW = "Injury"

Row = TypeVar("Row", bound=Hashable)


def minimum_damage(damage: Damage) -> int:
    """Returns the least basic damage that a hit can do: 0 if it is crushing, or else 1."""
    return 0 if damage.type == "cr" else 1


def roll_hit(
    game: Game, roller: str, victim: str, damage: Damage, location: Location
) -> Procedure[Hit]:
    title = f"{game[roller].name} rolls damage"
    roll = yield from game.roll(Roll(key="damage", figure=roller, title=title, dice=damage.dice))
    basic = max(minimum_damage(damage), roll.total)
    return Hit(victim=victim, basic=basic, damage=damage, location=location, roll=roll)


def possible_hits(
    victim: str, damage: Damage, location: Location
) -> Iterator[tuple[Hit, Fraction]]:
    """Yields each possible result of `roll_hit`, with its chance."""
    for total, chance in damage.dice.chances().items():
        basic = max(minimum_damage(damage), total)
        yield Hit(victim=victim, basic=basic, damage=damage, location=location), chance


def possible_rows(row_of: Callable[[int], Row]) -> dict[Row, Fraction]:
    """Returns each row of a table that is rolled on with 3d, with its chance."""
    rows = count_ways(THREE_DICE, row_of)
    return {row: Fraction(ways, rows.total()) for row, ways in rows.items()}


def count_ways(dice: Dice, meaning: Callable[[int], Row]) -> Counter[Row]:
    """Returns each thing that a roll can mean, with the number of ways that the dice give it."""
    ways: Counter[Row] = Counter()
    for total, count in dice.ways().items():
        ways[meaning(total)] += count
    return ways


def damage_dealt(strike: Strike, damage: Damage, basic: int) -> int:
    """Returns what a strike deals of some basic damage: half at long range, less if it snaps."""
    if lance_snaps(strike, basic):
        return SNAPS_AT
    return max(minimum_damage(damage), basic // 2) if strike.halved else basic


def as_dealt(strike: Strike, hit: Hit) -> Hit:
    """Returns a hit as its strike deals it: lessened, through cover, or as a tight beam."""
    basic = damage_dealt(strike, hit.damage, hit.basic)
    capped = f", capped at {SNAPS_AT}" if basic < hit.basic else ""
    return hit.but(
        basic=basic,
        why=hit.why + (" ÷ 2 for range" if strike.halved else capped),
        cover_dr=strike.cover_dr,
        tight_beam=strike.tight_beam,
    )


def from_front(game: Game, strike: Strike) -> bool:
    return true_arc(game.state, strike) is Arc.FRONT


def left_to_the_gm(game: Game, strike: Strike) -> None:
    """Logs a hit whose damage the rules cannot roll, for the GM to settle."""
    text = f"{game[strike.defender].name} is hit. What that does is for the GM to say."
    game.note(
        text, strike.defender, working=strike.mode.damage_text or strike.mode.reminder, kind="wound"
    )


def lose_hp(game: Game, figure_id: str, injury: int) -> None:
    figure = game[figure_id]
    if injury:
        game.emit(PointsChanged(figure=figure_id, hp=figure.hp - injury, fp=figure.fp))


def log_wound(
    game: Game,
    hit: Hit,
    injury: int,
    rows: tuple[tuple[str, str], ...],
    working: str,
    points: str = "HP",
) -> None:
    """Logs a wound that is about to be taken. `rows` and `working` go on from basic damage."""
    figure, kind = game[hit.victim], DAMAGE_TYPES[hit.damage.type]
    if hit.damage.kinds:
        kind += f" ({', '.join(hit.damage.kinds)})"
    rolled = f"{hit.basic} {kind}"
    if hit.roll:
        became = f"{hit.why} = " if hit.why else ", making "
        changed = "" if hit.roll.total == hit.basic else f"{number(hit.roll.total)}{became}"
        rolled = f"{hit.damage.dice} rolls {changed}{rolled}"
    was = figure.hp if points == "HP" else figure.fp
    how = "takes the collision on" if hit.collision else "is hit in"
    struck = f"{figure.name} {how} the {hit.location.name}"
    if hit.cause:
        struck = f"{figure.name} suffers {hit.cause}"
    text = struck + (f", and loses {injury} {points}." if injury else ", but takes no harm.")
    scores = f" · {points} {number(was)} → {number(was - injury)}" if injury else ""
    first = f"Damage {hit.damage.dice} {kind}{hit.why}" if hit.roll else f"Damage, {kind}"
    game.note(
        text,
        figure.id,
        hit.roll,
        working=rolled + working + scores,
        kind="wound",
        rows=((first, str(hit.basic)), *rows, (INJURY_ROW, str(injury))),
        for_npc=f"{struck}." if injury else None,
    )
