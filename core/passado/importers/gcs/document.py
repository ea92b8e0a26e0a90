"""The parts of a GCS file that Passado reads, checked, under the same names for every version."""

import json
import re
from collections.abc import Iterable, Iterator
from math import floor
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    AliasChoices,
    AliasPath,
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    field_validator,
)

from passado.errors import BadFile
from passado.importers.imported import one_line
from passado.importers.terms import summed

DEEPEST = 100
MOST_ENTRIES = 200_000
SAVE_AGAIN = "open it in a current GCS and save it again"

Number = Annotated[float, Field(ge=-1e9, le=1e9)]
Text = Annotated[str, AfterValidator(lambda text: one_line(text, 200))]


def _field_at(*paths: str, default: object) -> Any:
    """Returns a field that is read from the first of some dotted paths that exists."""
    choices = AliasChoices(*(AliasPath(*_steps(path)) for path in paths))
    return Field(default=default, validation_alias=choices)


def _steps(path: str) -> tuple[str, *tuple[str, ...]]:
    first, *rest = path.split(".")
    return first, *rest


class Node(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, coerce_numbers_to_str=True)


class Feature(Node):
    type: str = ""
    attribute: str = ""
    situation: str = ""
    skill: Text = _field_at("name.qualifier", default="")
    """The skill whose weapons a weapon bonus is for."""
    location: str = ""
    locations: tuple[str, ...] = ()
    specialization: Any = ""
    """A damage type on DR; a matching rule on the features that are not read."""
    amount: Number = 0
    per_level: bool = False
    switchable: bool = False
    """Whether it counts only while its row is switched on."""

    @property
    def places(self) -> set[str]:
        return {place.casefold() for place in (self.location, *self.locations) if place}


class Default(Node):
    type: str = ""
    name: Text = _field_at("name.qualifier", "name", default="")
    specialization: Text = _field_at("specialization.qualifier", "specialization", default="")
    modifier: Number = 0


class GcsScores(Node):
    level: Number = 0
    damage: Text = ""
    parry: Text = ""
    block: Text = ""


class DamageFormula(Node):
    type: Text = ""
    st: Text = ""
    base: Text = ""
    armor_divisor: Number = 1
    modifier_per_die: Number = 0
    fragmentation: Text = ""


class Usage(Node):
    """One way of attacking, which GCS calls a weapon."""

    id: str = ""
    type: str = ""
    usage: Text = ""
    usage_notes: Annotated[str, AfterValidator(lambda text: one_line(text, 300))] = ""
    hide: bool = False
    damage: DamageFormula | None = None
    parry: Text = ""
    block: Text = ""
    reach: Text = _field_at("calc.reach", "reach", default="")
    range: Text = _field_at("calc.range", "range", default="")
    strength: Text = _field_at("calc.strength", "strength", default="")
    accuracy: Text = _field_at("calc.accuracy", "accuracy", default="")
    rate: Text = _field_at("calc.rate_of_fire", "rate_of_fire", default="")
    shots: Text = _field_at("calc.shots", "shots", default="")
    bulk: Text = _field_at("calc.bulk", "bulk", default="")
    recoil: Text = _field_at("calc.recoil", "recoil", default="")
    defaults: tuple[Default, ...] = ()
    calc: GcsScores | None = None

    @property
    def ranged(self) -> bool:
        return self.type == "ranged_weapon" if self.type else self.id.startswith("W")


