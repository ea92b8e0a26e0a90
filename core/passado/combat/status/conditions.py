"""The states that a figure can be put in, whatever the edition's reason."""

from collections.abc import Callable, Hashable
from typing import Literal

from passado.combat.base.attack_types import ARMS, HEAD, LEGS, Location
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import MOVE, ROLL_TARGET, SITS_OUT
from passado.combat.base.roll_types import Purpose, SuccessRoll
from passado.combat.base.success_rolls import against
from passado.combat.body.body_types import legs
from passado.combat.body.held_items import (
    drop_held,
    free_hands,
    lame,
    legs_lost,
    set_grip,
    shield_of,
)
from passado.combat.body.holds import Hold, cramped, entangled, holds_on, loosen
from passado.combat.space.occupancy import place
from passado.engine.game import Game, Procedure
from passado.engine.questions import Check
from passado.engine.rolls import Checked
from passado.model.effect import Effect, Expiry
from passado.model.figure import OUT_OF_THE_FIGHT, Condition, Drops, Figure, Posture
from passado.model.sheet import Part, Weapon
from passado.model.target import Target
from passado.wording import number, signed

RECOVERING = "recovering"
"""Over a stun, but still defending as if stunned."""
DAZED = "dazed"
"""Must do nothing, but defends as usual."""
PENALTY = "penalty"
"""An effect that is no more than its label and its `penalties`."""
CONCENTRATING = "concentrating"
FALTERED = "faltered"
"""On a mook that has just failed the HT roll at which it drops."""
_SLOWING = frozenset((PENALTY, Condition.CRIPPLED))


def roll_for(
    game: Game,
    figure_id: str,
    key: str,
    purpose: str,
    target: Callable[[Figure], Target],
    reads: Callable[[int], Hashable] = lambda margin: None,
) -> Procedure[Checked]:
    """A roll that a figure makes against its own scores."""

    def question() -> Check:
        figure = game[figure_id]
        title = f"{figure.name} rolls {purpose}"
        return Check(key=key, figure=figure_id, title=title, target=target(figure), reads=reads)

    roll = yield from game.check(question)
    figure = game[figure_id]
    if figure.tag.drops is Drops.AT_FAILED_ROLL and roll.target.name == "HT" and not roll.success:
        game.affect(figure_id, Effect(kind=FALTERED, ends=figure.until_next_turn()))
    return roll


def _condition_modifiers(game: Game, roll: SuccessRoll, target: Target) -> Target:
    figure, purposes = roll.figure, roll.purposes
    if not figure.effects:
        return target
    mental_or_deft = roll.attribute in ("DX", "IQ", "Per") or (
        roll.attribute == "Will" and roll.skill
    )
    if mental_or_deft and Purpose.REACTION not in purposes and Purpose.LONG_TASK not in purposes:
        target = target.plus(shock(figure), "shock", "shock")
    if roll.attribute == "DX":
        target = _hindered(figure, target, roll.weapon)
    if Purpose.DEFENSE in purposes and (figure.has(Condition.STUNNED) or figure.has(RECOVERING)):
        target = target.plus(-4, "stunned")
    if Purpose.ATTACK in purposes or Purpose.DEFENSE in purposes:
        key = "attack" if Purpose.ATTACK in purposes else "defense"
        for effect in figure.effects:
            target = target.plus(effect.data.get(key, 0), effect.label)
    elif mental_or_deft or Purpose.CALLED in purposes:
        for effect in figure.all(PENALTY):
            target = target.plus(effect.data.get("rolls", 0), effect.label)
    return target


def _slowed(game: Game, figure: Figure, move: int) -> int:
    """Move after named conditions, and on the legs that a beast has left."""
    for effect in figure.effects:
        if effect.kind in _SLOWING:
            break
    else:
        return move
    if (lost := legs_lost(figure)) and not lame(figure):
        move -= 2 * move * lost // legs(figure.sheet)
    return max(0, move + sum(effect.data.get("move", 0) for effect in figure.all(PENALTY)))


def _hindered(figure: Figure, target: Target, weapon: Weapon | None = None) -> Target:
    """With what close combat costs a roll of DX, or of skill with a weapon."""
    if not entangled(figure):
        return target
    if cramped(figure) and (shield := shield_of(figure)):
        target = target.plus(-shield.shield_bonus, "shield in close combat")
    held = any(_hinders(figure, hold, weapon) for hold in holds_on(figure))
    return target.plus(-4 * held, "grappled")


