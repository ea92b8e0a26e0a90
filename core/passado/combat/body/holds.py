"""Who shares a hex with whom, and who has hold of whom.

Both are effects, so that a rule can read them from one figure alone. Whatever might end one calls
`loosen`.
"""

from typing import Literal

from passado.engine.game import Game
from passado.geometry import Hex, direction_to
from passado.model.base import Frozen
from passado.model.effect import Effect, Expiry
from passado.model.figure import CLOSE as CLOSE
from passado.model.figure import Condition, Figure
from passado.model.sheet import Part
from passado.model.state import State

ENTERING = "entering"
"""Close combat began in the turn under way, so it does not hamper the figure yet."""
GRAPPLING = "grappling"
GRAPPLED = "grappled"
PINNED = "pinned"

_KINDS = frozenset((CLOSE, GRAPPLING, GRAPPLED, PINNED))


class Hold(Frozen):
    """Holder and victim each keep a copy, as an effect's data."""

    holder: str
    victim: str
    name: str
    """Of what is held: "neck", or "rapier"."""
    part: Part
    limb: Literal["main", "off"] | None = None
    """Which of the victim's arms it is, if it is one."""
    prize: str | None = None
    """The id of the victim's weapon, if that is what is held."""
    hands: tuple[Literal["main", "off"], ...]
    choking: bool = False


def entangled(figure: Figure) -> bool:
    return any(effect.kind in _KINDS for effect in figure.effects)


def own_half(figure: Figure) -> int | None:
    """The side of its hex that a figure in close combat holds, with the two sides next to it."""
    for effect in figure.effects:
        # A figure that is only imagined in another hex has left the close combat.
        if effect.kind == CLOSE and tuple(effect.data.get("at", ())) == figure.hex:
            return int(effect.data["half"])
    return None


def engaged(figure: Figure) -> bool:
    return own_half(figure) is not None


def cramped(figure: Figure) -> bool:
    return engaged(figure) and not figure.has(ENTERING)


def ways_out(figure: Figure) -> list[Hex]:
    """The neighboring hexes that it can get to without evading."""
    half = own_half(figure)
    if half is None:
        return figure.hex.neighbors()
    return [figure.hex.neighbor(half + turn) for turn in (0, 1, -1)]


def touching(one: Figure, other: Figure) -> bool:
    return not set(one.hexes).isdisjoint(other.hexes)


def at_grips_with(state: State, figure: Figure) -> list[Figure]:
    """The foes who share a hex with it."""
    return [foe for foe in state.foes_of(figure) if touching(figure, foe)]


def enter(game: Game, figure_id: str, origin: Hex) -> None:
    """Begins close combat, if a figure has come from a neighboring hex into a foe's."""
    figure = game[figure_id]
    others = [f for f in game.state.figures_at(figure.hex) if f is not figure and not f.out]
    if all(other.side == figure.side for other in others):
        return
    half = direction_to(figure.hex, origin)
    ends = Expiry(figure=figure_id, turn=figure.turns, at="end")
    for each, side in ((figure, half), *((other, half + 3) for other in others)):
        # A foe at its flank does not hem in a figure of several hexes.
        if not engaged(each) and (each.sheet.hexes == 1 or each.hex == figure.hex):
            data = {"at": list(each.hex), "half": side % 6}
            game.affect(each.id, Effect(kind=CLOSE, label=CLOSE, data=data))
            game.affect(each.id, Effect(kind=ENTERING, ends=ends))


def holds_by(figure: Figure) -> list[Hold]:
    return [Hold.model_validate(effect.data) for effect in figure.all(GRAPPLING)]


def holds_on(figure: Figure, holder: str | None = None) -> list[Hold]:
    holds = (Hold.model_validate(effect.data) for effect in figure.all(GRAPPLED))
    return [hold for hold in holds if holder in (None, hold.holder)]


def pinned_by(figure: Figure) -> str | None:
    pin = figure.effect(PINNED)
    return str(pin.data["holder"]) if pin else None


def held_fast(state: State, figure: Figure) -> str | None:
    """Why it cannot leave its hex."""
    for hold in holds_on(figure):
        holder = state[hold.holder]
        if figure.sheet.st <= 2 * holder.sheet.st or figure.has(PINNED):
            return f"{holder.name} has hold of {figure.name}"
    return None


def _is(hold: Hold, effect: Effect) -> bool:
    if effect.kind not in (GRAPPLING, GRAPPLED):
        return False
    return all(effect.data[key] == getattr(hold, key) for key in ("holder", "victim", "name"))


def take_hold(game: Game, hold: Hold) -> None:
    """In place of any that the holder has on the same part."""
    _forget(game, hold)
    data, holder, victim = hold.model_dump(mode="json"), game[hold.holder], game[hold.victim]
    holding = f"holding {victim.name}’s {hold.name}"
    held = f"{'choked' if hold.choking else f'{hold.name} held'} by {holder.name}"
    game.affect(holder.id, Effect(kind=GRAPPLING, label=holding, data=data), stack=True)
    game.affect(victim.id, Effect(kind=GRAPPLED, label=held, data=data), stack=True)


def _forget(game: Game, hold: Hold) -> None:
    for figure_id in (hold.holder, hold.victim):
        game.cure(figure_id, lambda effect: _is(hold, effect))


def release(game: Game, hold: Hold) -> None:
    _forget(game, hold)
    victim = game[hold.victim]
    lost = hold.part is Part.TORSO or not holds_on(victim, hold.holder)
    if lost and pinned_by(victim) == hold.holder:
        game.cure(hold.victim, PINNED)


def _hands_left(state: State, hold: Hold) -> tuple[str, ...]:
    """Those of its hands that still have hold."""
    holder, victim = state[hold.holder], state[hold.victim]
    for figure in (holder, victim):
        known = any(_is(hold, effect) for effect in figure.effects)
        if figure.id not in state.figures or not known or figure.has(Condition.DEAD):
            return ()
    if holder.out or not touching(holder, victim) or (hold.prize and not victim.grip(hold.prize)):
        return ()
    lost = {grip.hand for grip in holder.grips}
    lost |= {effect.data.get("hand", "") for effect in holder.all(Condition.CRIPPLED)}
    return () if "both" in lost else tuple(hand for hand in hold.hands if hand not in lost)


def loosen(game: Game) -> None:
    """Ends every hold and close combat that no longer stands."""
    for figure_id in [key for key, figure in game.state.figures.items() if entangled(figure)]:
        for hold in (*holds_by(game[figure_id]), *holds_on(game[figure_id])):
            hands = _hands_left(game.state, hold)
            if not hands:
                release(game, hold)
                text = f"{game[hold.holder].name} no longer has hold of {game[hold.victim].name}."
                game.note(text, hold.holder, kind="condition")
            elif hands != hold.hands:
                take_hold(game, hold.but(hands=hands))
        figure = game[figure_id]
        if figure.out or not (engaged(figure) and at_grips_with(game.state, figure)):
            game.cure(figure_id, lambda effect: effect.kind in (CLOSE, ENTERING))
