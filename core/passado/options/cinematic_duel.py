"""Cinematic duel: one quick contest settles many seconds. The procedures are in `passado.duel`."""

from passado.combat.base.hooks import FIGHT_ENDS, HOLDS_CLOCK, SECOND_ENDS, SITS_OUT, TURN_BEGINS
from passado.duel import commands, timeline
from passado.duel.plans import BARE_HANDS, ID, NO_REPEATS, REACH
from passado.engine.ruleset import Rule
from passado.options import CINEMATIC_SWORD_PLAY

__all__ = ["RULE", "commands"]  # A stored command can be replayed only once its class is loaded.

RULE = Rule(
    id=ID,
    title="Cinematic duel",
    summary=(
        "Fighters are rated at attack skill plus twice their defense. A third of the difference "
        "is the edge in a quick contest, whose winner lands a blow. The lower defense sets how "
        "long each contest lasts, from a second to many minutes."
    ),
    source=CINEMATIC_SWORD_PLAY,
    settings=(BARE_HANDS, REACH, NO_REPEATS),
    rulings=(
        "Thirds round to the nearest. Bare hands, reach and targeting change the edge, not the "
        "rating; reach counts only between two weapons.",
        "Only margins count, with no criticals. On a tie the time passes and nobody is hit.",
        "A defense under 10 takes 1 second. Above 17, each 3 more takes ten times as long. Both "
        "sides’ paces multiply, and the time rounds up.",
        "Shock counts only in a contest of 1 second. A stun or a fall makes the next contest take "
        "1 second, at −4 to that defense. At 0 HP there is one roll a contest to stay conscious.",
        "“Keep retreating” adds the edition’s retreat bonus to the defense, for both the rating "
        "and the time, if there is room.",
        "A trick is a separate contest of the named skills, and costs its −1 win or lose.",
        "A stunt that fails is −1, or whatever the GM says instead. One that succeeds is +1 unless "
        "the foe makes a roll of its own. Each earlier use on that foe is −2.",
        "Whoever tries to change the fight uses the average of the two skills, rounded down.",
        "Each pair has its own clock and choices, but pace and retreating apply to every foe.",
        "Coordination lasts until the GM calls a new situation or "
        "the kind of fight changes; losing an ally is neither.",
        "Of the other optional rules, only shield as cover counts in a duel.",
        "The article has no rules for mooks or gunfights, and Passado adds none.",
    ),
    hooks=(
        SITS_OUT(timeline.sits_out),
        HOLDS_CLOCK(timeline.holds_clock),
        SECOND_ENDS(timeline.second_ends),
        TURN_BEGINS(timeline.stop_dueling),
        FIGHT_ENDS(timeline.stop_dueling),
    ),
)
