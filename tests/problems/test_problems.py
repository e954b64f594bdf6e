"""Saved problems. Each zip in this folder, as `dicekeeper replay --test` writes it, is replayed."""

import json
import random
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from rules.errors import RuleError
from rules.interface import Roll, Zone
from rules.log.entries import Change
from server.errors import AppError
from server.storage.store import Store
from server.table.play.logbook import Logbook
from server.table.play.match import Match
from server.table.play.scenes import Sighting
from server.table.problems.file import Told, open_problem
from server.table.problems.replaying import replay, replayed
from server.table.problems.saving import save
from tests.simulation.baseline import GAMES
from tests.simulation.table import TROUBLED
from tests.support import dicekeeper, only_error


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "data")) as store:
        yield store


def saved(match, folder):
    (path := folder / "problem.zip").write_bytes(save(match.book, "It misread a die"))
    return path


def first_roll(store):
    """A match of Rollacka up to its first throw of eight, with that scene."""
    table = GAMES["rollacka"](0).recorded()
    match = Match(Logbook(store, store.new_game(table.setup)))
    scenes = (moment.scene for moment in table.moments)
    while not match.book.game.roll:
        match.see(Sighting(scene := next(scenes), b"", "test"))
    return match, scene


@pytest.fixture
def corrected(store, tmp_path):
    match, scene = first_roll(store)
    match.correct(scene.dice[-1].track, scene.dice[-1].face % 6 + 1)
    return saved(match, tmp_path)


@pytest.mark.parametrize(
    "path", [None, *sorted(Path(__file__).parent.glob("*.zip"))], ids=lambda p: p and p.stem
)
def test_the_referee_differs_from_the_people_no_more_than_it_did(path, request, tmp_path):
    if not path:  # one that the command has just written
        path = tmp_path / "test.zip"
        dicekeeper("replay", request.getfixturevalue("corrected"), "--test", path)
    problem = open_problem(path)
    _, differences = replayed(problem)
    assert len(differences) <= problem.about.allowed, differences


def meddle(match, scene, rng):
    """Any tap, sensible or not."""
    moves = [*match.book.moves.items()]
    doubt = rng.choice(match.referee.doubts or [None])
    taps = [match.undo, match.redo, match.void_last_throw, match.end_turn]
    taps += [lambda: match.answer(doubt.id, rng.choice(doubt.choices))] * 4 * bool(doubt)
    taps += [lambda die=die: match.correct(die.track, rng.randint(1, 6)) for die in scene.dice[:2]]
    taps += [lambda id_=id_: match.amend([Change("retract", None, id_)]) for id_, _ in moves[-1:]]
    taps += [lambda: match.move_zones({"play": Zone(0, 0, 1, rng.uniform(0.95, 1))})]
    with suppress(RuleError):
        rng.choice(taps)()


@pytest.mark.parametrize("game", GAMES)
def test_a_replay_ends_as_the_game_did_whatever_was_tapped(game, store, tmp_path):
    table, rng = GAMES[game](1, **TROUBLED).recorded(), random.Random(1)
    match = Match(Logbook(store, store.new_game(table.setup)))
    for number, moment in enumerate(table.moments[:50]):
        if number == 25:  # a restart
            match = Match(Logbook(store, match.book.id))
        match.see(Sighting(moment.scene, b"", "test"))
        for tap in moment.taps:
            with suppress(RuleError):
                match.play(tap)
        if rng.random() < 0.3:
            meddle(match, moment.scene, rng)
    problem = open_problem(path := saved(match, tmp_path))
    scenes = [line.scene for line in problem.journal if not isinstance(line, Told)]
    assert scenes == [moment.scene for moment in table.moments[:50]]
    assert len(problem.journal) > len(scenes)
    referee = replay(path)
    assert (referee.moves, referee.doubts) == (match.referee.moves, match.referee.doubts)


def test_the_command_says_where_they_differed_and_replaces_no_file(corrected):
    lines = dicekeeper("replay", corrected).stdout.splitlines()
    assert lines[0].startswith("Rollacka, saved by Dicekeeper ")
    assert lines[1] == "Note: It misread a die"
    assert lines[2].startswith("At the correction after scene ")
    (referee, ours), (people, theirs) = (line.split(": ") for line in lines[3:5])
    assert (referee, people) == ("  referee", "  people")
    assert "throws" in ours.strip() != theirs.strip()
    assert lines[5].endswith("Differences: 1.")
    assert "exists" in only_error(dicekeeper("replay", corrected, "--test", corrected))


