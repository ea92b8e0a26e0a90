"""Arming a grenade, and its going off when the fuse has burned down."""

from collections.abc import Iterator
from functools import partial

from passado.combat.attacks.spreads import area_of, cover_ground
from passado.combat.base.attack_types import Strike
from passado.combat.base.hooks import FIGHT_ENDS, READY_TASKS, SECOND_ENDS, TURN_BEGINS, ReadyTask
from passado.combat.base.maneuver import ATTACK
from passado.combat.body.fuses import FUSE, Fuse, LiveGrenade, fuse_of, fused_mode, live_grenades
from passado.combat.body.held_items import held, unusable
from passado.engine.game import Game, Procedure
from passado.engine.questions import Option
from passado.model.events import DroppedChanged, GripsChanged
from passado.model.figure import Figure
from passado.model.sheet import Weapon
from passado.wording import counted


def _arm(weapon: Weapon, seconds: int, game: Game, figure_id: str) -> None:
    fuse = Fuse(weapon=weapon.id, due=game.state.round + seconds, armed_by=figure_id)
    game.add_effect(figure_id, FUSE.make(fuse, label=f"live {weapon.noun}"), stack=True)
    working = f"it goes off in {counted(seconds, 'second')}"
    game.note(f"{game[figure_id].name} arms the {weapon.noun}.", figure_id, working=working)


def _arming_tasks(game: Game, figure: Figure) -> Iterator[ReadyTask]:
    for weapon in held(figure):
        if (mode := fused_mode(weapon)) and not fuse_of(figure, weapon):
            label = f"Arm the {weapon.noun} ({mode.missile.fuse} s fuse)"
            option = Option(
                id=f"arm:{weapon.id}", label=label, reason=unusable(game, figure, weapon)
            )
            yield ReadyTask(option, partial(_arm, weapon, mode.missile.fuse))


def _go_off(game: Game, grenade: LiveGrenade) -> Procedure[None]:
    owner, weapon = grenade.owner, grenade.weapon
    where = "" if weapon.id in owner.lost else f" in {owner.name}’s hand"
    game.remove_effects(owner.id, FUSE.where(lambda fuse: fuse["weapon"] == weapon.id))
    grips = tuple(grip for grip in owner.grips if grip.weapon != weapon.id)
    lost = tuple(dict.fromkeys((*owner.lost, weapon.id)))
    game.emit(GripsChanged(figure=owner.id, grips=grips, lost=lost))
    others = (d for d in game.state.dropped if (d.owner, d.weapon) != (owner.id, weapon.id))
    game.emit(DroppedChanged(dropped=tuple(others)))
    game.note(f"The {weapon.noun} explodes{where}.", owner.id, working=str(grenade.mode.damage))
    strike = Strike(
        attacker=owner.id,
        defender=owner.id,
        weapon=weapon,
        mode=grenade.mode,
        maneuver=ATTACK,
        location=None,
        at=grenade.hex,
    )
    area = area_of(game, strike)
    assert area
    yield from cover_ground(game, strike, area)


def _set_off_due(game: Game, subject: str | None) -> Procedure[None]:
    """Sets off the grenades that are due as a turn begins, or with None as a second ends."""

    def is_due(grenade: LiveGrenade) -> bool:
        last_chance = subject is None and grenade.fuse["due"] <= game.state.round
        return last_chance or grenade.seconds_left(game.state) <= 0

    while grenade := next(filter(is_due, live_grenades(game.state)), None):
        yield from _go_off(game, grenade)


def _set_off_thrown(game: Game, figure_id: str) -> Procedure[None]:
    """Sets off the grenades that lie burning as the fight ends, since no second will follow."""
    while thrown := [g for g in live_grenades(game.state) if g.weapon.id in g.owner.lost]:
        yield from _go_off(game, thrown[0])


HOOKS = (
    FIGHT_ENDS(_set_off_thrown),
    READY_TASKS(_arming_tasks),
    TURN_BEGINS(_set_off_due),
    SECOND_ENDS(_set_off_due),
)
