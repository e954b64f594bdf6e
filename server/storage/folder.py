"""Where the data is kept, and writing a file there."""

import os
from contextlib import suppress
from pathlib import Path

import platformdirs
import psutil

NETWORK_FILE_SYSTEMS = ("afpfs", "cifs", "fuse.sshfs", "nfs", "smb", "webdav")


def data_folder(chosen: Path | None) -> Path:
    return chosen or platformdirs.user_data_path("Dicekeeper", appauthor=False)


def write_whole(path: Path, data: bytes) -> None:
    """All or nothing, and on the disk when it returns."""
    partial = path.with_suffix(f".{os.getpid()}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


def on_a_network(path: Path) -> bool:
    path = path.resolve()  # on Windows this also turns a mapped drive into its share
    mounts = [m for m in psutil.disk_partitions(all=True) if path.is_relative_to(m.mountpoint)]
    kinds = [mount.fstype for mount in sorted(mounts, key=lambda mount: len(mount.mountpoint))]
    return path.drive.startswith("\\\\") or "".join(kinds[-1:]).startswith(NETWORK_FILE_SYSTEMS)
