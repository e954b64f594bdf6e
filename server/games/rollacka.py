"""Rollacka on the display."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel, Field, TypeAdapter

from rules.dice import Faces, count_dice, spell
from rules.errors import IllegalMoveError
from rules.replay import Step
from rules.rollacka import Bonus, Game, Keep, Move, Numbers, Roll, coach, story, turn, write_record
from rules.rollacka.referee import Referee
from rules.rollacka.scorecard import DICE_PER_ROUND, Scorecard, Turn
from rules.rollacka.throws import Aside, Where
from rules.scene import Zone
from rules.story import Story
from rules.umpire import Umpire
from server.games import rollacka_coach
from server.games.setup import Advice, Board, DieView, Setup, dice_views, verdict

ASIDE_ZONE = "aside"
SETTING_ASIDE = {
    "in-view": "Set at least one aside and throw the rest",
    "zone": "Put at least one in the zone and throw the rest",
    "out-of-view": "Take at least one out of view, then pick up the rest and throw",
}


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


class ScorecardView(BaseModel):
    player: str
    turns: list[TurnView]
    total: int
    bonuses: int


class RollackaBoard(Board):
    round: int
    dice_per_round: tuple[int, ...] = DICE_PER_ROUND
    numbers: list[DieView]
    aside: list[DieView]
    cards: list[ScorecardView]


class RollackaSetup(Setup):
    moves = TypeAdapter(Annotated[Move, Field(discriminator="kind")])
    title = "Rollacka"
    story: ClassVar[Story] = story

    game: Literal["rollacka"] = "rollacka"
    one_is_enough: bool = False
    aside: Where = "in-view"

    def start(self) -> Game:
        return Game.start(self.players, self.one_is_enough)

    def suggested_zones(self) -> dict[str, Zone]:
        own = {ASIDE_ZONE: Aside().zone} if self.aside == "zone" else {}
        return super().suggested_zones() | own

    def referee(self) -> Referee:
        return Referee(Aside(self.aside, self.all_zones().get(ASIDE_ZONE, Aside().zone)))

    def board(self, position: turn.At) -> RollackaBoard:
        game, rounds = position.game, len(DICE_PER_ROUND)
        headline, instruction = self._prompt(game)
        due = "roll" if game.numbers else "numbers"
        return RollackaBoard(
            stage="Game over" if game.finished else f"Round {game.round} of {rounds}",
            headline=headline,
            instruction=position.hint or instruction,
            throw=None if game.finished or game.roll else due,
            dice_to_throw=game.dice_in_play,
            round=min(game.round, rounds),
            numbers=dice_views(position.made[0].dice if game.numbers else []),
            aside=dice_views(turn.set_aside(position)),
            roll=dice_views(turn.rolled(position)),
            cards=[_scorecard(game, seat, card) for seat, card in enumerate(game.cards)],
        )

    def calls(self, before: Game, move: Move, after: Game) -> Iterator[str]:
        match move:
            case Numbers((first, second)):
                yield f"The numbers are {first} and {second}. {after.player} starts."
            case Roll(faces):
                yield f"{before.player} throws {spell(sorted(faces))}."
            case Bonus(player, _, face):
                yield f"{player} clears a {face}."
            case Keep() if not after.aside:
                scored = after.written[before.seat].turns[-1]
                yield (
                    "Rollacka!" if scored.is_rollacka else f"{before.player} scores {scored.total}."
                )
                yield f"{verdict(after)}!" if after.finished else f"{after.player}'s turn."

    def done(self, game: Game) -> Keep:
        if not game.roll:
            raise IllegalMoveError("there is no throw to keep")
        return Keep(game.roll)

    def record(self, game: Game, moves: Iterable[Move]) -> str:
        return write_record(game, moves)

    def advice(self, game: Game) -> Advice:
        return rollacka_coach.advice(game)

    def review(self, steps: Sequence[Step[Game]]) -> dict[str, list[str]]:
        reviews = zip(self.players, coach.review(steps), strict=True)
        return {name: list(rollacka_coach.review_lines(review)) for name, review in reviews}

    def lying_beside_throw(self, game: Game) -> Faces:
        return game.aside

    def at_end_of_recording(self, umpire: Umpire[Game]) -> None:
        """Nobody clears the table after the game's last throw, and a last die is always kept."""
        game = umpire.position.game
        if len(game.roll) == 1 or (game.roll and game.push(Keep(game.roll)).finished):
            umpire.play(Keep(game.roll))

    def _prompt(self, game: Game) -> tuple[str, str]:
        if game.finished:
            return verdict(game), f"Lowest total: {min(game.totals.values())}"
        headline = f"{game.player}'s turn"
        if not game.numbers:
            return f"{game.player} starts", "Throw 2 dice for the Rollacka numbers"
        if game.provisional is None:
            return headline, f"Throw {count_dice(game.dice_in_play)}"
        if len(game.roll) == 1:
            return headline, f"That makes {game.provisional.total}. Pass the dice on"
        return headline, f"{SETTING_ASIDE[self.aside]}, or stop on {game.provisional.total}"


def _scorecard(game: Game, seat: int, card: Scorecard) -> ScorecardView:
    clearable = card.clearable if card.bonuses and not game.finished else set()

    def turn_view(round_: int, played: Turn) -> TurnView:
        boxes = [
            BoxView(
                face=box.face,
                points=box.points,
                cleared=box.cleared,
                clearable=(box.points, round_) in clearable,
            )
            for box in played.boxes
        ]
        provisional = round_ > len(card.turns)
        return TurnView(
            boxes=boxes, total=played.total, rollacka=played.is_rollacka, provisional=provisional
        )

    turns = list(card.turns)
    if seat == game.seat and game.provisional:
        turns.append(game.provisional)
    return ScorecardView(
        player=game.players[seat],
        turns=[turn_view(round_, played) for round_, played in enumerate(turns, start=1)],
        total=card.total,
        bonuses=0 if game.finished else card.bonuses,
    )


SETUP = RollackaSetup
