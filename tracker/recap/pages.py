"""The HTML pages: the recap, and the parts that the live page shares with it."""

import base64
import hashlib
import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import Any

from attrs import Factory, define
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from tracker import words
from tracker.i18n import _, language
from tracker.recap import charts, prose
from tracker.recap.model import Recap, Standing
from tracker.views.cards import Card

_SPACE_BY_A_SIGN = re.compile(
    r"(?P<markup><(style|script)>.*?</\2>|<[^>]*>)| (?=[;:!?»])|(?<=«) ", re.DOTALL
)
IN_MEMORY = 1_000_000  # characters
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
    environment.filters["digest"] = lambda text: hashlib.sha256(text.encode()).hexdigest()[:12]
    return environment


def render(template: str, **context: Any) -> str:
    return _unbroken(_environment().get_template(template).render(context)) + "\n"


def _unbroken(markup: str) -> str:
    """French puts a space before `;` and inside « », where no line may break."""
    if language() != "fr":
        return markup
    return _SPACE_BY_A_SIGN.sub(lambda found: found["markup"] or "\u00a0", markup)


@cache
def _script(*names: str) -> dict[str, str]:
    """A page's policy lets this one script run, and loads nothing from anywhere else."""
    source = "\n".join((TEMPLATES / name).read_text(encoding="utf-8") for name in names)
    digest = base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
    return {"script": Markup(source), "script_hash": digest}


def page(template: str, *scripts: str, **context: Any) -> str:
    return render(template, **_script(*scripts), **context)


def html(recap: Recap, home: str | None = None, others: Sequence[int] = ()) -> Iterator[str]:
    """One file that needs no network. Served, it links to `home` and to some `others`.

    The contents come first but are known last, so the sessions wait in a file meanwhile.
    """
    with SpooledTemporaryFile(IN_MEMORY, "w+", encoding="utf-8", newline="\n") as waiting:
        contents = []
        for chapter in recap.chapters:
            waiting.write(render("chapter.html", recap=recap, chapter=chapter, deck=Deck()))
            title, headline = _unbroken(chapter.title), _unbroken(chapter.headline)
            scenes = [_unbroken(scene.title) for scene in chapter.scenes]
            contents.append((chapter.anchor, title, headline, scenes))
        waiting.seek(0)
        sessions = map(Markup, iter(partial(waiting.read, IN_MEMORY), ""))
        context = {"recap": recap, "contents": contents, "sessions": sessions, "others": others}
        template = _environment().get_template("recap.html")
        yield from template.generate(context, home=home, **_script("replay.js"))
        yield "\n"


@define
class Deck:
    """Each different card and line that a slider will show, numbered so as to be written once."""

    items: dict[Card | str, int] = Factory(dict)

    def numbers(self, standing: Standing) -> str:
        shown: list[Card | str] = [*standing.party, *prose.shared(standing)]
        return " ".join(str(self.items.setdefault(item, len(self.items))) for item in shown)
