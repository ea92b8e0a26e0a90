"""One fighter's plain attack on another, outside any fight."""

from fractions import Fraction

from passado.analysis.bench import bench
from passado.analysis.odds import Odds, attack_odds
from passado.combat.attacks.attack_modifiers import attack_bars, attack_target
from passado.combat.attacks.defense import NO_DEFENSE, DefenseCard, breaks_on
from passado.combat.attacks.defense_modifiers import defense_target
from passado.combat.base.attack_types import Defense, Strike
from passado.combat.base.edition import EDITION
from passado.combat.base.maneuver import ATTACK, DefenseKind
from passado.combat.body.held_items import first_grips, grip_for, reach_at_size, set_grip
from passado.combat.body.hit_locations import trunk
from passado.combat.body.holds import enter
from passado.combat.gm.setup import AddFigure
from passado.combat.space.occupancy import place
from passado.engine.game import Game
from passado.engine.questions import Choose
from passado.errors import Refused
from passado.geometry import Arc, Hex, direction_to
from passado.magic.charges import conjured_weapon
from passado.magic.columns import SpellClass
from passado.magic.spellbook import magery, spells_of
from passado.model.events import Painted
from passado.model.sheet import Mode, Sheet, Weapon
from passado.model.state import Rules
from passado.model.target import Target
from passado.records import record
from passado.wording import counted, listed

_MIDDLE = Hex(0, 0)
_USUAL_RANGE = 10
_LONGEST_SHOT = 5000
_DIRECTIONS = {Arc.FRONT: 0, Arc.RIGHT: 2, Arc.BACK: 3, Arc.LEFT: 4}
"""The direction of each arc from a defender who faces north."""


@record
class Matchup:
    strike: Strike
    yards: int
    attack: Target
    defenses: dict[DefenseKind, Target]
    """The best defense of each kind that is allowed. The one that is used comes first."""
    passive: Target | None
    """What is rolled in their place if there are none, in an edition that has such a roll."""
    odds: Odds
    breaks: Fraction
    """The chance that the blow is parried, and breaks the weapon that parries it."""


def matchup(
    attacker: Sheet,
    defender: Sheet,
    rules: Rules,
    *,
    arc: Arc = Arc.FRONT,
    retreat: bool = False,
    yards: int | None = None,
    darkness: int = 0,
    attack: str | None = None,
) -> Matchup:
    """Returns the numbers of a plain torso attack, by default at nearest reach or 10 yards.

    `darkness` is that of the defender's hex, from 0 to 10. `attack` is part of the name or usage
    of the attack to make.
    """
    arms = _arms(attacker) if attack is None else [_named(attacker, attack)]
    weapon, mode, yards = _attack_at(attacker, arms, yards)
    at = _MIDDLE.neighbor(_DIRECTIONS[arc])
    game = bench(
        rules,
        AddFigure(sheet=attacker, hex=at, facing=direction_to(at, _MIDDLE), side="Blue"),
        AddFigure(sheet=defender, hex=_MIDDLE, facing=0, side="Red"),
    )
    game.emit(Painted(darkness={_MIDDLE: darkness}))
    # A long shot comes from beyond the edge of any map.
    place(game, game.state.order[0], Hex(at.q * yards, at.r * yards))
    if mode.melee and yards not in reach_at_size(attacker.size, weapon, mode.reach):
        place(game, game.state.order[0], _MIDDLE)
        enter(game, game.state.order[0], at)
    strike = _strike(game, weapon, mode, yards)
    if reason := next(attack_bars(game, strike), None):
        raise Refused(f"{attacker.name} cannot attack: {reason}.")
    unavoidable = strike.at or mode.malediction
    ranked = {} if unavoidable else _ranked_defenses(game, strike, retreat)
    best: dict[DefenseKind, Target] = {}
    for defense in ranked.values():
        best.setdefault(defense.kind, defense_target(game, defense))

    def answer(question: Choose) -> str:
        return next(iter(ranked), NO_DEFENSE) if question.key == "defense" else question.default

    odds = attack_odds(game, strike, answer)
    passive = None if best or unavoidable else EDITION.of(game).passive_defense(game, strike)
    breaks = odds.defended * _breakage(game, next(iter(ranked.values()), None))
    return Matchup(strike, yards, attack_target(game, strike), best, passive, odds, breaks)


