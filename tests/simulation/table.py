"""People handling dice. A whole game is played and recorded before any referee sees it.

So the truth owes nothing to the referee, the scenes are the same whether or not anybody answers,
and hindsight can tell which faults left no trace.
"""

import math
import random
from collections import Counter
from dataclasses import dataclass, field

from rules.dice import UNKNOWN
from rules.interface import Put, Roll
from rules.interface.arrangements import Up
from rules.referee import Scene
from tests.simulation.camera import (
    FACES,
    PERHAPS_MOVED,
    PERHAPS_MOVED_UNDER_A_HAND,
    WHITE,
    Camera,
    Die,
)
from tests.simulation.hands import Habits, Hands

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
SEATS = [2, 2, 3, 3, 4, 4, 5, 8]
# Per die, per die, and per chance of each mishap.
TROUBLED = {"bad_readings": 0.01, "misreadings": 0.002, "mishap_rate": 0.005}
ODD_CHOICE = 0.15  # of keeps and placements are made at random
MID_HANDLING = 0.25  # the chance of a scene at each pause of the hand
TWO_HANDFULS = 0.15  # of gatherings
NEAR_SIDE = 0.55  # of the picture, beyond which dice are thrown
HEAP = sorted(((x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)), key=lambda xy: math.hypot(*xy))
MISHAPS = [
    "knocked",
    "change of mind",
    "too few",
    "fallen",
    "late",
    "tilted",
    "resting hand",
    "fidgeting",
    "for fun",
    "camera bumped",
    "false die",
    "entered by hand",
    "lost throw",
    "throws for another",
    "change places",
]


@dataclass
class Played:
    """A throw, as the players remember it when they are shown its picture."""

    faces: tuple = ()  # none, if it did not count
    kept: tuple | None = None  # before throwing again

    def allows(self, moves):
        """Whether a choice that begins with those moves is true, as far as this throw goes."""
        move = moves[0] if moves else None
        if not move:
            return not self.faces
        if isinstance(move, Roll):
            return bool(self.faces) and differences(move.faces, self.faces) < 1
        if not (isinstance(move, Put) and self.faces):
            return bool(self.faces)
        if self.kept is None:
            return move.clears or len(move.faces) == len(self.faces)
        return not move.clears and differences(move.faces, self.kept) < 1


@dataclass
class Moment:
    scene: Scene
    truth: object  # has `distance` from a referee's game, and can `enter` the latest throw
    notes: list[str]  # what truly happened since the moment before
    settled: bool = True  # else the players wait for the table before they answer
    throw: bool = False
    seat: int = 0  # whose hand was last over the table
    played: Played | None = None  # the latest throw, in a game of setting aside
    lost: bool = False  # the camera never reported this scene
    by_hand: bool = False  # but the players tap its throw in
    taps: tuple = ()  # moves that the players make after this scene, as soon as they can
    # How players who hear the calls mend a fault that left no trace:
    shown_after_all: bool = False
    corrections: dict[int, int] = field(default_factory=dict)  # faces, by track


def differences(theirs, true):
    """A die that the referee owns to not having seen is nearly right."""
    if sorted(theirs) == sorted(true):
        return 0
    extra, lacking = Counter(theirs) - Counter(true), (Counter(true) - Counter(theirs)).total()
    return extra.total() + lacking - 1.9 * min(extra[UNKNOWN], lacking)


def faces(dice):
    return tuple(die.face for die in dice)


def heap(dice, centre_xy):
    """A place for each, close together on the near side."""
    x, y = min(max(centre_xy[0], 0.1), 0.9), min(max(centre_xy[1], 0.66), 0.87)
    return [(x + 0.05 * across, y + 0.08 * down) for across, down in HEAP[: len(dice)]]


def spell(dice):
    return " ".join(map(str, sorted(faces(dice))))


