"""Dive for cover: someone caught in an area may dive a step, and lands prone."""

from collections.abc import Callable, Iterator
from functools import partial

from passado.combat.attacks.defense import record_defense
from passado.combat.attacks.defense_modifiers import plain_dodge
from passado.combat.base.attack_types import Threat
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import EVADE_AREA, EXERTING, RETREAT_BARS
from passado.combat.base.maneuver import DefenseKind, find_maneuver
from passado.combat.body.holds import why_held_in_place
from passado.combat.movement.flying import is_airborne
from passado.combat.planning.choose_maneuver import RETREATED
from passado.combat.space.occupancy import obstacle, place, within_steps
from passado.conditions.aiming import spoil_aim
from passado.conditions.concentrating import distract
from passado.conditions.stunned import STUNNED
from passado.engine.game import Game, Procedure
from passado.engine.questions import Check, Choice, Choose, Option, chance_of
from passado.engine.ruleset import Rule, Setting
from passado.geometry import Hex
from passado.model.effect import EffectType, NoData
from passado.model.figure import Figure, Posture
from passado.model.target import Target
from passado.options import MURPS

ID = "dive-for-cover"
WITH_A_DROP = Setting(f"{ID}.drop", "+3 to the Dodge, as for a dodge and drop")
_STAY = "stay"
_DIVED = EffectType(ID, NoData)
"""Marks a figure that has dived since its turn."""


def _able(game: Game, figure: Figure) -> bool:
    return (
        figure.id in game.state.figures
        and not (figure.out or figure.posture.sprawled or figure.posture is Posture.SITTING)
        and not is_airborne(game, figure)
        and not (figure.has(STUNNED) or figure.has(RETREATED) or figure.has(_DIVED))
        and DefenseKind.DODGE in find_maneuver(game, figure.maneuver).defenses
    )


def _places(game: Game, threat: Threat) -> tuple[Hex, ...]:
    """Returns the hexes that a figure could dive to, safest first."""
    figure, edition = game[threat.figure], EDITION.of(game)
    step = 0 if why_held_in_place(game.state, figure) else edition.step(edition.move(game, figure))
    near = within_steps(game.state, figure.hex, step)

    def danger(at: Hex) -> tuple[float, int]:
        lying = figure.but(hex=at, posture=Posture.PRONE)
        return threat.harm(lying), -at.distance(threat.origin)

    free = (at for at in near if at == figure.hex or not obstacle(game.state, at, figure.id))
    return tuple(sorted(free, key=danger))


def _helps(figure: Figure, threat: Threat, places: tuple[Hex, ...]) -> bool:
    """Returns whether diving to the safest of the places would lessen the harm."""
    landed = (figure.but(hex=at, posture=Posture.PRONE) for at in places[:1])
    return any(threat.harm(lying) < threat.harm(figure) for lying in landed)


def _outlook(figure: Figure, threat: Threat, places: tuple[Hex, ...]) -> str:
    if not _helps(figure, threat, places):
        return "no hex is any safer"
    harms = [threat.harm(figure.but(hex=at, posture=Posture.PRONE)) for at in places]
    if safe := harms.count(0):
        return f"safe in {safe} of {len(harms)} hexes, such as the preselected one"
    return "no hex is safe, but the preselected one is better"


def _dodge(game: Game, figure: Figure, modifier: int = 0) -> Target:
    return plain_dodge(game, figure, modifier).plus(3 if game.setting(WITH_A_DROP) else 0, "diving")


def _question(
    game: Game, threat: Threat, extras: tuple[str, ...] = (), modifier: int = 0
) -> Choose:
    figure, places = game[threat.figure], _places(game, threat)
    target = _dodge(game, figure, modifier)
    dive = Option(
        id=ID,
        label="Dive for cover",
        cost="ends prone",
        detail=f"success gets there first: {_outlook(figure, threat, places)}",
        reason=None if places else "there is nowhere to go",
        hexes=places,
        score=target.value,
        chance=float(chance_of(target.value)),
        rolls=True,
    )
    return Choose(
        key="dive",
        figure=figure.id,
        title=f"{figure.name} is in the area",
        options=(dive, Option(id=_STAY, label="Stay put")),
        default=ID if _helps(figure, threat, places) else _STAY,
        automatic=figure.tag.defends_itself,
        reword=partial(_question, game, threat),
    )


def _land(game: Game, figure_id: str, start: Hex, choice: Choice) -> None:
    """Puts a diver prone in its hex, or on the spot if it was knocked back or the hex is taken."""
    figure, at = game[figure_id], choice.hexes[0]
    if figure_id in game.state.figures and not figure.out:
        thwarted = figure.hex != start or (at != start and obstacle(game.state, at, figure_id))
        facing = figure.facing + max(-1, min(1, choice.turn or 0))
        place(game, figure_id, figure.hex if thwarted else at, facing, Posture.PRONE)


def dive(game: Game, threat: Threat) -> Procedure[Callable[[], None] | None]:
    who = threat.figure
    if not _able(game, game[who]):
        return None

    def too_late() -> str | None:
        return None if _able(game, game[who]) else f"{game[who].name} cannot dive."

    landing = None
    with game.requiring(too_late):
        choice = yield from game.choose(partial(_question, game, threat))
        if choice.option == _STAY:
            return None
        yield from EXERTING.run(game, who)
        roll = yield from game.check(
            lambda: Check(
                key="defense",
                figure=who,
                title=f"{game[who].name} dives for cover",
                target=_dodge(game, game[who], choice.modifier),
                leading=True,
                criticals=lambda total, score: False,
            )
        )
        game.note(
            f"{game[who].name} dives{' in time' if roll.success else ', too late'}.", who, roll
        )
        record_defense(game, who, DefenseKind.DODGE)
        landing = partial(_land, game, who, game[who].hex, choice)
    if landing is None:
        return None
    game.add_effect(who, _DIVED.make({}, ends=game[who].until_next_turn()))
    spoil_aim(game, who)
    yield from distract(game, who)
    if not roll.success:
        return landing
    landing()
    return None


def no_retreat(game: Game, figure: Figure) -> Iterator[str]:
    if figure.has(_DIVED):
        yield "no retreat after diving for cover"


RULE = Rule(
    id=ID,
    title="Dive for cover",
    summary="Someone in an area may roll Dodge to dive a step away before it is struck.",
    source=MURPS,
    settings=(WITH_A_DROP,),
    rulings=(
        "The diver lands prone in the chosen hex either way. On a failure, the area strikes first.",
        "It takes the place of that turn’s retreat, and cannot be done lying, sitting or stunned.",
        "The dive is preselected, or made unasked, only if it would lessen the harm.",
    ),
    hooks=(EVADE_AREA(dive), RETREAT_BARS(no_retreat)),
)
