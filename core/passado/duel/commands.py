"""What the GM can tell a duel to do."""

from collections.abc import Iterator
from typing import Literal

from passado.combat.base.edition import EDITION
from passado.combat.body import skills
from passado.combat.gm.overrides import LONGEST_REMARK
from passado.combat.sequence.turns import begin_fight, leave_turns, next_turn
from passado.combat.space.occupancy import obstacle, place
from passado.conditions.waiting import WAITING
from passado.duel import footwork
from passado.duel.contest import new_situation
from passado.duel.plans import DISARM, ID, Duel, Pair, Style, Tempo, duel_of, store_duel
from passado.duel.ploys import coordinate, stunt_bar
from passado.duel.rating import contest_of, has_room, secondary, strike_of, weapon_in_hand
from passado.engine.command import Command, FigureCommand, on_map
from passado.engine.game import Game, Procedure
from passado.errors import Refused
from passado.geometry import Hex
from passado.model.figure import Figure
from passado.wording import capitalized, is_secret, listed


def _pairings(figures: list[Figure]) -> Iterator[tuple[Figure, Figure]]:
    """Yields the pairs of a new duel. Each figure takes the nearest foe, preferring a free one."""
    busy: list[str] = []
    for figure in figures:
        foes = [foe for foe in figures if foe.side != figure.side]
        if figure.id not in busy:
            foe = min(foes, key=lambda f: (busy.count(f.id), f.hex.distance(figure.hex)))
            busy += [figure.id, foe.id]
            yield (figure, foe) if figure.side == figures[0].side else (foe, figure)


class StartDuel(Command):
    """Sets two or more figures dueling. It starts the fight if need be."""

    kind = "duel"
    figures: tuple[str, ...]

    def run(self, game: Game) -> Procedure[None]:
        if ID not in game.state.rules.options:
            raise Refused("Switch on the cinematic duel first, under Fight › Rules.")
        figures = [on_map(game, key) for key in dict.fromkeys(self.figures)]
        figures = [figure for figure in figures if not figure.out]
        if len({figure.side for figure in figures}) < 2:
            raise Refused("Select figures of two sides for a duel: Shift-click, or Shift-drag.")
        if game.state.phase != "fighting":
            begin_fight(game)
        duel = duel_of(game.state)
        new = [(a.id, b.id) for a, b in _pairings(figures) if not duel.find(a.id, b.id)]
        if not new:
            raise Refused("They are already dueling.")
        for one, other in new:
            duel = duel.with_pair(
                Pair(styles={one: Style(), other: Style()}, since=game.state.round)
            )
        store_duel(game, duel)
        for one, other in new:
            anchor, mover = sorted((other, one), key=lambda key: -len(duel.pairs_of(key)))
            if not footwork.way_to_foe(game.state, mover, anchor):
                raise Refused(f"{game[mover].name} has no way to get at {game[anchor].name}.")
            footwork.reengage(game, anchor)
            game.note(f"{game[one].name} and {game[other].name} begin a duel.")
        for figure in figures:
            WAITING.end(game, figure.id)
        leave_turns(game, {figure.id for figure in figures})
        yield from next_turn(game)


def _part(game: Game, duel: Duel, pairs: list[Pair]) -> Procedure[None]:
    store_duel(game, duel.but(pairs=tuple(pair for pair in duel.pairs if pair not in pairs)))
    yield from next_turn(game)


class EndDuel(Command):
    """Returns some figures, or with none named everyone, to second-by-second combat."""

    kind = "end-duel"
    anytime = True
    figures: tuple[str, ...] = ()

    def run(self, game: Game) -> Procedure[None]:
        duel = duel_of(game.state)
        pairs = [p for p in duel.pairs if not self.figures or set(p.styles) & set(self.figures)]
        if not pairs:
            raise Refused("There is no duel to end.")
        for key in dict.fromkeys(self.figures):
            if foes := [game[foe].name for foe in duel.foes_of(key)]:
                game.note(f"{game[key].name} breaks off from {listed(foes)}.", key)
        left = duel.but(pairs=tuple(pair for pair in duel.pairs if pair not in pairs))
        parted = dict.fromkeys(key for pair in pairs for key in pair.styles)
        free = [game[key].name for key in parted if not left.pairs_of(key)]
        verb = "goes" if len(free) == 1 else "go"
        game.note(f"{listed(free)} {verb} back to fighting second by second.")
        yield from _part(game, duel, pairs)


