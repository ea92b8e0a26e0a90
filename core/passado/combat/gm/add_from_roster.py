"""Adding fighters from the roster with their wounds, and replacing a figure's sheet."""

from collections import Counter
from typing import Self

from pydantic import Field, field_validator

from passado.combat.base.edition import EDITION
from passado.combat.body.held_items import first_grips, grip_for
from passado.combat.gm.setup import AddFigure, Arrival, clean_name
from passado.combat.sequence.figure_names import make_way, with_name
from passado.combat.sequence.sides import clear_of_foes, guess_side
from passado.combat.space.occupancy import place
from passado.combat.status.put_out import fall
from passado.conditions.crippled import CRIPPLED, is_whole_record, lame, useless_hands
from passado.conditions.registry import concerns_weapon, type_of
from passado.engine.command import FigureCommand
from passado.engine.game import Game
from passado.geometry import Hex
from passado.model.base import Frozen
from passado.model.effect import SECONDS_KEYS, Effect
from passado.model.events import GripsChanged, PointsChanged, SheetChanged, Tagged
from passado.model.figure import Drops, Figure, Grip, Tag, Temperament
from passado.model.sheet import Sheet
from passado.model.state import State

_LASTING = {"player", "player_rolls", "defends_itself", "temperament", "drops"}
"""The fields of a tag that a fighter keeps from fight to fight."""


