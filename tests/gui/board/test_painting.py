import base64
from itertools import combinations

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from fake_board import figure, setup
from passado.geometry import Hex
from passado.model.battlefield import Battlefield, Dropped, Terrain
from passado.model.effect import Effect
from passado.model.figure import SIDES, Cover, Grip, Posture
from passado.views.initials import distinct_initials, initials
from passado.views.looks import Look
from passado.views.status import condition_badge
from passado_gui.board import grid
from passado_gui.board.paint.still_picture import map_jpeg, map_picture, map_png
from passado_gui.board.paint.terrain import terrain_image
from passado_gui.board.paint.token import rim, terrain_swatch, token_pixmap

pytestmark = pytest.mark.usefixtures("qapp")
HOME = Hex(0, 0)
ANN = figure("Ann", HOME)


def all_differ(things):
    return all(one != other for one, other in combinations(things, 2))


def small(*figures, **fields):
    return map_picture(setup(*figures, **fields), 300, 300)


@pytest.mark.parametrize(
    ("name", "letters"),
    [
        ("Bravo 4", "B4"),
        ("Jean-Luc", "JL"),
        ("Musketeer", "Mu"),
        ("Town guard 12", "T12"),
        ("d’Artagnan", "DA"),
        ("éowyn of rohan", "ÉR"),
        ("47", "47"),
        ("  ", "?"),
    ],
)
def test_initials(name, letters):
    assert initials(name) == letters


@pytest.mark.parametrize(
    ("names", "letters"),
    [
        (("Dragon", "Drake", "Ann"), ["Dg", "Dk", "An"]),
        (("Goblin 1", "Goblin 2", "Guard 1", "Orc 1"), ["Go1", "Go2", "Gu1", "O1"]),
        (("Town guard 1", "Town crier 1"), ["Tg1", "Tc1"]),
        (("Orc", "Orc 2"), ["Or", "O2"]),
        (("Ann", "ann", "?", "??"), ["An", "An·2", "?", "?·2"]),
    ],
)
def test_no_two_figures_have_the_same_initials(names, letters):
    state = setup(*(figure(name, Hex(q, 0)) for q, name in enumerate(names)))
    assert list(distinct_initials(state).values()) == letters


def test_a_players_figure_and_a_seen_foe_keep_the_initials_that_the_players_see():
    def tagged(name, **tag):
        one = figure(name, Hex(0, 0))
        return one.but(tag=one.tag.but(**tag))

    wren, wraith = tagged("Wren", player=True), tagged("Wraith", player=False)
    lurker = tagged("Skull", player=False, hidden=True)
    state = setup(wraith, wren, lurker, tagged("Skeleton", player=False))
    assert list(distinct_initials(state).values()) == ["Wa", "Wr", "Su", "Sk"]


def test_sides_differ_in_shape():
    assert all_differ([rim(side) for side in SIDES])


def test_every_terrain_has_its_own_sharp_swatch():
    swatches = [terrain_swatch(terrain, 32, 2) for terrain in Terrain]
    assert all_differ([swatch.toImage() for swatch in swatches])
    assert {(swatch.width(), swatch.devicePixelRatio()) for swatch in swatches} == {(64, 2)}


def test_every_posture_and_facing_looks_different():
    assert all_differ([small(ANN.but(posture=posture)) for posture in Posture])
    assert all_differ([small(ANN.but(facing=facing)) for facing in range(6)])


def test_every_condition_looks_different():
    kinds = ("stunned", "shock", "crippled", "aiming", "waiting", "odd", "unconscious", "dead")
    figures = [figure("Ann", HOME, effects=[kind]) for kind in kinds]
    figures += [ANN.but(tag=ANN.tag.but(cover=cover)) for cover in Cover]
    figures += [ANN.but(grips=(Grip(weapon="sword", unready=1),)), ANN.but(hp=3)]
    figures += [figure("Ann", HOME, effects=kinds[:6], facing=1)]
    assert all_differ([small(one) for one in figures])


def test_secrets_and_bookkeeping_get_no_badge():
    hidden = [Effect(kind="waiting", label="waiting", secret=True), Effect(kind="parries")]
    assert condition_badge(figure("Ann", HOME, effects=hidden)) is None


def test_a_dropped_weapon_shows():
    assert small(ANN, dropped=(Dropped(owner="Ann", weapon="sword", hex=Hex(1, 1)),)) != small(ANN)


def test_a_portrait_is_shown_and_a_broken_one_gives_way_to_the_drawing(tmp_path):
    portrait = QImage(40, 90, QImage.Format.Format_RGB32)
    portrait.fill(QColor("magenta"))
    portrait.save(str(tmp_path / "face.png"))
    encoded = base64.b64encode((tmp_path / "face.png").read_bytes()).decode()
    shown, broken, bare = (
        token_pixmap(Look("wolf"), "Blue", text, 40, 1).toImage() for text in (encoded, "é?!", "")
    )
    assert shown.pixelColor(20, 20) == QColor("magenta")
    assert broken == bare


def test_a_ring_of_hexes_has_an_outer_and_an_inner_border():
    assert sorted(len(loop) for loop in grid.borders(set(HOME.neighbors()))) == [6, 18]


def test_chunks_join_without_a_seam():
    kinds = list(Terrain)
    terrain = {at: kinds[(3 * at.q + 5 * at.r) % len(kinds)] for at in HOME.within(6)}
    field = Battlefield(terrain=terrain)
    whole = terrain_image(field, QRectF(-256, -256, 512, 512), 1)
    part = terrain_image(field, QRectF(0, 0, 128, 128), 1)
    edge = [point for n in range(128) for point in ((0, n), (n, 0), (127, n), (n, 127))]
    gaps = [
        abs(part.pixelColor(x, y).lightness() - whole.pixelColor(256 + x, 256 + y).lightness())
        for x, y in edge
    ]
    assert sum(gap > 8 for gap in gaps) <= len(edge) // 100


def test_a_picture_is_framed_on_the_figures():
    far = Hex(12, -3)
    middle = map_picture(setup(figure("I", far, "Red")), 600, 600).pixelColor(286, 304)
    assert middle.red() > 2 * middle.green()


@pytest.mark.parametrize(("encode", "magic"), [(map_png, b"\x89PNG"), (map_jpeg, b"\xff\xd8")])
def test_even_an_empty_map_makes_a_file(encode, magic):
    data = encode(setup(), 320, 200)
    assert data.startswith(magic)
    assert QImage.fromData(data).size().toTuple() == (320, 200)


def test_a_picture_needs_a_size():
    with pytest.raises(ValueError, match="0 by 600"):
        map_picture(setup(), 0)
