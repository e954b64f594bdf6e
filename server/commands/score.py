"""`dicekeeper score`"""

import json
import sys
from pathlib import Path

from rules.interface import Advice, Game
from rules.players import isolated
from rules.records.files import read_record_file
from rules.records.lines import MOST_BYTES
from rules.records.record import Record
from server.commands.terminal import complain, progress_bar
from server.storage.folder import data_folder
from server.storage.lookups import table_for


def open_record(file: str) -> Record:
    with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
        saved = read_record_file(source.read(MOST_BYTES + 1))
    for notice in saved.notices:
        complain(notice)
    return saved.record


def advice_on(record: Record, data_dir: Path | None) -> Advice:
    if not (lookup := record.setup.lookup):
        return record.setup.advice(record.game)
    with progress_bar("Working out the best play, once and for all") as progress:
        table = table_for(lookup, data_folder(data_dir), progress)
    return lookup.advice(record.game, table)


def report(game: Game, as_json: bool, questions: int | None = None, guesses: int = 0) -> None:
    if as_json:
        asked = {} if questions is None else {"questions": questions}
        asked |= {"guessed_choices": guesses} if guesses else {}
        score = {"finished": game.finished, "totals": game.totals, "winners": game.winners}
        print(json.dumps(score | asked))
        return
    width = max(map(len, game.players))
    for name, total in game.totals.items():
        print(isolated(f"{name:<{width}}  {total:>3}"))
    print(isolated(f"{game.verdict}." if game.finished else f"{game.player} to play."))
    if questions:
        print(f"Best guesses made in place of a question: {questions}.")
    if guesses:
        print(f"A video shows no taps, so the totals rest on guesses at these choices: {guesses}.")
