"""Mighty Blows: 1 FP buys the damage of a strong attack, without its loss of defenses."""

from collections.abc import Iterator

from passado.combat.attacks.attack_modifiers import strengthened
from passado.combat.base.attack_types import Strike
from passado.combat.base.hooks import ATTACK_DAMAGE, ATTACK_DECLARED, ATTACK_OPTIONS
from passado.combat.base.maneuver import ATTACK
from passado.combat.status.extra_effort import effort_cost, spend_effort, too_tired
from passado.engine.game import Game, Procedure
from passado.engine.questions import Option
from passado.engine.ruleset import Rule, Setting
from passado.model.sheet import Damage
from passado.options import MURPS

ID = "mighty-blows"
ATTACK_ONLY = Setting(f"{ID}.attack-only", "Only with the Attack maneuver")


def _bar(game: Game, strike: Strike) -> str | None:
    if strike.maneuver.strong:
        return "the attack is already strong"
    if game.setting(ATTACK_ONLY) and strike.maneuver.id != ATTACK.id:
        return f"it takes the {ATTACK.name} maneuver"
    if "flurry-of-blows" in (*game.turn.used, *strike.options):
        return "not in one turn with Flurry of Blows"
    return too_tired(game, game[strike.attacker])


def offer(game: Game, strike: Strike) -> Iterator[Option]:
    if strike.mode.muscle_powered and strike.mode.damage:
        detail = "+2 damage, or +1 a die if that is more."
        yield Option(
            id=ID,
            label="Mighty Blows",
            cost=effort_cost(game),
            detail=detail,
            reason=_bar(game, strike),
        )


def pay(game: Game, strike: Strike) -> Procedure[None]:
    if ID in strike.options:
        yield from spend_effort(
            game, strike.attacker, "winds up for a mighty blow", on_roll="attack"
        )


def strengthen(game: Game, strike: Strike, damage: Damage) -> Damage:
    return strengthened(damage) if ID in strike.options else damage


RULE = Rule(
    id=ID,
    title="Mighty Blows",
    summary="1 FP gives one blow the damage of a strong All-Out Attack, and defenses are kept.",
    source=MURPS,
    settings=(ATTACK_ONLY,),
    rulings=("It is paid before the roll, and never adds to a strong attack.",),
    hooks=(ATTACK_OPTIONS(offer), ATTACK_DECLARED(pay), ATTACK_DAMAGE(strengthen)),
)
