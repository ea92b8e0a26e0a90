"""What follows from a hold: takedown, pin, strangling and breaking free."""

from collections.abc import Callable, Iterator

from passado.combat.attacks.attack_modifiers import posture_penalty
from passado.combat.base.attack_types import Contest, Hit, Strike, Technique
from passado.combat.base.edition import EDITION
from passado.combat.base.maneuver import Pace
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import roll_target
from passado.combat.body.body_types import anatomy, has_hands
from passado.combat.body.holds import holds_on, pinned_by, release, take_hold
from passado.combat.close.contests import best, grappling_target, strength
from passado.combat.close.grapple import handhold
from passado.combat.close.unarmed import Arms, hands_to_use, skilled, using
from passado.combat.planning.choose_maneuver import incapacity
from passado.combat.status.contests import regular
from passado.combat.status.put_out import fall
from passado.conditions.grappled import GRAPPLED, PINNED, Hold
from passado.conditions.stunned import STUNNED
from passado.conditions.waiting import WAITING
from passado.dice import Dice
from passado.engine.game import Game, Procedure
from passado.model.figure import Figure
from passado.model.sheet import Damage, Part
from passado.model.target import Target
from passado.wording import counted

_BETWEEN_TRIES = 10
"""The seconds that a pinned figure must wait between tries to break free."""


def _body_holds(foe: Figure, holder: str, *parts: Part) -> list[Hold]:
    """Returns a holder's holds on some parts of a foe, or on any part, but not on a weapon."""
    holds = (hold for hold in holds_on(foe, holder) if not hold.prize)
    return [hold for hold in holds if not parts or hold.part in parts]


def _hands(holds: list[Hold]) -> int:
    return sum(len(hold.hands) for hold in holds)


def _once_held(figure: Figure, foe: Figure) -> Arms:
    if _body_holds(foe, figure.id):
        yield from using("hold", Part.TORSO, skilled(figure))


def contest_bars(strike: Strike) -> Iterator[str]:
    maneuver = strike.maneuver
    if maneuver.pace is Pace.FULL:
        yield "it cannot be done on the move"
    if maneuver.to_hit > 0 or maneuver.strong:
        yield f"{maneuver.label} adds nothing to a contest"


