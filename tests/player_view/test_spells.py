import pytest

from arena import SOUTH, Arena, fighter
from casters import cast, caster
from passado.magic.table import rows
from passado.player_view.public_figure import public_copy
from passado.player_view.public_log import LogFilter

_UNSEEN = [key for key, row in rows().items() if not (row.attack or row.passive or row.stops)]


def told(arena):
    """All that the players are told, in the log and on the figures."""
    lines = map(LogFilter(arena.state, set(arena.state.figures)).line_for, arena.fight.log)
    labels = (e.label for f in arena.state.figures.values() for e in public_copy(f, 4).effects)
    return " ".join([*(f"{line.text} {line.working}" for line in lines if line), *labels])


@pytest.mark.parametrize("key", _UNSEEN)
def test_an_npcs_spell_is_not_named_and_its_cost_is_not_told(key):
    arena = Arena().add(
        "Orc", caster(f"{key.title()}-30"), (0, -1), SOUTH, side="Red", player=False
    )
    arena.add("Ann", fighter(), (0, 0), player=True).start()
    cast(arena, key, "ann")
    while arena.question:
        arena.fight.roll(10 if arena.question.key != "resist" else 15)
    assert "Orc concentrates." in told(arena)
    assert key.title() not in told(arena)
    assert "pays" not in told(arena)


def test_a_players_working_keeps_an_npcs_resistance_secret():
    arena = Arena().add("Ann", caster("Stun-25"), (0, 0), player=True)
    arena.add(
        "Orc",
        fighter(ht=15, traits={"Magic Resistance": 3}),
        (0, -1),
        SOUTH,
        side="Red",
        player=False,
    )
    cast(arena.start(), "Stun", "orc", roll=10, resist=9)
    assert "Orc resists Stun." in told(arena)
    assert "Magic Resistance" not in told(arena)
    assert "18" not in told(arena)
