"""Who shares a hex with whom, and who has hold of whom.

Both are conditions, so that a rule can read them from one figure alone. Whatever might end one
calls `end_broken_holds`.
"""

from functools import partial

from passado.conditions.bound import BOUND
from passado.conditions.close_combat import CLOSE, ENTERING, engaged, own_half
from passado.conditions.crippled import CRIPPLED
from passado.conditions.definition import end_effects
from passado.conditions.grappled import GRAPPLED, GRAPPLING, PINNED, Hold
from passado.engine.game import Game
from passado.geometry import Hex, direction_to
from passado.model.effect import Effect, Expiry
from passado.model.figure import Figure, Out
from passado.model.sheet import Part
from passado.model.state import State

_KINDS = frozenset(each.id for each in (CLOSE, GRAPPLING, GRAPPLED, PINNED))


def in_close_combat_or_hold(figure: Figure) -> bool:
    return any(effect.kind in _KINDS for effect in figure.effects)


def ways_out(figure: Figure) -> list[Hex]:
    """Returns the neighboring hexes that a figure can get to without evading."""
    half = own_half(figure)
    if half is None:
        return figure.hex.neighbors()
    return [figure.hex.neighbor(half + turn) for turn in (0, 1, -1)]


def touching(one: Figure, other: Figure) -> bool:
    return not set(one.hexes).isdisjoint(other.hexes)


def foes_in_close_combat(state: State, figure: Figure) -> list[Figure]:
    """Returns the foes who share a hex with a figure."""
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
            game.add_effect(each.id, CLOSE.make({"at": list(each.hex), "half": side % 6}))
            game.add_effect(each.id, ENTERING.make({}, ends=ends))


def holds_by(figure: Figure) -> list[Hold]:
    return GRAPPLING.all(figure)


def holds_on(figure: Figure, holder: str | None = None) -> list[Hold]:
    return [hold for hold in GRAPPLED.all(figure) if holder in (None, hold.holder)]


def pinned_by(figure: Figure) -> str | None:
    pin = PINNED.of(figure)
    return pin["holder"] if pin else None


def why_held_in_place(state: State, figure: Figure) -> str | None:
    """Returns why a grappled figure cannot leave its hex, or None if it can."""
    if figure.has(BOUND):
        return f"{figure.name} is bound"
    for hold in holds_on(figure):
        holder = state[hold.holder]
        if figure.sheet.st <= 2 * holder.sheet.st or figure.has(PINNED):
            return f"{holder.name} has hold of {figure.name}"
    return None


def _records_hold(hold: Hold, effect: Effect) -> bool:
    """Returns whether an effect is either figure's record of a hold on the same part."""
    if effect.kind not in (GRAPPLING.id, GRAPPLED.id):
        return False
    other = GRAPPLED.read(effect)
    return (other.holder, other.victim, other.name) == (hold.holder, hold.victim, hold.name)


def take_hold(game: Game, hold: Hold) -> None:
    """Records a hold, in place of any that the holder has on the same part."""
    for figure_id in (hold.holder, hold.victim):
        game.remove_effects(figure_id, partial(_records_hold, hold))
    holder, victim = game[hold.holder], game[hold.victim]
    holding = f"holding {victim.name}’s {hold.name}"
    held = f"{'choked' if hold.choking else f'{hold.name} held'} by {holder.name}"
    game.add_effect(holder.id, GRAPPLING.make(hold, label=holding), stack=True)
    game.add_effect(victim.id, GRAPPLED.make(hold, label=held), stack=True)


def release(game: Game, hold: Hold) -> None:
    """Ends a hold, and any pin that depends on it."""
    for figure_id in (hold.holder, hold.victim):
        end_effects(game, figure_id, partial(_records_hold, hold))
    victim = game[hold.victim]
    lost = hold.part is Part.TORSO or not holds_on(victim, hold.holder)
    if lost and pinned_by(victim) == hold.holder:
        PINNED.end(game, hold.victim)


def _hands_left(state: State, hold: Hold) -> tuple[str, ...]:
    """Returns those of the holder's hands that still have hold."""
    holder, victim = state[hold.holder], state[hold.victim]
    for figure in (holder, victim):
        known = any(_records_hold(hold, effect) for effect in figure.effects)
        if figure.id not in state.figures or not known or figure.has(Out.DEAD):
            return ()
    if holder.out or not touching(holder, victim) or (hold.prize and not victim.grip(hold.prize)):
        return ()
    if hold.handless:
        return hold.hands
    lost: set[str] = {grip.hand for grip in holder.grips}
    lost |= {each.get("hand", "") for each in CRIPPLED.all(holder)}
    return () if "both" in lost else tuple(hand for hand in hold.hands if hand not in lost)


def end_broken_holds(game: Game) -> None:
    """Ends every hold and close combat that is no longer possible."""
    for figure_id in [
        key for key, figure in game.state.figures.items() if in_close_combat_or_hold(figure)
    ]:
        for hold in (*holds_by(game[figure_id]), *holds_on(game[figure_id])):
            hands = _hands_left(game.state, hold)
            if not hands:
                release(game, hold)
                text = f"{game[hold.holder].name} no longer has hold of {game[hold.victim].name}."
                game.note(text, hold.holder, kind="condition")
            elif hands != hold.hands:
                take_hold(game, hold.but(hands=hands))
        figure = game[figure_id]
        if figure.out or not (engaged(figure) and foes_in_close_combat(game.state, figure)):
            CLOSE.end(game, figure_id)
