"""The foot of the dock: the main button, and a place for real dice."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from passado.duel.timeline import agenda
from passado.engine.questions import Choose
from passado.views.end_of_turn import end_turn_label, wastes_turn
from passado.wording import clock, signed
from passado_gui.state.controller import Controller
from passado_gui.widgets.basic import plain_tip, set_role
from passado_gui.widgets.parts import DiceField, as_widget, column, control, number_label, row


class Footer(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._ends_turn = False
        self._rolling: object = None
        self.dice = DiceField("Real dice")
        self.main = control("main", "", self._clicked, "main")
        self._modifier = number_label("", "highlight", 12)
        self._modifier.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._modifier.setFixedWidth(46)
        steppers = []
        for name, words, step in (("lower", "−", -1), ("raise", "+", 1)):
            stepper = control(f"{name}-modifier", words, partial(self.modify, step))
            stepper.setAccessibleName(f"{name.title()} the GM’s modifier")
            stepper.setToolTip(plain_tip("The GM’s modifier to this roll"))
            steppers.append(stepper)
        self._dice_row = as_widget(
            row(self.dice, steppers[0], self._modifier, steppers[1], spacing=4)
        )
        self.setLayout(column(self._dice_row, self.main))
        self.dice.textEdited.connect(lambda _: self._label_main())

    def modify(self, by: int) -> None:
        if self._controller.roller:
            self._controller.set_modifier(self._controller.modifier + by)

    def confirm(self, *, by_button: bool = False) -> None:
        if not self._controller.confirm(self.dice.text(), by_button=by_button):
            self.dice.selectAll()

    def _clicked(self) -> None:
        if self._ends_turn:
            self._controller.end_turn()
        else:
            self.confirm(by_button=not self._controller.duel)

    @property
    def waits_for_player(self) -> bool:
        """Returns whether nothing can happen until dice are typed."""
        question = self._controller.question
        return question is not None and not isinstance(question, Choose)

    def refresh(self) -> None:
        controller = self._controller
        roller = controller.roller
        mark = controller.attack and (controller.attack.foe, controller.attack.at)
        rolling = roller and (roller.id, controller.fight.history.head, mark)
        if rolling != self._rolling:
            self._rolling = rolling
            self.dice.setText(controller.kept_dice if roller else "")
            self.dice.selectAll()
        self._dice_row.setVisible(roller is not None)
        players = roller is not None and roller.tag.player_rolls
        hint = "The player’s total" if players else "or type real dice"
        self.dice.setPlaceholderText(
            f"{roller.name}’s dice" if roller and controller.duel else hint
        )
        self._modifier.setText(f"GM {signed(controller.modifier) if controller.modifier else '±0'}")
        self._label_main()

    def _label_main(self) -> None:
        words, key, enabled = self._main_action()
        self._ends_turn = key.endswith("Space")
        self.main.setText(f"{words}   {key}".strip())
        self.main.setAccessibleName(words)
        self.main.setEnabled(enabled)
        set_role(self.main, "main-quiet" if key == "Shift+Space" else "main")

    def _main_action(self) -> tuple[str, str, bool]:
        """Returns the main button's label, its key, and whether it is enabled."""
        controller = self._controller
        state, card = controller.state, controller.card
        if controller.past is not None:
            return "Back to the fight", "Esc", True
        if card and (card.refusal or card.needs_maneuver):
            return "Roll", "", False
        if (casting := controller.cast_card) and not controller.roller:
            ready = casting.works is not None
            return ("Begin casting", "Enter", True) if ready else ("Cast", "", False)
        if controller.roller and not controller.duel:
            if self.dice.text().strip():
                return "Use what is typed", "Enter", True
            players = controller.roller.tag.player_rolls
            return ("Roll for the player", "", True) if players else ("Roll", "Enter", True)
        if question := controller.question:
            return (
                ("End turn", "Space", True)
                if question.key == "end-turn"
                else ("Go on", "Enter", True)
            )
        if state.phase == "setup":
            return "Start fight", "" if controller.lacks_foes else "Enter", bool(state.figures)
        if state.phase == "over":
            return "New fight here", "" if controller.lacks_foes else "Enter", True
        if (controller.duel or not state.actor) and (coming := agenda(controller.game)):
            due = coming[0]
            what = "Fight to" if due.pair else "On to the deadline at"
            if due.pair and controller.duel and not controller.duel.is_next:
                what = "Fight another pair to"
            return f"{what} {clock(due.second)}", "Enter", True
        if controller.decided:
            return "End the fight", "Enter", True
        if controller.next_blow:
            return "Next blow", "Enter", True
        game = controller.game
        return end_turn_label(game), "Shift+Space" if wastes_turn(game) else "Space", True
