"""The numbers of one contest: ratings, the edge, what each side rolls, and the time it takes."""

import math
from dataclasses import replace
from fractions import Fraction

from passado.combat.attacks.attack_modifiers import location_bars, location_penalty, weapon_skill
from passado.combat.attacks.defense_modifiers import (
    SHIELD,
    Means,
    defense_roll_target,
    means_of_defense,
    resting_defense,
)
from passado.combat.attacks.retreat import retreat_hexes
from passado.combat.base.attack_types import Defense, Strike
from passado.combat.base.edition import EDITION
from passado.combat.base.maneuver import ATTACK
from passado.combat.body import skills
from passado.combat.body.held_items import held, ready_modes, unusable
from passado.combat.body.hit_locations import matching_location
from passado.combat.riding.skill import riding_level
from passado.conditions.crippled import lame
from passado.conditions.shock import SHOCK
from passado.conditions.stunned import STUNNED
from passado.duel.plans import BARE_HANDS, DISARM, REACH, Change, Duel, Pair, Style, Tempo
from passado.engine.game import Game
from passado.model.figure import Figure, Posture
from passado.model.sheet import Mode, Part, Weapon
from passado.model.target import Target
from passado.records import record

Arms = tuple[Weapon, Mode]

_SECONDS = {10: 1, 11: 2, 12: 5, 13: 10, 14: 20, 15: 60, 16: 120, 17: 300}
_GRAPPLING = ("Wrestling", "Judo", "Sumo Wrestling")
_FIST = Weapon(id="", name="Body", natural=Part.TORSO), Mode(skill=0, damage=None, reach=(0,))


def seconds_for(defense: int) -> int:
    """Returns the seconds that a contest takes.

    Past the table, each 3 more is ten times as long.
    """
    return 10 * seconds_for(defense - 3) if defense > 17 else _SECONDS[max(defense, 10)]


def third_of(value: int) -> int:
    """Returns a third of a value, to the nearest whole number."""
    return round(Fraction(value, 3))


def attacks(game: Game, figure: Figure) -> dict[str, Arms]:
    """Returns a fighter's attacks by id, best first. A weapon beats a limb or a shield."""
    # A weapon that is merely unready is soon brought back in the course of a contest.
    figure = figure.but(grips=tuple(grip.but(unready=0) for grip in figure.grips))
    found = {f"{w.id}:{w.modes.index(mode)}": (w, mode) for w, mode in ready_modes(game, figure)}
    fist = next((arms for arms in found.values() if arms[0].natural is Part.HAND), None)
    for name in _GRAPPLING:
        if fist and name in figure.sheet.skills:
            hold = fist[1].but(usage=name, skill_name=name, skill=figure.sheet.skills[name])
            found[name] = fist[0].but(name=name), hold

    def rank(key: str) -> tuple[bool, int]:
        weapon, mode = found[key]
        return weapon.natural is not None or weapon.is_shield, -mode.skill

    return {key: found[key] for key in sorted(found, key=rank)} or {"body": _FIST}


def defenses(game: Game, figure: Figure) -> dict[str, Means]:
    figure = figure.but(grips=tuple(grip.but(unready=0) for grip in figure.grips))
    return {
        f"{kind}:{weapon.id}" if weapon else str(kind): (kind, weapon, mode)
        for kind, weapon, mode in means_of_defense(game, figure)
        if not (weapon and unusable(game, figure, weapon, mode))
    }


def stunned_or_down(figure: Figure) -> bool:
    """Returns whether a figure is stunned, or down and able to get up.

    That lasts for one contest.
    """
    down = not figure.posture.upright and not lame(figure)
    return down or figure.has(STUNNED)


@record
class Duelist:
    """One side of a contest."""

    figure: Figure
    style: Style
    strike: Strike
    attack: Target
    defense: Target
    secondary: Arms | None
    """What a narrow win strikes with, for Multiple Attack Vectors."""
    has_room: bool

    @property
    def doubled_defense(self) -> int:
        return 2 * self.defense.value

    @property
    def rating(self) -> int:
        return self.attack.value + self.doubled_defense


