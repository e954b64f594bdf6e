"""Rollacka on the display, and aloud."""

from collections.abc import Iterator

from rules.dice import spell
from rules.games.rollacka.game import NUMBERS, RollackaGame
from rules.games.rollacka.moves import Bonus, Numbers
from rules.games.rollacka.scorecard import DICE_PER_ROUND, Scorecard, Turn
from rules.interface import (
    ASIDE,
    THROWN,
    Board,
    DieView,
    Keep,
    Roll,
    Step,
    Tabletop,
    Where,
    WholeTurn,
)
from rules.interface.board import Cheer, View
from rules.phrases import Phrase, _, joined, listed

SETTING_ASIDE = {
    "in-view": _("Set at least one aside and throw the rest, or stop on {total}"),
    "zone": _("Put at least one in the marked area and throw the rest, or stop on {total}"),
    "out-of-view": _(
        "Take at least one out of view, then pick up the rest and throw, or stop on {total}"
    ),
}


class BoxView(View):
    face: int
    points: int
    cleared: bool
    clearable: bool


class TurnView(View):
    number: int  # how many of anyone's had ended before it
    boxes: list[BoxView]
    total: int
    rollacka: bool
    provisional: bool


class ScorecardView(View):
    player: str
    turns: list[TurnView]
    total: int
    bonuses: int


class RollackaBoard(Board):
    round: int
    dice_per_round: tuple[int, ...]
    numbers: list[DieView]
    aside: list[DieView]
    cards: list[ScorecardView]


def board(game: RollackaGame, table: Tabletop, aside: Where) -> RollackaBoard:
    headline, instruction = _prompt(game, aside)
    rounds, between_turns = game.rounds, game.begun and not game.mid_turn and not game.finished
    return RollackaBoard(
        stage=_("Game over")
        if game.finished
        else _("Round {round} of {rounds}", round=game.round, rounds=rounds),
        headline=headline,
        instruction=instruction,
        throw=next((due.move.kind for due in game.due()), None),
        whole_turn="turn" if between_turns else None,
        dice_per_round=DICE_PER_ROUND[:rounds],
        dice_to_throw=game.dice_in_play,
        round=min(game.round, rounds),
        numbers=table.at(NUMBERS),
        aside=table.at(ASIDE),
        roll=table.at(THROWN),
        cards=[_scorecard(game, seat, card) for seat, card in enumerate(game.cards)],
    )


def calls(step: Step[RollackaGame]) -> Iterator[str]:
    before, after = step.before, step.after
    match step.move:
        case Numbers(faces):
            yield (
                _("The numbers are {faces}", faces=listed(spell(faces).split()))
                + ". "
                + _("{name} starts.", name=after.player)
            )
        case Roll():
            yield before.describe(step.move) + "."
        case Bonus(player, _, face):
            yield _("{name} clears a {face}.", name=player, face=face)
        case Keep() | WholeTurn() if not after.aside:
            scored = after.written[before.seat].turns[-1]
            plain = _("{name} scores {total}.", name=before.player, total=scored.total)
            yield Cheer("Rollacka!") if scored.is_rollacka else plain
            if not after.finished:
                yield _("{name}'s turn.", name=after.player)


def _unspent(game: RollackaGame) -> Iterator[str]:
    """They are spent as the game ends, which can change the winner."""
    for name, written, final in zip(game.players, game.written, game.cards, strict=True):
        if saved := written.total - final.total:
            yield _("Unspent bonuses took {saved} off {name}'s total", saved=saved, name=name)


def _prompt(game: RollackaGame, aside: Where) -> tuple[str, str]:
    if game.finished:
        return game.verdict, joined(". ", [game.grounds, *_unspent(game)])
    headline = _("{name}'s turn", name=game.player)
    if not game.numbers:
        return _("{name} starts", name=game.player), _("Throw 2 dice for the Rollacka numbers")
    if game.provisional is None:
        return headline, game.to_throw(game.dice_in_play)
    if len(game.roll) == 1:
        return headline, _("That makes {total}. Pass the dice on", total=game.provisional.total)
    return headline, Phrase(SETTING_ASIDE[aside], total=game.provisional.total)


def _scorecard(game: RollackaGame, seat: int, card: Scorecard) -> ScorecardView:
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
            number=played.number,
            boxes=boxes,
            total=played.total,
            rollacka=played.is_rollacka,
            provisional=provisional,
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
