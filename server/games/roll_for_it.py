"""Roll For It! on the display."""

import secrets
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BaseModel, Field, TypeAdapter

from rules.dice import Faces, count_dice, spell, without
from rules.errors import IllegalMoveError
from rules.roll_for_it import Game, Move, placing, story, write_record
from rules.roll_for_it.cards import DICE_EACH, shuffled_deck
from rules.roll_for_it.game import BIG_TABLE, WINNING_POINTS
from rules.roll_for_it.memory import At, Layout, memory
from rules.roll_for_it.moves import Deal, DeckEmpty, End, Opening, Place, Roll, TakeBack
from rules.roll_for_it.odds import Odds, odds
from rules.roll_for_it.referee import Referee
from rules.scene import Zone
from rules.story import Story
from server.games.setup import Advice, Board, DieView, Setup, dice_views, verdict

THROWING_ZONE = "throw"
# Room on the table, in the areas of a die's outline.
CARD_ROOM, DIE_ROOM, THROWING_ROOM = 16, 1.5, 40
DICE_AT_A_CARD = 2  # of each player's, on a full table


class PlacedView(BaseModel):
    seat: int
    dice: list[DieView]
    provisional: Faces


class SlotView(BaseModel):
    slot: str
    pictured: list[DieView]  # none while no card lies there
    points: int
    awaited: bool
    placed: list[PlacedView]
    offer: Faces  # what the player in turn could place here
    offer_wins: bool
    chance: str  # of finishing it with the throw that is due


class PlayerView(BaseModel):
    name: str
    colour: str
    cards: list[int]  # their points
    free_dice: int


class RollForItBoard(Board):
    slots: list[SlotView]
    players: list[PlayerView]
    can_take_back: bool
    can_end: bool
    notice: str


class OddsAdvice(Advice):
    odds: dict[str, Odds]  # by slot


class RollForItSetup(Setup):
    moves = TypeAdapter(Annotated[Move, Field(discriminator="kind")])
    title = "Roll For It!"
    story: ClassVar[Story] = story

    game: Literal["roll-for-it"] = "roll-for-it"
    deck_seed: int | None = None  # of the on-screen deck; none with real cards

    @classmethod
    def chosen(cls, options: Mapping[str, object]) -> Self:
        seed = _shuffle() if options.get("on_screen_deck") else None
        return super().chosen({**options, "deck_seed": seed})

    def start(self) -> Game:
        return Game.start(self.players, self.deck_seed)

    def rematch(self) -> Self:
        shuffled = None if self.deck_seed is None else _shuffle()
        return super().rematch().model_copy(update={"deck_seed": shuffled})

    def suggested_zones(self) -> dict[str, Zone]:
        layout = Layout.suggested(list(self.start().cards))
        return {**super().suggested_zones(), THROWING_ZONE: layout.throwing, **layout.cards}

    def deals(self, move: object) -> bool:
        return self.deck_seed is not None and isinstance(move, Deal | DeckEmpty)

    def crowding(self, die_area: float) -> Iterator[str]:
        layout, card = self._layout(), CARD_ROOM if self.deck_seed is None else 0
        needed = (card + DIE_ROOM * DICE_AT_A_CARD * len(self.players)) * die_area
        small = [f"card {slot}" for slot, zone in layout.cards.items() if zone.area < needed]
        if layout.throwing.area < THROWING_ROOM * die_area:
            small.append("throwing")
        if small:
            yield (
                f"The table does not fit the picture: there is too little room for "
                f"{', '.join(small)}. Move the camera back, or adjust the zones."
            )

    def _layout(self) -> Layout:
        zones = self.all_zones()
        return Layout(zones[THROWING_ZONE], {slot: zones[slot] for slot in self.start().cards})

    def referee(self) -> Referee:
        boxes = 2 if len(self.players) >= BIG_TABLE else 1
        deck = () if self.deck_seed is None else shuffled_deck(self.deck_seed, boxes)
        return Referee(self._layout(), deck)

    def board(self, position: At) -> RollForItBoard:
        game, known = position.game, memory(position)
        headline, instruction = _prompt(game)
        free = game.free_dice(game.seat)
        playing = not game.finished and not game.contenders
        due = "roll" if playing and free and not game.thrown and not game.awaited else None
        alike = [f"{game.players[a]} and {game.players[b]}" for a, b in known.look_alikes()]
        return RollForItBoard(
            stage="Game over" if game.finished else f"First to {WINNING_POINTS}",
            headline=headline,
            instruction=instruction,
            throw="opening" if game.contenders else due,
            dice_to_throw=2 if game.contenders else free,
            marks=dict(known.marks),
            printed=[die.track for picture in known.pictures.values() for die in picture],
            slots=[_slot(position, slot) for slot in game.cards],
            players=[
                PlayerView(
                    name=name,
                    colour=known.colours.get(seat, ""),
                    cards=[card.points for card in game.won[seat]],
                    free_dice=game.free_dice(seat),
                )
                for seat, name in enumerate(game.players)
            ],
            roll=dice_views(placing.rolled(position)),
            can_take_back=playing and not game.thrown and free < DICE_EACH,
            can_end=playing,
            notice=f"The dice of {', and of '.join(alike)} look alike, so I go by turn order."
            if alike
            else "",
        )

    def calls(self, before: Game, move: Move, after: Game) -> Iterator[str]:
        name = before.player
        match move:
            case Opening(faces):
                settled = "throws next" if after.contenders else "starts"
                yield f"{name} throws {sum(faces)}. {after.player} {settled}."
            case Deal(slot, faces):
                yield f"New card {slot}: {spell(faces)}."
            case Roll(faces):
                yield f"{name} throws {spell(sorted(faces))}."
            case TakeBack():
                yield f"{name} takes back."
            case Place(slot) if not after.cards[slot]:
                yield f"{name} takes card {slot}, and has {after.totals[name]}."
            case End():
                yield f"{after.player}'s turn."
        if after.finished:
            yield f"{verdict(after)}!"

    def advice(self, game: Game) -> OddsAdvice:
        if not (chances := _chances(game)):
            raise IllegalMoveError("there are odds only before a throw, with cards turned up")
        return OddsAdvice(
            text=f"{game.player}'s chances of finishing each card with this throw:",
            details=[f"{slot}: {chance}" for slot, chance in chances.items()],
            odds=odds(game),
        )

    def done(self, game: Game) -> End:
        return End()

    def record(self, game: Game, moves: Iterable[Move]) -> str:
        return write_record(game, moves)


