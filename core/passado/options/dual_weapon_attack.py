"""Dual-weapon attack: two ready weapons strike as one action."""

from collections.abc import Iterator

from passado.combat.attacks.attack_modifiers import OFF_HAND
from passado.combat.base.attack_types import Defense, Strike
from passado.combat.base.hooks import ATTACK_DECLARED, ATTACK_OPTIONS, ATTACK_TARGET, DEFENSE_TARGET
from passado.combat.body.held_items import ready_modes
from passado.engine.game import Game
from passado.engine.questions import Option
from passado.engine.ruleset import Phase, Rule, Setting
from passado.model.target import Target
from passado.model.turn import Blow
from passado.options import MURPS

ID = "dual-weapon-attack"
OFF_HAND_TOO = Setting(f"{ID}.off-hand", "The off hand takes its own −4 as well")
ONE_FOE, TWO_FOES = 1, 2


def _other_weapon(game: Game, strike: Strike) -> str | None:
    ready = (weapon for weapon, _ in ready_modes(game, game[strike.attacker]))
    return next((w.id for w in ready if not w.natural and w.id != strike.weapon.id), None)


def _bar(game: Game, strike: Strike) -> str | None:
    if ID in game.turn.used:
        return "once a turn"
    return "it is declared with the first blow" if strike.inherited else None


def offer(game: Game, strike: Strike) -> Iterator[Option]:
    if not strike.weapon.natural and _other_weapon(game, strike):
        yield Option(
            id=ID,
            label="Both weapons",
            detail="One blow with each, at −4. A foe who faces both defends at −1.",
            levels=("At this foe", "At two foes"),
            reason=_bar(game, strike),
        )


def add_blow(game: Game, strike: Strike) -> None:
    if ID in strike.options and ID not in strike.inherited:
        level = strike.options[ID]
        other = Blow(
            foe=strike.defender if level == ONE_FOE else None,
            not_foe=strike.defender if level == TWO_FOES else None,
            weapon=_other_weapon(game, strike),
            options={ID: level},
        )
        game.change_turn(blows=(other, *game.turn.blows))


def cost(game: Game, strike: Strike, target: Target) -> Target:
    if ID not in strike.options:
        return target
    target = target if game.setting(OFF_HAND_TOO) else target.without(OFF_HAND)
    return target.plus(-4, "two weapons")


def divide_attention(game: Game, defense: Defense, target: Target) -> Target:
    return target.plus(-1 if defense.strike.options.get(ID) == ONE_FOE else 0, "two weapons")


RULE = Rule(
    id=ID,
    title="Dual-weapon attack",
    summary="Strike once with each of two ready weapons, at −4. One foe defends both at −1.",
    source=MURPS,
    settings=(OFF_HAND_TOO,),
    rulings=(
        "A shield counts as a weapon.",
        "Either blow may become a rapid strike, whose halves keep that blow’s weapon and foe.",
    ),
    hooks=(
        ATTACK_OPTIONS(offer),
        ATTACK_DECLARED(add_blow),
        ATTACK_TARGET(cost, Phase.REMOVE),
        DEFENSE_TARGET(divide_attention),
    ),
)
