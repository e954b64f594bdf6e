"""A client of the events, and the manual's examples."""

import json
import re
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

MANUAL = (Path(__file__).parents[2] / "docs" / "other-programs.md").read_text("utf-8")


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


class Listener:
    def __init__(self, reply):
        assert reply.headers["content-type"].startswith("text/event-stream")
        self._lines = reply.iter_lines()
        self.last_id = self._block()["id"]

    def _block(self):
        return dict(line.split(": ", 1) for line in iter(self._lines.__next__, ""))

    def __iter__(self):
        while True:
            if "event" in (block := self._block()):
                self.last_id = block["id"]
                yield block["event"], json.loads(block["data"])

    def take(self, count):
        return list(islice(self, count))


@contextmanager
def listening(http, after=None, **request):
    headers = {} if after is None else {"Last-Event-ID": str(after)}
    with http.stream("GET", "/api/events", headers=headers, **request) as reply:
        yield Listener(reply)
