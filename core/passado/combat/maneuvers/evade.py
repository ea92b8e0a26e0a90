"""Evading: moving through a foe's hex."""

from itertools import groupby, pairwise

from passado.combat.base.attack_types import Contest
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import roll_for, roll_target
from passado.combat.body.holds import foes_in_close_combat, ways_out, why_held_in_place
from passado.combat.movement.flying import FLYING
from passado.combat.movement.modes import passes_through_things
from passado.combat.planning.move_allowance import Path
from passado.combat.space.multi_hex import runs_over
from passado.combat.space.occupancy import can_cross, clear_of, no_room
from passado.combat.status.contests import chances, margin_of_victory
from passado.conditions.close_combat import own_half
from passado.engine.game import Game, Procedure
from passado.engine.questions import Choose, Option, whole_margin
from passado.geometry import Arc, Hex, arc_of
from passado.model.figure import Figure

_ANGLES = {Arc.FRONT: 0, Arc.LEFT: 2, Arc.RIGHT: 2, Arc.BACK: 5}


def foes_along(game: Game, mover: str, strides: Path) -> dict[str, Hex]:
    """Returns the foes whom some strides must evade, each with the hex it is entered from."""
    figure = game[mover]
    if passes_through_things(game, figure):
        return {}
    way = [at for at, _ in groupby([figure.hex, *(stride.hex for stride in strides)])]
    foes: dict[str, Hex] = {}
    half = own_half(figure)
    if half is not None and way[1:] and way[1] not in ways_out(figure):
        foes = {
            foe.id: figure.hex.neighbor(half) for foe in foes_in_close_combat(game.state, figure)
        }
    flown = {stride.hex: stride.altitude for stride in strides if stride.altitude is not None}
    for origin, at in pairwise(way[:-1]):
        passing = figure.but(altitude=flown[at]) if at in flown else figure
        for other in game.state.figures_at(at):
            if other.side != figure.side and not other.out and not clear_of(passing, other):
                foes.setdefault(other.id, origin)
    body = game.state.carrier(figure)
    return {foe: origin for foe, origin in foes.items() if not runs_over(body, game[foe])}


def evade(game: Game, mover: str, foes: dict[str, Hex], ahead: Path) -> Procedure[bool]:
    """Rolls to evade each foe, and returns whether the mover may go on. It does not move it."""
    start = game[mover].hex
    for foe, origin in foes.items():
        if not (yield from _slip_past(game, mover, foe, origin)):
            return False
    return still_open(game, mover, start, ahead)


def still_open(game: Game, mover: str, start: Hex, ahead: Path) -> bool:
    """Returns whether a path can still be taken, since the GM may have changed things during a
    roll.
    """
    way = zip([start, *(stride.hex for stride in ahead)], ahead, strict=False)
    flies = game[mover].has(FLYING) or passes_through_things(game, game[mover])
    clear = flies or all(stride.feat or can_cross(game.state, at, stride.hex) for at, stride in way)
    free = game[mover].hex == start and not why_held_in_place(game.state, game[mover])
    return clear and free and not no_room(game.state, ahead[-1].hex, mover)


def evasion(game: Game, mover: Figure, foe: Figure, origin: Hex) -> Contest:
    """Returns the Quick Contest of DX to get past a foe."""
    posture = 5 if foe.posture.sprawled else -5 if foe.posture.upright else -2
    arc = arc_of(foe.hex, foe.facing, origin)
    target = roll_target(game, mover, "DX").plus(posture, f"foe {foe.posture}")
    obstructing = roll_target(game, foe, "DX", Purpose.REACTION)
    return Contest(target.plus(_ANGLES[arc], f"from the {arc}"), obstructing)


def _slip_past(game: Game, mover: str, foe: str, origin: Hex) -> Procedure[bool]:
    def scores() -> Contest:
        return evasion(game, game[mover], game[foe], origin)

    def asked() -> Choose:
        contest, automatic = scores(), game[foe].tag.defends_itself
        bar = Option(
            id="bar",
            label="Bar the way",
            detail=f"{contest.theirs}. A tie is enough.",
            score=contest.theirs.value,
            chance=None if automatic else float(1 - chances(contest)[0]),
        )
        return Choose(
            key="bar-the-way",
            figure=foe,
            title=f"{game[mover].name} wants to get past {game[foe].name}",
            detail=f"A Quick Contest, against {contest.mine}",
            options=(bar, Option(id="allow", label="Let pass")),
            default="bar",
            automatic=automatic,
        )

    if (yield from game.choose(asked)).option == "allow":
        game.note(f"{game[foe].name} lets {game[mover].name} pass.", foe)
        return True
    attempt = yield from roll_for(
        game, mover, "evade", "to evade", lambda _: scores().mine, whole_margin
    )
    game.note(f"{game[mover].name} tries to slip past {game[foe].name}.", mover, attempt)
    answer = yield from roll_for(
        game, foe, "obstruct", "to bar the way", lambda _: scores().theirs, whole_margin
    )
    passed = margin_of_victory(scores(), attempt, answer) > 0
    game.note(
        f"{game[foe].name} {'is too slow to stop it' if passed else 'bars the way'}.", foe, answer
    )
    return passed
