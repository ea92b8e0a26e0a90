"""Shield as cover: a shield makes its bearer harder to hit instead of better at defending."""

from passado.combat.attacks.defense_modifiers import SHIELD, shield_counts
from passado.combat.base.attack_types import Strike
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import ATTACK_TARGET, DEFENSE_TARGET, RESTING_DEFENSE
from passado.engine.game import Game
from passado.engine.ruleset import Phase, Rule
from passado.model.target import Target
from passado.options import BETTER_BATTLES


def hinder_attacker(game: Game, strike: Strike, target: Target) -> Target:
    if not shield_counts(game, strike):
        return target
    return target.plus(-EDITION.of(game).shield_bonus(game[strike.defender]), "behind a shield")


def drop_shield_bonus(game: Game, _: object, target: Target) -> Target:
    return target.without(SHIELD)


RULE = Rule(
    id="shield-as-cover",
    title="Shield as cover",
    summary="A shield’s bonus comes off the attacker’s roll, and no longer adds to defenses.",
    source=BETTER_BATTLES,
    rulings=(
        "It counts against blows from the front and the shield side, even if the bearer is "
        "stunned or made an All-Out Attack.",
        "It lowers skill before criticals are judged and before any cap. Feints ignore it.",
        "The bonus is PD in third edition and DB in fourth. It counts against missiles too, but "
        "not against firearms in fourth.",
    ),
    hooks=(
        ATTACK_TARGET(hinder_attacker),
        DEFENSE_TARGET(drop_shield_bonus, Phase.REMOVE),
        RESTING_DEFENSE(drop_shield_bonus, Phase.REMOVE),
    ),
)
