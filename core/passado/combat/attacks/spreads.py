"""An attack that covers ground: a cone, an area, an emanation or an explosion."""

from dataclasses import replace

from passado.combat.attacks.areas import Area, strike_area
from passado.combat.attacks.attack_modifiers import attack_damage
from passado.combat.attacks.landing import effects_of, has_plain_damage
from passado.combat.base.attack_types import Strike, Wound
from passado.combat.body.hit_locations import trunk
from passado.combat.effects.contact import Contact
from passado.combat.effects.delivery import deliver
from passado.combat.space.lasting import areas_in, expose, exposure_name, lay_area
from passado.engine.game import Game, Procedure
from passado.geometry import Arc, Hex, arc_of
from passado.model.figure import Figure
from passado.model.lasting import AreaKind

PERSISTENT_SECONDS = 10


def area_of(game: Game, strike: Strike, at: Hex | None = None) -> Area | None:
    """Returns the ground that a strike covers if it lands where it is aimed, or on another hex."""
    mode, attacker, at = strike.mode, game[strike.attacker], at or strike.at
    if at is None:
        return None
    if mode.spread is None:
        return Area("blast", at, mode.damage)
    spread, damage = mode.spread, attack_damage(game, strike) if has_plain_damage(mode) else None
    friends = (f.id for f in game.state.figures.values() if f.side == attacker.side)
    own = () if spread.shape == "area" else (attacker.id,)
    spares = tuple(friends) if spread.selective else own
    if spread.shape != "cone":
        origin = attacker.hex if spread.shape == "emanation" else at
        return Area("radius", origin, damage, spread.yards, spares=spares)
    return Area(
        "cone",
        attacker.hex,
        damage,
        toward=strike.at if at == attacker.hex else at,
        length=mode.missile.max_range,
        width=spread.yards,
        half_range=mode.missile.half_range,
        spares=spares,
    )


def contact_in(game: Game, strike: Strike, area: Area, victim: Figure) -> Contact:
    return Contact(
        attacker=strike.attacker,
        victim=victim.id,
        source=strike.weapon.noun,
        location=trunk(game, victim),
        origin=None if area.origin == victim.hex else area.origin,
        from_front=arc_of(victim.hex, victim.facing, area.origin) is Arc.FRONT,
        large_area=True,
        halved=area.halves(victim),
        malediction=bool(strike.mode.malediction),
        margin=strike.margin,
    )


def cover_ground(game: Game, strike: Strike, area: Area) -> Procedure[None]:
    """Strikes an area with an attack's damage, and each figure in it with the attack's effects."""

    def then(victim: Figure, wound: Wound) -> Procedure[None]:
        contact = replace(contact_in(game, strike, area, victim), penetrating=wound.penetrating)
        return deliver(game, contact, effects_of(game, strike))

    if not strike.mode.playable:
        text = f"What the {strike.weapon.noun} does is for the GM to say."
        game.note(text, strike.attacker, working=strike.mode.damage_text, kind="wound")
        return
    yield from strike_area(game, area, strike.attacker, then)
    if strike.mode.spread and strike.mode.spread.persistent:
        _persist(game, strike, area)


def _persist(game: Game, strike: Strike, area: Area) -> None:
    """Leaves an attack on the ground that it covered. Those in it have had this second's harm."""
    modes = strike.weapon.modes
    mode = modes.index(strike.mode) if strike.mode in modes else 0
    working = f"for {PERSISTENT_SECONDS} seconds"
    game.note(f"The {strike.weapon.noun} lingers.", strike.attacker, working=working)
    key = lay_area(
        game,
        AreaKind.ATTACK,
        area.hexes(game.state),
        PERSISTENT_SECONDS,
        owner=strike.attacker,
        spares=area.spares,
        attack=(strike.weapon.id, mode),
    )
    for victim in area.victims(game.state):
        expose(game, victim.id, exposure_name(key, areas_in(game.state)[key]))
