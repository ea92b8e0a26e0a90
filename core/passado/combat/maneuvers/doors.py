"""What the acting figure can do to a door beside it: open, shut, force or break it."""

from collections.abc import Iterator
from functools import partial
from typing import TypedDict

from passado.combat.base.attack_types import Contest
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import WEAPON_DAMAGE, ReadyTask, Wielding
from passado.combat.base.maneuver import ATTACK, find_maneuver
from passado.combat.base.success_rolls import roll_for, roll_target
from passado.combat.body.body_types import has_hands
from passado.combat.body.held_items import ready_modes
from passado.combat.planning.choose_maneuver import acting, commit, exert, why_not_allowed
from passado.combat.space.occupancy import body_fits, place
from passado.combat.status.contests import chances, margin_of_victory
from passado.engine.command import Action, Command
from passado.engine.game import Game, Procedure
from passado.engine.questions import Check, Option, Roll, whole_margin
from passado.errors import Refused
from passado.model.effect import EffectType
from passado.model.events import WallsChanged
from passado.model.figure import Figure
from passado.model.sheet import Damage
from passado.model.state import State
from passado.model.target import Target
from passado.model.walls import Fastening, Wall, WallKind
from passado.records import record
from passado.wording import number, percent

DOOR_REACH = 1.1
"""The yards from the middle of a figure's hex within which it can handle a door."""
DOOR_DR, DOOR_HP, _DOOR_HT = 2, 29, 12
"""A door is taken to be two inches of wood."""
_WOUNDING = {
    "cut": 1.5,
    "imp": 0.5,
    "pi++": 0.5,
    "pi+": 1 / 3,
    "pi": 0.2,
    "pi-": 0.1,
    "tox": 0,
    "fat": 0,
}


@record
class _Strength:
    dr: int
    hp: int


_STRENGTHS = {Fastening.LOCKED: _Strength(6, 12), Fastening.BARRED: _Strength(2, 18)}


class Tries(TypedDict):
    door: int


_TRIED = EffectType("forced door", Tries, momentary=False)


def door_beside(state: State, figure: Figure) -> int | None:
    """Returns the id of the nearest door within a figure's reach, or None."""
    field = state.battlefield
    return (
        field.wall_index.nearest(figure.hex.center, DOOR_REACH, WallKind.DOOR)
        if field.walls
        else None
    )


def _change(game: Game, key: int, door: Wall | None) -> None:
    game.emit(WallsChanged(walls={key: door}))
    for figure in game.state.figures.values():
        if not body_fits(game.state, figure):
            place(game, figure.id)


def _swing(key: int, game: Game, figure_id: str) -> None:
    door = game.state.battlefield.walls[key]
    deed = "shuts" if door.open else "unfastens and opens" if door.fastening else "opens"
    game.note(f"{game[figure_id].name} {deed} the door.", figure_id)
    _change(game, key, door.but(open=not door.open, fastening=None))


def _forced_entry(figure: Figure) -> int:
    """Returns the bonus for Forced Entry: 1 at DX+1, and 2 at DX+2."""
    return max(0, min(2, figure.sheet.skills.get("Forced Entry", 0) - figure.sheet.dx))


def _tries(figure: Figure, key: int) -> int:
    return sum(each["door"] == key for each in _TRIED.all(figure))


def forcing(game: Game, figure: Figure, key: int) -> Contest:
    """Returns the Quick Contest of a figure's ST against a door's lock or bar."""
    fastening = game.state.battlefield.walls[key].fastening
    assert fastening
    strength, part = _STRENGTHS[fastening], "lock" if fastening is Fastening.LOCKED else "bar"
    gear = [each.name for each in figure.sheet.weapons] + [
        e.name for e in figure.sheet.entries or ()
    ]
    mine = roll_target(game, figure, "ST").plus(_forced_entry(figure), "Forced Entry")
    mine = mine.plus(2 if any("crowbar" in name.casefold() for name in gear) else 0, "crowbar")
    mine = mine.plus(-strength.dr, f"the {part}’s DR").plus(-_tries(figure, key), "earlier tries")
    return Contest(mine, Target.of(f"The {part}’s HP", strength.hp))


def _force(key: int, game: Game, figure_id: str) -> Procedure[None]:
    figure, contest = game[figure_id], forcing(game, game[figure_id], key)
    mine = yield from roll_for(
        game, figure_id, "force", "to force the door", lambda _: contest.mine, whole_margin
    )
    game.note(f"{figure.name} heaves at the door.", figure_id, mine)
    holding = Check(
        key="door",
        figure=figure.id,
        secret=True,
        title="The door",
        target=contest.theirs,
        reads=whole_margin,
    )
    theirs = yield from game.check(lambda: holding)
    door = game.state.battlefield.walls.get(key)
    if door and margin_of_victory(contest, mine, theirs) > 0:
        game.note(f"{figure.name} forces the door open.", figure_id, theirs)
        _change(game, key, door.but(open=True, fastening=None))
    else:
        game.note(f"The door holds against {figure.name}.", figure_id, theirs)
        game.add_effect(figure_id, _TRIED.make({"door": key}), stack=True)
    if _tries(figure, key):
        yield from EDITION.of(game).tire(game, figure_id, 1)


