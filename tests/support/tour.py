"""A GM's tour of the whole window, in a fight with long names. Each stop yields its own name."""

from datetime import datetime
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMenu, QTabWidget, QWidget

from arena import NORTH, NORTHEAST, SOUTH, Arena, fighter
from casters import caster
from passado import Hex
from passado.catalog import DEFAULT_PRESET, PRESETS
from passado.combat.attacks.areas import LayArea
from passado.combat.gm.conditions import Afflict, GiveCondition
from passado.combat.gm.overrides import Remark, SetPoints, SetPosture
from passado.combat.gm.setup import RemoveFigure, Retitle
from passado.combat.gm.turn_order import ActNow
from passado.combat.sequence.turns import EndFight
from passado.dice import Dice
from passado.duel.commands import StartDuel
from passado.duel.timeline import SetDeadline
from passado.model.sheet import Damage
from passado.stock import stock_fighters
from passado.storage import RecentFight
from passado.storage.presets import keep_preset
from passado_gui.panels.cards.aim_advice import AimAdvice
from passado_gui.panels.map_tools.palette import TOOLS
from passado_gui.state.idle_worker import IdleWorker

KNIGHT = "Sir Bartholomew Wolfeschlegel-Montgomery the Younger"
WIZARD = "Archmagistra Wilhelmina von Hohenzollern-Sigmaringen"
GUNNER = "Sergeant-Major Maximiliano Buenaventura de la Cruz"
CAPTAIN = "Captain Guillaume-Alexandre de Montmorency-Laval"
HORSE = "Bucephalus, Destrier of the Whispering Mountains"
OURS, THEIRS = "Worshipful Company of Adventurers", "Cardinal Richelieu’s Red Guards"
SWORD = "Very Fine Dwarven Thrusting Broadsword of Penetrating Flame"
CROSSBOW = "Masterwork Composite Siege Crossbow with Goat’s Foot Lever"
SPELL = "Mordecai's Magnificent Multitudinous Explosive Acid Ball"
TITLE = "The Last Stand of the Worshipful Company at the Bridge of Saint-Bénézet"
RULES = PRESETS[DEFAULT_PRESET].but(name="The Thursday Night Swashbucklers’ Club house")


def _armed(sheet, name):
    first, *rest = sheet.weapons
    return sheet.but(name=KNIGHT, weapons=(first.but(name=name), *rest))


def _scene(*, started=True, crowd=0):
    stock, arena = stock_fighters(), Arena(rules=RULES)
    knight = _armed(fighter("Broadsword", "Medium Shield", skill=20, st=40, hp=120), SWORD)
    knight = knight.but(skills={**knight.skills, "Hidden Lore (Elder Things and Their Cults)": 12})
    spells = f"{SPELL}-16 (cost 1); Fireball-15; Major Healing-16; Mass Sleep-20; Stun-15"
    mine = {"side": OURS, "player": True}
    arena.add(KNIGHT, knight.but(import_notes=(f"{SPELL} is left to you.",)), (0, 0), NORTH, **mine)
    arena.add(CAPTAIN, _armed(fighter("Rapier", skill=18, hp=200), SWORD), (0, -1), SOUTH, THEIRS)
    arena.add(WIZARD, caster(spells), (2, 0), NORTH, **mine, player_rolls=False)
    arena.add(GUNNER, _armed(fighter("Crossbow"), CROSSBOW), (-2, -1), NORTHEAST, **mine)
    arena.add(HORSE, stock["warhorse"], (5, -6), SOUTH, THEIRS, player_rolls=False)
    for number in range(crowd):
        arena.add(f"{CAPTAIN} {number + 2}", fighter(), (number - 8, -3), SOUTH, THEIRS)
    arena.do(Retitle(title=TITLE))
    return arena.start() if started else arena


def _do(gm, *commands):
    for command in commands:
        assert gm.window.controller.do(command), gm.told
    gm.settle()


def _advised(gm):
    """Finishes the attack card's advice, which is worked out in idle time."""
    gm.table.dock.findChild(AimAdvice).idle_worker.finish()


