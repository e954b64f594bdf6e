"""`dicekeeper serve`"""

import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path

import platformdirs

from server import feeds, site
from server.app import App
from server.store import Store
from vision.own_model import load_finder
from vision.sources import ask_camera_permission


def serve(
    source: str | None,
    demo: str | None,
    port: int,
    data_dir: Path | None,
    model: Path | None,
    browser: bool,
) -> None:
    feed = feeds.demo_game(demo) if demo else feeds.from_source(source) if source else None
    folder = data_dir or platformdirs.user_data_path("Dicekeeper", appauthor=False)
    with site.listen(port) as listener, closing(Store(folder)) as store:
        app = App(store, load_finder(model))
        feed = feed or app.usual_feed()
        if feed and feed.choice.isdecimal():
            ask_camera_permission()
        app.use(feed)
        url = f"http://{site.HOST}:{listener.getsockname()[1]}"
        print(f"Dicekeeper is at {url} (Ctrl+C stops it). Games are kept in {folder}", flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        with closing(app.camera), suppress(KeyboardInterrupt):
            site.serve(app, listener)
