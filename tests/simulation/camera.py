"""What an imperfect tracker reports of the dice on a table. Compare vision/tracking/origins.py."""

from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

from rules.referee import Scene, SeenDie

FACES = range(1, 7)
# The tracker's habits, in clean play too.
UNSURE = 0.005  # of dice, though it reads them right
FROM_UNDER_A_HAND = 1 / 7  # of throws, which then come wholly as "placed"
TRACK_LOST = 0.03  # of carried dice
AS_ITS_TWIN = 0.03  # of thrown dice, where one with that face was just picked up
THROWN = {"untouched": 0, "carried": 0.03, "knocked": 0.15, "placed": 0.38, "found": 0.5}
TUMBLED = [0.62, 0.62, 0.73, 0.88, 0.97, 0.97, 0.97, 0.99, 1, 1, 1, 1]
AMID_A_THROW = 0.3
STEP_S = 1.8  # from one scene to the next, except in mid-handling


class Paint(NamedTuple):
    colour: str
    tint: tuple


WHITE = Paint("white", (1, 1, 1))


class Look(NamedTuple):
    time: float
    track: int
    face: int
    fooled: bool  # sure of a wrong face


@dataclass(eq=False)
class Die:
    face: int  # as it landed, which stands even if it is knocked over
    top: int
    xy: tuple
    paint: Paint
    seen: SeenDie | None = None  # as the next scene will have it
    glimpse: SeenDie | None = None  # a detection too weak to count
    looks: list[Look] = field(default_factory=list)
    thrown_with: tuple = ()  # the faces of its throw

    @property
    def at_rest(self):
        """It lies as the last scene had it."""
        return bool(self.seen) and self.seen.motion == "untouched"


