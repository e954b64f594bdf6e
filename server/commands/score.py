"""`dicekeeper score`"""

import codecs
import json
import sys
from pathlib import Path

from rules.records import AnyGame, read_record
from server.errors import AppError
from server.games.setup import verdict

LONGEST_RECORD = 4 << 20


def score_record(file: str) -> AnyGame:
    with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
        data = source.read(LONGEST_RECORD + 1)
    if len(data) > LONGEST_RECORD:
        raise AppError(f"{file}: too long to be a game record")
    text = _decode(data)
    if "\0" in text:
        raise AppError(f"{file}: not a text file; to score a recording, use --video")
    return read_record(text)


def report(game: AnyGame, as_json: bool, questions: int | None = None) -> None:
    if as_json:
        asked = {} if questions is None else {"questions": questions}
        score = {"finished": game.finished, "totals": game.totals, "winners": game.winners}
        print(json.dumps(score | asked))
        return
    width = max(map(len, game.players))
    for name, total in game.totals.items():
        print(f"{name:<{width}}  {total:>3}")
    print(f"{verdict(game)}." if game.finished else f"{game.player} to play.")
    if questions:
        print(f"Best guesses made in place of a question: {questions}.")


def _decode(data: bytes) -> str:
    """As Notepad, PowerShell and TextEdit save text."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
