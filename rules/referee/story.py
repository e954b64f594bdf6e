"""One account of what has happened at the table, and what it costs to believe it."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple, Never

from rules.interface import Layout, Move, Place
from rules.referee.colours import Colours
from rules.referee.doubts import Doubt
from rules.referee.mishaps import Mishap
from rules.referee.position import Die, Position

NONE: Mapping[int, Never] = MappingProxyType({})


class Story(NamedTuple):
    position: Position
    cost: float = 0
    new_tracks: Mapping[int, int] = NONE  # by id, of dice that the tracker lost and found again
    loose: frozenset[int] = frozenset()  # tracks that were thrown, but are in no move
    paid_for: frozenset[int] = frozenset()  # tracks that are astray or missing, which cost once
    hidden: frozenset[int] = frozenset()  # tracks with no part to play, covered at the last throw
    colours: Colours = NONE
    doubts: tuple[Doubt, ...] = ()  # on rivals that the table can no longer tell from this
    passed_up: frozenset[Move] = frozenset()  # scoring moves that the table has shown in vain
    leaves_spares: bool = False
    uncounted: int = 0  # throws in a row
    mishap: tuple[int, str] = (0, "")  # the latest: its scene's number, and its reason

    def track(self, die: Die) -> int:
        return self.new_tracks.get(die.id, die.id)

    def on_show(self, layout: Layout) -> Iterator[tuple[Place, Die]]:
        """The dice that the camera should see."""
        for place, dice in self.position.places.items():
            if dice and layout.shows(place):
                yield from ((place, die) for die in dice)

    def held(self, layout: Layout) -> set[int]:
        """The tracks that have a part to play."""
        places, moved = self.position.places, self.new_tracks
        return {moved.get(d.id, d.id) for p in places if layout.shows(p) for d in places[p]}

    def paying(self, cost: float) -> "Story":
        return self._replace(cost=self.cost + cost) if cost else self

    def assuming(self, mishap: Mishap, scene: int, dice: int = 1) -> "Story":
        if dice < 1:
            return self
        noted = (scene, mishap.reason) if mishap.reason else self.mishap
        return self._replace(cost=self.cost + mishap.times(dice), mishap=noted)

    def at(self, position: Position) -> "Story":
        return self._replace(position=position)

    def linking(self, die: Die, track: int) -> "Story":
        moved = {**self.new_tracks, die.id: track}
        return self._replace(new_tracks=moved, loose=self.loose - {track})

    @property
    def outlook(self) -> object:
        """Equal for stories that no later scene can tell apart."""
        game, places = self.position.game, self.position.places
        dice = frozenset(
            (place, tuple(sorted([(max(0, self.track(die)), die.face) for die in dice])))
            for place, dice in places.items()
            if dice
        )
        return dice, game.seat, game.finished, tuple(game.due()), game.throws_left, self.loose