def _hinders(figure: Figure, hold: Hold, weapon: Weapon | None) -> bool:
    if hold.prize or weapon is None or hold.part is Part.TORSO:
        return hold.part is Part.TORSO and not hold.prize
    if grip := figure.grip(weapon.id):
        return hold.limb is not None and grip.hand in (hold.limb, "both")
    if weapon.natural in ARMS:
        return free_hands(figure) == [hold.limb]
    return any(
        weapon.natural in parts and hold.part in parts for parts in (LEGS, (*HEAD, Part.NECK))
    )


def shock(figure: Figure) -> int:
    """The penalty on this turn, from injury taken before it began."""
    due = (e for e in figure.all(Condition.SHOCK) if e.ends is None or e.ends.turn <= figure.turns)
    return sum(effect.data["penalty"] for effect in due)


def add_shock(
    game: Game, figure_id: str, injury: int, penalty: Callable[[int], int], *, doubled: bool = False
) -> int:
    """Adds to the injury since the figure's last turn, and gives the penalty for all of it."""
    ends = game[figure_id].through_next_turn()

    def pending(effect: Effect) -> bool:
        return effect.kind == Condition.SHOCK and effect.ends == ends

    earlier = next(filter(pending, game[figure_id].effects), None)
    so_far = earlier.data if earlier else {"injury": 0, "twice": 0, "penalty": 0}
    total, twice = so_far["injury"] + injury, so_far["twice"] + injury * doubled
    worst: int = min(penalty(total) + (penalty(twice) if twice else 0), so_far["penalty"])
    game.cure(figure_id, pending)
    label = f"shock {signed(worst)}" if worst else ""
    data = {"injury": total, "twice": twice, "penalty": worst}
    game.affect(
        figure_id, Effect(kind=Condition.SHOCK, label=label, data=data, ends=ends), stack=True
    )
    return worst


def tell_shock(game: Game, figure: Figure, penalty: int) -> None:
    """Of one who takes no turns, it is for the rule that holds it to say what shock does."""
    if not SITS_OUT.first(game, figure):
        text = f"{figure.name} is at {signed(penalty)} next turn from shock."
        game.note(text, figure.id, kind="condition", for_npc="")


def stun(
    game: Game, figure_id: str, recovery: Literal["HT", "IQ"] | None, ends: Expiry | None = None
) -> None:
    """Stuns until the named roll is made, or until `ends`. It never shortens a stun."""
    already = game[figure_id].effect(Condition.STUNNED)
    if game[figure_id].out or (already and already.ends is None):
        return
    data = {"recovery": recovery}
    game.affect(figure_id, Effect(kind=Condition.STUNNED, label="stunned", data=data, ends=ends))
    game.cure(figure_id, lambda effect: effect.kind in (Condition.AIMING, Condition.WAITING))


def unbalance(game: Game, figure_id: str) -> None:
    ends = game[figure_id].until_next_turn()
    game.affect(
        figure_id,
        Effect(kind=Condition.OFF_BALANCE, label="off balance", data={"defense": -2}, ends=ends),
    )


def fall(game: Game, figure_id: str) -> None:
    if not game[figure_id].posture.lying:
        place(game, figure_id, posture=Posture.PRONE)


def fleeting(effect: Effect) -> bool:
    """Whether it belongs to the moment, and ends with the figure's part in the fight."""
    return effect.ends is not None and effect.kind != Condition.CRIPPLED


def put_out(game: Game, figure_id: str, how: Condition) -> None:
    """Takes a figure out of the fight, unless something worse already has."""
    worse = OUT_OF_THE_FIGHT[: OUT_OF_THE_FIGHT.index(how)]
    if any(game[figure_id].has(kind) for kind in worse):
        return
    passing = (*OUT_OF_THE_FIGHT, Condition.STUNNED, CONCENTRATING)
    game.cure(figure_id, lambda effect: effect.kind in passing or fleeting(effect))
    game.affect(figure_id, Effect(kind=how, label=str(how)))
    fall(game, figure_id)
    drop_held(game, figure_id)
    loosen(game)


