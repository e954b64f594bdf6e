"""Messages and progress, on standard error."""

import sys
from collections.abc import Iterable
from typing import TypeVar

from rich.console import Console
from rich.progress import Progress

from server.errors import brief

T = TypeVar("T")


def complain(message: object) -> None:
    print(brief(" ".join(str(message).splitlines())), file=sys.stderr)


def with_progress(items: Iterable[T], label: str, total: int) -> Iterable[T]:
    console = Console(stderr=True, markup=False)
    # Rich would otherwise draw piped results on the terminal instead of passing them on.
    with Progress(
        console=console,
        transient=True,
        disable=not console.is_terminal,
        redirect_stdout=sys.stdout.isatty(),
    ) as progress:
        yield from progress.track(items, total=total or None, description=label)
