"""What the display is sent. web/types.js mirrors these."""

from typing import Literal, TypeAlias

from pydantic import BaseModel

from rules.dice import count_dice
from rules.log import standing
from rules.rollacka import Game
from rules.rollacka.scorecard import DICE_PER_ROUND, Scorecard, Turn
from server.logbook import Logbook, Slot
from server.match import Match

Phase: TypeAlias = Literal["numbers", "throw", "choose", "finished"]


class DieView(BaseModel):
    face: int
    entry: int
    index: int


class BoxView(BaseModel):
    face: int
    points: int
    cleared: bool
    clearable: bool


class TurnView(BaseModel):
    boxes: list[BoxView]
    total: int
    rollacka: bool
    provisional: bool


class CardView(BaseModel):
    player: str
    turns: list[TurnView]
    total: int
    bonuses: int


class QuestionView(BaseModel):
    id: int
    text: str
    options: list[str]


class GameView(BaseModel):
    id: int
    revision: int
    demo: bool
    one_is_enough: bool
    phase: Phase
    headline: str
    instruction: str
    round: int
    dice_per_round: list[int]
    seat: int
    dice_in_play: int
    numbers: list[DieView]
    aside: list[DieView]
    roll: list[DieView]
    loose: list[int]
    cards: list[CardView]
    totals: dict[str, int]
    finished: bool
    winners: list[str]
    question: QuestionView | None
    can_undo: bool


class CameraView(BaseModel):
    choice: str  # "off", "demo", "browser", "file", "stream" or a webcam's index
    state: Literal["off", "starting", "on", "missing", "ended"]
    message: str = ""


class State(BaseModel):
    game: GameView | None
    camera: CameraView
    problem: str | None


class OutlineView(BaseModel):
    """A die in the live picture. `box` is in shares of the picture's width and height."""

    track: int | None
    face: int
    sure: bool
    box: list[float]


def game_view(match: Match) -> GameView:
    book, game, asked = match.book, match.book.game, match.asked
    phase: Phase = "choose" if game.roll else "throw" if game.numbers else "numbers"
    headline, instruction = _prompt(game)
    question = None
    if asked:
        labels = [option.label for option in asked.question.options]
        question = QuestionView(id=asked.id, text=asked.question.text, options=labels)
    return GameView(
        id=book.id,
        revision=book.revision,
        demo=book.setup.demo,
        one_is_enough=game.one_is_enough,
        phase="finished" if game.finished else phase,
        headline=headline,
        instruction=instruction,
        round=min(game.round, len(DICE_PER_ROUND)),
        dice_per_round=list(DICE_PER_ROUND),
        seat=game.seat,
        dice_in_play=game.dice_in_play,
        numbers=_dice(book, book.numbers()),
        aside=_dice(book, book.aside()),
        roll=_dice(book, book.last_throw() if game.roll else []),
        loose=match.loose_faces(),
        cards=[_card(game, seat, card) for seat, card in enumerate(game.cards)],
        totals=game.totals,
        finished=game.finished,
        winners=game.winners,
        question=question,
        can_undo=bool(standing(book.entries)),
    )


def verdict(game: Game) -> str:
    *others, last = game.winners
    return f"{', '.join(others)} and {last} share the win" if others else f"{last} wins"


def _prompt(game: Game) -> tuple[str, str]:
    if game.finished:
        return verdict(game), f"Lowest total: {min(game.totals.values())}"
    headline = f"{game.player}'s turn"
    if not game.numbers:
        return f"{game.player} starts", "Throw 2 dice for the Rollacka numbers"
    if game.provisional is None:
        return headline, f"Throw {count_dice(game.dice_in_play)}"
    if len(game.roll) == 1:
        return headline, f"That makes {game.provisional.total}. Pass the dice on"
    stop = f"stop on {game.provisional.total}"
    return headline, f"Set at least one aside and throw the rest, or {stop}"


def _dice(book: Logbook, slots: list[Slot]) -> list[DieView]:
    return [DieView(face=book.face(s) or 0, entry=s.entry, index=s.index) for s in slots]


def _card(game: Game, seat: int, card: Scorecard) -> CardView:
    clearable = card.clearable if card.bonuses and not game.finished else set()

    def turn_view(round_: int, turn: Turn) -> TurnView:
        boxes = [
            BoxView(
                face=box.face,
                points=box.points,
                cleared=box.cleared,
                clearable=(box.points, round_) in clearable,
            )
            for box in turn.boxes
        ]
        provisional = round_ > len(card.turns)
        return TurnView(
            boxes=boxes, total=turn.total, rollacka=turn.is_rollacka, provisional=provisional
        )

    turns = list(card.turns)
    if seat == game.seat and game.provisional:
        turns.append(game.provisional)
    return CardView(
        player=game.players[seat],
        turns=[turn_view(round_, turn) for round_, turn in enumerate(turns, start=1)],
        total=card.total,
        bonuses=0 if game.finished else card.bonuses,
    )
