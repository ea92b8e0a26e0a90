"""Ready: drawing, picking up, re-readying and regripping. And letting go, which is free."""

from collections.abc import Iterator
from functools import partial

from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import EITHER_HAND, READY_TASKS, ReadyTask
from passado.combat.base.maneuver import Maneuver
from passado.combat.base.success_rolls import against, roll_for
from passado.combat.body.ammunition import reload, seconds_to_load, why_no_spares
from passado.combat.body.held_items import (
    STUCK,
    drop,
    grip_for,
    held,
    held_reaches,
    set_grip,
    stuck,
)
from passado.combat.body.picking_up import as_found, claim
from passado.combat.planning.choose_maneuver import acting
from passado.combat.space.occupancy import distance
from passado.conditions.grappled import GRAPPLED, free_hands
from passado.engine.command import Action, Command
from passado.engine.game import Game, Procedure
from passado.engine.questions import Option
from passado.errors import Refused
from passado.model.battlefield import Dropped
from passado.model.figure import Figure, Grip, Hand, Posture
from passado.model.sheet import Weapon
from passado.traits.limbs import extra_hands
from passado.wording import counted


def _taking(grip: Grip, deed: str, game: Game, figure_id: str) -> None:
    set_grip(game, figure_id, grip)
    more = f"{counted(grip.unready, 'more Ready')} to go" if grip.unready else ""
    game.note(f"{game[figure_id].name} {deed}.", figure_id, working=more)


def _task(task_id: str, label: str, deed: str, grip: Grip, reason: str | None = None) -> ReadyTask:
    option = Option(id=f"{task_id}:{grip.weapon}", label=label, reason=reason)
    return ReadyTask(option, partial(_taking, grip, deed))


def _loading(figure: Figure, weapon: Weapon) -> Iterator[ReadyTask]:
    if seconds := seconds_to_load(figure, weapon):
        label = f"Load the {weapon.noun} ({seconds} s)"
        option = Option(id=f"load:{weapon.id}", label=label, reason=why_no_spares(figure, weapon))
        yield ReadyTask(option, partial(reload, weapon))


def _with_held(game: Game, figure: Figure, grip: Grip, weapon: Weapon) -> Iterator[ReadyTask]:
    name = weapon.noun
    if stuck(figure, weapon.id):
        option = Option(id=f"free:{weapon.id}", label=f"Pull the {name} free")
        yield ReadyTask(option, partial(_pull_free, weapon))
    elif grip.unready:
        readied = grip.but(unready=grip.unready - 1)
        yield _task("ready", f"Ready the {name}", f"readies the {name}", readied)
    else:
        yield from _loading(figure, weapon)
        for reach in held_reaches(weapon, grip.hand):
            if reach != grip.reach:
                label = f"Hold the {name} at reach {reach or 'C'}"
                deed = f"shifts the {name} to reach {reach or 'C'}"
                yield _task(f"reach-{reach}", label, deed, grip.but(reach=reach))
        modes, edition = (
            [mode for mode in weapon.modes if not mode.missile.thrown],
            EDITION.of(game),
        )
        if grip.hand in ("main", "off") and any(mode.two_handed for mode in modes):
            reason = None if free_hands(figure) else "the other hand is not free"
            label, deed = f"Both hands on the {name}", f"takes the {name} in both hands"
            yield _task("grip", label, deed, grip_for(weapon, "both"), reason)
        one_will_do = any(not m.two_handed or edition.one_handed(figure, m) for m in modes)
        if grip.hand == "both" and one_will_do:
            label, deed = f"One hand on the {name}", f"takes the {name} in one hand"
            yield _task("grip", label, deed, grip_for(weapon, "main"))


def hand_for(figure: Figure, weapon: Weapon) -> Hand | None:
    free = free_hands(figure)
    if len(free) == 2 and weapon.modes and weapon.modes[0].two_handed:
        return "both"
    if free:
        return free[-1] if weapon.is_shield else free[0]
    in_use = sum(grip.hand == "extra" for grip in figure.grips)
    return "extra" if in_use < extra_hands(figure.sheet) else None


def _in_exchange(figure: Figure, weapon: Weapon) -> Iterator[ReadyTask]:
    """Yields the task of dropping the main hand's weapon, which is free, and drawing another."""
    old = next((grip for grip in figure.grips if grip.hand in ("main", "both")), None)
    if old is None:
        return
    hand = hand_for(figure.but(grips=tuple(g for g in figure.grips if g is not old)), weapon)
    was, name = figure.sheet.weapon(old.weapon).noun, weapon.noun

    def exchange(game: Game, figure_id: str) -> None:
        drop(game, figure_id, old.weapon)
        deed = f"drops the {was} and draws the {name}"
        _taking(grip_for(weapon, hand or "main"), deed, game, figure_id)

    if hand in ("main", "both"):
        yield ReadyTask(
            Option(id=f"swap:{weapon.id}", label=f"Drop the {was}, draw the {name}"), exchange
        )