def _shuffle() -> int:
    return secrets.randbits(31)


def _prompt(game: Game) -> tuple[str, str]:
    if game.finished:
        return verdict(game), f"With {max(game.totals.values())} points"
    if game.contenders:
        return f"{game.player} to throw", "Throw 2 of your dice: the highest total starts"
    headline, free = f"{game.player}'s turn", game.free_dice(game.seat)
    if game.awaited:
        return headline, f"Turn up a card at {', '.join(game.awaited)}"
    if game.thrown:
        following = game.players[(game.seat + 1) % len(game.players)]
        can_place = any(game.placeable(slot) for slot in game.cards)
        return (
            headline,
            f"{'Place dice' if can_place else 'Nothing to place'}, then {following} throws",
        )
    if not free:
        return headline, "Take your dice back and throw, or pass"
    return (
        headline,
        f"Throw {count_dice(free)}{', or take back all six' if free < DICE_EACH else ''}",
    )


def _slot(at: At, slot: str) -> SlotView:
    game, card = at.game, at.game.cards[slot]
    pending = memory(at).pending.get(slot, ())
    placed = [
        PlacedView(
            seat=seat,
            dice=dice_views(placing.placed(at, slot, seat)),
            provisional=pending if seat == game.seat else (),
        )
        for seat in range(len(game.players))
    ]
    offer = () if game.finished else game.placeable(slot)
    return SlotView(
        slot=slot,
        pictured=dice_views(placing.last_deal(at, slot).dice if card else []),
        points=card.points if card else 0,
        awaited=slot in game.awaited and not game.finished,
        placed=[view for view in placed if view.dice or view.provisional],
        offer=offer if without(offer, pending) else (),
        chance=_chances(game).get(slot, ""),
        offer_wins=bool(offer) and not without(game.needs(slot), offer),
    )


def _chances(game: Game) -> dict[str, str]:
    def percent(chance: float) -> str:
        return f"{chance * 100:.2g}%"

    if game.finished or game.thrown:
        return {}
    can_take_back = game.free_dice(game.seat) < DICE_EACH
    return {
        slot: percent(o.as_placed) + f", or {percent(o.taking_back)} taking back" * can_take_back
        for slot, o in odds(game).items()
    }


SETUP = RollForItSetup
