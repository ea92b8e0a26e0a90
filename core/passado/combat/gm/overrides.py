"""The GM's overrides: what can be done to any figure at any time, whatever the rules say."""

from typing import Literal

from pydantic import Field

from passado.combat.attacks.resolve_melee import random_location
from passado.combat.base.attack_types import Hit
from passado.combat.base.edition import EDITION
from passado.combat.body import hit_locations
from passado.combat.body.held_items import drop, grip_for, let_go, set_grip, unready
from passado.combat.gm.auto_facing import auto_face
from passado.combat.gm.setup import clean_name, note_secret_name, overriding
from passado.combat.movement.flying import HIGHEST_ALTITUDE, set_altitude, why_grounded
from passado.combat.sequence.figure_names import make_way, with_name
from passado.combat.sequence.party import with_home
from passado.combat.sequence.sides import side_for_players, vacate_side
from passado.combat.space.occupancy import make_room, place
from passado.combat.status.healing import mend_limbs
from passado.conditions.out_of_the_fight import OUT
from passado.dice import MOST_DICE, Dice
from passado.engine.command import Command, FigureCommand
from passado.engine.game import Game, Procedure
from passado.engine.questions import Roll
from passado.errors import Refused
from passado.model.damage_kinds import is_beam, typed_kinds
from passado.model.events import PointsChanged, Tagged
from passado.model.figure import Cover, Drops, Morale, Out, Posture, Temperament
from passado.model.sheet import DAMAGE_TYPES, Damage
from passado.wording import SECRET_MARK, counted, is_secret, number

LONGEST_REMARK = 2000
_MOST = 100_000


class Remark(Command):
    """Writes a note in the log. One that starts with `!` is secret."""

    kind = "remark"
    anytime = True
    text: str
    secret: bool = False

    def run(self, game: Game) -> None:
        text = " ".join(self.text.lstrip().removeprefix(SECRET_MARK).split())
        if not text or len(text) > LONGEST_REMARK:
            raise Refused(f"A note takes from 1 to {LONGEST_REMARK:,} characters.")
        game.note(text, kind="remark", secret=self.secret or is_secret(self.text))


class MarkAmended(Command):
    """Says in the log that the attack to come is a second version of one already rolled."""

    kind = "amended"

    def run(self, game: Game) -> None:
        game.note("The GM amends the attack, and the same dice stand.", kind="gm")


class Retag(FigureCommand):
    """Changes a figure's name, side or cover, or who rolls and decides for it."""

    kind = "retag"
    name: str | None = None
    side: str | None = None
    side_guessed: bool = False
    """The `side` is Passado's pick, and not the GM's."""
    cover: Cover | None = None
    player: bool | None = None
    player_rolls: bool | None = None
    defends_itself: bool | None = None
    hidden: bool | None = None
    temperament: Temperament | None = None
    drops: Drops | None = None
    morale: Morale | None = None

    def run(self, game: Game) -> None:
        figure = self.subject(game)
        changes = self.model_dump(exclude={"figure", "side_guessed"}, exclude_none=True)
        changes |= {key: clean_name(changes[key]) for key in ("name", "side") if key in changes}
        name = changes.pop("name", None)
        tag = figure.tag.but(**changes)
        if name:
            tag = with_name(game.state, tag, name)
        if self.side:
            tag = tag.but(side_guessed=self.side_guessed)
        elif self.player and figure.npc and tag.side_guessed:
            tag = tag.but(side=side_for_players(game.state, [figure.id]))
        tag = with_home(game.state, tag, figure)
        game.emit(Tagged(figure=figure.id, tag=tag))
        changes.pop("side", None)
        if tag.name != figure.name:
            changes["name"] = tag.name
        if tag.side != figure.side:
            changes["side"] = tag.side
        said = {
            "name": f"is now called {tag.name}",
            "side": f"joins the {tag.side} side",
            "cover": f"has {'no' if tag.cover is Cover.NONE else tag.cover} cover",
            "player_rolls": f"now uses {'real' if tag.player_rolls else 'Passado’s'} dice",
            "defends_itself": f"now defends {'unasked' if tag.defends_itself else 'only as told'}",
            "player": f"is now {'a player’s figure' if tag.player else 'an NPC'}",
            "hidden": "is hidden" if tag.hidden else "is no longer hidden",
            "temperament": f"has a new temperament: {tag.temperament}",
            "drops": f"will drop {tag.drops}",
            "morale": f"now {tag.morale}",
        }
        for key in changes:
            secret = key in ("hidden", "temperament", "drops", "morale")
            overriding(game, f"{figure.name} {said[key]}.", figure.id, secret=secret)
        if name and tag.secret_name:
            make_way(game, figure.id)
            note_secret_name(game, figure.id)
        make_room(game, figure.id)
        if tag.side != figure.side and game.state.phase == "setup":
            game.note(f"{tag.name} changes to the {tag.side} side.", figure.id)
        if (tag.side, tag.hidden, tag.npc) != (figure.side, figure.tag.hidden, figure.npc):
            vacate_side(game, game[figure.id])
            auto_face(game, game.state.figures.values())


class SetPosture(FigureCommand):
    """Puts a figure in a posture, free of the rules."""

    kind = "set-posture"
    posture: Posture

    def run(self, game: Game) -> None:
        figure = self.subject(game)
        place(game, figure.id, posture=self.posture)
        word = EDITION.of(game).words.posture.lower()
        overriding(game, f"The GM sets {figure.name}’s {word}: {self.posture}.", figure.id)


