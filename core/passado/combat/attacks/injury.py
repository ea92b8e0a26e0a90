"""From basic damage to injury. Play, the odds and suggested turns all work it out here."""

from fractions import Fraction

from passado.combat.base.attack_types import Hit
from passado.combat.base.injury_types import DR, PIERCING, Wounding
from passado.records import record
from passado.wording import number, signed


@record(kw_only=True)
class Resistance:
    """A victim's DR and wounding against one kind of hit, whatever its basic damage."""

    damage_type: str
    armor: DR
    dr: int
    """The armor as it counts against this hit, after any divisor or critical."""
    wounding: Wounding
    cripples_at: int | None = None
    """The injury, before any limit, that cripples the part."""
    wounds: bool = True
    blunt_trauma: bool = True

    def unlimited_injury(self, basic: int) -> int:
        """Returns the injury from some basic damage, blunt trauma included, before any limit."""
        return -(-self.unreduced_injury(basic) // self.wounding.reduction)

    def unreduced_injury(self, basic: int) -> int:
        """Returns the injury from some basic damage, before Damage Reduction and any limit."""
        times = self.wounding.times
        if not self.wounds:
            return 0
        if basic > self.dr:
            through = (basic - self.dr) * self.wounding.vulnerability
            return max(1, through * times.numerator // times.denominator)
        bruises = self.blunt_trauma and self.damage_type in ("cr", "cut", *PIERCING)
        if bruises and self.armor.flexible:
            return max(0, basic - self.armor.rigid) // (5 if self.damage_type == "cr" else 10)
        return 0

    def injury(self, basic: int) -> int:
        """Returns the HP that some basic damage takes."""
        injury, limit = self.unlimited_injury(basic), self.wounding.limit
        return injury if limit is None else min(injury, limit)


@record(kw_only=True)
class Assessment:
    """The injury from one hit, with its working."""

    injury: int
    penetrating: int
    dr: int = 0
    crippled: bool = False
    destroyed: bool = False
    rows: tuple[tuple[str, str], ...] = ()
    working: str = ""


def assess(hit: Hit, body: Resistance) -> Assessment:
    """Returns the injury from a hit, with each step from its basic damage."""
    worn, dr, wounding = sum(body.armor), body.dr, body.wounding
    penetrating, unlimited = max(0, hit.basic - dr), body.unlimited_injury(hit.basic)
    rows: list[tuple[str, str]] = []
    working = ""
    if worn or dr:
        lessened = f", counting as {dr}" if dr != worn else ""
        whence = " with cover" if hit.cover_dr else " all over" if hit.large_area else ""
        rows.append((f"DR {worn}{whence}{lessened}", signed(-dr) if dr else "0"))
        working += f" − DR {dr} = {penetrating}"
    unreduced = body.unreduced_injury(hit.basic)
    if unreduced and penetrating and wounding.vulnerability > 1:
        why = f"vulnerable to {wounding.vulnerable_to}"
        rows.append((why.capitalize(), f"× {wounding.vulnerability}"))
        working += f", × {wounding.vulnerability} {why} = {penetrating * wounding.vulnerability}"
    if not body.wounds:
        rows.append(("No wounding", "0"))
        working += ", no wounding"
    elif penetrating and (wounding.times != 1 or wounding.cause):
        why = hit.location.name if wounding.by_location else wounding.cause or "wounding"
        rows.append((why.capitalize(), multiplied(wounding.times)))
        working += f", {multiplied(wounding.times)} {wounding.cause}".rstrip() + f" = {unreduced}"
    if unreduced and not penetrating:
        rows.append(("Blunt trauma", str(unreduced)))
        working += f", blunt trauma {unreduced}"
    if unreduced and wounding.reduction > 1:
        rows.append(("Damage Reduction", f"÷ {wounding.reduction}"))
        working += f", ÷ {wounding.reduction} Damage Reduction = {unlimited}"
    if (injury := body.injury(hit.basic)) < unlimited:
        what = wounding.limited_by or f"the {hit.location.name}"
        rows.append((f"All that {what} can take", str(injury)))
        working += f", at most {injury} for {what}"
    crippling = unlimited // body.cripples_at if body.cripples_at else 0
    return Assessment(
        injury=injury,
        penetrating=penetrating,
        dr=dr,
        crippled=crippling >= 1,
        destroyed=crippling >= 2,
        rows=tuple(rows),
        working=working,
    )


def multiplied(times: Fraction) -> str:
    """Returns a multiplier as it is printed: "× 1.5" or "× 1/3"."""
    return f"× {number(float(times)) if times.denominator <= 2 else times}"
