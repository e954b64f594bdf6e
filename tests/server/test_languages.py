"""The catalogues, the table's language, and a made-up one that finds what is untranslated."""

import re
import shutil
from pathlib import Path

import pytest
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po
from playwright.sync_api import expect

from rules.games import GAMES
from rules.interface import Keep
from rules.phrases import CONTEXT, PLACEHOLDER, spoken
from rules.referee.doubts import Account, Doubt
from server.errors import AppError
from server.site import language
from server.storage.doubts import StoredDoubt, read_doubts, write_doubts
from tests import messages
from tests.server import test_fit
from tests.server.test_accessibility import Visitor
from tests.server.test_slow_saves import until
from tests.support import game_of, tap, taps
from tests.tour import UNSEEN, states

SHIPPED = sorted(language.FOLDER.glob("*.po"))
PLAIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
ACCENTED = dict(zip(PLAIN, "áḃçďéḟğĥíĵķĺṁñóṗɋŕšťúṽŵẋýžÁḂÇĎÉḞĞĤÍĴĶĹṀÑÓṖɊŔŠŤÚṼŴẊÝŽ", strict=True))
MADE_UP = str.maketrans({old: new * (1 + (old in "aeiou")) for old, new in ACCENTED.items()})
# Names, the browser's own words for lists and dates, and those that every language shares.
AS_THEY_ARE = re.compile(
    r"\b(Ann|Bo|Cy|Dicekeeper|ROLLACKA|iPhone|Android|and|[AP]M|"
    r"Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b"
)
WORDS_ON_PAGE = """() => [...document.body.querySelectorAll("*")].flatMap((element) => [
  ...[...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE).map((n) => n.data),
  ...["aria-label", "title", "placeholder", "alt"].map((name) => element.getAttribute(name) ?? ""),
])"""
OVERFLOWING = """() => [...document.querySelectorAll("html, dialog[open], #menu, button")]
  .filter((element) => element.scrollWidth > element.clientWidth + 1)
  .filter((element) => !element.matches(".outline, .regular"))
  .map((element) => element.id || element.textContent)"""


@pytest.fixture(scope="module")
def template():
    return {(message.context, message.id): message for message in messages.template() if message.id}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def by_babel(path):
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_a_catalogue_is_current_and_complete_with_the_same_placeholders(path, template):
    def placeholders(text):
        return set(PLACEHOLDER.findall(text.replace(":words}", "}"))) - {("n", "")}

    catalog, read = by_babel(path), language.read(path)
    own = {(message.context, message.id): message for message in catalog if message.id}
    assert own.keys() ^ template.keys() == set(), "run `python -m tests.messages`, and translate"
    for (context, id_), message in own.items():
        translated = forms(message.string)
        assert all(translated), id_
        assert not message.fuzzy, id_
        assert len(translated) == (catalog.num_plurals if message.pluralizable else 1), id_
        for form in translated:
            assert placeholders(form) == placeholders(forms(id_)[-1]), form
        for key in forms(id_):  # Dicekeeper reads the file without Babel
            assert read.forms[f"{context}{CONTEXT}{key}" if context else key] == translated
    assert [read.plural(n) for n in (1, 2, 21)] == [0, *[catalog.num_plurals - 1] * 2]


def test_a_catalogue_with_a_stray_quote_is_refused_by_name(tmp_path):
    (path := tmp_path / "fr.po").write_text('msgid "Undo"\nmsgstr "An"nuler"\n')
    with pytest.raises(AppError, match=r'fr.po is not a gettext catalogue.*"An"nuler"'):
        language.read(path)


def speak(server, code):
    assert server.http.post("/api/language", json={"language": code}).status_code == 200


def test_the_first_browser_chooses_the_language_which_can_be_changed_and_is_remembered(
    start_server,
):
    def visit(wanted):
        server.http.get("/catalogue.js", headers={"Accept-Language": wanted})
        return server.state["language"]

    server = start_server("--source", "99")
    assert server.state["language"] == "en"
    assert visit("fr-FR, sv-FI;q=0.9, de;q=0.8") == "sv"
    assert visit("de") == "sv"
    speak(server, "es")
    refused = server.http.post("/api/language", json={"language": "../es"})
    assert (refused.status_code, server.state["language"]) == (404, "es")
    server.kill()
    server = start_server("--source", "99")
    assert visit("de") == "es"