class Camera:
    def __init__(self, rng, troubles, bad_readings=0.0, misreadings=0.0):
        self.rng, self.troubles = rng, troubles
        self.bad_readings, self.misreadings = bad_readings, misreadings
        self.tracks, self.time, self.step_s = count(1), 0.0, STEP_S
        self.faces = {}  # the true one, by track
        self.false_dice = {}  # each with the scenes that it has left
        self.reported = (set(), set())

    # Reading a die

    def land(self, dice, lifted=()):
        """A throw. `lifted` are the dice that were picked up since the one before."""
        motion = "placed" if self.rng.random() < FROM_UNDER_A_HAND else "tumbled"
        for die in dice:
            self.notice(die, motion)
        if motion == "tumbled" and sum(bool(die.seen) for die in dice) > 1:
            self.mistake_for_twin(dice, lifted)

    def notice(self, die, motion):
        die.seen = die.glimpse = None
        if self.rng.random() >= self.bad_readings / 2:
            die.seen = self.read(die, motion)
            return
        self.troubles["missed die"] += 1
        if self.rng.random() < 0.5:
            die.glimpse = replace(self.faint(die, "found", 0.2, 0.5), track=0)

    def carry(self, die):
        """It gets a fresh look, and keeps its track if the face is much the same."""
        old, new = die.seen, self.read(die, "placed")
        if old and not old.new and self.rng.random() >= TRACK_LOST:
            chances = zip(old.probabilities, new.probabilities, strict=True)
            if sum(before * now for before, now in chances) > 0.1:
                new = replace(new, track=old.track, motion="carried", thrown=THROWN["carried"])
        die.seen, die.glimpse = new, None

    def knock(self, die):
        if die.at_rest:
            same = die.seen if die.top == die.face else self.plainly(die, "knocked")
            die.seen = replace(
                same, track=die.seen.track, motion="knocked", thrown=THROWN["knocked"]
            )

    def imagine(self, xy, paint, motion):
        """Takes a ring, a knuckle or a reflection for a die, for a few scenes."""
        face = self.rng.choice(FACES)
        die = Die(face, face, xy, paint)
        sure = self.rng.random() < 0.25
        die.seen = self.plainly(die, motion) if sure else self.faint(die, motion, 0.5, 0.85)
        del self.faces[die.seen.track]
        self.false_dice[die] = self.rng.randint(1, 4)

    def mistake_for_twin(self, dice, lifted):
        twins = {(old.top, old.paint): old for old in lifted if old.at_rest}
        for die in dice:
            twin = twins.get((die.top, die.paint))
            alike = twin and die.seen and twin.seen.face == die.seen.face == twin.face == die.face
            if alike and self.rng.random() < AS_ITS_TWIN:
                die.xy, die.seen = twin.xy, replace(twin.seen, thrown=AMID_A_THROW)
                return

    def read(self, die, motion):
        luck = self.rng.random()
        if luck >= self.misreadings + self.bad_readings / 2 + UNSURE:
            return self.plainly(die, motion)
        wrong, other = self.rng.sample([face for face in FACES if face != die.top], 2)
        if luck < self.misreadings:
            self.troubles["misread"] += 1
            return self.sighting(die, motion, wrong, die.top, self.sureness())
        if luck < self.misreadings + self.bad_readings / 2:
            self.troubles["wrong and unsure"] += 1
            runner_up = die.top if self.rng.random() < 0.8 else other
            return self.sighting(die, motion, wrong, runner_up, self.rng.uniform(0.45, 0.8))
        return self.unsurely(die, motion)

    def sureness(self):
        return 1 - 0.03 * self.rng.random() ** 4

    def plainly(self, die, motion):
        return self.sighting(die, motion, die.top, self.other_than(die.top), self.sureness())

    def unsurely(self, die, motion):
        confidence = self.rng.uniform(0.5, 0.84)
        return self.sighting(die, motion, die.top, self.other_than(die.top), confidence)

    def faint(self, die, motion, least, most):
        seen, belief = self.unsurely(die, motion), self.rng.uniform(least, most)
        return replace(seen, probabilities=tuple(p * belief for p in seen.probabilities))

    def other_than(self, face):
        return (face + self.rng.randrange(5)) % 6 + 1

    def sighting(self, die, motion, face, runner_up, confidence):
        shares = {face: confidence, runner_up: 0.72 * (1 - confidence)}
        self.faces[track := next(self.tracks)] = die.face
        return SeenDie(
            track,
            face,
            motion,
            sure=confidence >= 0.85,
            probabilities=tuple(shares.get(f, 0.07 * (1 - confidence)) for f in FACES),
            centre_xy=die.xy,
            size=0.033 + 0.018 * die.xy[1],  # the near edge is at the bottom
            colour=die.paint.colour,
            tint=tuple(part + self.rng.gauss(0, 0.04) for part in die.paint.tint),
            thrown=self.rng.choice(TUMBLED) if motion == "tumbled" else THROWN[motion],
        )

    # Reporting

    def scene(self, dice, covered=(), after_gap=False):
        """None if nothing has changed. `covered` may have dice that the hand has since taken."""
        covered = [die for die in covered if die.at_rest]
        in_sight = [die for die in (*dice, *self.false_dice) if die.seen and die not in covered]
        tracks = tuple({die.seen.track for die in group} for group in (in_sight, covered))
        if tracks == self.reported and not after_gap and all(die.at_rest for die in in_sight):
            return None
        self.reported, self.time, self.step_s = tracks, self.time + self.step_s, STEP_S
        scene = Scene(
            self.time,
            _in_order(die.seen for die in in_sight),
            tuple(die.seen for die in covered),
            tuple(die.glimpse for die in dice if die.glimpse),
            after_gap,
        )
        for die in in_sight:
            if (seen := die.seen).thrown:
                if seen.motion != "knocked":
                    die.looks.append(
                        Look(self.time, seen.track, seen.face, seen.sure and seen.face != die.top)
                    )
                die.seen = replace(seen, motion="untouched", thrown=0)
        self.false_dice = {die: left - 1 for die, left in self.false_dice.items() if left > 1}
        return scene

    def scene_with(self, dice, lost):
        """What it would have reported, had it seen the lost throw."""
        others = [die.seen for die in dice if die.seen and not die.seen.new]
        self.time += STEP_S
        return Scene(self.time, _in_order(others + [self.plainly(die, "tumbled") for die in lost]))


def _in_order(dice):
    dice = sorted(dice, key=lambda die: die.centre_xy)
    amid = any(die.motion == "tumbled" for die in dice)
    return tuple(
        replace(die, thrown=AMID_A_THROW) if amid and die.motion == "carried" else die
        for die in dice
    )
