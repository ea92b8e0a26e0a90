from random import Random

from passado import AddFigure, Fight, Hex
from passado.armory import build_sheet
from passado.model.places import places_of


def test_the_index_follows_figures_that_move_and_share_hexes():
    fight, dice, hexes = Fight.new(seed=1), Random(1), sorted(Hex(0, 0).within(1))
    for at in hexes[:5]:
        fight.do(AddFigure(sheet=build_sheet("Guard"), hex=at))
    figures = fight.state.figures
    for _ in range(200):
        movers = dice.sample(list(figures), dice.randint(0, 3))
        figures = figures | {who: figures[who].but(hex=dice.choice(hexes)) for who in movers}
        taken = {figure.hex for figure in figures.values()}
        assert places_of(figures) == {
            at: tuple(who for who, figure in figures.items() if figure.hex == at) for at in taken
        }
