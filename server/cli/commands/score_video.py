"""`dicekeeper score --video`"""

from collections.abc import Iterable, Iterator
from dataclasses import astuple
from pathlib import Path

from rules.errors import MalformedError
from rules.games import GAMES, defined, game_name
from rules.games.keeping.reading import MOST_BYTES, decode, slug
from rules.interface import PLAY_AREA, Game, Setup, Zone
from rules.referee import Doubt, Referee, Result
from server.cli.commands.score import report
from server.cli.commands.terminal import complain, with_progress
from server.errors import AppError
from server.table.camera.recording import with_recorded_zones
from server.table.play.scenes import plain_scene
from vision.detection.detector import Detector
from vision.detection.own_model import load_detector
from vision.errors import VisionError
from vision.media import Frame, VideoFile
from vision.tracking import Scene, Tracker

UNREAD = "Was anything thrown in the part of the video that cannot be decoded?"
UNSEEN = "Was there {}? A video shows one only by who throws next."


def score_video(path: Path, setup: Setup, model: Path | None, as_json: bool) -> bool:
    """Whether all of it could be decoded."""
    try:
        video = VideoFile(path, lambda warning: complain(f"{path}: {warning}"))
    except VisionError as error:
        raise AppError(f"{path}: {error}") from error
    frames = with_progress(video.frames(), "Refereeing", video.frame_count)
    seen, questions = follow(frames, setup, load_detector(model))
    probabilities = {
        n: round(p, 3) for n, p in zip(seen.game.players, seen.probabilities, strict=True)
    }
    game, guesses = guessed(seen.game)
    gaps = [UNREAD] * bool(video.damaged) + [UNSEEN.format(setup.unseen)] * bool(setup.unseen)
    unread = [Doubt(gap, 0, 0, turn=0, ask_from=0) for gap in gaps]
    more = {"guessed_choices": guesses, "damaged": [lost.as_json() for lost in video.damaged]}
    given: dict[str, object] = {"questions": questions, "probabilities": probabilities}
    given |= {key: value for key, value in more.items() if value}
    if (turns := game.boxed_turns) is not None:
        given["turns"] = [{"player": game.players[s], "faces": sorted(faces)} for s, faces in turns]
    report(Result(game, [*seen.doubts, *unread], guesses), as_json, given)
    return not video.damaged


def follow(frames: Iterable[Frame], setup: Setup, detector: Detector) -> tuple[Result, int]:
    """The game that the frames show, and how many doubts were asked about or are left."""
    referee, asked = Referee.resume(setup), set[str]()
    for scene, zoned in _scenes(frames, setup, Tracker(detector)):
        referee = referee if zoned is referee.setup else referee.with_setup(zoned)
        referee = referee.see(plain_scene(scene))
        asked |= {referee.question.id} if referee.question else set()
    referee = referee.finish()
    return referee.result, len(asked | {doubt.id for doubt in referee.doubts})


def guessed(game: Game) -> tuple[Game, int]:
    """With the choices that a video cannot show made by guesses, and how many those are."""
    count = 0
    while move := game.guess():
        game, count = game.push(move), count + 1
    if game.boxed_turns and (ending := game.ending_move()):  # nobody clears away the last throw
        ended, more = guessed(game.push(ending))
        if ended.finished:
            return ended, count + more
    return game, count


def _scenes(
    frames: Iterable[Frame], setup: Setup, tracker: Tracker
) -> Iterator[tuple[Scene, Setup]]:
    """Each with the zones as they were recorded, but for those that were given."""
    given = setup.zones.keys()
    for frame in frames:
        setup = with_recorded_zones(setup, frame, keep=given)
        if scene := tracker.watch(frame, astuple(setup.all_zones()[PLAY_AREA])):
            yield scene, setup
    yield from ((scene, setup) for scene in tracker.finish())


def named_game(given: str) -> Setup:
    """One that is shipped, or else a definition's file."""
    if slug(given) in GAMES or not Path(given).suffix:
        return GAMES[game_name(given)]
    try:
        with Path(given).open("rb") as file:
            return defined(decode(file.read(MOST_BYTES + 1)))
    except OSError as error:
        raise AppError(f"{given}: {error.strerror}") from error
    except MalformedError as error:
        raise AppError(f"{given}: {error}") from error


def parse_zone(text: str) -> tuple[str, Zone]:
    name, _, edges = text.partition("=")
    try:
        left, top, right, bottom = map(float, edges.split(","))
    except ValueError:
        raise AppError(f"a zone looks like A=0,0,0.3,0.5, not “{text}”") from None
    return name.strip(), Zone(left, top, right, bottom)
