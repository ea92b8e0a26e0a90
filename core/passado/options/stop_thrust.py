"""Stop thrust: a thrust held with Wait does more damage the farther the foe charges."""

from collections.abc import Iterator

from passado.combat.base.attack_types import Strike
from passado.combat.base.hooks import ATTACK_DAMAGE, ATTACK_DECLARED, ATTACK_HINTS, WAIT_OPTIONS
from passado.combat.base.maneuver import MOVE, find_maneuver, maneuvers
from passado.combat.body.held_items import ready_modes
from passado.combat.planning.choose_maneuver import why_not_allowed
from passado.combat.planning.move_allowance import allowance_for
from passado.engine.game import Game, Procedure
from passado.engine.questions import Choose, Option
from passado.engine.ruleset import Phase, Rule, Setting
from passado.model.events import ManeuverChanged, TurnsChanged
from passado.model.figure import Figure
from passado.model.sheet import Damage
from passado.model.turn import Turn
from passado.options import MURPS
from passado.wording import counted, signed

ID = "stop-thrust"
YARDS_MOVED = Setting(f"{ID}.yards-moved", "Count the yards that the foe really advanced")


def offer(game: Game, figure: Figure) -> Iterator[Option]:
    if any(not weapon.natural and not mode.swung for weapon, mode in ready_modes(game, figure)):
        yield Option(id=ID, label="Stop thrust", detail="+1 damage for each 2 yards of a charge.")


def _charge(game: Game, strike: Strike) -> tuple[Turn, int] | None:
    """Returns the foe's turn and the yards that it closed, or None if this is no stop thrust."""
    if len(game.state.turns) < 2:
        return None
    own, foes = game.state.turn_of(strike.attacker), game.state.turn_of(strike.defender)
    if not (own and foes and foes.path and ID in own.used and strike.thrusts):
        return None
    # The path is used, since a retreat from the thrust does not undo the charge.
    closed = foes.start.distance(own.start) - foes.path[-1].hex.distance(own.start)
    return (foes, closed) if closed > 0 else None


def _yards(game: Game, strike: Strike) -> int:
    charge = _charge(game, strike)
    if charge is None or game.setting(YARDS_MOVED):
        return charge[1] if charge else 0
    maneuver = find_maneuver(game, charge[0].maneuver or MOVE.id)
    allowance = allowance_for(game, game[strike.defender], maneuver)
    return max(allowance.points + allowance.sprint, allowance.hexes) + allowance.extra_hexes


def _ask_the_mover(game: Game, turn: Turn) -> Procedure[None]:
    theirs = game.scratch(game.state.but(turns=(turn,)))
    fitting = [m for m in maneuvers(theirs) if m.perform is None and not why_not_allowed(theirs, m)]
    if not fitting:
        return
    question = Choose(
        key="stop-thrust",
        figure=turn.figure,
        title=f"Which maneuver is {game[turn.figure].name} taking?",
        detail="A stop thrust’s damage depends on it.",
        options=tuple(Option(id=m.id, label=m.label) for m in fitting),
        default=fitting[0].id,
        automatic=len(fitting) == 1,
    )
    maneuver = find_maneuver(game, (yield from game.choose(lambda: question)).option)
    settled = turn.but(maneuver=maneuver.id, blows=maneuver.blows)
    game.emit(TurnsChanged(turns=tuple(settled if t == turn else t for t in game.state.turns)))
    game.emit(
        ManeuverChanged(figure=turn.figure, maneuver=maneuver.id, turns=game[turn.figure].turns)
    )


def declare(game: Game, strike: Strike) -> Procedure[None]:
    charge = _charge(game, strike)
    if charge and charge[0].maneuver is None and not game.setting(YARDS_MOVED):
        yield from _ask_the_mover(game, charge[0])
    if yards := _yards(game, strike):
        working = f"{counted(yards, 'yard')}: {signed(yards // 2)} damage"
        text = f"{game[strike.attacker].name} meets the charge with a stop thrust."
        game.note(text, strike.attacker, working=working)


def hint(game: Game, strike: Strike) -> Iterator[str]:
    if bonus := _yards(game, strike) // 2:
        yield f"A stop thrust: {signed(bonus)} damage for the foe’s charge."


def add_damage(game: Game, strike: Strike, damage: Damage) -> Damage:
    bonus = _yards(game, strike) // 2
    return damage.but(dice=damage.dice.plus(bonus)) if bonus else damage


RULE = Rule(
    id=ID,
    title="Stop thrust",
    summary="A thrust held with Wait does +1 damage for each 2 yards that an oncoming foe had.",
    source=MURPS,
    settings=(YARDS_MOVED,),
    rulings=(
        "The yards are the whole allowance of the foe’s maneuver, Dash included, so a foe who "
        "has not named one is asked. The foe must have come closer.",
    ),
    hooks=(
        WAIT_OPTIONS(offer),
        ATTACK_DECLARED(declare),
        ATTACK_HINTS(hint),
        ATTACK_DAMAGE(add_damage, Phase.DEPENDENT),
    ),
)
