"""A number to roll against, with its working."""

from functools import lru_cache

from passado.model.base import Frozen
from passado.wording import number


class Modifier(Frozen):
    value: int
    label: str
    source: str = ""
    """The id of the rule or fact behind it, by which another rule can find it."""
    secret: bool = False

    @property
    def term(self) -> str:
        """Returns it as a term of a sum. A label that starts with a number is put in brackets."""
        label = f"({self.label})" if self.label.lstrip("+-−")[:1].isdigit() else self.label
        return f"{'−' if self.value < 0 else '+'} {abs(self.value)} {label}"


@lru_cache(maxsize=4096)
def _modifier(value: int, label: str, source: str, secret: bool) -> Modifier:
    return Modifier(value=value, label=label, source=source, secret=secret)


class Target(Frozen):
    name: str
    base: int
    modifiers: tuple[Modifier, ...] = ()
    cap: Modifier | None = None
    """The most that the target can come to, applied after the modifiers."""
    veiled: bool = False
    """Whether it may hold a secret modifier. The players' log then reads the same either way."""

    @staticmethod
    @lru_cache(maxsize=4096)
    def of(name: str, base: int) -> "Target":
        """Returns a target with no modifiers. It is cached, since making one is slow."""
        return Target(name=name, base=base)

    @property
    def uncapped(self) -> int:
        total = self.base
        for modifier in self.modifiers:
            total += modifier.value
        return total

    @property
    def value(self) -> int:
        return self.uncapped if self.cap is None else min(self.uncapped, self.cap.value)

    def plus(self, value: int, label: str, source: str = "", *, secret: bool = False) -> "Target":
        """Returns the target with one more modifier, or unchanged if the value is 0."""
        if not value:
            return self
        return self.but(modifiers=(*self.modifiers, _modifier(value, label, source, secret)))

    def amount(self, *sources: str) -> int:
        """Returns the sum of the modifiers from some sources."""
        return sum(modifier.value for modifier in self.modifiers if modifier.source in sources)

    def without(self, source: str) -> "Target":
        return self.but(modifiers=tuple(m for m in self.modifiers if m.source != source))

    def capped(self, value: int, label: str) -> "Target":
        if self.cap is not None and self.cap.value <= value:
            return self
        return self.but(cap=_modifier(value, label, "", False))

    @property
    def arithmetic(self) -> str:
        """Returns the base and the modifiers as text, such as "18 − 3 vitals − 4 deceptive"."""
        return " ".join([number(self.base), *(modifier.term for modifier in self.modifiers)])

    def __str__(self) -> str:
        text = f"{self.name} {self.arithmetic}"
        if self.modifiers:
            text += f" = {number(self.uncapped)}"
        return text if self.value == self.uncapped else f"{text}, capped at {number(self.value)}"
