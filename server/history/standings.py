"""Wins, averages, bests and head to head, from the stored games."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime, time, timedelta
from statistics import fmean
from typing import Literal, NamedTuple, TypeAlias

from rules.interface import Game, Setup
from rules.interface.board import View
from rules.players import name_key
from server.errors import StorageError
from server.storage.archive import Archive
from server.storage.stored_game import StoredGame

Period: TypeAlias = Literal["tonight", "year", "all"]

NIGHT_ENDS = timedelta(hours=6)  # so that an evening goes on past midnight


class Standing(View):
    name: str
    played: int
    wins: int
    average: float | None  # of games of the usual length, played to their end
    best: int | None
    ahead_of: list[int]  # how often they finished ahead of each player of the league, in its order


class League(View):
    title: str
    games: int
    players: list[Standing]  # most wins first


class Result(NamedTuple):
    setup: Setup
    game: Game


def standings(archive: Archive, period: Period, now: datetime) -> list[League]:
    """`now` is in local time."""
    since = {
        "tonight": datetime.combine(now - NIGHT_ENDS, time()) + NIGHT_ENDS,
        "year": datetime(now.year, 1, 1),
        "all": datetime.min,
    }[period]
    by_title = defaultdict[str, list[Result]](list)
    for result in _results(archive, since):
        by_title[result.setup.title].append(result)
    return [_league(title, results) for title, results in by_title.items()]


def _results(archive: Archive, since: datetime) -> Iterator[Result]:
    """Newest first, without demos, and with a game that was imported again counted once."""
    seen = set()
    for id_, started in archive.games().items():
        if datetime.fromisoformat(started).astimezone().replace(tzinfo=None) < since:
            continue
        with suppress(StorageError):
            book = StoredGame(archive, id_)
            played = book.game.finished and book.game.begun and not book.setup.demo
            if played and (started, book.record) not in seen:
                seen.add((started, book.record))
                yield Result(book.setup, book.game)


def _league(title: str, results: Sequence[Result]) -> League:
    names, totals = dict[str, str](), defaultdict[str, list[int]](list)
    finishes = list[dict[str, int]]()  # each game's places, with those who left last
    for setup, game in results:
        places = game.places
        finishes.append({})
        for seat, name in enumerate(game.players):
            names.setdefault(key := name_key(name), name)
            finishes[-1][key] = places.get(seat, len(game.players) + 1)
            if setup.usual_length and not game.stopped and seat in places:
                totals[key].append(game.totals[name])
    best = min if results[0].game.lowest_wins else max
    played = {key: [places for places in finishes if key in places] for key in names}
    wins = {key: sum(p[key] == 1 and len(p) > 1 for p in played[key]) for key in names}
    order = sorted(names, key=lambda key: (-wins[key], fmean(p[key] for p in played[key])))
    players = [
        Standing(
            name=names[key],
            played=len(played[key]),
            wins=wins[key],
            average=round(fmean(totals[key]), 1) if totals[key] else None,
            best=best(totals[key], default=None),
            ahead_of=[sum(p[key] < p.get(other, 0) for p in played[key]) for other in order],
        )
        for key in order
    ]
    return League(title=title, games=len(results), players=players)
