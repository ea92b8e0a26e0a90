"""Effects: what is stored of a figure's conditions, and of whatever else a rule must remember."""

from collections.abc import Callable
from dataclasses import KW_ONLY
from functools import cached_property
from typing import Any, Generic, Literal, Protocol, TypedDict, TypeVar, cast, is_typeddict

from pydantic import TypeAdapter

from passado.model.base import Frozen
from passado.records import record

D = TypeVar("D")


class Expiry(Frozen):
    """The start or the end of one of a figure's turns."""

    figure: str
    turn: int
    """The number of that turn, as `Figure.turns` counts."""
    at: Literal["start", "end"]


class Effect(Frozen):
    kind: str
    label: str = ""
    """What the GM sees, such as "shock −2". An effect without one is bookkeeping."""
    data: dict[str, Any] = {}
    """JSON values only."""
    ends: Expiry | None = None
    secret: bool = False


class NoData(TypedDict):
    """The data of an effect that has none."""


class HasEffects(Protocol):
    """A figure, or the state of a fight."""

    @property
    def effects(self) -> tuple[Effect, ...]: ...


EFFECT_TYPES: dict[str, "EffectType[Any]"] = {}
"""Every kind of effect that has been declared, by id. A stored fight may hold others."""


SECONDS_KEYS = ("due", "since", "rolls_from")
"""The keys of an effect's data that are seconds by the fight's clock."""


@record(eq=False)
class EffectType(Generic[D]):
    """A kind of effect and the type of its data, which is read and written only here.

    Bookkeeping is declared with this, in the module that owns it. A condition has a `ConditionDef`.
    """

    id: str
    """Stored as `Effect.kind`."""
    data_type: type[D]
    """A `TypedDict`, which costs nothing to read; or else a model or a dataclass."""
    _: KW_ONLY
    label: str = ""
    """The label of an effect that is not given one of its own."""
    momentary: bool = True
    """Whether an effect with an expiry also ends when its figure is put out or the fight ends.

    The end of a momentary effect is not logged.
    """
    of_weapon: bool = False
    """Whether its data names a `weapon`. It then ends if that weapon leaves its figure's sheet."""
    carried: bool = False
    """Whether a fighter keeps it in the roster. Its data may name seconds as `SECONDS_KEYS`, but no
    other figure."""
    known_to_foes: bool = True
    """Whether a foe's suggested turn may take it into account."""
    informs_tactics: bool = True
    """False if no suggested turn depends on it, not even its own figure's."""
    bears_on_injury: bool = True
    """False if it never changes what a hit's damage does to its figure."""
    public_data: tuple[str, ...] = ()
    """The keys that the players' view needs in order to draw the figure. It keeps no others."""

    def __post_init__(self) -> None:
        if EFFECT_TYPES.setdefault(self.id, self) is not self:
            raise ValueError(f"Two kinds of effect have the id {self.id!r}.")

    @cached_property
    def _adapter(self) -> TypeAdapter[D] | None:
        plain = is_typeddict(self.data_type) or self.data_type == dict[str, int]
        return None if plain else TypeAdapter(self.data_type)

    def make(
        self, data: D, *, label: str | None = None, ends: Expiry | None = None, secret: bool = False
    ) -> Effect:
        """Returns an effect of this kind."""
        stored: Any = self._adapter.dump_python(data, mode="json") if self._adapter else data
        label = self.label if label is None else label
        return Effect(kind=self.id, label=label, data=stored, ends=ends, secret=secret)

    def read(self, effect: Effect) -> D:
        """Returns the data of an effect of this kind. The caller must not change it."""
        adapter = self._adapter
        return adapter.validate_python(effect.data) if adapter else cast(D, effect.data)

    def of(self, owner: HasEffects) -> D | None:
        """Returns the data of the first effect of this kind, or None if there is none."""
        for effect in owner.effects:
            if effect.kind == self.id:
                return self.read(effect)
        return None

    def all(self, owner: HasEffects) -> list[D]:
        """Returns the data of each effect of this kind."""
        effects = owner.effects
        return [self.read(e) for e in effects if e.kind == self.id] if effects else []

    def where(self, test: Callable[[D], bool]) -> Callable[[Effect], bool]:
        """Returns a test for the effects of this kind whose data passes a test."""
        return lambda effect: effect.kind == self.id and test(self.read(effect))


Kind = EffectType[Any] | str
"""A kind of effect, or its id."""
