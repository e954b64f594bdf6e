"""People playing Roll For It!, with real cards or with the on-screen deck."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain

from rules.games import SETUPS
from rules.games.roll_for_it.cards import shuffled_deck
from rules.games.roll_for_it.moves import Deal, End, Placement, TakeBack
from rules.interface import Roll
from tests.simulation import table
from tests.simulation.camera import WHITE, Die, Paint
from tests.simulation.table import ODD_CHOICE, Table, differences, faces, spell

POINTS = {2: 2, 3: 5, 4: 10, 6: 15}
PAINTS = [
    Paint("red", (-1, -1, 1)),
    Paint("blue", (1, 0, -1)),
    Paint("green", (-1, 1, -1)),
    Paint("yellow", (-1, 1, 1)),
    Paint("purple", (1, -1, 1)),
    Paint("black", (-1.5, -1.5, -1.5)),
    Paint("orange", (-1, 0, 1)),
    WHITE,  # like the cards' pictures
]
MISHAPS = [
    *table.MISHAPS,
    "wrong placement",
    "moved between cards",
    "part of a take-back",
    "out of turn",
]


@dataclass(frozen=True)
class Truth:
    seat: int  # who threw last, or is to throw for the start
    roll: tuple  # what is left of that throw
    over: bool  # they will place no more of it
    openings: tuple  # the totals so far, while it is not settled who starts
    cards: dict
    placed: dict
    won: tuple  # the cards' faces, by seat

    def distance(self, game, one_die):
        totals = zip(game.totals.values(), self.won, strict=True)
        scores = sum(abs(total - points(cards)) for total, cards in totals)
        cards = sum(
            differences(card.faces if card else (), self.cards.get(slot, ()))
            for slot, card in game.cards.items()
        )
        won = sum(
            differences([*chain(*(card.faces for card in theirs))], [*chain(*ours)])
            for theirs, ours in zip(game.won, self.won, strict=True)
        )
        dice = sum(differences(game.at(*place), there) for place, there in self.placed.items())
        dice += differences(game.openings, self.openings)
        # A referee may end a turn when the dice are gathered, or wait for the next throw.
        if self.over and not game.thrown:
            wrong_seat = game.seat != (self.seat + 1) % len(self.won)
        else:
            wrong_seat = game.seat != self.seat
            dice += differences(game.roll, self.roll)
        return scores, cards, wrong_seat, dice + won

    def enter(self, referee):
        """Taps in the latest throw."""
        while referee.game.seat != self.seat or referee.game.thrown:
            referee = referee.play(End())
        if referee.game.free_dice(self.seat) != len(self.roll):
            referee = referee.play(TakeBack())
        return referee.play(Roll(self.roll))


def points(cards):
    return sum(POINTS[len(card)] for card in cards)


class RollForIt(Table):
    def __init__(self, seed, **conditions):
        super().__init__(seed, **{"mishaps": MISHAPS} | conditions)
        self.seats = range(len(self.players))
        self.paints = self.rng.sample(PAINTS, len(self.players))
        if self.chance(0.15):
            self.paints[1] = self.paints[0]
        self.slots, boxes = ("ABCD", 2) if len(self.players) > 4 else ("ABC", 1)
        # Somebody has 40 points before these run out: a box holds 212.
        self.deck, self.on_screen = list(shuffled_deck(seed, boxes)), seed % 3 == 0
        deck_seed = seed if self.on_screen else None
        self.setup = SETUPS.validate_python(
            {"game": "roll-for-it", "players": self.players, "deck_seed": deck_seed}
        )
        colours = ", ".join(paint.colour for paint in self.paints)
        self.notes.append(f"{colours}; {'on-screen deck' if self.on_screen else 'real cards'}")
        self.cards, self.pictures, self.won = {}, {}, [() for _ in self.seats]
        self.placed = {(slot, seat): [] for slot in self.slots for seat in self.seats}
        self.seat, self.thrower, self.over, self.openings = 0, 0, False, []

    def play(self):
        for slot in self.slots:
            self.turn_up(slot)
        self.throw_for_the_start()
        while not self.finished():
            self.take_turn()
            self.seat = self.next_seat()
        return [points(cards) for cards in self.won]

    def truth(self):
        placed = {place: faces(dice) for place, dice in self.placed.items()}
        turn = self.thrower, faces(self.roll), self.over, tuple(self.openings)
        return Truth(*turn, dict(self.cards), placed, tuple(self.won))

    def finished(self):
        return max(map(points, self.won)) >= 40

    def next_seat(self):
        return (self.seat + 1) % len(self.players)

    def at_cards(self, seat):
        return [die for slot in self.slots for die in self.placed[slot, seat]]

    def wanted(self, slot):
        return Counter(self.cards[slot]) - Counter(faces(self.placed[slot, self.seat]))

    def spot(self, slot, across, down):
        return (self.slots.index(slot) + across) / len(self.slots), down

    def beside(self, slot):
        return self.spot(slot, self.rng.uniform(0.5, 0.9), self.rng.uniform(0.05, 0.5))

    def landing_place(self):
        strays = self.chance(0.05)
        return self.beside(self.rng.choice(self.slots)) if strays else super().landing_place()

    def draw(self, slot):
        self.cards[slot] = self.deck.pop(0)
        self.notes.append(f"card {slot} is {' '.join(map(str, self.cards[slot]))}")

    def turn_up(self, slot):
        self.draw(slot)
        if self.on_screen:
            return
        self.did(Deal(slot, self.cards[slot]))
        self.hands.withdraw()
        self.camera.wait(1, 3)
        self.pictures[slot] = [
            Die(face, face, self.spot(slot, 0.18 + 0.15 * (n % 2), 0.17 + 0.07 * (n // 2)), WHITE)
            for n, face in enumerate(self.cards[slot])
        ]
        for die in self.pictures[slot]:
            self.camera.notice(die, "placed")
        if self.happens("false die"):
            self.camera.imagine(self.spot(slot, 0.25, 0.4), WHITE, "placed")
        self.dice += self.pictures[slot]
        self.show()

    def throw_for_the_start(self):
        seats = list(self.seats)
        while len(seats) > 1:
            self.paint = self.paints[seats[len(self.openings)]]
            self.hands.withdraw(seats[len(self.openings)])
            dice = self.toss(2, place=super().landing_place)
            self.notes.append(f"{spell(dice)} for the start")
            self.openings.append(sum(faces(dice)))
            if len(self.openings) == len(seats):
                totals, self.openings = self.openings, []
                seats = [s for s, total in zip(seats, totals, strict=True) if total == max(totals)]
            self.seat = self.thrower = seats[len(self.openings)]
            self.show(throw=True)
            self.think()
            self.gather(dice)

    def take_turn(self):
        self.between_turns()
        self.camera.wait(0, 2.5)
        self.turn_to(self.seat)
        self.notes.append(f"TURN of {self.players[self.seat]}")
        self.paint, free = self.paints[self.seat], 6 - len(self.at_cards(self.seat))
        hopeless = all(self.wanted(slot).total() > free for slot in self.slots)
        if not free and self.chance(0.3):
            self.notes.append("passes")
            return
        if free < 6 and (hopeless or self.chance(0.05)):
            self.take_back()
            free = 6
        if free > 1 and self.happens("too few"):
            self.void_throw(free - 1)
        self.roll = self.toss(free)
        self.thrower, self.over = self.seat, False
        at = len(self.moments)
        self.land(chain(*self.placed.values()))
        self.log.append((at, Roll(faces(self.roll))))
        self.place_dice()
        self.over = True
        # Otherwise the next throw's colour shows that a turn went by.
        if self.unseen_throw and self.paints[self.next_seat()] == self.paint:
            self.unseen_throw.shown_after_all = not any(
                die.seen for die in self.at_cards(self.seat)
            )
        self.gather(self.roll)

    def between_turns(self):
        other, mine = self.next_seat(), self.at_cards(self.seat)
        if mine and self.throws_idly(other, 1, "out of turn"):
            self.void_throw(6 - len(self.at_cards(other)))
        if self.throws_idly(other, 4, "fidgeting"):
            self.void_throw(1)
        if self.throws_idly(anyone := self.rng.choice(self.seats), 1, "for fun"):
            self.void_throw(self.rng.randint(1, 6 - len(self.at_cards(anyone))))
        if mine and self.happens("moved between cards"):
            for xy in (self.beside(self.rng.choice(self.slots)), mine[0].xy):
                self.carry(mine[0], xy)
                self.show()

    def throws_idly(self, seat, least_free, mishap):
        self.paint, free = self.paints[seat], 6 - len(self.at_cards(seat))
        throws = self.paints.count(self.paint) == 1 and free >= least_free and self.happens(mishap)
        if throws:
            self.hands.withdraw(seat)
        return throws

    def take_back(self):
        mine = self.at_cards(self.seat)
        self.notes.append("takes back")
        for slot in self.slots:
            self.placed[slot, self.seat] = []
        if len(mine) > 1 and self.happens("part of a take-back"):
            self.pick_up(mine[1:])
            self.void_throw(5)
        self.did(TakeBack())
        self.gather(mine)

    def place_dice(self):
        if self.happens("wrong placement") or self.happens("change of mind"):
            die, slot = self.roll[0], self.rng.choice(self.slots)
            if self.wanted(slot) != Counter([die.face]):
                for xy in (self.beside(slot), super().landing_place()):
                    self.carry(die, xy)
                    self.show()
        odd = self.chance(ODD_CHOICE)
        while self.roll and not self.finished():
            slot, placing = self.choose_oddly() if odd else self.choose()
            for face in placing:
                self.place(next(die for die in self.roll if die.face == face), slot)
            if odd or not placing:
                break

    def fits(self, slot):
        return list((Counter(faces(self.roll)) & self.wanted(slot)).elements())

    def choose(self):
        """The card that would be left nearest to won, unless that is far off."""
        fits = {slot: self.fits(slot) for slot in self.slots}
        short = {slot: self.wanted(slot).total() - len(fits[slot]) for slot in self.slots}
        slot = min(self.slots, key=lambda slot: (not fits[slot], short[slot]))
        return slot, fits[slot] if short[slot] <= 3 else []

    def choose_oddly(self):
        slot = self.rng.choice(self.slots)
        return slot, self.some(self.fits(slot))

    def place(self, die, slot):
        self.roll.remove(die)
        self.placed[slot, self.seat].append(die)
        self.notes.append(f"places {die.face} at {slot}")
        self.did(Placement(slot, (die.face,)))
        self.carry(die, self.beside(slot))
        if self.wanted(slot):
            self.pause()
        else:
            self.win(slot)
        if die.looks:
            self.unseen_throw = None

    def win(self, slot):
        self.notes.append(f"wins card {slot}")
        self.won[self.seat] += (self.cards.pop(slot),)
        winning, leaving = self.placed[slot, self.seat], list(self.pictures.get(slot, []))
        for seat in self.seats:
            leaving += self.placed[slot, seat]
            self.placed[slot, seat] = []
        if self.on_screen and not self.finished():
            self.draw(slot)
        self.unblock()
        # Without a real card to change, or a later one to come, only the dice can show a win.
        if self.on_screen or self.finished() or self.chance(0.7):
            self.show()
        self.count_towards_a_score(winning)
        self.gather(leaving)
        if not self.on_screen and not self.finished():
            self.turn_up(slot)
