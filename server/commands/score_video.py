"""`dicekeeper score --video`"""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from rules.rollacka import Game, Keep
from server.commands.terminal import with_progress
from server.errors import AppError
from server.logbook import Logbook
from server.match import Match
from server.scenes import sighting
from server.store import Setup, Store
from vision.errors import VisionError
from vision.finder import Finder
from vision.rest import Watcher
from vision.sources import Frame, VideoFile


def score_video(path: Path, setup: Setup) -> tuple[Game, int]:
    try:
        video = VideoFile(path)
    except VisionError as error:
        raise AppError(f"{path}: {error}") from error
    return referee(with_progress(video.frames(), "Refereeing", video.frame_count), setup)


def referee(frames: Iterable[Frame], setup: Setup) -> tuple[Game, int]:
    """The game that the frames show, and how many questions it would have taken."""
    watcher = Watcher(Finder())
    with TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        match = Match(Logbook(store, store.new_game(setup), setup))
        for frame in frames:
            if scene := watcher.watch(frame):
                match.see(sighting(scene, "video"))
    game = match.book.game
    # Nobody clears the table after the last throw of the game, and a last die is always kept.
    if game.roll and ((kept := game.push(Keep(game.roll))).finished or len(game.roll) == 1):
        game = kept
    return game, match.questions
