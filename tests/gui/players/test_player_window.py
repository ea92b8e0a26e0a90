"""The player window and the GM's controls for it, at the real window."""

import math

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QWidget

from arena import SOUTH, Arena, fighter
from map_files import picture
from painted_text import painted_by
from passado import Hex
from passado.combat.gm.conditions import GiveCondition
from passado.combat.gm.edit_map import Build, UseMap
from passado.combat.gm.overrides import Hurt, Retag, SetPoints
from passado.combat.gm.setup import Paint, Reposition, Retitle
from passado.combat.gm.squads import together
from passado.dice import Dice
from passado.maps import read_map
from passado.model.battlefield import Terrain, Veil
from passado.model.walls import Wall
from passado.player_view.party_memory import PartyMemory
from passado_gui.board import grid
from passado_gui.board.items import HitFlash, Ping
from passado_gui.board.paint.fog import FOG_COLOR, fog_drawing
from passado_gui.board.paint.pens import blank, painting
from passado_gui.files.export import export_fight

NPC = {"side": "Red", "player_rolls": False}
BEYOND = Hex(0, -5)
SWORD = fighter("Broadsword", skill=14)


def yard(secrets=False):
    arena = Arena().do(Build(walls=(Wall(a=(-30, -2.5), b=(30, -2.5)),))).do(Retitle(title="Yard"))
    arena.add("Ann", fighter("Broadsword"), (0, 0))
    orc = fighter("Axe", hp=37 if secrets else 20, skill=12 + secrets)
    arena.add("Orc", orc, (0, -1), SOUTH, **NPC)
    if secrets:
        arena.add("Wraith", fighter(), (2, 1), **NPC).do(Retag(figure="wraith", hidden=True))
        arena.add("Ogre", fighter(), BEYOND, **NPC)
        arena.do(Paint(hexes=(Hex(1, -4), Hex(2, -5)), terrain=Terrain.DEEP_WATER))
    return arena.start()


def opened(gm, arena):
    gm.open(arena)
    if not gm.window.players.showing:
        gm.key("F9").focus_window()
    return gm.window.players.window


def all_of(screen):
    """Its pixels, and whatever it says to a pointer or a screen reader."""
    parts = [screen, *screen.findChildren(QWidget)]
    words = [(w.toolTip(), w.accessibleName(), w.accessibleDescription()) for w in parts]
    return screen.grab().toImage(), words


def flashes(view, kind):
    return [item for item in view.scene().items() if isinstance(item, kind)]


def test_no_secret_reaches_the_player_window_or_export(gm, tmp_path):
    shown = []
    for secrets in (False, True):
        screen = opened(gm, yard(secrets))
        files = [tmp_path / f"{secrets}{suffix}" for suffix in (".png", ".html", ".csv")]
        for path in files:
            export_fight(gm.fight.history, path, players=True)
        shown.append((all_of(screen), [path.read_bytes() for path in files]))
    assert shown[0] == shown[1]
    assert screen.order.accessibleDescription() == "Ann, HP 10 · FP 10; Orc, unhurt"
    assert screen.map.grab().toImage().pixelColor(screen.map.point_of(BEYOND)) == QColor(FOG_COLOR)
    assert QImage(str(files[0])).pixelColor(960, 5) == QColor(FOG_COLOR)


def test_what_the_gm_only_looks_at_is_not_shown(gm):
    arena = yard(secrets=True)
    screen = opened(gm, arena.do(Reposition(places={"orc": Hex(1, -1)})))
    before = all_of(screen)
    gm.click("orc")
    assert gm.window.controller.attack
    assert all_of(screen) == before
    gm.key("Esc", "PgUp")
    assert gm.window.controller.state["orc"].hex == Hex(0, -1)
    assert all_of(screen) == before
    assert gm.key("PgDown").window.controller.past is None


def test_a_wound_floats_a_number_only_over_a_players_figure(gm):
    screen = opened(gm, yard())
    for figure in ("ann", "orc"):
        gm.window.controller.do(SetPoints(figure=figure, hp=7))
    assert sorted(hit.text for hit in flashes(screen.map, HitFlash)) == ["", "−3"]


def test_the_fog_brush_reveals_and_undo_takes_it_back(gm):
    screen = opened(gm, yard(secrets=True))
    gm.key("Ctrl+9").drag((0, -4), BEYOND)
    assert "Ogre comes into view." in screen.log.accessibleDescription()
    assert "Ogre" not in gm.key("Ctrl+Z").window.players.window.log.accessibleDescription()
    gm.press("fog-size:0").click(BEYOND)
    assert list(screen.view.state.figures) == ["ann", "orc", "ogre"]
    gm.press(f"veil-all:{Veil.HIDDEN}")
    assert list(screen.view.state.figures) == ["ann"]


def test_the_gms_map_is_shaded_only_when_asked(gm):
    gm.open(yard())

    def lightness():
        beyond_the_wall = gm.point((0, -4))
        return gm.board.viewport().grab().toImage().pixelColor(beyond_the_wall).lightness()

    plain = lightness()
    assert gm.key("Shift+F9") and lightness() < 0.6 * plain
    assert gm.key("Shift+F9") and lightness() == plain


