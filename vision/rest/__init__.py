"""Coming to rest: from a stream of frames to the scenes in it."""

from vision.rest.scene import RestingDie, Scene
from vision.rest.watcher import WHOLE_PICTURE, Watcher

__all__ = ["WHOLE_PICTURE", "RestingDie", "Scene", "Watcher"]