def _ailing(figure):
    return (
        GiveCondition(figure=figure, option="stunned"),
        Afflict(figure=figure, condition="crippled", location="left-arm"),
        Afflict(figure=figure, condition="cursed by the Witch of the Whispering Mountains forever"),
        SetPosture(figure=figure, posture="prone"),
        SetPoints(figure=figure, hp=-100),
    )


def _forms(gm, menu):
    """Opens each form that a menu leads to, but one only of a run that ask the same things."""
    asked = None
    for action in menu.actions():
        if action.menu():
            yield from _forms(gm, action.menu())
        elif action.text().endswith(("…", "notes")) and "sheet" not in action.text():
            action.trigger()
            inputs = gm.table.dock.form.inputs if gm.table.dock.form else ()
            before, asked = asked, [each.accessibleName() for each in inputs]
            if asked != before:
                yield action.text()


def first_screen(gm):
    gm.window.show_first_screen()
    recent = RecentFight(Path("a.passado"), TITLE, datetime(2020, 9, 28), f"{KNIGHT} and {CAPTAIN}")
    gm.window.first_screen.show_recent([recent] * 3)
    gm.window.first_screen.say(f"{TITLE}.passado cannot be read.")
    yield "first screen"


def setting_up(gm):
    gm.open(Arena())
    yield "empty map"
    gm.open(_scene(started=False))
    knight, *_ = gm.state.figures
    gm.table.host.roster_model.keep_party(OURS)
    gm.inspect(knight)
    yield "setup"
    gm.table.host.select(list(gm.state.figures))
    yield "squad"
    for tool in TOOLS:
        gm.table.tools.use(tool)
        yield tool
    gm.table.tools.use("area")
    for shape in ("blast", "smoke", "light"):
        gm.press(f"area:{shape}")
        yield shape


def attacking(gm):
    knight, captain, _, gunner, horse = gm.open(_scene()).state.figures
    gm.table.hint.say(f"Drag {KNIGHT} to {CAPTAIN}, and let {WIZARD} cast {SPELL}.")
    yield "maneuvers"
    gm.slide("vitals", 6)
    yield "guard"
    gm.key("C")
    yield "sheet"
    gm.key("C").hold(knight, (1, -1))
    for worker in gm.table.findChildren(IdleWorker):
        worker.finish()
    yield "threats"
    gm.key("Esc").release().click(captain)
    _advised(gm)
    yield "attack"
    gm.type(9)
    yield "defense"
    gm.key("Return")
    yield "player’s roll"
    gm.type(16)
    yield "damage"
    while gm.asking:
        gm.press("main")
    yield "result"
    _do(gm, Remark(text=f"{TITLE}. " * 3), *_ailing(captain))
    gm.inspect(captain)
    yield "conditions"
    gm.inspect(horse)
    yield "beast"
    _do(gm, ActNow(figure=gunner))
    gm.key("Esc")
    yield "gunner"
    gm.click(captain)
    _advised(gm)
    yield "shot"
    gm.key("Esc", "W")
    yield "wait"
    gm.key("PgUp")
    yield "looking back"


def floating(gm):
    knight, captain, *_ = gm.open(_scene()).state.figures
    gm.key("S").table.suggestions.idle_worker.finish()
    assert gm.table.suggestions.view.bar.isVisible()
    yield "suggestion"
    gm.key("Space")
    yield "toast"
    gm.hold(knight, (1, 2))
    yield "callout and legend"
    gm.key("Esc").release().drag(captain, (1, -3))
    yield "offer"
    gm.key("Esc").board.hud.show_progress(f"Reading {TITLE}.dd2vtt", 0.5)
    yield "progress"
    gm.window.say(f"{KNIGHT} cannot cast {SPELL} at {CAPTAIN}.")
    yield "toast under progress"
    gm.board.hud.show_progress("", 0)


def casting(gm):
    _, captain, wizard, *_ = gm.open(_scene()).state.figures
    _do(gm, ActNow(figure=wizard))
    yield "spells"
    gm.press("maneuver:cast", SPELL)
    yield "unplayed spell"
    gm.press("give-effect")
    yield "spell’s effect"
    gm.key("Esc", "Esc").press("cast:Fireball")
    yield "energy"
    gm.key("Esc").press("cast:Major Healing").inspect(captain)
    yield "casting"
    gm.key("Return")
    yield "cast"
    _do(gm, LayArea(at=Hex(0, 0), radius=4, damage=Damage(dice=Dice.parse("1d+8"), type="burn")))
    while gm.asking:
        gm.press("main")
    yield "area"
    _do(gm, EndFight())
    while gm.asking:
        gm.press("main")
    yield "ending"
    for pill in ("rest-for", "tech-level"):
        gm.press(pill)
        yield pill
    gm.key("Ctrl+E")
    yield "export"


