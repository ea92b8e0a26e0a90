"""Spines, which hurt whoever grapples or slams their owner, and foes in close combat with it."""

import re

from passado.combat.attacks.damage import roll_hit
from passado.combat.attacks.defense_modifiers import plain_dodge
from passado.combat.base.attack_types import AttackResult, Hit
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import ATTACK_MADE, TURN_ENDS
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import roll_for, roll_target
from passado.combat.body.hit_locations import trunk
from passado.combat.body.holds import foes_in_close_combat
from passado.combat.planning.choose_maneuver import incapacity
from passado.dice import Dice
from passado.engine.game import Game, Procedure
from passado.model.figure import Figure
from passado.model.sheet import Damage
from passado.model.target import Target
from passado.traits.definition import Status, Trait, TraitDef

_SLAMS = ("slam", "flying-tackle")


def _length(trait: Trait) -> str:
    found = re.search("long|short", trait.written.casefold())
    return found[0] if found else ""


def _prick(trait: Trait, game: Game, owner: str, victim: str, *, worst: bool) -> Procedure[None]:
    damage = Damage(dice=Dice(1, 0 if _length(trait) == "long" else -2), type="imp")
    game.note(f"{game[owner].name}’s spines stab {game[victim].name}.", owner)
    location = trunk(game, game[victim])
    if worst:
        hit = Hit(victim=victim, basic=damage.dice.highest, damage=damage, location=location)
    else:
        hit = yield from roll_hit(game, owner, victim, damage, location)
    yield from EDITION.of(game).wound(game, hit)


def _when_seized(trait: Trait, game: Game, outcome: AttackResult) -> Procedure[None]:
    strike = outcome.strike
    technique = strike.technique.id if strike.technique else ""
    if outcome.result == "hit" and technique in ("grapple", *_SLAMS):
        yield from _prick(trait, game, strike.defender, strike.attacker, worst=technique in _SLAMS)


def _in_close_combat(trait: Trait, game: Game, owner: str) -> Procedure[None]:
    def skill(figure: Figure) -> Target:
        return roll_target(game, figure, "DX", Purpose.ATTACK).plus(-4, trait.name)

    for foe in foes_in_close_combat(game.state, game[owner]):
        if incapacity(game[owner]):
            return
        roll = yield from roll_for(game, owner, "spines", f"to stab {foe.name} with spines", skill)
        fate = "catch" if roll.success else "miss"
        game.note(f"{game[owner].name}’s spines {fate} {foe.name}.", owner, roll)
        if roll.success and (roll.critical or not (yield from _dodges(game, foe.id))):
            yield from _prick(trait, game, owner, foe.id, worst=False)


def _dodges(game: Game, figure_id: str) -> Procedure[bool]:
    if game[figure_id].out:
        return False
    roll = yield from roll_for(
        game, figure_id, "dodge-spines", "to dodge", lambda figure: plain_dodge(game, figure)
    )
    fate = "twists away" if roll.success else "fails to dodge"
    game.note(f"{game[figure_id].name} {fate}.", figure_id, roll)
    return roll.success


TRAITS = tuple(
    TraitDef(
        id=name.lower().replace(" ", "-"),
        name=name,
        understands="long|short",
        status_of=lambda trait: Status.PLAYED if _length(trait) else Status.REMINDER,
        hooks=(ATTACK_MADE.against(_when_seized), TURN_ENDS.own(_in_close_combat)),
    )
    for name in ("Spines", "Short Spines", "Long Spines")
)