def _combined_target(
    game: Game, strike: Strike, most: int, score: Callable[[Figure], Target]
) -> Target:
    """Returns the best score of the allies who hold the foe, plus a fifth of each other's."""
    attacker = game[strike.attacker]
    holders = dict.fromkeys(h.holder for h in holds_on(game[strike.defender]) if not h.prize)
    friends = [game[key] for key in holders if key != attacker.id]
    able = [friend for friend in friends if friend.side == attacker.side and not incapacity(friend)]

    def weakness(figure: Figure) -> int:
        return -score(figure).value

    leader, *others = sorted([attacker, *sorted(able, key=weakness)[: most - 1]], key=weakness)
    target = score(leader)
    if leader is not attacker:
        target = target.but(name=f"{leader.name}’s {target.name}")
    for other in others:
        target = target.plus(score(other).value // 5, f"with {other.name}")
    return target


def _takedown_scores(game: Game, strike: Strike) -> Contest:
    def heave(figure: Figure) -> Target:
        target = grappling_target(game, figure, acting=figure.id == strike.attacker)
        return target.plus(posture_penalty(figure.posture), figure.posture)

    mine = _combined_target(game, strike, 2, heave).plus(strike.modifier, "GM")
    return Contest(mine, grappling_target(game, game[strike.defender], acting=False))


def _takedown_bars(game: Game, strike: Strike) -> Iterator[str]:
    foe = game[strike.defender]
    if not foe.posture.upright:
        yield f"{foe.name} is already down"
    yield from contest_bars(strike)


def _take_down(game: Game, strike: Strike, margin: int) -> None:
    if not margin:
        return
    winner, loser = strike.attacker, strike.defender
    if margin < 0:
        winner, loser = loser, winner
    holds = holds_on(game[winner], loser)
    text = f"{game[loser].name} is thrown down{', and loses hold' if holds else ''}."
    game.note(text, loser, kind="condition")
    for hold in holds:
        release(game, hold)
    with EDITION.of(game).unready_on_fall(game, loser):
        fall(game, loser)


TAKEDOWN = Technique(
    id="takedown",
    name="Takedown",
    summary="A Quick Contest of ST, DX or grappling skill. Whoever loses falls.",
    deed="tries to take {foe} down",
    arms=_once_held,
    lacking="it takes a grapple first",
    rare=True,
    bars=_takedown_bars,
    hints=lambda game, strike: ["Whoever loses falls, and loses any hold."],
    contest=_takedown_scores,
    settle=_take_down,
)


def _pin_scores(game: Game, strike: Strike) -> Contest:
    attacker, foe = game[strike.attacker], game[strike.defender]

    def hands(figure: Figure, other: Figure) -> int:
        return len(hands_to_use(figure)) + _hands(holds_on(other, figure.id))

    def with_edge(target: Target, figure: Figure, other: Figure) -> Target:
        target = target.plus(3 * max(0, figure.sheet.size - other.sheet.size), "bigger")
        both = has_hands(figure.sheet) and has_hands(other.sheet)
        more = both and hands(figure, other) > hands(other, figure)
        return target.plus(3 if more else 0, "more free hands")

    mine = with_edge(
        _combined_target(game, strike, 3, lambda f: strength(game, f, Purpose.HOLD)), attacker, foe
    )
    return regular(mine.plus(strike.modifier, "GM"), with_edge(strength(game, foe), foe, attacker))


def _pin_bars(game: Game, strike: Strike) -> Iterator[str]:
    foe = game[strike.defender]
    if foe.has(PINNED):
        yield f"{foe.name} is already pinned"
    if not foe.posture.sprawled:
        yield f"{foe.name} must be on the ground"
    bodied = not foe.sheet.plan or any(own.part is Part.TORSO for own in foe.sheet.plan)
    if bodied and not _body_holds(foe, strike.attacker, Part.TORSO):
        yield "it takes a hold on the torso"
    yield from contest_bars(strike)


def _pin(game: Game, strike: Strike, margin: int) -> None:
    foe = game[strike.defender]
    if margin > 0:
        for hold in holds_on(game[strike.attacker], foe.id):
            release(game, hold)
        game.add_effect(foe.id, PINNED.make({"holder": strike.attacker, "next": 0}))
        WAITING.end(game, foe.id)
        game.note(f"{foe.name} is pinned, and helpless.", foe.id, kind="condition")


PIN = Technique(
    id="pin",
    name="Pin",
    summary="A Regular Contest of ST against a foe on the ground. A win leaves the foe helpless.",
    deed="tries to pin {foe}",
    arms=_once_held,
    lacking="it takes a grapple first",
    rare=True,
    bars=_pin_bars,
    hints=lambda game, strike: ["It is won by making the roll while the foe misses."],
    contest=_pin_scores,
    settle=_pin,
)


def _strangle_scores(game: Game, strike: Strike) -> Contest:
    attacker, foe = game[strike.attacker], game[strike.defender]
    one_hand = has_hands(attacker.sheet) and _hands(_body_holds(foe, attacker.id, Part.NECK)) < 2
    mine = strength(game, attacker).plus(-5 if one_hand else 0, "one hand")
    return Contest(
        mine.plus(strike.modifier, "GM"),
        best(strength(game, foe), roll_target(game, foe, "HT", Purpose.REACTION)),
    )


def _strangle_bars(game: Game, strike: Strike) -> Iterator[str]:
    if not _body_holds(game[strike.defender], strike.attacker, Part.NECK):
        yield "it takes a hold on the neck"
    yield from contest_bars(strike)


def _strangle(game: Game, strike: Strike, margin: int) -> Procedure[None]:
    foe = strike.defender
    if margin <= 0:
        return
    damage, neck = Damage(dice=Dice(0, margin), type="cr"), handhold(game, game[foe], Part.NECK)
    hit = Hit(victim=foe, basic=margin, damage=damage, location=neck, knocks_back=False)
    wound = yield from EDITION.of(game).wound(game, hit)
    for hold in _body_holds(game[foe], strike.attacker, Part.NECK):
        if wound.injury and not hold.choking and anatomy(game, game[foe]).breathes:
            take_hold(game, hold.but(choking=True))
            game.note(f"{game[foe].name} cannot breathe.", foe, kind="condition")


def choke(game: Game, figure_id: str) -> Procedure[None]:
    """Takes 1 FP from a figure that is being choked, at the start of its turn."""
    figure, edition = game[figure_id], EDITION.of(game)
    if figure.sheet.fp and any(hold.choking for hold in GRAPPLED.all(figure)):
        text = f"{figure.name} is choking, and loses 1 {edition.words.fp}."
        game.note(text, figure_id, kind="condition")
        yield from edition.tire(game, figure_id, 1)


STRANGLE = Technique(
    id="strangle",
    name="Strangle",
    summary="A Quick Contest of ST against ST or HT. The margin is crushing damage to the neck.",
    deed="tries to strangle {foe}",
    arms=_once_held,
    lacking="it takes a grapple first",
    rare=True,
    bars=_strangle_bars,
    hints=lambda game, strike: ["The margin of victory is crushing damage to the neck."],
    contest=_strangle_scores,
    settle=_strangle,
)


def _when_held(figure: Figure, foe: Figure) -> Arms:
    if holds_on(figure, foe.id):
        yield from using("struggle", Part.TORSO, skilled(figure))


def _escape_scores(game: Game, strike: Strike) -> Contest:
    figure, holder = game[strike.attacker], game[strike.defender]
    theirs = strength(game, holder, Purpose.HOLD, Purpose.GRIP).plus(
        5 if pinned_by(figure) == holder.id else 0, "pinning"
    )
    theirs = theirs.plus(5 if _hands(holds_on(figure, holder.id)) > 1 else 0, "two hands")
    theirs = theirs.plus(-4 if holder.has(STUNNED) else 0, "stunned")
    return Contest(strength(game, figure, Purpose.BREAK_FREE).plus(strike.modifier, "GM"), theirs)


def _escape_bars(game: Game, strike: Strike) -> Iterator[str]:
    figure = game[strike.attacker]
    if (pin := PINNED.of(figure)) and (wait := pin["next"] - figure.turns) > 0:
        yield f"the next try at the pin is in {counted(wait, 'second')}"
    if len(strike.maneuver.blows) > 1 or game.turn.acted:
        yield "it takes the whole turn"
    yield from contest_bars(strike)


def _break_free(game: Game, strike: Strike, margin: int) -> None:
    figure = game[strike.attacker]
    game.change_turn(blows=())
    if margin > 0:
        for hold in holds_on(figure, strike.defender):
            release(game, hold)
        text = f"{figure.name} breaks free of {game[strike.defender].name}."
        game.note(text, figure.id, kind="condition")
    elif pin := PINNED.of(figure):
        game.add_effect(figure.id, PINNED.make(pin | {"next": figure.turns + _BETWEEN_TRIES}))


BREAK_FREE = Technique(
    id="break-free",
    name="Break free",
    summary="A Quick Contest of ST, which takes the turn. The step may follow it.",
    deed="struggles against {foe}’s hold",
    arms=_when_held,
    lacking="that foe has no hold",
    rare=True,
    bars=_escape_bars,
    contest=_escape_scores,
    settle=_break_free,
)
