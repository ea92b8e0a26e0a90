"""The table of critical spell failures."""

from dataclasses import replace

from passado.combat.base.edition import EDITION
from passado.conditions.lasting_damage import take_damage
from passado.conditions.stunned import stun
from passado.dice import ONE_DIE, THREE_DICE, Dice
from passado.engine.game import Game, Procedure
from passado.engine.questions import Roll
from passado.magic.effects import affect, damage_of
from passado.magic.order import Success
from passado.magic.outcome import reach
from passado.magic.plan import FORGOTTEN
from passado.model.figure import Figure

_TABLE = {
    3: "it wounds its caster",
    4: "it turns on its caster, or helps a foe",
    6: "it turns on a companion, or helps a foe",
    7: "it finds the wrong subject",
    8: "it stings its caster",
    9: "it stuns its caster",
    11: "there is a flash and a smell, and nothing more",
    12: "it is too feeble to matter",
    13: "it is reversed",
    14: "it seems to work, and does not",
    16: "it is reversed, on the wrong subject",
    17: "it is forgotten",
    18: "it calls up a demon, which is for the GM to place",
}
"""Each result, by the highest roll that gives it."""


def backfire(game: Game, cast: Success, subject_id: str | None) -> Procedure[None]:
    """Rolls on the table for a spell that has failed critically, and applies the result."""
    question = Roll(key="backfire", figure=cast.caster, title="Spell failure", dice=THREE_DICE)
    roll = yield from game.roll(question)
    row = next((highest for highest in _TABLE if roll.total <= highest), 18)
    caster = game[cast.caster]
    text = f"{caster.name}’s spell goes wrong: {_TABLE[row]}."
    game.note(text, caster.id, roll, kind="condition", for_npc="")
    if row in (3, 8):
        yield from take_damage(game, caster.id, ONE_DIE if row == 3 else Dice(0, 1), "It wounds")
    elif row == 9:
        stun(game, caster.id, "IQ")
    elif row == 17:
        label = f"{cast.spell.name} forgotten"
        game.add_effect(caster.id, FORGOTTEN.make({"key": cast.spell.key}, label=label), stack=True)
    elif row in (4, 6, 7, 13, 16) and (victim := _victim(game, cast, row, subject_id)):
        yield from _go_astray(game, replace(cast, reversed=row >= 13, critical=True), victim)


def _victim(game: Game, cast: Success, row: int, subject_id: str | None) -> Figure | None:
    """Returns whom a result falls on: the nearest figure that fits it."""
    caster = game[cast.caster]
    if row == 13:
        return game.state.figures.get(subject_id or "")
    others = [f for f in game.state.figures.values() if not f.out and f.id != caster.id]
    if row in (7, 16):
        fitting = [f for f in others if f.id != subject_id]
    elif cast.spell.row.helpful:
        fitting = [f for f in others if f.side != caster.side]
    else:
        fitting = [f for f in others if f.side == caster.side and row != 4] or [caster]
    present = (f for f in fitting if not f.tag.lurks or f.side == caster.side)
    return min(present, key=lambda figure: figure.hex.distance(caster.hex), default=None)


def _go_astray(game: Game, cast: Success, victim: Figure) -> Procedure[None]:
    row = cast.spell.row
    if not cast.reversed and row.attack:
        yield from take_damage(game, victim.id, damage_of(row.attack, cast.level), "It strikes")
    elif not cast.reversed:
        yield from reach(game, replace(cast, upkeep=None), [victim.id])
    elif row.heals:
        game.note(f"It wounds {victim.name}.", victim.id, kind="wound")
        yield from EDITION.of(game).injure(game, victim.id, row.heals * cast.level)
    elif row.each_level and not row.grants:
        yield from affect(game, replace(cast, upkeep=None), victim.id)
    else:
        text = f"What the reverse of {cast.spell.name} does to {victim.name} is for the GM to say."
        game.note(text, cast.caster, kind="condition", secret=True)