def test_sentences_follow_the_language_and_names_and_data_do_not(server):
    def data():
        paths = [
            "game/record",
            f"games/{game}/exports/csv",
            f"games/{game}/exports/record",
        ]
        timeline = server.timeline(game)
        keys = [*timeline["blanks"], *server.http.get("/api/games/fairness").json()]
        moves = [moment["move"] for moment in timeline["moments"]]
        return [server.http.get(f"/api/{path}").text for path in paths], keys, moves, server.totals

    game = server.put_on_table(
        "game kniffel; players Undo, {name}; turn 1 2 3 4 6; score small-straight"
    )
    english = data()
    speak(server, "de")
    assert data() == english
    assert server.game["calls"] == ["Undo bekommt 30 bei Kleine Straße.", "{name} ist dran."]
    assert server.board["instruction"] == "Wirf 5 Würfel"
    assert server.play("roll", 1).json() == {"detail": "{name} muss 5 Würfel werfen, nicht 1"}
    printed = server.http.get(f"/api/games/{game}/exports/scorecard").text
    assert '<html lang="de">' in printed
    assert "<td>Kleine Straße</td>" in printed
    rules = server.http.get("/api/descriptions").json()["farkle"]["guide"]
    assert rules["Das Ziel"].startswith("Sobald jemand 10.000 gesichert hat")


def test_what_was_stored_is_said_again_in_another_language(start_server):
    server = start_server("--source", "99")
    game = server.put_on_table(UNSEEN.rpartition("; keep")[0])
    server.edit("done")
    server.edit("undo")
    speak(server, "sv")
    server.kill()
    server = start_server("--source", "99")
    assert server.game["reverted"]["text"] == "Ångrade ”Ann sparar 6 6 6 6 6 6 6 6”."
    assert server.timeline(game)["moments"][-1]["versions"][0]["by"] == "någon på datorn"
    (doubt,) = server.game["doubts"]
    assert doubt["text"].startswith("Jag såg inte en av tärningarna i ”Ann slår 1 1 1 1 1 2 5 ?”")
    answer = {"game": game, "question": doubt["id"], "choice": doubt["choices"][2]}
    assert answer["choice"]["label"] == "Den visade"
    assert server.http.post("/api/game/answers", json=answer).json()["game"]["doubts"] == []


def test_a_stored_question_keeps_its_choices_for_any_language():
    game, keeps = game_of("game rollacka\nplayers Ann\nnumbers 2 5"), [Keep((2,)), Keep((2, 5))]
    accounts = tuple(Account(game.describe(keep), (keep,)) for keep in keeps)
    doubt = Doubt(keeps[0].fill(Keep.question, "Ann"), 0, 1, 0, 0, accounts=accounts)
    (stored,) = read_doubts(write_doubts([StoredDoubt(doubt=doubt, entries=(1,))]))
    assert stored.doubt.text == "What did Ann keep?"
    texts = [stored.doubt.text, *(choice.label for choice in stored.doubt.choices)]
    said = [spoken(text, language.catalogues()["es"]) for text in texts]
    assert said == ["¿Qué guardó Ann?", "Ann guarda 2", "Ann guarda 2 5"]


@pytest.mark.parametrize("stored", ["first-release", "format-3", "format-4"])
def test_an_earlier_release_s_games_open_whole_in_another_language(start_server, tmp_path, stored):
    def games():
        listed = server.http.get("/api/games").json()
        return [(g["totals"], len(server.timeline(g["id"])["moments"])) for g in listed]

    shutil.copytree(Path(__file__).parent / "stored" / stored, tmp_path / "data")
    server = start_server("--source", "99")
    english = games()
    speak(server, "de")
    assert games() == english != []


def test_a_change_of_language_reaches_every_screen_and_the_voice(server, open_page):
    server.put_on_table("game yatzy; players Ann, Bo")
    first, second = open_page(server, locale="sv-SE"), open_page(server)
    expect(second.locator("#headline")).to_have_text("Nu spelar Ann")
    taps(first, "Mer", "Språk · Language", "Deutsch")
    for page in (first, second):
        expect(page.locator("html[lang=de] #headline")).to_have_text("Ann ist dran")
    expect(second.locator(".to-fill").first).to_contain_text("15 Felder frei")
    second.evaluate("""() => {
      voices.push({ localService: true, lang: "de-DE" });
      speechSynthesis.speak = ({ text, lang, voice }) => said.push([text, lang, voice.lang]);
    }""")
    server.play("roll", 1, 2, 3, 4, 4)
    second.wait_for_function("said.length")
    assert second.evaluate("said") == [["Ann hat 1 2 3 4 4.", "de", "de-DE"]]
    second.goto(f"{server.url}/label/")
    assert second.evaluate("import('/common/words.js').then(({ _ }) => _('Close'))") == "Close"


