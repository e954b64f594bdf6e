"""What the display is sent."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, takewhile
from typing import Literal

from rules.errors import RuleError
from rules.games import AnyBoard, AnySetup
from rules.interface import Game, Throw, WholeTurn, Zone, faces_in
from rules.interface.arrangements import Arrangement
from rules.interface.board import Cheer, View
from rules.log.entries import Revision, Source
from rules.log.undo import Undoable
from rules.phrases import Words, _
from rules.referee import Choice, Doubt, Referee, Result, SeenDie
from rules.referee.doubts import UNSEEN_DICE_TRIED
from server.storage.people import Person
from server.storage.stored_game import StoredGame
from server.table.play.events import set_aside
from vision.tracking import Activity

MOVES_SEARCHED = 100  # for the last throw, which a score pad need never have


class QuestionView(View):
    id: str
    text: Words
    choices: tuple[Choice, ...]  # the first is the guess that stands
    has_picture: bool
    unseen: bool  # it is about a die that nobody saw
    dice: tuple[SeenDie, ...]  # to outline in the picture
    seats: tuple[int, ...]  # whose scores depend on it
    probability: float  # that the guess is right
    turn: int  # how many had ended
    round: int
    past: bool  # that round is over
    step: int | None  # the id of the first move in doubt, on the timeline


class SeenView(View):
    """What the referee takes a die in the picture to show; 0 if it is not a die."""

    face: int
    sure: bool


class ChangeView(View):
    revision: int
    source: Source
    text: Words


class SeatView(View):
    name: str
    total: int
    place: int | None  # none for one who has left, or has yet to catch up
    left: bool
    adjustments: list[int]  # points that people gave, which are in the total
    race: list[int]  # the total after each round, once the game is over


class ThrowView(View):
    player: str
    faces: list[int]
    aside: list[int]  # those that were set aside when it was thrown


class GameView(View):
    id: int
    revision: int
    setup: AnySetup
    board: AnyBoard
    seat: int
    seats: list[SeatView]
    begun: bool
    mid_turn: bool
    paused: bool
    lowest_wins: bool
    finished: bool
    provisional: bool  # a doubt or an unseen die could change a total
    if_accepted: dict[str, int] | None  # the totals, where an unseen die would then be counted
    winners: list[str]
    zones: dict[str, Zone]
    seen: dict[int, SeenView]  # by track
    loose: list[int]  # faces thrown that are in no move
    last_throw: ThrowView | None
    questions: list[QuestionView]  # the one that is open, if any
    probabilities: list[float]  # by seat, that the score is right
    doubts: list[QuestionView]  # every score that rests on a close call
    calls: list[Words]  # about the latest revision
    cheers: list[Words]  # those of them to celebrate
    undoes: ChangeView | None  # what Undo would take back
    redoes: ChangeView | None  # what Redo would put back
    reverted: ChangeView | None  # what the latest Undo or Redo did
    second_thought: ChangeView | None  # the referee's latest change to an earlier score


class CameraView(View):
    choice: str  # "off", "demo", "browser", "file", "stream" or a webcam's index
    state: Literal["off", "starting", "on", "missing", "ended"]
    message: Words = ""
    turned: int = 0  # in degrees, clockwise
    activity: Activity | None = None  # while it is on
    browser: str = ""  # the name of one that was chosen, and so may come again


class Check(View):
    """One thing that a trial throw shows about the camera."""

    name: Words
    passed: bool | None  # none until it can be judged
    advice: Words


class State(View):
    language: str  # of every sentence in it
    edition: str  # of the pages, so that one which was open through an upgrade loads afresh
    game: GameView | None
    camera: CameraView
    people: list[Person]  # those remembered, the latest to play first
    capturing: bool  # for a dataset, so that throws are not scored
    other_dice: list[str] | None  # the last throw, while the model's classes are not 1 to 6
    advice: list[Words]  # on aiming the camera
    checks: list[Check]
    problem: Words | None


class OutlineView(View):
    """A die in the live picture. `box` is in shares of the picture's width and height."""

    track: int | None
    face: int
    label: str  # the name of its class
    sure: bool
    box: list[float]


