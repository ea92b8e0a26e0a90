"""Missiles and areas, in words for the dock and the map."""

from collections import Counter
from collections.abc import Iterator

from passado.combat.attack import Attack
from passado.combat.attacks.areas import Area
from passado.combat.attacks.ranged_modifiers import aim_for_shot, distance_to, strikes_as_one
from passado.combat.base.attack_types import Strike
from passado.combat.base.edition import EDITION
from passado.combat.base.maneuver import find_maneuver
from passado.combat.body.ammunition import magazine, shots_left, supplies
from passado.combat.body.fuses import live_grenades
from passado.combat.body.hit_locations import locations
from passado.combat.maneuvers.aim_and_concentrate import AIM, aimed_weapon, can_aim_at
from passado.combat.planning.choose_maneuver import ChooseManeuver, why_not_allowed
from passado.combat.space.cover import exposure_to
from passado.conditions.suppressing import swept_hexes
from passado.engine.command import Action
from passado.engine.game import Game
from passado.geometry import Hex
from passado.model.consumables import Ammunition
from passado.model.figure import Cover, Figure
from passado.model.sheet import Mode, Weapon
from passado.model.state import State
from passado.wording import counted, duration, listed, number

_MOST_NAMES = 5


def table_line(mode: Mode) -> str:
    """Returns a missile's statistics as text, such as "Acc 2, range 150/200, Bulk −7"."""
    missile = mode.missile
    columns = [f"Acc {missile.accuracy}", f"range {missile.range or 'unlimited'}"]
    if missile.rate * missile.pellets > 1:
        pellets = f"×{missile.pellets}" if missile.pellets > 1 else ""
        columns += [
            f"RoF {missile.rate}{pellets}{'!' if missile.full_auto else ''}",
            f"Rcl {missile.recoil}",
        ]
    columns.append(f"SS {missile.snap}" if missile.snap else f"Bulk {number(missile.bulk)}")
    return ", ".join([*columns, *gun_features(mode)])


def gun_features(mode: Mode) -> list[str]:
    missile = mode.missile
    features = {
        f"Malf. {missile.malfunction}": missile.malfunction,
        f"{'fixed ' if missile.fixed_scope else ''}scope +{missile.scope}": missile.scope,
        "laser sight": missile.laser_sight,
        missile.mount: missile.mount,
        f"fuse {missile.fuse} s": missile.fuse,
    }
    if left := missile.leaves:
        features[f"leaves {left.kind} for {duration(left.seconds)}"] = True
    return [words for words, present in features.items() if present]


def burning_fuses(state: State) -> list[tuple[Hex, int]]:
    """Returns where each live grenade is, with the seconds until it goes off."""
    return [(each.hex, max(0, each.seconds_left(state))) for each in live_grenades(state)]


def suppressed_hexes(state: State) -> list[Hex]:
    return sorted({at for figure in state.figures.values() for at in swept_hexes(figure)})


def with_its_load(figure: Figure, weapon: Weapon) -> str:
    full, left = magazine(weapon), shots_left(figure, weapon)
    if full is None:
        return weapon.name
    load = f"{left}/{full.shots}" if full.shots > 1 else "loaded" if left else "empty"
    spares: Counter[str] = Counter()
    for stock in supplies(figure, weapon):
        if isinstance(stock.kind, Ammunition):
            spares[stock.kind.noun] += stock.left
    counts = (counted(count, noun) for noun, count in spares.items())
    return f"{weapon.name} ({', '.join([load, *counts])})"


def shot_situation(game: Game, strike: Strike) -> Iterator[str]:
    yield counted(distance_to(game, strike), "yard")
    if strike.at:
        yield "click another hex to aim there"
    elif (line := exposure_to(game, strike).line).cover is not Cover.NONE:
        yield f"behind the {line.by}"


def shot_hints(game: Game, strike: Strike, area: Area | None) -> Iterator[str]:
    if area:
        yield f"{caught_in(game.state, area)}."
        for each in live_grenades(game.state):
            if (each.owner.id, each.weapon) == (strike.attacker, strike.weapon):
                seconds = counted(each.seconds_left(game.state), "second")
                yield f"It goes off in {seconds}, and they may move first."
        return
    if strike.mode.malediction:
        return
    if EDITION.of(game).halves_damage(strike.mode, distance_to(game, strike)):
        yield "Half damage at this range."
    if strikes_as_one(game, strike):
        yield "This close, the pellets strike as one."
    line = exposure_to(game, strike).line
    if line.cover is Cover.PARTIAL:
        places = locations(game, game[strike.defender])
        for words, parts in (("Exposed", line.exposed), ("Half exposed", line.half_exposed)):
            names = (p.part.value if p.side else p.name for p in places if p.part in parts)
            if parts:
                yield f"{words}: {', '.join(dict.fromkeys(names))}."
    if crowd := exposure_to(game, strike).crowd:
        yield f"A miss may hit {_names(list(crowd))}."


def aim_instead(game: Game, strike: Strike) -> Action | None:
    maneuver, shooter = find_maneuver(game, AIM.id), game[strike.attacker]
    arms = aimed_weapon(game, shooter)
    if strike.mode.emanates or strike.mode.malediction or strike.mode.jet:
        return None
    if strike.mode.melee or not arms or arms[0] != strike.weapon or why_not_allowed(game, maneuver):
        return None
    if game.turn.acted or not can_aim_at(game, shooter, game[strike.defender]):
        return None
    return Action(
        id=AIM.id,
        label="Aim longer" if aim_for_shot(game, strike) else "Aim first",
        detail=f"Takes this turn. {maneuver.summary}",
        command=ChooseManeuver(maneuver=AIM.id, choice=strike.defender),
    )


def aimed_at(state: State, attack: Attack, at: Hex) -> Attack:
    """Returns an attack on an area moved to a hex, and to any foe who is there."""
    foes = (f for f in state.figures_at(at) if state.actor and f.side != state.actor.side)
    return attack.but(at=at, foe=next((foe.id for foe in foes), attack.foe))


def caught_in(state: State, area: Area) -> str:
    return f"Catches {_names(area.victims(state)) or 'nobody'}"


def _names(figures: list[Figure]) -> str:
    names = [figure.name for figure in figures]
    if len(names) > _MOST_NAMES:
        names[_MOST_NAMES - 1 :] = [f"{len(names) - _MOST_NAMES + 1} more"]
    return listed(names)
