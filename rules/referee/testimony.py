"""What a person's answer says of one move. The scenes since are judged again in its light."""

from typing import NamedTuple

from rules.dice import UNKNOWN, without
from rules.errors import IllegalMoveError
from rules.interface import Chance, DiceMove, Move, faces_in
from rules.phrases import _
from rules.referee.doubts import Choice, Doubt
from rules.referee.position import MoveId, Position, TrackedMove

MISFIT = _("that does not fit what was played since; mend it on the timeline")


class Testimony(NamedTuple):
    after: MoveId  # the move before the one in question
    moves: tuple[Move, ...] = ()  # it was one of these
    tracks: frozenset[int] = frozenset()  # or else these were no throw
    whole: bool = False  # unless they were the whole of it

    @classmethod
    def of(cls, position: Position, doubt: Doubt, choice: Choice) -> "Testimony":
        before, (move, *_) = position.back_to(doubt.start)
        after = before.last.id if before.last else ()
        if doubt.die is not None and choice.face:
            dice = [*move.shown]
            dice[doubt.die] = dice[doubt.die]._replace(face=choice.face)
            return cls(after, (move.with_dice(dice).gist,))
        if doubt.die is not None:
            return cls(after, (), frozenset(id_ for id_ in move.dice if id_ > 0), whole=True)
        accounts = doubt.meant_by(choice)
        if doubt.passes_over(accounts[0]):
            return cls(after, (), frozenset(id_ for id_ in doubt.tracks if id_ > 0))
        if not accounts[0].moves:
            later = (t for t in position.back_to(doubt.start)[1] if isinstance(t.move, Chance))
            return cls(after, (), frozenset(next(later, move).dice))
        return cls(after, tuple(move for account in accounts for move in account.moves[:1]))

    def heeded(self, position: Position) -> Position:
        """With any unseen die that it names. Raises if the position says otherwise."""
        for before, tracked in position.history():
            if tracked.id <= self.after:
                break
            if isinstance(tracked.move, Chance) and not self.tracks.isdisjoint(tracked.dice):
                if not self.whole or min(tracked.dice) < 0:
                    raise IllegalMoveError(MISFIT)
            elif self.moves and self._follows(before):
                return self._filled_in(position, tracked)
        return position

    def vouched(self, position: Position) -> Position:
        """With its move made final. Raises if the position has not come to that move."""
        position = self.heeded(position)
        if not self.moves:
            return position
        for before, _tracked in position.history():
            if self._follows(before):
                return position.vouching_for(before.length)
        raise IllegalMoveError(MISFIT)

    def _follows(self, position: Position) -> bool:
        return (position.last.id if position.last else ()) == self.after

    def _filled_in(self, position: Position, tracked: TrackedMove) -> Position:
        made = tracked.gist
        if made in self.moves:
            return position
        blanks = [die.id for die in tracked.shown if not die.face and isinstance(made, Chance)]
        for move in self.moves:
            if isinstance(move, DiceMove) and move.showing(faces_in(made)) == made:
                new = without([face for face in move.faces if face != UNKNOWN], faces_in(made))
                if len(move.faces) == len(tracked.dice) and len(new) <= len(blanks):
                    for id_, face in zip(blanks, new, strict=False):
                        position = position.rereading(id_, face, by_a_person=True)
                    return position
        raise IllegalMoveError(MISFIT)
