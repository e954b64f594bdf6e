"""Roll For It!: match dice to cards, first to 40 points."""

import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar, Literal, Self

from pydantic import BaseModel, Field

from rules.games.roll_for_it import board, odds, reasons
from rules.games.roll_for_it.game import (
    MOST_PLAYERS,
    MOST_WINNING_POINTS,
    WINNING_POINTS,
    RollForItGame,
)
from rules.games.roll_for_it.guide import GUIDE
from rules.games.roll_for_it.moves import (
    Deal,
    DeckEmpty,
    End,
    Lying,
    Opening,
    Placement,
    Points,
    Starts,
    TakeBack,
)
from rules.interface import (
    ARRANGEMENTS,
    Advice,
    Board,
    Layout,
    Reason,
    Roll,
    Setup,
    Sheet,
    Step,
    Tabletop,
    Zone,
)
from rules.phrases import _, joined, term

THROWING_ZONE = "throw"
# Room on the table, in the areas of a die's outline.
CARD_ROOM, DIE_ROOM, THROWING_ROOM = 16, 1.5, 40
DICE_AT_A_CARD = 2  # of each player's, on a full table


class RollForItOptions(BaseModel):
    on_screen_deck: bool = Field(
        default=False, title=term("We have no cards: use an on-screen deck")
    )
    winning_score: int = Field(
        default=WINNING_POINTS, ge=1, le=MOST_WINNING_POINTS, title=term("Points to win")
    )


class RollForIt(Setup[RollForItGame]):
    title = term("Roll For It!")
    intro = _("Match your dice to the cards. Each player needs six dice of their own colour.")
    guide = GUIDE
    moves = (
        Opening,
        Starts,
        Roll,
        Placement,
        Deal,
        TakeBack,
        End,
        Points,
        DeckEmpty,
        Lying,
        *ARRANGEMENTS,
    )
    board_type = board.RollForItBoard
    most_players = MOST_PLAYERS
    options = RollForItOptions
    option_lines: ClassVar = {
        "deck_seed": ("deck on-screen {deck_seed}",),
        "winning_score": ("rule winning-score {winning_score}",),
    }

    game: Literal["roll-for-it"] = "roll-for-it"
    deck_seed: int | None = None  # of the on-screen deck; none with real cards
    winning_score: int = WINNING_POINTS

    def fields_for(self, options: Mapping[str, object]) -> dict[str, object]:
        chosen = RollForItOptions.model_validate(options)
        seed = _shuffle() if chosen.on_screen_deck else None
        return {"deck_seed": seed, "winning_score": chosen.winning_score}

    def chosen_options(self) -> dict[str, object]:
        return super().chosen_options() | {"on_screen_deck": self.deck_seed is not None}

    def start(self) -> RollForItGame:
        return RollForItGame.start(self.players, self.deck_seed, self.winning_score)

    @property
    def usual_length(self) -> bool:
        return self.winning_score == WINNING_POINTS

    def rematch(self) -> Self:
        shuffled = None if self.deck_seed is None else _shuffle()
        return super().rematch().model_copy(update={"deck_seed": shuffled})

    def suggested_zones(self) -> dict[str, Zone]:
        """Cards in a row along the top, and the rest of the picture to throw in."""
        slots = self.start().cards
        width = 1 / len(slots)
        cards = {
            slot: Zone(n * width + 0.005, 0.01, (n + 1) * width - 0.005, 0.52)
            for n, slot in enumerate(slots)
        }
        return {**super().suggested_zones(), THROWING_ZONE: Zone(0.005, 0.54, 0.995, 0.99), **cards}

    def layout(self) -> Layout:
        zones = self.all_zones()
        cards = {slot: zones[slot] for slot in self.start().cards}
        return Layout(
            cards, zones[THROWING_ZONE], reads_cards=self.deck_seed is None, own_dice=True
        )

    def crowding(self, die_area: float) -> Iterator[str]:
        layout, card = self.layout(), CARD_ROOM if self.deck_seed is None else 0
        needed = (card + DIE_ROOM * DICE_AT_A_CARD * len(self.players)) * die_area
        small = [
            _("card {slot}", slot=slot) for slot, zone in layout.zones.items() if zone.area < needed
        ]
        if layout.throwing.area < THROWING_ROOM * die_area:
            small.append(_("throwing"))
        if small:
            yield (
                _(
                    "The table does not fit the picture: there is too little room for {zones}. "
                    "Move the camera back, or press “Mark the play area” under Camera.",
                    zones=joined(", ", small),
                )
            )

    def board(self, game: RollForItGame, table: Tabletop) -> Board:
        return board.board(game, table)

    def calls(self, step: Step[RollForItGame]) -> Iterable[str]:
        return board.calls(step)

    def reasons(self, steps: Sequence[Step[RollForItGame]]) -> Iterable[tuple[str, Reason]]:
        return reasons.reasons(steps)

    def sheet(self, game: RollForItGame, steps: Sequence[Step[RollForItGame]]) -> Sheet:
        return reasons.sheet(game)

    def advice(self, game: RollForItGame) -> Advice:
        return odds.advice(game)


def _shuffle() -> int:
    return secrets.randbits(31)
