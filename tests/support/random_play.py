"""Random play: legal moves found by asking the rules, with a meddling GM between any two."""

import random
from functools import partial

from passado import AddFigure, Attack, ChooseManeuver, EndTurn, Fight, Hex, Move, Refused, Remark
from passado.armory import build_sheet
from passado.catalog import EDITIONS, RULES, SetRules, game_of
from passado.combat.attack import AttackPlanner
from passado.combat.attacks.areas import LayArea
from passado.combat.attacks.attack_modifiers import attack_options
from passado.combat.base.hooks import ACTIONS
from passado.combat.base.maneuver import maneuvers
from passado.combat.body.hit_locations import locations
from passado.combat.body.holds import in_close_combat_or_hold
from passado.combat.close.techniques import TECHNIQUES
from passado.combat.gm import edit_map, overrides, setup, turn_order
from passado.combat.gm.conditions import Afflict, Relieve, condition_removals
from passado.combat.planning.choose_maneuver import choices_for, why_not_allowed
from passado.combat.sequence import turns
from passado.combat.sequence.surprise import Surprise
from passado.dice import Dice
from passado.engine.questions import Check, Choice, Choose
from passado.model.battlefield import Terrain
from passado.model.figure import Out, Posture
from passado.model.route import Gait
from passado.model.sheet import DAMAGE_TYPES, BodyPart, Damage, Part
from passado.model.state import Rules
from passado.model.walls import Wall, WallKind
from passado.options.concentrated_defense import AREAS, SetGuard
from passado.stock import stock_fighters
from stocked import carrying

BUILT_IN_CONDITIONS = [
    "stunned",
    "shock",
    "crippled",
    "off balance",
    "aiming",
    "waiting",
    *reversed(Out),
]

NEAR_THE_MIDDLE = Hex(0, 0).within(3)
SHOOTERS = [
    build_sheet("Shooter", st=12, dx=17, equipment=arms.split(", "))
    for arms in ("Longbow", "Crossbow", "Shotgun", "9mm Pistol", "2 Javelins", "2 Grenades")
] + [
    carrying(gear, "ST 12; DX 17; IQ 10; HT 10")
    for gear in (
        "Assault Rifle; 1 magazine; Speed Potion; Smoke Bomb",
        "Flintlock Pistol; Large Knife; Monster Drool; 2 Minor Healing Potions; Alchemist's Fire",
    )
]
WINGED = (
    BodyPart(name="Head", part=Part.SKULL, penalty=-5, rolls=(3, 4, 5), dr=3),
    BodyPart(name="Neck", part=Part.NECK, penalty=-3, rolls=(6, 7)),
    BodyPart(name="Left Wing", part=Part.ARM, penalty=-2, rolls=(8, 9, 10)),
    BodyPart(name="Right Wing", part=Part.ARM, penalty=-2, rolls=(8, 9, 10)),
    BodyPart(name="Leg", part=Part.LEG, penalty=-2, rolls=(10, 13, 14)),
)
BRAWLER = build_sheet("Brawler", st=14, dx=14, skills={"Wrestling": 16, "Brawling": 15})
BRAWLERS = [
    BRAWLER,
    BRAWLER.but(body="diffuse", extra_attacks=1),
    BRAWLER.but(hexes=3, size=1, st=24, hp=24),
    BRAWLER.but(hexes=7, size=3, st=30, hp=30, plan=WINGED, body="homogenous"),
]


def random_rules(rng, edition):
    share = rng.choice([0.2, 0.5, 0.9])
    suited = [rule for rule in RULES.values() if edition in rule.editions]
    on = [rule.id for rule in suited if rng.random() < share]
    return Rules(
        name="Random",
        edition=edition,
        options=tuple(key for key in on if set(RULES[key].needs) <= set(on)),
        settings={setting.id: rng.random() < 0.5 for rule in suited for setting in rule.settings},
    )