class Table:
    """A game adds `setup`, `truth`, and `play`, which gives the true totals."""

    def __init__(self, seed, mishaps, seats=None, habits=None, mishap_rate=0.0, **readings):
        self.rng, self.troubles = random.Random(seed), Counter()
        self.mishaps, self.mishap_rate = mishaps, mishap_rate
        self.players = NAMES[: seats or self.rng.choice(SEATS)]
        self.habits = habits or Habits.chosen(self.rng)
        self.hands = Hands(self.rng, len(self.players), self.habits.one_side)
        self.camera = Camera(self.rng, self.troubles, self.hands, self.habits.cup, **readings)
        self.dice, self.roll, self.lifted, self.paint = [], [], [], WHITE
        self.moments, self.notes = [], [str(self.habits)]
        self.blocked, self.played = False, None
        self.log = []  # the true moves, each with the first moment that could show it
        self.unseen_throw = None  # the moment of the latest throw, while no scene has shown it

    def recorded(self):
        self.totals = self.play()
        self.unblock()
        return self

    @property
    def traceless(self):
        return any(moment.shown_after_all or moment.corrections for moment in self.moments)

    def chance(self, share):
        return self.rng.random() < share

    def happens(self, mishap):
        if mishap in self.mishaps and self.chance(self.mishap_rate):
            self.troubles[mishap] += 1
            self.notes.append(f"MISHAP {mishap}")
            return True
        return False

    def some(self, dice, least=0):
        return self.rng.sample(dice, self.rng.randint(least, len(dice)))

    def did(self, move):
        """As the players remember the game. `None` ends a turn."""
        self.log.append((len(self.moments), move))

    def turn_to(self, seat):
        self.did(Up(self.players[seat]))
        if self.happens("change places"):
            self.hands.change_places()
            self.camera.wait(5, 20)
        if self.happens("throws for another"):
            seat = self.rng.choice([other for other in range(len(self.players)) if other != seat])
        self.hands.withdraw(seat)

    # Throwing

    def landing_place(self):
        return self.rng.uniform(0.05, 0.95), self.rng.uniform(0.56, 0.95)

    def toss(self, count, showing=None, place=None):
        self.unblock()
        place = place or self.landing_place
        dice = [Die(f, f, place(), self.paint) for f in showing or self.rng.choices(FACES, k=count)]
        if self.habits.cup == "slammed":
            for die, xy in zip(dice, heap(dice, dice[0].xy), strict=True):
                die.xy = xy
        shown = faces(dice)
        for die in dice:
            die.thrown_with = shown
        self.hands.withdraw()
        self.camera.lose_sight_of(self.dice, PERHAPS_MOVED)
        self.camera.land(dice, self.lifted)
        self.dice, self.lifted = self.dice + dice, []
        return dice

    def void_throw(self, count):
        thrown, played = self.toss(count), self.played
        self.notes.append(f"{spell(thrown)} does not count")
        self.played = played and Played()
        self.show()
        self.played = played
        self.camera.wait(0.5, 2.5)
        self.pick_up(thrown)
        self.show()

    def land(self, bystanders):
        """Shows the roll, with whatever befalls it. It may knock one of the bystanders."""
        self.unseen_throw = None
        if (lying := [die for die in bystanders if die.at_rest]) and self.happens("knocked"):
            die = self.rng.choice(lying)
            die.top = self.rng.choice(FACES)
            self.camera.knock(die)
        by_hand = self.happens("entered by hand")
        if by_hand or self.happens("lost throw") or not any(die.seen for die in self.roll):
            self.lose(by_hand)
            self.think()
            return
        if self.happens("false die"):
            motion = self.rng.choice(["tumbled", "placed"])
            self.camera.imagine(self.landing_place(), self.paint, motion)
        if len(self.roll) > 1:
            self.straggle(self.roll[-1])
        self.notes.append(f"throws {spell(self.roll)}")
        self.show(throw=True)
        if self.happens("resting hand"):
            self.show(covered=self.some(self.dice, 1))
        if self.happens("camera bumped"):
            for die in self.dice:
                self.camera.knock(die)
            self.show()
        self.think()
        if self.chance(self.habits.sorts):
            self.sort()

    def think(self):
        self.hands.withdraw()
        self.camera.time += self.rng.lognormvariate(0.7, 0.6)

    def straggle(self, die):
        if self.happens("late"):
            die.seen = None
            self.show(settled=False)
            self.camera.wait(0.2, 1.5)
            die.just_thrown = True
            self.camera.notice(die, "tumbled")
        elif (fell := self.happens("fallen")) or self.happens("tilted"):
            die.seen, die.glimpse = None if fell else self.camera.unsurely(die, "tumbled"), None
            self.show(settled=False)
            self.pick_up([die])
            self.roll[-1:] = self.toss(1)

    def lose(self, by_hand):
        """The camera sees none of the roll until it is handled, or a blocked view clears."""
        for die in self.roll:
            die.seen = die.glimpse = None
        self.notes.append(f"throws {spell(self.roll)}, unseen")
        self.record(self.camera.scene_with(self.dice, self.roll), lost=True, by_hand=by_hand)
        if by_hand:
            return
        if self.chance(0.6):
            self.unseen_throw = self.moments[-1]
            return
        self.blocked = True
        if self.chance(0.5):
            self.unblock()

    def unblock(self):
        if self.blocked:
            self.blocked = False
            for die in self.dice:
                if not die.at_rest:
                    self.camera.notice(die, "found")
            self.show(after_gap=True)

    # Handling

    def carry(self, die, xy):
        self.camera.wait(0.2, 0.5)
        die.xy = xy
        self.camera.carry(die)
        self.camera.wait(0.2, 0.5)

    def sort(self):
        """Equal dice are pushed together."""
        firsts, loose = {}, [die for die in self.roll if die.xy[1] > NEAR_SIDE]
        for die in loose:
            firsts.setdefault(die.face, []).append(die)
        for first, *rest in firsts.values():
            for die, xy in zip(rest, heap(loose, first.xy)[1:], strict=False):
                self.carry(die, xy)
                self.pause()
        self.show()
        self.think()

    def sweep(self, dice):
        loose = [die for die in self.dice if die in dice and die.xy[1] > NEAR_SIDE]
        if len(loose) > 1:
            self.camera.wait(0.3, 0.6)
            for die, xy in zip(loose, heap(loose, self.rng.choice(loose).xy), strict=True):
                die.xy = xy
                self.camera.carry(die)
            self.camera.wait(0.3, 0.8)
            if self.chance(0.6):
                self.show()

    def pick_up(self, dice):
        taken = [die for die in self.dice if die in dice]
        self.rng.shuffle(taken)
        second = self.rng.randint(1, len(taken)) if taken and self.chance(TWO_HANDFULS) else None
        for n, die in enumerate(taken):
            if n == second:
                self.hands.withdraw()
            self.camera.wait(*((0.3, 0.8) if n in (0, second) else (0, 0.25)))
            self.camera.take(die)
        self.lifted += taken
        self.dice = [die for die in self.dice if die not in taken]

    def pause(self, leaving=()):
        """Perhaps a scene in mid-handling: some of `leaving` are gone, and some dice covered."""
        if self.chance(MID_HANDLING):
            near = self.rng.sample(self.dice, min(len(self.dice), self.rng.randint(0, 4)))
            self.pick_up(self.some(leaving))
            self.show(covered=near)
            self.camera.wait(0.1, 1.0)

    def gather(self, dice):
        """Picks them up, with or without a scene before the next throw."""
        if self.chance(self.habits.sweeps):
            self.sweep(dice)
        self.pause(dice)
        under_the_hand = [die for die in dice if die in self.dice and self.chance(0.2)]
        self.pick_up(dice)
        if self.chance(0.6):
            self.show(covered=under_the_hand)

    def clear(self):
        self.pick_up(self.dice)
        self.show()

    # Recording

    def show(self, covered=(), after_gap=False, settled=True, throw=False):
        if self.blocked or not (scene := self.camera.scene(self.dice, covered, after_gap)):
            return
        if any(die.looks for die in self.roll):
            self.unseen_throw = None
        self.record(scene, settled=settled and not self.unseen_throw, throw=throw)
        if covered:
            still_there = [die for die in covered if die in self.dice]
            self.camera.lose_sight_of(still_there, PERHAPS_MOVED_UNDER_A_HAND)

    def record(self, scene, **flags):
        flags |= {"seat": self.hands.seat, "played": self.played}
        self.moments.append(Moment(scene, self.truth(), self.notes, **flags))
        self.notes = []

    def count_towards_a_score(self, dice):
        """A die has left no trace of its true face if it fooled the camera at every look, or if at
        the last it passed for another die of its throw."""
        for die in dice:
            fooled = [look for look in die.looks if look.fooled]
            at_last = fooled and fooled == die.looks[-1:] and fooled[0].face in die.thrown_with
            if at_last or (fooled and fooled == die.looks):
                self.needs_correcting(die, fooled[0])

    def needs_correcting(self, die, look):
        moment = next(m for m in reversed(self.moments) if m.scene.time == look.time)
        moment.corrections[look.track] = die.face