def test_it_follows_the_action_but_not_toward_what_is_hidden(gm, qtbot):
    far = Hex(19, 3)
    screen = opened(gm, yard(secrets=True).do(Reposition(places={"ann": Hex(-19, 12)})))
    screen.map.zoom(3)
    middle = screen.map.center_hex()
    gm.window.controller.do(Reposition(places={"wraith": far}))
    gm.window.controller.do(SetPoints(figure="wraith", hp=1))
    assert (screen.map.center_hex(), screen.map.gliding) == (middle, False)
    gm.window.controller.end_turn()
    gm.window.controller.do(Reposition(places={"orc": far.neighbor(0)}))
    qtbot.waitUntil(lambda: screen.map.rect().contains(screen.map.point_of(far.neighbor(0))))


def test_a_ping_shows_on_both_maps(gm):
    screen = opened(gm, yard())
    gm.window.players.ping_at_pointer()
    if not flashes(gm.board, Ping):
        gm.click((2, 0))
    (mine,), (theirs,) = flashes(gm.board, Ping), flashes(screen.map, Ping)
    assert mine.pos() == theirs.pos()


def test_with_no_players_figure_it_asks_whose_view_to_show(gm):
    gm.open(yard().do(Retag(figure="ann", player=False))).key("F9")
    assert "Whose view do the players get?" in gm.dock and not gm.window.players.showing
    gm.table.dock.form.setFocus()
    assert "Choose a side." in gm.key("Return").dock
    screen = gm.type("blue").window.players.window
    assert screen.isVisible()
    assert "what the Blue side sees" in screen.log.accessibleDescription()
    assert {*screen.view.state.figures} == {"ann", "orc"}


@pytest.mark.parametrize("way", ["file", "copy", "brought back"])
def test_hidden_holds_for_every_way_of_arriving(gm, way, tmp_path):
    gm.open(yard()).key("Ctrl+2").press("arrive-hidden").board.setFocus()
    if way == "file":
        (path := tmp_path / "imp.txt").write_text("Imp\nST 10; DX 10; IQ 10; HT 10.")
        gm.drop(path, (2, 0))
    elif way == "copy":
        gm.inspect("orc").key("Ctrl+D")
    else:
        gm.inspect("orc").key("Delete").menu("Figure", "Bring back", "Orc")
    assert [*gm.state.figures.values()][-1].tag.hidden


@pytest.mark.parametrize("slope", [0, 0.37, 1.4])
@pytest.mark.parametrize("gap", [0.1, 0.45, 0.8])
def test_no_picture_shows_past_a_wall(qapp, slope, gap, tmp_path):
    (path := tmp_path / "map.png").write_bytes(picture(size=(1200, 1200)))
    wall = Wall(a=(-gap + 30 * slope, -30), b=(-gap - 30 * slope, 30))
    arena = Arena().do(UseMap(battlefield=read_map(path).battlefield)).do(Build(walls=(wall,)))
    memory = PartyMemory()
    memory.follow(arena.add("Ann", fighter(), (2, -1)).start().fight.history)
    image = blank(800, 800)
    with painting(image) as painter:
        painter.translate(400, 400)
        painter.scale(100 / grid.YARD, 100 / grid.YARD)
        fog_drawing(memory.view.state).paint(painter)

    def clear(y, yards):
        """Whether any picture shows so many yards east of the wall."""
        x = -gap - slope * y + yards * math.hypot(1, slope)
        return image.pixelColor(round(400 + 100 * x), round(400 + 100 * y)).alpha() < 255

    along = [step / 20 for step in range(-15, 16)]
    assert all(clear(y, 0.5) for y in along)
    assert not any(clear(y, -yards) for y in along for yards in (0.07, 0.15, 0.3, 0.5, 0.9))


def test_it_goes_full_screen_and_closes_with_the_gms_window(gm):
    screen = opened(gm, yard())
    gm.key("F11")
    assert screen.isFullScreen()
    parts = (screen.order, screen.map, screen.log)
    assert sum(part.width() * part.height() for part in parts) == screen.width() * screen.height()
    screen.activateWindow()
    assert QTest.qWaitForWindowActive(screen)
    QTest.keyClick(screen, Qt.Key.Key_Escape)
    assert not screen.isFullScreen()
    gm.window.close()
    assert not screen.isVisible()


def test_nothing_is_worked_out_while_it_is_closed(gm, monkeypatch):
    screen = opened(gm, yard())
    gm.key("F9")
    with monkeypatch.context() as patch:
        patch.setattr("passado.player_view.party_memory.PartyMemory.follow", pytest.fail)
        gm.window.controller.do(SetPoints(figure="ann", hp=7))
    gm.key("F9")
    assert "Ann, HP 7" in screen.order.accessibleDescription()


