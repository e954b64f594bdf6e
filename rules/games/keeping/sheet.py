"""A game in which each turn's dice fill a box."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import ClassVar, NamedTuple, Self

from rules.dice import UNKNOWN, Faces, check_among, check_count, handfuls, spell, without
from rules.errors import IllegalMoveError, MalformedError
from rules.games.keeping.card import Card, box_name, matched, points
from rules.games.keeping.definition import SheetDefinition
from rules.games.keeping.moves import Score, Stand
from rules.games.keeping.words import all_dice, needs
from rules.interface import ASIDE, THROWN, Due, Keep, Move, Place, Roll, WholeTurn, faces_in
from rules.interface.game import with_item
from rules.interface.rounds import GameOfRounds
from rules.phrases import _, listed, ngettext, term
from rules.players import check_names, seat_of


class Hand(NamedTuple):
    """Dice that have no box yet."""

    seat: int
    faces: Faces
    turn: int  # how many of anyone's had ended before it
    first: bool = False  # they are of one throw


@dataclass(frozen=True)
class SheetGame(GameOfRounds):
    between_turns: ClassVar = {
        "dice": (),
        "held": None,
        "held_before": (),
        "throws": 0,
        "typed_whole": False,
    }

    rules: SheetDefinition
    cards: tuple[Card, ...]
    saved: tuple[int, ...]  # throws, by seat
    waiting: tuple[Hand, ...] = ()  # of turns that have ended, the oldest first
    dice: Faces = ()  # all of them, as the latest throw left them
    held: Faces | None = None  # once that has been chosen
    held_before: Faces = ()  # for the latest throw
    throws: int = 0
    typed_whole: bool = False  # the dice were given as a whole turn
    outright: int | None = None  # the seat whose first throw has won

    @classmethod
    def start(cls, players: Sequence[str], rules: SheetDefinition) -> Self:
        check_names(players, rules.least_players, cls.most_players)
        seats = len(players)
        return cls(tuple(players), rules, (Card(rules),) * seats, (0,) * seats, rounds=rules.rounds)

    @property
    def lowest_wins(self) -> bool:  # type: ignore[override]
        return self.rules.lowest_wins

    @property
    def scores(self) -> list[int]:
        return [card.total for card in self.cards]

    @property
    def round(self) -> int:
        return min(self.turns_of(self.seat) + 1, self.rounds)

    @property
    def all_thrown(self) -> bool:
        return self.table_round > self.rounds or self.outright is not None

    @property
    def played_out(self) -> bool:
        return self.all_thrown and not self.waiting

    @property
    def mid_turn(self) -> bool:
        return bool(self.dice)

    @property
    def places(self) -> dict[int, int]:
        if self.outright is None or self.outright in self.left:
            return super().places
        others = replace(self, left=self.left | {self.outright}).places if self.present[1:] else {}
        return {self.outright: 1} | {seat: place + 1 for seat, place in others.items()}

    @property
    def cut_short(self) -> bool:
        return self.stopped or self.outright is not None

    @property
    def grounds(self) -> str:
        return super().grounds if self.outright is None else _("Won outright, with a first throw")

    @property
    def boxed_turns(self) -> list[tuple[int, Faces]]:
        cards = enumerate(self.cards)
        boxed = [Hand(seat, e.faces, e.turn) for seat, card in cards for e in card.entries]
        return [hand[:2] for hand in sorted([*boxed, *self.hands], key=lambda hand: hand.turn)]

    @property
    def hands(self) -> tuple[Hand, ...]:
        """Those that wait, and then the one on the table."""
        first = self.throws == 1 and any(box.first_throw for box in self.rules.boxes)
        return self.waiting + (Hand(self.seat, self.dice, self.turn, first),) * bool(self.dice)

    @property
    def standing(self) -> tuple[object, ...]:
        """Dice that wait for a box are as good as a score."""
        hands = [(h.seat, (*sorted(h.faces), h.first)) for h in self.hands]
        return tuple(
            (card.total, seat == self.outright, *(hand for own, hand in hands if own == seat))
            for seat, card in enumerate(self.cards)
        )

    @property
    def pending(self) -> Faces:
        last = (hand for hand in self.waiting[-1:] if hand.turn == self.turn - 1)
        return tuple(sorted(face for hand in last for face in hand.faces))

    @property
    def dice_to_throw(self) -> int:
        if self.finished or self.all_thrown or (self.dice and self.held is None):
            return 0
        return self.rules.dice - len(self.held or ())

    @property
    def throws_left(self) -> int:
        return 0 if self.typed_whole else self.rules.throws + self.saved[self.seat] - self.throws

    def turns_of(self, seat: int) -> int:
        return len(self.cards[seat].entries) + sum(hand.seat == seat for hand in self.waiting)

    def due(self) -> list[Due]:
        return [Due(Roll(()), self.dice_to_throw)] if self.dice_to_throw else []

    def lying(self) -> dict[Place, Faces]:
        return {ASIDE: self.held or (), THROWN: self.dice if self.held is None else ()}

    def keeps(self) -> list[Faces]:
        """Those that may be chosen now, and leave something to throw."""
        if not self.dice or self.held is not None or not self.throws_left:
            return []
        some = [(), *handfuls(tuple(sorted(self.dice)))]
        return [faces for faces in some if len(faces) < len(self.dice) and not self.against(faces)]

    def legal_moves(self) -> list[Move]:
        if not self.dice or self.held is not None:
            return []
        return [Stand(tuple(sorted(self.dice))), *map(Keep, self.keeps())]

    def ending_move(self) -> Stand | None:
        return Stand(tuple(sorted(self.dice))) if self.dice else None

    def guess(self) -> Score | None:
        for hand in self.waiting:
            name = self.players[hand.seat]
            if hand == self.hand_of(name) and UNKNOWN not in hand.faces:
                return Score(self.cards[hand.seat].likeliest(hand.faces), name)
        return None

    def made(self) -> list[str]:
        """The open boxes that the dice make, and that throwing again is not likely to better."""
        rules, dice = self.rules, self.dice
        return [
            name
            for name in self.cards[self.seat].open_to(dice)
            if points(rules, name, dice) and (box := rules.named[name]).picks
            if box.fixed or len(matched(rules, name, dice) or ()) == len(dice)
        ]

    def surprise(self, move: Move) -> float:
        """Stopping early on poor dice, throwing good ones again, or wasting them on a box."""
        if self._needless(move):
            return 0
        if isinstance(move, Score):
            hand = self.hand_of(move.player)
            return min(4, self.cards[hand.seat].forgone(move.box, hand.faces) / 3)
        if self.rules.keep != "any" or self.rules.in_order:
            scores = any(points(self.rules, box, self.dice) for box in self.cards[self.seat].empty)
            return 3.2 * (isinstance(move, Stand) and bool(self.throws_left) and not scores)
        made = self.made() or len(set(self.dice)) == 1
        alike = max(map(self.dice.count, self.dice)) + (UNKNOWN in self.dice)
        kept = len(faces_in(move))
        if isinstance(move, Stand):
            early = 1 if self.rules.save_throws else 2.5 if alike > 2 else 3.2
            return 0 if made or not self.throws_left else early
        if not kept:
            return 3.5 if made or alike > 2 else 1.5
        faces = faces_in(move)
        aimless = len(set(faces)) not in (1, kept) and min(map(faces.count, faces)) == 1
        run = max(faces) - min(faces) <= len(set(faces)) == kept > max(2, alike)
        better = run or max(map(faces.count, faces)) >= alike
        released = bool(without(self.held_before, faces))
        return (
            1.5 * (not better) + 1.5 * aimless + (1 if better and not aimless else 3.5) * released
        )

    def instead_of(self, move: Move, then: Move | None) -> list[Move]:
        if isinstance(move, Score):
            with suppress(IllegalMoveError):
                hand = self.hand_of(move.player)
                card = self.cards[hand.seat]
                boxes = sorted(card.open_to(hand.faces), key=lambda b: card.forgone(b, hand.faces))
                return [replace(move, box=box) for box in boxes if move.box not in boxes]
        return []

    def describe(self, move: Move) -> str:
        if move == Keep(()):
            return _(
                "{name} throws {all_dice} again",
                name=self.player,
                all_dice=all_dice(self.rules.dice),
            )
        if isinstance(move, Stand) and self.dice and (filling := self._only_choice(self.hands[-1])):
            move = filling
        if isinstance(move, Stand) and self.typed_whole:
            return _(
                "{name} will choose a box for {faces} later",
                name=self.player,
                faces=spell(sorted(move.faces)),
            )
        if not isinstance(move, Score):
            return super().describe(move)
        box = box_name(self.rules, move.box)
        try:
            hand = self.hand_of(move.player)
            entry = self.cards[hand.seat].entry(move.box, hand.faces, first=hand.first)
        except (IllegalMoveError, KeyError):  # the timeline also words moves that no longer fit
            return _("{name} fills {box}", name=move.player or self.player, box=box)
        name = self.players[hand.seat]
        if entry.bonus:
            return _(
                "{name} scores {points} in {box}, and {bonus} for a further {joker}",
                name=name,
                points=entry.points,
                box=box,
                bonus=entry.bonus,
                joker=self.joker_name,
            )
        return _("{name} scores {points} in {box}", name=name, points=entry.points, box=box)

    @property
    def joker_name(self) -> str:
        return box_name(self.rules, self.rules.joker.box) if self.rules.joker else ""

    def belongs_to(self, move: Move) -> tuple[int, int]:
        if not isinstance(move, Score) or self._needless(move):
            return super().belongs_to(move)
        seat = self.hand_of(move.player).seat
        return seat, len(self.cards[seat].entries) + 1

    def turn_of(self, move: Move) -> int:
        if isinstance(move, Score):
            with suppress(IllegalMoveError):
                return self.hand_of(move.player).turn
        return self.turn

    def hand_of(self, player: str | None) -> Hand:
        """The one that a box would be filled with."""
        seat = seat_of(self.players, player) if player else None
        for hand in self.hands:
            if seat in (None, hand.seat):
                return hand
        raise IllegalMoveError(
            _("{name} must throw before filling a box", name=player or self.player)
        )

    def after_joining(self, seat: int) -> Self:
        game = self
        if seat == len(self.cards):
            game = replace(self, cards=(*self.cards, Card(self.rules)), saved=(*self.saved, 0))
        catches_up = self.table_round > self.rounds > game.turns_of(seat)
        return replace(game, seat=seat, table_round=self.rounds) if catches_up else game

    def after_leaving(self, seat: int) -> Self:
        game = replace(self, waiting=tuple(hand for hand in self.waiting if hand.seat != seat))
        return game.passing_on() if seat == self.seat else game._with_chooser_up()

    def passing_on(self) -> Self:
        return super().passing_on()._with_chooser_up()

    def after_stopping(self) -> Self:
        """A round that only a latecomer has not thrown in counts once its boxes are filled."""
        boxes = {seat: len(self.cards[seat].entries) for seat in self.present}
        if boxes[slowest := min(boxes, key=boxes.__getitem__)] < min(map(self.turns_of, boxes)):
            raise IllegalMoveError(
                _("choose a box for {name}'s dice first", name=self.players[slowest])
            )
        rounds = min([self.rounds_counted, *(boxes[seat] for seat in self.ranked)])
        cards = tuple(Card(self.rules, card.entries[:rounds]) for card in self.cards)
        return replace(self, cards=cards, table_round=rounds + 1, waiting=(), **self.between_turns)

    def may_follow_the_end(self, move: Move) -> bool:
        return self._needless(move) or super().may_follow_the_end(move)

    def play(self, move: Move) -> Self:
        match move:
            case Roll(faces):
                return self._throw(faces)
            case Keep(faces):
                return self._keep(faces)
            case Stand(faces):
                game = self._stand(faces)
                filling = game._only_choice(game.waiting[-1])
                return game.push(filling) if filling else game
            case WholeTurn(faces):
                if self.dice:
                    raise IllegalMoveError(
                        _("{name} has thrown already, and must fill a box", name=self.player)
                    )
                return replace(self._thrown(faces), throws=self.rules.throws, typed_whole=True)
            case Score(box, player):
                return self if self._needless(move) else self._fill(box, self.hand_of(player))
        raise IllegalMoveError(_("that is not a move of {title}", title=term(self.rules.title)))

    def _needless(self, move: Move) -> bool:
        """Whether it would fill the box with which a first throw has won already."""
        box = self.rules.named.get(move.box) if isinstance(move, Score) else None
        return self.outright is not None and self.finished and bool(box and box.first_throw_wins)

    def _throw(self, faces: Faces) -> Self:
        game = self._thrown(faces)
        for box in self.rules.boxes:
            if box.first_throw_wins and game.throws == 1 and matched(self.rules, box.name, faces):
                game = replace(game, outright=self.seat)
                if box.name in self.cards[self.seat].empty:
                    return game._fill(box.name, game.hands[-1])
                return game.passing_on()
        return game

    def _thrown(self, faces: Faces) -> Self:
        if self.all_thrown:
            raise IllegalMoveError(_("every turn has been thrown; only boxes are left to choose"))
        self._check_throws_left()
        if len(held := self.held or ()) == self.rules.dice:
            raise IllegalMoveError(
                _(
                    "{name} has kept all {count:words} dice, and must fill a box",
                    name=self.player,
                    count=len(held),
                )
            )
        if not self.dice_to_throw:
            raise IllegalMoveError(
                _("{name} must first keep dice, or none, or fill a box", name=self.player)
            )
        check_count(self.player, faces, self.dice_to_throw)
        return replace(self, dice=held + faces, held=None, held_before=held, throws=self.throws + 1)

    def _check_throws_left(self) -> None:
        if not self.throws_left:
            raise IllegalMoveError(
                ngettext(
                    "{name} has had one throw, and must fill a box",
                    "{name} has had {n:words} throws, and must fill a box",
                    self.throws,
                    name=self.player,
                )
            )

    def _keep(self, faces: Faces) -> Self:
        if not self.dice:
            raise IllegalMoveError(_("{name} must throw before keeping dice", name=self.player))
        if self.held is not None:
            raise IllegalMoveError(
                _("{name} has kept dice already: one keep names them all", name=self.player)
            )
        check_among(faces, self.dice)
        if len(faces) < len(self.dice):
            self._check_throws_left()
            if rule := self.against(faces):
                raise IllegalMoveError(rule)
        return replace(self, held=faces)

    def against(self, faces: Faces) -> str:
        """The rule that it would break to keep those dice."""
        rules, before = self.rules, self.held_before
        if rules.keep != "any" and without(before, faces):
            return _("{faces} must stay aside: one keep names them all", faces=spell(before))
        if rules.keep == "one-more" and len(faces) == len(before):
            return _("at least one more die must be kept from each throw")
        if not rules.in_order or UNKNOWN in self.dice:
            return ""
        starts = accumulate(((face,) for face in rules.in_order), initial=())
        due = [start for start in starts if not without(start, self.dice)][-1]
        free = due == rules.in_order and not rules.rest_together
        if without(due, faces) or (len(faces) > len(due) and not free):
            order = spell(rules.in_order)
            if not due:
                return _("{faces} are kept in that order, so keep none", faces=order)
            return _("{faces} are kept in that order, so keep {due}", faces=order, due=spell(due))
        return ""

    def _only_choice(self, hand: Hand) -> Score | None:
        """Nobody has to choose on a card of one box."""
        name, (box, *others) = self.players[hand.seat], self.rules.named
        waits = others or UNKNOWN in hand.faces or hand != self.hand_of(name)
        return None if waits else Score(box, name)

    def _stand(self, faces: Faces) -> Self:
        if not self.dice:
            raise IllegalMoveError(_("{name} must throw before ending the turn", name=self.player))
        if sorted(faces) != sorted(self.dice):
            raise IllegalMoveError(
                _("{name}'s dice are {faces}", name=self.player, faces=spell(self.dice))
            )
        spare = (self.rules.throws - self.throws) * self.rules.save_throws
        saved = with_item(self.saved, self.seat, self.saved[self.seat] + spare)
        return replace(self, waiting=self.hands, saved=saved).passing_on()

    def _fill(self, box: str, hand: Hand) -> Self:
        if box not in self.rules.named:
            raise MalformedError(
                _("the box must be one of: {list}", list=", ".join(self.rules.named))
            )
        if hand not in self.waiting:
            return self._stand(self.dice)._fill(box, hand)
        name, card = self.players[hand.seat], self.cards[hand.seat]
        if UNKNOWN in hand.faces:
            raise IllegalMoveError(
                _("one of {name}'s dice was not seen: enter it first", name=name)
            )
        if box in card.filled:
            raise IllegalMoveError(
                _("{name} has already filled {box}", name=name, box=box_name(self.rules, box))
            )
        if self.rules.joker and box not in (allowed := card.open_to(hand.faces)):
            joker = self.rules.named[self.rules.joker.box]
            dice = (
                _("{count:words} alike", count=joker.sets[0])
                if len(joker.sets) == 1
                else needs(joker)
            )
            where = listed((box_name(self.rules, other) for other in allowed), either=True)
            raise IllegalMoveError(
                _("{dice} are a joker now, and must go in {boxes}", dice=dice, boxes=where)
            )
        card = card.filling(box, hand.faces, hand.turn, hand.first)
        waiting = tuple(other for other in self.waiting if other != hand)
        game = replace(self, cards=with_item(self.cards, hand.seat, card), waiting=waiting)
        return game._with_chooser_up()

    def _with_chooser_up(self) -> Self:
        """When only boxes are left, the game waits for whoever has the oldest dice."""
        waits = self.all_thrown and self.waiting
        return replace(self, seat=self.waiting[0].seat) if waits else self
