"""When the fight is over: the fatigue that it cost, and how long a crippled limb stays so."""

from passado.combat.base.edition import EDITION
from passado.combat.base.success_rolls import against
from passado.combat.status.conditions import roll_for
from passado.dice import ONE_DIE
from passado.engine.game import Game, Procedure
from passado.engine.questions import Roll
from passado.model.effect import Effect
from passado.model.figure import Condition
from passado.wording import counted

_TIRING_AFTER = 10
"""Seconds."""
_WINDED = "winded"
"""So that a fight which is ended, taken up and ended again is paid for once."""


def tire_after_fight(game: Game, figure_id: str) -> Procedure[None]:
    figure = game[figure_id]
    long_fight = game.state.round > _TIRING_AFTER and not figure.has(_WINDED)
    if long_fight and figure.sheet.fp and not figure.out:
        game.affect(figure_id, Effect(kind=_WINDED))
        cost = 1 + figure.sheet.encumbrance
        working = f"1 + encumbrance {figure.sheet.encumbrance}"
        text = f"{figure.name} loses {cost} {EDITION.of(game).words.fp} to the long fight."
        game.note(text, figure_id, working=working, for_npc="")
        yield from EDITION.of(game).tire(game, figure_id, cost)


def settle_crippling(game: Game, figure_id: str) -> Procedure[None]:
    for effect in game[figure_id].all(Condition.CRIPPLED):
        if effect.ends or effect.data["how"] != "crippled":
            continue
        part = effect.data["name"]
        roll = yield from roll_for(game, figure_id, "heal", f"for the {part}", against(game, "HT"))
        how = "crippled until healed" if roll.success else "crippled for good"
        if not roll.success and not roll.critical:
            months = yield from game.roll(
                Roll(key="months", figure=None, title="Months", dice=ONE_DIE)
            )
            how = f"crippled for {counted(months.total, 'month')}"
        game.note(f"{game[figure_id].name}’s {part} is {how}.", figure_id, roll, kind="condition")
        game.cure(figure_id, effect.__eq__)
        settled = effect.but(label=f"{part} {how}", data={**effect.data, "how": how})
        game.affect(figure_id, settled, stack=True)