def _with_unheld(game: Game, figure: Figure, weapon: Weapon) -> Iterator[ReadyTask]:
    name, hand = weapon.noun, hand_for(figure, weapon)
    reason = None if hand else "no hand is free"
    grip = grip_for(weapon, hand or "main", max(0, weapon.shield_bonus - 1))
    if weapon.id not in figure.lost:
        verb = ("Take up", "takes up") if weapon.is_shield else ("Draw", "draws")
        clumsy = hand in ("off", "extra") and not weapon.is_shield
        clumsy = clumsy and not EITHER_HAND.first(game, figure)
        if (clumsy or hand is None) and not weapon.is_shield:
            yield from _in_exchange(figure, weapon)
        where = f" in {'the off' if hand == 'off' else 'an extra'} hand" if clumsy else ""
        label, deed = (f"{word} the {name}{where}" for word in verb)
        yield _task("draw", label, deed, grip, reason)
    for dropped in game.state.dropped:
        if (dropped.owner, dropped.weapon) == (figure.id, weapon.id):
            reason = _cannot_stoop(game, figure, dropped) or reason
            yield _task("pick-up", f"Pick up the {name}", f"picks up the {name}", grip, reason)


def _within_reach(game: Game, figure: Figure, dropped: Dropped) -> bool:
    near = (at for at in figure.hexes if at.distance(dropped.hex) <= 1)
    return any(not game.state.battlefield.wall_index.parts(at, dropped.hex) for at in near)


def _cannot_stoop(game: Game, figure: Figure, dropped: Dropped) -> str | None:
    if not _within_reach(game, figure, dropped):
        return "it lies out of reach"
    return "crouch or kneel first" if figure.posture is Posture.STANDING else None


def _with_anothers(game: Game, figure: Figure, dropped: Dropped) -> ReadyTask:
    weapon = as_found(game, figure.id, dropped)
    hand = hand_for(figure, weapon)
    reason = _cannot_stoop(game, figure, dropped) or (None if hand else "no hand is free")
    name = f"{game[dropped.owner].name}’s {weapon.noun}"
    grip = grip_for(weapon, hand or "main", max(0, weapon.shield_bonus - 1))

    def take(game: Game, figure_id: str) -> None:
        claim(game, figure_id, dropped)
        _taking(grip, f"picks up {name}", game, figure_id)

    task_id = f"pick-up:{dropped.owner}:{dropped.weapon}"
    return ReadyTask(Option(id=task_id, label=f"Pick up {name}", reason=reason), take)


def _something_else(game: Game, figure_id: str) -> None:
    game.note(f"{game[figure_id].name} takes a Ready maneuver.", figure_id)


def _tasks(game: Game, figure: Figure) -> Iterator[ReadyTask]:
    yield from READY_TASKS.all(game, figure)
    for grip, weapon in zip(figure.grips, held(figure), strict=True):
        yield from _with_held(game, figure, grip, weapon)
    for weapon in figure.sheet.weapons:
        if weapon.natural is None and figure.grip(weapon.id) is None:
            yield from _with_unheld(game, figure, weapon)
        elif weapon.natural:
            yield from _loading(figure, weapon)
    for dropped in game.state.dropped:
        if dropped.owner != figure.id and _within_reach(game, figure, dropped):
            yield _with_anothers(game, figure, dropped)
    yield ReadyTask(Option(id="other", label="Something else"), _something_else)


def _pull_free(weapon: Weapon, game: Game, figure_id: str) -> Procedure[None]:
    data = next(each for each in STUCK.all(game[figure_id]) if each["weapon"] == weapon.id)
    roll = yield from roll_for(
        game,
        figure_id,
        "pull-free",
        "to pull it free",
        against(game, "ST"),
    )
    figure, victim, name = game[figure_id], game[data["victim"]], weapon.noun
    deed = "wrenches the {} free" if roll.success else "tugs at the {}, which stays stuck"
    game.note(f"{figure.name} {deed.format(name)}.", figure_id, roll)
    if roll.success and (grip := figure.grip(weapon.id)):
        set_grip(game, figure_id, grip.but(unready=0))
        longest = max(reach for mode in weapon.modes for reach in mode.reach)
        if data["injury"] > 1 and distance(figure, victim) <= longest:
            yield from EDITION.of(game).injure(game, victim.id, data["injury"] // 2)


def _perform(game: Game, figure_id: str, choice: str) -> Procedure[None]:
    if game[figure_id].has(GRAPPLED):
        roll = yield from roll_for(
            game, figure_id, "struggle", "to Ready while held", against(game, "DX")
        )
        how = "works a hand loose" if roll.success else "is held too tightly to ready anything"
        game.note(f"{game[figure_id].name} {how}.", figure_id, roll)
        if not roll.success:
            return
    # The GM may have changed things during that roll.
    for task in _tasks(game, game[figure_id]):
        if task.option.id == choice and not task.option.reason:
            yield from task.run(game, figure_id) or ()
            return


READY = Maneuver(
    id="ready",
    name="Ready",
    summary="Draw, load, pick up or re-ready something, or change grip. With a step.",
    awaitable=True,
    choices=lambda game, figure: (task.option for task in _tasks(game, figure)),
    perform=_perform,
)


class Drop(Command):
    """The acting figure lets go of a weapon, which is a free action."""

    kind = "drop"
    weapon: str

    def run(self, game: Game) -> None:
        figure = acting(game)
        if figure.grip(self.weapon) is None:
            raise Refused(f"{figure.name} is not holding that.")
        drop(game, figure.id, self.weapon)
        name = figure.sheet.weapon(self.weapon).noun
        game.note(f"{figure.name} lets the {name} fall.", figure.id)


def drop_actions(game: Game, figure: Figure) -> Iterator[Action]:
    if game.state.actor is not figure:
        return
    for weapon in held(figure):
        yield Action(
            id=f"drop:{weapon.id}",
            label=f"Drop the {weapon.noun}",
            group="Free actions",
            command=Drop(weapon=weapon.id),
        )