class RandomPlay:
    """`next_input` gives a function to call on the fight, or on a twin of it."""

    def __init__(self, seed, edition, meddling=0.15):
        self.rng = rng = random.Random(seed)
        self.edition, self.meddling = edition, meddling
        self.fight = Fight.new(rules=random_rules(rng, edition), seed=seed)
        for number in range(rng.randint(2, 6)):
            self.fight.do(self._newcomer(("Blue", "Red")[number % 2]))
        self.fight.do(turns.StartFight())

    def next_input(self):
        rng, state = self.rng, self.fight.state
        if state.figures and rng.random() < self.meddling * (2 if self.fight.question else 1):
            return partial(Fight.do, command=self._meddle())
        if self.fight.question:
            return self.answer()
        if len(turns.sides_standing(state)) < 2:
            command = self._newcomer(rng.choice(["Blue", "Red"]))
        elif state.phase != "fighting":
            command = turns.StartFight()
        else:
            command = self._play() if state.actor else EndTurn()
        return partial(Fight.do, command=command, dice=rng.choice([None] * 8 + [3, 18]))

    def answer(self):
        """One that the open question says is allowed, so it must never be refused."""
        rng, question = self.rng, self.fight.question
        if not isinstance(question, Choose):
            # Criticals are where the rare paths are.
            extremes = [3, 4, 17, 18] if isinstance(question, Check) else [question.dice.highest]
            return partial(Fight.roll, dice=rng.choice(extremes) if rng.random() < 0.2 else None)
        extras = tuple(e.id for e in question.extras if not e.reason and rng.random() < 0.3)
        option = rng.choice([o for o in question.with_extras(extras).options if not o.reason])
        hexes = (rng.choice(option.hexes),) if option.hexes else ()
        if option.needs == "hexes":
            hexes = tuple(rng.sample(NEAR_THE_MIDDLE, 15))
        if question.key == "suppression":
            shooter = self.fight.state[question.figure]
            hexes = (shooter.hex.neighbor(shooter.facing),)
        text = "the bell rings" if option.needs == "text" else ""
        choice = Choice(option=option.id, extras=extras, hexes=hexes, text=text)
        return partial(Fight.choose, choice=choice)

    def _newcomer(self, side):
        rng = self.rng
        sheet = rng.choice(SHOOTERS if rng.random() < 0.35 else list(stock_fighters().values()))
        sheet = rng.choice(BRAWLERS) if rng.random() < 0.3 else sheet
        return AddFigure(
            sheet=sheet.but(skills={"Acrobatics": 12, **sheet.skills}),
            hex=rng.choice(NEAR_THE_MIDDLE),
            side=side,
            player_rolls=rng.random() < 0.6,
            defends_itself=rng.random() < 0.2,
        )

    def _play(self):
        rng, game = self.rng, game_of(self.fight.state)
        actor, turn, urge = game.state.actor, game.turn, rng.random()
        if urge < (0.25 if in_close_combat_or_hold(actor) else 0.1):
            figure = rng.choice([actor, rng.choice(list(game.state.figures.values()))])
            if actions := [a for a in ACTIONS.all(game, figure) if not a.reason]:
                return rng.choice(actions).command
        if urge < 0.3:
            return Move(
                waypoints=rng.sample(actor.hex.within(3), rng.choice([0, 1, 1, 1, 2])),
                gait=rng.choice(list(Gait)),
                facing=rng.choice([None, None, rng.randrange(6)]),
            )
        if turn.maneuver is None and urge < 0.6:
            fitting = [m for m in maneuvers(game) if not why_not_allowed(game, m)]
            fitting += [m for m in fitting if m.id == "wait" or m.variant == "Sweep"] * 4
            if fitting:
                maneuver = rng.choice(fitting)
                choices = [o.id for o in choices_for(game, maneuver) if not o.reason]
                return ChooseManeuver(maneuver=maneuver.id, choice=rng.choice(choices or [""]))
        return (self._attack(game) if turn.blows or not turn.maneuver else None) or EndTurn()

    def _attack(self, game):
        rng, actor = self.rng, game.state.actor
        foes = sorted(game.state.foes_of(actor), key=lambda foe: foe.hex.distance(actor.hex))
        if not foes:
            return None
        foe = rng.choice(foes[:2])
        command = Attack(
            foe=foe.id,
            location=rng.choice(["torso", "random", rng.choice(locations(game, foe)).id]),
            weapon=rng.choice([None] * 5 + [rng.choice(actor.sheet.weapons).id]),
            mode=rng.choice([None] * 8 + [1, 2]),
            at=rng.choice([None, rng.choice(NEAR_THE_MIDDLE)]),
        )
        if rng.random() < 0.4:
            open_to = [t for t in TECHNIQUES.values() if any(t.arms(actor, foe))]
            likely = [t for t in open_to if t.rare or t.id == "grapple"] * 3
            technique = rng.choice(open_to + likely).id
            part = rng.choice(["torso", "neck", command.location])
            command = Attack(foe=foe.id, technique=technique, location=part)
        try:
            opening = AttackPlanner(game, command).best()
        except Refused:
            return None
        if opening.refusal:
            return None
        offered = attack_options(game, opening.strike)
        options = {
            option.id: rng.randint(1, max(1, len(option.levels)))
            for option in offered
            if not option.reason and rng.random() < 0.3
        }
        if "rapid-strike" in options and rng.random() < 0.3:
            options["flurry-of-blows"] = 1
        return command.but(maneuver=opening.strike.maneuver.id, options=options)

    def _meddle(self):
        rng, state, question = self.rng, self.fight.state, self.fight.question
        # Those whom the open question is about are where an edit hurts most.
        likely = [state.turn and state.turn.figure, question and question.figure] * 3
        figure = state[rng.choice([*state.figures, *filter(None, likely)])]
        at, on = rng.choice(NEAR_THE_MIDDLE), {"figure": figure.id}
        a, b = ((rng.uniform(-3, 3), rng.uniform(-3, 3)) for _ in range(2))
        location = rng.choice(EDITIONS[self.edition].locations).id
        return rng.choice(
            [
                SetRules(rules=random_rules(rng, self.edition)),
                Remark(text="A dog barks."),
                self._newcomer(rng.choice(["Blue", "Red", "Green"])),
                setup.RemoveFigure(**on),
                setup.RestoreFigure(figure=rng.choice([*state.removed] or [figure.id])),
                setup.Reposition(places={figure.id: at}),
                setup.Face(**on, facing=rng.randrange(6)),
                setup.Paint(hexes=at.within(rng.randrange(2)), terrain=rng.choice(list(Terrain))),
                edit_map.Build(walls=[Wall(a=a, b=b, kind=rng.choice(list(WallKind)))]),
                edit_map.SwingDoor(door=rng.choice([0, *state.battlefield.walls])),
                edit_map.SetElevation(hexes=at.within(rng.randrange(2)), feet=rng.randint(-4, 7)),
                edit_map.SetDarkness(hexes=at.within(1), level=rng.choice([0, 3, 10])),
                overrides.Retag(**on, player_rolls=rng.random() < 0.7),
                overrides.Retag(**on, side=rng.choice(["Blue", "Red"])),
                overrides.SetPosture(**on, posture=rng.choice(list(Posture))),
                overrides.SetPoints(**on, hp=rng.randint(-12, 20), fp=rng.randint(-2, 12)),
                overrides.Hurt(
                    **on,
                    dice=Dice(rng.randrange(3), 1),
                    type=rng.choice([None, *DAMAGE_TYPES]),
                    location=rng.choice([location, "random"]),
                ),
                Afflict(
                    **on,
                    condition=rng.choice([*BUILT_IN_CONDITIONS, "blinded"]),
                    location=location,
                    attack=-2,
                    seconds=rng.randrange(3),
                ),
                *[rng.choice([each for _, each in condition_removals(figure)] or [Relieve(**on)])]
                * 2,
                overrides.Equip(
                    **on,
                    weapon=rng.choice(figure.sheet.weapons).id,
                    place=rng.choice(list(overrides.PLACES)),
                ),
                SetGuard(**on, area=rng.choice(list(AREAS)), bonus=rng.choice([0, 2, 4])),
                LayArea(
                    shape=rng.choice(["blast", "radius", "cone"]),
                    at=at,
                    toward=figure.hex,
                    radius=2,
                    damage=Damage(dice=Dice(1), type="cr", fragments=rng.choice([None, Dice(1)])),
                ),
                turn_order.ActNow(**on),
                turn_order.Skip(**on),
                turn_order.Reorder(order=rng.sample(state.order, len(state.order))),
                rng.choice([turns.EndFight(), Surprise(), Surprise(side=figure.side)]),
            ]
        )
