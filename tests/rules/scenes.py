"""Dice moved by hand in front of the referee."""

from dataclasses import replace
from itertools import count

from rules.referee import Referee, Scene, SeenDie
from rules.referee.seats import Arm

OPEN_TABLE = (0.5, 0.75)
THROWN = {"tumbled": 0.99, "placed": 0.2, "found": 0.5, "knocked": 0.05, "carried": 0.01}


def unsure(face, other):
    chances = {face: 0.55, other: 0.4}
    return {"sure": False, "probabilities": tuple(chances.get(n, 0.01) for n in range(1, 7))}


class Table:
    def __init__(self, setup, moves=(), habits=None):
        self.referee = Referee.resume(setup, [(move, True) for move in moves], habits=habits)
        self.dice, self.tracks = [], count(1)
        self.time, self.arm = 0, None

    @property
    def game(self):
        return self.referee.game

    @property
    def doubts(self):
        return [doubt.text for doubt in self.referee.doubts]

    @property
    def asked(self):
        return self.referee.question and self.referee.question.text

    def show(self, **details):
        self.time += 1
        self.see(Scene(self.time, tuple(self.dice), arm=self.arm, **details))
        self.dice = [replace(die, motion="untouched", thrown=0, was=()) for die in self.dice]
        return self

    def see(self, scene):
        self.referee = self.referee.see(scene)

    def by(self, bearing):
        """The arm that brings the next dice comes from there."""
        self.arm = Arm(bearing)
        return self

    def wait(self, seconds):
        self.time += seconds
        return self

    def add(self, faces, motion="tumbled", at=OPEN_TABLE, **looks):
        looks = {"thrown": THROWN.get(motion, 0)} | looks
        for face in map(int, faces):
            self.dice.append(SeenDie(next(self.tracks), face, motion, centre_xy=at, **looks))
        return self

    def throw(self, faces, motion="tumbled", **looks):
        return self.add(faces, motion, **looks).show()

    def newest(self, faces):
        left, found = self.dice[::-1], []
        for face in map(int, faces):
            found.append(next(die for die in left if die.face == face and die not in found))
        return found

    def leave(self, faces):
        """Picks up all but these."""
        self.dice = self.newest(faces)[::-1]
        return self

    def clear(self):
        return self.leave("").show()

    def pick_up(self, faces):
        gone = self.newest(faces)
        self.dice = [die for die in self.dice if die not in gone]
        return self

    def move(self, faces, to, motion="carried", **changes):
        moved = self.newest(faces)
        changes = {"motion": motion, "centre_xy": to, "thrown": THROWN.get(motion, 0)} | changes
        for die in moved:
            was = die.was or ((die.track, 1 - changes["thrown"]),)
            self.dice[self.dice.index(die)] = replace(
                die, track=next(self.tracks), was=was, **changes
            )
        return self

    def tell(self, word, *what):
        self.referee = getattr(self.referee, word)(*what)
        return self

    def answer(self, label, face=None, about=""):
        doubts = filter(None, [self.referee.question, *self.referee.doubts])
        doubt = next(doubt for doubt in doubts if doubt.text.startswith(about))
        fitting = (c for c in doubt.choices if c.label.startswith(label) and c.face == face)
        choice = min(fitting, key=lambda choice: len(choice.label))
        return self.tell("answer", doubt.id, choice)
