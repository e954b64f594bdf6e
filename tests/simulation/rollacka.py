"""People playing Rollacka."""

from collections import Counter
from dataclasses import dataclass
from itertools import zip_longest

from rules.games import SETUPS
from rules.interface import Keep, Roll
from tests.rules.pencil import DICE, pencil_points, pencil_total
from tests.simulation import table
from tests.simulation.table import ODD_CHOICE, Table, differences, faces, spell

WAYS = ["in-view", "zone", "out-of-view"]
MISHAPS = [*table.MISHAPS, "aside thrown again", "too many", "same faces"]


@dataclass(frozen=True)
class Truth:
    numbers: tuple
    turns: tuple  # the faces of each that has ended
    aside: tuple
    rest: tuple  # of the latest throw
    chosen: bool  # some of that throw is aside

    def distance(self, game, one_die):
        """A referee may rightly be a move behind, so a turn under way counts as it now lies."""
        seats = len(game.players)
        cards = game.cards
        theirs = [faces(cards[n % seats].turns[n // seats].boxes) for n in range(game.turn)]
        theirs.append(game.aside + game.roll)
        ours = [*self.turns, self.aside + (() if self.chosen and not game.roll else self.rest)]
        pairs = list(zip_longest(theirs, ours, fillvalue=()))
        scores = sum(self.misscored(*pair) for pair in pairs[: len(self.turns)])
        dice = sum(differences(*pair) for pair in pairs)
        # Asked for one face, nobody names a wrong one because it would make the sum right.
        return (
            differences(game.numbers, self.numbers),
            *((dice, scores) if one_die else (scores, dice)),
            abs(game.turn - len(self.turns)),
        )

    def misscored(self, seen, true):
        if not all(seen):
            return differences(seen, true) >= 1
        return len({sum(pencil_points(turn, self.numbers)) for turn in (seen, true)}) > 1

    def enter(self, referee):
        """Taps in the latest throw. None if the scorecard is too far out for that."""
        game = referee.game
        if game.roll:
            kept = Counter(self.aside) - Counter(game.aside)
            same_turn = game.turn == len(self.turns)
            referee = referee.play(Keep(tuple(kept.elements()) if same_turn else game.roll))
        return referee.play(Roll(self.rest)) if referee.game.turn == len(self.turns) else None


class Rollacka(Table):
    def __init__(self, seed, way=None, **conditions):
        super().__init__(seed, **{"mishaps": MISHAPS} | conditions)
        self.way = way or WAYS[seed % len(WAYS)]
        self.leaves_spares, self.slides = self.chance(0.5), self.rng.random()
        self.setup = SETUPS.validate_python(
            {"game": "rollacka", "players": self.players, "aside": self.way}
        )
        self.notes.append(f"{len(self.players)} players, dice set aside: {self.way}")
        self.numbers, self.turns, self.aside = (), [], []
        self.seen_to_go_on = False  # after the latest keep

    def play(self):
        self.throw_for_numbers()
        for dice in DICE:
            for player in self.players:
                self.between_turns(dice)
                self.notes.append(f"TURN {len(self.turns)}, {player}")
                self.take_turn(dice)
        self.clear()
        seats = len(self.players)
        return [pencil_total(self.turns[seat::seats], self.numbers) for seat in range(seats)]

    def truth(self):
        rest = [die for die in self.roll if die not in self.aside]
        chosen = len(rest) < len(self.roll)
        return Truth(self.numbers, tuple(self.turns), faces(self.aside), faces(rest), chosen)

    def throw_for_numbers(self):
        dice = self.toss(2)
        while dice[0].face == dice[1].face:
            self.show(settled=False)
            self.pick_up(dice[1:])
            dice[1:] = self.toss(1)
        self.numbers = faces(dice)
        self.notes.append(f"the numbers are {spell(dice)}")
        self.show(throw=True)
        self.count_towards_a_score(dice)
        self.clear()

    def between_turns(self, dice):
        spares = self.dice[: 8 - dice] if self.leaves_spares and self.way == "in-view" else []
        self.gather([die for die in self.dice if die not in spares])
        if self.turns and not self.dice and dice > 3 and self.happens("fidgeting"):
            self.show()
            self.void_throw(self.rng.randint(1, dice - 3))
        if self.turns and self.happens("for fun"):
            self.void_throw(self.rng.randint(1, 8 - len(self.dice)))
        if dice < 8 and not self.dice and self.happens("too many"):
            self.void_throw(dice + 1)

    def take_turn(self, dice):
        self.seen_to_go_on = False
        while True:
            self.throw(dice - len(self.aside))
            kept = self.choose()
            self.notes.append(f"keeps {spell(kept)}")
            if len(kept) == len(self.roll):
                break
            self.set_aside(kept)
        self.aside += kept
        if self.unseen_throw and self.way != "out-of-view" and self.chance(self.slides / 2):
            self.slide(kept)  # the one chance that a lost last throw has of being seen
            self.show()
        if self.unseen_throw and not self.seen_to_go_on:
            self.unseen_throw.shown_after_all = True
        self.count_towards_a_score(self.aside)
        self.turns.append(faces(self.aside))
        self.notes.append(f"the turn is {spell(self.aside)}")
        self.aside, self.roll, self.unseen_throw = [], [], None

    def throw(self, dice):
        if dice > 1 and self.happens("too few"):
            self.void_throw(dice - 1)
        in_view = self.aside if self.way != "out-of-view" else []
        if (older := [die for die in in_view if die not in self.roll]) and self.happens(
            "aside thrown again"
        ):
            self.throw_an_aside_die(self.rng.choice(older), dice)
        before = faces(die for die in self.roll if die not in self.aside)
        self.roll = self.toss(dice, before if before and self.happens("same faces") else None)
        self.land(in_view)

    def choose(self):
        """Mostly like a fair player: the numbers and low dice, and at least the best one."""
        if self.chance(ODD_CHOICE):
            return self.some(self.roll, 1)
        shown = set(faces(self.aside + self.roll))
        hopeful = len(self.roll) > 2 or set(self.numbers) <= shown
        limit = self.rng.choice([1, 2] if len(self.roll) > 3 else [2, 3])
        good = [d for d in self.roll if d.face <= limit or (hopeful and d.face in self.numbers)]
        return good or [min(self.roll, key=lambda die: die.face)]

    def set_aside(self, kept):
        rest = [die for die in self.roll if die not in kept]
        if self.way != "out-of-view" and self.happens("change of mind"):
            for place in (self.aside_place(), self.landing_place()):
                self.carry(rest[0], place)
                self.show()
        self.aside += kept
        slid = self.way == "zone" or (self.way == "in-view" and self.chance(self.slides))
        if slid:
            self.slide(kept)
        elif self.way == "out-of-view":
            self.pause(kept)
            self.pick_up(kept)
            self.show()
        self.gather(rest)
        # Dice that merely vanish in stages look like a table being cleared at the end of a turn.
        in_sight = self.camera.reported[0]
        self.seen_to_go_on = (
            slid
            and any(die.at_rest for die in kept)
            and not any(die.seen and die.seen.track in in_sight for die in rest)
        )

    def slide(self, dice):
        for die in dice:
            self.carry(die, self.aside_place())
            self.pause()

    def aside_place(self):
        return self.rng.uniform(0.15, 0.85), self.rng.uniform(0.08, 0.16)

    def throw_an_aside_die(self, die, dice):
        self.pick_up([die])
        self.void_throw(dice + 1)
        die.top = die.face
        self.dice.append(die)
        self.camera.notice(die, "placed")
        self.show()