def overruling(gm):
    knight, *_ = gm.open(_scene()).state.figures
    gm.table.overrides.fill_for_figure(menu := QMenu(), gm[knight])
    yield from _forms(gm, menu)
    editor, overrides = gm.table.host.editor, gm.table.overrides
    for ask in (overrides.surprise, overrides.retitle, editor.resize, editor.set_squares):
        ask()
        yield ask.__name__


def dueling(gm):
    knight, captain, wizard, gunner, horse = gm.open(_scene()).state.figures
    _do(gm, RemoveFigure(figure=wizard), RemoveFigure(figure=horse))
    _do(gm, StartDuel(figures=(knight, captain, gunner)), SetDeadline(words=TITLE, seconds=900))
    gm.inspect(captain).press("duel-more", "Keep").press("tempo", "Complete")
    yield "duel"
    for entries in (("Stunt", "In the"), ("Trick", "A ruse"), ("Change", "Some"), ("Banter",)):
        gm.press("duel-more", *entries)
        yield entries[0]
    gm.press("deadline")
    yield "deadline"
    gm.key("Esc").press("tempo", "Normal")
    while "Last contest" not in gm.dock or gm.asking:
        gm.press("main")
    yield "contest"


def sharing(gm):
    for crowd in (0, 15):
        _, captain, wizard, *_ = gm.open(_scene(crowd=crowd)).state.figures
        _do(gm, *_ailing(captain), *_ailing(wizard))
        gm.window.players.open()
        gm.window.players.window.resize(1280, 720)
        yield f"players, with {crowd} more"


def _tabs(dialog):
    tabs = dialog.findChild(QTabWidget)
    for index in range(tabs.count()):
        tabs.setCurrentIndex(index)
        yield tabs.tabText(index)


def dialogs(gm):
    keep_preset(RULES)
    knight, *_ = gm.open(_scene()).state.figures
    for show in (gm.window.show_rules, gm.window.show_about, gm.window.show_keys):
        show()
        yield show.__name__
    yield from _tabs(gm.window.dialog)
    gm.window.dialog.close()
    gm.window.sheet_editors.edit(gm[knight])
    (editor,) = (each for each in gm.window.findChildren(QDialog) if each.isVisible())
    yield from _tabs(editor)
    editor.tabs.setCurrentIndex(0)
    for pill in ("own-weapon", "own-armor"):
        editor.findChild(QWidget, pill).click()
        yield pill


def rehearsing(gm):
    arena = Arena(rules=RULES).do(Retitle(title=TITLE))
    arena.add(KNIGHT, fighter("Broadsword", skill=16, st=20), (0, 0), NORTH, OURS)
    gm.open(arena.add(CAPTAIN, fighter(), (0, -1), SOUTH, THEIRS)).window.show_rehearsal()
    dialog = gm.window.rehearsal
    yield "rehearsal"
    dialog.runs.setValue(1)
    dialog.rule.setCurrentIndex(dialog.rule.count() - 1)
    dialog.go.click()
    while dialog.running:
        QTest.qWait(20)
    yield "rehearsed"


def _put_away(gm):
    for window in QApplication.topLevelWidgets():
        if window.isVisible() and window is not gm.window:
            window.close()
    gm.settle()
    gm.focus_window()


def tour(gm):
    # Painting the map and thinking for the NPCs would take most of the time.
    gm.board.viewport().setUpdatesEnabled(False)
    gm.table.suggestions.automatic = False
    legs = first_screen, setting_up, attacking, casting, overruling, dueling, sharing, dialogs
    for leg in (*legs, floating, rehearsing):
        for stop in leg(gm):
            gm.settle()
            yield f"{leg.__name__}: {stop}"
        _put_away(gm)
