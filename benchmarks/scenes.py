"""The fights that are measured, each built once."""

from contextlib import suppress
from functools import cache
from itertools import cycle
from pathlib import Path
from random import Random
from typing import NamedTuple

from passado import AddFigure, Attack, EndTurn, Fight, Hex, Move, Refused, StartFight
from passado.armory import build_sheet
from passado.combat.gm.conditions import Relieve
from passado.combat.gm.edit_map import SetDarkness, UseMap
from passado.combat.gm.lasting import CarryLight, LayLasting, PlaceLight
from passado.combat.gm.overrides import Equip, SetAltitude, SetPoints, SetPosture
from passado.combat.gm.turn_order import Reorder
from passado.combat.space.occupancy import barrier
from passado.engine.history import History
from passado.engine.questions import Choose
from passado.importers.statblock import read_statblock
from passado.model.battlefield import Battlefield, Terrain
from passado.model.figure import Figure, Posture
from passado.model.lasting import AreaKind
from passado.model.state import State
from passado.model.walls import Wall, WallKind
from passado.storage import new_fight_path

MIDDLE = Hex(0, 0)
_HP = 200
"""Enough HP that nobody falls, so that a long fight keeps the same figures."""
_GROUND = [Terrain.GRASS] * 6 + [Terrain.MUD, Terrain.ROUGH, Terrain.BARREL, Terrain.TREE]


class Scene(NamedTuple):
    side: int
    walls: int
    figures: int
    lights: int = 0
    """With lights the map is dark, has half as many lasting areas, and has casters and flyers."""


LARGE, SMALL = Scene(150, 5000, 200), Scene(30, 200, 10)
MAGIC = LARGE._replace(lights=40)
_WIZARD = f"""Wizard
ST 10; DX 12; IQ 15; HT 11; HP {_HP}.
Traits: Magery 3.
Skills: Staff-14; Innate Attack (Projectile)-15.
Spells: Fireball-16; Lightning-16; Sleep-16; Shield-16; Haste-16; Create Fire-16; Iron Arm-16.
Equipment: Quarterstaff."""
_HARPY = f"""Harpy
ST 11; DX 12; IQ 9; HT 11; HP {_HP}.
Traits: Flight (Winged); Night Vision 5.
Skills: Spear-14.
Equipment: Spear."""
_AREAS = AreaKind.FIRE, AreaKind.SMOKE, AreaKind.FOG, AreaKind.DARKNESS, AreaKind.GREASE


def fight_in(scene: Scene, steps: int = 0) -> Fight:
    """Returns a copy of a scene's fight, after `steps` steps and the rest of that turn."""
    history = _played(scene, steps)
    return Fight(History(history.origin, history.steps.values(), history.head, history.tip))


def saved(scene: Scene, steps: int = 0) -> Path:
    with fight_in(scene, steps) as fight:
        fight.save_as(path := new_fight_path("Benchmark"))
    return path


def opponent(state: State, figure: Figure) -> Figure:
    return state[state.order[state.order.index(figure.id) ^ 1]]


def sidestep(state: State, figure: Figure) -> Hex | None:
    """Returns a free hex beside both a figure and its opponent."""
    foe = opponent(state, figure)
    beside = (at for at in figure.hex.within(1) if at.distance(foe.hex) == 1 and at != figure.hex)
    return next((at for at in beside if _is_free(state, at, figure.hex, foe.hex)), None)


def answer_questions(fight: Fight) -> None:
    while fight.question:
        if isinstance(fight.question, Choose):
            fight.choose()
        else:
            fight.roll()


def restore_actor(fight: Fight) -> None:
    """Uses overrides to keep the acting figure on its feet, armed and loaded."""
    actor = fight.state.actor
    assert actor
    who, weapon = actor.id, actor.sheet.weapons[0].id
    commands = [Relieve(figure=who, label=label) for label in actor.conditions]
    if actor.hp < _HP // 2:
        commands.append(SetPoints(figure=who, hp=_HP))
    if actor.posture is not Posture.STANDING:
        commands.append(SetPosture(figure=who, posture=Posture.STANDING))
    if all(grip.unready for grip in actor.grips):
        commands.append(Equip(figure=who, weapon=weapon, place="main"))
    for command in commands:
        with suppress(Refused):
            fight.do(command)