class _PairCommand(FigureCommand):
    foe: str

    def pair(self, game: Game) -> tuple[Duel, Pair]:
        duel = duel_of(game.state)
        return duel, duel.pair(self.figure, self.foe)


def style_bar(game: Game, figure_id: str, foe_id: str, style: Style) -> str | None:
    """Returns why a fighter cannot take up what is new in a style."""
    duel = duel_of(game.state)
    pair = duel.pair(figure_id, foe_id)
    old, figure, foe = pair.styles[figure_id], game[figure_id], game[foe_id]
    strike = strike_of(game, figure, foe, style)
    aims = style.target != old.target and style.target is not None
    promised = sum(p.styles[figure_id].intensive for p in duel.pairs_of(figure_id) if p != pair)
    bars = {
        "Complete Defense makes no attack": style.tempo is Tempo.COMPLETE_DEFENSE
        and bool(style.vectors or style.target or style.change),
        "there is no room to give ground": style.mobile > old.mobile
        and not has_room(game, figure, foe),
        "it takes a second fighting skill within 2 of the first": style.vectors > old.vectors
        and not secondary(game, figure, strike),
        f"{figure.name} is too tired": style.intensive > max(old.intensive, figure.fp - promised),
        f"{foe.name} holds no weapon": aims and style.target == DISARM and not weapon_in_hand(foe),
        "that attack cannot be aimed there": aims
        and style.target != DISARM
        and not strike.location,
    }
    return next((reason for reason, barred in bars.items() if barred), None)


class SetStyle(_PairCommand):
    """Says how a fighter goes into the contest with one foe."""

    kind = "duel-style"
    anytime = False
    style: Style

    def run(self, game: Game) -> None:
        duel, pair = self.pair(game)
        self._check_ploys(game, pair.styles[self.figure])
        if reason := style_bar(game, self.figure, self.foe, self.style):
            raise Refused(f"{capitalized(reason)}.")
        for each in duel.pairs_of(self.figure):
            style = self.style if each == pair else self._shared(each.styles[self.figure])
            changed = each.but(styles={**each.styles, self.figure: style})
            # A quicker way of fighting cannot shorten time that has already gone by.
            if changed.since + contest_of(game, duel, changed).seconds < game.state.round:
                changed = changed.but(since=game.state.round)
            duel = duel.with_pair(changed)
        store_duel(game, duel)

    def _shared(self, other: Style) -> Style:
        """Returns the style against another foe, with the new tempo and Mobile applied too."""
        other = other.but(tempo=self.style.tempo, mobile=self.style.mobile)
        passive = other.tempo is Tempo.COMPLETE_DEFENSE
        return other.but(vectors=False, target=None, change=None) if passive else other

    def _check_ploys(self, game: Game, old: Style) -> None:
        own, theirs = game[self.figure].sheet, game[self.foe].sheet
        stunt, trick, change = self.style.stunt, self.style.trick, self.style.change
        if self.style.target not in (None, DISARM):
            EDITION.of(game).location(self.style.target or "")
        if stunt and stunt != old.stunt:
            _described(stunt.words, "the stunt")
            skills.skill(own, stunt.skill)
            skills.skill(theirs, stunt.negated_with)
            if reason := stunt_bar(game, self.figure, self.foe, stunt):
                raise Refused(f"{reason}: it takes something new.")
        if trick and trick != old.trick:
            skills.skill(own, trick.skill)
            skills.skill(theirs, trick.resisted_with)
            if trick.hex is None:
                _described(trick.words, "the ruse")
            elif not footwork.way(game.state, trick.hex.__eq__, self.foe, self.figure):
                raise Refused(f"{game[self.foe].name} cannot be led there: it must be open ground.")
        if change and change.kind == "unhorse" and not game[self.foe].mount:
            raise Refused(f"{game[self.foe].name} is not mounted.")
        if change and change.kind == "other":
            _described(change.words, "the change")
        if change and change.kind == "pick-up" and all(w.id != change.weapon for w in own.weapons):
            raise Refused(f"{game[self.figure].name} has no such weapon.")