def door_tasks(game: Game, figure: Figure) -> Iterator[ReadyTask]:
    """Yields what a Ready can do to the door beside a figure. The likeliest comes first."""
    if (key := door_beside(game.state, figure)) is None:
        return
    door = game.state.battlefield.walls[key]
    no_hands = None if has_hands(figure.sheet) else f"{figure.name} has no hands"
    if not door.fastening:
        option = Option(
            id="door", label=f"{'Shut' if door.open else 'Open'} the door", reason=no_hands
        )
        yield ReadyTask(option, partial(_swing, key))
        return
    chance = percent(chances(forcing(game, figure, key))[0])
    cost = f"1 {EDITION.of(game).words.fp}" if _tries(figure, key) else ""
    label = f"Force the {door.fastening} door, {chance}"
    yield ReadyTask(Option(id="force-door", label=label, cost=cost), partial(_force, key))
    label = (
        "Unlock the door with its key"
        if door.fastening is Fastening.LOCKED
        else "Lift the door’s bar"
    )
    yield ReadyTask(Option(id="unfasten-door", label=label, reason=no_hands), partial(_swing, key))


def _best_blow(game: Game, figure: Figure) -> tuple[str, Damage] | None:
    """Returns the name and the damage of the ready weapon that would hurt a door most."""
    blows = []
    for weapon, mode in ready_modes(game, figure):
        if mode.damage:
            damage = WEAPON_DAMAGE.apply(game, Wielding(figure, weapon, mode), mode.damage)
            dice = damage.dice.plus(_forced_entry(figure) * damage.dice.count)
            blows.append((weapon.noun, damage.but(dice=dice)))
    return max(
        blows,
        key=lambda b: _injury(b[1], (b[1].dice.lowest + b[1].dice.highest) // 2),
        default=None,
    )


def _injury(damage: Damage, basic: int) -> int:
    past, times = basic - int(DOOR_DR / damage.divisor), _WOUNDING.get(damage.type, 1)
    return max(1, int(past * times)) if past > 0 and times else 0


class StrikeDoor(Command):
    """Has the acting figure attack the closed door beside it, which it cannot miss."""

    kind = "strike-door"

    def run(self, game: Game) -> Procedure[None]:
        figure = acting(game)
        key, blow = door_beside(game.state, figure), _best_blow(game, figure)
        if key is None or game.state.battlefield.walls[key].open or blow is None:
            raise Refused(f"{figure.name} needs a ready weapon and a closed door beside it.")
        maneuver = find_maneuver(game, ATTACK.id)
        if why := ("it has acted already" if game.turn.acted else why_not_allowed(game, maneuver)):
            raise Refused(f"{figure.name} cannot attack: {why}.")
        commit(game, maneuver, acted=True)
        game.change_turn(blows=())
        yield from exert(game, figure.id)
        name, damage = blow
        title = f"{figure.name} rolls damage"
        roll = yield from game.roll(
            Roll(key="damage", figure=figure.id, title=title, dice=damage.dice)
        )
        if door := game.state.battlefield.walls.get(key):
            injury = _injury(damage, roll.total)
            left = DOOR_HP - door.injury - injury
            working = f"{damage} rolls {roll.total} − DR {DOOR_DR}: injury {injury}"
            working += f", {number(left)} HP left"
            game.note(
                f"{figure.name} strikes the door with the {name}.", figure.id, roll, working=working
            )
            _change(game, key, door.but(injury=door.injury + injury))
            if injury and left <= 0:
                yield from _give_way(game, figure, key)


def _give_way(game: Game, figure: Figure, key: int) -> Procedure[None]:
    question = Check(
        key="door",
        figure=figure.id,
        secret=True,
        title="The door",
        target=Target.of("HT", _DOOR_HT),
    )
    roll = yield from game.check(lambda: question)
    door = game.state.battlefield.walls.get(key)
    holds = roll.success and door is not None and door.injury < 6 * DOOR_HP
    game.note(f"{figure.name} {'splinters' if holds else 'breaks down'} the door.", figure.id, roll)
    if door and not holds:
        _change(game, key, None)


def door_actions(game: Game, figure: Figure) -> Iterator[Action]:
    key = door_beside(game.state, figure) if game.state.actor is figure else None
    door = None if key is None else game.state.battlefield.walls[key]
    if door and door.fastening and not game.turn.acted and (blow := _best_blow(game, figure)):
        detail = f"{blow[1]} against DR {DOOR_DR}. It has {DOOR_HP - door.injury} HP left."
        yield Action(id="strike-door", label="Strike the door", detail=detail, command=StrikeDoor())
