"""A world to run Dicekeeper in, where whatever leaves the process shows, native code's too."""

import os
import socketserver
import threading
from contextlib import suppress

import psutil


class Outside(socketserver.ThreadingTCPServer):
    """An empty home folder, and a stand-in proxy that notes each request and forwards none."""

    daemon_threads = True

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Refusal)
        self.folder, self.calls = folder, []
        proxy = f"http://127.0.0.1:{self.server_address[1]}"
        proxies = [f"{scheme}_proxy" for scheme in ("http", "https", "all")]
        folders = ["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP"]
        # Nothing that this process has set, or that marks a test machine, may hide a fault.
        kept = {"PATH", "PYTHONPATH", "SYSTEMROOT", "LD_LIBRARY_PATH"}
        self.env = {name: value for name, value in os.environ.items() if name in kept}
        self.env |= dict.fromkeys([*proxies, *map(str.upper, proxies)], proxy)
        self.env |= dict.fromkeys(folders, str(folder))
        folder.mkdir()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def watch(self, server):
        """Notes any socket of the server or its children that is not the display's."""
        own = psutil.Process(server.process.pid)
        for process in [own, *own.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                links = process.net_connections()
                self.calls += [link for link in links if link.laddr.port != int(server.port)]

    @property
    def traces(self):
        return [*self.calls, *self.folder.rglob("*")]


class _Refusal(socketserver.StreamRequestHandler):
    def handle(self):
        self.server.calls.append(self.rfile.readline())
        self.wfile.write(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")
