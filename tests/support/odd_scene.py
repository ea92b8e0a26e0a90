"""A fight such as a GM's own files make: portraits, odd bodies and spells, on an imported map."""

import base64
import random
from pathlib import Path

from map_files import picture, uvtt
from passado import AddFigure, Fight, Hex, StartFight, read_sheet
from passado.catalog import PRESETS
from passado.combat.gm.edit_map import UseMap
from passado.importers.statblock import read_statblock
from passado.maps import read_map
from passado.model.sheet import BodyPart, Mode, Part, Weapon
from passado.stock import stock_fighters

CORPUS = Path(__file__).parents[3] / "shared" / "corpus"
LIBRARY = sorted(CORPUS.glob("library/**/*.gcs"))
"""Real sheets, if they lie beside the project."""

_WIZARD = """Orrin of the Seventh Tower, Keeper of the Long Name
ST 9; DX 11; IQ 14; HT 11.
Skills: Staff-12; Fireball-15; Major Healing-15; Stone Missile-14. Equipment: Quarterstaff.
"""


def odd_sheets():
    stock, wizard = stock_fighters(), read_statblock(_WIZARD).sheet
    spell = Mode(usage="Touch", skill=14, damage=None, damage_text="1d per point, see the spell")
    bolt = Weapon(id="bolt", name="Bolt", modes=(spell, spell.but(reach=())), natural=Part.HAND)
    coils = BodyPart(name="Coils", part=Part.TORSO, rolls=tuple(range(3, 19)))
    wings = [BodyPart(name=f"{way} Wing", part=Part.ARM, penalty=-2) for way in ("Left", "Right")]
    sheets = [
        wizard.but(weapons=(bolt, *wizard.weapons)),
        wizard.but(name="Ghost", weapons=(bolt,), body="diffuse"),
        stock["peasant"].but(name="Statue", weapons=(), move=0, basic_move=0, st=0, fp=0),
        stock["wolf"].but(name="Wyrm", plan=(coils, *wings), hexes=3),
        stock["wolf"].but(name="Eye", plan=(BodyPart(name="Eye", part=Part.EYE),), size=-4),
        stock["drake"],
        stock["archer"],
        stock["knight"],
    ]
    portrait = base64.b64encode(picture()).decode()
    return [sheet.but(portrait=portrait) for sheet in sheets]


def odd_fight(seed, folder, *, real=False):
    """Three heroes against five NPCs. With `real`, the sheets and the map are the corpus's."""
    rng = random.Random(seed)
    if real:
        path, sheets = CORPUS / "uvtt" / "tomb.dd2vtt", rng.sample(LIBRARY, 8)
        sheets = [read_sheet(file).sheet for file in sheets]
    else:
        path, sheets = folder / "rooms.dd2vtt", rng.sample(odd_sheets(), 8)
        path.write_text(uvtt())
    fight = Fight.new(rules=rng.choice(list(PRESETS)), seed=seed)
    fight.do(UseMap(battlefield=read_map(path).battlefield))
    ground = [at for at in Hex(0, 0).within(4) if at in fight.state.battlefield]
    for place, sheet in enumerate(sheets):
        hero, at = place < 3, rng.choice(ground)
        side = "Blue" if hero else "Red"
        fight.do(AddFigure(sheet=sheet, hex=at, side=side, player=hero, player_rolls=not place))
    fight.do(StartFight())
    return fight
