"""A tour of the pages, for a visitor in any browser who can tap, see, escape, go and follow."""

from rules.games.rollacka import Rollacka
from rules.games.rollacka.scorecard import DICE_PER_ROUND
from rules.records.record import write_record
from server.table import demo
from tests.support import eventually, thrown
from vision.media.photos import to_jpeg

CARDS = "game roll-for-it; players Ann, Bo, Cy; card A 1 1; card B 2 2 5; card C 3 3 4 6; "
CARDS += "roll 1 1 2 3 4 4; place A 1 1; card A 1 2 3 4 5 6; place B 2; place C 3 4; end; end; end"
FARKLE = "game farkle; players Ann, Bo; roll 5 5 5 2 3 4; keep 5 5 5; roll 2 3 4; roll 1 5 2 3 4 4"
UNSEEN = "game rollacka; players Ann; numbers 2 5; roll 1 1 1 1 1 2 5 ?; keep 1 1 1 1 1 2 5 ?"
UNSEEN += "".join(f"; roll{' 6' * dice}; keep{' 6' * dice}" for dice in DICE_PER_ROUND[1:])


def states(visitor, server):
    """Yields the name of each state once the page is in it. The server is the fixture `filmed`."""

    def visit(name, selector, *taps):
        for label in taps:
            visitor.tap(label)
        visitor.see(selector)
        return name

    def dialog(name, selector, *taps):
        yield visit(name, selector, *taps)
        visitor.escape()

    yield visit("throw", "#hint", "More", "Turn hints on")
    yield from dialog("menu", "#menu", "More")
    yield from dialog("correct", "#correct", "Correct the 3 in the picture")
    yield visit("scorecard", ".card", "Scorecard")
    yield visit("why", ".shot .outline", "3 for a 3. Why?")
    yield visit("change", ".editor", "Change", "Change this 3")
    yield from dialog("draft", ".draft", "Remove die", "Show the effect")
    yield visit("unsaved", "#confirm")
    visit("discarded", "#scorecard:last-of-type", "Discard them")
    visitor.escape()
    yield from dialog("camera", "#checks", "Camera")
    yield from dialog("players", ".ending", "Players", "Finish early")
    yield from dialog("rules", "#guide", "More", "How to play")
    yield from dialog("new-game", "#new-game", "New game")
    yield from dialog("phones", "#phones", "More", "Phones")
    server.http.post("/api/camera", json={"choice": "off"})
    server.put_on_table(write_record(Rollacka(players=demo.PLAYERS), demo.rollacka.script()))
    yield visit("finished", ".review")
    yield from dialog("standings", ".league", "Tonight's standings")
    yield from dialog("fairness", ".bars", "More", "Are these dice fair?")
    server.put_on_table(UNSEEN)
    yield visit("close-calls", ".doubts-left")
    yield from dialog("close-call", "#close-call", "Ann's total: a close call. Check it")
    server.put_on_table(CARDS)
    yield visit("roll-for-it", ".slot")
    yield from dialog("past-games", ".past", "More", "Past games")
    server.put_on_table("game free-roll; roll 1 4 4 6")
    yield visit("free-roll", ".lying")
    server.put_on_table(FARKLE)
    yield visit("farkle", ".scores")
    yield from dialog("farkle-scorecard", ".lost", "Scorecard")
    yield visit("farkle-kept", ".kept", "Set aside 1 5")
    server.play("roll", 2, 3, 4, 6)
    yield visit("farkled", ".bust")
    server.put_on_table("game score-pad; players Ann, Bo; add -3 Ann; roll 1 4 6")
    yield visit("score-pad", "#pad .die")
    server.http.post("/api/camera", json={"choice": "webcam", "index": 99})
    yield visit("no-camera", "#offers")
    server.http.delete(f"/api/games/{server.game['id']}")
    yield visit("welcome", "#welcome")

    visitor.go(f"{server.url}/label/")
    yield visit("label-empty", ".drop")
    for name, content in [("a.jpg", to_jpeg(thrown([1, 2, 3, 4]))), ("a.txt", ""), ("b.jpg", "?")]:
        server.http.put("/api/datasets/1/uploads", params={"path": name}, content=content)
    server.http.put("/api/datasets/1/uploads?path=c.jpg", content=to_jpeg(thrown([1, 1, 5, 6])))
    server.http.post("/api/datasets/1/import", json={})
    eventually(lambda: server.http.get("/api/datasets/1").json()["job"]["outcome"])
    yield visit("label-add", ".problems")
    shown = {"Check": ".chosen", "Grid": ".crop", "Audit": ".close-up", "Export": ".tally"}
    for step, selector in (shown | {"Teach": ".primary"}).items():
        visitor.follow(step)
        yield visit(f"label-{step.lower()}", f"#page {selector}")
    server.kill()
    yield visit("offline", "#problem")