def test_a_referee_that_no_longer_errs_needs_no_undo(store, tmp_path):
    """Here it is the scene that is put right: the throw that was taken back is never seen."""
    match, _ = first_roll(store)
    match.undo()
    problem = open_problem(saved(match, tmp_path))
    (difference,) = replayed(problem)[1]
    assert (len(difference.referee), difference.people) == (1, [])
    *before, _, undo = problem.journal
    referee, differences = replayed(replace(problem, journal=[*before, undo]))
    assert (referee.moves, differences) == (match.referee.moves, [])


@pytest.mark.parametrize("change", ["amendment", "correction", "undo"])
def test_a_change_is_a_difference_only_while_it_stands(change, store, tmp_path):
    match, scene = first_roll(store)
    die, last = scene.dice[-1], match.book.steps[-1].id
    take_back, put_back = match.undo, match.redo
    if change == "amendment":
        match.amend([Change("amend", Roll((6,) * 8), last)])
    elif change == "correction":
        match.correct(die.track, die.face % 6 + 1)
    else:  # of the camera's throw
        match.undo()
        take_back, put_back = put_back, take_back
    for tap, listed in [(take_back, 0), (put_back, 1), (take_back, 0)]:
        tap()
        referee, differences = replayed(open_problem(saved(match, tmp_path)))
        assert (referee.moves, len(differences)) == (match.referee.moves, listed)


def test_a_referee_that_misses_moves_is_given_them_at_the_next_tap(store, tmp_path):
    match, _ = first_roll(store)
    match.end_turn()
    problem = open_problem(saved(match, tmp_path))
    assert replayed(problem)[1] == []
    first, *_, done = problem.journal
    referee, (difference,) = replayed(replace(problem, journal=[first, done]))
    assert referee.moves == match.referee.moves
    assert "keeps" in difference.people[-1]


def test_a_record_put_right_by_hand_is_what_the_end_is_held_to(store, tmp_path):
    problem = open_problem(saved(first_roll(store)[0], tmp_path))
    *kept, _ = problem.record.splitlines()
    (difference,) = replayed(replace(problem, record="\n".join([*kept, "roll" + " 6" * 8])))[1]
    assert (difference.when, difference.people[0][-15:]) == ("At the end", "6 6 6 6 6 6 6 6")


def test_a_damaged_scene_costs_only_itself_and_scenes_go_with_their_game(store, tmp_path):
    match, _ = first_roll(store)
    whole = open_problem(saved(match, tmp_path)).scenes
    store._db.execute("UPDATE scenes SET seen = 'x' WHERE id = 1")
    assert open_problem(saved(match, tmp_path)).scenes == whole - 1
    store.delete_game(match.book.id)
    assert store.scenes(match.book.id) == {}


def test_a_refused_tap_is_not_kept(store, tmp_path):
    match, _ = first_roll(store)
    with pytest.raises(RuleError):
        match.play(Roll((1,) * 9))
    match.undo()
    assert open_problem(saved(match, tmp_path)).journal[-1].tap.move is None


def rewritten(path, name, change):
    with ZipFile(path) as file:
        parts = {part: file.read(part) for part in file.namelist()}
    with ZipFile(path, "w", ZIP_DEFLATED) as file:
        for part, data in parts.items():
            if (data := change(data) if part == name else data) is not None:
                file.writestr(part, data)


def grown(path):
    with path.open("ab") as file:
        file.truncate(201 * 10**6)


def newer(about):
    return json.dumps(json.loads(about) | {"format": 2})


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (Path.unlink, "No such file"),
        (lambda path: path.write_text("game rollacka"), "is not a zip"),
        (lambda path: path.write_bytes(path.read_bytes()[:-99]), "cut short"),
        (grown, "over 200 MB"),
        (lambda path: rewritten(path, "about.json", lambda _: None), "has no about.json"),
        (lambda path: rewritten(path, "about.json", newer), "from another version"),
        (lambda path: rewritten(path, "journal.json", lambda j: j[:-9]), "is damaged"),
        (lambda path: rewritten(path, "journal.json", lambda _: " " * 51_000_000), "over 50 MB"),
        (lambda path: rewritten(path, "record.txt", lambda _: "game chess"), "line 1: unknown"),
    ],
)
def test_a_bad_file_gets_one_clear_line(corrected, spoil, said):
    spoil(corrected)
    assert said in only_error(dicekeeper("replay", corrected))


def test_no_damaged_byte_gets_past_or_gives_a_traceback(corrected):
    whole, problem = corrected.read_bytes(), open_problem(corrected)
    for at in range(0, len(whole), 3):
        corrected.write_bytes(whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :])
        with suppress(AppError):
            assert open_problem(corrected) == problem
