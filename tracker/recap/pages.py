"""Rendering HTML from the Jinja templates: the recap's page, and every other page of Veillée.

A chapter is one session of a recap. A card is the box that shows one character, and a `Standing` is
how the whole party is at one moment.
"""

import base64
import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from tracker import words
from tracker.i18n import _, language
from tracker.recap import charts, portraits, prose
from tracker.recap.model import Chapter, Recap, Standing
from tracker.views.cards import Card

# Finds the spaces in "« oui » ; non ?". Markup is matched too, so that it can be skipped whole.
_SPACE_BY_A_SIGN = re.compile(
    r"(?P<markup><(style|script)>.*?</\2>|<[^>]*>)"  # a style sheet, a script, or a tag
    r"| (?=[;:!?»])"  # a space before a sign
    r"|(?<=«) ",  # a space after an opening quote
    re.DOTALL,
)
NO_BREAK_SPACE = "\u00a0"
IN_MEMORY = 1_000_000  # characters of a recap that are held in memory. More go to a temporary file
CARDS_KEPT = 1_024  # cards whose HTML is cached from one session of a recap to the next
TEMPLATES = Path(__file__).parent.with_name("templates")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(_=_, words=words, prose=prose, charts=charts, language=language)
    environment.globals["files_like"] = files_like
    environment.filters["digest"] = _short_digest
    environment.filters["hue"] = portraits.hue
    environment.filters["letters"] = portraits.letters
    return environment


def _short_digest(text: str) -> str:
    """Make an element's id from its text."""
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def files_like(pattern: str) -> list[str]:
    """List the templates whose names fit, such as `screen/areas/*.css`, by the alphabet."""
    return sorted(path.relative_to(TEMPLATES).as_posix() for path in TEMPLATES.glob(pattern))


def render(template: str, **context: Any) -> str:
    """Render a template that is a part of a page, or a page with no script."""
    return _with_no_break_spaces(_environment().get_template(template).render(context)) + "\n"


def _with_no_break_spaces(markup: str) -> str:
    """In French, keep a line from breaking at the space before `;`, or at those inside « »."""
    if language() != "fr":
        return markup
    return _SPACE_BY_A_SIGN.sub(lambda found: found["markup"] or NO_BREAK_SPACE, markup)


@cache
def _script(*names: str) -> dict[str, str]:
    """Join those script files into one, for a template, with its hash.

    The page's Content-Security-Policy names the hash, so that no other script can run.
    """
    source = "\n".join((TEMPLATES / name).read_text(encoding="utf-8") for name in names)
    digest = base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
    return {"script": Markup(source), "script_hash": digest}


def page(template: str, *scripts: str, **context: Any) -> str:
    """Render a whole page, with those script files written into it."""
    return render(template, **_script(*scripts), **context)


class Listed(NamedTuple):
    """A session, as the table of contents lists it."""

    anchor: str
    title: str
    headline: str
    scenes: list[str]  # their titles, some of which may be empty


def html(
    recap: Recap, home: str | None = None, others: Sequence[int] = (), has_fonts: bool = False
) -> Iterator[str]:
    """Yield a recap's page, in pieces. It is one file, which needs no network.

    If it is served to the players, it links to their `home` page and to `others`, which are the
    numbers of other sessions. `has_fonts` is for a page whose server also serves our typefaces.
    """
    # The table of contents comes first but is known last, so the sessions wait in a file.
    with SpooledTemporaryFile(IN_MEMORY, "w+", encoding="utf-8", newline="\n") as waiting:
        contents = []
        draw_card = _card_drawer()
        for chapter in recap.chapters:
            session = render(
                "chapter.html", recap=recap, chapter=chapter, deck=Deck(), draw_card=draw_card
            )
            waiting.write(session)
            contents.append(_listed(chapter))

        waiting.seek(0)
        pieces = iter(partial(waiting.read, IN_MEMORY), "")  # reads until nothing is left
        template = _environment().get_template("recap.html")
        yield from template.generate(
            recap=recap,
            contents=contents,
            sessions=map(Markup, pieces),
            home=home,
            has_fonts=has_fonts,
            others=others,
            **_script("replay.js"),
        )
        yield "\n"


def _card_drawer() -> Callable[[Card], str]:
    """Return the templates' `card` macro, with a memory: the same cards recur in many sessions."""
    parts: Any = _environment().get_template("parts.html").module
    return lru_cache(maxsize=CARDS_KEPT)(parts.card)


def _listed(chapter: Chapter) -> Listed:
    return Listed(
        anchor=chapter.anchor,
        title=_with_no_break_spaces(chapter.title),
        headline=_with_no_break_spaces(chapter.headline),
        scenes=[_with_no_break_spaces(scene.title) for scene in chapter.scenes],
    )


class Deck:
    """The cards and lines that a session's replay slider can show.

    The party is shown after every paragraph, and most of it does not change. So each different
    card or line is written once in the page, and a paragraph only gives their numbers.
    """

    def __init__(self) -> None:
        self.items: dict[Card | str, int] = {}  # each with its number

    def numbers(self, standing: Standing) -> str:
        """Return the numbers of what shows that standing, as in "0 1 4". New items are added."""
        shown: list[Card | str] = [*standing.party, *prose.shared(standing)]
        numbers = [self.items.setdefault(item, len(self.items)) for item in shown]
        return " ".join(map(str, numbers))
