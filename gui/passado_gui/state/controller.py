"""The only bridge between the window and the rules: every input passes through here."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Signal

from passado.combat.attack import Attack
from passado.combat.gm.add_from_roster import ReplaceSheet
from passado.combat.gm.overrides import MarkAmended
from passado.combat.gm.setup import Arrival
from passado.combat.gm.squads import Enlist, SkipTogether
from passado.combat.gm.turn_order import Skip
from passado.combat.sequence.turns import EndFight, EndTurn, StartFight, foes_are_met
from passado.duel.timeline import Advance, agenda
from passado.engine.command import Command
from passado.engine.rolls import Throw
from passado.errors import BadFile, FileBusy, PassadoError, Refused
from passado.evening.moving_on import NextFight
from passado.fight import Fight
from passado.magic.casting import Cast
from passado.magic.table import key_of
from passado.storage import new_fight_path, remember
from passado.storage.folder import is_named_for
from passado.storage.spell_effects import kept_effects
from passado.views.end_of_turn import wastes_turn
from passado.views.luck import LuckOffer
from passado.views.result import latest_attack, nothing_rolled
from passado.views.squads import attack_again
from passado_gui.faults import report
from passado_gui.state.selection import LOOKING_BACK, SelectionState

_MOST_NOTES_SHOWN = 8
_LONGEST_LOCK = 60
"""Seconds for which another program's lock is waited out, before play goes on in a copy."""
_EDITS_THAT_WAIT = Skip, SkipTogether, ReplaceSheet
"""Commands that are refused during a question, but that keep the selection as other edits do."""


