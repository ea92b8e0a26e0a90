"""What height and darkness do to a melee, in every edition."""

from collections.abc import Iterator

from passado.combat.base.attack_types import HEAD, LEGS, Defense, Strike
from passado.combat.base.hooks import ATTACK_BARS, ATTACK_TARGET, DEFENSE_TARGET
from passado.combat.planning.reach import HIGHEST_MELEE, height_gap
from passado.combat.space.sight import sight, with_sight
from passado.engine.game import Game, per_state
from passado.engine.ruleset import Phase
from passado.model.sheet import Mode, Part, Weapon
from passado.model.target import Target


def _gap(game: Game, strike: Strike) -> int:
    """Returns the feet that the attacker stands above the foe, or 0 for a shot."""
    if not strike.mode.melee:
        return 0
    return _gap_with(game, strike.attacker, strike.defender, strike.weapon, strike.mode)


@per_state
def _gap_with(game: Game, attacker: str, foe: str, weapon: Weapon, mode: Mode) -> int:
    return height_gap(game.state, game[attacker], game[foe], game[foe].hex, weapon, mode)


def _attack(game: Game, strike: Strike, target: Target) -> Target:
    gap, part = _gap(game, strike), strike.location and strike.location.part
    if 1 < gap < HIGHEST_MELEE:
        target = target.plus(
            1 if part in (*HEAD, Part.NECK) else -2 if part in LEGS else 0, "from above"
        )
    elif 1 < -gap < HIGHEST_MELEE:
        target = target.plus(2 if part in LEGS else -2 if part in HEAD else 0, "from below")
    if not strike.mode.melee:
        return target
    return with_sight(target, sight(game, game[strike.attacker], game[strike.defender]))


def _bars(game: Game, strike: Strike) -> Iterator[str]:
    gap, part = 0 if strike.feint else _gap(game, strike), strike.location and strike.location.part
    if gap >= HIGHEST_MELEE and part not in HEAD:
        yield "only the head can be reached from so high"
    elif -gap >= HIGHEST_MELEE and part not in LEGS:
        yield "only the legs and feet can be reached from so low"
    elif gap >= 4 and part in LEGS:
        yield "the legs cannot be reached from so high"
    elif -gap >= 5 and part in HEAD:
        yield "the head cannot be reached from so low"


def _defense(game: Game, defense: Defense, target: Target) -> Target:
    if not (gap := _gap(game, defense.strike)):
        return target
    edge = min(3, max(0, abs(gap) - 2))
    return target.plus(-edge, "lower ground") if gap > 0 else target.plus(edge, "higher ground")


HOOKS = (
    ATTACK_TARGET(_attack, Phase.BASE),
    ATTACK_BARS(_bars),
    DEFENSE_TARGET(_defense, Phase.BASE),
)
