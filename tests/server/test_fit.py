"""Every game on every screen, with no scrolling in a turn. SCREENSHOTS=FOLDER saves pictures."""

import os
from itertools import islice

import pytest
from playwright.sync_api import expect

from rules.games import GAMES
from rules.records.record import write_record
from server.table.demo import any_game
from tests.server.test_slow_saves import until
from tests.support import eventually, taps

SCREENS = [(360, 640), (390, 664), (640, 360), (844, 390), (1280, 800), (1920, 1080)]
NAMES = ["Alexandra", "Alexander", "Bo", "Christina", "Dee", "Eve", "Max", "Zoë"]
HINTED = ["rollacka", "yahtzee", "farkle"]  # one for each kind of coach
MISFITS = """(withQuestion) => {
  const faults = new Set();
  const each = (selector, fault, applies) => {
    for (const element of document.querySelectorAll(selector))
      if (applies(element, element.getBoundingClientRect()))
        faults.add(`${element.id || element.className || element.textContent} ${fault}`);
  };
  const shows = (element, x, y) => element.contains(document.elementFromPoint(x, y));
  each("html, #felt", "scrolls", (e) =>
    e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1);
  each(`.tool, #headline, #instruction, #hint > *, #totals :is(.player, .total), .asked,
    #question button, #felt button, #pad input, :is(#turn, .slot) .die:not(.idle)`,
    "is covered or out of sight",
    (e, { x, y, width, height }) => width && !e.closest("#view") &&
      [0.25, 0.75].some((at) => !shows(e, x + at * width, y + at * height)));
  each("#headline, :is(#totals, .podium) .player, .tile > div, .step, #turn button", "is cut off",
    (e) => e.scrollWidth > e.clientWidth + 1);
  each(".claims, #pad", "overflows", (e) => e.scrollHeight > e.clientHeight + 1);
  const small = (pixels) => (_, { width, height }) => width && Math.min(width, height) < pixels;
  each("#turn button, #question button", "is too small to tap", small(23.5));
  const picture = document.querySelector("#picture")?.getBoundingClientRect();
  each("#activity", "covers the picture", (_, { y, height }) => height && y < picture.bottom - 1);
  if (withQuestion) return [...faults];
  each("#cards td > *", "is too small to tap", small(18));
  each(".slot .die", "is too small to read", small(innerWidth > 1500 ? 20 : 10));
  each(".pictured .die", "is too small to read", small(innerWidth > 1500 ? 36 : 12));
  if (innerWidth > 1000) each("#picture", "is too small", (_, { width }) => width < 360);
  return [...faults];
}"""
# The page is told of the camera and the question, so that nothing can play while it is measured.
IN_EACH_WAY = f"""async (question) => {{
  const {{ store }} = await import("./state.js");
  const {{ game, camera }} = store.state;
  const [watched, asking] = [{{ ...camera, state: "on" }}, {{ ...game, questions: [question] }}];
  const ways = {{
    ...(!game.finished && {{ "with a question": {{ game: asking, camera: watched }} }}),
    "with a camera": {{ game, camera: watched }},
    "by hand": {{ game, camera }},
  }};
  return Object.entries(ways).flatMap(([way, state]) => {{
    store.set(state);
    return ({MISFITS})(state.game !== game).map((fault) => `${{way}}, ${{fault}}`);
  }});
}}"""
QUESTION = {
    "id": "0",
    "text": "Who threw the last 4 dice?",
    "choices": [{"label": name, "outcome": f"{name} +1050", "likely": True} for name in NAMES[:3]],
    "past": True,
    "round": 1,
    "has_picture": True,
    "dice": [],
}


def keeping(game, names):
    """In the second round: before a throw, with dice to choose from, and with some kept."""
    setup = GAMES[game].chosen(names, {})
    steps = list(islice(any_game.script(setup), 30 * len(names)))
    found = {}
    for at, step in enumerate(steps, start=1):
        if step.after.turn >= len(names) - 1 and not step.after.finished:
            stage = "throw" if not step.after.mid_turn else "kept" if step.after.due() else "choose"
            found.setdefault(stage, write_record(setup, [step.move for step in steps[:at]]))
    return found


def roll_for_it(start, players):
    """Everyone else has five dice at one card."""
    start += "; card A 1 2 3 4 5 6; card B 1 1 6; card C 2 2 5 6" + "; card D 1 5 5" * (players > 4)
    crowded = start + "; roll 1 2 3 4 5 5; place A 1 2 3 4 5; end" * (players - 1)
    return {"opening": start, "throw": crowded, "choose": f"{crowded}; roll 1 1 2 2 5 6"}


def stages(game, names):
    start = f"game {game}; players {', '.join(names)}"
    if game == "roll-for-it":
        return roll_for_it(start, len(names))
    if game == "rollacka":
        start += "; numbers 2 5; turn 1 2 3 4 5 6 6 6"
        kept = f"{start}; roll 1 2 3 4 5 6 6 6; keep 1 2 5"
        return {"throw": start, "kept": kept, "choose": f"{kept}; roll 1 2 3 4 6"}
    if game == "score-pad":
        tie = "".join(f"; add 10000 {name}" for name in names[:4])
        return {"thrown": f"{start}{tie}; roll 1 2 3 4 5 6", "tie": f"{start}{tie}; finish"}
    if game == "free-roll":
        return {"thrown": "game free-roll; roll 1 2 3 4 5 6 6 6"}
    return keeping(game, names)


@pytest.mark.slow
def test_every_game_fits_every_screen(server, open_page):
    server.http.post("/api/camera", json={"choice": "off"})
    page, faults = open_page(server, reduced_motion="reduce"), []
    for hints in (False, True):
        for game in (game for game in GAMES if (game in HINTED) == hints):
            for players in (2, 8):
                for stage, record in stages(game, NAMES[:players]).items():
                    until(page, f"state.game?.id === {server.put_on_table(record)}")
                    if hints:
                        expect_hint(server, page)
                    faults += misfits(page, f"{game}-{players}-{stage}")
        taps(page, "More", "Turn hints off" if hints else "Turn hints on")
    assert not faults, "\n".join(faults)


def misfits(page, name):
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{name}-{width}.png")
        for fault in page.evaluate(IN_EACH_WAY, QUESTION):
            yield f"{name} at {width}x{height}: {fault}"


def expect_hint(server, page):
    def ready():
        advice = server.http.get("/api/game/advice").json()
        return "progress" not in advice and advice["text"]

    expect(page.locator("#hint")).to_contain_text(eventually(ready, 240))