class SetAltitude(FigureCommand):
    """Puts a flyer at an altitude, or anyone on the ground, free of the rules."""

    kind = "set-altitude"
    yards: int = Field(ge=0, le=HIGHEST_ALTITUDE)

    def run(self, game: Game) -> None:
        figure = self.subject(game)
        if self.yards and (why := why_grounded(game, figure)):
            raise Refused(f"{why}.")
        set_altitude(game, figure.id, self.yards)
        where = f"{counted(self.yards, 'yard')} up" if self.yards else "on the ground"
        overriding(game, f"The GM puts {figure.name} {where}.", figure.id)


class SetPoints(FigureCommand):
    """Sets HP or FP outright, with no shock, knockdown or roll against death."""

    kind = "set-points"
    hp: int | None = Field(default=None, ge=-_MOST, le=_MOST)
    fp: int | None = Field(default=None, ge=-_MOST, le=_MOST)

    def run(self, game: Game) -> None:
        figure = self.subject(game)
        hp = figure.hp if self.hp is None else min(self.hp, figure.sheet.hp)
        fp = figure.fp if self.fp is None else min(self.fp, figure.sheet.fp)
        game.emit(PointsChanged(figure=figure.id, hp=hp, fp=fp))
        words = EDITION.of(game).words
        for name, was, now in ((words.hp, figure.hp, hp), (words.fp, figure.fp, fp)):
            if was != now:
                text = f"The GM sets {figure.name}’s {name} to {number(now)}."
                game.note(text, figure.id, working=f"was {number(was)}", kind="gm")
        if hp > figure.hp:
            mend_limbs(game, figure.id)
        if fp > 0:
            OUT[Out.COLLAPSED].end(game, figure.id)
            make_room(game, figure.id)


class Hurt(FigureCommand):
    """Deals damage through armor and the injury rules. Without a type, it is plain injury."""

    kind = "hurt"
    dice: Dice
    type: str | None = None
    divisor: float = Field(default=1, ge=0.01, le=1000)
    location: str = "torso"
    kinds: tuple[str, ...] = ()

    def run(self, game: Game) -> Procedure[None]:
        figure, edition = self.subject(game), EDITION.of(game)
        if self.type is not None and self.type not in DAMAGE_TYPES:
            raise Refused(f"{self.type!r} is not a type of damage.")
        if not 0 <= self.dice.count <= MOST_DICE or self.dice.times < 1:
            raise Refused(f"Damage is from no dice to {MOST_DICE}, times 1 or more.")
        aimed = (
            None if self.location == "random" else hit_locations.find(game, figure, self.location)
        )
        what = f"{DAMAGE_TYPES[self.type]} damage" if self.type else "injury"
        game.note(f"The GM deals {self.dice} {what} to {figure.name}.", figure.id, kind="gm")
        amount, roll = self.dice.lowest, None
        if self.dice.count:
            question = Roll(key="gm-damage", figure=None, title="Damage", dice=self.dice)
            roll = yield from game.roll(question)
            amount = roll.total
        amount = max(0, amount)
        if self.type is None:
            if roll:
                game.note(f"That comes to {amount}.", figure.id, roll, for_npc="")
            yield from edition.injure(game, figure.id, amount)
            return
        location = aimed or (yield from random_location(game, None, figure.id))
        damage = Damage(
            dice=self.dice, type=self.type, divisor=self.divisor, kinds=typed_kinds(self.kinds)
        )
        hit = Hit(
            victim=figure.id,
            basic=amount,
            damage=damage,
            location=location,
            roll=roll,
            tight_beam=is_beam(damage),
        )
        yield from edition.wound(game, hit)


class Equip(FigureCommand):
    """Puts one of a figure's weapons ready in hand, or unready, away or on the ground."""

    kind = "equip"
    weapon: str
    place: Literal["main", "off", "both", "unready", "away", "ground"]

    def run(self, game: Game) -> None:
        figure = self.subject(game)
        weapon = next((w for w in figure.sheet.weapons if w.id == self.weapon), None)
        if weapon is None or weapon.natural:
            raise Refused(f"{figure.name} has no such weapon.")
        if self.place in ("main", "off", "both"):
            for grip in figure.grips:
                clashes = "both" in (grip.hand, self.place) or grip.hand == self.place
                if clashes and grip.weapon != weapon.id:
                    let_go(game, figure.id, grip.weapon, lost=False)
            set_grip(game, figure.id, grip_for(weapon, self.place))
        elif figure.grip(weapon.id) is None:
            raise Refused(f"{figure.name} is not holding the {weapon.noun}.")
        elif self.place == "unready":
            unready(game, figure.id, weapon.id)
        elif self.place == "away":
            let_go(game, figure.id, weapon.id, lost=False)
        else:
            drop(game, figure.id, weapon.id)
        text = f"The GM sets {figure.name}’s {weapon.noun}: {PLACES[self.place].lower()}."
        overriding(game, text, figure.id)


PLACES = {
    "main": "Ready in the main hand",
    "off": "Ready in the off hand",
    "both": "Ready in both hands",
    "unready": "Unready",
    "away": "Put away",
    "ground": "On the ground",
}
