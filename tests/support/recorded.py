"""Fights written out as steps, for testing what stores and shows them without running a rule."""

from passado.engine.history import History, Step
from passado.geometry import Hex
from passado.model.battlefield import Terrain
from passado.model.effect import Effect
from passado.model.events import (
    ClockChanged,
    EffectsChanged,
    Joined,
    Left,
    Note,
    OrderChanged,
    Painted,
    Placed,
    PointsChanged,
    RollRecord,
)
from passado.model.figure import Figure, Posture, Tag
from passado.model.sheet import Sheet
from passado.model.state import Rules, State
from passado.model.target import Target


def record(history, *events, asks=False):
    step = Step(
        id=history.next_id, parent=history.head, label="Step", input={}, events=events, asks=asks
    )
    history.add(step)
    return step


def figure(figure_id, name, side="Red", at=(0, 0), facing=0, hp=10):
    sheet, tag = Sheet(name=name, hp=hp), Tag(name=name, side=side, player=side == "Blue")
    return Figure(id=figure_id, sheet=sheet, tag=tag, hex=Hex(*at), facing=facing, hp=hp, fp=10)


def skirmish(hero="Inês", title="Trouble at the gate"):
    """Two rounds, with an undone blow, an override, a remark and a removed figure.

    Every secret in it has the word "hidden".
    """
    rules = Rules(name="Swashbuckling", options=("dash", "forgotten-rule"))
    history = History(State(title=title, rules=rules))
    record(history, Painted(terrain={Hex(2, -1): Terrain.BARREL, Hex(-2, 0): Terrain.WALL}))
    for fighter in (
        figure("hero", hero, "Blue", hp=11),
        figure("bravo", "Bravo", at=(0, -1), facing=3),
        figure("lookout", "Lookout", at=(3, -3), facing=4),
    ):
        record(history, Joined(figure=fighter), Note(text=f"{fighter.name} joins the fight."))
    record(
        history,
        OrderChanged(order=("hero", "bravo", "lookout")),
        ClockChanged(phase="fighting", round=1, gone=()),
        Note(kind="round", text="Round 1."),
        Note(kind="turn", text=f"{hero}'s turn.", figure="hero"),
    )
    guard = Effect(kind="guard", label="hidden guard", secret=True)
    record(
        history,
        EffectsChanged(figure="bravo", effects=(guard,)),
        Note(text="Bravo takes a hidden guard.", figure="bravo", secret=True),
    )
    standing = history.head
    record(
        history, PointsChanged(figure="bravo", hp=-20, fp=10), Note(text="A blow that was undone.")
    )
    history.head = standing
    rapier = Target(name="Rapier", base=18).plus(-3, "vitals")
    record(
        history,
        Note(
            text=f"{hero} thrusts at Bravo's vitals and hits.",
            working="Rapier 18 − 3 vitals = 15, rolls 9: made by 6",
            figure="hero",
            roll=RollRecord(
                id="attack#1", dice="3d", total=9, faces=(2, 3, 4), target=rapier, by="hero"
            ),
        ),
        asks=True,
    )
    parry = Target(name="Parry", base=10).plus(-2, "hidden guard", secret=True)
    record(
        history,
        Note(
            text="Bravo fails to parry.",
            working="Parry 10 − 2 hidden guard = 8, rolls 12: missed by 4",
            public_working="rolls 12",
            figure="bravo",
            roll=RollRecord(id="defense#1", dice="3d", total=12, faces=(6, 5, 1), target=parry),
            rows=(("hidden guard", "−2"),),
        ),
        PointsChanged(figure="bravo", hp=4, fp=10),
        Note(
            kind="wound",
            text="Bravo takes 6 injury.",
            working="3 impaling − DR 1 = 2 × 3 = 6 · HP 10 → 4",
            figure="bravo",
            rows=(("Injury", "6"),),
        ),
        EffectsChanged(figure="bravo", effects=(guard, Effect(kind="stunned", label="stunned"))),
        Placed(figure="bravo", hex=Hex(0, -1), facing=3, posture=Posture.PRONE, sprawl=Hex(0, -2)),
        Note(kind="condition", text="Bravo is stunned and falls.", figure="bravo"),
    )
    record(history, Note(kind="remark", text="The gate bell starts to ring."))
    record(
        history,
        ClockChanged(phase="fighting", round=2, gone=()),
        Note(kind="round", text="Round 2."),
        Note(kind="turn", text=f"{hero}'s turn.", figure="hero"),
    )
    record(
        history,
        Left(figure="lookout"),
        Note(kind="gm", text="Lookout is taken off the map.", figure="lookout"),
    )
    return history
