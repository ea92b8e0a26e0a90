"""The commands by which the GM gives and ends conditions."""

from collections import Counter

from pydantic import Field

from passado.combat.base.attack_types import CRIPPLES
from passado.combat.body import hit_locations
from passado.combat.body.held_items import set_grip
from passado.combat.gm.setup import clean_name
from passado.combat.space.occupancy import make_room
from passado.combat.status.crippling import cripple
from passado.combat.status.put_out import put_out
from passado.conditions.aiming import AIMING
from passado.conditions.crippled import CRIPPLED
from passado.conditions.definition import end_effect, end_effects
from passado.conditions.modifiers import NAMED, Modifiers
from passado.conditions.off_balance import OFF_BALANCE, unbalance
from passado.conditions.registry import gm_options
from passado.conditions.shock import SHOCK, give_shock
from passado.conditions.stunned import STUNNED, stun
from passado.conditions.waiting import WAITING
from passado.dice import Dice
from passado.engine.command import FigureCommand
from passado.engine.game import Game, Procedure
from passado.errors import Refused
from passado.model.effect import Effect
from passado.model.figure import OUT_OF_THE_FIGHT, Figure, Out
from passado.model.sheet import DAMAGE_TYPES, Damage
from passado.wording import counted, duration, is_secret, signed

UNREADY = "unready"
"""The id under which unready weapons are listed and ended, as if they were a condition."""
_BUILT_IN = (*Out, STUNNED.id, OFF_BALANCE.id, SHOCK.id, CRIPPLED.id)


class GiveCondition(FigureCommand):
    """Gives a condition by one of its `GmOption`s, with what was typed in each field."""

    kind = "give-condition"
    option: str
    typed: tuple[str, ...] = ()

    def run(self, game: Game) -> Procedure[None] | None:
        figure = self.subject(game)
        if self.option not in (options := gm_options()):
            raise Refused(f"There is no condition {self.option[:40]!r}.")
        condition, option = options[self.option]
        values, entries = option.values(self.typed), zip(option.fields, self.typed, strict=True)
        terms = (f"{field.label}: {words.strip()}" for field, words in entries if words.strip())
        label = option.label.lower() if option.label[0].isalpha() else condition.label
        text = f"The GM marks {figure.name}: {label}."
        game.note(text, figure.id, working=", ".join(terms), kind="gm")
        return option.give(game, figure.id, *values)


