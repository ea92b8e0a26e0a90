"""When the fight is over: the fatigue that it cost, and how long a crippled limb stays so."""

from typing import NotRequired, TypedDict

from passado.combat.base.edition import EDITION
from passado.combat.base.success_rolls import against
from passado.combat.status.exertion import exertion_cost
from passado.combat.status.healing import mend_limbs
from passado.conditions.crippled import CRIPPLED, UNSETTLED, UNTIL_HEALED
from passado.conditions.faltered import roll_ht
from passado.dice import ONE_DIE
from passado.engine.game import Game, Procedure
from passado.engine.questions import Roll
from passado.model.effect import EffectType
from passado.model.figure import Figure
from passado.wording import counted

_TIRING_AFTER_SECONDS = 10


class Winded(TypedDict):
    fight: NotRequired[int]


_WINDED = EffectType("winded", Winded)
"""Marks that the fight's fatigue is paid, so that ending it again costs nothing."""


def _has_paid(game: Game, figure: Figure) -> bool:
    return any(paid.get("fight", 1) == game.state.fight for paid in _WINDED.all(figure))


def tire_after_fight(game: Game, figure_id: str) -> Procedure[None]:
    """Takes the FP that a fight of over ten seconds costs."""
    figure = game[figure_id]
    long_fight = game.state.fight_seconds > _TIRING_AFTER_SECONDS and not _has_paid(game, figure)
    if long_fight and figure.sheet.fp and not figure.out:
        game.add_effect(figure_id, _WINDED.make({"fight": game.state.fight}))
        usual = 1 + figure.sheet.encumbrance
        cost = exertion_cost(game, figure_id, usual)
        working = f"1 + encumbrance {figure.sheet.encumbrance}"
        working += "" if cost == usual else f", which its fitness makes {cost}"
        text = f"{figure.name} loses {cost} {EDITION.of(game).words.fp} to the long fight."
        game.note(text, figure_id, working=working, for_npc="")
        yield from EDITION.of(game).tire(game, figure_id, cost)


def settle_crippling(game: Game, figure_id: str) -> Procedure[None]:
    """Has a figure roll HT for each newly crippled part, to learn how long it stays so."""
    for effect in game[figure_id].all(CRIPPLED):
        crippling = CRIPPLED.read(effect)
        if effect.ends or crippling["how"] != UNSETTLED:
            continue
        part = crippling["name"]
        roll = yield from roll_ht(game, figure_id, "heal", f"for the {part}", against(game, "HT"))
        how = UNTIL_HEALED if roll.success else "crippled for good"
        if not roll.success and not roll.critical:
            months = yield from game.roll(
                Roll(key="months", figure=None, title="Months", dice=ONE_DIE)
            )
            how = f"crippled for {counted(months.total, 'month')}"
        game.note(f"{game[figure_id].name}’s {part} is {how}.", figure_id, roll, kind="condition")
        game.remove_effects(figure_id, effect.__eq__)
        settled = CRIPPLED.make(crippling | {"how": how}, label=f"{part} {how}")
        game.add_effect(figure_id, settled, stack=True)
    mend_limbs(game, figure_id)
