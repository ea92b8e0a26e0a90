"""Damaging a binding until it gives way, as a task of the Ready maneuver."""

from collections.abc import Iterator
from functools import partial

from passado.combat.attacks.attack_modifiers import weapon_damage, weapon_skill
from passado.combat.attacks.landing import land_hit
from passado.combat.base.attack_types import AttackResult, Strike
from passado.combat.base.hooks import ReadyTask
from passado.combat.base.maneuver import ATTACK
from passado.combat.base.success_rolls import roll_for
from passado.combat.body.held_items import ready_modes
from passado.combat.body.hit_locations import trunk
from passado.combat.space.occupancy import distance
from passado.conditions.bound import BOUND
from passado.engine.game import Game, Procedure
from passado.engine.questions import Option, Roll
from passado.model.figure import Figure
from passado.model.sheet import Mode, Weapon

_CUTS = ("cut", "burn", "cor")


def _best_tool(game: Game, figure: Figure) -> tuple[Weapon, Mode] | None:
    def use(arms: tuple[Weapon, Mode]) -> tuple[bool, int]:
        assert arms[1].damage
        return arms[1].damage.type in _CUTS, arms[1].damage.dice.highest

    return max(
        (arms for arms in ready_modes(game, figure) if arms[1].damage), key=use, default=None
    )


def tasks(game: Game, figure: Figure) -> Iterator[ReadyTask]:
    """Yields a task for each binding within a yard, the figure's own included."""
    for other in game.state.having(BOUND):
        bonds = BOUND.of(other)
        near = bonds and bonds["breakable"] and distance(figure, other) <= 1
        if near and (arms := _best_tool(game, figure)):
            whose = "the" if other.id == figure.id else f"{other.name}’s"
            detail = f"An attack with the {arms[0].noun}, whose damage lowers the binding’s ST."
            option = Option(id=f"cut-free:{other.id}", label=f"Cut {whose} binding", detail=detail)
            yield ReadyTask(option, partial(_cut, other.id, *arms))


def _cut(bound: str, weapon: Weapon, mode: Mode, game: Game, cutter: str) -> Procedure[None]:
    roll = yield from roll_for(
        game,
        cutter,
        "cut-free",
        "to hit the binding",
        lambda f: weapon_skill(game, f, weapon, mode),
    )
    name, damage = game[cutter].name, weapon_damage(game, game[cutter], weapon, mode)
    game.note(f"{name} {'hits' if roll.success else 'misses'} the binding.", cutter, roll)
    if roll.fumble and cutter != bound:
        part = trunk(game, game[bound])
        slip = Strike(
            attacker=cutter,
            defender=bound,
            weapon=weapon,
            mode=mode,
            maneuver=ATTACK,
            location=part,
        )
        yield from land_hit(game, AttackResult(slip, "hit"))
    if not (roll.success and damage):
        return
    question = Roll(key="damage", figure=cutter, title=f"{name} rolls damage", dice=damage.dice)
    dealt = yield from game.roll(question)
    if bonds := BOUND.of(game[bound]):
        left = max(0, bonds["st"] - max(0, dealt.total - bonds["dr"]))
        text = "The binding holds." if left else f"{game[bound].name} is cut free."
        working = f"{dealt.working} − DR {bonds['dr']} · ST {bonds['st']} → {left}"
        game.note(text, bound, dealt, working=working, kind="condition", secret_working=True)
        game.add_effect(bound, BOUND.make(bonds | {"st": left}))
        if not left:
            BOUND.end(game, bound)