@record
class DuelContest:
    fighters: tuple[Duelist, Duelist]
    rolls: tuple[Target, Target]
    edge: int
    """The first fighter's edge, with what weapons and targeting do to it."""
    seconds: int
    due: int


def _without_brief_conditions(figure: Figure) -> Figure:
    """Returns a figure without stun, shock, a fall or unready weapons, which a duel counts its own
    way.
    """
    posture = figure.posture if lame(figure) else Posture.STANDING
    passing = (STUNNED.id, SHOCK.id)
    effects = tuple(e for e in figure.effects if e.kind not in passing)
    grips = tuple(grip.but(unready=0) for grip in figure.grips)
    return figure.but(posture=posture, effects=effects, grips=grips)


def new_skill(game: Game, figure: Figure, change: Change) -> Target | None:
    """Returns the skill of the kind of fight that a change leads to."""
    if change.kind in ("other", "over-edge"):
        return skills.skill(figure.sheet, change.skill) if change.skill else None
    if change.kind == "unhorse":
        return Target.of("Riding", riding_level(figure.sheet))
    if change.kind == "pick-up":
        modes = [mode for mode in figure.sheet.weapon(change.weapon).modes if mode.melee]
    else:
        modes = [mode for _, mode in attacks(game, figure.but(grips=())).values()]
    best = max(modes, key=lambda mode: mode.skill, default=None)
    return Target(name=best.skill_name or "DX", base=best.skill) if best else None


def _attack(game: Game, figure: Figure, foe: Figure, style: Style, arms: Arms) -> Target:
    target = weapon_skill(game, _without_brief_conditions(figure), *arms)
    if style.change and (other := new_skill(game, figure, style.change)):
        average = (target.base + other.base) // 2
        target = target.plus(average - target.base, f"(the average with {other})")
    # A shield that is no part of its bearer's defense is cover instead.
    guard = resting_defense(
        game, _without_brief_conditions(foe), next(iter(defenses(game, foe).values()))
    )
    cover = EDITION.of(game).shield_bonus(_without_brief_conditions(foe)) - guard.amount(SHIELD)
    return target.plus(-cover, "behind a shield")


def defense_scores(
    game: Game, figure: Figure, style: Style, incoming: Strike, room: bool
) -> dict[str, Target]:
    """Returns each defense that can meet the foe's attack, by id."""
    steady, targets = _without_brief_conditions(figure), {}
    for key, (kind, weapon, mode) in defenses(game, figure).items():
        if mode and mode.fencing and incoming.mode.flail:
            continue
        target = defense_roll_target(
            game, steady, resting_defense(game, steady, (kind, weapon, mode))
        )
        if style.mobile and room:
            defense = Defense(strike=incoming, kind=kind, weapon=weapon, mode=mode)
            target = target.plus(EDITION.of(game).retreat_bonus(figure, defense), "retreating")
        targets[key] = target.plus(-4 if stunned_or_down(figure) else 0, "stunned or down")
    return targets


def _defense(game: Game, figure: Figure, style: Style, incoming: Strike, room: bool) -> Target:
    targets = defense_scores(game, figure, style, incoming, room)
    return targets.get(style.defense or "") or max(targets.values(), key=lambda t: t.value)


def strike_of(game: Game, figure: Figure, foe: Figure, style: Style) -> Strike:
    choices = attacks(game, figure)
    weapon, mode = choices.get(style.attack or "") or next(iter(choices.values()))
    strike = Strike(
        attacker=figure.id,
        defender=foe.id,
        weapon=weapon,
        mode=mode,
        maneuver=ATTACK,
        location=None,
    )
    if style.target in (None, DISARM):
        return strike
    wanted = EDITION.of(game).location(style.target or "")
    location = matching_location(game, foe, wanted)
    aimed = replace(strike, location=location)
    return strike if location.part is not wanted.part or any(location_bars(game, aimed)) else aimed


def has_room(game: Game, figure: Figure, foe: Figure) -> bool:
    return bool(retreat_hexes(game, strike_of(game, foe, figure, Style())))


