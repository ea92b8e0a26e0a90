"""The Riding skill, and what the tack and the mount's training do to it."""

from functools import partial

from passado.combat.base.roll_types import Purpose
from passado.combat.body.skills import skill, skill_target
from passado.combat.body.steeds import SAPIENT_IQ
from passado.conditions.definition import ConditionDef, GmOption
from passado.conditions.grappled import free_hands
from passado.engine.game import Game
from passado.model.effect import NoData
from passado.model.figure import Figure
from passado.model.sheet import Sheet
from passado.model.target import Target
from passado.traits.combat_reflexes import COMBAT_REFLEXES
from passado.traits.registry import has_trait


def _put_on(game: Game, figure_id: str, name: str) -> None:
    for tack in (BAREBACK, WAR_SADDLE):
        tack.end(game, figure_id)
        if tack.id == name:
            game.add_effect(figure_id, tack.make({}))


def _tack(name: str) -> ConditionDef[NoData]:
    option = GmOption(name, name.capitalize(), partial(_put_on, name=name), submenu="Saddle")
    return ConditionDef(name, NoData, label=name, visible=True, badge=None, gm_options=(option,))


BAREBACK = _tack("bareback")
"""A mount with no saddle or stirrups. Any other is taken to have both."""
WAR_SADDLE = _tack("war saddle")
LOOSE_SADDLE = ConditionDef("loose saddle", NoData, label="loose saddle", visible=True)
UNRULY = ConditionDef("unruly", NoData, label="unruly", ends_with_fighting=True)


def _riding_name(sheet: Sheet) -> str:
    """Returns the name of a sheet's best Riding skill, whatever its specialty."""
    known = (name for name in sheet.skills if name.partition(" (")[0] == "Riding")
    return max(known, key=sheet.skills.__getitem__, default="Riding")


def riding_level(sheet: Sheet) -> int:
    return skill(sheet, _riding_name(sheet)).value


def is_war_trained(mount: Figure) -> bool:
    return mount.sheet.iq >= SAPIENT_IQ or has_trait(mount.sheet.traits, COMBAT_REFLEXES)


def _riding(game: Game, rider: Figure, *purposes: Purpose) -> Target:
    mount = game.state.carrier(rider)
    target = skill_target(game, rider, _riding_name(rider.sheet), *purposes)
    target = target.plus(-3 * mount.has(LOOSE_SADDLE), "loose saddle")
    return target.plus(-mount.has(UNRULY), "unruly mount")


def control_target(game: Game, rider: Figure) -> Target:
    """Returns the Riding roll to control a mount."""
    mount, hands = game.state.carrier(rider), len(free_hands(rider))
    target = _riding(game, rider).plus(0 if mount.has(BAREBACK) else 1, "stirrups")
    if hands < 2:
        target = target.plus(
            *((-1, "one hand on the reins") if hands else (-3, "no hand on the reins"))
        )
    return target.plus(0 if is_war_trained(mount) else -3, "not war-trained")


def seat_target(game: Game, rider: Figure) -> Target:
    """Returns the Riding roll to stay on a mount."""
    saddle = game.state.carrier(rider).has(WAR_SADDLE)
    return _riding(game, rider, Purpose.REACTION).plus(int(saddle), "war saddle")


def leap_target(game: Game, figure: Figure, mount: Figure) -> Target:
    """Returns the roll to leap astride: the best of Riding, Acrobatics and Jumping."""
    known = (name for name in ("Acrobatics", "Jumping") if name in figure.sheet.skills)
    targets = (skill_target(game, figure, name) for name in (_riding_name(figure.sheet), *known))
    return max(targets, key=lambda each: each.value).plus(-3 * mount.has(BAREBACK), "no stirrups")
