"""What the GM is looking at, and has picked but not yet committed."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Signal

from passado import catalog
from passado.combat.attack import Attack
from passado.combat.attacks.areas import Area, threatened_area
from passado.combat.sequence.turns import sides_standing
from passado.engine.game import Game
from passado.engine.questions import Choice, Choose, Option, Question
from passado.errors import Refused
from passado.fight import Fight
from passado.geometry import Hex
from passado.magic.casting import Cast
from passado.model.figure import Figure
from passado.model.state import State
from passado.views.attack_card import AttackCard, attack_card, with_valid_options
from passado.views.cast_card import CastCard, cast_card
from passado.views.dock import actions
from passado.views.duel import DuelCard, duel_card
from passado.views.result import Result, latest_attack, next_blow
from passado.views.shots import aimed_at

LOOKING_BACK = "You are looking back. Press Esc to return to the fight."


class SelectionState(QObject):
    """What is selected, previewed or looked back at.

    It is the base of `Controller`, and never changes the fight.
    """

    changed = Signal(bool)
    """Emitted when something must be redrawn.

    True means that the fight went forward, which is animated.
    """
    said = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.fight = Fight.new()
        self.selection: tuple[str, ...] = ()
        self.attack: Attack | None = None
        """The attack being previewed."""
        self.card: AttackCard | None = None
        self.cast: Cast | None = None
        """The spell being previewed."""
        self.cast_card: CastCard | None = None
        self.answer: Choice | None = None
        """The answer so far to an open choice."""
        self.modifier = 0
        """The GM's modifier to the next roll."""
        self.result: Result | None = None
        self.past: int | None = None
        """The step being looked back at."""
        self._past_state = self.fight.state
        self._amending: int | None = None
        """The step to go back to if an amendment is called off."""
        self._kept_dice: dict[str, int] = {}
        self._duel_foe: str | None = None
        self._duel: tuple[State, object, DuelCard | None] | None = None
        self._hex_handler: Callable[[Hex], bool] | None = None

    @property
    def state(self) -> State:
        """Returns the state being shown: the fight's own, or the past one being looked at."""
        return self.fight.state if self.past is None else self._past_state

    @property
    def game(self) -> Game:
        return catalog.game_of(self.state)

    @property
    def question(self) -> Question | None:
        """Returns the open question, as it reads with the answer so far."""
        question = self.fight.question if self.past is None else None
        if isinstance(question, Choose) and self.answer:
            return question.with_extras(self.answer.extras, self.modifier)
        return question

    @property
    def picked(self) -> Option | None:
        question = self.question
        if isinstance(question, Choose) and self.answer:
            return question.option(self.answer.option)
        return None

    @property
    def inspected(self) -> Figure | None:
        """Returns the figure for the dock: the selected one, or else whoever is to decide."""
        state, question = self.state, self.fight.question if self.past is None else None
        asked = [question.figure] if question and question.figure else []
        asked += [self.duel.fighter.figure.id] if self.duel else []
        shown = next((key for key in (*self.selection, *asked) if key in state.figures), None)
        return state[shown] if shown else state.actor

    @property
    def selected(self) -> list[Figure]:
        return [self.state[key] for key in self.selection if key in self.state.figures]

    @property
    def roller(self) -> Figure | None:
        """Returns the figure whose dice the main action rolls, or None if it rolls none."""
        question, picked = self.question, self.picked
        if picked and not picked.rolls:
            return None
        if question:
            return self.state[question.figure] if question.figure else None
        if (duel := self.duel) and duel.is_next:
            return duel.contest.fighters[0].figure
        if casting := self.cast_card:
            return (
                self.state[casting.caster]
                if casting.works is not None and casting.rolls_now
                else None
            )
        return self.state.actor if self.card and self.card.target else None

    @property
    def next_blow(self) -> Attack | None:
        return next_blow(self.game, self.result) if self.result else None

    @property
    def duel(self) -> DuelCard | None:
        """Returns the card of a selected duelist's contest, or of the next if nobody has a turn."""
        state, looking = self.state, (self.selection, self._duel_foe)
        if self.past is not None or self.question or self.attack or len(self.selection) > 1:
            return None
        if not state.effects or (state.actor and not self.selection):
            return None
        if self._duel is None or self._duel[0] is not state or self._duel[1] != looking:
            shown = next(iter(self.selection), None)
            card = duel_card(self.game, shown, shown and self._duel_foe)
            self._duel = state, looking, card
        return self._duel[2]

    @property
    def decided(self) -> bool:
        """Returns whether the fight is on with under two sides standing, and no result open."""
        fighting = self.state.phase == "fighting" and not self.result
        return fighting and len(sides_standing(self.state)) < 2

    @property
    def kept_dice(self) -> str:
        """Returns the total typed for the next roll before the attack was amended, or ""."""
        question = self.question
        key = question.key if question else "feint" if self.card and self.card.feint else "attack"
        return str(self._kept_dice.get(self.game.next_roll_id(key), ""))

    def select(self, figure_ids: Sequence[str]) -> None:
        self.selection = tuple(figure_ids)
        self.changed.emit(False)

    def select_duel(self, figure_id: str, foe_id: str) -> None:
        self._duel_foe = foe_id
        self.select([figure_id])

    def await_hex(self, prompt: str, take: Callable[[Hex], bool]) -> None:
        """Shows a prompt, and passes each clicked hex to `take` until that returns True."""
        self._hex_handler = take
        self.said.emit(prompt)

    def preview(self, attack: Attack) -> None:
        if self.past is not None or self.question:
            self._refuse("First settle the open question." if self.question else LOOKING_BACK)
            return
        self.cast = self.cast_card = None
        self._build_card(attack)
        self.select(())

    def preview_cast(self, cast: Cast) -> None:
        if self.past is not None or self.question:
            self._refuse("First settle the open question." if self.question else LOOKING_BACK)
            return
        self.attack = self.card = None
        self._build_cast_card(cast)
        # Out of a fight, only the selection says whose dock this is.
        self.select(() if self.state.actor or not cast.caster else (cast.caster,))

    def _build_cast_card(self, cast: Cast) -> None:
        try:
            cast = cast.but(modifier=self.modifier)
            self.cast, self.cast_card = cast, cast_card(self.game, cast)
        except Refused as refusal:
            self.cast = self.cast_card = None
            self._refuse(str(refusal))

    def aim_spell(self, subject: str | None = None, at: Hex | None = None) -> bool:
        """Gives the previewed spell a subject or a hex. Returns False if it takes neither."""
        if not (self.cast and self.cast_card and self.cast_card.takes_aim):
            return False
        self.preview_cast(self.cast.but(subject=subject, at=at))
        return True

    def _build_card(self, attack: Attack) -> None:
        try:
            attack = with_valid_options(self.game, attack.but(modifier=self.modifier))
            self.attack, self.card = attack, attack_card(self.game, attack)
        except Refused as refusal:
            self.attack = self.card = None
            self._refuse(str(refusal))

    def pick(self, option: str | None = None, **changes: object) -> None:
        """Changes the option, the hexes or the turn of the answer to the open choice."""
        question, answer = self.fight.question, self.answer
        if isinstance(question, Choose) and answer:
            answer = question.with_option(answer, option) if option else answer
            self.answer = answer.but(**changes)
            self.changed.emit(False)

    def switch(self, extra_id: str) -> None:
        """Flips one of the open choice's switches, and moves to a row that goes with it."""
        question = self.fight.question
        if isinstance(question, Choose) and self.answer:
            try:
                self.answer = question.switched(self.answer, extra_id)
            except Refused as refusal:
                self._refuse(str(refusal))
            self.changed.emit(False)

    def set_answer_text(self, words: str) -> None:
        """Sets the text of the open answer. Nothing is redrawn, since it is still being typed."""
        if self.answer:
            self.answer = self.answer.but(text=words)

    @property
    def lit(self) -> tuple[tuple[Hex, ...], Hex | None]:
        """Returns the hexes that the open question or attack is about, and the picked one."""
        question, picked = self.question, self.picked
        if duel := self.duel:
            tricks = (each.style.trick for each in duel.contest.fighters)
            return tuple(trick.hex for trick in tricks if trick and trick.hex), None
        if self.card and self.card.struck_from:
            return (self.card.struck_from,), None
        if not (isinstance(question, Choose) and picked and self.answer):
            shown = self.inspected if self.selection else None
            offered = actions(self.game, shown) if shown else []
            return tuple(at for action in offered for at in action.hexes), None
        if picked.needs == "hexes":
            return self.answer.hexes, None
        if picked.hexes:
            return picked.hexes, (self.answer.hexes or picked.hexes)[0]
        return next((o.hexes for o in question.options if o.hexes and not o.reason), ()), None

    @property
    def area(self) -> Area | None:
        """Returns the area that the previewed or pending attack covers, if any."""
        if self.card:
            return self.card.area
        if self.cast_card:
            return self.cast_card.area
        return threatened_area(self.state) if self.question else None

    def pick_hex(self, at: Hex) -> bool:
        """Gives a clicked hex to the open prompt, attack or question.

        Returns whether it was used.
        """
        if self._hex_handler:
            if self._hex_handler(at):
                self._hex_handler = None
            return True
        if self.aim_spell(at=at):
            return True
        if self.attack and self.card and self.card.area:
            self.preview(aimed_at(self.state, self.attack, at))
            return True
        question, picked = self.question, self.picked
        if not (isinstance(question, Choose) and picked and self.answer):
            return False
        if picked.needs == "hexes":
            hexes = self.answer.hexes
            self.pick(hexes=tuple(h for h in hexes if h != at) if at in hexes else (*hexes, at))
            return True
        option = next((o for o in (picked, *question.options) if at in o.hexes), None)
        if option:
            self.pick(option=option.id, hexes=(at,))
        return option is not None

    def set_modifier(self, modifier: int) -> None:
        self.modifier = modifier
        if self.attack:
            self._build_card(self.attack)
        if self.cast:
            self._build_cast_card(self.cast)
        self.changed.emit(False)

    def look_back(self, step_id: int | None) -> None:
        self.past = None if step_id == self.fight.history.head else step_id
        if self.past is not None:
            self._past_state = self.fight.history.state_at(self.past)
            self.attack = self.card = self.cast = self.cast_card = None
        self.changed.emit(False)

    def show_maneuvers(self) -> None:
        if self.attack or self.cast or self.selection or self.result:
            self.attack = self.card = self.cast = self.cast_card = self.result = None
            self.select(())

    def _reset_after_step(self) -> None:
        question = self.fight.question
        self.attack = self.card = self.past = self._hex_handler = None
        self.cast = self.cast_card = None
        self.modifier, self._amending = 0, None
        self.answer = Choice(option=question.default) if isinstance(question, Choose) else None
        self.result = latest_attack(self.fight.history)

    def _refuse(self, reason: str) -> bool:
        self.said.emit(reason)
        return False