def test_the_players_export_is_not_named_for_the_gms_title(gm, monkeypatch):
    offered = []
    monkeypatch.setattr(gm.window.files, "ask_where", lambda _, name, kinds: offered.append(name))
    gm.open(yard(secrets=True).do(Retitle(title="The Wraith"))).key("Ctrl+E")
    gm.press("players:True").press("export-go")
    assert offered == ["Fight log (players).pdf"]


@pytest.mark.parametrize(("orcs", "shown"), [(19, 20), (40, 19)])
def test_the_strip_shows_all_that_fit_and_always_the_next_player(gm, orcs, shown):
    arena = Arena()
    for place in range(orcs):
        arena.add(f"Orc {place}", fighter(), (place % 8, place // 8), **NPC)
    strip = opened(gm, arena.add("Ann", fighter(), (-2, 0)).start()).order
    strip.set_scale(1)
    strip.resize(1280, strip.height())
    names = [figure.name for figure, _ in strip.cards()]
    assert names == [*(f"Orc {place}" for place in range(shown - 1)), "Ann"]
    assert strip.cards()[-1][1].right() <= strip.width()


def split_party():
    arena = Arena()
    for place, name in enumerate(("Ann", "Bo", "Cy")):
        side = "Red" if name == "Bo" else "Blue"
        arena.add(name, fighter(), (place, 0), side=side, player_rolls=False)
    return arena.add("Orc", fighter(), (0, -4), **NPC)


def test_heroes_who_are_marked_together_join_one_side(gm):
    gm.open(split_party()).window.controller.select(["ann", "bo", "cy"])
    gm.settle()
    gm.press("player")
    assert [figure.side for figure in gm.state.figures.values()] == ["Blue"] * 3 + ["Red"]
    assert "Bo changes to the Blue side." in gm.told[-1]
    assert (gm.key("Ctrl+Z")["bo"].side, gm["ann"].npc) == ("Red", True)


def test_the_gm_is_warned_while_the_players_see_through_a_foes_eyes(gm):
    arena = split_party().add("Imp", fighter(), (2, -4), **NPC)
    warning = gm.open(arena.do(Retag(figure="bo", player=True))).table.warning
    assert (gm["bo"].side, warning.isVisible()) == ("Red", False)
    gm.key("F9").focus_window()
    assert warning.isVisible()
    assert "eyes of Orc and Imp, because Bo is on the Red side" in warning.findChild(QLabel).text()
    assert not gm.key("F9").table.warning.isVisible()


@pytest.mark.parametrize("size", [(795, 970), (1280, 720)])
def test_two_who_are_far_apart_and_spoken_of_are_both_in_frame(gm, size):
    screen, far = opened(gm, yard()), Hex(18, -9)
    screen.resize(*size)
    gm.settle()
    gm.window.controller.do(Reposition(places={"orc": far}))
    gm.window.controller.do(together(Hurt(figure=key, dice=Dice(0, 1)) for key in ("orc", "ann")))
    assert all(screen.map.rect().contains(screen.map.point_of(at)) for at in (Hex(0, 0), far))


def test_initials_differ_but_tell_the_players_of_nobody_hidden(gm):
    arena = (
        Arena()
        .add("Ann", SWORD, (0, 0))
        .add("Drake", SWORD, (0, -2), side="Red", player_rolls=False)
    )
    gm.open(arena.start()).window.players.open()
    theirs = gm.window.players.window
    arena.add("Dragon", SWORD, (2, -2), side="Red", player_rolls=False).do(
        Retag(figure="dragon", hidden=True)
    )
    gm.window.controller.changed.emit(False)
    tokens = gm.board.scene().figures
    assert (tokens["drake"].letters, tokens["dragon"].letters) == ("Dr", "Dg")
    assert theirs.map.scene().figures["drake"].letters == "Dr"
    gm.window.controller.do(Retag(figure="dragon", hidden=False))
    assert theirs.map.scene().figures["drake"].letters == "Dk"


def test_monsters_from_files_lend_no_sight_to_a_hero_put_on_their_guessed_side(gm, tmp_path):
    paths = [tmp_path / f"{name}.txt" for name in ("Orc", "Ogre")]
    for path in paths:
        path.write_text(f"{path.stem}\nST 12; DX 10; IQ 10; HT 10.\n")
    arena = Arena().do(Build(walls=(Wall(a=(-30, -2.5), b=(30, -2.5)),)))
    gm.open(arena).table.host.drop_files(paths, BEYOND)
    screen = opened(gm, arena.add("Ann", fighter(), (0, 0), side=gm["ogre"].side))
    assert list(screen.view.state.figures) == ["ann"]


def test_a_condition_never_takes_the_place_of_a_heros_hp(gm):
    arena = Arena()
    for place in range(16):
        arena.add(f"Hero {place}", fighter(hp=11 + place), (place, 0), player=True)
    arena.start().do(GiveCondition(figure="hero-5", option="stunned"))
    order = gm.open(arena).key("F9").window.players.window.order
    words = [text.words for text in painted_by(order)]
    assert words[words.index("HP 16") + 1].startswith("stun")