class Row(Node):
    """A trait, skill, spell, item or modifier, or a container of them."""

    id: str = ""
    type: str = ""
    written_name: Text = _field_at("description", "name", default="")
    specialization: Text = ""
    replacements: dict[str, str] = Field(default_factory=dict)
    notes: str = _field_at("local_notes", "notes", default="")
    tags: tuple[str, ...] = _field_at("tags", "categories", default=())
    levels: Number | None = _field_at("calc.current_level", "levels", default=None)
    """The levels of a modifier, or of a trait with any that other traits add."""
    level: Number = _field_at("calc.level", "level", default=0)
    """The level of a skill, a spell or an item."""
    spell_class: Text = ""
    casting_cost: Text = ""
    maintenance_cost: Text = ""
    casting_time: Text = ""
    duration: Text = ""
    resist: Text = ""
    can_level: bool = False
    base_points: Number = 0
    self_control: Number = _field_at("cr", default=0)
    points_per_level: Number = 0
    use_level_from_trait: bool = False
    switched_on: bool = False
    rated_strength: Number = 0
    tech_level: Text = ""
    disabled: bool = False
    equipped: bool = False
    quantity: Number | None = None
    weight: Text = _field_at("calc.weight", "base_weight", "weight", default="")
    extended_weight: Text = _field_at("calc.extended_weight", default="")
    features: tuple[Feature, ...] = ()
    weapons: tuple[Usage, ...] = ()
    modifiers: tuple[Self, ...] = ()
    children: tuple[Self, ...] = ()

    @field_validator("levels", mode="before")
    @classmethod
    def _blank_is_none(cls, levels: object) -> object:
        return None if levels == "" else levels

    @property
    def trait_level(self) -> int | None:
        """The trait's level, or None if it has no levels. GCS omits a level of 0 from the file."""
        stated = self.levels is not None and not self.base_points
        leveled = stated or self.can_level or self.points_per_level
        if self.levels and self.levels > 0:
            return max(1, int(self.levels))
        return 0 if leveled else None

    @property
    def name(self) -> str:
        name = self.written_name
        if self.specialization:
            name = f"{name} ({self.specialization})"
        return one_line(re.sub("@([^@]+)@", r"\1", self.filled(name)), 200)

    def filled(self, text: str) -> str:
        """Returns a text with those of its `@blanks@` filled in that the row has words for."""
        return re.sub("@([^@]+)@", lambda blank: self.replacements.get(blank[1], blank[0]), text)

    @property
    def is_container(self) -> bool:
        if self.type:
            return self.type.endswith("_container")
        return bool(self.children) or self.id.startswith(("T", "S", "P", "E"))

    @property
    def count(self) -> float:
        if self.quantity is None:
            # Only the containers of version 2 have no quantity of their own.
            return 1 if self.type.endswith("_container") else 0
        return self.quantity

    @property
    def active_modifiers(self) -> list["Row"]:
        return list(enabled(self.modifiers))

    @property
    def remarks(self) -> str:
        """Everything that describes the row in words."""
        rows = (self, *self.active_modifiers)
        return "; ".join(text for row in rows for text in (row.name, row.notes))

    def bonuses(self, kind: str) -> Iterator[tuple[Feature, float]]:
        """Yields the active features of one type, its modifiers' included, each with its amount."""
        for row in (self, *self.active_modifiers):
            for feature in row.features:
                if feature.type == kind and (self.switched_on or not feature.switchable):
                    yield (
                        feature,
                        feature.amount * (self._level_for(row) if feature.per_level else 1),
                    )

    def _level_for(self, source: "Row") -> float:
        """Returns the multiplier for a per-level feature of this row or of one of its modifiers."""
        if source is self or not (source.levels or source.use_level_from_trait):
            own = self.levels if source is self else 0
            return max(0, own or self.level)
        return max(1, (self.levels if source.use_level_from_trait else source.levels) or 0)

    @property
    def switched_off(self) -> list[Feature]:
        features = (each for row in (self, *self.active_modifiers) for each in row.features)
        return [each for each in features if each.switchable and not self.switched_on]

    def bonus_to(self, attribute: str) -> int:
        return floor(self.exact_bonus_to(attribute))

    def exact_bonus_to(self, attribute: str) -> float:
        bonuses = self.bonuses("attribute_bonus")
        return sum(amount for feature, amount in bonuses if feature.attribute == attribute)


class GcsLocation(Node):
    id: Text = ""
    name: Text = _field_at("table_name", "choice_name", default="")
    slots: Number = 0
    hit_penalty: Number = 0
    dr: dict[Text, Number] | None = _field_at("calc.dr", default=None)
    within: tuple[Self, ...] = _field_at("sub_table.locations", default=())

    @field_validator("dr", mode="before")
    @classmethod
    def _by_type(cls, dr: object) -> object:
        by_type = dr if isinstance(dr, dict) else {"all": dr}
        return {
            kind.lower(): summed(value) if isinstance(value, str) and "+" in value else value
            for kind, value in by_type.items()
        }


class Attribute(Node):
    attr_id: str = ""
    value: Number | None = _field_at("calc.value", default=None)
    current: Number | None = _field_at("calc.current", default=None)