class Recruit(Frozen):
    sheet: Sheet
    injury: int = Field(default=0, ge=0)
    """The HP lost. It is not the HP left, since the editions count HP differently."""
    fatigue: int = Field(default=0, ge=0)
    crippled: tuple[Effect, ...] = ()
    carried: tuple[Effect, ...] = ()
    """Its other lasting effects, with their times counted from when it was kept."""
    lost: tuple[str, ...] = ()
    """The ids of the weapons that are gone, such as thrown grenades."""
    player: bool = False
    player_rolls: bool = False
    defends_itself: bool = False
    temperament: Temperament = Temperament.STEADY
    drops: Drops = Drops.BY_THE_RULES

    @field_validator("crippled")
    @classmethod
    def _are_cripplings(cls, effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        if not all(map(is_whole_record, effects)):
            raise ValueError("does not say what is crippled")
        return effects

    @classmethod
    def of(cls, figure: Figure, *, wounds: bool, state: State | None = None) -> Self:
        """Returns a figure as the roster keeps it. What it has only dropped goes with it."""
        now, dropped = (state.round, state.dropped) if state else (0, ())
        lying = {each.weapon for each in dropped if each.owner == figure.id}
        carried = (effect for effect in figure.effects if _is_carried(effect, figure))
        lasting = (effect for effect in figure.all(CRIPPLED) if effect.ends is None)
        return cls(
            sheet=renamed(figure.sheet, figure.tag.secret_name or figure.name),
            injury=max(0, figure.sheet.hp - figure.hp) if wounds else 0,
            fatigue=max(0, figure.sheet.fp - figure.fp) if wounds else 0,
            crippled=tuple(lasting) if wounds else (),
            carried=tuple(_moved(e, "", -now, -figure.turns) for e in carried if wounds),
            lost=tuple(weapon for weapon in figure.lost if wounds and weapon not in lying),
            **figure.tag.model_dump(include=_LASTING),
        )

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def wounds(self) -> list[str]:
        lost = [f"{self.injury} HP down"] if self.injury else []
        lost += [f"{self.fatigue} FP down"] if self.fatigue else []
        gone = Counter(weapon.noun for weapon in self.sheet.weapons if weapon.id in self.lost)
        lost += [f"{noun} gone" if n == 1 else f"{n} × {noun} gone" for noun, n in gone.items()]
        return [*lost, *(e.label for e in (*self.crippled, *self.carried) if e.label)]

    @property
    def is_fresh(self) -> bool:
        return not (self.injury or self.fatigue or self.crippled or self.carried or self.lost)

    def refreshed(self) -> Self:
        """Returns it unhurt and rested, with all that its sheet lists."""
        return self.but(injury=0, fatigue=0, crippled=(), carried=(), lost=())


def _is_carried(effect: Effect, figure: Figure) -> bool:
    return type_of(effect).carried and (effect.ends is None or effect.ends.figure == figure.id)


def _moved(effect: Effect, figure_id: str, seconds: int, turns: int) -> Effect:
    """Returns an effect as it is for another figure, whose clock is ahead by so much."""
    times = {key: effect.data[key] + seconds for key in SECONDS_KEYS if key in effect.data}
    ends = effect.ends and effect.ends.but(figure=figure_id, turn=effect.ends.turn + turns)
    return effect.but(data=effect.data | times, ends=ends)


def renamed(sheet: Sheet, name: str) -> Sheet:
    return sheet.but(name=name, source=sheet.source and sheet.source.but(name=name))


class Muster(Arrival):
    """Puts fighters on the map together and on one side, with the wounds that they carry."""

    kind = "muster"
    recruits: tuple[Recruit, ...] = Field(min_length=1)
    hex: Hex
    side: str | None = None
    side_guessed: bool = False
    """The `side` is not the GM's choice, but was guessed for others who came with these."""
    apart: bool = False
    """Whether nobody chose the hex, so that they may be put elsewhere, clear of their foes."""

    def run(self, game: Game) -> None:
        side, at, guessed = self.side, self.hex, self.side_guessed or not self.side
        kinds = Counter(recruit.name for recruit in self.recruits)
        present = sum(not figure.tag.lurks for figure in game.state.figures.values())
        # A duel is set up face to face.
        duel = game.state.phase == "setup" and present == len(self.recruits) == 1
        for index, recruit in enumerate(self.recruits):
            lasting = recruit.model_dump(include=_LASTING)
            tag = Tag(name="", side_guessed=guessed, hidden=self.hidden, **lasting)
            side = side or guess_side(game.state, recruit.sheet, at, tag, placed=not self.apart)
            if self.apart and not (duel or index):
                at = clear_of_foes(game.state, at, side, sum(r.sheet.hexes for r in self.recruits))
            add = AddFigure(sheet=recruit.sheet, hex=at, side=side)
            figure = add.enter(game, tag, first_of_several=kinds[recruit.name] > 1)
            if not recruit.is_fresh:
                _carry_wounds(game, figure, recruit)


def _carry_wounds(game: Game, figure: Figure, recruit: Recruit) -> None:
    fp = max(figure.fp - recruit.fatigue, -figure.sheet.fp)
    game.emit(PointsChanged(figure=figure.id, hp=figure.hp - recruit.injury, fp=fp))
    for effect in recruit.crippled:
        game.add_effect(figure.id, effect, stack=True)
    for effect in recruit.carried:
        moved = _moved(effect, figure.id, game.state.round, figure.turns)
        game.add_effect(figure.id, moved, stack=True)
    lost = tuple(weapon.id for weapon in figure.sheet.weapons if weapon.id in recruit.lost)
    grips = starting_grips(game[figure.id].but(lost=lost))
    game.emit(GripsChanged(figure=figure.id, grips=grips, lost=lost))
    if lame(game[figure.id]):
        fall(game, figure.id)
    if recruit.wounds:
        how = "is still hurt" if recruit.injury or recruit.crippled else "is not fresh"
        game.note(f"{figure.name} {how}.", figure.id, working="; ".join(recruit.wounds))


def starting_grips(figure: Figure) -> tuple[Grip, ...]:
    """Returns what a figure would start a fight with, in the hands that it can use."""
    kept = tuple(weapon for weapon in figure.sheet.weapons if weapon.id not in figure.lost)
    grips, useless = first_grips(figure.sheet.but(weapons=kept)), useless_hands(figure)
    if not useless:
        return grips
    good = {"main", "off"} - useless
    return tuple(g.but(hand=hand) for g in grips[:1] for hand in good if g.hand != "both")


class ReplaceSheet(FigureCommand):
    """Gives a figure another sheet. It keeps its wounds, its conditions and its place."""

    kind = "sheet"
    # An open question may be about a weapon that the new sheet lacks.
    anytime = False
    sheet: Sheet
    rename: bool = False
    """Whether the figure takes the sheet's name."""

    def run(self, game: Game) -> None:
        figure = self.subject(game)
        sheet, changes = EDITION.of(game).adopt(self.sheet)
        change_sheet(game, figure, sheet)
        if self.rename:
            tag = with_name(game.state, figure.tag, clean_name(sheet.name))
            game.emit(Tagged(figure=figure.id, tag=tag))
            make_way(game, figure.id)
        text = f"The GM gives {figure.name} a new sheet."
        game.note(text, figure.id, working="; ".join(changes), kind="gm")


def namesake(state: State, sheet: Sheet, at: Hex) -> Figure | None:
    """Returns the figure in a hex that has the same name as a sheet, or None."""
    name = sheet.name.casefold()
    there = (figure for figure in state.figures.values() if at in figure.hexes)
    return next((f for f in there if name in (f.name.casefold(), f.sheet.name.casefold())), None)


def change_sheet(game: Game, figure: Figure, sheet: Sheet) -> None:
    """Gives a figure a new sheet. Lost HP and FP stay lost, and held weapons stay held."""
    was, has = figure.sheet, {weapon.id for weapon in sheet.weapons}
    game.emit(SheetChanged(figure=figure.id, sheet=sheet))
    if sheet.hexes != was.hexes and figure.id in game.state.figures:
        place(game, figure.id)
    hp, fp = figure.hp + sheet.hp - was.hp, figure.fp + sheet.fp - was.fp
    game.emit(PointsChanged(figure=figure.id, hp=hp, fp=fp))
    held = [grip for grip in figure.grips if grip.weapon in has]
    grips = tuple(grip_for(sheet.weapon(g.weapon), g.hand, g.unready) for g in held)
    gone = {weapon.id for weapon in was.weapons} - has
    rearmed = game.state.phase == "setup" and has != {weapon.id for weapon in was.weapons}
    if rearmed or (figure.grips and not grips):
        grips = starting_grips(game[figure.id])
    game.emit(
        GripsChanged(figure=figure.id, grips=grips, lost=tuple(w for w in figure.lost if w in has))
    )
    if gone:
        game.remove_effects(figure.id, lambda effect: concerns_weapon(effect, gone))