@cache
def _played(scene: Scene, steps: int) -> History:
    if not steps:
        return _new_fight(scene).history
    fight = fight_in(scene, steps // 10 if steps >= 10_000 else 0)
    last = _played(scene, 0).head + steps
    while fight.history.head < last:
        _play_turn(fight)
    return fight.history


def _play_turn(fight: Fight) -> None:
    restore_actor(fight)
    actor = fight.state.actor
    assert actor
    aside = sidestep(fight.state, actor)
    for command in (
        Move(waypoints=(aside,) if aside else ()),
        Attack(foe=opponent(fight.state, actor).id),
    ):
        with suppress(Refused):
            fight.do(command)
        answer_questions(fight)
    fight.do(EndTurn())
    answer_questions(fight)


def _is_free(state: State, at: Hex, *neighbors: Hex) -> bool:
    """Returns whether a hex is free, and a plain step from some others."""
    plain = state.battlefield.terrain.get(at) in (None, Terrain.GRASS) and at in state.battlefield
    return plain and not state.figures_at(at) and not any(barrier(state, n, at) for n in neighbors)


def _add_magic(fight: Fight, lights: int, hexes: list[Hex]) -> None:
    """Darkens the map, lifts the flyers, and puts lights and areas by the first pairs to act."""
    fight.do(SetDarkness(hexes=(*hexes, *MIDDLE.within(2)), level=7))
    figures = list(fight.state.figures.values())
    for flyer in (figure for figure in figures if figure.sheet.name == "Harpy"):
        fight.do(SetAltitude(figure=flyer.id, yards=1))
    for count, figure in enumerate(figures[: 2 * lights : 2]):
        fight.do(CarryLight(figure=figure.id) if count % 2 else PlaceLight(at=figure.hex))
    kinds, field = cycle(_AREAS), fight.state.battlefield
    for figure in figures[:lights:2]:
        ring = (at for at in figure.hex.within(5) if at.distance(figure.hex) == 5)
        open_ground = next(at for at in ring if at in field and at not in field.terrain)
        fight.do(LayLasting(what=next(kinds), at=open_ground, radius=2))


def _new_fight(scene: Scene) -> Fight:
    """Returns a started fight of gunman and swordsman pairs, placed at random.

    The first pair is in the middle, and acts first.
    """
    dice = Random(1)
    field = Battlefield(columns=scene.side, rows=scene.side)
    hexes = [at for at in field.hexes() if at.distance(MIDDLE) > 2]
    terrain = {at: dice.choice(_GROUND) for at in dice.sample(hexes, len(hexes) // 5)}

    def wall() -> Wall:
        x, y = (place + dice.uniform(-0.5, 0.5) for place in dice.choice(hexes).center)
        end = x + dice.uniform(-1, 1), y + dice.uniform(-1, 1)
        return Wall(a=(x, y), b=end, kind=dice.choice(list(WallKind)))

    fight, walls = Fight.new(seed=1), {n: wall() for n in range(scene.walls)}
    fight.do(UseMap(battlefield=field.but(terrain=terrain, walls=walls)))
    gunman = build_sheet("Gunman", hp=_HP, equipment=["9mm Pistol"], skills={"Guns (Pistol)": 14})
    swordsman = build_sheet(
        "Swordsman", hp=_HP, equipment=["Broadsword"], skills={"Broadsword": 14}
    )
    pairs = [(gunman, swordsman)]
    if scene.lights:
        pairs.insert(0, (read_statblock(_WIZARD).sheet, read_statblock(_HARPY).sheet))
    for at in [MIDDLE, *dice.sample(hexes, len(hexes))]:
        state, north, aside = fight.state, at.neighbor(0), at.neighbor(1)
        if _is_free(state, at) and _is_free(state, north, at) and _is_free(state, aside, at, north):
            blue, red = pairs[len(state.figures) // 2 % len(pairs)]
            fight.do(AddFigure(sheet=blue, hex=at, facing=0, side="Blue"))
            fight.do(AddFigure(sheet=red, hex=north, facing=3, side="Red"))
        if len(fight.state.figures) == scene.figures:
            break
    if scene.lights:
        _add_magic(fight, scene.lights, hexes)
    fight.do(Reorder(order=tuple(fight.state.figures)))
    fight.do(StartFight())
    return fight
