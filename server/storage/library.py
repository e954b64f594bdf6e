"""The family's own games: a folder of definitions, to which a person may also add by hand."""

import os
import threading
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import NamedTuple, cast

from pathvalidate import sanitize_filename

from rules.errors import RuleError
from rules.games import GAMES, game_name
from rules.games.keeping.reading import decode, slug
from rules.games.keeping.setup import KeepingSetup
from rules.interface import Setup
from rules.phrases import _
from server.errors import MissingError, StaleError, TakenError
from server.storage.database import guarded
from server.storage.folder import write_whole

SUFFIXES = (".toml", ".toml.txt")  # Notepad adds the second by itself
MOST_BYTES = 200_000  # of a file that is read at all


class Kept(NamedTuple):
    path: Path
    setup: KeepingSetup  # with no players

    @property
    def blank(self) -> Setup:
        return cast(Setup, self.setup)

    @property
    def version(self) -> str:
        return sha256(self.setup.definition.encode()).hexdigest()


class Contents(NamedTuple):
    games: dict[str, Kept]  # by name
    unread: dict[str, str]  # why, by the file's name


class Library:
    """The folder is read each time, so a file that is dropped there needs no restart."""

    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "own-games"
        self._changing = threading.Lock()

    def contents(self) -> Contents:
        read, games, unread = list[Kept](), dict[str, Kept](), dict[str, str]()
        for path in self._files():
            try:
                with path.open("rb") as file:
                    read.append(Kept(path, KeepingSetup.of(decode(file.read(MOST_BYTES)))))
            except RuleError as error:
                unread[_shown(path)] = str(error)
            except OSError as error:
                unread[_shown(path)] = error.strerror or _("it cannot be read")
        # Of two with one title, the file that is named after it is not the copy.
        for kept in sorted(read, key=lambda kept: kept.path.stem != kept.setup.game):
            try:
                _check_free(kept.setup, games)
                games[kept.setup.game] = kept
            except TakenError as error:
                unread[_shown(kept.path)] = str(error)
        return Contents(dict(sorted(games.items())), unread)

    def playable(self) -> dict[str, Setup]:
        """A blank setup of every game, by name."""
        return GAMES | {name: kept.blank for name, kept in self.contents().games.items()}

    def blank(self, typed: str) -> Setup:
        """Of any game, by its name or title."""
        own = None if typed in GAMES else self.contents().games.get(slug(typed))
        return own.blank if own else GAMES[game_name(typed)]

    def kept(self, name: str) -> Kept:
        if not (kept := self.contents().games.get(name)):
            raise MissingError(_("none of your own games is called {name}", name=name))
        return kept

    def add(self, definition: str) -> KeepingSetup:
        """Adding the very same game again changes nothing."""
        setup = KeepingSetup.of(definition)
        with self._changing, guarded(self.folder):
            games = self.contents().games
            if not (setup.game in games and games[setup.game].setup.rules == setup.rules):
                _check_free(setup, games)
                write_whole(self._free_path(setup.game), definition.encode())
        return setup

    def replace(self, name: str, version: str, definition: str) -> KeepingSetup:
        """Under a new title too it stays in its file, so that one step changes all or nothing."""
        setup = KeepingSetup.of(definition)
        with self._changing, guarded(self.folder):
            if (kept := self.kept(name)).version != version:
                title = kept.setup.title
                raise StaleError(
                    _("{title} has just changed, so that was not done; look again", title=title)
                )
            if setup.game != name:
                _check_free(setup, self.contents().games)
            write_whole(kept.path, definition.encode())
        return setup

    def delete(self, name: str) -> None:
        with self._changing, guarded(self.folder):
            self.kept(name).path.unlink()

    def _files(self) -> list[Path]:
        paths = sorted(filter(os.path.isfile, self.folder.glob("[!.]*")))
        return [path for path in paths if path.name.lower().endswith(SUFFIXES)]

    def _free_path(self, name: str) -> Path:
        stem = sanitize_filename(name, "_", platform="universal", max_len=200)
        paths = (self.folder / f"{stem}{f'-{n}' * (n > 1)}.toml" for n in count(1))
        return next(path for path in paths if not os.path.lexists(path))


def _shown(path: Path) -> str:
    return os.fsencode(path.name).decode(errors="replace")


def _check_free(setup: KeepingSetup, own: dict[str, Kept]) -> None:
    if other := own[setup.game].blank if setup.game in own else GAMES.get(setup.game):
        raise TakenError(
            _("there is a game called {title} already; give this another name", title=other.title)
        )
