"""`dicekeeper score --video`"""

from collections.abc import Iterable
from dataclasses import astuple
from pathlib import Path

from rules.games import Game
from rules.scene import Zone
from rules.umpire import Umpire
from server.camera.recording import with_recorded_zones
from server.commands.terminal import complain, with_progress
from server.errors import AppError
from server.games import Setup
from server.games.setup import PLAY_AREA
from server.play.scenes import plain_scene
from vision.detection.detector import Detector
from vision.detection.own_model import load_detector
from vision.errors import VisionError
from vision.media import Frame, VideoFile
from vision.tracking import Scene, Tracker


def score_video(path: Path, setup: Setup, model: Path | None) -> tuple[Game, int]:
    try:
        video = VideoFile(path, lambda warning: complain(f"{path}: {warning}"))
    except VisionError as error:
        raise AppError(f"{path}: {error}") from error
    frames = with_progress(video.frames(), "Refereeing", video.frame_count)
    return referee(frames, setup, load_detector(model))


def referee(frames: Iterable[Frame], setup: Setup, detector: Detector) -> tuple[Game, int]:
    """The game that the frames show, and how many questions it would have taken."""
    tracker, umpire = Tracker(detector), Umpire.resume(setup.referee(), setup.start(), [])
    asked, given = set[str](), setup.zones.keys()

    def see(scenes: Iterable[Scene | None]) -> None:
        for scene in filter(None, scenes):
            umpire.see(plain_scene(scene))
            asked.update(question.id for question in umpire.questions)

    for frame in frames:
        if (recorded := with_recorded_zones(setup, frame, keep=given)) is not setup:
            setup, umpire.referee = recorded, recorded.referee()
        see([tracker.watch(frame, astuple(setup.all_zones()[PLAY_AREA]))])
    see(tracker.finish())
    setup.at_end_of_recording(umpire)
    return umpire.position.game, len(asked)


def parse_zone(text: str) -> tuple[str, Zone]:
    name, _, edges = text.partition("=")
    try:
        left, top, right, bottom = map(float, edges.split(","))
    except ValueError:
        raise AppError(f"a zone looks like A=0,0,0.3,0.5, not “{text}”") from None
    return name.strip(), Zone(left, top, right, bottom)
