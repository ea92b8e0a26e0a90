"""The spells that a caster has on: their upkeep, and ending them."""

from typing import NotRequired, TypedDict

from passado.combat.base.hooks import EACH_SECOND, TURN_BEGINS, Ended
from passado.combat.space.lasting import end_lasting, extend_lasting
from passado.conditions.definition import ConditionDef, end_effects
from passado.engine.command import FigureCommand
from passado.engine.game import Game, Procedure
from passado.engine.questions import Choose, Option
from passado.errors import Refused
from passado.magic.enchanted import ENCHANTED, is_linked
from passado.magic.energy import pay, payment, payment_words
from passado.magic.mana import Mana, mana_of
from passado.model.effect import Effect
from passado.model.figure import Figure
from passado.wording import duration

UPKEEP = "upkeep"
KEEP, LAPSE = "keep", "lapse"


class Running(TypedDict):
    casting: str
    spell: str
    subjects: list[str]
    """Their ids. Once the spell has ended on them all, it is no longer on."""
    upkeep: int | None
    duration: int
    due: int
    """The second in which it runs out."""
    concentrated: bool
    skill: int
    """The effective skill with which it was cast."""
    lasting: NotRequired[int]
    """The key of the area or the light that it has made."""


def title_of(game: Game, spell: Running) -> str:
    """Returns a phrase such as "Shield on Ann"."""
    subjects = [key for key in spell["subjects"] if key in game.state.figures]
    return f"{spell['spell']} on {game[subjects[0]].name}" if len(subjects) == 1 else spell["spell"]


def _record(figure: Figure, casting: str) -> Effect | None:
    return next((e for e in figure.all(RUNNING) if RUNNING.read(e)["casting"] == casting), None)


def end_spell(game: Game, casting: str) -> None:
    """Ends a spell on its caster and on all of its subjects. The caller logs why."""
    for figure_id, figure in game.state.figures.items():
        if record := _record(figure, casting):
            end_lasting(game, RUNNING.read(record).get("lasting", 0))
        game.remove_effects(figure_id, RUNNING.where(lambda each: each["casting"] == casting))
    for figure_id in game.state.figures:
        end_effects(game, figure_id, lambda effect: effect.data.get("casting") == casting)


def after_condition(game: Game, ended: Ended) -> None:
    """Ends a spell whose condition has ended, and forgets one that has no subject left."""
    figure, effect = game[ended.figure.id], ended.effect
    if figure.has(ENCHANTED):
        end_effects(game, figure.id, ENCHANTED.where(lambda each: is_linked(each, effect)))
    if casting := effect.data.get("casting"):
        effects = (e for each in game.state.figures.values() for e in each.effects)
        if not any(e.kind != RUNNING.id and e.data.get("casting") == casting for e in effects):
            end_spell(game, casting)


def _question(game: Game, figure_id: str, spell: Running) -> Choose:
    figure, cost = game[figure_id], spell["upkeep"] or 0
    paid = payment(figure, cost)
    keep = Option(
        id=KEEP,
        label=f"Keep it up for {duration(spell['duration'])}",
        cost=payment_words(game, paid) if paid else "",
        reason=f"it takes {cost} energy" if paid is None else None,
    )
    return Choose(
        key=UPKEEP,
        figure=figure_id,
        title=f"{figure.name}’s {title_of(game, spell)} is running out",
        options=(keep, Option(id=LAPSE, label="Let it end")),
        default=LAPSE if paid is None else KEEP,
        automatic=paid is None,
    )


def _fall_due(game: Game, figure_id: str, spell: Running) -> Procedure[None]:
    """Maintains a spell or ends it. Out of a fight nobody is asked: only a free one goes on."""
    figure, fighting = game[figure_id], game.state.phase == "fighting"
    able = not (figure.out or figure.has("sleep") or mana_of(game.state) is Mana.NONE)
    able = able and ("lasting" not in spell or spell["lasting"] in game.state.lasting)
    left_behind = spell["subjects"] and game.state.figures.keys().isdisjoint(spell["subjects"])
    able = able and not left_behind
    kept = able and spell["upkeep"] == 0
    if able and fighting and spell["upkeep"] is not None:
        kept = (yield from game.choose(lambda: _question(game, figure_id, spell))).option == KEEP
    if (effect := _record(game[figure_id], spell["casting"])) is None:
        return
    what = f"{figure.name}’s {title_of(game, spell)}"
    if not kept:
        game.note(f"{what} ends.", figure_id, kind="condition", for_npc="")
        end_spell(game, spell["casting"])
        return
    renewed = RUNNING.read(effect) | {"due": spell["due"] + spell["duration"]}
    game.replace_effect(figure_id, effect, RUNNING.make(renewed))
    _extend(game, spell)
    if fighting:
        game.note(f"{what} is kept up.", figure_id, kind="condition", for_npc="")
    yield from pay(game, figure_id, spell["upkeep"] or 0)


def _extend(game: Game, spell: Running) -> None:
    extend_lasting(game, spell.get("lasting", 0), spell["duration"])
    for figure in game.state.figures.values():
        for effect in figure.effects:
            if effect.ends and effect.data.get("casting") == spell["casting"]:
                later = effect.ends.but(turn=effect.ends.turn + spell["duration"])
                game.replace_effect(figure.id, effect, effect.but(ends=later))


def _at_turn(effect: Effect, game: Game, figure_id: str) -> Procedure[None]:
    if game.state.round >= (spell := RUNNING.read(effect))["due"]:
        yield from _fall_due(game, figure_id, spell)


def _each_second(effect: Effect, game: Game, figure: Figure) -> Procedure[None]:
    """Settles a spell whose caster has no turn in which to do it."""
    spell, has_turn = RUNNING.read(effect), game.state.phase == "fighting" and not figure.out
    if game.state.round >= spell["due"] + has_turn:
        yield from _fall_due(game, figure.id, spell)


RUNNING = ConditionDef(
    "spell-on",
    Running,
    badge=None,
    known_to_foes=False,
    hooks=(TURN_BEGINS.own(_at_turn), EACH_SECOND.own(_each_second)),
    idle_until=lambda spell: spell["due"],
)


class _OfRunningSpell(FigureCommand):
    casting: str

    def record(self, game: Game) -> Effect:
        if effect := _record(self.subject(game), self.casting):
            return effect
        raise Refused(f"{game[self.figure].name} no longer has that spell on.")


class EndSpell(_OfRunningSpell):
    """A caster cancels a spell before it runs out, which costs 1 energy."""

    kind = "end-spell"

    def run(self, game: Game) -> Procedure[None]:
        spell, figure = RUNNING.read(self.record(game)), game[self.figure]
        game.note(f"{figure.name} cancels {title_of(game, spell)}.", figure.id, for_npc="")
        end_spell(game, self.casting)
        yield from pay(game, figure.id, 1)


class ConcentrateOn(_OfRunningSpell):
    """Marks whether a caster is directing a spell, which is then −3 to its other spells."""

    kind = "concentrate-on"
    on: bool

    def run(self, game: Game) -> None:
        effect, name = self.record(game), game[self.figure].name
        spell = RUNNING.read(effect) | {"concentrated": self.on}
        game.replace_effect(self.figure, effect, RUNNING.make(spell))
        verb = "concentrates" if self.on else "stops concentrating"
        game.note(f"{name} {verb} on {title_of(game, spell)}.", self.figure, for_npc="")
