"""The state of a game of Roll For It!. `push` gives the next state and leaves this one as it is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rules.dice import Faces, check_faces, count_dice, handfuls, spell, without
from rules.errors import IllegalMoveError
from rules.players import check_names, seat_of
from rules.roll_for_it import moves
from rules.roll_for_it.cards import DICE_EACH, Card

WINNING_POINTS = 40
BIG_TABLE = 5  # from this many players: two boxes, and four cards


@dataclass(frozen=True)
class Game:
    players: tuple[str, ...]  # clockwise
    cards: Mapping[str, Card | None]  # by slot
    won: tuple[tuple[Card, ...], ...]  # by seat
    placed: Mapping[tuple[str, int], Faces]  # by slot and seat
    contenders: tuple[int, ...]  # the seats that may yet start; none once that is settled
    openings: tuple[int, ...] = ()  # their totals so far
    seat: int = 0
    thrown: bool = False
    roll: Faces = ()  # what is left of this turn's throw
    deck_empty: bool = False
    dealt: int = 0
    opened: bool = False  # somebody has thrown for the start
    deck_seed: int | None = None  # of the on-screen deck

    @classmethod
    def start(cls, players: Sequence[str], deck_seed: int | None = None) -> "Game":
        check_names(players, 2, 8)
        slots = "ABCD" if len(players) >= BIG_TABLE else "ABC"
        seats = tuple(range(len(players)))
        won = ((),) * len(players)
        return cls(tuple(players), dict.fromkeys(slots), won, {}, seats, deck_seed=deck_seed)

    @property
    def player(self) -> str:
        return self.players[self.seat]

    @property
    def totals(self) -> dict[str, int]:
        hands = zip(self.players, self.won, strict=True)
        return {name: sum(card.points for card in cards) for name, cards in hands}

    @property
    def finished(self) -> bool:
        no_cards = self.deck_empty and not any(self.cards.values())
        return no_cards or max(self.totals.values()) >= WINNING_POINTS

    @property
    def winners(self) -> list[str]:
        highest = max(self.totals.values())
        return [name for name, total in self.totals.items() if self.finished and total == highest]

    @property
    def awaited(self) -> list[str]:
        """The slots in which a card must be turned up."""
        return [slot for slot, card in self.cards.items() if not card and not self.deck_empty]

    def free_dice(self, seat: int) -> int:
        return DICE_EACH - sum(len(self.at(slot, seat)) for slot in self.cards)

    def at(self, slot: str, seat: int) -> Faces:
        return self.placed.get((slot, seat), ())

    def needs(self, slot: str) -> Faces:
        """The pictures on a card that the player in turn has not yet matched."""
        card = self.cards[slot]
        return without(card.faces, self.at(slot, self.seat)) if card else ()

    def placeable(self, slot: str) -> Faces:
        return without(self.roll, without(self.roll, self.needs(slot)))

    def choices(self) -> list[moves.Move]:
        """The moves that the player in turn could make without throwing."""
        places = [moves.Place(s, dice) for s in self.cards for dice in handfuls(self.placeable(s))]
        return [*places, moves.End(), *([] if self.thrown else [moves.TakeBack()])]

    def push(self, move: moves.Move) -> "Game":
        check_faces(getattr(move, "faces", ()))
        if self.finished:
            raise IllegalMoveError("the game is over")
        if (slot := getattr(move, "slot", "A")) not in self.cards:
            raise IllegalMoveError(f"the cards lie in slots {', '.join(self.cards)}, not {slot}")
        match move:
            case moves.Opening(faces):
                return self._open(faces)
            case moves.Deal(slot, faces, points):
                return self._deal(slot, Card.of(faces, points))
            case moves.Points(slot, points):
                card = Card.of(self._card(slot).faces, points)
                return replace(self, cards={**self.cards, slot: card})
            case moves.DeckEmpty():
                return replace(self, deck_empty=True)
            case moves.Lying(slot, player, faces):
                return self._lay(slot, seat_of(self.players, player), faces)
        return self._ready()._take_turn(move)

    def _ready(self) -> "Game":
        """Without opening throws, the first player listed starts."""
        if self.contenders and self.opened:
            raise IllegalMoveError(f"{self.player} must first throw 2 dice to see who starts")
        return replace(self, contenders=()) if self.contenders else self

    def _take_turn(self, move: moves.TakeBack | moves.Roll | moves.Place | moves.End) -> "Game":
        if isinstance(move, moves.Place):
            return self._place(move.slot, move.faces)
        if isinstance(move, moves.End):
            return replace(self, seat=(self.seat + 1) % len(self.players), thrown=False, roll=())
        if self.thrown:
            doing = (
                "throws only once"
                if isinstance(move, moves.Roll)
                else "can take back only before throwing"
            )
            raise IllegalMoveError(f"{self.player} {doing} in a turn")
        if isinstance(move, moves.TakeBack):
            return replace(self, placed={k: v for k, v in self.placed.items() if k[1] != self.seat})
        if self.awaited:
            raise IllegalMoveError(f"a card must first be turned up in slot {self.awaited[0]}")
        if not (free := self.free_dice(self.seat)):
            raise IllegalMoveError(f"all {self.player}'s dice are on cards: take back or pass")
        if len(move.faces) != free:
            raise IllegalMoveError(
                f"{self.player} must throw {count_dice(free)}, not {len(move.faces)}"
            )
        return replace(self, thrown=True, roll=move.faces)

    def _open(self, faces: Faces) -> "Game":
        if not self.contenders:
            raise IllegalMoveError("it is already settled who starts")
        if len(faces) != 2:
            raise IllegalMoveError(f"the opening throw is 2 dice, not {len(faces)}")
        totals, seats = (*self.openings, sum(faces)), self.contenders
        if len(totals) < len(seats):
            return replace(self, opened=True, openings=totals, seat=seats[len(totals)])
        best = tuple(
            seat for seat, total in zip(seats, totals, strict=True) if total == max(totals)
        )
        return replace(self, openings=(), seat=best[0], contenders=best if len(best) > 1 else ())

    def _deal(self, slot: str, card: Card) -> "Game":
        if self.cards[slot]:
            raise IllegalMoveError(f"a card already lies in slot {slot}")
        if self.deck_empty:
            raise IllegalMoveError("the deck is empty")
        return replace(self, cards={**self.cards, slot: card}, dealt=self.dealt + 1)

    def _place(self, slot: str, faces: Faces) -> "Game":
        card = self._card(slot)
        if not self.thrown:
            raise IllegalMoveError(f"{self.player} must throw before placing dice")
        if not faces:
            raise IllegalMoveError("name at least one die to place")
        if without(faces, self.roll):
            left = spell(self.roll) or "nothing"
            raise IllegalMoveError(f"{spell(faces)} cannot be placed: {left} is left of the throw")
        if extra := without(faces, self.needs(slot)):
            raise IllegalMoveError(f"card {slot} has no picture free for a {extra[0]}")
        game = replace(self, roll=without(self.roll, faces))
        if len(faces) < len(self.needs(slot)):
            mine = self.at(slot, self.seat) + faces
            return replace(game, placed={**self.placed, (slot, self.seat): mine})
        won = tuple(
            (*cards, card) if seat == self.seat else cards for seat, cards in enumerate(self.won)
        )
        others = {key: dice for key, dice in self.placed.items() if key[0] != slot}
        return replace(game, won=won, placed=others, cards={**self.cards, slot: None})

    def _lay(self, slot: str, seat: int, faces: Faces) -> "Game":
        pictured = self._card(slot).faces
        game = replace(self, placed={**self.placed, (slot, seat): faces})
        if without(faces, pictured) or len(faces) == len(pictured) or game.free_dice(seat) < 0:
            raise IllegalMoveError(
                f"{self.players[seat]} cannot have {spell(faces)} at card {slot}"
            )
        return game

    def _card(self, slot: str) -> Card:
        if card := self.cards[slot]:
            return card
        raise IllegalMoveError(f"there is no card in slot {slot}")
