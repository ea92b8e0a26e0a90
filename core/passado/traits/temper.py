"""The disadvantages that bear on a figure's will to fight: Bloodlust, Cowardice, Combat Paralysis
and Reluctant Killer. Suggestions play the first two.
"""

import re

from passado.combat.attacks.ranged_modifiers import aim_for_shot, distance_to, is_blind
from passado.combat.base.attack_types import Strike
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import ATTACK_DECLARED, ATTACK_TARGET, ROLL_TARGET, TURN_BEGINS
from passado.combat.base.roll_types import Purpose, SuccessRoll
from passado.combat.base.success_rolls import roll_for, roll_target
from passado.combat.body.body_types import has_hands
from passado.combat.planning.reach import true_arc
from passado.conditions.stunned import STUNNED, Stun
from passado.engine.game import Game, Procedure
from passado.geometry import Arc
from passado.model.effect import EffectType, NoData
from passado.model.figure import Figure
from passado.model.target import Target
from passado.traits.darkness import is_warm
from passado.traits.definition import RollBonus, Status, Trait, TraitDef
from passado.traits.self_control import SELF_CONTROL, self_control

_SAPIENT = 6
_FREEZES_ABOVE = 13

MADE_SURE_OF = EffectType("made sure of", NoData)
"""Marks a fallen figure at which someone with Bloodlust has struck one more blow."""
_TESTED = EffectType("nerve tested", NoData, informs_tactics=False)


def _makes_sure(trait: Trait, game: Game, strike: Strike) -> None:
    if game[strike.defender].out:
        game.add_effect(strike.defender, MADE_SURE_OF.make({}))


def _quails(trait: Trait, game: Game, roll: SuccessRoll, target: Target) -> Target:
    """Takes 1 from a fright check at a self-control of 15, and 1 more for each 3 below that."""
    penalty = max(-4, min(0, self_control(trait) // 3 - 6))
    return target.plus(penalty, trait.name) if Purpose.FRIGHT in roll.purposes else target


def _freezes(trait: Trait, game: Game, figure_id: str) -> Procedure[None]:
    def nerve(figure: Figure) -> Target:
        return roll_target(game, figure, "HT", Purpose.REACTION).capped(_FREEZES_ABOVE, trait.name)

    if game[figure_id].has(_TESTED) or game[figure_id].has(STUNNED):
        return
    game.add_effect(figure_id, _TESTED.make({}))
    roll = yield from roll_for(game, figure_id, "nerve", "not to freeze", nerve)
    figure = game[figure_id]
    if roll.success:
        game.note(f"{figure.name} does not freeze.", figure_id, roll, for_npc="")
    else:
        game.note(f"{figure.name} freezes.", figure_id, roll, kind="condition")
        stun = Stun(recovery="HT", from_turn=figure.turns + 1, modifier=1, eases=True)
        game.add_effect(figure_id, STUNNED.make(stun))


def _pacifism_status(trait: Trait) -> Status:
    if re.match("(?i)reluctant killer", trait.specialty):
        return Status.PLAYED
    mild = re.match("(?i)cannot harm innocents|self.defen[sc]e only", trait.specialty)
    return Status.NONE if mild else Status.REMINDER


def _hesitates(trait: Trait, game: Game, strike: Strike, target: Target) -> Target:
    foe, damage = game[strike.defender], strike.mode.damage
    if trait.definition.specialized and _pacifism_status(trait) is not Status.PLAYED:
        return target
    person = foe.sheet.iq >= _SAPIENT and is_warm(foe) and has_hands(foe.sheet)
    bruises = strike.technique or not damage or (strike.weapon.natural and damage.type == "cr")
    if bruises or not person:
        return target
    if aim := aim_for_shot(game, strike):
        bonus = EDITION.of(game).aim_bonus(strike.mode, aim, distance_to(game, strike))
        target = target.plus(-sum(bonus.values()), "no aim at a person")
    faceless = true_arc(game.state, strike) is Arc.BACK or is_blind(game, strike)
    return target.plus(-2 if faceless else -4, "Reluctant Killer")


BLOODLUST = TraitDef(
    id="bloodlust",
    name="Bloodlust",
    understands=SELF_CONTROL,
    hooks=(ATTACK_DECLARED.own(_makes_sure),),
)
COWARDICE = TraitDef(
    id="cowardice", name="Cowardice", understands=SELF_CONTROL, hooks=(ROLL_TARGET.own(_quails),)
)

TRAITS = (
    BLOODLUST,
    COWARDICE,
    TraitDef(
        id="combat-paralysis",
        name="Combat Paralysis",
        rolls=(RollBonus(bonus=-2, purpose=Purpose.FRIGHT),),
        hooks=(TURN_BEGINS.own(_freezes),),
    ),
    TraitDef(
        id="reluctant-killer",
        name="Pacifism: Reluctant Killer",
        also=("Reluctant Killer",),
        editions=(4,),
        hooks=(ATTACK_TARGET.own(_hesitates),),
    ),
    TraitDef(
        id="pacifism",
        name="Pacifism",
        specialized=True,
        status_of=_pacifism_status,
        hooks=(ATTACK_TARGET.own(_hesitates),),
    ),
)
