"""People playing Rollacka."""

from contextlib import suppress

from rules.errors import IllegalMoveError
from rules.rollacka import Game, Keep, Roll
from rules.rollacka.referee import Referee
from rules.rollacka.throws import Aside
from rules.umpire import Umpire
from tests.rules.pencil import DICE, pencil_total
from tests.simulation.table import NAMES, VOID, Table, differences

WAYS = ["in-view", "zone", "out-of-view"]
MISHAPS = [
    "knocked",
    "change of mind",
    "aside thrown again",
    "too many",
    "too few",
    "fallen",
    "late",
    "tilted",
    "same faces",
    "resting hand",
    "fidgeting",
    "camera bumped",
    "missed throw",
]


class Rollacka(Table):
    def __init__(self, seed, way=None, **conditions):
        super().__init__(seed, **{"mishaps": MISHAPS} | conditions)
        self.way = way or WAYS[seed % len(WAYS)]
        self.players = NAMES[: self.rng.choice([2, 2, 3, 4])]
        self.leaves_spares, self.slides = self.rng.random() < 0.5, self.rng.random()
        self.umpire = Umpire.resume(Referee(Aside(self.way)), Game.start(self.players), [])
        self.turns, self.aside, self.roll = [], [], []

    def play(self):
        self.throw_for_numbers()
        for dice in DICE:
            for _ in self.players:
                self.take_turn(dice)
        self.clear()
        self.answer(always=True)
        if self.way == "out-of-view" and not any(die.visible for die in self.last_throw):
            self.enter_last_throw()  # no later throw can show the referee that it missed this one
        if roll := self.umpire.position.game.roll:
            self.troubles["pressed Done"] += 1
            self.umpire.play(Keep(roll))
        seats = len(self.players)
        return self.outcome(
            [pencil_total(self.turns[s::seats], self.numbers) for s in range(seats)]
        )

    # What people do

    def throw_for_numbers(self):
        self.numbers = ()
        self.roll = self.toss(2)
        while self.roll[0].face == self.roll[1].face:
            self.show(VOID)
            self.pick_up(self.roll[1:])
            self.roll[1:] = self.toss(1)
        self.show()
        self.numbers, self.roll = tuple(die.face for die in self.roll), []
        self.clear()

    def take_turn(self, dice):
        self.between_turns(dice)
        while len(self.aside) < dice:
            self.throw(dice - len(self.aside))
            kept = self.choose()
            if len(kept) == len(self.roll):
                self.aside += kept
            else:
                self.set_aside(kept)
        self.turns.append([die.face for die in self.aside])
        self.last_throw, self.aside, self.roll = self.roll, [], []

    def between_turns(self, dice):
        spares = self.dice[: 8 - dice] if self.leaves_spares and self.way == "in-view" else []
        self.pick_up([die for die in self.dice if die not in spares])
        if self.rng.random() < 0.6:
            self.show()
        if self.turns and not self.dice and dice > 3 and self.happens("fidgeting"):
            self.clear()
            self.void_throw(self.rng.randint(1, dice - 3))
        if dice < 8 and not self.dice and self.happens("too many"):
            self.void_throw(dice + 1)

    def throw(self, dice):
        if dice > 1 and self.happens("too few"):
            self.void_throw(dice - 1)
        settled = [die for die in self.aside if die not in self.roll]
        if settled and self.way != "out-of-view" and self.happens("aside thrown again"):
            self.throw_an_aside_die(self.rng.choice(settled), dice)
        before = [die.face for die in self.roll]
        same = len(before) >= dice and self.happens("same faces")
        self.roll = self.toss(dice, before if same else None)
        if self.aside and self.way != "out-of-view" and self.happens("knocked"):
            die = self.rng.choice(self.aside)
            die.motion, die.read_as = "knocked", self.rng.randint(1, 6)
        if self.happens("missed throw"):
            self.enter_by_hand()
        else:
            self.land(self.roll)

    def choose(self):
        """Like a fair player: the numbers and low dice, and at least the best one."""
        shown = {die.face for die in self.aside + self.roll}
        hopeful = len(self.roll) > 2 or set(self.numbers) <= shown
        limit = self.rng.choice([1, 2] if len(self.roll) > 3 else [2, 3])
        good = [d for d in self.roll if d.face <= limit or (hopeful and d.face in self.numbers)]
        return good or [min(self.roll, key=lambda die: die.face)]

    def set_aside(self, kept):
        rest = [die for die in self.roll if die not in kept]
        if self.way != "out-of-view" and self.happens("change of mind"):
            for y in (0.1, 0.6):
                self.carry(rest[0], (0.5, y))
                self.show()
        if self.way == "out-of-view":
            self.pick_up(kept)
            self.show()
        elif self.way == "zone" or self.rng.random() < self.slides:
            for die in kept:
                self.carry(die, (0.5, 0.1))
        self.pick_up(rest)
        if self.rng.random() < 0.6:
            self.show()
        self.aside += kept

    def throw_an_aside_die(self, die, dice):
        self.pick_up([die])
        self.void_throw(dice + 1)
        die.track, die.motion, die.read_as = next(self.tracks), "placed", die.face
        die.sure = die.visible = True
        self.dice.append(die)
        self.show()

    def enter_by_hand(self):
        """The camera saw nothing of a throw; the players notice, and tap it in."""
        for die in self.roll:
            die.motion = "placed"  # as it will seem when the camera does notice them
        self.answer(always=True)
        game = self.umpire.position.game
        kept = [die.face for die in self.aside[len(game.aside) :]] or game.roll
        with suppress(IllegalMoveError):
            if game.roll:
                self.umpire.play(Keep(tuple(kept)))
            self.umpire.play(Roll(tuple(die.face for die in self.roll)))

    def enter_last_throw(self):
        game, faces = self.umpire.position.game, tuple(die.face for die in self.last_throw)
        kept = tuple(self.turns[-1][len(game.aside) : -len(faces)])
        with suppress(IllegalMoveError):
            for move in (Keep(kept), Roll(faces), Keep(faces)):
                self.umpire.play(move)

    # What is true

    def truth(self):
        return list(self.turns), [die.face for die in self.aside + self.roll]

    def untruth(self, game, truth):
        turns, turn = truth
        played = sum(len(card.turns) for card in game.cards)
        last = game.cards[(played - 1) % len(game.cards)].turns[-1].boxes if played else ()
        ended = differences([box.face for box in last], turns[-1] if turns else [])
        return played != len(turns), ended + differences(game.aside + game.roll, turn)
