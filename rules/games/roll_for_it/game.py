"""The state of a game of Roll For It!. `push` gives the next state and leaves this one as it is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

from rules.dice import UNKNOWN, Faces, check_count, handfuls, spell, without
from rules.errors import IllegalMoveError, MalformedError
from rules.games.roll_for_it import moves
from rules.games.roll_for_it.cards import CARDS_PER_BOX, DICE_EACH, Card, shuffled_deck
from rules.interface import THROWN, Due, Game, Move, Place, Roll
from rules.interface.game import with_item
from rules.phrases import _
from rules.players import check_names, seat_of

FEWEST_PLAYERS, MOST_PLAYERS = 2, 8
WINNING_POINTS, MOST_WINNING_POINTS = 40, 200
BIG_TABLE = 5  # from this many players: two boxes, and four cards


@dataclass(frozen=True)
class RollForItGame(Game):
    most_players = MOST_PLAYERS
    between_turns: ClassVar = {"thrown": False, "roll": ()}
    cards: Mapping[str, Card | None]  # by slot
    won: tuple[tuple[Card, ...], ...]  # by seat
    placed: Mapping[tuple[str, int], Faces]  # by slot and seat
    contenders: tuple[int, ...]  # the seats that may yet start; none once that is settled
    openings: tuple[int, ...] = ()  # their totals so far
    thrown: bool = False
    roll: Faces = ()  # what is left of this turn's throw
    deck_empty: bool = False
    dealt: int = 0
    opened: bool = False  # somebody has thrown for the start
    deck_seed: int | None = None  # of the on-screen deck
    winning_score: int = WINNING_POINTS

    @classmethod
    def start(
        cls,
        players: Sequence[str],
        deck_seed: int | None = None,
        winning_score: int = WINNING_POINTS,
    ) -> "RollForItGame":
        check_names(players, FEWEST_PLAYERS, MOST_PLAYERS)
        if not 1 <= winning_score <= MOST_WINNING_POINTS:
            raise MalformedError(
                _("the winning score is 1 to {most} points", most=MOST_WINNING_POINTS)
            )
        slots = "ABCD" if len(players) >= BIG_TABLE else "ABC"
        seats = tuple(range(len(players)))
        won = ((),) * len(players)
        return cls(
            tuple(players),
            dict.fromkeys(slots),
            won,
            {},
            seats,
            deck_seed=deck_seed,
            winning_score=winning_score,
        )

    @cached_property
    def scores(self) -> list[int]:
        return [sum(card.points for card in cards) for cards in self.won]

    @cached_property
    def played_out(self) -> bool:
        no_cards = self.deck_empty and not any(self.cards.values())
        return no_cards or max(self.totals.values()) >= self.winning_score

    @property
    def begun(self) -> bool:
        return self.opened or not self.contenders

    @property
    def mid_turn(self) -> bool:
        return self.thrown

    @property
    def boxes(self) -> int:
        """As at the start, whoever has come or gone."""
        return 2 if "D" in self.cards else 1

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
        return without(self.roll, without(self.roll, filter(None, self.needs(slot))))

    def due(self) -> list[Due]:
        if self.finished:
            return []
        due = [Due(moves.Deal(slot, ()), card=slot) for slot in self.awaited]
        free, opening = self.free_dice(self.seat), self.contenders and self.opened
        if free and not (self.thrown or due or opening):
            due.append(Due(Roll(()), free))
        return due + [Due(moves.Opening(()), 2)] * bool(self.contenders)

    def lying(self) -> dict[Place, Faces]:
        pictured = {Place(s, pictured=True): card.faces for s, card in self.cards.items() if card}
        return {THROWN: self.roll, **pictured} | {Place(*at): d for at, d in self.placed.items()}

    def legal_moves(self) -> list[Move]:
        if self.finished or (self.contenders and self.opened):
            return []
        legal: list[Move] = [
            moves.Placement(slot, dice)
            for slot in (self.cards if self.roll else ())
            for dice in handfuls(self.placeable(slot))
        ]
        legal += [win for win in self.scoring_moves() if win not in legal]
        legal += [moves.End()]
        legal += [moves.TakeBack()] * (not self.thrown and self.free_dice(self.seat) < DICE_EACH)
        all_dealt = self.dealt >= self.boxes * sum(CARDS_PER_BOX.values())
        return legal + [moves.DeckEmpty()] * (all_dealt and bool(self.awaited))

    def scoring_moves(self) -> list[moves.Placement]:
        needs = {slot: self.needs(slot) for slot in self.cards if self.roll and not self.finished}
        return [
            moves.Placement(slot, tuple(sorted(faces)))
            for slot, faces in needs.items()
            if faces and all(faces) and len(without(faces, self.roll)) <= self.roll.count(UNKNOWN)
        ]

    def ending_move(self) -> moves.End:
        return moves.End()

    def automatic_move(self) -> Move | None:
        if self.deck_seed is None or not self.awaited or self.finished:
            return None
        left = shuffled_deck(self.deck_seed, self.boxes)[self.dealt :]
        return moves.Deal(self.awaited[0], left[0]) if left else moves.DeckEmpty()

    def surprise(self, move: Move) -> float:
        if isinstance(move, moves.End) and not self.thrown:
            return 4 if self.free_dice(self.seat) else 1.2
        return 0.5 * isinstance(move, moves.TakeBack)

    def moves_to(self, lying: Mapping[Place, Faces]) -> list[moves.Lying]:
        fewer, more = list[moves.Lying](), list[moves.Lying]()
        for slot, card in self.cards.items():
            for seat in self.present:
                there, before = lying.get(Place(slot, seat), ()), self.at(slot, seat)
                faces = without(there, without(there, card.faces if card else ()))
                if sorted(faces) != sorted(before):
                    (more if len(faces) > len(before) else fewer).append(
                        moves.Lying(slot, self.players[seat], faces)
                    )
        return fewer + more  # so that nobody has more than six on the way

    def after_joining(self, seat: int) -> "RollForItGame":
        won = self.won if seat < len(self.won) else (*self.won, ())
        all_to_throw = len(self.contenders) == len(self.present) - 1
        return replace(self, won=won, contenders=self.contenders + (seat,) * all_to_throw)

    def after_leaving(self, seat: int) -> "RollForItGame":
        game = replace(self, placed={k: v for k, v in self.placed.items() if k[1] != seat})
        if seat in self.contenders:
            at = self.contenders.index(seat)
            seats, totals = (t[:at] + t[at + 1 :] for t in (self.contenders, self.openings))
            return game._contending(seats, totals)
        return game.passing_on() if seat == self.seat else game

    def after_stopping(self) -> "RollForItGame":
        return replace(self, roll=(), contenders=())

    def play(self, move: Move) -> "RollForItGame":
        if (slot := vars(move).get("slot", "A")) not in self.cards:
            raise IllegalMoveError(
                _(
                    "the cards lie in slots {list}, not {slot}",
                    list=", ".join(self.cards),
                    slot=slot,
                )
            )
        match move:
            case moves.Opening(faces):
                return self._open(faces)
            case moves.Starts(player):
                return self._name_starter(seat_of(self.players, player))
            case moves.Deal(slot, faces, points):
                return self._deal(slot, Card.of(faces, points))
            case moves.Points(slot, points):
                card = Card.of(self._card(slot).faces, points)
                return replace(self, cards={**self.cards, slot: card})
            case moves.DeckEmpty():
                return replace(self, deck_empty=True)
            case moves.Lying(slot, player, faces):
                return self._lay(slot, seat_of(self.players, player), faces)
            case moves.TakeBack() | Roll() | moves.Placement() | moves.End():
                return self._ready()._take_turn(move)
        raise IllegalMoveError(_("that is not a move of Roll For It!"))

    def _ready(self) -> "RollForItGame":
        """Without opening throws, the first player listed starts."""
        if self.contenders and self.opened:
            raise IllegalMoveError(
                _("{name} must first throw 2 dice to see who starts", name=self.player)
            )
        return replace(self, contenders=()) if self.contenders else self

    def _take_turn(
        self, move: moves.TakeBack | Roll | moves.Placement | moves.End
    ) -> "RollForItGame":
        if isinstance(move, moves.Placement):
            return self._place(move.slot, move.faces)
        if isinstance(move, moves.End):
            return self.passing_on()
        if self.thrown and isinstance(move, Roll):
            raise IllegalMoveError(_("{name} throws only once in a turn", name=self.player))
        if self.thrown:
            raise IllegalMoveError(
                _("{name} can take back only before throwing in a turn", name=self.player)
            )
        if isinstance(move, moves.TakeBack):
            return replace(self, placed={k: v for k, v in self.placed.items() if k[1] != self.seat})
        if self.awaited:
            raise IllegalMoveError(
                _("a card must first be turned up in slot {slot}", slot=self.awaited[0])
            )
        if not (free := self.free_dice(self.seat)):
            raise IllegalMoveError(
                _("all {name}'s dice are on cards: take back or pass", name=self.player)
            )
        check_count(self.player, move.faces, free)
        return replace(self, thrown=True, roll=move.faces)

    def _open(self, faces: Faces) -> "RollForItGame":
        if not self.contenders:
            raise IllegalMoveError(_("it is already settled who starts"))
        if len(faces) != 2:
            raise IllegalMoveError(_("the opening throw is 2 dice, not {count}", count=len(faces)))
        return replace(self, opened=True)._contending(self.contenders, (*self.openings, sum(faces)))

    def _contending(self, seats: tuple[int, ...], totals: tuple[int, ...]) -> "RollForItGame":
        """`totals` are those of the first of `seats`. Once all have thrown, the best go on."""
        if len(totals) == len(seats):
            best = max(totals)
            seats, totals = tuple(s for s, t in zip(seats, totals, strict=True) if t == best), ()
        seat, open_ = seats[len(totals)], seats if len(seats) > 1 else ()
        return replace(self, contenders=open_, openings=totals, seat=seat, starter=seat)

    def _name_starter(self, seat: int) -> "RollForItGame":
        if not self.contenders:
            raise IllegalMoveError(_("it is already settled who starts"))
        self.check_present(seat)
        return self._contending((seat,), ())

    def with_up(self, seat: int) -> "RollForItGame":
        return self._name_starter(seat) if self.contenders else self.turned_to(seat)

    def _deal(self, slot: str, card: Card) -> "RollForItGame":
        if self.cards[slot]:
            raise IllegalMoveError(_("a card already lies in slot {slot}", slot=slot))
        if self.deck_empty:
            raise IllegalMoveError(_("the deck is empty"))
        return replace(self, cards={**self.cards, slot: card}, dealt=self.dealt + 1)

    def _place(self, slot: str, faces: Faces) -> "RollForItGame":
        card = self._card(slot)
        if not self.thrown:
            raise IllegalMoveError(_("{name} must throw before placing dice", name=self.player))
        if not faces:
            raise IllegalMoveError(_("name at least one die to place"))
        if not self.roll:
            raise IllegalMoveError(
                _("{faces} cannot be placed: nothing is left of the throw", faces=spell(faces))
            )
        unseen = (UNKNOWN,) * len(without(faces, self.roll))  # such a die may have shown anything
        if UNKNOWN in faces or without(unseen, self.roll):
            raise IllegalMoveError(
                _(
                    "{faces} cannot be placed: {left} is left of the throw",
                    faces=spell(faces),
                    left=spell(self.roll),
                )
            )
        if extra := without(faces, self.needs(slot)):
            raise IllegalMoveError(
                _("card {slot} has no picture free for a {face}", slot=slot, face=extra[0])
            )
        game = replace(self, roll=without(self.roll, faces + unseen))
        if len(faces) < len(self.needs(slot)):
            mine = self.at(slot, self.seat) + faces
            return replace(game, placed={**self.placed, (slot, self.seat): mine})
        won = with_item(self.won, self.seat, (*self.won[self.seat], card))
        others = {key: dice for key, dice in self.placed.items() if key[0] != slot}
        return replace(game, won=won, placed=others, cards={**self.cards, slot: None})

    def _lay(self, slot: str, seat: int, faces: Faces) -> "RollForItGame":
        pictured = self._card(slot).faces
        game = replace(self, placed={**self.placed, (slot, seat): faces})
        too_many = len(faces) == len(pictured) or game.free_dice(seat) < 0 or seat in self.left
        if without(faces, pictured) or too_many:
            raise IllegalMoveError(
                _(
                    "{name} cannot have {faces} at card {slot}",
                    name=self.players[seat],
                    faces=spell(faces),
                    slot=slot,
                )
            )
        return game

    def _card(self, slot: str) -> Card:
        if card := self.cards[slot]:
            return card
        raise IllegalMoveError(_("there is no card in slot {slot}", slot=slot))
