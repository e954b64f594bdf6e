"""Dice moved by hand in front of an umpire."""

from dataclasses import replace
from itertools import count

from rules.scene import Scene, SeenDie
from rules.umpire import Choice, Umpire

OPEN_TABLE = (0.5, 0.75)


class Table:
    def __init__(self, referee, game, moves=()):
        self.umpire = Umpire.resume(referee, game, moves)
        self.dice, self.tracks = [], count(1)

    @property
    def game(self):
        return self.umpire.position.game

    @property
    def asked(self):
        return [question.text for question in self.umpire.questions]

    def show(self, **details):
        self.umpire.see(Scene(0, tuple(self.dice), **details))
        self.dice = [replace(die, motion="untouched") for die in self.dice]
        return self

    def add(self, faces, motion="tumbled", at=OPEN_TABLE, **looks):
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

    def pick_up(self, faces):
        gone = self.newest(faces)
        self.dice = [die for die in self.dice if die not in gone]
        return self

    def move(self, faces, to, motion="carried", **changes):
        moved = self.newest(faces)
        changes |= {"motion": motion, "centre_xy": to}
        self.dice = [replace(die, **changes) if die in moved else die for die in self.dice]
        return self

    def answer(self, label, face=None):
        question = self.umpire.questions[0]
        assert Choice(label, face) in question.choices
        self.umpire.answer(question, Choice(label, face))
