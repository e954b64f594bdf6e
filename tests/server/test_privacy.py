"""It opens no connection and writes only in its data folder. The test of teaching checks too."""

import signal

import pytest

from tests.support import eventually


@pytest.mark.slow
def test_playing_leaves_no_trace_outside_the_data_folder(
    start_server, opening_video, open_page, outside
):
    server = start_server("--source", opening_video, env=outside.env)
    page, asked = open_page(server), []
    page.on("request", lambda request: asked.append(request.url))
    page.reload()
    server.new_game("Ann")
    eventually(lambda: outside.watch(server) or server.board["roll"])
    page.get_by_role("button", name="Done: keep all").click()
    assert server.http.get("/api/games/1/exports/report").is_success
    server.process.send_signal(signal.SIGINT)  # some libraries report as they stop
    server.process.wait(30)
    assert outside.traces == []
    assert asked
    assert all(url.startswith(server.url) for url in asked)
