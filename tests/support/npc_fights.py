"""Started fights between two figures that the program rolls for."""

from arena import NORTH, SOUTH, Arena, fighter

SWORD = fighter("Broadsword", skill=14)


def npcs(yards=1, *options, **bob):
    """Ann, Broadsword 14 and ST 13, is to act. Bob has Parry 9 and Dodge 8."""
    arena = Arena(*options)
    arena.add("Ann", fighter("Broadsword", skill=14, st=13), (0, 0), player_rolls=False)
    sheet = fighter("Broadsword", skill=12, hp=12)
    arena.add("Bob", sheet, (0, -yards), SOUTH, "Red", **{"player_rolls": False, **bob})
    return arena.start()


def even_npcs(ann=SWORD, yards=1, **rules):
    """Ann is to act. Both have Broadsword 14, unless Ann is given another sheet."""
    arena = Arena(**rules).add("Ann", ann, (0, 0), NORTH, player_rolls=False)
    return arena.add("Bob", SWORD, (0, -yards), SOUTH, "Red", player_rolls=False).start()


def gang():
    arena = Arena().add("Ann", SWORD.but(name="Ann"), (0, 0), NORTH, player_rolls=False)
    for name, at in (("Bob", (0, -1)), ("Cy", (2, -3)), ("Di", (-2, -1))):
        arena.add(name, SWORD, at, SOUTH, "Red", player_rolls=False, defends_itself=True)
    return arena.start()
