"""Scenes from `vision`, put into the plain terms of `rules`."""

from dataclasses import dataclass

import vision.rest
from rules.ruling import Tracks
from rules.scene import Scene, SeenDie
from server.store import Evidence, Witness
from vision import boxes
from vision.photos import to_jpeg


@dataclass(frozen=True, eq=False)
class Sighting:
    scene: Scene
    jpeg: bytes
    camera: str

    def witness(self, tracks: Tracks) -> Witness:
        scene = self.scene
        evidence = Evidence(camera=self.camera, time=scene.time, dice=scene.dice, tracks=tracks)
        return Witness(self.jpeg, evidence)


def sighting(scene: vision.rest.Scene, camera: str) -> Sighting:
    return Sighting(plain_scene(scene), to_jpeg(scene.frame.picture, 85), camera)


def plain_scene(scene: vision.rest.Scene) -> Scene:
    height, width = scene.frame.picture.shape[:2]

    def plain(resting: vision.rest.RestingDie) -> SeenDie:
        die = resting.die
        x, y = boxes.centres(die.box_xyxy).tolist()
        return SeenDie(
            track=resting.track,
            face=die.face,
            motion=resting.motion,
            sure=die.sure,
            probabilities=tuple(round(p, 4) for p in die.probabilities.tolist()),
            centre_xy=(round(x / width, 4), round(y / height, 4)),
            size=round(float(boxes.sides(die.box_xyxy)) / width, 4),
            colour=die.colour,
            tint=resting.tint,
        )

    dice, covered = tuple(map(plain, scene.dice)), tuple(map(plain, scene.covered))
    doubtful = tuple(die.face for die in scene.doubtful)
    return Scene(scene.frame.time, dice, covered, doubtful)
