"""Every message that players can meet. `python -m tests.messages [CODE]` updates the catalogues."""

import re
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from rules.games import GAMES
from rules.games.keeping.setup import KeepingSetup
from rules.phrases import PLACEHOLDER
from server.site.api.descriptions import describe
from server.site.language import FOLDER

ROOT = Path(__file__).parents[1]
METHODS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}
KEYWORDS = {"_": None, "Cheer": None, "ngettext": (1, 2)}
OPTIONS = {"parse_template_string": True, "jsx": False}
HEADER = "# Dicekeeper's messages. docs/languages.md says how to translate them."


def in_sources():
    for path in sorted(p for top in ("rules", "server", "vision") for p in (ROOT / top).rglob("*")):
        for context, keywords in ((None, KEYWORDS), ("game", {"term": None})):
            if method := METHODS.get(path.suffix):
                for _, message, *_ in extract_from_file(method, path, keywords, (), OPTIONS):
                    yield context, message, path.relative_to(ROOT).as_posix()


def in_games():
    """What their definitions say, and what their forms call each field."""
    for name, game in GAMES.items():
        described = describe(game)
        controls = [*described.options, *(c for own in described.moves.values() for c in own)]
        words = [control.label for control in controls]
        if isinstance(game, KeepingSetup):
            rules = game.rules
            parts = [p for key in ("boxes", "bonuses", "scores") for p in getattr(rules, key, ())]
            choices = [choice for rule in rules.rules for choice in rule.choices.values()]
            words += [rules.title, rules.intro, getattr(rules, "bust_name", "")]
            words += [*rules.guide, *rules.guide.values(), *(part.words for part in parts)]
            words += [part.label for part in (*rules.rules, *choices)]
        yield from (("game", "".join(text), name) for text in words)  # as plain text


def template():
    found = Catalog(header_comment=HEADER, project="Dicekeeper", fuzzy=False)
    for context, message, place in [*in_games(), *in_sources()]:
        if PLACEHOLDER.sub("", str(message)).strip():
            entry = found.add(message, context=context)
            entry.locations = entry.locations or [(place, None)]
    return found


def update(path, messages):
    catalog = Catalog(path.stem, header_comment=HEADER, fuzzy=False)
    if path.exists():
        with path.open("rb") as file:
            catalog = read_po(file)
    catalog.update(messages, no_fuzzy_matching=True)
    for message in catalog:
        message.flags.clear()  # Babel takes a % for Python's formatting
    with path.open("wb") as file:
        write_po(file, catalog, width=100, ignore_obsolete=True)
    wanted = r'"(Language|Plural-Forms|Content-Type):(.*"\n")*?.*\\n"\n'
    head, _, rest = path.read_text("utf-8").partition("\n\n")
    kept = "".join(found[0] for found in re.finditer(wanted, head + "\n"))
    path.write_text(f'{catalog.header_comment}\nmsgid ""\nmsgstr ""\n{kept}\n{rest}', "utf-8")
    return sum(not (message.string and all(message.string)) for message in catalog)


if __name__ == "__main__":
    messages = template()
    for path in sorted({*FOLDER.glob("*.po"), *(FOLDER / f"{code}.po" for code in sys.argv[1:])}):
        print(f"{path.relative_to(ROOT)}: {update(path, messages)} to translate")
