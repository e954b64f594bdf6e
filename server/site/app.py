"""The running application: a table, a camera, and which game goes with which camera."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zlib import crc32

from rules.interface import Setup
from rules.phrases import _
from server.errors import MissingError, StorageError
from server.labelling.datasets import Datasets
from server.labelling.models import TaughtModels
from server.site.language import Language
from server.storage.album import Replay
from server.storage.library import Library
from server.storage.store import Store
from server.table.camera import feeds
from server.table.camera.camera import Camera
from server.table.camera.feeds import Feed
from server.table.camera.recording import Recorder
from server.table.play.coach import Coach
from server.table.play.owner import owned
from server.table.play.table import Table
from server.table.play.views import State
from vision.detection.class_names import SIX_FACES
from vision.detection.detector import Detector
from vision.detection.own_model import load_detector
from vision.errors import VisionError

WEB = Path(__file__).parents[1] / "web"


class App:
    def __init__(self, store: Store, own_model: Path | None, record_budget_mb: float) -> None:
        self._listeners: set[Callable[[], object]] = set()
        self.table = Table(store, self._announce)
        self.owner = self.table.owner
        self.language = Language(self.table, self._announce)
        self.coach = Coach(store.folder)
        self.library = Library(store.folder)
        self.models = TaughtModels(store.folder / "models")
        self._own_model = own_model
        self._model_problem: str | None = None
        self.model = 0 if own_model else int(store.setting("model") or 0)  # a taught one in use
        recorder = Recorder(store.folder / "recordings", record_budget_mb)
        self.camera = Camera(self._first_detector(), self.table, recorder, self._announce)
        self.datasets = Datasets(store.folder / "datasets", self.camera)
        self.footage_shown: dict[str, Replay] = {}  # the latest, by its id
        self._usual = store.setting("camera") or "0"  # a webcam's index, a stream, or "off"
        self._browser = store.setting("browser") or ""  # its name, if one has taken over from that
        self._folder = store.folder
        self.edition = _edition()
        self.table.resume()

    @property
    def state(self) -> State:
        game, camera = self.table.view, self.camera
        checks = watch.checks if (watch := camera.watch) else []
        advice = [check.advice for check in checks if check.passed is False]
        advice += game.setup.crowding(watch.die_area if watch else 0) if game else ()
        problem = self.table.problem or self._model_problem
        return State(
            language=self.language.catalogue.language,
            edition=self.edition,
            game=game,
            camera=camera.view.model_copy(update={"browser": self._welcome_browser}),
            people=self.table.people.known,
            capturing=camera.diverted,
            other_dice=None if camera.detector.classes == SIX_FACES else camera.other_dice,
            advice=advice,
            checks=checks,
            problem=problem,
        )

    def model_path(self, model: int) -> Path | None:
        return self.models.path(model) if model else self._own_model

    def use_model(self, model: int) -> None:
        """A taught one, or with 0 the one that Dicekeeper was started with."""
        detector = load_detector(self.model_path(model), any_classes=True)
        self.table.save_setting("model", str(model))
        self.camera.detector, self.model, self._model_problem = detector, model, None

    def _first_detector(self) -> Detector:
        try:
            return load_detector(self.model_path(self.model), any_classes=True)
        except (MissingError, VisionError):
            if not self.model:
                raise
            self.model, self._model_problem = (
                0,
                _("Your taught model is gone or damaged, so it is not in use."),
            )
            return Detector()

    def close(self) -> None:
        self.models.cancel()
        self.camera.close()

    def webcam(self, index: int) -> Feed:
        return feeds.webcam(index, full_hd=bool(self.table.setting("full-hd")))

    def usual_feed(self) -> Feed | None:
        """The camera that was last chosen on the page."""
        choice = self._usual
        if self._browser or choice == "stream":
            return feeds.awaited("browser" if self._browser else "stream")
        return self.webcam(int(choice)) if choice.isdecimal() else feeds.live(choice, self._folder)

    @owned
    def use_as_usual(self, choice: str, full_hd: bool | None = None) -> None:
        """A webcam's index, or "off"."""
        self._remember(camera=choice)
        if full_hd is not None:
            self.table.save_setting("full-hd", "yes" if full_hd else "")
        self.use(self.usual_feed())

    @owned
    def use_stream(self, url: str) -> None:
        feed = feeds.stream(url, self._folder)
        may_hold_password = set(url) & set("@?=")
        self._remember(camera="stream" if may_hold_password else url)
        self.use(feed)

    @owned
    def use_browser(self, feed: Feed, name: str, again: bool) -> bool:
        if again and self._welcome_browser != name:
            return False
        self._remember(browser=name)
        self.use(feed)
        return True

    @property
    def _welcome_browser(self) -> str:
        """None may interrupt a demo or a film."""
        return "" if (feed := self.camera.feed) and feed.kind == "recording" else self._browser

    def _remember(self, camera: str = "", browser: str = "") -> None:
        self._usual, self._browser = camera or self._usual, browser
        with suppress(StorageError):  # a full disk stops no camera
            self.table.save_setting("camera", self._usual)
            self.table.save_setting("browser", browser)

    @owned
    def use(self, feed: Feed | None) -> None:
        """A demo or a film has games of its own, so it never touches the players' game."""
        self.camera.use(None)
        shown, film, last = feed.game if feed else None, _film(feed), self.table.view
        if shown or film or (last and not last.setup.live):
            self.table.resume(bool(shown), film)
        last = self.table.view
        if shown and (last is None or last.finished or _rules(last.setup) != _rules(shown)):
            self.table.new_game(shown.model_copy(update={"demo": True}))
        self.camera.use(feed)

    @owned
    def new_game(self, setup: Setup) -> None:
        setup = setup.model_copy(update={"film": _film(self.camera.feed)})
        with self._changing_game():
            self.table.new_game(setup)

    @owned
    def take_up(self, game: int) -> None:
        with self._changing_game():
            self.table.take_up(game)

    @contextmanager
    def _changing_game(self) -> Iterator[None]:
        """A film starts again with another game of its own. For any other it makes way."""
        feed = self.camera.feed
        if not feed or feed.kind != "recording":
            yield
            return
        self.camera.use(None)
        try:
            yield
        finally:
            game = self.table.view
            own = _film(feed) and (game is None or game.setup.film == _film(feed))
            self.camera.use(feed if own else self.usual_feed())

    @contextmanager
    def changes(self) -> Iterator[asyncio.Event]:
        """An event in the running loop that is set whenever there is something new to show."""
        loop, event = asyncio.get_running_loop(), asyncio.Event()

        def listener() -> None:
            loop.call_soon_threadsafe(event.set)

        self._listeners.add(listener)
        try:
            yield event
        finally:
            self._listeners.discard(listener)

    def _announce(self) -> None:
        for listener in self._listeners.copy():
            listener()


def _edition() -> str:
    """A digest of the pages' files."""
    files = sorted(path for path in WEB.rglob("*") if path.is_file())
    return f"{crc32(b''.join(path.read_bytes() for path in files)):08x}"


def _rules(setup: Setup) -> tuple[str, str]:
    return setup.game, setup.own_definition


def _film(feed: Feed | None) -> str:
    return feed.name if feed and feed.choice == "file" else ""
