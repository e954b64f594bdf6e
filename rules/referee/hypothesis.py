"""One account of what has happened at the table, and how likely it is."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple, Never

from rules.interface import THROWN, Layout, Move, Place, Put
from rules.referee.colours import Colours
from rules.referee.doubts import Doubt
from rules.referee.position import Die, Position
from rules.referee.rates import Tally, log_rate
from rules.referee.seats import Seats
from rules.referee.tracks import Observation, Track

NONE: Mapping[int, Never] = MappingProxyType({})


class Thrower(NamedTuple):
    turn: int
    seat: int  # whose arm it was, which may have thrown for another
    astray: tuple[float, ...] = ()  # the odds that the game is out by one seat, by two, ...
    in_step: int = 0  # the latest turn that the arms bore out


class Hypothesis(NamedTuple):
    position: Position
    log_prob: float = 0
    tally: Tally = MappingProxyType({})
    moved: Mapping[int, tuple[int, ...]] = NONE  # by a die's id, its tracks since it was thrown
    loose: frozenset[int] = frozenset()  # tracks of dice that are in no move
    thrown_in: int = 0  # the scene of the latest throw
    idle_throws: int = 0  # since then
    seats: Seats = Seats()
    thrower: Thrower = Thrower(-1, 0)
    colours: Colours = NONE
    doubts: tuple[Doubt, ...] = ()  # on rivals that the table can no longer tell from this
    shown: int = 0  # how many of the last moves stand only while the table shows them
    undone: frozenset[Move] = frozenset()  # by a person, so not to be shown again

    def track(self, die: Die) -> int:
        """Its latest. Negative if the camera has never seen it."""
        return self.moved[die.id][-1] if die.id in self.moved else die.id

    def tracks(self, die: Die) -> tuple[int, ...]:
        """From the one that it was thrown as."""
        return die.id, *self.moved.get(die.id, ())

    def trail(self, die: Die, seen: Observation) -> list[Track]:
        return [seen.tracks[n] for n in self.tracks(die) if n in seen.tracks]

    def in_play(self, layout: Layout) -> Iterator[tuple[Place, Die]]:
        """The dice that the camera may see."""
        for place, dice in self.position.places.items():
            if dice and layout.shows(place):
                yield from ((place, die) for die in dice)

    def held(self, layout: Layout) -> set[int]:
        """The tracks that have a part to play."""
        return {self.track(die) for _, die in self.in_play(layout)}

    def all_gone(self, seen: Observation) -> bool:
        """Whether none of its dice is left on the table."""
        return self.held(seen.layout).isdisjoint(seen.present)

    def weighed(self, log_likelihood: float) -> "Hypothesis":
        return self._replace(log_prob=self.log_prob + log_likelihood) if log_likelihood else self

    def assuming(self, event: str, dice: int = 1) -> "Hypothesis":
        return self.noting(event, log_rate(event, self.tally, dice)) if dice > 0 else self

    def as_is_usual(self, way: str) -> "Hypothesis":
        """Here, against what is usual anywhere, which the tracker has allowed for."""
        return self.noting(way, log_rate(way, self.tally) - log_rate(way, {}))

    def noting(self, event: str, log_likelihood: float = 0) -> "Hypothesis":
        tally = {**self.tally, event: self.tally.get(event, 0) + 1}
        return self._replace(log_prob=self.log_prob + log_likelihood, tally=tally)

    def at(self, position: Position) -> "Hypothesis":
        return self._replace(position=position)

    def linking(self, die: Die, track: int) -> "Hypothesis":
        moved = {**self.moved, die.id: (*self.moved.get(die.id, ()), track)}
        return self._replace(moved=moved, loose=self.loose - {track})

    def doubting(self, doubt: Doubt) -> "Hypothesis":
        return self._replace(doubts=(*(d for d in self.doubts if d.id != doubt.id), doubt))

    def unshown(self) -> "Hypothesis":
        """As it was after the latest throw, card or tap, since which any choice is still open."""
        if not self.shown:
            return self
        position = self.position.back_to(self.position.length - self.shown)[0]
        return self._replace(position=position, shown=0)

    @property
    def state(self) -> object:
        """Equal for hypotheses that no later scene or tap can tell apart, or make agree."""
        game, places = self.position.game, self.position.places
        dice = frozenset(
            (place, tuple(sorted([(max(0, self.track(die)), die.face) for die in dice])))
            for place, dice in places.items()
            if dice and (game.mid_turn or place != THROWN)
        )
        choices = []
        for before, tracked in self.position.history():
            if before.game.turn != game.turn:
                break
            choices += [tracked.gist] * isinstance(tracked.move, Put)
        ahead = game.seat, game.finished, *game.due(), game.throws_left, game.pending
        return dice, *choices, *ahead, self.loose