def die_if_past_hope(game: Game, figure_id: str) -> None:
    """At −5 × HP there is no roll."""
    figure, full = game[figure_id], game[figure_id].sheet.hp
    if figure.hp <= -5 * full and not figure.has(Condition.DEAD):
        working = f"HP {number(figure.hp)} is at or past −5 × {full}"
        game.note(
            f"{figure.name} is killed outright.", figure_id, working=working, kind="condition"
        )
        put_out(game, figure_id, Condition.DEAD)


def fight_faintness(
    game: Game, figure_id: str, target: Callable[[Figure], Target]
) -> Procedure[None]:
    if game[figure_id].hp <= 0:
        roll = yield from roll_for(game, figure_id, "faint", "to stay conscious", target)
        result = "stays conscious" if roll.success else "passes out"
        game.note(f"{game[figure_id].name} {result}.", figure_id, roll, kind="condition")
        if not roll.success:
            put_out(game, figure_id, Condition.UNCONSCIOUS)


def cripple(
    game: Game,
    figure_id: str,
    location: Location,
    how: str = "crippled",
    seconds: int = 0,
    *,
    lets_go: bool = True,
    announced: bool = False,
) -> Procedure[None]:
    """Puts a part out of use: for some seconds, or until it is healed. Only news is announced."""
    figure = game[figure_id]
    ends = Expiry(figure=figure_id, turn=figure.turns + seconds, at="end") if seconds else None
    data = {"name": location.name, "part": location.part.value, "side": location.side, "how": how}
    if location.grips:
        data["hand"] = location.hand(figure.sheet)

    def same(effect: Effect) -> bool:
        return effect.kind == Condition.CRIPPLED and effect.data["name"] == location.name

    earlier = next(filter(same, figure.effects), None)
    label, lasting = f"{location.name} {how}", earlier is not None and earlier.ends is None
    # A beast's "foreleg" stands for several, so a second crippling finds another.
    several = location.part in LEGS and not location.side and legs(figure.sheet) > 2
    news = True
    if earlier and lasting and several and not ends:
        count = earlier.data.get("count", 1) + 1
        label += f" × {count}"
        data["count"] = count
    elif earlier and lasting and (ends or earlier.data["how"] == "destroyed"):
        return
    elif earlier and lasting:
        news = how == "destroyed"
        if not news and earlier.data["how"].startswith("crippled for"):
            # It is out for months or for good, which a fresh roll must not shorten.
            return
    if announced and news:
        game.note(f"{figure.name}’s {location.name} is {how}.", figure_id, kind="condition")
    game.cure(figure_id, same)
    effect = Effect(kind=Condition.CRIPPLED, label=label, data=data, ends=ends)
    game.affect(figure_id, effect, stack=True)
    loosen(game)
    if location.part in LEGS:
        _lose_a_leg(game, figure_id, news=news)
    elif lets_go and location.grips:
        hand = location.hand(figure.sheet)
        drop_held(game, figure_id, [hand])
        yield from _keep_hold(game, figure_id, hand)


def _lose_a_leg(game: Game, figure_id: str, *, news: bool) -> None:
    figure = game[figure_id]
    if lame(figure) and not figure.posture.lying:
        game.note(f"{figure.name} falls, and cannot stand.", figure_id, kind="condition")
        fall(game, figure_id)
    elif news and not lame(figure):
        left = legs(figure.sheet) - legs_lost(figure)
        working = f"{left} legs left: Move {EDITION.of(game).move(game, figure)}"
        game.note(f"{figure.name} limps.", figure_id, working=working, kind="condition")


def _keep_hold(game: Game, figure_id: str, lost_hand: str) -> Procedure[None]:
    if not any(grip.hand == "both" for grip in game[figure_id].grips):
        return
    roll = yield from roll_for(
        game, figure_id, "grip", "to keep hold with one hand", against(game, "DX", Purpose.REACTION)
    )
    name = game[figure_id].name
    game.note(f"{name} {'keeps' if roll.success else 'loses'} hold of the weapon.", figure_id, roll)
    if not roll.success:
        drop_held(game, figure_id, ["both"])
    for grip in game[figure_id].grips:
        if grip.hand == "both":
            set_grip(game, figure_id, grip.but(hand="off" if lost_hand == "main" else "main"))


HOOKS = ROLL_TARGET(_condition_modifiers), MOVE(_slowed)
