"""`dicekeeper serve`"""

import sys
import threading
import webbrowser
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import platformdirs

from server import site
from server.app import App
from server.camera.feeds import Feed
from server.site.gate import HOST
from server.site.lan import WARNING, Lan
from server.storage.store import Store
from vision.media.webcams import ask_camera_permission


def serve(
    feed: Feed | None,
    port: int,
    data_dir: Path | None,
    model: Path | None,
    picture_budget_mb: float,
    record: Path | None,
    record_budget_mb: float,
    for_phones: bool,
    browser: bool,
) -> None:
    folder = data_dir or platformdirs.user_data_path("Dicekeeper", appauthor=False)
    with ExitStack() as stack:
        own = stack.enter_context(site.listen(port))
        port = own.getsockname()[1]
        store = stack.enter_context(closing(Store(folder, picture_budget_mb)))
        lan = Lan(folder, port) if for_phones else None
        others = [stack.enter_context(site.listen(port, ip)) for ip in lan.addresses] if lan else []
        app = App(store, model, record_budget_mb)
        if record:
            app.camera.recorder.start(record)
        feed = feed or app.usual_feed()
        if feed and feed.choice.isdecimal():
            ask_camera_permission()
            feed = app.webcam(int(feed.choice))  # at the size that was last chosen
        app.use(feed)
        url = f"http://{HOST}:{port}"
        print(f"Dicekeeper is at {url} (Ctrl+C stops it). Games are kept in {folder}", flush=True)
        if record:
            print(f"Recording to {record}, up to {record_budget_mb:,g} MB", flush=True)
        if lan:
            _invite(lan)
        if browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        with closing(app), suppress(KeyboardInterrupt):
            site.serve(app, own, lan, others)


def _invite(lan: Lan) -> None:
    print(f"Phones on this network join at {' or '.join(lan.urls)}")
    lan.qr(lan.urls[0]).terminal(sys.stdout, compact=True)
    print(WARNING, flush=True)
