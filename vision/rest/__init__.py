"""Coming to rest: from a stream of frames to the scenes in it."""

from vision.rest.scene import RestingDie, Scene
from vision.rest.watcher import Watcher

__all__ = ["RestingDie", "Scene", "Watcher"]
