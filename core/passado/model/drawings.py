"""The drawings that can stand for a figure. `Sheet.drawing` stores their keys."""

PEOPLE = {
    "person": "Person",
    "armored": "In armor",
    "swashbuckler": "Swashbuckler",
    "wizard": "Wizard",
    "hooded": "Hooded",
    "goblin": "Goblin",
    "orc": "Orc",
    "brute": "Ogre or troll",
    "winged": "Winged person",
    "construct": "Golem or robot",
    "skeleton": "Skeleton",
    "zombie": "Zombie",
    "ghost": "Ghost",
}
"""The names of the bodies that are drawn with whatever they hold."""

CREATURES = {
    "wolf": "Wolf or dog",
    "cat": "Cat",
    "bear": "Bear",
    "horse": "Horse",
    "horned": "Horned beast",
    "beast": "Other beast",
    "lizard": "Lizard",
    "serpent": "Serpent",
    "bird": "Bird",
    "bat": "Bat",
    "gryphon": "Gryphon",
    "dragon": "Dragon",
    "spider": "Spider",
    "insect": "Insect",
    "swarm": "Swarm",
    "fish": "Fish",
    "tentacled": "Tentacled thing",
    "ooze": "Ooze",
    "vortex": "Elemental",
    "plant": "Plant",
    "monster": "Other monster",
}

TWO_HANDED = frozenset(("greatsword", "greataxe", "maul", "polearm", "bow", "crossbow", "long-gun"))
"""The weapons whose drawings have both arms."""
_BLADES = "sword", "fencing", "knife", "axe", "spear"
HELD = TWO_HANDED | {*_BLADES, "mace", "club", "staff", "pistol", "thrown", "shield", "empty"}

SIZES = range(-3, 3)
"""The Size Modifiers that are drawn at different scales."""
