"""Figures whose names start with `!`."""

from arena import Arena, fighter
from passado import AddFigure, Hex
from passado.combat.gm.add_from_roster import Recruit
from passado.combat.gm.edit_map import Build
from passado.combat.gm.overrides import Retag
from passado.combat.gm.setup import CopyFigure, Reposition
from passado.model.walls import Wall
from passado.player_view.party_memory import PartyMemory

PORTRAIT = "ZmFuZ3M="


def crypt(*foes):
    """Ann, with foes at some distances south of her. A wall hides those past 3 yards."""
    arena = Arena().do(Build(walls=(Wall(a=(-40, 3.5), b=(40, 3.5)),)))
    arena.add("Ann", fighter(), (0, 0))
    for name, yards in foes:
        sheet = fighter().but(name=name, portrait=PORTRAIT)
        arena.do(AddFigure(sheet=sheet, hex=Hex(0, yards), side="Red"))
    return arena.start()


def seen(arena):
    memory = PartyMemory()
    memory.follow(arena.fight.history)
    figures = [figure for figure in memory.view.state.figures.values() if figure.npc]
    assert all(figure.name == arena[figure.id].name for figure in figures)
    assert "!" not in repr([memory.view.met, memory.log])
    return figures


def names(arena):
    return {arena[figure.id].tag.secret_name: figure.name for figure in seen(arena)}


def test_they_are_numbered_as_they_are_met_and_the_gm_uses_the_same_names():
    arena = crypt(("!Vampire", 1), ("!Lich", 6), ("!Ghoul", 2))
    assert names(arena) == {"!Vampire": "Stranger", "!Ghoul": "Stranger 2"}
    (lich,) = arena.state.figures_at(Hex(0, 6))
    assert names(arena.do(Reposition(places={lich.id: Hex(0, 3)})))["!Lich"] == "Stranger 3"


def test_one_that_is_renamed_in_sight_leaves_no_gap():
    arena = crypt(("!Lich", 6), ("!Ghoul", 7), ("Orc", 1)).do(Retag(figure="orc", name="!Vampire"))
    assert names(arena) == {"!Vampire": "Stranger"}
    assert len({figure.name for figure in arena.state.figures.values()}) == 4


def test_the_portrait_is_kept_back_until_the_name_is_told():
    arena = crypt(("!Vampire", 1))
    assert [figure.sheet.portrait for figure in seen(arena)] == [""]
    (vampire,) = seen(arena.do(Retag(figure="stranger", name="Vampire")))
    assert (vampire.name, vampire.sheet.portrait) == ("Vampire", PORTRAIT)


def test_a_copy_and_a_roster_entry_keep_the_secret():
    arena = crypt(("!Vampire", 1)).do(CopyFigure(figure="stranger"))
    assert [(f.name, f.sheet.portrait) for f in seen(arena)] == [
        ("Stranger", ""),
        ("Stranger 2", ""),
    ]
    assert Recruit.of(arena["stranger-2"], wounds=False).name == "!Vampire"