class Afflict(FigureCommand):
    """Gives a condition: one of `_BUILT_IN`, or any other name with modifiers and a duration."""

    kind = "afflict"
    condition: str
    location: str = "right-arm"
    """The hit location to cripple."""
    mental: bool = False
    """Whether a stun is shaken off with IQ."""
    attack: int = 0
    """The penalty of shock, or the attack modifier of a condition of the GM's own."""
    defense: int = 0
    move: int = 0
    rolls: int = 0
    """The modifier to rolls of DX or IQ, and to any that the GM calls for."""
    seconds: int = Field(default=0, ge=0)
    dr: int = 0
    st: int = 0
    damage: int = 0
    """What it adds to the damage of the figure's attacks."""
    harm: Damage | Dice | None = None
    """The damage that it does to the figure at each `interval`. Plain dice ignore DR."""
    interval: int = Field(default=1, ge=1)

    def run(self, game: Game) -> Procedure[None]:
        figure, name = self.subject(game), clean_name(self.condition)
        if name in (AIMING.id, WAITING.id):
            raise Refused(f"A figure starts {name} with the maneuver.")
        if isinstance(self.harm, Damage) and self.harm.type not in DAMAGE_TYPES:
            raise Refused(f"{self.harm.type!r} is not a type of damage.")
        location = hit_locations.find(game, figure, self.location)
        label = f"{location.name} {name}" if name == CRIPPLED.id else name
        text = f"The GM marks {figure.name}: {label}."
        game.note(text, figure.id, working=self._terms(name), kind="gm", secret=is_secret(name))
        # Harm comes as each second begins, so a turn still to come in this second does not count.
        early = self.harm and self.seconds and figure.id not in game.state.gone
        ends = figure.after_turns(self.seconds + bool(early))
        if name in OUT_OF_THE_FIGHT:
            end_effects(game, figure.id, lambda effect: effect.kind in OUT_OF_THE_FIGHT)
            put_out(game, figure.id, Out(name))
        elif name == STUNNED.id:
            stun(game, figure.id, None if ends else "IQ" if self.mental else "HT", ends)
        elif name == OFF_BALANCE.id:
            unbalance(game, figure.id)
        elif name == SHOCK.id:
            give_shock(game, figure.id, abs(self.attack or 1))
        elif name == CRIPPLED.id:
            if location.part not in CRIPPLES:
                raise Refused(f"The {location.name} cannot be crippled.")
            yield from cripple(game, figure.id, location, seconds=self.seconds)
        else:
            game.add_effect(
                figure.id, NAMED.make(self._modifiers(game), label=name, ends=ends), stack=True
            )

    def _modifiers(self, game: Game) -> Modifiers:
        data = Modifiers(attack=self.attack, defense=self.defense, move=self.move, rolls=self.rolls)
        data |= {"dr": self.dr, "st": self.st, "damage": self.damage}
        if self.harm:
            dice = self.harm.dice if isinstance(self.harm, Damage) else self.harm
            data |= {"harm": str(dice), "interval": self.interval, "since": game.state.round}
        if isinstance(self.harm, Damage):
            data["harm_type"] = self.harm.type
        return data

    def _terms(self, name: str) -> str:
        changes = {
            "attack": self.attack,
            "defend": self.defense,
            "Move": self.move,
            "other rolls": self.rolls,
            "DR": self.dr,
            "ST": self.st,
            "damage": self.damage,
        }
        terms = [f"{signed(by)} to {what}" for what, by in changes.items() if by]
        if self.harm:
            terms.append(f"{self.harm} every {duration(self.interval)}")
        if self.seconds:
            terms.append(f"for {counted(self.seconds, 'turn')}")
        elif name not in _BUILT_IN:
            terms.append("until it is lifted")
        return ", ".join(terms)


class Relieve(FigureCommand):
    """Ends a condition."""

    kind = "relieve"
    condition: str = ""
    """The id of the condition."""
    place: int | None = Field(default=None, ge=0)
    """Which of the figure's effects of that kind, from 0. None ends them all."""
    label: str = ""
    """Format 1 stored this in place of `condition`."""

    def run(self, game: Game) -> None:
        figure, ending = self.subject(game), self._effects(self.subject(game))
        labels = [effect.label for effect in ending]
        if UNREADY in (self.condition, self.label) and any(g.unready for g in figure.grips):
            labels.append(UNREADY)
            for grip in figure.grips:
                set_grip(game, figure.id, grip.but(unready=0))
        if not labels:
            raise Refused(f"{figure.name} has no condition {self.condition or self.label!r}.")
        for effect in ending:
            end_effect(game, figure.id, effect)
        make_room(game, figure.id)
        for label in dict.fromkeys(labels):
            text = f"The GM ends {figure.name}’s condition: {label}."
            game.note(text, figure.id, kind="gm", secret=is_secret(label))

    def _effects(self, figure: Figure) -> list[Effect]:
        if not self.condition:
            return [effect for effect in _listed(figure) if effect.label == self.label]
        found = [effect for effect in _listed(figure) if effect.kind == self.condition]
        return found if self.place is None else found[self.place : self.place + 1]


def _listed(figure: Figure) -> list[Effect]:
    return [effect for effect in figure.effects if effect.label and not effect.secret]


def condition_removals(figure: Figure) -> list[tuple[str, Relieve]]:
    """Returns the label of each of a figure's conditions, with the command that ends it."""
    found, places = [], Counter[str]()
    for effect in _listed(figure):
        command = Relieve(figure=figure.id, condition=effect.kind, place=places[effect.kind])
        found.append((effect.label, command))
        places[effect.kind] += 1
    if any(grip.unready for grip in figure.grips):
        found.append((UNREADY, Relieve(figure=figure.id, condition=UNREADY)))
    return found
