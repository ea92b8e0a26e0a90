"""Rapid strike: one attack becomes two at a penalty."""

from collections.abc import Iterator

from passado.combat.base.attack_types import Strike
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import (
    ATTACK_DECLARED,
    ATTACK_OPTIONS,
    ATTACK_TARGET,
    MASTERY,
    Wielding,
)
from passado.combat.base.maneuver import ALL_OUT_ATTACK, ATTACK
from passado.engine.game import Game
from passado.engine.questions import Option
from passado.engine.ruleset import Phase, Rule
from passado.model.target import Target
from passado.model.turn import Blow
from passado.options import MURPS

ID = "rapid-strike"


def _bar(game: Game, strike: Strike) -> str | None:
    if strike.maneuver.id != ATTACK.id and strike.maneuver.family != ALL_OUT_ATTACK:
        return f"it takes {ATTACK.name} or All-Out Attack"
    if ID in game.turn.used:
        return "only one attack a turn can be split"
    slow = EDITION.of(game).ready_turns(game[strike.attacker], strike.weapon, strike.mode)
    return "the weapon is unready after one blow" if slow else None


def offer(game: Game, strike: Strike) -> Iterator[Option]:
    detail = "Two blows at −6, at one foe or two."
    yield Option(id=ID, label="Rapid strike", detail=detail, reason=_bar(game, strike))


def add_blow(game: Game, strike: Strike) -> None:
    if ID in strike.options and ID not in strike.inherited:
        # Both halves come from one attack, so they share any options that it inherited.
        binding = {*strike.inherited, *(key for blow in game.turn.blows for key in blow.options)}
        options = {key: level for key, level in strike.options.items() if key in (ID, *binding)}
        half = Blow(options=options)
        if len(options) > 1:
            half = half.but(foe=strike.defender, weapon=strike.weapon.id)
        game.change_turn(blows=(half, *game.turn.blows))


def cost(game: Game, strike: Strike, target: Target) -> Target:
    if ID not in strike.options:
        return target
    master = MASTERY.first(game, Wielding(game[strike.attacker], strike.weapon, strike.mode))
    return target.plus(-3 if master else -6, "rapid strike", ID)


RULE = Rule(
    id=ID,
    title="Rapid strike",
    summary="Turn one melee attack into two at −6 each, at the same foe or different ones.",
    source=MURPS,
    rulings=(
        "It goes with Attack or All-Out Attack, once a turn, with a weapon that stays ready.",
        "Trained by a Master halves the penalty, as Weapon Master does with its own weapons.",
    ),
    hooks=(
        ATTACK_OPTIONS(offer),
        ATTACK_DECLARED(add_blow, Phase.DEPENDENT),
        ATTACK_TARGET(cost),
    ),
)