def secondary(game: Game, figure: Figure, strike: Strike) -> Arms | None:
    """Returns the second attack for Multiple Attack Vectors, or None if there is none."""
    return next(
        (
            (weapon, mode)
            for weapon, mode in attacks(game, figure).values()
            if weapon.id != strike.weapon.id and mode.damage
            if mode.skill_name not in ("", "DX") and mode.skill >= strike.mode.skill - 2
        ),
        None,
    )


def weapon_in_hand(figure: Figure) -> Weapon | None:
    return next((weapon for weapon in held(figure) if not weapon.is_shield), None)


def target_penalty(fighter: Duelist, foe: Figure) -> tuple[int, str]:
    """Returns the ordinary penalty to hit what a fighter has targeted, and its name."""
    if location := fighter.strike.location:
        return location_penalty(foe, location), location.name
    if fighter.style.target == DISARM and (weapon := weapon_in_hand(foe)):
        reach = max((reach for mode in weapon.modes for reach in mode.reach), default=0)
        return -5 + min(reach, 2), weapon.noun
    return 0, ""


def _advantage(game: Game, fighter: Duelist, other: Duelist) -> Target:
    """Returns 10 plus a fighter's own part of the edge."""
    own, theirs = fighter.strike, other.strike
    target = Target(name="Base", base=10)
    target = target.plus(max(0, third_of(fighter.rating - other.rating)), "edge")
    if game.setting(BARE_HANDS) and own.weapon.natural and not theirs.weapon.natural:
        target = target.plus(-2, "unarmed")
    both_armed = not (own.weapon.natural or theirs.weapon.natural)
    if game.setting(REACH) and both_armed and max(own.mode.reach) > max(theirs.mode.reach):
        target = target.plus(1, "longer reach")
    penalty, name = target_penalty(fighter, other.figure)
    return target.plus(third_of(penalty), f"targeting the {name}")


def _add_style_modifiers(duel: Duel, fighter: Duelist, foe: str, target: Target) -> Target:
    style = fighter.style
    target = target.plus(-1 if style.tempo is Tempo.RUSHED else 0, "Rushed")
    target = target.plus(style.intensive, "extra effort").plus(-1 if style.trick else 0, "trick")
    target = target.plus(1 if style.vectors and fighter.secondary else 0, "second attack")
    return target.plus(
        1 if fighter.figure.id in duel.coordinated.get(foe, ()) else 0, "coordination"
    )


def contest_of(game: Game, duel: Duel, pair: Pair) -> DuelContest:
    figures = [game[key] for key in pair.fighters]
    styles = list(pair.styles.values())
    strikes = [strike_of(game, figures[i], figures[1 - i], styles[i]) for i in (0, 1)]

    def fighter(i: int) -> Duelist:
        figure, style, strike = figures[i], styles[i], strikes[i]
        room = has_room(game, figure, figures[1 - i])
        return Duelist(
            figure=figure,
            style=style,
            strike=strike,
            attack=_attack(game, figure, figures[1 - i], style, (strike.weapon, strike.mode)),
            defense=_defense(game, figure, style, strikes[1 - i], room),
            secondary=secondary(game, figure, strike),
            has_room=room,
        )

    sides = [fighter(0), fighter(1)]
    time = seconds_for(min(side.defense.value for side in sides))
    seconds = max(1, math.ceil(time * styles[0].tempo.factor * styles[1].tempo.factor))
    seconds = 1 if any(map(stunned_or_down, figures)) else seconds
    for i, side in enumerate(sides):
        when, shock = duel.shock.get(side.figure.id, (0, 0))
        if seconds == 1 and when == pair.since:
            sides[i] = replace(side, attack=side.attack.plus(shock, "shock"))
    first, second = sides
    leads = _advantage(game, first, second), _advantage(game, second, first)
    return DuelContest(
        fighters=(first, second),
        rolls=(
            _add_style_modifiers(duel, first, second.figure.id, leads[0]),
            _add_style_modifiers(duel, second, first.figure.id, leads[1]),
        ),
        edge=leads[0].value - leads[1].value,
        seconds=seconds,
        due=max(pair.since + seconds, game.state.round),
    )
