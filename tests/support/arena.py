"""A real `Fight` with scripted dice, so that tests read like play.

    arena = duel(fighter("Broadsword", skill=14, st=13), fighter(hp=12))
    arena.attack("bob", attack=10, defense=("dodge", 12), damage=4)
    assert arena["bob"].hp == 6

Every figure is rolled for by a player, so play stops at each question. Keywords answer questions
by their keys, with `_` for `-`, and a tuple gives several answers to one key in turn. The first
question with no answer is left open, and an answer that nothing asks for fails the test.
"""

from passado import AddFigure, Attack, ChooseManeuver, EndTurn, Fight, Hex, Move, StartFight
from passado.armory import build_sheet, find_equipment
from passado.catalog import game_of
from passado.combat.base.maneuver import maneuvers
from passado.combat.gm.turn_order import Reorder
from passado.engine.questions import Choose
from passado.model.state import Rules
from passado.views.dock import actions

NORTH, NORTHEAST, SOUTHEAST, SOUTH, SOUTHWEST, NORTHWEST = range(6)


def fighter(*equipment, skill=12, skills=None, **scores):
    """A sheet with `skill` in all that it carries, and no encumbrance unless it is asked for."""
    carried = [find_equipment(name) for name in equipment]
    known = {attack.skill: skill for each in carried for attack in each.item.attacks}
    scores.setdefault("extra_load", -sum(each.item.weight * each.count for each in carried))
    return build_sheet("Fighter", equipment=equipment, skills=known | (skills or {}), **scores)


def duel(ann, bob, *options, yards=1, **rules):
    """Ann, at (0, 0) and facing north, is about to act. Bob faces her."""
    arena = Arena(*options, **rules)
    arena.add("Ann", ann, (0, 0), NORTH)
    arena.add("Bob", bob, (0, -yards), SOUTH, side="Red")
    return arena.start()


class Arena:
    def __init__(self, *options, edition=4, settings=None, rules=None, seed=1):
        """With just the optional rules named, or with `rules`: a preset's name, or `Rules`."""
        rules = rules or Rules(edition=edition, options=options, settings=settings or {})
        self.fight = Fight.new(rules=rules, seed=seed)

    def add(self, name, sheet, at, facing=NORTH, side="Blue", **tag):
        """Its id is its name in lower case."""
        tag.setdefault("player_rolls", True)
        self.do(AddFigure(sheet=sheet, name=name, hex=Hex(*at), facing=facing, side=side, **tag))
        return self

    def start(self):
        """Figures act in the order in which they were added."""
        return self.do(Reorder(order=tuple(self.state.figures))).do(StartFight())

    def do(self, command, **answers):
        self.fight.do(command)
        return self.answer(**answers)

    def answer(self, **answers):
        left = {
            key.replace("_", "-"): list(given) if isinstance(given, tuple) else [given]
            for key, given in answers.items()
        }
        while self.question and left.get(self.question.key):
            reply = self.fight.choose if isinstance(self.question, Choose) else self.fight.roll
            reply(left[self.question.key].pop(0))
        unused = {key: given for key, given in left.items() if given}
        assert not unused, f"Never asked for {unused}; open: {self.asking}\n{self.story}"
        return self

    def attack(self, foe, **answers):
        """Keywords are the fields of `Attack`, or else answers."""
        fields = {key: answers.pop(key) for key in Attack.model_fields if key in answers}
        return self.do(Attack(foe=foe, **fields), **answers)

    def move(self, *waypoints, **answers):
        fields = {key: answers.pop(key) for key in ("gait", "facing", "altitude") if key in answers}
        return self.do(Move(waypoints=waypoints, **fields), **answers)

    def maneuver(self, maneuver, choice="", **answers):
        return self.do(ChooseManeuver(maneuver=maneuver, choice=choice), **answers)

    def end(self, **answers):
        """Ends the turn, as a plain Move if it could have been an All-Out Defense."""
        self.fight.do(EndTurn())
        if self.asking == "end-turn" and "end_turn" not in answers:
            self.fight.choose()
        return self.answer(**answers)

    def action(self, figure_id, start, **answers):
        """Takes the dock's one action whose id starts so."""
        [found] = (a for a in actions(self.game, self[figure_id]) if a.id.startswith(start))
        return self.do(found.command, **answers)

    def turn_of(self, figure_id):
        """Ends turns until that figure's next."""
        for _ in range(2 * len(self.state.figures)):
            if self.end().state.actor.id == figure_id:
                return self
        raise AssertionError(f"{figure_id} gets no turn\n{self.story}")

    def rig(self, key, total, **answers):
        """Sets the latest roll of a kind that no player makes: a secret one, or nobody's."""
        self.fight.revise(self.rolls(key)[-1].id, total)
        return self.answer(**answers)

    def __getitem__(self, figure_id):
        return self.state[figure_id]

    @property
    def state(self):
        return self.fight.state

    @property
    def game(self):
        return game_of(self.state)

    @property
    def question(self):
        return self.fight.question

    @property
    def asking(self):
        return self.question and self.question.key

    @property
    def target(self):
        """What the open roll is against."""
        return self.question.target.value

    @property
    def scores(self):
        """The open choice's allowed options that have a score, such as {"dodge+retreat": 11}."""
        return {o.id: o.score for o in self.question.options if o.score is not None}

    def rolls(self, key):
        rolled = (note.roll for note in self.fight.log if note.roll)
        return [roll for roll in rolled if roll.id.partition("#")[0] == key]

    def targets(self, key):
        """What each roll of a kind has been against."""
        return [roll.target.value for roll in self.rolls(key)]

    @property
    def story(self):
        return "\n".join(f"{note.text} {note.working}".strip() for note in self.fight.log)


def variants(arena, name):
    return [maneuver.variant for maneuver in maneuvers(arena.game) if maneuver.name == name]
