"""An icon that starts Dicekeeper: on the desktop, and in the system's menu."""

import os
import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

import platformdirs
from PIL import Image, ImageDraw

from rules.phrases import _
from server.errors import AppError

NAME = "Dicekeeper"


def start_command(options: Sequence[str]) -> list[str]:
    """A launcher also keeps the installation up to date, and keeps its window open on a fault."""
    launcher = os.environ.get("DICEKEEPER_LAUNCHER")
    return [*([launcher] if launcher else [sys.executable, "-P", "-m", "server"]), *options]


def add_icon(command: Sequence[str], folder: Path) -> str:
    """Says where it went. Its picture is kept in `folder`."""
    try:
        if sys.platform == "win32":
            from server.site.desktop.windows import add_shortcuts

            _picture().save(picture := folder / "icon.ico")
            add_shortcuts(NAME, command, picture)
            return _("Look for Dicekeeper on the desktop and in the Start menu.")
        return _on_macos(command) if sys.platform == "darwin" else _on_linux(command, folder)
    except OSError as error:
        raise AppError(
            _("the icon could not be added ({reason})", reason=error.strerror or error)
        ) from error


def _on_macos(command: Sequence[str]) -> str:
    """It opens in Terminal, which already has the permission to use the camera."""
    script = f"#!/bin/sh\nexec {shlex.join(command)}\n"
    _write_program(platformdirs.user_desktop_path() / f"{NAME}.command", script)
    return _("Look for Dicekeeper on the desktop.")


def _on_linux(command: Sequence[str], folder: Path) -> str:
    _picture().save(picture := folder / "icon.png")
    quoted = ('"{}"'.format(re.sub(r'["`$\\]', r"\\\g<0>", part)) for part in command)
    keys = {"Type": "Application", "Name": NAME, "Categories": "Game;", "Terminal": "true"}
    keys |= {"Exec": " ".join(quoted).replace("%", "%%"), "Icon": str(picture)}
    lines = (
        f"{key}={text}".replace("\\", r"\\").replace("\n", r"\n") for key, text in keys.items()
    )
    entry = "\n".join(["[Desktop Entry]", *lines, ""])
    _write_program(platformdirs.user_data_path() / "applications" / "dicekeeper.desktop", entry)
    desktop = platformdirs.user_desktop_path()
    if not desktop.is_dir() or desktop == Path.home():  # which stands for having none
        return _("Look for Dicekeeper in the menu of applications.")
    _write_program(desktop / "dicekeeper.desktop", entry)
    return _("Look for Dicekeeper on the desktop and in the menu of applications.")


def _write_program(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(os.fsencode(text))
    path.chmod(0o755)


def _picture() -> Image.Image:
    """As the pages' icon."""
    picture = Image.new("RGBA", (1024, 1024))
    draw = ImageDraw.Draw(picture)
    draw.rounded_rectangle((32, 32, 992, 992), 224, "#17694a")
    for centre in [(288, 288), (736, 288), (512, 512), (288, 736), (736, 736)]:
        draw.circle(centre, 96, "white")
    return picture.reduce(4)