def game_view(book: StoredGame, referee: Referee) -> GameView:
    game, result, thought = book.game, referee.result, book.second_thought
    last, undone, calls = book.undoable, book.redoable, list(_calls(book, result))
    return GameView(
        id=book.id,
        revision=book.revision,
        setup=book.setup,
        board=referee.board,
        seat=game.seat,
        seats=_seats(book, result),
        begun=game.begun,
        mid_turn=game.mid_turn,
        paused=game.paused,
        lowest_wins=game.lowest_wins,
        finished=game.finished,
        provisional=result.provisional,
        if_accepted=_if_accepted(referee),
        winners=result.winners,
        zones=book.setup.all_zones(),
        seen=_seen(referee),
        loose=[die.face for die in referee.uncounted],
        last_throw=_last_throw(book),
        questions=[_question(book, referee.question)] if referee.question else [],
        probabilities=[round(probability, 2) for probability in referee.probabilities],
        doubts=[_question(book, doubt) for doubt in referee.doubts],
        calls=calls,
        cheers=[call for call in calls if isinstance(call, Cheer)],
        undoes=_change(last, book.describe(last)) if last else None,
        redoes=_change(undone, undone.summary) if undone else None,
        reverted=_said(book.reverted) if book.reverted else None,
        second_thought=_said(thought) if thought else None,
    )


def _seats(book: StoredGame, result: Result) -> list[SeatView]:
    game, places = book.game, result.places
    return [
        SeatView(
            name=name,
            total=game.totals[name],
            place=places.get(seat),
            left=seat in game.left,
            adjustments=[points for whose, points in game.adjustments if whose == seat],
            race=_race(book, seat) if game.finished else [],
        )
        for seat, name in enumerate(game.players)
    ]


def _if_accepted(referee: Referee) -> dict[str, int] | None:
    with suppress(RuleError):
        if referee.result.undecided and len(referee.position.unknown) <= UNSEEN_DICE_TRIED:
            return referee.accept().game.totals
    return None


def _race(book: StoredGame, seat: int) -> list[int]:
    def total(game: Game) -> int:
        return game.totals[game.players[seat]]

    plays = (step for step in book.steps if not isinstance(step.move, Arrangement))
    last = {step.before.belongs_to(step.move): step.after for step in plays}
    own = {round_: total(game) for (whose, round_), game in last.items() if whose == seat}
    race, rounds = [0], book.game.rounds_counted
    if rounds is None:
        rounds = max((round_ for _, round_ in last), default=1)
    for round_ in range(1, rounds):
        race.append(own.get(round_, race[-1]))
    return [*race[1:], total(book.game)]


def _last_throw(book: StoredGame) -> ThrowView | None:
    """Or the dice of a later turn that was entered whole, with no throw."""
    for step in islice(reversed(book.steps), MOVES_SEARCHED):
        before, faces = step.before, sorted(faces_in(step.move))
        if isinstance(step.move, Throw | WholeTurn):
            return ThrowView(player=before.player, faces=faces, aside=set_aside(before))
    return None


def _seen(referee: Referee) -> dict[int, SeenView]:
    best, seen = referee.best, referee.seen
    faces = {best.track(die): die.face for _, die in best.in_play(seen.layout)}
    dice = {
        number: SeenView(face=faces.get(number) or track.face, sure=track.die.sure)
        for number, track in seen.in_sight.items()
    }
    return dice | {number: SeenView(face=face, sure=True) for number, face in seen.told.items()}


def _question(book: StoredGame, doubt: Doubt) -> QuestionView:
    stored = book.doubts.get(doubt.id)
    picture, dice = (stored.picture, stored.dice) if stored else (None, ())
    first = next(iter(book.steps[doubt.start : doubt.end]), None)
    round_ = first.before.round if first else 1
    return QuestionView(
        id=doubt.id,
        text=doubt.text,
        choices=doubt.choices,
        has_picture=picture is not None,
        unseen=doubt.unseen,
        dice=dice,
        seats=doubt.seats,
        probability=round(doubt.probability, 2),
        turn=doubt.turn,
        round=round_,
        past=bool(first and doubt.seats) and (book.game.finished or round_ < book.game.round),
        step=first.id if first else None,
    )


def _change(change: Undoable, text: str) -> ChangeView:
    return ChangeView(revision=change.revision, source=change.source, text=text)


def _said(revision: Revision) -> ChangeView:
    text = revision.summary
    if revision.reverts:
        text = (
            _("Took back {change}.", change=text)
            if revision.kind == "undo"
            else _("Put back {change}.", change=text)
        )
    return ChangeView(revision=revision.number, source=revision.source, text=text)


def _calls(book: StoredGame, result: Result) -> Iterator[str]:
    if book.latest.summary:
        yield _said(book.latest).text
    latest = takewhile(lambda entry: entry.revision == book.revision, reversed(book.entries))
    steps = book.steps_of(entry.id for entry in latest)
    for step in steps:
        if not isinstance(step.move, Arrangement):
            yield from book.setup.calls(step)
        elif book.latest.kind != "amendment" or step is book.steps[-1]:  # else it is long past
            yield step.before.describe(step.move) + "."
    ended = any(step.after.finished and not step.before.finished for step in steps)
    if book.game.finished and (ended or book.latest.kind in ("answer", "acceptance")):
        won = result.winners and not result.provisional
        yield Cheer("{cheer}!", cheer=result.verdict) if won else result.verdict + "."
