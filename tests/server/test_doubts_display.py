"""Unseen dice, questions, marks and second thoughts, in real Chromium."""

from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from rules.dice import UNKNOWN
from rules.games.free_roll import FreeRoll
from rules.games.roll_for_it import RollForIt
from rules.games.roll_for_it.moves import Deal, End, Placement
from rules.games.rollacka import Rollacka
from rules.games.rollacka.moves import Numbers
from rules.interface import Roll
from rules.log.entries import Change
from rules.referee import Doubt, Scene, SeenDie
from server.storage.store import Store
from server.table.play.logbook import Logbook
from server.table.play.match import Match
from server.table.play.scenes import Sighting
from tests.rules.scenes import unsure
from tests.support import tap, taps, thrown
from vision.media.photos import to_jpeg

UNSEEN = "game rollacka; players Ann, Bo; numbers 2 5; roll 1 1 1 1 1 2 5 ?"
PICTURE = to_jpeg(thrown([3, 2, 5, 1, 1, 1, 1, 1]))
DOUBTFUL_XY = 0.7, 0.8


@contextmanager
def playing(folder, setup, *moves):
    """A game in the data folder, for a server that is started afterwards."""
    with closing(Store(folder / "data")) as store:
        store.save_setting("game", str(game := store.new_game(setup)))
        match = Match(Logbook(store, game))
        for move in moves:
            match.play(move)
        yield match


def see(match, *dice):
    match.see(Sighting(Scene(0, dice), PICTURE, "test"))


def throw(faces, first_track=1):
    tracks = enumerate(map(int, faces), first_track)
    return [SeenDie(n, face, "tumbled", thrown=1, centre_xy=(0.5, 0.75)) for n, face in tracks]


def perhaps_a_one(face):
    return SeenDie(
        99, face, "tumbled", thrown=1, centre_xy=DOUBTFUL_XY, size=0.06, **unsure(face, 1)
    )


def play_on(match, turns):
    for _ in range(turns):
        match.play(Roll((6,) * match.book.game.dice_in_play))
        if match.book.game.roll:
            match.end_turn()


@pytest.fixture
def in_doubt(tmp_path, start_server):
    """Bo scores 6 in round 2, or 4 if the 3 was a 1. That many turns follow."""

    def start(turns=0):
        with playing(tmp_path, Rollacka(players=["Ann", "<b>Bo"]), Numbers((2, 5))) as match:
            play_on(match, 3)
            see(match, perhaps_a_one(3), *throw("251112"))
            see(match)
            play_on(match, turns)
        return start_server("--source", "99")

    return start


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_question_outlines_its_die_and_offers_the_safe_answer_first(in_doubt, open_page):
    page = open_page(in_doubt(turns=1), width=390)
    question = page.locator("#question")
    expect(question).to_contain_text("Back in round 2: Was the marked die a 3?")
    expect(question.locator("img")).to_have_js_property("naturalWidth", 960)
    picture, outline = question.locator("img").bounding_box(), question.locator(".outline")
    expect(outline).to_be_in_viewport(ratio=1)
    x, y = centre(outline)
    shares = (x - picture["x"]) / picture["width"], (y - picture["y"]) / picture["height"]
    assert shares == pytest.approx(DOUBTFUL_XY, abs=0.01)
    expect(question.get_by_role("button").first).to_have_text("Yes, a 3+6")
    expect(question.get_by_label("It showed 6")).to_be_hidden()
    question.get_by_text("Something else…").click()
    expect(question.get_by_label("It showed 6")).to_be_in_viewport()
    with page.expect_request("**/game/answers") as answer:
        tap(page, "Yes, a 3")
    assert answer.value.post_data_json["choice"]["id"] == 3
    expect(question).to_be_hidden()
    expect(page.locator(".doubt")).to_have_count(0)
    expect(page.locator("#totals .total").last).to_have_text("54")


@pytest.mark.slow
def test_a_mark_outlasts_its_question_and_opens_it_again(in_doubt, open_page):
    server = in_doubt(turns=6)
    page = open_page(server)
    tap(page, "Scorecard")
    expect(page.locator(".card").last.locator("h3 .doubt")).to_be_visible()
    expect(page.locator(".card").last.locator("tr").nth(1).locator(".doubt")).to_be_visible()
    expect(page.locator(".card .doubt")).to_have_count(2)
    expect(page.locator("#question")).to_be_hidden()
    expect(page.locator(".doubts-left")).to_be_hidden()
    before = server.totals["<b>Bo"]
    page.get_by_label("<b>Bo, round 2: a close call").click()
    dialog = page.get_by_role("dialog", name="<b>Bo, round 2")
    expect(dialog.locator("img")).to_have_js_property("naturalWidth", 960)
    tap(page, "It showed 1")
    expect(dialog).to_be_hidden()
    expect(page.locator("#totals .total").last).to_have_text(str(before - 2))
    expect(page.locator(".doubt")).to_have_count(0)


@pytest.mark.slow
def test_a_mark_s_question_closes_when_another_screen_answers(in_doubt, open_page):
    server = in_doubt()
    page = open_page(server, width=390)
    page.locator("#totals .doubt").click()
    expect(page.locator("#close-call")).to_be_visible()
    (doubt,) = server.game["doubts"]
    server.edit("answers", question=doubt["id"], choice=doubt["choices"][0])
    expect(page.locator("#close-call")).to_be_hidden()


