"""Turns scenes into moves of Roll For It!.

A throw ends the turn before it. Until then placements are provisional, except that a card is won
the moment it is matched.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import ClassVar

from rules.dice import Faces, count_dice, spell, without
from rules.errors import IllegalMoveError
from rules.players import seat_of
from rules.roll_for_it import moves, pictures, placing
from rules.roll_for_it.cards import DICE_EACH
from rules.roll_for_it.game import Game
from rules.roll_for_it.memory import (
    ALIKE,
    At,
    Dice,
    Layout,
    distance,
    learning,
    memory,
    noting,
    tint_of,
)
from rules.ruling import DID_NOT_COUNT, Made, Option, Ruling, held, split
from rules.scene import Scene, SeenDie, faces_of, tracks_of


@dataclass(frozen=True)
class Referee:
    faces_stand: ClassVar[bool] = True
    layout: Layout
    deck: tuple[Faces, ...] = ()  # the on-screen one; none when the players have real cards

    def judge(self, position: At, scene: Scene) -> Ruling[Game]:
        if position.game.finished:
            return Ruling.plain(position)
        at, dice = position, [*scene.dice, *scene.covered]
        shown = {} if self.deck else pictures.pictured(at, dice, self.layout)
        dice = pictures.real(at, dice, shown, self.layout)
        at, fresh = self._sort_out(at, dice)
        waiting = [die for die in dice if die.track in position.loose and die not in fresh]
        if not _same_throw(at, waiting, fresh):
            waiting = []
        thrown = waiting + fresh
        lying = _apart(dice, thrown)
        cards = self._follow_cards(at, lying, shown)
        at = cards.position
        if at.game.finished:
            return cards
        if fresh or (waiting and at.game.dealt > position.game.dealt):
            ruling = self._follow_throw(
                replace(at, loose=position.loose), thrown, fresh, dice, shown
            )
            if not cards.question:
                return replace(ruling, takes_up=ruling.takes_up | cards.takes_up)
        return replace(cards, options=[_waiting(option, thrown) for option in cards.options])

    def _follow_cards(self, at: At, lying: Dice, shown: dict[str, list[SeenDie]]) -> Ruling[Game]:
        """Placements, cards won and cards turned up."""
        asked = pictures.check_card(at, lying, self.layout)
        taken_up = frozenset(die.track for die in lying if die.motion == "carried")
        at = self.dealt(placing.follow_placements(at, lying, self.layout))
        for slot, picture in shown.items():
            if not at.game.finished:
                ruling = pictures.follow_card(at, slot, picture, lying)
                if ruling.question:
                    return ruling
                at, taken_up = ruling.position, taken_up | ruling.takes_up
        if not at.game.finished:
            at = self.dealt(placing.follow_placements(at, lying, self.layout))
        if asked:
            return replace(asked, options=[replace(asked.options[0], position=at)])
        return replace(Ruling.plain(at), takes_up=taken_up & set(memory(at).owners))

    def _follow_throw(
        self, at: At, thrown: Dice, fresh: Dice, dice: Dice, shown: dict[str, list[SeenDie]]
    ) -> Ruling[Game]:
        for group in (thrown, fresh):
            if group and (after := self._throw(at, group, _apart(dice, group))):
                return replace(Ruling.plain(after), takes_up=frozenset(tracks_of(group)))
        return self._misfit(at, thrown, _apart(dice, thrown), shown)

    def enter(self, position: At, move: moves.Move, seen: Dice = ()) -> At:
        game = position.game
        source = placing.rolled(position) if isinstance(move, moves.Place) else held(seen)
        tracks = split(position.pick(source, getattr(move, "faces", ())))[1]
        seat = seat_of(game.players, move.player) if isinstance(move, moves.Lying) else game.seat
        owned = {} if isinstance(move, moves.Deal) else dict.fromkeys(tracks, seat)
        return noting(position.push(move, tracks), owners={**memory(position).owners, **owned})

    def play(self, position: At, move: moves.Move, scene: Scene) -> Ruling[Game]:
        waiting = [die for die in scene.dice if die.track in position.loose]
        if isinstance(move, moves.End):
            return Ruling.plain(placing.ended(position, scene.dice, self.layout))
        if isinstance(move, moves.Roll | moves.Opening):
            at = self.enter(position, move, waiting)
            return replace(Ruling.plain(at), takes_up=position.loose)
        if isinstance(move, moves.Place):
            at = placing.tapped(position, move, scene.dice, self.layout)
        else:
            at = self.enter(position, move)
        pending = {
            s: faces for s, faces in memory(at).pending.items() if s != getattr(move, "slot", s)
        }
        return Ruling.plain(replace(noting(self.dealt(at), pending=pending), loose=position.loose))

    def dealt(self, position: At) -> At:
        """With every empty slot filled from the on-screen deck."""
        at = position
        while self.deck and at.game.awaited and not at.game.finished:
            left = self.deck[at.game.dealt :]
            move = moves.Deal(at.game.awaited[0], left[0]) if left else moves.DeckEmpty()
            at = replace(self.enter(at, move), loose=at.loose)
        return at

    def as_it_lies(self, position: At, scene: Scene) -> At:
        """Everyone has at the cards what lies there, and a waiting throw counts."""
        at, known, players = position, memory(position), position.game.players
        printed = {die.track for picture in known.pictures.values() for die in picture}
        thrown = [die for die in scene.dice if die.track in position.loose]
        dice = [d for d in scene.dice if d.track not in printed | known.landed | position.loose]
        if at.game.thrown:
            at = placing.ended(at, dice, self.layout)
        for slot, seat in [key for key, faces in at.game.placed.items() if faces]:
            at = self.enter(at, moves.Lying(slot, players[seat], ()))
        for slot, zone in self.layout.cards.items():
            for seat, name in enumerate(players):
                theirs = [d for d in dice if zone.holds(d) and self._owner(at, d) == seat]
                pictured = card.faces if (card := at.game.cards[slot]) else ()
                faces = without(faces_of(theirs), without(faces_of(theirs), pictured))
                if faces:
                    at = self.enter(at, moves.Lying(slot, name, faces), theirs)
        counted = next(self._turns(at, thrown, dice), None) if thrown else None
        return noting(counted[1] if counted else at, marks={})

    def spent_tracks(self, position: At) -> set[int]:
        rolls = [made for made in position.made if isinstance(made.move, moves.Roll)]
        used = {t for m in position.made if isinstance(m.move, moves.Place) for t in m.tracks}
        over = rolls[:-1] if position.game.thrown else rolls
        return (
            {track for made in over for track in made.tracks} - used - memory(position).ever_marked
        )

    def _owner(self, at: At, die: SeenDie) -> int:
        known = memory(at)
        return known.owners.get(die.track, known.seats_like([die], len(at.game.players))[0])

    def _sort_out(self, at: At, dice: Dice) -> tuple[At, list[SeenDie]]:
        """The dice just thrown, apart from those that were only put down."""
        at = placing.relinked(at, dice, self.layout)
        fresh = [die for die in dice if die.motion == "tumbled"]
        strangers = [
            d for d in dice if d.new and d not in fresh and d.track not in memory(at).owners
        ]
        if at.loose and not fresh:  # the die that was missing from a throw, it may be
            fresh = strangers
        put_down = [die for die in strangers if die not in fresh and die.motion == "placed"]
        from_a_cup = [die for die in put_down if self.layout.throwing.holds(die)]
        if from_a_cup and (fresh or self._throw(at, from_a_cup, _apart(dice, from_a_cup))):
            like = memory(at).seats_like(fresh or from_a_cup, len(at.game.players))
            fresh += [die for die in from_a_cup if self._owner(at, die) in like]
        # A player's only free die can be thrown and placed before the table is ever still.
        lone = [die for die in put_down if die not in fresh and self.layout.slot_of(die)]
        if len(lone) == 1 and not at.loose:
            at = self._throw(at, lone, _apart(dice, lone + fresh)) or at
        unmoved = {die.track for die in dice if die.motion != "carried"}
        tumbled = {die.track for die in fresh if die.motion == "tumbled"}
        return noting(at, landed=memory(at).landed & unmoved | tumbled), fresh

    def _throw(self, at: At, thrown: Dice, lying: Dice) -> At | None:
        """The game after this throw, if it is plainly the one that was due."""
        game, (faces, tracks) = at.game, split(held(thrown))
        if game.contenders and len(thrown) == 2:
            return learning(at.push(moves.Opening(faces), tracks), game.seat, thrown)
        passes, after = next(self._turns(at, thrown, lying), (1, None))
        return self._righted(at, thrown, lying) if passes else after

    def _turns(self, at: At, thrown: Dice, lying: Dice) -> Iterator[tuple[int, At]]:
        """Each way for this to be somebody's throw, with how many turns that would skip."""
        seats, skipped = memory(at).seats_like(thrown, len(at.game.players)), 0
        with suppress(IllegalMoveError):
            if at.game.thrown:
                at = placing.ended(at, lying, self.layout)
            for _ in at.game.players:
                seat, free = at.game.seat, at.game.free_dice(at.game.seat)
                left = placing.left_behind(at, seat, lying, self.layout)
                gathered = free < DICE_EACH and not left and len(thrown) > free
                ready = placing.taken_back(at) if gathered else at
                all_there = gathered or len(left) + free == DICE_EACH or not _all_seen(at, seat)
                if seat in seats and all_there and len(thrown) == ready.game.free_dice(seat):
                    faces, tracks = split(held(thrown))
                    after = learning(ready.push(moves.Roll(faces), tracks), seat, thrown)
                    yield skipped, placing.follow_placements(after, [*lying, *thrown], self.layout)
                skipped += free > 0
                at = at.push(moves.End())

    def _righted(self, at: At, thrown: Dice, lying: Dice) -> At | None:
        """One die of the throw, tilted, was thrown again."""
        if len(thrown) != 1 or not at.made or not isinstance(at.made[-1].move, moves.Roll):
            return None
        stay = [die for die in at.made[-1].dice if die[0] in tracks_of(lying)]
        own = at.game.seat in memory(at).seats_like(thrown, len(at.game.players))
        if not own or len(stay) + 1 != len(at.game.roll):
            return None
        faces, tracks = split(stay + held(thrown))
        again = at.rewritten([*at.made[:-1], Made(moves.Roll(faces), tracks)])
        return learning(replace(again, loose=frozenset()), at.game.seat, thrown)

    def _misfit(
        self, at: At, thrown: Dice, lying: Dice, shown: dict[str, list[SeenDie]]
    ) -> Ruling[Game]:
        game, tracks = at.game, frozenset(tracks_of(thrown))
        taken_up = tracks if at.loose <= tracks else frozenset()
        wait = replace(at, loose=tracks)
        if game.awaited and not game.contenders:
            return self._card_wanted(wait, thrown, lying, shown.get(game.awaited[0], []))
        due = (game.seat + game.thrown) % len(game.players)
        seats = [due] if game.contenders else memory(at).seats_like(thrown, len(game.players))
        seat = min(seats, key=lambda seat: (seat - due) % len(game.players))
        options = [Option(DID_NOT_COUNT, wait)]
        options += [
            Option(f"It counts as {after.game.player}'s turn", after)
            for _, after in self._turns(at, thrown, lying)
        ]
        name, seen = game.players[seat], count_dice(len(thrown))
        left = placing.left_behind(at, seat, lying, self.layout)
        text = f"I see {seen} of {name}'s thrown, which does not fit. If one fell, throw it again."
        if left and len(left) < DICE_EACH - game.free_dice(seat) and _all_seen(at, seat):
            text = f"{name} must take back all their dice or none."
            marks = dict.fromkeys(left, "Taking back means taking this one too")
            options[0] = Option(DID_NOT_COUNT, noting(wait, marks={**memory(at).marks, **marks}))
        elif len(options) > 1 and seat == due:  # a player with look-alike dice has that many
            text = f"I see {seen} thrown, but {name} has {count_dice(game.free_dice(seat))} free."
        elif len(options) > 1:
            text = f"Those look like {name}'s dice, but it is {game.players[due]}'s turn."
        elif seat != due and game.free_dice(due) and len(thrown) < min(3, game.free_dice(seat) - 1):
            return Ruling.plain(replace(at, loose=frozenset()))  # somebody is toying with a die
        beside = max(tracks) if len(thrown) < DICE_EACH else None
        return Ruling(options, text, beside, awaits=tracks, takes_up=taken_up)

    def _card_wanted(self, wait: At, thrown: Dice, lying: Dice, picture: Dice) -> Ruling[Game]:
        slot = wait.game.awaited[0]
        options = [Option("I will enter it", wait)]
        text, beside = f"What is the card in slot {slot}?", None
        others = [("The deck is empty", wait.push(moves.DeckEmpty()))]
        dealt = any(isinstance(m.move, moves.Deal) and m.move.slot == slot for m in wait.made)
        if picture and dealt and (won := placing.last_deal(wait, slot)).tracks[0] > -1:
            text = f"Card {slot}, {spell(won.move.faces)}, was won but still lies there. Why?"
            beside = max(won.tracks)
            others.insert(0, ("The new card is the same", self.enter(wait, won.move, picture)))
        options += [Option(label, self._throw(at, thrown, lying) or at) for label, at in others]
        if beside and not any(self.layout.slot_of(die) == slot for die in lying):
            options[:2] = options[1::-1]  # its dice were collected, so it really was won
        return Ruling(options, text, beside, "card", awaits=wait.loose)


def _apart(dice: Dice, others: Dice) -> list[SeenDie]:
    return [die for die in dice if die not in others]


def _same_throw(at: At, waiting: Dice, fresh: Dice) -> bool:
    """Dice that roll after the waiting ones have been handled, or in another colour, are not."""
    if not waiting or not fresh:
        return True
    known = memory(at)
    handled = set(tracks_of(waiting)) - known.landed and any(d.motion == "tumbled" for d in fresh)
    return not handled and distance(tint_of(waiting), tint_of(fresh)) < ALIKE


def _all_seen(at: At, seat: int) -> bool:
    return all(track > 0 for track, (_, owner) in placing.on_cards(at).items() if owner == seat)


def _waiting(option: Option[Game], thrown: Dice) -> Option[Game]:
    return replace(option, position=replace(option.position, loose=frozenset(tracks_of(thrown))))
