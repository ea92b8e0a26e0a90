"""Writing a weapon's name in the middle of a sentence."""

import re
from functools import lru_cache

_COMMON = frozenset(
    """
    acid alchemist antlers assault auto axe balanced barbed bash bastard baton battle bayonet beak
    bite black blade blaster blowpipe blunt boat bolas bomb bow breath broadsword buckler butt cane
    carbine cavalry chain cheap claw claws cloak club composite crossbow crushing cutlass dagger
    dart devour dueling edged falchion fangs fine fire fist flail flask flintlock fragmentation
    gauche gaze glaive gore great greatsword grenade gun halberd hammer hand hatchet heavy holy hoof
    hook hooves horn horns hunting ice iron javelin jousting katana kick knife knobbed knuckles
    lance large laser light long longbow longsword mace machete main mandibles maul medium
    morningstar musket net peck pick pike pincer pincers pistol pitchfork poleaxe powder pseudopod
    pump punch quarterstaff ram rapier regular revolver rifle rock saber sabre scimitar scythe sharp
    shield short shortsword shotgun sickle slam sling small smallsword smoke sniper spear spiked
    spit staff steel stick sting stinger stomp stone striker sword tail talons teeth tentacle
    tentacles throwing thrown thrusting tongue torch touch trample trident tusk tusks wand war
    warhammer water weapon web whip wing wooden
    """.split()  # noqa: SIM905
)
_ON_A_LIMB = re.compile(r"(?i)(?<=\w) \((?:feet|hands)\)$")


def _is_common(name: str) -> bool:
    return set(re.findall(r"\w+", name.lower())) <= _COMMON


@lru_cache(maxsize=1024)
def noun(name: str) -> str:
    """Returns a weapon's name for use in a sentence, such as "Elven rapier" or "Black Betty".

    Only the common words at its end lose their capitals. A list's "Teeth, Sharp" is turned round.
    """
    name = _ON_A_LIMB.sub("", name)
    if (turned := re.fullmatch(r"(\w+), (\w+(?: \w+)?)", name)) and _is_common(name):
        # GCS files a beak under teeth, but it is no kind of them.
        name = turned[2] if turned[2].lower().endswith("beak") else f"{turned[2]} {turned[1]}"
    words = re.finditer(r"[^\W\d_]+", name)
    proper = (w.end() for w in words if not w[0].islower() and w[0].lower() not in _COMMON)
    end = max(proper, default=0)
    return name[:end] + name[end:].lower()
