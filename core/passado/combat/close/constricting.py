"""Constriction: a Quick Contest each turn, whose margin crushes a foe who is held."""

from collections.abc import Iterator

from passado.combat.base.attack_types import Contest, Hit, Strike, Technique
from passado.combat.base.edition import EDITION
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import roll_target
from passado.combat.body.hit_locations import trunk
from passado.combat.body.holds import holds_on
from passado.combat.close.contests import best, strength
from passado.combat.close.unarmed import Arms, skilled, using
from passado.combat.close.wrestling import contest_bars
from passado.dice import Dice
from passado.engine.game import Game, Procedure
from passado.model.figure import Figure
from passado.model.sheet import Damage, Part
from passado.traits.constriction import CONSTRICTION
from passado.traits.registry import known_traits


def can_constrict(figure: Figure) -> bool:
    return any(trait.definition is CONSTRICTION for trait in known_traits(figure.sheet.traits))


def _arms(figure: Figure, foe: Figure) -> Arms:
    if any(not hold.prize for hold in holds_on(foe, figure.id)) and can_constrict(figure):
        yield from using("hold", Part.TORSO, skilled(figure))


def _scores(game: Game, strike: Strike) -> Contest:
    foe = game[strike.defender]
    theirs = best(strength(game, foe), roll_target(game, foe, "HT", Purpose.REACTION))
    return Contest(strength(game, game[strike.attacker]).plus(strike.modifier, "GM"), theirs)


def _bars(game: Game, strike: Strike) -> Iterator[str]:
    foe = game[strike.defender]
    if foe.sheet.size > game[strike.attacker].sheet.size:
        yield f"{foe.name} is too big"
    if game.turn.acted:
        yield "it must begin the turn"
    yield from contest_bars(strike)


def _crush(game: Game, strike: Strike, margin: int) -> Procedure[None]:
    if margin > 0:
        damage, body = Damage(dice=Dice(0, margin), type="cr"), trunk(game, game[strike.defender])
        hit = Hit(
            victim=strike.defender, basic=margin, damage=damage, location=body, knocks_back=False
        )
        yield from EDITION.of(game).wound(game, hit)


CONSTRICT = Technique(
    id="constrict",
    name="Constrict",
    summary="A Quick Contest of ST against ST or HT. The margin is crushing damage.",
    deed="tightens around {foe}",
    arms=_arms,
    lacking="it takes a Constriction Attack, and a grapple first",
    rare=True,
    bars=_bars,
    hints=lambda game, strike: ["The margin of victory is crushing damage."],
    contest=_scores,
    settle=_crush,
)
