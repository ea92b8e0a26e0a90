"""Having fled, and having surrendered. Each puts a figure out of the fight until it is lifted."""

from passado.conditions.definition import Badge, ConditionDef
from passado.model.effect import NoData
from passado.model.figure import FLED_ID, SURRENDERED_ID

FLED = ConditionDef(
    FLED_ID,
    NoData,
    label="fled",
    prevents_acting=True,
    visible=True,
    badge=Badge("running", rank=-1),
)
"""The figure is off the map. Its `hex` is where it left, and is where it comes back."""
SURRENDERED = ConditionDef(
    SURRENDERED_ID,
    NoData,
    label="surrendered",
    prevents_acting=True,
    visible=True,
    badge=Badge("surrendered", rank=0),
)