class Controller(SelectionState):
    """Applies the GM's inputs to the fight, and keeps the fight saved."""

    opened = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.arrive_hidden = False
        """Whether figures arrive hidden, however they are brought."""
        self.unsaved: BadFile | None = None
        """Why the latest steps are in no file, if they are not."""
        self._locked_since: float | None = None

    def open(self, fight: Fight, news: str = "") -> None:
        if fight is not self.fight:
            self.close_fight()
        self.fight, self.selection, fight.interactive = fight, (), True
        self._kept_dice = {}
        self._reset_after_step()
        self.opened.emit()
        self.changed.emit(False)
        if fight.path:
            remember(fight.path)
        if news:
            self.said.emit(news)

    def close_fight(self) -> None:
        """Closes the fight. The caller must first have saved it, or asked the GM."""
        self.fight.release()
        self.unsaved = self._locked_since = None

    def do(self, command: Command, dice: Throw | None = None) -> bool:
        """Runs a command, and returns whether it was accepted. A refusal is shown to the GM."""
        if self.arrive_hidden and isinstance(command, Arrival):
            command = command.but(hidden=True)
        edit = isinstance(command, _EDITS_THAT_WAIT)
        done = self._step(
            lambda: self.fight.do(command, dice), keep_preview=command.anytime, keep_selection=edit
        )
        if done and isinstance(command, Enlist) and self.state.phase == "setup":
            # The figure may have changed sides as a result, so tell the GM.
            self._say_latest()
        return done

    def take(self, command: Command) -> None:
        """Opens the card for an attack or a spell, and runs any other command at once."""
        if isinstance(command, Attack):
            self.preview(command)
        elif isinstance(command, Cast):
            self.preview_cast(self._with_kept_effect(command))
        else:
            self.do(command)

    def _with_kept_effect(self, cast: Cast) -> Cast:
        """Returns a newly chosen spell with any effect that the GM has kept for it."""
        if self.cast and self.cast.spell == cast.spell:
            return cast
        try:
            return cast.but(effect=kept_effects().get(key_of(cast.spell)))
        except BadFile as error:
            self.said.emit(str(error))
            return cast

    def announce(self, command: Command) -> bool:
        """Runs a command, and shows its log lines as a message too.

        Returns whether it was accepted.
        """
        if done := self.do(command):
            self._say_latest()
        return done

    def _say_latest(self) -> None:
        if notes := self.fight.history.steps[self.fight.history.head].notes:
            self.said.emit(
                "\n".join(f"{n.text} {n.working}".strip() for n in notes[-_MOST_NOTES_SHOWN:])
            )

    def restyle(self, command: Command) -> bool:
        """Runs a command from the duel's card, and keeps that card showing."""
        if card := self.duel:
            self.selection, self._duel_foe = (card.fighter.figure.id,), card.foe.figure.id
        return self._step(lambda: self.fight.do(command), keep_preview=True)

    def confirm(self, typed: str = "", *, by_button: bool = False) -> bool:
        """Takes the main action of whatever the dock shows."""
        if self.past is not None:
            self.look_back(None)
            return True
        if self._hex_handler:
            return self._refuse("Click a hex on the map, or press Esc.")
        try:
            dice = Throw.parse(typed) if typed.strip() and self.roller else None
        except Refused as refusal:
            return self._refuse(str(refusal))
        dice = dice or (Throw() if by_button else None)
        question, roller = self.question, self.roller
        if self.answer:
            answer = self.answer.but(modifier=self.modifier)
            return self._step(lambda: self.fight.choose(answer, dice))
        if question:
            if dice is None and roller and roller.tag.player_rolls:
                return self._refuse(f"Type what {roller.name}’s player rolled, or click Roll.")
            throw = (dice or Throw()).but(modifier=self.modifier)
            return self._step(lambda: self.fight.roll(throw))
        if attack := self.attack:
            if self._amending is not None and not self.do(MarkAmended()):
                return False
            return self.do(attack, dice)
        if cast := self.cast:
            return self._step(
                lambda: self.fight.do(cast, dice), keep_selection=self.state.actor is None
            )
        if not by_button and self.lacks_foes:
            return self._refuse("No foe is in view. To start anyway, click the button.")
        if self.state.phase == "setup":
            return self.do(StartFight(by_rooms=True))
        if self.state.phase == "over":
            return self.do(NextFight())
        if self.duel or (not self.state.actor and agenda(self.game)):
            if self.modifier and roller and not roller.tag.player_rolls:
                dice = dice or Throw()
            return self.do(Advance(), dice and dice.but(modifier=self.modifier))
        if self.decided:
            return self.do(EndFight())
        if blow := self.next_blow:
            self.preview(blow)
        return False

    @property
    def lacks_foes(self) -> bool:
        """Returns whether the next fight would have no foe in it, so that Enter starts none."""
        state = self.state
        return state.phase != "fighting" and bool(state.figures) and not foes_are_met(state)

    def repeat_attack(self) -> None:
        """Rolls the acting figure's last attack again, with no card."""
        if self.question:
            self._refuse("First settle the open question.")
        else:
            self._step(lambda: self.fight.do(attack_again(self.game, self.fight.history)))

    @property
    def can_end_turn(self) -> bool:
        busy = self.attack or self.cast or self.question or self.past is not None
        return self.state.phase == "fighting" and not busy

    @property
    def can_restart_turn(self) -> bool:
        steps = self.fight.history.back_from(self.fight.history.head)
        began = (i for i, step in enumerate(steps) if any(n.kind == "turn" for n in step.notes))
        return next(began, 0) > 0

    @property
    def can_amend(self) -> bool:
        result = latest_attack(self.fight.history)
        return result is not None and not result.resumed

    def end_played_turn(self) -> None:
        """Ends the turn only if its figure has acted, so that a stray key is harmless."""
        if self.can_end_turn and (actor := self.state.actor) and wastes_turn(self.game):
            self._refuse(f"{actor.name} has not acted yet. Shift+Space passes the turn.")
        else:
            self.end_turn()

    def end_turn(self) -> None:
        if self.attack or self.cast:
            deed = "Roll the attack" if self.attack else "Cast the spell"
            self._refuse(f"{deed}, or close its card with Esc.")
        elif self.question and self.question.key == "end-turn":
            self.confirm()
        elif self.can_end_turn:
            self._kept_dice = {}
            self.do(EndTurn())

    def undo(self) -> None:
        self._go_in_history(self.fight.undo)

    def redo(self) -> None:
        self._go_in_history(self.fight.redo)

    def restart_turn(self) -> None:
        self._go_in_history(self.fight.restart_turn)

    def play_from(self, step_id: int) -> None:
        self._go_in_history(lambda: self.fight.go_to(step_id))

    def revise(self, roll_id: str, dice: Throw | None = None, modifier: int = 0) -> bool:
        self.past = None
        return self._step(lambda: self.fight.revise(roll_id, dice, modifier))

    def use_luck(self, offer: LuckOffer, totals: tuple[int, ...] = ()) -> bool:
        self.past = None
        return self._step(lambda: self.fight.use_luck(offer.figure, offer.roll_id, totals))

    def amend(self) -> None:
        """Reopens the latest attack's card. The same dice will fall."""
        result = latest_attack(self.fight.history)
        head = self.fight.history.head
        if result is None or result.resumed:
            self._refuse("Only an attack that has just been rolled can be amended.")
        elif self._go_in_history(self.fight.take_back_command):
            self.modifier = result.attack.modifier
            self._amending, self._kept_dice = head, result.real_dice
            self.preview(result.attack)

    def redo_outdated(self) -> None:
        self._go_in_history(self.fight.take_back_command)

    def _go_in_history(self, action: Callable[[], object]) -> bool:
        self.past, self._kept_dice = None, {}
        return self._step(action, forward=False)

    def _step(
        self,
        action: Callable[[], object],
        *,
        keep_preview: bool = False,
        keep_selection: bool = False,
        forward: bool = True,
    ) -> bool:
        """Runs an action on the fight, then saves and redraws.

        Returns False if the action failed, after telling the GM why. `keep_preview` keeps the
        previewed attack and the selection, and `keep_selection` only the selection. `forward`
        animates the change.
        """
        if self.past is not None:
            return self._refuse(LOOKING_BACK)
        attack, modifier, title = self.attack, self.modifier, self.state.title
        try:
            action()
        except PassadoError as refusal:
            self.changed.emit(False)
            return self._refuse(str(refusal))
        except Exception as fault:
            self.changed.emit(False)
            return self._refuse(f"That step was not taken. {report(fault)}")
        self._reset_after_step()
        if self.result and not self.question:
            self._kept_dice = {}
        if keep_preview and attack and self.state.actor and attack.foe in self.state.figures:
            self.modifier = modifier
            self._build_card(attack)
        selection = self.selection if keep_preview or keep_selection else ()
        self.selection = tuple(key for key in selection if key in self.state.figures)
        if self.state.title != title:
            self._rename_file(title)
        news = self._keep_saved()
        self.changed.emit(forward)
        if news:
            self.said.emit(news)
        return True

    def _rename_file(self, old_title: str) -> None:
        """Renames the fight's file after its new title, if Passado chose the old name.

        A failure is ignored, since the old name still works.
        """
        old, title = self.fight.path, self.state.title
        if old and not self.fight.save_error and is_named_for(old, old_title):
            with suppress(BadFile, OSError):
                self.fight.save_as(new := new_fight_path(title))
                remember(new, instead_of=old)
                old.unlink()

    def ensure_saved(self) -> bool:
        """Saves any unsaved steps, in a copy if the file has gone.

        Returns whether all are saved.
        """
        if self.fight.path or self.unsaved:
            was = self.unsaved
            self.fight.check_file()
            news = self._keep_saved()
            if news or type(was) is not type(self.unsaved):
                self.changed.emit(False)
            if news:
                self.said.emit(news)
        return self.unsaved is None

    def _keep_saved(self) -> str | None:
        """Saves the fight in the data folder if it has no file, or its file has failed.

        Returns a message for the GM, or None.
        """
        fight, save_error = self.fight, self.fight.save_error
        known, self.unsaved = self.unsaved, None
        if not isinstance(save_error, FileBusy):
            self._locked_since = None
        elif self._lock_may_pass():
            self.unsaved = save_error
            return None
        if fight.path and not save_error:
            return None
        try:
            fight.save_as(new_fight_path(fight.state.title))
        except BadFile as error:
            self.unsaved = save_error or error
            told = type(known) is type(self.unsaved)
            return None if told else f"{self.unsaved}. Play goes on, unsaved: try File › Save as."
        assert fight.path
        self._locked_since = None
        remember(fight.path)
        return f"{save_error}. The fight is now kept in {fight.path}." if save_error else None

    def _lock_may_pass(self) -> bool:
        self._locked_since = self._locked_since or time.monotonic()
        return time.monotonic() - self._locked_since < _LONGEST_LOCK

    def save_as(self, path: Path) -> None:
        self.fight.save_as(path, overwrite=True)
        self.unsaved = self._locked_since = None
        remember(path)
        self.changed.emit(False)

    def back_out(self) -> None:
        """Closes one thing: the past, a previewed attack, a selection, a choice or a result."""
        if self.past is not None or self._hex_handler:
            self.past = self._hex_handler = None
        elif self._amending is not None:
            self.play_from(self._amending)
        elif self.attack or self.cast:
            self.attack = self.card = self.cast = self.cast_card = None
            self.modifier = 0
        elif self.selection:
            self.selection = ()
        elif self.answer and nothing_rolled(self.fight.history):
            self._go_in_history(self.fight.take_back_command)
        else:
            self.result = None
        self.changed.emit(False)
