"""Extra Attack's limits. The number of attacks is `Sheet.extra_attacks`."""

from collections.abc import Iterator

from passado.combat.base.attack_types import Strike
from passado.combat.base.hooks import ATTACK_BARS, ATTACK_DECLARED
from passado.engine.game import Game
from passado.traits.definition import Trait, TraitDef

_MULTI_STRIKE = "multi.?strike"
_SINGLE_SKILL = r"single skill: (.+)"


def _mark(strike: Strike) -> str:
    return f"struck with {strike.weapon.id}"


def _remember(trait: Trait, game: Game, strike: Strike) -> None:
    if not (strike.weapon.natural or trait.modifier(_MULTI_STRIKE)):
        game.mark_used(_mark(strike))


def _limits(trait: Trait, game: Game, strike: Strike) -> Iterator[str]:
    turn = game.state.turn_of(strike.attacker)
    # The extra attacks come after the maneuver's own.
    if not (turn and turn.acted) or len(turn.blows) > game[strike.attacker].sheet.extra_attacks:
        return
    if _mark(strike) in turn.used:
        yield f"without Multi-Strike, an Extra Attack cannot use the {strike.weapon.noun} again"
    single = trait.modifier(_SINGLE_SKILL)
    if single and single[1].casefold() != strike.mode.skill_name.casefold():
        yield f"the Extra Attack is only with {single[1]}"


TRAITS = (
    TraitDef(
        id="extra-attack",
        name="Extra Attack",
        also=("Extra Attacks",),
        leveled=True,
        understands=f"{_MULTI_STRIKE}|{_SINGLE_SKILL}",
        reads_notes_of="single skill",
        hooks=(ATTACK_DECLARED.own(_remember), ATTACK_BARS.own(_limits)),
    ),
)
