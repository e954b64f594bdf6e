"""Answering the referee by key, and the voice, in real Chromium."""

from playwright.sync_api import expect

from tests.server.served_table import ServedTable
from tests.server.test_slow_saves import at_table, until
from tests.support import eventually, tap

# Which questions the referee asks is not under test, so the page is handed one.
ASK = """async ([state, ...labels]) => {
  const { store } = await import("./state.js");
  const choices = labels.map((label, id) => ({ label, id, likely: true }));
  const questions = [{ id: "q", text: "Who threw?", choices, dice: [] }];
  const { game, camera } = store.state;
  store.set({ game: { ...game, questions }, camera: { ...camera, state } });
}"""
AS_ON_APPLE_DEVICES = """() => {
  voices = ["Albert", "Anna", "Samantha"].map((name) => (
    { name, lang: name === "Anna" ? "de-DE" : "en-US", localService: true }));
  let allowed = false;
  speechSynthesis.speak = ({ text, voice }) => {
    allowed ||= window.event?.type === "click";
    if (allowed && text) said.push(`${voice.name}: ${text}`);
  };
}"""


def test_a_question_is_spoken_with_its_keys_which_leave_the_dice_alone(server, open_page):
    page, answers = at_table(server, open_page(server), "game farkle; players Ann, Bo"), []

    def take(route):
        answers.append(route.request.post_data_json["choice"]["label"])
        route.fulfill(json={})

    def answer(keys, label):
        page.keyboard.type(keys)
        eventually(lambda: page.evaluate("0") or answers)
        until(page, "!state.inSave")
        assert (answers.pop(), answers) == (label, [])

    page.route("**/game/answers", take)
    page.route_web_socket("**/ws", lambda _: None)  # or the server would take the question back
    page.reload()
    page.evaluate("""async () => {
      const { store } = await import("./state.js");
      store.set(await (await fetch("api/state")).json());
    }""")
    expect(page.locator(".keypad")).to_be_visible()
    page.evaluate(ASK, ["on", "Ann", "Bo", "Nobody"])
    assert page.evaluate("said") == ["Who threw? 1: Ann. 2: Bo. 3: Nobody."]
    answer("2", "Bo")

    page.evaluate(ASK, ["on", "Bo", "Ann", "Nobody"])  # the odds have turned, but no key may
    expect(page.locator(".answers .primary")).to_have_text("Bo")
    answer("1", "Ann")

    page.evaluate(ASK, ["off", "Ann", "Bo", "Nobody"])
    answer("1?33", "Nobody")
    expect(page.locator(".typed button")).to_have_count(2)


def test_the_voice_is_woken_by_a_tap_and_is_no_novelty(server, open_page):
    page = at_table(server, open_page(server), "game pig; players Ann, Bo")
    page.evaluate(AS_ON_APPLE_DEVICES)
    tap(page, "Enter 4")
    assert eventually(lambda: page.evaluate("said")) == ["Samantha: Ann throws 4. That makes 4."]


def test_each_choice_shows_and_says_what_it_would_score(server, open_page):
    page = at_table(server, open_page(server), "game farkle; players Ann, Bo")
    table = ServedTable(server).throw("555123").leave("5551").throw("15")
    table.move("15", (0.5, 0.1)).show().wait(3).clear().throw("122346")
    expect(page.locator(".asked")).to_have_text("Who threw 1 2 2 3 4 6?")
    ann, bo = (choice["outcome"] for choice in server.game["questions"][0]["choices"])
    assert ann != bo == "Ann +750"
    expect(page.locator(".answers small")).to_have_text([ann, bo])
    assert page.evaluate("said")[-1].endswith(f"? 1: Ann ({ann}). 2: Bo ({bo}).")
    page.keyboard.type("?2")
    expect(page.locator("#totals .total")).to_have_text(["750", "0"])
