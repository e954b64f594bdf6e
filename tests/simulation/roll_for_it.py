"""People playing Roll For It!, with real cards or with the on-screen deck."""

from collections import Counter
from contextlib import suppress
from itertools import chain

from rules.errors import IllegalMoveError
from rules.roll_for_it import Game, moves
from rules.roll_for_it.cards import shuffled_deck
from rules.roll_for_it.memory import Layout
from rules.roll_for_it.referee import Referee
from rules.umpire import Umpire
from tests.simulation.table import NAMES, VOID, Table, differences

POINTS = {2: 2, 3: 5, 4: 10, 6: 15}
PAPER = (1, 1, 1)
TINTS = [
    (-1, -1, 1),
    (1, 0, -1),
    (-1, 1, -1),
    (-1, 1, 1),
    (1, -1, 1),
    (-1.5,) * 3,
    (-1, 0, 1),
    PAPER,
]
MISHAPS = [
    "knocked",
    "change of mind",
    "wrong placement",
    "moved between cards",
    "part of a take-back",
    "too few",
    "fallen",
    "late",
    "tilted",
    "resting hand",
    "fidgeting",
    "out of turn",
    "camera bumped",
    "missed throw",
]


class RollForIt(Table):
    def __init__(self, seed, **conditions):
        super().__init__(seed, **{"mishaps": MISHAPS} | conditions)
        rng = self.rng
        self.players = NAMES[: rng.choice([2, 2, 3, 3, 4, 4, 5, 8])]
        self.seats = range(len(self.players))
        self.tints = rng.sample(TINTS, len(self.players))
        if rng.random() < 0.15:
            self.tints[1] = self.tints[0]
        self.slots = "ABCD" if len(self.players) > 4 else "ABC"
        self.deck, self.on_screen = list(shuffled_deck(seed, 2)), seed % 3 == 0
        referee = Referee(Layout.suggested(self.slots), tuple(self.deck) if self.on_screen else ())
        self.umpire = Umpire.resume(referee, Game.start(self.players), [])
        self.cards, self.pictures, self.roll, self.seat = {}, {}, [], 0
        self.placed = {(slot, seat): [] for slot in self.slots for seat in self.seats}
        self.scores = [0] * len(self.players)

    def play(self):
        for slot in self.slots:
            self.turn_up(slot)
        self.throw_for_the_start()
        while max(self.scores) < 40:
            self.take_turn()
            self.seat = (self.seat + 1) % len(self.players)
        return self.outcome(self.scores)

    def spot(self, slot):
        return (
            (self.slots.index(slot) + self.rng.uniform(0.1, 0.9)) / len(self.slots),
            self.rng.uniform(0.05, 0.5),
        )

    def turn_up(self, slot):
        self.cards[slot] = self.deck.pop(0)
        if not self.on_screen:
            self.tint = PAPER
            self.pictures[slot] = self.toss(6, self.cards[slot], "placed")
            for die in self.pictures[slot]:
                die.xy = self.spot(slot)
        self.show()

    def throw_for_the_start(self):
        seats = list(self.seats)
        while len(seats) > 1:
            totals = []
            for self.seat in seats:
                self.tint = self.tints[self.seat]
                dice = self.toss(2)
                totals.append(dice[0].face + dice[1].face)
                self.show()
                self.pick_up(dice)
            seats = [
                seat for seat, total in zip(seats, totals, strict=True) if total == max(totals)
            ]
        self.seat = seats[0]

    def mine(self):
        return [die for slot in self.slots for die in self.placed[slot, self.seat]]

    def wanted(self, slot):
        return Counter(self.cards[slot]) - Counter(d.face for d in self.placed[slot, self.seat])

    def take_turn(self):
        self.between_turns()
        self.tint, free = self.tints[self.seat], 6 - len(self.mine())
        hopeless = all(self.wanted(slot).total() > free for slot in self.slots)
        if not free and self.rng.random() < 0.3:
            return
        if free < 6 and (hopeless or self.rng.random() < 0.05):
            self.take_back()
        free = 6 - len(self.mine())
        if free > 1 and self.happens("too few"):
            self.void_throw(free - 1)
        self.roll = self.toss(free)
        for die in self.roll:
            if self.rng.random() < 0.05:
                die.xy = self.spot(self.rng.choice(self.slots))
        placed = [die for die in chain(*self.placed.values()) if die.motion == "untouched"]
        if placed and self.happens("knocked"):
            die = self.rng.choice(placed)
            die.motion, die.read_as = "knocked", self.rng.randint(1, 6)
        if self.happens("missed throw"):
            self.enter_by_hand()
        else:
            self.land(self.roll)
        self.place_dice()
        self.pick_up(self.roll)
        self.roll = []
        if self.rng.random() < 0.6:
            self.show()

    def between_turns(self):
        other = (self.seat + 1) % len(self.players)
        free = 6 - sum(len(self.placed[slot, other]) for slot in self.slots)
        self.tint = self.tints[other]
        distinct = self.tints.count(self.tint) == 1
        if distinct and free and len(self.mine()) < 6 and self.happens("out of turn"):
            self.void_throw(free)
        if distinct and free > 3 and self.happens("fidgeting"):
            self.void_throw(1)
        if (mine := self.mine()) and self.happens("moved between cards"):
            for xy in (self.spot(self.rng.choice(self.slots)), mine[0].xy):
                self.carry(mine[0], xy)
                self.show()

    def take_back(self):
        mine = self.mine()
        if len(mine) > 1 and self.happens("part of a take-back"):
            self.pick_up(mine[1:])
            self.void_throw(5)
        self.pick_up(mine)
        for slot in self.slots:
            self.placed[slot, self.seat] = []

    def place_dice(self):
        if self.happens("wrong placement") or self.happens("change of mind"):
            die, slot = self.roll[0], self.rng.choice(self.slots)
            if self.wanted(slot) != Counter([die.face]):
                for xy in (self.spot(slot), (0.5, 0.75)):
                    self.carry(die, xy)
                    self.show()
        while self.roll and max(self.scores) < 40:
            fits = {s: Counter(d.face for d in self.roll) & self.wanted(s) for s in self.slots}
            slot = min(self.slots, key=lambda s: (not fits[s], (self.wanted(s) - fits[s]).total()))
            if not fits[slot] or (self.wanted(slot) - fits[slot]).total() > 3:
                break
            for face in fits[slot].elements():
                die = next(die for die in self.roll if die.face == face)
                self.roll.remove(die)
                self.placed[slot, self.seat].append(die)
                self.carry(die, self.spot(slot))
            if not self.wanted(slot):
                self.win(slot)

    def win(self, slot):
        self.scores[self.seat] += POINTS[len(self.cards[slot])]
        # Without a real card to change, or a later one to come, only the dice can show a win.
        if self.on_screen or max(self.scores) >= 40 or self.rng.random() < 0.7:
            self.show()
        self.pick_up(self.pictures.get(slot, []))
        for seat in self.seats:
            self.pick_up(self.placed[slot, seat])
            self.placed[slot, seat] = []
        if max(self.scores) < 40:
            self.turn_up(slot)

    def enter_by_hand(self):
        """The camera saw nothing of a throw; the players notice, and tap it in."""
        thrown, self.dice = self.roll, [die for die in self.dice if die not in self.roll]
        self.show()
        self.answer(always=True)
        with suppress(IllegalMoveError):
            while (game := self.umpire.position.game).seat != self.seat or game.thrown:
                self.umpire.play(moves.End())
            if game.free_dice(self.seat) != len(thrown):
                self.umpire.play(moves.TakeBack())
            self.umpire.play(moves.Roll(tuple(die.face for die in thrown)))
        for die in thrown:
            die.visible, die.motion, die.xy = False, "untouched", (0.5, 0.75)
        self.dice += thrown

    def truth(self):
        return self.seat, [die.face for die in self.roll], dict(self.cards), list(self.scores)

    def untruth(self, game, truth):
        seat, roll, cards, scores = truth
        shown = {slot: card.faces if card else () for slot, card in game.cards.items()}
        wrong_cards = sum(differences(shown[slot], faces) for slot, faces in cards.items())
        wrong_scores = list(game.totals.values()) != scores
        wrong_turn = game.seat != seat, differences(game.roll, roll)
        return game.deck_empty, wrong_scores, wrong_cards, wrong_turn  # two boxes never run out

    def respond(self, question):
        choice, truth = self.truthful(question), self.truth_at[question.time]
        if choice.label in ("Wait", "I will enter it") and truth != VOID:
            game = self.umpire.outcome(question, choice)
            if game.awaited and not isinstance(truth, str):
                self.umpire.play(moves.Deal(game.awaited[0], truth[2][game.awaited[0]]))
                return
        self.umpire.answer(question, choice)