def test_the_scorecard_is_printed_with_its_date_in_the_table_s_language(server, open_page):
    speak(server, "es")
    server.put_on_table("game yatzy; players Ann, Bo")
    server.query("UPDATE games SET started = '2024-02-29T19:30:00.000+00:00'")
    page = open_page(server, timezone_id="Europe/Madrid")
    page.locator("#totals .tile").first.click()
    with page.expect_popup() as printout:
        page.get_by_role("link", name="Imprimir").click()
    expect(printout.value.locator("time")).to_have_text("29 feb 2024, 20:30")
    expect(printout.value).to_have_title("Yatzy, 29 feb 2024, 20:30")


def made_up(text):
    """Over a third longer, and with no plain letter."""
    parts = re.split(r"(\{[^{}]*\})", text.replace(":words}", "}"))
    return "".join(part if at % 2 else part.translate(MADE_UP) for at, part in enumerate(parts))


@pytest.fixture
def made_up_language(template, tmp_path, monkeypatch):
    """As one more file. It is a kind of English, so that the browser knows its lists and dates."""
    catalog = Catalog("en", fuzzy=False)
    for context, id_ in template:
        text = made_up(id_) if isinstance(id_, str) else tuple(map(made_up, id_))
        catalog.add(id_, text, context=context)
    folder = shutil.copytree(language.FOLDER, tmp_path / "languages")
    with (folder / "en-XA.po").open("wb") as file:
        write_po(file, catalog)
    monkeypatch.setattr(language, "FOLDER", folder)
    return "en-XA"


def in_english(texts):
    return {text for text in texts if re.search("[A-Za-z]{2}", AS_THEY_ARE.sub("", text))}


def words_in(data):
    """Of JSON, whose values with a space or a capital are for people."""
    if isinstance(data, dict | list):
        values = data.values() if isinstance(data, dict) else data
        return [word for value in values for word in words_in(value)]
    return [data] if isinstance(data, str) and re.search("[ A-Z]", data) else []


def test_every_game_says_everything_through_the_catalogue(made_up_language, server):
    speak(server, made_up_language)
    said = words_in(described := server.http.get("/api/descriptions").json())
    said += [heading for game in described.values() for heading in game["guide"]]
    for name in (name for name in GAMES if name != "free-roll"):
        for record in test_fit.stages(name, ["Ann", "Bo"]).values():
            game = server.put_on_table(record)
            said += words_in([server.game | {"setup": None}, server.timeline(game)])
            if not GAMES[name].lookup:  # whose table would take long
                said += words_in(server.http.get("/api/game/advice").json())
        printed = server.http.get(f"/api/games/{game}/exports/scorecard").text
        said += re.findall(r">([^<]+)<", printed.partition("<body>")[2])
    assert len(said) > 1000
    assert in_english(said) == set()


class Foreigner(Visitor):
    def tap(self, name):
        words = re.split(r"\b(Ann)\b", name)
        tap(self.page, "".join(word if word == "Ann" else made_up(word) for word in words))


@pytest.mark.slow
def test_a_longer_language_finds_nothing_untranslated_or_overflowing(
    made_up_language, filmed, open_page
):
    speak(filmed, made_up_language)
    page, faults = open_page(filmed, width=360), set()
    for state in states(Foreigner(page), filmed):
        faults |= {(state, "English", text) for text in in_english(page.evaluate(WORDS_ON_PAGE))}
        faults |= {(state, "overflows", text) for text in page.evaluate(OVERFLOWING)}
        if state == "welcome":  # the labelling studio comes next
            break
    for names in (["More", "Our own games", "Yahtzee"], ["Farkle"]):
        for name in names:
            Foreigner(page).tap(name)
        expect(page.locator("#rules-editor .trial [role=status] p")).to_be_visible()
        words = [text for text in page.evaluate(WORDS_ON_PAGE) if "own-games" not in text]  # a path
        faults |= {("editor", "English", text) for text in in_english(words)}
        faults |= {("editor", "overflows", text) for text in page.evaluate(OVERFLOWING)}
        page.keyboard.press("Escape")
    assert faults == set()


@pytest.mark.slow
@pytest.mark.parametrize("code", ["en-XA", *(path.stem for path in SHIPPED)])
def test_a_turn_fits_the_narrowest_screens(made_up_language, server, open_page, monkeypatch, code):
    speak(server, code)
    monkeypatch.setattr(test_fit, "SCREENS", [(360, 640), (640, 360), (992, 700)])
    server.http.post("/api/camera", json={"choice": "off"})
    page, faults = open_page(server, reduced_motion="reduce"), []
    for game in ("rollacka", "roll-for-it", "maxi-yatzy", "kniffel", "farkle", "score-pad"):
        for stage, record in test_fit.stages(game, test_fit.NAMES[:4]).items():
            until(page, f"state.game?.id === {server.put_on_table(record)}")
            faults += test_fit.misfits(page, f"{code}-{game}-{stage}")
    assert not faults, "\n".join(faults)
