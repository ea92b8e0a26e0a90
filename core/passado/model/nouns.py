"""Writing a weapon's name in the middle of a sentence."""

import re
from functools import lru_cache

_COMMON = frozenset(
    """
    acid alchemist assault auto axe balanced barbed bastard baton battle bayonet beak bite black
    blade blaster blowpipe blunt boat bolas bomb bow breath broadsword buckler cane carbine cavalry
    chain cheap claws cloak club composite crossbow crushing cutlass dagger dart dueling edged
    falchion fangs fine fire fist flail flask flintlock fragmentation gauche gaze glaive great
    greatsword grenade gun halberd hammer hand hatchet heavy holy hook hooves horn horns hunting ice
    iron javelin jousting katana kick knife knobbed knuckles lance large laser light long longbow
    longsword mace machete main maul medium morningstar musket net pick pike pistol pitchfork
    poleaxe powder pump punch quarterstaff rapier regular revolver rifle rock saber sabre scimitar
    scythe sharp shield short shortsword shotgun sickle slam sling small smallsword smoke sniper
    spear spiked spit staff steel stick sting stinger stone striker sword tail talons teeth tentacle
    throwing thrown thrusting tongue torch touch trident tusks wand war warhammer water weapon web
    whip wooden
    """.split()  # noqa: SIM905
)


@lru_cache(maxsize=1024)
def noun(name: str) -> str:
    """Returns a weapon's name for use in a sentence, such as "Elven rapier" or "Black Betty".

    Only the common words at its end lose their capitals. A list's "Teeth, Sharp" is turned round.
    """
    if (turned := re.fullmatch(r"(\w+), (\w+)", name)) and {*name.lower().split(", ")} <= _COMMON:
        name = f"{turned[2]} {turned[1]}"
    words = re.finditer(r"[^\W\d_]+", name)
    proper = (w.end() for w in words if not w[0].islower() and w[0].lower() not in _COMMON)
    end = max(proper, default=0)
    return name[:end] + name[end:].lower()
