"""Scores that rest on a close call, and the choices that would settle each."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Generic, Literal, TypeAlias

from rules.dice import FACES, UNKNOWN
from rules.errors import RuleError
from rules.interface import THROWN, Game, Put, Throw, faces_in
from rules.interface.moves import MoveT
from rules.phrases import StoredWords, Words, _, ngettext
from rules.referee.position import Position

# What a doubt that has no rival to offer is about.
Notice: TypeAlias = Literal[
    "check",  # a score
    "uncounted",  # dice that a rival makes a further move of
    "astray",  # arms that are out of step with the turns
    "lost",  # dice that fit nothing, so play may have to go on from the table
]

MOST_CHOICES = 3  # that are offered at first
AS_THEY_LIE = 1  # the id of the choice to go on from the table
SURE_ENOUGH = 0.95  # a score that is less probable is marked
UNSEEN_DICE_TRIED = 10  # with more, all are taken to matter, since each try replays the game


@dataclass(frozen=True)
class Choice:
    label: Words
    face: int | None = None
    id: int | None = None
    outcome: str = ""  # what it would score
    likely: bool = True  # the others are offered on request


@dataclass(frozen=True)
class Account(Generic[MoveT]):
    """One version of the moves in doubt."""

    label: StoredWords  # tells the first of them alone
    moves: tuple[MoveT, ...]
    odds: float = 1  # against the account that stands
    outcome: str = ""
    dice: tuple[int, ...] = ()  # the ids of the first move's
    like: int | None = None  # an earlier account that is the same answer to the question
    apt: bool = True  # its label is the kind of thing that is asked for


@dataclass(frozen=True)
class Doubt(Generic[MoveT]):
    """It names moves by their numbers alone, so it can be stored beside the log."""

    text: StoredWords
    start: int  # the span of moves in doubt
    end: int
    turn: int  # in which they were made
    ask_from: int  # the turn before which the table may yet settle it
    seats: tuple[int, ...] = ()  # whose scores depend on it
    accounts: tuple[Account[MoveT], ...] = ()  # the first is the one that stands
    die: int | None = None  # which of the first move's dice, if only its face is in doubt
    face: int = UNKNOWN  # that it is taken to show
    scene: int = 0
    tracks: tuple[int, ...] = ()  # to outline in that scene's picture
    odds: float = 1  # that what stands is wrong
    kind: Notice = "check"
    rival_faces: tuple[int, ...] = ()  # of the die, the likeliest first
    outcomes: tuple[str, ...] = ()  # of each of its faces
    short: bool = False  # the die was missed, or else the throw was of too few
    awaits_an_arm: bool = False  # so it is asked only once that turn has had a throw

    @property
    def probability(self) -> float:
        """That what stands is right."""
        return 1 / (1 + self.odds)

    @property
    def marked(self) -> bool:
        return self.probability < SURE_ENOUGH

    @property
    def id(self) -> str:
        return f"{self.start}-{'' if self.die is None else self.die}-{len(self.accounts) and 1}"

    @property
    def one_die(self) -> bool:
        return self.die is not None

    @property
    def unseen(self) -> bool:
        return self.one_die and self.face == UNKNOWN

    @property
    def choices(self) -> tuple[Choice, ...]:
        """The first changes nothing, unless nobody has seen the die."""
        if self.one_die:
            return self._faces
        answers = [(at, each) for at, each in enumerate(self.accounts) if each.like is None]
        choices = (
            Choice(
                account.label, None, at, account.outcome, likely=account.apt and nth < MOST_CHOICES
            )
            for nth, (at, account) in enumerate(answers)
        )
        go_on = [Choice(_("Use the dice as they lie"), id=AS_THEY_LIE)] * (self.kind == "lost")
        return tuple(choices) or (Choice(_("OK"), id=0), *go_on)

    @property
    def _faces(self) -> tuple[Choice, ...]:
        outcomes = dict(zip(FACES, self.outcomes, strict=False))
        likely = [self.face, *self.rival_faces][: MOST_CHOICES - self.short] if self.face else []
        faces = [
            Choice(
                _("Yes, a {face}", face=face) if face == self.face else _("It showed"),
                *(face, face, outcomes.get(face, ""), face in likely),
            )
            for face in dict.fromkeys([*likely, *FACES])
        ]
        none = [Choice(_("There was no other die"), id=0)] * self.short
        return (*faces[: len(likely)], *none, *faces[len(likely) :]) if likely else (*faces, *none)

    def waited(self, game: Game) -> int:
        """For how many turns the table has had its chance to settle it."""
        return game.turn - self.ask_from - (self.awaits_an_arm and not game.mid_turn)

    def meant_by(self, choice: Choice) -> list[Account[MoveT]]:
        first = choice.id or 0
        return [each for at, each in enumerate(self.accounts) if first in (at, each.like)]

    def passes_over(self, account: Account[MoveT]) -> bool:
        """Whether that account has no place for the throw in the picture."""
        thrown = any(isinstance(move, Throw) for a in self.accounts for move in a.moves[:1])
        unseen = account.dice and max(account.dice) < 0
        other = all(isinstance(move, Throw) for move in account.moves[:1]) and not unseen
        pictured = {track for track in self.tracks if track > 0}
        return bool(thrown and other and pictured) and pictured.isdisjoint(account.dice)

    def leads_to(self, other: "Doubt") -> bool:
        """Whether the other's choices take this one's answer for granted."""
        return bool(self.accounts) and self.start < other.start and other.turn - self.turn <= 1

    def overlaps(self, other: "Doubt") -> bool:
        apart = self.one_die and other.one_die and self.id != other.id
        return self.start < other.end and other.start < self.end and not apart


def notice(text: str, position: Position, wait: int = 0, kind: Notice = "check") -> Doubt:
    """About the last move, where no rival can be offered."""
    before, tracked = next(position.history())
    turn, seats = before.game.turn, (before.game.seat,)
    span = before.length, position.length
    return Doubt(
        text, *span, turn, turn + wait, seats, scene=tracked.scene, tracks=tracked.dice, kind=kind
    )


def points(before: Game, after: Game, seats: Sequence[int], named: bool = True) -> str:
    """That those players gain, if the turn ends there."""
    ending = after.ending_move()
    totals = (after.push(ending) if isinstance(ending, Put) else after).totals
    names = (before.players[seat] for seat in seats if seat < len(before.players))
    gains = {name: totals[name] - before.totals[name] for name in names if name in totals}
    told = [name for name in gains if gains[name]] or gains
    return ", ".join(f"{name} " * named + f"{gains[name]:+}" for name in told)


def about_one_die(doubt: Doubt, position: Position) -> Doubt:
    """With what each face would score."""
    before, (move, *_) = position.back_to(doubt.start)
    id_, seen = move.dice[doubt.die or 0], max(move.dice) > 0
    outcomes = _outcomes(before, position.end_of_turn(doubt.turn), id_, doubt.seats)
    return replace(doubt, outcomes=outcomes, short=id_ < 0 and seen and bool(move.scene))


@lru_cache(maxsize=100)
def _outcomes(before: Position, end: Position, id_: int, seats: tuple[int, ...]) -> tuple[str, ...]:
    found = dict.fromkeys(FACES, "")
    for face in FACES:
        with suppress(RuleError):
            after = end.rereading(id_, face, by_a_person=True).game
            found[face] = points(before.game, after, seats, named=len(seats) > 1)
    return tuple(found.values()) if len({*found.values()} - {""}) > 1 else ()


def with_each_face(position: Position, id_: int) -> Iterator[Position]:
    """Each that an unseen die can have shown, given what was played since."""
    for face in FACES:
        with suppress(RuleError):
            yield position.rereading(id_, face, by_a_person=True)


def unknown_dice(position: Position) -> Sequence[int]:
    """Once the game is over, without those of a turn that was lost or did not count."""

    def matters(id_: int) -> bool:
        totals = [other.game.totals for other in with_each_face(position, id_)]
        return not totals or any(other != position.game.totals for other in totals)

    tried = position.game.finished and len(position.unknown) <= UNSEEN_DICE_TRIED
    return [id_ for id_ in position.unknown if not tried or matters(id_)]


def about_unknown_dice(position: Position) -> Iterator[Doubt]:
    for id_, before, throw in position.origins(unknown_dice(position)):
        game = before.game
        # While it is set aside it may yet come into view.
        wait = any(d.id == id_ for d in before.push(throw).places.get(THROWN, ()))
        text = ngettext(
            "I did not see one of the dice in “{move}”. What did it show?",
            "I did not see {n} of the dice in “{move}”. What did one of them show?",
            faces_in(throw.move).count(UNKNOWN),
            move=game.describe(throw.move),
        )
        span, die = (before.length, before.length + 1), throw.dice.index(id_)
        doubt = Doubt(text, *span, game.turn, game.turn + wait, (game.seat,), die=die)
        yield about_one_die(replace(doubt, scene=throw.scene), position)
