"""The state of a game, whichever it is."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, ClassVar, Generic, NamedTuple, Self

from typing_extensions import TypeVar

from rules.dice import Faces, check_faces
from rules.errors import IllegalMoveError
from rules.interface.arrangements import (
    Adjust,
    Arrangement,
    Finish,
    Join,
    Leave,
    Pause,
    Rename,
    Reseat,
    Resume,
    Up,
    check_points,
)
from rules.interface.layout import THROWN, Place
from rules.interface.moves import Chance, Move, Put, faces_in
from rules.phrases import _, listed
from rules.players import check_names, name_key, seat_of


class Due(NamedTuple):
    """A move of chance that may come next."""

    move: Chance  # with no faces yet
    dice: int = 0  # how many; 0 if that is not known beforehand
    card: str = ""  # the place at which they will be pictured, if they are not thrown


@dataclass(frozen=True)
class Game(ABC):
    """Each is a frozen dataclass. The members after `lying` need only be given where they apply."""

    most_players: ClassVar[int] = 12  # at once; 0 if nobody is named
    lowest_wins: ClassVar[bool] = False
    between_turns: ClassVar[Mapping[str, Any]] = {}  # the fields of a turn, before it begins
    players: tuple[str, ...]  # by seat, which is theirs for good once the game has begun
    _: KW_ONLY
    turn: int = 0  # how many have ended
    seat: int = 0  # of the player in turn
    table_round: int = 1  # which a latecomer may have to catch up with
    starter: int = 0  # the seat at which each round begins
    left: frozenset[int] = frozenset()  # the seats of those who have gone
    stopped: bool = False  # finished early
    paused: bool = False  # the camera's scenes are not judged
    adjustments: tuple[tuple[int, int], ...] = ()  # a seat, and the points that people gave it

    def push(self, move: Move) -> Self:
        """The game after that move, or an `IllegalMoveError` that names the rule."""
        check_faces(faces_in(move))
        if self.finished and not self.may_follow_the_end(move):
            raise IllegalMoveError(_("the game is over"))
        return self._arrange(move) if isinstance(move, Arrangement) else self.play(move)

    @abstractmethod
    def play(self, move: Move) -> Self:
        """`push`, for the game's own moves."""

    @property
    @abstractmethod
    def scores(self) -> Sequence[int]:
        """By seat, before any adjustment."""

    @property
    @abstractmethod
    def played_out(self) -> bool:
        """Whether its own rules have ended it."""

    @abstractmethod
    def due(self) -> Sequence[Due]: ...

    @abstractmethod
    def lying(self) -> Mapping[Place, Faces]:
        """What should be lying where."""

    def may_follow_the_end(self, move: Move) -> bool:
        return isinstance(move, Adjust)

    def legal_moves(self) -> Sequence[Move]:
        """Those that the player in turn can choose from."""
        return ()

    def scoring_moves(self) -> Sequence[Put]:
        """The legal moves that count as soon as the table shows them, and await no next throw."""
        return ()

    def ending_move(self) -> Move | None:
        """What the Done button plays."""
        return None

    def automatic_move(self) -> Move | None:
        """One that Dicekeeper makes by itself, as part of the move before."""
        return None

    def guess(self) -> Move | None:
        """A sensible move for a choice that waits, and that no camera can see."""
        return None

    @property
    def throws_left(self) -> int | None:
        """In this turn, where the rules limit them."""
        return None

    def surprise(self, move: Move) -> float:
        """The log of the odds against a player choosing that legal move. People play badly too."""
        return 0

    @property
    def standing(self) -> tuple[object, ...]:
        """By seat: what a doubt could change. Most simply, the totals if the turn ended now."""
        ending = self.ending_move()
        return tuple((self.push(ending) if isinstance(ending, Put) else self).totals.values())

    @property
    def pending(self) -> object:
        """What the last turn has left for a tap to settle, which may then tell of its dice."""
        return None

    def moves_to(self, lying: Mapping[Place, Faces]) -> Sequence[Move]:
        """Those that make the game agree with the dice in the zones, when it has lost track."""
        return ()

    def instead_of(self, move: Move, then: Move | None) -> Sequence[Move]:
        """What the player would choose, if an amendment has made that move illegal or senseless."""
        return ()

    @property
    def begun(self) -> bool:
        """Whether anything has been thrown."""
        return self.turn > 0 or self.mid_turn

    @property
    def all_thrown(self) -> bool:
        """Whether no turn is to come, though a choice may still wait."""
        return self.finished

    @property
    def mid_turn(self) -> bool:
        return bool(self.lying().get(THROWN))

    def after_joining(self, seat: int) -> Self:
        """With a place to keep that player's score, unless they are coming back to one."""
        return self

    def after_leaving(self, seat: int) -> Self:
        """Without that player's unfinished turn and dice. The seat is in `left` already."""
        return self.passing_on() if seat == self.seat else self

    def passing_on(self) -> Self:
        """With the next player in turn."""
        return self.turned_to(self.seat_after(self.seat))

    def with_up(self, seat: int) -> Self:
        """With that other player in turn, and any unfinished turn dropped."""
        return self.turned_to(seat)

    def after_adjusting(self) -> Self:
        """With whatever follows from the new totals."""
        return self

    def after_stopping(self) -> Self:
        """Without whatever does not count in a game that is finished early."""
        return self

    @property
    def round(self) -> int:
        """Of the player in turn, from 1."""
        return self.table_round

    def belongs_to(self, move: Move) -> tuple[int, int]:
        """The seat and the round that a legal move scores for, which may be an earlier turn's."""
        return self.seat, self.round

    def turn_of(self, move: Move) -> int:
        """The turn that any move is part of, counted like `turn`. It may have ended."""
        return self.turn

    @property
    def boxed_turns(self) -> Sequence[tuple[int, Faces]] | None:
        """In a game with a sheet of boxes: each turn's seat and last dice, in order."""
        return None

    @property
    def rounds_counted(self) -> int | None:
        """Once it is over, in a game where a round counts only if everyone has played it."""
        return None

    @property
    def cut_short(self) -> bool:
        """Whether its totals are those of less than a whole game."""
        return self.stopped

    @property
    def ranked(self) -> list[int]:
        """The seats whose totals can be compared."""
        return [] if self.stopped and not any(self.totals.values()) else self.present

    # What follows is the same in every game.

    @property
    def totals(self) -> dict[str, int]:
        totals = dict(zip(self.players, self.scores, strict=True))
        for seat, points in self.adjustments:
            totals[self.players[seat]] += points
        return totals

    @property
    def finished(self) -> bool:
        return self.stopped or self.played_out

    @property
    def present(self) -> list[int]:
        return [seat for seat in range(len(self.players)) if seat not in self.left]

    @property
    def player(self) -> str:
        return self.players[self.seat]

    def check_present(self, seat: int) -> None:
        if seat in self.left:
            raise IllegalMoveError(_("{name} has left", name=self.players[seat]))

    def seat_after(self, seat: int) -> int:
        while (seat := (seat + 1) % len(self.players)) in self.left:
            pass
        return seat

    def turned_to(self, seat: int, round_: int = 0) -> Self:
        """The next turn. Unless its round is given, a new one begins as play passes the starter."""
        new, old = ((each - self.starter) % len(self.players) for each in (seat, self.seat))
        round_ = round_ or self.table_round + (new <= old)
        turn = self.turn + 1
        return replace(self, turn=turn, seat=seat, table_round=round_, **self.between_turns)

    @property
    def places(self) -> dict[int, int]:
        """By seat, from 1. Equal totals share a place."""
        totals = {seat: self.totals[self.players[seat]] for seat in self.ranked}
        best_first = sorted(totals.values(), reverse=not self.lowest_wins)
        return {seat: best_first.index(total) + 1 for seat, total in totals.items()}

    @property
    def winners(self) -> list[str]:
        places = self.places if self.finished else {}
        return [self.players[seat] for seat, place in places.items() if place == 1]

    @property
    def verdict(self) -> str:
        if self.winners[1:]:
            return _("{names} share the win", names=listed(self.winners))
        return _("{name} wins", name=self.winners[0]) if self.winners else _("Nobody wins")

    @property
    def grounds(self) -> str:
        """For the verdict."""
        if not self.winners:
            return _("The game ended before any score counted")
        total = self.totals[self.winners[0]]
        return (
            _("Lowest total: {total}", total=total)
            if self.lowest_wins
            else _("Highest total: {total}", total=total)
        )

    def describe(self, move: Move) -> str:
        return move.fill(move.wording, self.player)

    def _arrange(self, move: Arrangement) -> Self:
        match move:
            case Pause() | Resume():
                return replace(self, paused=isinstance(move, Pause))
            case _ if not self.most_players:
                raise IllegalMoveError(_("this game has no players, and no end"))
            case Up() | Adjust():
                return self._overrule(move, seat_of(self.players, move.player))
            case Join(name):
                return self._join(name)
            case Leave(name):
                return self._leave(seat_of(self.players, name))
            case Rename(number, name):
                names = list(self.players)
                names[self._numbered(number)] = name
                check_names(names, 1, len(names))
                return replace(self, players=tuple(names))
            case Reseat(number, name):
                return self._reseat(seat_of(self.players, name), self._numbered(number))
        assert isinstance(move, Finish)
        return replace(self, stopped=True, paused=False).after_stopping()

    def _overrule(self, move: Up | Adjust, seat: int) -> Self:
        if isinstance(move, Adjust):
            check_points(move.points)
            adjustments = (*self.adjustments, (seat, move.points))
            return replace(self, adjustments=adjustments).after_adjusting()
        self.check_present(seat)
        return self if seat == self.seat else self.with_up(seat)

    def _join(self, name: str) -> Self:
        if self.mid_turn:
            raise IllegalMoveError(
                _("players join between turns: finish {name}'s first", name=self.player)
            )
        check_names([*(self.players[seat] for seat in self.present), name], 1, self.most_players)
        for seat in self.left:
            if name_key(self.players[seat]) == name_key(name):
                return replace(self, left=self.left - {seat}).after_joining(seat)
        return replace(self, players=(*self.players, name)).after_joining(len(self.players))

    def _leave(self, seat: int) -> Self:
        if seat in self.left:
            raise IllegalMoveError(_("{name} has already left", name=self.players[seat]))
        if self.present == [seat]:
            raise IllegalMoveError(_("the last player cannot leave: finish the game instead"))
        return replace(self, left=self.left | {seat}).after_leaving(seat)

    def _reseat(self, old: int, new: int) -> Self:
        if self.begun or self.left:
            raise IllegalMoveError(_("the order is fixed once anyone has thrown or left"))
        names = list(self.players)
        names.insert(new, names.pop(old))
        moved = tuple((names.index(self.players[s]), points) for s, points in self.adjustments)
        return replace(self, players=tuple(names), adjustments=moved)

    def _numbered(self, number: int) -> int:
        if not 1 <= number <= len(self.players):
            raise IllegalMoveError(
                _(
                    "the seats are 1 to {count}, not {number}",
                    count=len(self.players),
                    number=number,
                )
            )
        return number - 1


GameT = TypeVar("GameT", bound=Game, default=Game)
T = TypeVar("T")


def with_item(items: tuple[T, ...], at: int, item: T) -> tuple[T, ...]:
    return (*items[:at], item, *items[at + 1 :])


@dataclass(frozen=True, slots=True)
class Step(Generic[GameT]):
    """A move of the log, with the game on either side of it."""

    id: int
    move: Move
    before: GameT
    after: GameT
