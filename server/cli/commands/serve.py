"""`dicekeeper serve`"""

import sys
import threading
import webbrowser
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from server import site
from server.cli.commands.terminal import with_progress
from server.site import desktop
from server.site.api.events import EVENTS
from server.site.app import App
from server.site.lan import WARNING, Lan
from server.site.phones import Phones
from server.site.running import note_port, running_at
from server.site.servers import HOST, listen, server_for
from server.storage.folder import data_folder
from server.storage.store import Store
from server.table.camera.feeds import Feed
from server.table.camera.memory import prepare_for_frames
from vision.media.webcams import ask_camera_permission


def serve(
    feed: Feed | None,
    port: int,
    data_dir: Path | None,
    model: Path | None,
    picture_budget_mb: float,
    record: Path | None,
    record_budget_mb: float,
    allowed_origin: str | None,
    for_phones: bool,
    browser: bool,
) -> None:
    folder = data_folder(data_dir)
    only_to_look = browser and not (feed or model or record or allowed_origin or for_phones)
    if only_to_look and (url := running_at(folder)):
        print(f"Dicekeeper is already running, at {url}", flush=True)
        webbrowser.open(url)
        return
    options = ["--data-dir", str(folder.resolve())] if data_dir else []
    options += ["--port", str(port)]
    prepare_for_frames()
    with ExitStack() as stack:
        own = stack.enter_context(listen(port))
        port = own.getsockname()[1]
        store = stack.enter_context(closing(Store(folder, picture_budget_mb)))
        note_port(folder, port)
        app = App(store, model, record_budget_mb)
        unsummed = store.games_without_summary()  # all of them, after an upgrade
        app.table.sum_up(with_progress(unsummed, "Reading past games", len(unsummed)))
        phones = Phones(folder, port)
        pages = site.build(app, phones, allowed_origin)
        pages.state.data_folder, pages.state.command = folder, desktop.start_command(options)
        pages.state.opened_browser = browser  # or it is a script's, and is offered no icon
        pages.state.server = server = server_for(pages)
        stack.callback(phones.stop)
        if for_phones:
            phones.let_in(pages, from_now_on=False)
        else:
            phones.let_back_in(pages)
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
        if allowed_origin:
            print(f"Pages of {allowed_origin} may listen to {url}{EVENTS}", flush=True)
        if phones.lan and for_phones:
            _invite(phones.lan)
        elif phones.lan:
            print("Phones that were let in before may join again", flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        with closing(app), suppress(KeyboardInterrupt):
            server.run([own])


def _invite(lan: Lan) -> None:
    print(f"Phones on this network join at {' or '.join(lan.urls)}")
    lan.qr(lan.urls[0]).terminal(sys.stdout, compact=True)
    print(WARNING, flush=True)