class Profile(Node):
    name: Text = ""
    size: Number = _field_at("SM", default=0)
    gender: Text = ""
    handedness: Text = ""
    portrait: str = ""


class Totals(Node):
    thrust: Text = ""
    swing: Text = ""
    basic_lift: Text = ""
    lifting_st_bonus: Number = 0
    throwing_st_bonus: Number = 0
    dodge_bonus: Number | None = None
    move: tuple[Number, ...] = ()
    dodge: tuple[Number, ...] = ()


class Document(Node):
    profile: Profile
    attributes: tuple[Attribute, ...] = ()
    calc: Totals | None = None
    traits: tuple[Row, ...] = _field_at("traits", "advantages", default=())
    skills: tuple[Row, ...] = ()
    spells: tuple[Row, ...] = ()
    equipment: tuple[Row, ...] = ()
    other_equipment: tuple[Row, ...] = ()
    locations: tuple[GcsLocation, ...] = _field_at(
        "settings.body_type.locations", "settings.hit_locations.locations", default=()
    )

    @property
    def abilities(self) -> list[Row]:
        return list(enabled((*self.traits, *self.skills, *self.spells)))

    @property
    def gear(self) -> list[Row]:
        """The equipment that is carried and in use."""
        return list(_equipped(self.equipment))

    @property
    def stowed(self) -> list[Row]:
        """The equipment that is carried, and not in use, but for the contents of such."""
        at_hand: list[Row] = [
            *self.equipment,
            *(each for row in self.gear for each in row.children),
        ]
        return [row for row in at_hand if row.count > 0 and not row.equipped]

    def bonus_to(self, attribute: str) -> int:
        return floor(sum(row.exact_bonus_to(attribute) for row in (*self.abilities, *self.gear)))

    def score(self, attribute: str) -> float | None:
        return next((each.value for each in self.attributes if each.attr_id == attribute), None)


def all_rows(rows: Iterable[Row]) -> Iterator[Row]:
    for row in rows:
        yield row
        yield from all_rows(row.children)


def enabled(rows: Iterable[Row]) -> Iterator[Row]:
    for row in rows:
        if not row.disabled:
            yield row
            yield from enabled(row.children)


def _equipped(rows: Iterable[Row]) -> Iterator[Row]:
    for row in rows:
        if row.equipped and row.count > 0:
            yield row
            yield from _equipped(row.children)


def parse(text: str) -> Document:
    data = _load(text)
    if not isinstance(data, dict) or "version" not in data:
        raise BadFile("it is JSON, but not a GCS character")
    if "profile" not in data or "template" in str(data.get("type")):
        raise BadFile("it has no character in it; it may be a GCS template or library")
    version = one_line(str(data["version"]), 20).removesuffix(".0")
    if version in ("0", "1"):
        raise BadFile(f"it is GCS data version {version}, which holds no scores; {SAVE_AGAIN}")
    if version not in ("2", "3", "4", "5"):
        raise BadFile(f"it is GCS data version {version}; Passado reads versions 2 to 5")
    try:
        return Document.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
        place = one_line(".".join(map(str, fault["loc"])))
        cause = fault["msg"].replace("tuple", "list").partition(" or instance of")[0]
        raise BadFile(f"it is damaged at {place}: {cause[0].lower()}{cause[1:]}") from None


def _load(text: str) -> object:
    too_deep = BadFile(f"it is nested more than {DEEPEST} levels deep")
    try:
        data = json.loads(text, object_hook=_without_nulls)
    except json.JSONDecodeError as error:
        cut_short = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "it is cut short" if cut_short else error.msg.removesuffix(" at")
        raise BadFile(f"its JSON is broken at line {error.lineno}: {cause}") from None
    except ValueError:
        raise BadFile("it holds a number that is too long") from None
    except RecursionError:
        raise too_deep from None
    level, entries = [data], 0
    for _ in range(DEEPEST):
        level = [
            child
            for node in level
            if isinstance(node, dict | list)
            for child in (node.values() if isinstance(node, dict) else node)
        ]
        entries += len(level)
        if entries > MOST_ENTRIES:
            raise BadFile(f"it holds more than {MOST_ENTRIES:,} values")
    if level:
        raise too_deep
    return data


def _without_nulls(node: dict[str, object]) -> dict[str, object]:
    return {key: value for key, value in node.items() if value is not None}
