"""Where figures from the roster are placed, and on which side."""

from arena import Arena, duel, fighter
from passado import Hex
from passado.combat.gm.add_from_roster import Muster, Recruit
from passado.combat.gm.overrides import Retag

SWORD = fighter("Broadsword", skill=14)
ORC = Recruit(sheet=SWORD.but(name="Orc"))


def test_a_hidden_arrival_is_not_on_the_players_side():
    arena = duel(SWORD, SWORD, yards=9).do(Retag(figure="bob", player=False))
    assert arena.do(Muster(recruits=(ORC,), hex=Hex(1, 0), hidden=True))["hidden-orc"].side == "Red"


def test_a_squad_forms_up_clear_of_its_foe_and_is_known_by_its_kind():
    arena = Arena().add("Knight", SWORD, (0, 0))
    arena.do(Muster(recruits=(ORC,) * 6, hex=Hex(0, 0), apart=True))
    orcs = [figure.hex for figure in arena.state.foes_of(arena["knight"])]
    assert min(at.distance(Hex(0, 0)) for at in orcs) >= 3
    assert max(a.distance(b) for a in orcs for b in orcs) <= 2
    assert "Orc 1 joins the Red side." in arena.story
    assert arena.start().state.title == "Knight against 6 × Orc"
