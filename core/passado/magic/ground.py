"""Spells that leave an area or a light on the map, and dispelling them."""

from passado.combat.attacks.areas import Area
from passado.combat.space.lasting import hexes_around, lay_area, lay_light
from passado.engine.game import Game, Procedure
from passado.magic.effects import dispels
from passado.magic.order import Success
from passado.magic.outcome import keep_on
from passado.magic.plan import Plan
from passado.magic.running import RUNNING, end_spell
from passado.model.lasting import Lasting, LastingArea
from passado.model.state import State


def lay(game: Game, plan: Plan, cast: Success) -> None:
    """Lays a spell's area or light. One with upkeep stays until its caster is asked."""
    spell, row = cast.spell, cast.spell.row
    seconds = spell.duration and spell.duration + (cast.upkeep is not None)
    if row.ground and plan.area:
        hexes = hexes_around(game.state, plan.area.origin, plan.area.size)
        key = lay_area(game, row.ground, hexes, seconds, owner=cast.caster)
        # The players learn of it from their own view of the map.
        game.note(f"The area fills with {row.ground}.", cast.caster, for_npc="")
    else:
        light = row.lights[min(cast.level, len(row.lights)) - 1]
        on = plan.subject.id if plan.subject else plan.center or plan.caster.hex
        key = lay_light(game, on, seconds, radius=light.radius, darkness=light.darkness)
        game.note("A light shines.", cast.caster, for_npc="")
    keep_on(game, cast, (), lasting=key)


def _is_within(state: State, thing: Lasting, area: Area) -> bool:
    if isinstance(thing, LastingArea):
        return any(map(area.spans, thing.hexes))
    if thing.bearer:
        return thing.bearer in state.figures and area.spans(state[thing.bearer].hex)
    return any(at.center == thing.at for at in area.hexes(state))


def dispel_ground(game: Game, cast: Success, area: Area) -> Procedure[None]:
    """Contests each spell whose area or light is within a dispelling."""
    for spell in [each for f in game.state.figures.values() for each in RUNNING.all(f)]:
        thing = game.state.lasting.get(spell.get("lasting", 0))
        within = thing is not None and _is_within(game.state, thing, area)
        if (
            thing
            and within
            and (yield from dispels(game, cast, spell["skill"], f"the {thing.name}"))
        ):
            end_spell(game, spell["casting"])
