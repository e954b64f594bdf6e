"""A score pad for any other dice game: Dicekeeper reads the throws, and people give the points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import BaseModel, Field

from rules.dice import Faces, spell
from rules.errors import IllegalMoveError, MalformedError
from rules.interface import (
    ARRANGEMENTS,
    THROWN,
    Board,
    DieView,
    Due,
    Game,
    Layout,
    Move,
    Place,
    Reason,
    Roll,
    Row,
    Setup,
    Sheet,
    Step,
    Tabletop,
)
from rules.interface.any_dice import MOST_DICE, dice_on_show
from rules.interface.arrangements import MOST_POINTS, Finish, check_points
from rules.interface.board import TURNS_ON_SHOW
from rules.interface.game import with_item
from rules.interface.moves import PlayerName
from rules.interface.scorecard import spell_sum
from rules.phrases import _, joined, term
from rules.players import check_letters, check_names, seat_of


@dataclass(frozen=True)
class Add(Move):
    """Points for the player in turn end the turn, even if there are none."""

    player: PlayerName
    points: Annotated[int, Field(ge=-MOST_POINTS, le=MOST_POINTS)]
    kind: Literal["add"] = "add"

    lines = ("add {points} {player}",)
    wording = _("{player} scores {points}")
    label = _("Points")


class Entry(NamedTuple):
    nth: int  # of that player's, from 1
    points: int
    total: int  # with it
    throws: tuple[Faces, ...]  # of the turn that it ended, if it ended one


@dataclass(frozen=True)
class Pad(Game):
    between_turns: ClassVar = {"throws": ()}

    entries: tuple[tuple[Entry, ...], ...]  # the latest, by seat
    roll: Faces = ()  # the last, which lies there into the next turn
    throws: tuple[Faces, ...] = ()  # of this turn
    target: int = 0  # none if 0
    played_out: bool = False

    mid_turn = False  # only the players know where a turn stands, so anyone may join at any time

    @property
    def scores(self) -> list[int]:
        return [own[-1].total if own else 0 for own in self.entries]

    @property
    def at_target(self) -> list[str]:
        """Those whose total makes this round the last."""
        names = (self.players[seat] for seat in self.present)
        return [name for name in names if 0 < self.target <= self.totals[name]]

    @property
    def cut_short(self) -> bool:
        return self.stopped and self.target > 0 and not self.at_target

    @property
    def begun(self) -> bool:
        return bool(self.roll) or any(self.entries)

    def due(self) -> list[Due]:
        return [] if self.finished else [Due(Roll(()))]

    def lying(self) -> dict[Place, Faces]:
        return {THROWN: self.roll}

    def describe(self, move: Move) -> str:
        match move:
            case Roll(faces) if len(faces) > 1:
                return _(
                    "{name} throws {faces}, which makes {sum}",
                    name=self.player,
                    faces=spell(sorted(faces, key=lambda face: face or 7)),
                    sum=sum(faces),
                )
            case Add(name, points) if points < 0:
                return _("{name} loses {points}", name=name, points=-points)
            case Finish() if self.at_target or not self.target:
                return _("The game ends")  # and not early
        return super().describe(move)

    def after_joining(self, seat: int) -> "Pad":
        return self if seat < len(self.entries) else replace(self, entries=(*self.entries, ()))

    def play(self, move: Move) -> "Pad":
        match move:
            case Roll(faces) if 1 <= len(faces) <= MOST_DICE:
                return replace(self, roll=faces, throws=(*self.throws, faces))
            case Add(name, points):
                return self._add(seat_of(self.players, name), points)
        raise IllegalMoveError(
            _("every move is a throw of 1 to {most} dice, or points", most=MOST_DICE)
        )

    def _add(self, seat: int, points: int) -> "Pad":
        check_points(points)
        self.check_present(seat)
        own, in_turn = self.entries[seat], seat == self.seat
        last = own[-1] if own else Entry(0, 0, 0, ())
        entry = Entry(last.nth + 1, points, last.total + points, self.throws if in_turn else ())
        pad = replace(self, entries=with_item(self.entries, seat, (*own, entry)[-TURNS_ON_SHOW:]))
        return pad.passing_on() if in_turn else pad

    def passing_on(self) -> "Pad":
        if self.seat_after(self.seat) <= self.seat and self.at_target:
            return replace(self, throws=(), turn=self.turn + 1, played_out=True)
        return super().passing_on()


class LowPad(Pad):
    lowest_wins = True

    @property
    def ranked(self) -> list[int]:
        """A total of 0 for not having played must not win."""
        return [seat for seat in self.present if self.entries[seat]]


class ScorePadBoard(Board):
    lying: list[DieView]  # none before this turn's first throw
    points: list[list[int]]  # the latest, by seat
    earlier: list[int]  # how many entries came before those
    most_points: int = MOST_POINTS


class ScorePadOptions(BaseModel):
    game_name: str = Field(
        default="", title=term("What the game is called"), json_schema_extra={"format": "name"}
    )
    target: int = Field(default=0, ge=0, le=MOST_POINTS, title=term("Target, or 0 for none"))
    lowest_wins: bool = Field(default=False, title=term("The lowest total wins"))


class ScorePad(Setup[Pad], ScorePadOptions):
    title = term("Score pad")
    intro = _("For any other dice game: Dicekeeper reads each throw, and you give the points.")
    guide: ClassVar = {
        _("How it works"): _(
            "Play by your own rules. Dicekeeper shows the dice and their sum. Add that sum with "
            "one tap, or type any points to add or take off.\n"
            "Points for the player in turn pass the turn on, and so does Next player. Points for "
            "anyone else leave it where it is.\n"
            "When the game is over, tap Finish. The highest total wins, or the lowest if you "
            "chose so."
        ),
        _("A name and a target"): _(
            "Give the game a name under New game, and it has standings of its own, with averages "
            "and bests.\n"
            "With a target, the game ends with the round in which someone reaches it, so that all "
            "have had as many turns. If your game ends at once, tap Finish."
        ),
        _("With the camera"): _(
            "Throw where the camera can see, and take your hand away. Tap a die that was read "
            "wrongly to put it right."
        ),
        _("By hand"): _("Entering the dice is optional: the points are enough."),
    }
    moves = (Roll, Add, *ARRANGEMENTS)
    board_type = ScorePadBoard
    options = ScorePadOptions
    option_lines: ClassVar = {
        "game_name": ("rule name {game_name}",),
        "target": ("rule target {target}", "rule winning-score {target}"),
        "lowest_wins": ("rule lowest-wins",),
    }

    game: Literal["score-pad"] = "score-pad"

    def start(self) -> Pad:
        check_names(self.players, 1, self.most_players)
        check_letters(self.game_name)
        if not 0 <= self.target <= MOST_POINTS:
            raise MalformedError(
                _("the target can be from 1 to {most}, or 0 for none", most=MOST_POINTS)
            )
        kind, entries = LowPad if self.lowest_wins else Pad, ((),) * len(self.players)
        return kind(tuple(self.players), entries, target=self.target)

    @property
    def known_as(self) -> str:
        name = " ".join(self.game_name.split())
        return _("{name} (score pad)", name=name) if name else self.title

    @property
    def usual_length(self) -> bool:
        return bool(self.game_name.strip())  # no two pads without one need be of the same game

    def layout(self) -> Layout:
        return Layout(faces_stand=False)

    def board(self, game: Pad, table: Tabletop) -> ScorePadBoard:
        over, instruction = game.finished, _("Throw, or give points")
        stage = [
            self.game_name.strip(),
            _("Game over") if over else _("Round {round}", round=game.round),
        ]
        if game.target and not over:
            stage.append(_("Playing to {target}", target=game.target))
        if game.at_target:
            instruction = _(
                "{name} has reached {target}: this is the last round",
                name=game.at_target[0],
                target=game.target,
            )
        return ScorePadBoard(
            stage=joined(" · ", stage),
            headline=game.verdict if over else _("{name}'s turn", name=game.player),
            instruction=game.grounds if over else instruction,
            throw=None if over else "roll",
            lying=dice_on_show(table) if game.throws else [],
            points=[[entry.points for entry in own] for own in game.entries],
            earlier=[own[0].nth - 1 if own else 0 for own in game.entries],
        )

    def calls(self, step: Step[Pad]) -> Iterator[str]:
        yield from super().calls(step)
        if step.after.at_target and not (step.before.at_target or step.after.finished):
            yield _(
                "{name} has reached {target}. This is the last round.",
                name=step.after.at_target[0],
                target=self.target,
            )
        if step.after.seat != step.before.seat:
            yield _("{name}'s turn.", name=step.after.player)

    def reasons(self, steps: Sequence[Step[Pad]]) -> Iterator[tuple[str, Reason]]:
        """Named `SEAT-ENTRY`, both from 0."""
        throw = 0
        for step in steps:
            if isinstance(step.move, Roll):
                throw = step.id
            if isinstance(step.move, Add):
                seat, entry = _entry(step.after, step.move)
                total = spell_sum([entry.total - entry.points, entry.points])
                rule = joined(" ", [_("The players gave these points."), _thrown(entry)])
                title, behind = step.before.describe(step.move), throw if entry.throws else step.id
                yield (
                    f"{seat}-{entry.nth - 1}",
                    Reason(title, behind, rule, _("In all: {total}.", total=total)),
                )

    def sheet(self, game: Pad, steps: Sequence[Step[Pad]]) -> Sheet:
        rows: list[list[Row]] = [[] for _ in game.players]
        for seat, entry in (_entry(s.after, s.move) for s in steps if isinstance(s.move, Add)):
            last = entry.throws[-1] if entry.throws else ()
            rows[seat].append(Row(str(entry.nth), last, entry.points, _thrown(entry)))
        note = _("The lowest total wins") * game.lowest_wins
        return Sheet(_("Entry"), note, dict(zip(game.players, rows, strict=True)))


def _entry(after: Pad, move: Add) -> tuple[int, Entry]:
    """That the move made, and whose seat it is."""
    seat = seat_of(after.players, move.player)
    return seat, after.entries[seat][-1]


def _thrown(entry: Entry) -> str:
    if not entry.throws:
        return ""
    throws = (_("{faces} (sum {sum})", faces=spell(sorted(f)), sum=sum(f)) for f in entry.throws)
    told = reduce(lambda first, then: _("{first}, then {then}", first=first, then=then), throws)
    return _("Thrown: {throws}.", throws=told)