@pytest.mark.slow
def test_the_end_of_a_game_lists_the_close_calls_left(in_doubt, open_page):
    server = in_doubt(turns=12)
    page = open_page(server)
    left = "<b>Bo, round 2: Was the marked die a 3?"
    expect(page.locator(".doubts-left li")).to_have_text([left])
    tap(page, left)
    expect(page.locator("#close-call")).to_contain_text("Yes, a 3")

    server.new_game("Cy")
    expect(page.locator(".doubts-left")).to_be_hidden()
    for name in ["More", "Past games", "Show the scores", left]:
        tap(page, name)
    expect(page.locator(".moment")).to_have_text("<b>Bo throws 1 1 1 2 2 3 5")


@pytest.mark.slow
def test_roll_for_it_marks_a_total_and_draws_an_unread_card(tmp_path, start_server, open_page):
    cards = Deal("A", (3, 3)), Deal("B", (4, 4)), Deal("C", (5, 5))
    turns = End(), Roll((3, 3, 2, 2, 6, 6)), Placement("A", (3, 3))
    with playing(tmp_path, RollForIt(players=["Ann", "Bo"]), *cards, *turns) as match:
        match.book.amend([Change("move", Deal("A", (UNKNOWN, UNKNOWN)))])
        doubt = Doubt("Did Bo win it?", 5, 6, turn=1, ask_from=2, seats=(1,))
        match.book.write([], [doubt], {}, "camera", "move")
    page = open_page(start_server("--source", "99"))
    expect(page.locator(".pictured").first.locator(".die")).to_have_text(["?", "?"])
    expect(page.locator("#totals .total")).to_have_text(["0", "2"])
    expect(page.locator(".doubt")).to_have_count(1)
    page.locator("#totals").get_by_label("Bo's total: a close call").click()
    expect(page.locator("#close-call")).to_contain_text("Did Bo win it?")
    tap(page, "Something else…")
    expect(page.locator(".moment")).to_contain_text("Bo")
    page.keyboard.press("Escape")
    tap(page, "OK")
    expect(page.locator(".doubt")).to_have_count(0)


def test_free_roll_marks_a_doubtful_sum(tmp_path, start_server, open_page):
    with playing(tmp_path, FreeRoll(players=[])) as match:
        see(match, perhaps_a_one(3), *throw("66"))
    page = open_page(start_server("--source", "99"))
    expect(page.locator("#headline")).to_have_text("Sum: 15")
    page.locator("#cards .doubt").click()
    page.locator("#close-call").get_by_label("It showed 1").click()
    expect(page.locator("#headline")).to_have_text("Sum: 13")


@pytest.mark.slow
def test_an_unseen_die_is_a_question_mark_until_it_is_tapped_in(server, open_page):
    server.put_on_table(UNSEEN)
    page = open_page(server)
    expect(page.get_by_label("Correct this unseen die")).to_have_text("?")
    for name in ["Correct this unseen die", "4"]:
        tap(page, name)
    expect(page.locator("#totals .provisional")).to_have_text("9?")
    expect(page.locator(".doubt")).to_have_count(0)


@pytest.mark.slow
def test_the_move_editor_replaces_an_unseen_die(server, open_page):
    server.put_on_table(UNSEEN + "; keep 1 1 1 1 1 2 5 ?")
    page = open_page(server)
    taps(page, "Scorecard", "0 for an unseen die. Why?")
    expect(page.locator(".moment")).to_have_text("Ann throws 1 1 1 1 1 2 5 ?")
    tap(page, "Change")
    expect(page.get_by_label("Change this unseen die")).to_have_text("?")
    for name in ["Make it 4", "Show the effect", "Instead: Ann keeps 1 1 1 1 1 2 4 5"]:
        tap(page, name)
    tap(page, "Save changes")
    expect(page.locator("#totals .total")).to_have_text(["9", "0"])
    expect(page.locator(".doubt")).to_have_count(0)


@pytest.mark.slow
def test_a_second_thought_is_shown_for_a_moment(tmp_path, start_server, open_page):
    with playing(tmp_path, Rollacka(players=["Ann"]), Numbers((2, 5))) as match:
        see(match, *throw("25111111"))
        see(match, SeenDie(1, 2, "untouched", centre_xy=(0.5, 0.75)), *throw("3333333", 11))
        see(match)
        see(match, *throw("111111", 21))
    server = start_server("--source", "99")
    page = open_page(server)
    page.clock.install()
    page.reload()
    notice = page.locator("#second-thought")
    expect(notice).to_have_text("I have changed Ann's score: a spare die was left lying.")
    expect(notice).to_be_visible()
    page.clock.fast_forward(15_000)
    expect(notice).to_be_hidden()
    server.edit("done")
    expect(page.locator("#round")).to_have_text("Round 4 of 8")
    assert notice.is_hidden()


@pytest.mark.slow
def test_a_view_that_gives_nothing_gets_a_plain_scorecard(server, open_page):
    server.put_on_table(UNSEEN)
    page = open_page(server)
    page.route("**/games/rollacka.js", lambda r: r.fulfill(body="", content_type="text/javascript"))
    page.reload()
    expect(page.locator("#turn .die")).to_have_count(8)
    tap(page, "End turn")
    expect(page.locator("#totals .total")).to_have_text(["5", "0"])
    tap(page, "Scorecard")
    expect(page.locator(".card .doubt")).to_have_count(1)
    expect(page.locator(".card table")).to_have_count(0)
