"""Refreshes the gettext catalogues from the English messages. It needs Babel.

    python .ci/catalogues.py        writes the template, then updates and compiles each language
    python .ci/catalogues.py fr     also starts a catalogue for French

It lists whatever is left to translate, and then exits with 1.
"""

import re
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from cardcomic._words import english
from cardcomic._words.catalogue import SHIPPED, compiled, find, placeholders

HEADER = """\
# Every word that cardcomic shows to a player. A message's context is its key.
#
# Copy each {placeholder} exactly, with whatever follows its colon. You may move, repeat or
# drop it. What you leave empty or mark as fuzzy is said in English."""


def notes() -> dict[str, list[str]]:
    """The comment directly above each key."""
    found = {}
    for file in english.FILES:
        source = Path(english.__file__).with_name(f"{file}.py").read_text(encoding="utf-8")
        for comment, key in re.findall(r'^((?: +# .*\n)+) +"([^"]+)":', source, re.MULTILINE):
            found[key] = [line.strip().removeprefix("# ") for line in comment.splitlines()]
    return found


def placeholder_notes(text: str) -> Iterator[str]:
    messages = english.messages()
    for placeholder in placeholders(text):
        key = placeholder.strip("{}").partition(":")[2]
        if key == "repr":
            yield f"{placeholder} brings its own quotation marks."
        elif key == "syntax":
            yield f'{placeholder} shows how to type a move, as in "submit CARD".'
        elif f"{key}.other" in messages:
            yield f'{placeholder} is counted, as in "{messages[f"{key}.other"]}".'
        elif key:
            yield f"{placeholder} is one or more of the messages {key}."


def blank(language: str | None) -> Catalog:
    # A fixed date, so that refreshing changes only what has changed.
    date = datetime(2026, 1, 1, tzinfo=UTC)
    return Catalog(
        locale=language,
        header_comment=HEADER,
        project="cardcomic",
        version="1",
        creation_date=date,
        revision_date=date,
        fuzzy=False,
    )


def template() -> Catalog:
    catalog = blank(None)
    messages, nouns, comments = english.messages(), english.counted_nouns(), notes()
    for key, text in messages.items():
        noun, _, form = key.rpartition(".")
        note = [*comments.get(key, []), *placeholder_notes(text)]
        if noun not in nouns or form not in ("one", "other"):
            message = catalog.add(text, context=key, auto_comments=note)
        elif form == "one":
            forms = text, messages[f"{noun}.other"]
            message = catalog.add(forms, context=noun, auto_comments=note)
        # Tools would take these for Python's own placeholders, and forbid dropping one.
        message.flags.clear()
    return catalog


def updated(catalog: Catalog, fresh: Catalog) -> Catalog:
    """A translation whose English has changed is kept, and marked as fuzzy."""
    before = {message.context: message for message in catalog if message.id}
    catalog.update(fresh, no_fuzzy_matching=True)
    for message in catalog:
        old = before.get(message.context)
        if old and old.id != message.id and old.pluralizable == message.pluralizable:
            message.string = old.string
            message.flags.add("fuzzy")
        message.flags &= {"fuzzy"}
    return catalog


def unfinished(catalog: Catalog) -> Iterator[str]:
    for message in catalog:
        forms = message.string if message.pluralizable else [message.string]
        if message.id and (message.fuzzy or not all(forms)):
            yield f"{'check' if message.fuzzy else 'translate'} {message.context}: {message.id}"


def written(catalog: Catalog) -> bytes:
    file = BytesIO()
    write_po(file, catalog, width=100, ignore_obsolete=True)
    return file.getvalue().rstrip() + b"\n"


def main(new_languages: list[str]) -> int:
    (SHIPPED / "cardcomic.pot").write_bytes(written(template()))
    for language in new_languages:
        if not (path := SHIPPED / f"{language}.po").exists():
            path.write_bytes(written(blank(language)))
    left = []
    for path in sorted(SHIPPED.glob("*.po")):
        catalog = updated(read_po(BytesIO(path.read_bytes()), abort_invalid=True), template())
        path.write_bytes(written(catalog))
        find(path)  # It refuses a placeholder that cannot be filled in.
        path.with_suffix(".mo").write_bytes(compiled(path.read_bytes(), str(path)))
        left += [f"{path.name}: {line}" for line in unfinished(catalog)]
    print("\n".join(left) or "Every catalogue is complete.")
    return 1 if left else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
