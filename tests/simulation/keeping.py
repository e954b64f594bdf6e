"""People playing a game in which some dice are set aside and the rest thrown again."""

from rules.games import SETUPS
from rules.interface import Keep, Roll
from tests.simulation import table
from tests.simulation.table import Played, Table, faces

MISHAPS = [*table.MISHAPS, "aside thrown again", "too many", "same faces"]
# The chance that the hand goes on from the kept dice to the rest without going back in between.
STRAIGHT_ON = {"in-view": 0.6, "zone": 0.6, "out-of-view": 0.1}


class Keeping(Table):
    ways, every_mishap = ("in-view", "zone", "out-of-view"), MISHAPS

    def __init__(self, seed, way=None, **conditions):
        super().__init__(seed, **{"mishaps": self.every_mishap} | conditions)
        self.way = way or self.ways[seed % len(self.ways)]
        self.leaves_spares, self.slides = self.chance(0.5), self.rng.random()
        zone = {"aside": "zone"} if self.way == "zone" else {}  # the other ways it must find out
        self.setup = SETUPS.validate_python({"game": self.game, "players": self.players} | zone)
        self.notes.append(f"{len(self.players)} players, dice set aside: {self.way}")
        self.turns, self.aside = [], []
        self.seen_to_go_on = False  # after the latest keep

    @property
    def seat(self):
        return len(self.turns) % len(self.players)

    def between_turns(self, dice, most):
        if self.chance(self.habits.clears_for_oneself):
            self.hands.withdraw(self.seat)
        spares = (
            self.dice[: max(0, most - dice)] if self.leaves_spares and self.way == "in-view" else []
        )
        self.gather([die for die in self.dice if die not in spares])
        self.camera.wait(0, 2.5)
        self.turn_to(self.seat)
        if self.turns and not self.dice and dice > 3 and self.happens("fidgeting"):
            self.show()
            self.void_throw(self.rng.randint(1, dice - 3))
        if self.turns and self.happens("for fun"):
            self.void_throw(self.rng.randint(1, max(1, most - len(self.dice))))
        if dice < most and not self.dice and self.happens("too many"):
            self.void_throw(dice + 1)
        self.seen_to_go_on = False
        self.notes.append(f"TURN {len(self.turns)}")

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
        self.played = Played()
        at = len(self.moments)
        self.land(in_view)
        self.played.faces = faces(self.roll)
        self.log.append((at, Roll(self.played.faces)))

    def stop(self, kept):
        """On the last throw of a turn."""
        self.aside += kept
        self.did(None)
        if self.unseen_throw and self.way != "out-of-view" and self.chance(self.slides / 2):
            self.slide(kept)  # the one chance that a lost last throw has of being seen
            self.show()
        if self.unseen_throw and not self.seen_to_go_on:
            self.unseen_throw.shown_after_all = True
        self.count_towards_a_score(self.aside)

    def named(self, kept):
        """By the move that keeps those dice of the throw."""
        return faces(kept)

    def set_aside(self, kept):
        rest = [die for die in self.roll if die not in kept]
        self.played.kept = faces(kept)
        self.did(Keep(self.named(kept)))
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
        if self.chance(STRAIGHT_ON[self.way]):
            self.camera.wait(0, 0.3)
        else:
            self.hands.withdraw()
            self.camera.wait(0.3, 1.2)
        self.gather(rest)
        # Dice that merely vanish in stages look like a table being cleared at the end of a turn.
        in_sight = self.camera.reported[0]
        self.seen_to_go_on = (
            slid
            and any(die.at_rest for die in kept)
            and not any(die.seen and die.seen.track in in_sight for die in rest)
        )

    def bring_back(self, die):
        """From out of view, to lie with the dice that are to be thrown."""
        die.xy = self.landing_place()
        self.camera.wait(0.5, 1.2)
        self.camera.notice(die, "placed")
        self.dice.append(die)
        self.show()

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