def _described(words: str, what: str) -> str:
    words = " ".join(words.split())
    if not 0 < len(words) <= LONGEST_REMARK:
        raise Refused(f"Put {what} into words, of at most {LONGEST_REMARK:,} characters.")
    return words


class PickQuarry(_PairCommand):
    """A fighter with several foes names the one to hurt."""

    kind = "duel-quarry"
    anytime = False

    def run(self, game: Game) -> None:
        duel, _ = self.pair(game)
        store_duel(game, duel.but(quarry={**duel.quarry, self.figure: self.foe}))
        footwork.reengage(game, self.figure)
        game.note(f"{game[self.figure].name} turns on {game[self.foe].name}.", self.figure)


class SlipAway(_PairCommand):
    """A fighter leaves a Mobile foe, or gets past it. Either ends their duel."""

    kind = "duel-slip"
    anytime = False
    past: bool = False

    def run(self, game: Game) -> Procedure[None]:
        duel, pair = self.pair(game)
        figure, foe = game[self.figure], game[self.foe]
        if not pair.styles[foe.id].mobile:
            raise Refused(f"{foe.name} is not giving ground.")
        if self.past:
            to = footwork.beyond(game.state, figure.id, foe.id)
            if to is None:
                raise Refused(f"There is no way past {foe.name}.")
            place(game, figure.id, to)
        deed = "gets past" if self.past else "breaks off from"
        game.note(f"{figure.name} {deed} {foe.name}.", figure.id)
        yield from _part(game, duel, [pair])


class Coordinate(FigureCommand):
    """Has those who gang up on a figure roll to fight in concert, once in a situation."""

    kind = "duel-coordinate"
    anytime = False
    penalty: Literal[0, -2, -4] = 0

    def run(self, game: Game) -> Procedure[None]:
        figure, duel = self.subject(game), duel_of(game.state)
        if len(duel.foes_of(figure.id)) < 2:
            raise Refused(f"Nobody is ganging up on {figure.name}.")
        if figure.id in duel.coordinated:
            raise Refused("They have had their roll in this situation.")
        yield from coordinate(game, figure.id, self.penalty)


class NewSituation(Command):
    """The ground, the weapons or the fortunes have changed, so allies may roll again."""

    kind = "duel-situation"

    def run(self, game: Game) -> None:
        new_situation(game)


class MoveDuel(FigureCommand):
    """Puts a fighter in another hex, and its foes follow."""

    kind = "duel-move"
    hex: Hex

    def run(self, game: Game) -> None:
        figure = self.subject(game)
        if blocker := obstacle(game.state, self.hex, figure.id):
            raise Refused(f"{capitalized(blocker)} is in the way.")
        place(game, figure.id, self.hex)
        for foe in duel_of(game.state).foes_of(figure.id):
            if not footwork.way_to_foe(game.state, foe, figure.id):
                raise Refused(f"{game[foe].name} could not follow there.")
        footwork.reengage(game, figure.id)
        game.note(f"The GM moves {figure.name}’s duel.", figure.id, kind="gm")


class Banter(FigureCommand):
    """Something that a fighter says."""

    kind = "banter"
    words: str

    def run(self, game: Game) -> None:
        figure = self.subject(game)
        words = _described(self.words.strip().strip('"“”'), "the remark")
        game.note(f"{figure.name}: “{words}”", figure.id, secret=is_secret(words))