def _breakage(game: Game, defense: Defense | None) -> Fraction:
    """Returns the chance that a successful defense breaks its weapon."""
    return Fraction(breaks_on(game, defense), 6) if defense else Fraction()


def _arms(sheet: Sheet) -> list[tuple[Weapon, Mode]]:
    """Returns a sheet's attacks, with those of the weapon in hand first."""
    in_hand = [sheet.weapon(grip.weapon) for grip in first_grips(sheet)]
    weapons = [*(weapon for weapon in in_hand if not weapon.is_shield), *sheet.weapons]
    return [(weapon, mode) for weapon in weapons for mode in weapon.modes if not mode.spell]


def _named(sheet: Sheet, words: str) -> tuple[Weapon, Mode]:
    """Returns the sheet's first attack whose name or usage holds some words, in any letter case.

    A missile spell has one second's energy.
    """
    missiles = {
        spell.entry.name: conjured_weapon(sheet, spell, spell.cost.step * magery(sheet))
        for spell in spells_of(sheet)
        if spell.played and spell.spell_class is SpellClass.MISSILE
    }
    weapons = (*sheet.weapons, *missiles.values())
    arms = [(w, m) for w in weapons for m in w.modes if missiles.get(m.spell, w) is w]
    for weapon, mode in arms:
        if words.casefold() in f"{weapon.name} ({mode.usage})".casefold():
            return weapon, mode
    names = listed(list(dict.fromkeys(weapon.name for weapon, _ in arms))) or "none"
    raise Refused(f"{sheet.name} has no attack called {words!r}. It has {names}.")


def _attack_at(
    sheet: Sheet, arms: list[tuple[Weapon, Mode]], yards: int | None
) -> tuple[Weapon, Mode, int]:
    """Returns the first of some attacks or, past its reach, the first missile, and the yards."""
    if not arms:
        raise Refused(f"{sheet.name} has no attack.")
    weapon, mode = arms[0]
    # A blow at reach C is struck by closing in from the next hex.
    reaches = sorted({max(1, reach) for reach in reach_at_size(sheet.size, weapon, mode.reach)})
    if reaches and yards in (None, *reaches):
        return weapon, mode, yards or reaches[0]
    shot = next((pair for pair in arms if not pair[1].melee), None)
    if shot is None:
        distances = listed([*map(str, reaches[:-1]), counted(reaches[-1], "yard")], "or")
        raise Refused(f"{sheet.name}’s {weapon.noun} strikes at {distances}, not at {yards}.")
    if (spread := shot[1].spread) and shot[1].emanates:
        if (yards or 1) >= spread.yards:
            reach = counted(spread.yards - 1, "yard")
            raise Refused(f"{sheet.name}’s {shot[0].noun} reaches {reach}, not {yards or 1}.")
        yards = yards or 1
    if yards is None:
        missile = shot[1].missile
        yards = max(missile.min_range, min(_USUAL_RANGE, missile.max_range or _USUAL_RANGE))
    if not 1 <= yards <= _LONGEST_SHOT:
        raise Refused(f"A shot is from 1 to {_LONGEST_SHOT} yards away, not {yards}.")
    return *shot, yards


def _strike(game: Game, weapon: Weapon, mode: Mode, yards: int) -> Strike:
    """Returns the strike, after putting the weapon in hand as the attack needs it."""
    attacker, defender = game.state.order
    if not weapon.natural:
        grip = game[attacker].grip(weapon.id) or grip_for(
            weapon, "both" if mode.two_handed else "main"
        )
        if mode.regrips:
            grip = grip.but(reach=max((each for each in mode.reach if each <= yards), default=0))
        set_grip(game, attacker, grip)
    return Strike(
        attacker=attacker,
        defender=defender,
        weapon=weapon,
        mode=mode,
        maneuver=ATTACK,
        location=None if mode.covers_ground else trunk(game, game[defender]),
        at=_MIDDLE if mode.covers_ground else None,
    )


def _ranked_defenses(game: Game, strike: Strike, retreat: bool) -> dict[str, Defense]:
    """Returns the defenses that the card allows, by option id, best first."""
    card = DefenseCard(game, strike, "")
    defenses = card.defenses()
    allowed = [o for o in card.question().options if o.id in defenses and not o.reason]
    allowed.sort(key=lambda option: -(option.score or 0))
    return {o.id: defenses[o.id] for o in allowed if retreat or not defenses[o.id].retreat}
