"""Crippling a part of the body, and what follows at once: a fall, or a dropped weapon."""

from passado.combat.base.attack_types import LEGS, Location
from passado.combat.base.edition import EDITION
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import against, roll_for
from passado.combat.body.body_types import anatomy
from passado.combat.body.held_items import drop_held, set_grip
from passado.combat.body.holds import end_broken_holds
from passado.combat.status.put_out import fall
from passado.conditions.crippled import (
    CRIPPLED,
    DESTROYED,
    UNSETTLED,
    UNTIL_HEALED,
    Crippling,
    crippling_at,
    lame,
    legs_lost,
)
from passado.engine.game import Game, Procedure
from passado.model.effect import Expiry
from passado.model.sheet import Part
from passado.traits.body_shapes import legs


def cripple(
    game: Game,
    figure_id: str,
    location: Location,
    how: str = UNSETTLED,
    seconds: int = 0,
    *,
    lets_go: bool = True,
    announced: bool = False,
) -> Procedure[None]:
    """Puts a part out of use for some seconds, or with none, until it is healed.

    With `announced`, the log says so unless the part was already as bad.
    """
    figure = game[figure_id]
    if not seconds and location.part is not Part.EYE and anatomy(game, figure).brittle:
        how = DESTROYED
    ends = Expiry(figure=figure_id, turn=figure.turns + seconds, at="end") if seconds else None
    data = Crippling(name=location.name, part=location.part.value, side=location.side, how=how)
    if location.grips:
        data["hand"] = location.hand(figure.sheet)
    earlier = crippling_at(figure, location)
    lasting = CRIPPLED.read(earlier) if earlier and earlier.ends is None else None
    label = f"{location.name} {how}"
    # A beast's "foreleg" stands for several legs, so a second crippling takes another.
    several = location.part in LEGS and not location.side and legs(figure.sheet) > 2
    news = True
    if lasting and several and not ends:
        count = lasting.get("count", 1) + 1
        label += f" × {count}"
        data["count"] = count
    elif lasting and (ends or lasting["how"] == DESTROYED):
        return
    elif lasting:
        news = how == DESTROYED
        if not news and lasting["how"] not in (UNSETTLED, UNTIL_HEALED):
            # It is out for months or for good, which a fresh roll must not shorten.
            return
    if announced and news:
        game.note(f"{figure.name}’s {location.name} is {how}.", figure_id, kind="condition")
    if earlier:
        game.replace_effect(figure_id, earlier, None)
    game.add_effect(figure_id, CRIPPLED.make(data, label=label, ends=ends), stack=True)
    end_broken_holds(game)
    if location.part in LEGS:
        _lose_a_leg(game, figure_id, news=news)
    elif lets_go and location.grips:
        hand = location.hand(figure.sheet)
        drop_held(game, figure_id, [hand])
        yield from _keep_hold(game, figure_id, hand)


def _lose_a_leg(game: Game, figure_id: str, *, news: bool) -> None:
    """Makes a figure fall if it can no longer stand, or else logs its limp if that is `news`."""
    figure = game[figure_id]
    if lame(figure) and not figure.posture.lying:
        game.note(f"{figure.name} falls, and cannot stand.", figure_id, kind="condition")
        fall(game, figure_id)
    elif news and not lame(figure):
        left = legs(figure.sheet) - legs_lost(figure)
        working = f"{left} legs left: Move {EDITION.of(game).move(game, figure)}"
        game.note(f"{figure.name} limps.", figure_id, working=working, kind="condition")


def _keep_hold(game: Game, figure_id: str, lost_hand: str) -> Procedure[None]:
    """Has a figure roll to keep a two-handed weapon in the hand that it has left."""
    if not any(grip.hand == "both" for grip in game[figure_id].grips):
        return
    roll = yield from roll_for(
        game,
        figure_id,
        "grip",
        "to keep hold with one hand",
        against(game, "DX", Purpose.REACTION, Purpose.GRIP),
    )
    name = game[figure_id].name
    game.note(f"{name} {'keeps' if roll.success else 'loses'} hold of the weapon.", figure_id, roll)
    if not roll.success:
        drop_held(game, figure_id, ["both"])
    for grip in game[figure_id].grips:
        if grip.hand == "both":
            set_grip(game, figure_id, grip.but(hand="off" if lost_hand == "main" else "main"))
