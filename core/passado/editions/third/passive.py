"""Passive defense: what armor and a shield add to every defense, or roll alone."""

from passado.combat.attacks.damage import from_front
from passado.combat.attacks.defense_modifiers import SHIELD, resting_defense
from passado.combat.base.attack_types import AttackResult, Defense, Strike
from passado.combat.base.hooks import DEFENSE_TARGET, RESTING_DEFENSE, UNDEFENDED
from passado.combat.base.maneuver import DefenseKind
from passado.combat.body.held_items import shield_of
from passado.combat.planning.reach import shielded, true_arc
from passado.conditions.crippled import useless_hands
from passado.editions.third.damage import armor_pd
from passado.editions.third.readiness import STRAPPING_ON
from passado.engine.game import Game, Procedure, per_state
from passado.engine.questions import Check
from passado.engine.ruleset import Phase
from passado.geometry import Arc
from passado.model.figure import Figure
from passado.model.memo import memoized
from passado.model.sheet import Part
from passado.model.target import Target
from passado.wording import capitalized

_ARMOR = "armor"
_SLUNG = "slung shield"


@memoized
def shield_bonus(figure: Figure) -> int:
    """Returns the PD of a figure's shield. One that has been knocked out of line still counts."""
    shield = shield_of(figure)
    grip = figure.grip(shield.id) if shield else None
    if shield is None or grip is None or (grip.unready and figure.has(STRAPPING_ON)):
        return 0
    crippled = grip.hand in useless_hands(figure, Part.ARM)
    return max(0, shield.shield_bonus - (2 if crippled else 0))


def _slung(figure: Figure) -> int:
    spare = (w for w in figure.sheet.weapons if not figure.grip(w.id) and w.id not in figure.lost)
    return max([0, *(weapon.shield_bonus - 1 for weapon in spare)])


@per_state
def _passive(game: Game, strike: Strike) -> tuple[int, int]:
    """Returns the PD that armor and a slung shield give against an attack."""
    figure, damage = game[strike.defender], strike.mode.damage
    part = strike.location.part if strike.location else Part.TORSO
    kind, side = damage.type if damage else "", strike.location.side if strike.location else None
    pd = armor_pd(figure, part, kind, from_front=from_front(game, strike), side=side)
    behind = true_arc(game.state, strike) is Arc.BACK and not shielded(game.state, strike)
    return pd, _slung(figure) if behind else 0


def _armored(game: Game, strike: Strike, target: Target) -> Target:
    if strike.target_weapon:
        return target
    armor, slung = _passive(game, strike)
    return target.plus(armor, "armor", _ARMOR).plus(slung, _SLUNG, _SLUNG)


def passive_defense_target(game: Game, strike: Strike) -> Target | None:
    target = _armored(game, strike, Target.of("PD", 0))
    target = target.without(_ARMOR).but(base=target.amount(_ARMOR))
    if shielded(game.state, strike) and not strike.target_weapon:
        # The shield counts for whatever the rules in force let it add to a defense.
        dodge = resting_defense(game, game[strike.defender], (DefenseKind.DODGE, None, None))
        target = target.plus(dodge.amount(SHIELD), SHIELD, SHIELD)
    return target if target.value else None


def _at_rest(game: Game, subject: tuple[Figure, DefenseKind], target: Target) -> Target:
    return target.plus(armor_pd(subject[0], Part.TORSO), "armor", _ARMOR)


def _with_armor(game: Game, defense: Defense, target: Target) -> Target:
    return _armored(game, defense.strike, target)


def _never_below(game: Game, defense: Defense, target: Target) -> Target:
    pd = target.amount(_ARMOR, SHIELD, _SLUNG)
    if not pd or target.value >= pd:
        return target
    secret = any(modifier.secret for modifier in target.modifiers)
    return target.plus(pd - target.value, "to stay at PD", secret=secret)


def _roll_alone(game: Game, strike: Strike) -> Procedure[AttackResult | None]:
    first, defender = passive_defense_target(game, strike), strike.defender
    if first is None:
        return None
    roll = yield from game.check(
        lambda: Check(
            key="passive-defense",
            figure=defender,
            title=f"{game[defender].name} rolls PD alone",
            target=passive_defense_target(game, strike) or first,
            leading=True,
            criticals=lambda total, score: False,
        )
    )
    cover = f"{game[defender].name}’s {'armor' if roll.target.base else 'shield'}"
    blow = "the blow" if strike.mode.melee else "the shot"
    text = (
        f"{capitalized(blow)} glances off {cover}."
        if roll.success
        else f"{cover} does not turn {blow}."
    )
    game.note(text, defender, roll)
    return AttackResult(strike, "defended" if roll.success else "hit")


HOOKS = (
    RESTING_DEFENSE(_at_rest, Phase.BASE),
    DEFENSE_TARGET(_with_armor, Phase.BASE),
    DEFENSE_TARGET(_never_below, Phase.CAP),
    UNDEFENDED(_roll_alone),
)
