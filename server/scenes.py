"""Scenes from `vision`, put into the plain terms of `rules`."""

import vision.rest
from rules.scene import Scene, SeenDie
from server.match import Sighting
from vision import boxes
from vision.photos import to_jpeg


def sighting(scene: vision.rest.Scene, camera: str) -> Sighting:
    dice, covered = (tuple(map(_plain_die, part)) for part in (scene.dice, scene.covered))
    return Sighting(
        Scene(scene.frame.time, dice, covered), to_jpeg(scene.frame.picture, 85), camera
    )


def _plain_die(resting: vision.rest.RestingDie) -> SeenDie:
    die = resting.die
    x, y = boxes.centres(die.box_xyxy).tolist()
    return SeenDie(
        track=resting.track,
        face=die.face,
        motion=resting.motion,
        sure=die.sure,
        probabilities=tuple(round(p, 4) for p in die.probabilities.tolist()),
        centre_xy=(round(x, 1), round(y, 1)),
        size=round(float(boxes.sides(die.box_xyxy)), 1),
        colour=die.colour,
    )
