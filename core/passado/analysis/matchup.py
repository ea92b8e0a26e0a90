"""One fighter's plain attack on another, outside any fight."""

from dataclasses import dataclass

from passado.analysis.bench import bench
from passado.analysis.odds import Odds, attack_odds
from passado.combat.aiming import attack_bars, attack_target
from passado.combat.blows import Defense, Strike
from passado.combat.defense import NO_DEFENSE, DefenseCard
from passado.combat.edition import EDITION
from passado.combat.guarding import defense_target
from passado.combat.hands import grip_for, set_grip
from passado.combat.maneuver import ATTACK, DefenseKind
from passado.combat.staging import AddFigure
from passado.engine.game import Game
from passado.engine.questions import Choose
from passado.errors import Refused
from passado.geometry import Arc, Hex, direction_to
from passado.model.sheet import Mode, Sheet, Weapon
from passado.model.state import Rules
from passado.model.target import Target
from passado.wording import counted, listed

_MIDDLE = Hex(0, 0)
_DIRECTIONS = {Arc.FRONT: 0, Arc.RIGHT: 2, Arc.BACK: 3, Arc.LEFT: 4}
"""From a defender who faces north."""


@dataclass(frozen=True)
class Matchup:
    strike: Strike
    yards: int
    attack: Target
    defenses: dict[DefenseKind, Target]
    """The best of each kind that is allowed, with the one that answers first."""
    passive: Target | None
    """What is rolled in their place if there are none, in an edition that has such a roll."""
    odds: Odds


def matchup(
    attacker: Sheet,
    defender: Sheet,
    rules: Rules,
    *,
    arc: Arc = Arc.FRONT,
    retreat: bool = False,
    yards: int | None = None,
) -> Matchup:
    """The first attack of the first weapon, at the torso, from the weapon's nearest reach."""
    yards = _distance(attacker, yards)
    at = _MIDDLE
    for _ in range(yards):
        at = at.neighbor(_DIRECTIONS[arc])
    game = bench(
        rules,
        AddFigure(sheet=attacker, hex=at, facing=direction_to(at, _MIDDLE), side="Blue"),
        AddFigure(sheet=defender, hex=_MIDDLE, facing=0, side="Red"),
    )
    strike = _strike(game, yards)
    if reason := next(attack_bars(game, strike), None):
        raise Refused(f"{attacker.name} cannot attack: {reason}.")
    ranked = _ranked_defenses(game, strike, retreat)
    best: dict[DefenseKind, Target] = {}
    for defense in ranked.values():
        best.setdefault(defense.kind, defense_target(game, defense))

    def answer(question: Choose) -> str:
        return next(iter(ranked), NO_DEFENSE) if question.key == "defense" else question.default

    odds = attack_odds(game, strike, answer)
    passive = None if best else EDITION.of(game).passive_defense(game, strike)
    return Matchup(strike, yards, attack_target(game, strike), best, passive, odds)


def _first_attack(sheet: Sheet) -> tuple[Weapon, Mode]:
    for weapon in sheet.weapons:
        if weapon.modes:
            return weapon, weapon.modes[0]
    raise Refused(f"{sheet.name} has no attack.")


def _distance(attacker: Sheet, yards: int | None) -> int:
    weapon, mode = _first_attack(attacker)
    arms = f"{attacker.name}’s {weapon.name.lower()}"
    if not mode.melee:
        raise Refused(f"{arms} attacks at range, and Passado has no rules for missiles yet.")
    # A blow at reach C is struck by closing in from the next hex.
    reaches = sorted({max(1, reach) for reach in mode.reach})
    if yards is not None and yards not in reaches:
        distances = listed([*map(str, reaches[:-1]), counted(reaches[-1], "yard")], "or")
        raise Refused(f"{arms} strikes at {distances}, not at {yards}.")
    return yards or reaches[0]


def _strike(game: Game, yards: int) -> Strike:
    """With the weapon held as the blow needs it."""
    attacker, defender = game.state.order
    weapon, mode = _first_attack(game[attacker].sheet)
    if mode.regrips and not weapon.natural:
        grip = game[attacker].grip(weapon.id) or grip_for(weapon, "main")
        set_grip(game, attacker, grip.but(reach=yards if yards in mode.reach else 0))
    return Strike(
        attacker=attacker,
        defender=defender,
        weapon=weapon,
        mode=mode,
        maneuver=ATTACK,
        location=EDITION.of(game).torso,
    )


def _ranked_defenses(game: Game, strike: Strike, retreat: bool) -> dict[str, Defense]:
    """Those that the defense card allows at no cost, by option id, best first."""
    card = DefenseCard(game, strike, "")
    defenses = card.defenses()
    allowed = [o for o in card.question().options if o.id in defenses and not (o.reason or o.cost)]
    allowed.sort(key=lambda option: -(option.score or 0))
    return {o.id: defenses[o.id] for o in allowed if retreat or not defenses[o.id].retreat}
