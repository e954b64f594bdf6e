"""Records the dice that land, and remembers which dice lie in view."""

from dataclasses import replace
from typing import ClassVar, TypeAlias

from rules.free_roll.game import MOST_DICE, Game, Roll
from rules.ruling import Held, Position, Ruling, held, split
from rules.scene import Scene

At: TypeAlias = Position[Game]


def lying(at: At) -> list[Held]:
    """The dice of the last scene that had any, or else of the last throw entered."""
    return list(at.memory or (at.made[-1].dice if at.made else ()))


class Referee:
    faces_stand: ClassVar[bool] = False

    def judge(self, position: At, scene: Scene) -> Ruling[Game]:
        knocked = set(held(die for die in scene.dice if die.motion == "knocked"))
        over = {track for track, _ in knocked - set(lying(position))}
        landed = held(d for d in scene.dice if d.motion in ("tumbled", "placed") or d.track in over)
        if landed:
            faces, tracks = split(landed[:MOST_DICE])
            position = position.push(Roll(faces), tracks)
        return Ruling.plain(self.as_it_lies(position, scene))

    def enter(self, position: At, move: Roll) -> At:
        return replace(position.push(move, split(position.unseen(move.faces))[1]), memory=None)

    def play(self, position: At, move: Roll, scene: Scene) -> Ruling[Game]:
        return Ruling.plain(self.enter(position, move))

    def as_it_lies(self, position: At, scene: Scene) -> At:
        return replace(position, memory=held(scene.dice + scene.covered) or position.memory)

    def dealt(self, position: At) -> At:
        return position

    def spent_tracks(self, position: At) -> set[int]:
        """So that a doubt about a die is dropped once the next throw has replaced it."""
        shown = {track for track, _ in lying(position)}
        return {track for made in position.made for track in made.tracks} - shown
