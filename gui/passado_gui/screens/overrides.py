"""The GM's overrides, as menus: for a figure, and for a line of the log."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from passado.combat.attack import RANDOM
from passado.combat.base.attack_types import CRIPPLES
from passado.combat.base.edition import EDITION
from passado.combat.body import hit_locations
from passado.combat.body.items import stock_of
from passado.combat.body.lamps import LAMPS
from passado.combat.gm.conditions import Afflict, GiveCondition, condition_removals
from passado.combat.gm.edit_map import FastenDoor, SwingDoor
from passado.combat.gm.lasting import lamp_switch
from passado.combat.gm.looks import SetDrawing, SetPortrait
from passado.combat.gm.mark_weapon import MarkWeapon
from passado.combat.gm.overrides import PLACES, Equip, Retag, SetPosture
from passado.combat.gm.setup import CopyFigure, RemoveFigure, Retitle
from passado.combat.gm.squads import together
from passado.combat.gm.supplies import SetItemCount
from passado.combat.gm.turn_order import ActNow, Skip
from passado.combat.sequence.fleeing import Surrender
from passado.conditions.crippled import CRIPPLED
from passado.conditions.definition import GmOption
from passado.conditions.registry import gm_options
from passado.duel.commands import EndDuel, StartDuel
from passado.duel.plans import ID as DUEL
from passado.duel.plans import duel_of
from passado.engine.command import Command
from passado.engine.rolls import Throw
from passado.errors import BadFile
from passado.model.events import Note
from passado.model.figure import Cover, Figure, Out, Posture
from passado.model.sheet import Weapon
from passado.model.walls import Fastening
from passado.storage.own_conditions import forget_condition, own_conditions
from passado.typed_numbers import typed_number
from passado.views import typed
from passado.views.kinds import kind_choices, weapon_marks
from passado.views.luck import LuckOffer, luck_for
from passado.views.proposing import first_attack
from passado.views.squads import morale_menu, squad_actions, tag_menus
from passado.wording import capitalized, number
from passado_gui.panels.cards.condition_forms import fright_form, own_condition_form
from passado_gui.panels.cards.roll_forms import contest_form, roll_form, surprise_form
from passado_gui.roster.import_notes import notes_form
from passado_gui.roster.look_menu import fill_look_menu
from passado_gui.state.controller import Controller
from passado_gui.widgets.basic import no_mnemonic
from passado_gui.widgets.form import Form, FormEntry
from passado_gui.widgets.popups import add_action, exclusive, fill_menu

_MOST_RIVALS = 20


class Overrides:
    def __init__(
        self,
        controller: Controller,
        open_form: Callable[[Form], None],
        fill_for_sheet: Callable[[QMenu, Figure], None],
    ) -> None:
        self._controller = controller
        self._open_form = open_form
        self._fill_for_sheet = fill_for_sheet

    def _do(self, menu: QMenu, words: str, command: Command, on: bool | None = None) -> QAction:
        return add_action(menu, words, partial(self._controller.do, command), on)

    def _ask(self, title: str, make: Callable[..., Command], *entries: FormEntry) -> None:
        self._open_form(Form(title, entries, lambda *values: self._controller.do(make(*values))))

    def fill_for_figure(self, menu: QMenu, figure: Figure) -> None:
        controller, who, tag = self._controller, figure.id, figure.tag
        if who in controller.selection and len(controller.selected) > 1:
            self._fill_for_squad(menu, controller.selected)
            return
        actor, words = controller.state.actor, EDITION.of(controller.game).words
        add_action(menu, f"Inspect {figure.name}", partial(controller.select, [who]))
        if actor and actor is not figure:
            add_action(menu, f"Attack with {actor.name}", partial(self._attack, who))
            self._do(menu, "Act now", ActNow(figure=who))
        self._duels(menu, figure)
        if actor:
            self._do(menu, "Skip this round’s turn", Skip(figure=who))
        menu.addSeparator()
        add_action(menu, "Hurt…", partial(self.hurt, [figure]))
        add_action(
            menu, f"Heal, or set {words.hp} and {words.fp}…", partial(self.set_points, figure)
        )
        self._rolls(menu.addMenu("Roll"), figure)
        self._conditions(menu.addMenu("Conditions"), figure)
        postures, covers = menu.addMenu(words.posture), menu.addMenu("Cover")
        for posture in Posture:
            command = SetPosture(figure=who, posture=posture)
            self._do(postures, capitalized(posture), command, posture is figure.posture)
        for cover in Cover:
            self._do(covers, capitalized(cover), Retag(figure=who, cover=cover), cover is tag.cover)
        exclusive(postures)
        exclusive(covers)
        self._hands(menu.addMenu("Weapons"), figure)
        if stock_of(figure):
            self._items(menu.addMenu("Items"), figure)
        self._marks(menu.addMenu("Mark a weapon"), figure)
        lamps = menu.addMenu("Carry a light")
        for switch in (lamp_switch(controller.state, figure, lamp) for lamp in LAMPS):
            self._do(lamps, switch.label, switch.command, switch.on)
        menu.addSeparator()
        self._tags(menu.addMenu("Side and role"), [figure])
        side = [each for each in controller.state.figures.values() if each.side == figure.side]
        morale = menu.addMenu(no_mnemonic(f"Morale of the {figure.side} side"))
        fill_menu(morale, morale_menu(side).entries, lambda action: controller.do(action.command))
        exclusive(morale)
        add_action(menu, "Rename…", partial(self._rename, figure))
        fill_look_menu(
            menu.addMenu("Picture"),
            figure.sheet,
            figure.side,
            lambda drawing: controller.do(SetDrawing(figure=who, drawing=drawing)),
            lambda portrait: controller.do(SetPortrait(figure=who, portrait=portrait)),
            controller.said.emit,
        )
        self._fill_for_sheet(menu, figure)
        if notes := figure.sheet.import_notes:
            add_action(
                menu, "Import notes", partial(self._open_form, notes_form(figure.name, notes))
            )
        menu.addSeparator()
        copies = menu.addMenu("Add copies")
        for count in (1, 2, 3, 5, 9):
            self._do(copies, f"{count} more", CopyFigure(figure=who, copies=count))
        self._do(menu, "Remove from the map", RemoveFigure(figure=who))

    def _attack(self, foe: str) -> None:
        self._controller.preview(first_attack(self._controller.game, foe))

    def _fill_for_squad(self, menu: QMenu, figures: Sequence[Figure]) -> None:
        actions = squad_actions(self._controller.state, figures)
        add_action(menu, f"Hurt these {len(figures)}…", partial(self.hurt, figures))
        add_action(menu, "Roll a skill or attribute…", partial(self.roll, figures))
        add_action(menu, "A fright check…", partial(self.fright, figures))
        fill_menu(menu, actions, lambda action: self._controller.do(action.command))
        menu.addSeparator()
        self._tags(menu, figures)

    def _tags(self, menu: QMenu, figures: Sequence[Figure]) -> None:
        for each in tag_menus(figures):
            within = menu if each.is_switch else menu.addMenu(no_mnemonic(each.label))
            for entry in each.entries:
                self._do(within, entry.label, entry.command, entry.on)
            if not each.is_switch:
                exclusive(within)

    def roll(self, figures: Sequence[Figure]) -> None:
        self._open_form(roll_form(self._controller, figures))

    def surprise(self) -> None:
        self._open_form(surprise_form(self._controller))

    def _rolls(self, menu: QMenu, figure: Figure) -> None:
        controller = self._controller
        add_action(menu, "A skill or attribute…", partial(self.roll, [figure]))
        add_action(menu, "A fright check…", partial(self.fright, [figure]))
        others = [other for other in controller.state.figures.values() if other is not figure]
        for other in sorted(others, key=lambda f: f.hex.distance(figure.hex))[:_MOST_RIVALS]:
            form = partial(contest_form, controller, figure, other)
            add_action(menu, f"A contest with {other.name}…", partial(self._open_made, form))

    def _open_made(self, make: Callable[[], Form]) -> None:
        self._open_form(make())

    def _duels(self, menu: QMenu, figure: Figure) -> None:
        state = self._controller.state
        dueling = duel_of(state).foes_of(figure.id)
        foes = [foe for foe in state.foes_of(figure) if foe.id not in dueling]
        if foes and not figure.out and DUEL in state.rules.options:
            choices = menu.addMenu("Duel with")
            for foe in sorted(foes, key=lambda foe: foe.hex.distance(figure.hex)):
                self._do(choices, foe.name, StartDuel(figures=(figure.id, foe.id)))
        if dueling:
            self._do(menu, "Leave the duel", EndDuel(figures=(figure.id,)))

    def _conditions(self, menu: QMenu, figure: Figure) -> None:
        afflict = partial(Afflict, figure=figure.id)
        for label, relieve in condition_removals(figure):
            self._do(menu, capitalized(label), relieve, True)
        menu.addSeparator()
        self._gm_options(menu, figure)
        for how in reversed(Out):
            if not figure.has(how):
                self._do(menu, capitalized(how), afflict(condition=how), False)
        if not figure.out:
            self._do(menu, "Surrendered", Surrender(figure=figure.id), False)
        limbs = menu.addMenu("Crippled")
        for location in hit_locations.locations(self._controller.game, figure):
            if location.part in CRIPPLES:
                command = afflict(condition=CRIPPLED.id, location=location.id)
                self._do(limbs, capitalized(location.name), command)
        self._own_conditions(menu, figure)

    def _gm_options(self, menu: QMenu, figure: Figure) -> None:
        """Adds the entries that the conditions' own definitions ask for."""
        submenus: dict[str, QMenu] = {}
        for condition, option in sorted(gm_options().values(), key=lambda pair: pair[0].id):
            command = GiveCondition(figure=figure.id, option=option.id)
            if option.submenu and option.submenu not in submenus:
                submenus[option.submenu] = menu.addMenu(option.submenu)
            place = submenus.get(option.submenu, menu)
            if option.fields:
                add_action(place, f"{option.label}…", partial(self._give, figure, option))
            elif option.submenu:
                self._do(place, option.label, command)
            elif not figure.has(condition):
                self._do(place, option.label, command, False)

    def _give(self, figure: Figure, option: GmOption) -> None:
        def command(*words: str) -> GiveCondition:
            option.values(words)  # So that a mistake is shown in the form.
            return GiveCondition(figure=figure.id, option=option.id, typed=words)

        entries = (FormEntry(field.label, hint=field.hint) for field in option.fields)
        self._ask(f"{figure.name}: {option.label.lower()}", command, *entries)

    def _hands(self, menu: QMenu, figure: Figure) -> None:
        for weapon in (weapon for weapon in figure.sheet.weapons if not weapon.natural):
            grip, places = figure.grip(weapon.id), menu.addMenu(no_mnemonic(weapon.name))
            now = "ground" if weapon.id in figure.lost else "away"
            if grip:
                now = "unready" if grip.unready else grip.hand
            for place, words in PLACES.items():
                command = Equip.model_validate(
                    {"figure": figure.id, "weapon": weapon.id, "place": place}
                )
                item = self._do(places, words, command, place == now)
                item.setEnabled(grip is not None or place in ("main", "off", "both"))
            exclusive(places)
        menu.setEnabled(not menu.isEmpty())

    def _items(self, menu: QMenu, figure: Figure) -> None:
        def set_count(item: str, words: str) -> Command:
            return SetItemCount(figure=figure.id, item=item, count=typed_number(words, "A count"))

        for stock in stock_of(figure):
            title, entry = f"{figure.name}’s {stock.name}", FormEntry("Left", str(stock.left))
            ask = partial(self._ask, title, partial(set_count, stock.name), entry)
            add_action(menu, f"{stock.name}: {stock.left}…", ask)

    def _marks(self, menu: QMenu, figure: Figure) -> None:
        controller = self._controller
        for weapon in (weapon for weapon in figure.sheet.weapons if weapon.modes):
            kinds = menu.addMenu(no_mnemonic(weapon.name))
            marks = weapon_marks(controller.game, figure.id, weapon)
            fill_menu(kinds, marks, lambda action: controller.do(action.command))
            add_action(kinds, "Something else…", partial(self._mark, figure, weapon))
        menu.setEnabled(not menu.isEmpty())

    def _mark(self, figure: Figure, weapon: Weapon) -> None:
        self._ask(
            f"Mark {figure.name}’s {weapon.noun}",
            lambda words: MarkWeapon(figure=figure.id, weapon=weapon.id, mark=words),
            FormEntry("Kind", hint="jade, sunlight"),
        )

    def hurt(self, figures: Sequence[Figure]) -> None:
        game = self._controller.game
        alike = all(figure.sheet.plan == figures[0].sheet.plan for figure in figures)
        locations = (
            hit_locations.locations(game, figures[0]) if alike else EDITION.of(game).locations
        )
        choices = {location.id: capitalized(location.name) for location in locations}
        self._ask(
            f"Hurt {figures[0].name if len(figures) == 1 else f'these {len(figures)}'}",
            lambda *values: together(typed.hurt(figure.id, *values) for figure in figures),
            FormEntry("Damage", hint="2d+1 cut, or 4 for plain injury"),
            FormEntry("Location", "torso", choices={**choices, RANDOM: "Random"}),
            FormEntry("Special damage", choices=kind_choices(game)),
        )

    def set_points(self, figure: Figure) -> None:
        words = EDITION.of(self._controller.game).words
        self._ask(
            f"{figure.name}: +3 or 2d to gain, −3 to lose, or a new score",
            lambda hp, fp: typed.set_points(self._controller.state[figure.id], hp, fp),
            FormEntry(words.hp, hint=f"now {number(figure.hp)}; =−2 sets it below 0"),
            FormEntry(words.fp, hint=f"now {number(figure.fp)}"),
        )

    def _rename(self, figure: Figure) -> None:
        rename = FormEntry("Name", figure.tag.secret_name or figure.name)
        self._ask(f"Rename {figure.name}", lambda name: Retag(figure=figure.id, name=name), rename)

    def _own_conditions(self, menu: QMenu, figure: Figure) -> None:
        """Adds the conditions that the GM has kept, and the form for a new one."""
        menu.addSeparator()
        try:
            kept = own_conditions()
        except BadFile as error:
            kept = {}
            self._controller.said.emit(str(error))
        for name, command in kept.items():
            self._do(menu, name, command.but(figure=figure.id))
        form = own_condition_form(self._controller, figure)
        add_action(menu, "Something else…", partial(self._open_form, form))
        if kept:
            forget = menu.addMenu("Forget a kept condition")
            for name in kept:
                add_action(forget, name, partial(forget_condition, name))

    def fright(self, figures: Sequence[Figure]) -> None:
        self._open_form(fright_form(self._controller, figures))

    def retitle(self) -> None:
        title = FormEntry("Title", self._controller.state.title)
        self._ask("Name the fight", lambda words: Retitle(title=words), title)

    def fill_for_door(self, menu: QMenu, key: int) -> None:
        door = self._controller.state.battlefield.walls[key]
        self._do(menu, f"{'Shut' if door.open else 'Open'} it freely", SwingDoor(door=key))
        menu.addSeparator()
        for each in Fastening:
            now = door.fastening is each
            self._do(
                menu, capitalized(each), FastenDoor(door=key, fastening=None if now else each), now
            )

    def _add_luck(self, menu: QMenu, offer: LuckOffer) -> None:
        use = partial(self._controller.use_luck, offer)
        if offer.reason:
            add_action(menu, f"{offer.label} ({offer.reason})", use).setEnabled(False)
            return
        add_action(menu, offer.label, use)
        form = Form(
            offer.label,
            (FormEntry("Second roll"), FormEntry("Third roll")),
            lambda *words: use(tuple(map(typed.total, words))),
        )
        add_action(menu, f"{offer.label}, with real dice…", partial(self._open_form, form))

    def fill_for_log(self, menu: QMenu, step_id: int, note: Note) -> None:
        controller = self._controller
        if note.roll:
            roll_id = note.roll.id
            add_action(menu, "Reroll", partial(controller.revise, roll_id))
            dice = Form(
                f"Real dice for this roll of {note.roll.dice}",
                (FormEntry("Total"),),
                lambda words: controller.revise(roll_id, Throw.parse(words)),
            )
            add_action(menu, "Type the dice…", partial(self._open_form, dice))
            modifier = Form(
                "A modifier for this roll",
                (FormEntry("Modifier", hint="−2"),),
                lambda words: controller.revise(roll_id, modifier=typed.modifier(words)),
            )
            add_action(menu, "Give a modifier…", partial(self._open_form, modifier))
            for offer in luck_for(controller.state, note):
                self._add_luck(menu, offer)
            menu.addSeparator()
        add_action(menu, "Show the map then", partial(controller.look_back, step_id))
        add_action(menu, "Play on from here", partial(controller.play_from, step_id))
