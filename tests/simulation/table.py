"""Dice on a table, as scenes from an imperfect camera, and players who answer truthfully.

The truth is kept here and in each game's players, and owes nothing to the referees. A bad reading
is either a die that is not seen at all, or a wrong face that the camera is unsure of.
"""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from math import dist

from rules.errors import IllegalMoveError
from rules.ruling import DID_NOT_COUNT
from rules.scene import Scene, SeenDie
from rules.umpire import MISSING_DIE, Choice

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
VOID, WAIT = "the throw did not count", "the table will settle it"
STUCK_AFTER = 10  # throws in a row that lead to no move
TROUBLED = {"bad_readings": 0.01, "mishap_rate": 0.005}  # per die, and per chance of each mishap
ANSWER_LATER = 0.4  # the chance that a question waits through one more scene


@dataclass(eq=False)
class Die:
    track: int
    face: int
    read_as: int
    xy: tuple
    tint: tuple
    motion: str = "tumbled"
    sure: bool = True
    visible: bool = True


@dataclass
class Outcome:
    right: bool
    stuck: bool
    questions: int
    troubles: Counter


def differences(first, second):
    return ((Counter(first) - Counter(second)) + (Counter(second) - Counter(first))).total()


class Table:
    """A game adds `umpire`, `roll`, `play`, `truth` and `untruth`."""

    def __init__(self, seed, mishaps, mishap_rate=0.0, bad_readings=0.0):
        self.rng = random.Random(seed)
        self.mishaps, self.mishap_rate, self.bad_readings = mishaps, mishap_rate, bad_readings
        self.tracks, self.time, self.dice, self.tint = count(1), 0, [], (0, 0, 0)
        self.truth_at, self.roll_at, self.unseen_at, self.faces = {}, {}, {}, {}
        self.asked, self.troubles = set(), Counter()
        self.at_odds = False  # no answer to a question was true
        self.moves, self.gap, self.longest_gap = 0, 0, 0  # in throws with no new move

    def outcome(self, totals):
        self.answer(always=True)
        game = self.umpire.position.game
        right = game.finished and list(game.totals.values()) == totals
        return Outcome(right, self.longest_gap > STUCK_AFTER, len(self.asked), self.troubles)

    def happens(self, mishap):
        if mishap in self.mishaps and self.rng.random() < self.mishap_rate:
            self.troubles[mishap] += 1
            return True
        return False

    def toss(self, dice, faces=None, motion="tumbled"):
        thrown = []
        for face in faces[:dice] if faces else self.rng.choices(range(1, 7), k=dice):
            tint = tuple(part + self.rng.gauss(0, 0.04) for part in self.tint)
            die = Die(next(self.tracks), face, face, (self.rng.random(), 0.75), tint, motion)
            self.faces[die.track] = face
            if self.rng.random() < self.bad_readings:
                self.troubles["bad reading"] += 1
                if self.rng.random() < 0.5:
                    die.visible = False
                else:
                    die.read_as = self.rng.choice([f for f in range(1, 7) if f != face])
                    die.sure = False
            thrown.append(die)
        self.dice += thrown
        return thrown

    def land(self, roll):
        """Shows a throw, with whatever befalls it."""
        odd, missed = roll[-1], [die for die in roll if not die.visible]
        self.unseen_at |= dict.fromkeys((die.track for die in roll), missed)
        if odd.visible and len(roll) > 1 and self.happens("late"):
            odd.visible = False
            self.show(WAIT)
            odd.visible, odd.motion = True, "tumbled"
        elif len(roll) > 1 and ((fell := self.happens("fallen")) or self.happens("tilted")):
            odd.visible, odd.sure = not fell, False
            self.show(WAIT if fell else None)
            self.pick_up([odd])
            roll[-1:] = self.toss(1)
            missed[:] = [die for die in roll if not die.visible]
            self.unseen_at[roll[-1].track] = missed
        self.show()
        self.keep_up()
        if self.happens("resting hand"):
            self.show(covered=self.rng.sample(self.dice, self.rng.randint(1, len(self.dice))))
        if self.happens("camera bumped"):
            for die in self.dice:
                die.motion = "knocked"
            self.show()

    def keep_up(self):
        """Players who could not answer truly press "Go on from the table" at their next throw."""
        if self.at_odds:
            self.asked.add(f"go on at {self.time}")
            with suppress(IllegalMoveError):
                self.umpire.go_on()
                self.at_odds = False
        position = self.umpire.position
        followed = len(position.made) != self.moves or position.game.finished
        self.moves, self.gap = len(position.made), 0 if followed else self.gap + 1
        self.longest_gap = max(self.longest_gap, self.gap)

    def void_throw(self, dice):
        thrown = self.toss(dice)
        self.show(VOID)
        self.pick_up(thrown)
        self.show()

    def carry(self, die, xy):
        die.xy = xy
        if die.motion == "untouched":
            die.motion = "carried" if die.visible else "placed"
            die.visible = True  # it gets a fresh look

    def pick_up(self, dice):
        self.dice = [die for die in self.dice if die not in dice]

    def clear(self):
        self.dice = []
        self.show()

    def show(self, truth=None, covered=()):
        def seen(dice):
            return tuple(
                SeenDie(d.track, d.read_as, d.motion, d.sure, (), d.xy, 0.03, tint=d.tint)
                for d in dice
                if d.visible
            )

        self.time += 1
        self.truth_at[self.time] = truth or self.truth()
        self.roll_at[self.time] = [die for die in self.roll if die.motion == "tumbled"]
        new = [die for die in self.dice if die.motion in ("tumbled", "placed")]
        for die in new:
            alike = [other for other in new if dist(other.tint, die.tint) < 0.5]
            self.unseen_at.setdefault(die.track, [other for other in alike if not other.visible])
        in_sight = [die for die in self.dice if die not in covered]
        self.umpire.see(Scene(self.time, seen(in_sight), seen(covered)))
        for die in self.dice:
            die.motion = "untouched"
        self.answer()

    def answer(self, always=False):
        for _ in range(100):
            if not (questions := self.umpire.questions):
                return
            question = questions[0]
            self.asked.add(question.id)
            waiting = self.truth_at.get(question.time) == WAIT and question.time == self.time
            if not always and (waiting or self.rng.random() < ANSWER_LATER):
                return
            try:
                self.respond(question)
            except IllegalMoveError:
                self.umpire.restart(self.umpire.position)

    def respond(self, question):
        self.umpire.answer(question, self.truthful(question))

    def truthful(self, question):
        choices = question.choices
        if question.track:
            return next(choice for choice in choices if choice.face == self.faces[question.track])
        truth = self.truth_at[question.time]
        for die in self.unseen_at.get(question.short_beside, []) if truth != VOID else []:
            if self.faces.pop(die.track, None):
                return Choice(MISSING_DIE, die.face)
        if truth in (VOID, WAIT):
            return next((choice for choice in choices if choice.label == DID_NOT_COUNT), choices[0])
        others = [choice for choice in choices if choice.label != MISSING_DIE]
        best = min(others, key=lambda c: self.untruth(self.umpire.outcome(question, c), truth))
        self.at_odds = best.label == DID_NOT_COUNT and bool(self.roll_at[question.time])
        return best
