"""People handling dice. A whole game is played and recorded before any referee sees it.

So the truth owes nothing to the referee, the scenes are the same whether or not anybody answers,
and hindsight can tell which faults left no trace.
"""

import random
from collections import Counter
from dataclasses import dataclass, field

from rules.dice import UNKNOWN
from rules.referee import Scene
from tests.simulation.camera import FACES, WHITE, Camera, Die

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
SEATS = [2, 2, 3, 3, 4, 4, 5, 8]
# Per die, per die, and per chance of each mishap.
TROUBLED = {"bad_readings": 0.01, "misreadings": 0.002, "mishap_rate": 0.005}
ODD_CHOICE = 0.15  # of keeps and placements are made at random
MID_HANDLING = 0.25  # the chance of a scene at each pause of the hand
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
]


@dataclass
class Moment:
    scene: Scene
    truth: object  # has `distance` from a referee's game, and can `enter` the latest throw
    notes: list[str]  # what truly happened since the moment before
    settled: bool = True  # else the players wait for the table before they answer
    throw: bool = False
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


def spell(dice):
    return " ".join(map(str, sorted(faces(dice))))


class Table:
    """A game adds `setup`, `truth`, and `play`, which gives the true totals."""

    def __init__(self, seed, mishaps, seats=None, mishap_rate=0.0, **readings):
        self.rng, self.troubles = random.Random(seed), Counter()
        self.mishaps, self.mishap_rate = mishaps, mishap_rate
        self.camera = Camera(self.rng, self.troubles, **readings)
        self.players = NAMES[: seats or self.rng.choice(SEATS)]
        self.dice, self.roll, self.lifted, self.paint = [], [], [], WHITE
        self.moments, self.notes = [], []
        self.blocked = False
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

    # Throwing

    def landing_place(self):
        return self.rng.uniform(0.05, 0.95), self.rng.uniform(0.56, 0.95)

    def toss(self, count, showing=None, place=None):
        self.unblock()
        place = place or self.landing_place
        dice = [Die(f, f, place(), self.paint) for f in showing or self.rng.choices(FACES, k=count)]
        for die in dice:
            die.thrown_with = faces(dice)
        self.camera.land(dice, self.lifted)
        self.dice, self.lifted = self.dice + dice, []
        return dice

    def void_throw(self, count):
        thrown = self.toss(count)
        self.notes.append(f"{spell(thrown)} does not count")
        self.show()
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

    def straggle(self, die):
        if self.happens("late"):
            die.seen = None
            self.show(settled=False)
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
        die.xy = xy
        self.camera.carry(die)

    def pick_up(self, dice):
        self.lifted += [die for die in self.dice if die in dice]
        self.dice = [die for die in self.dice if die not in dice]

    def pause(self, leaving=()):
        """Perhaps a scene in mid-handling: some of `leaving` are gone, and some dice covered."""
        if self.chance(MID_HANDLING):
            near = self.rng.sample(self.dice, min(len(self.dice), self.rng.randint(0, 4)))
            self.pick_up(self.some(leaving))
            self.show(covered=near)
            self.camera.step_s = self.rng.uniform(0.3, 1.5)

    def gather(self, dice):
        """Picks them up, with or without a scene before the next throw."""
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

    def record(self, scene, **flags):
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
