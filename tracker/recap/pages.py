"""The HTML pages: the recap, and the parts that the live page shares with it."""

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from tracker import words
from tracker.i18n import _, language
from tracker.recap import charts, prose
from tracker.recap.model import Chapter, Recap
from tracker.views.cards import Card

TEMPLATES = Path(__file__).with_name("templates")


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
    return environment


def render(template: str, **context: Any) -> str:
    return _environment().get_template(template).render(context) + "\n"


def page(template: str, script: str, **context: Any) -> str:
    """A whole page. Its policy lets this one script run, and loads nothing from anywhere else."""
    source = (TEMPLATES / script).read_text(encoding="utf-8")
    digest = base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
    return render(template, script=Markup(source), script_hash=digest, **context)


def html(recap: Recap, home: str | None = None) -> str:
    """One file that needs no network. `home` is a link back to the live page."""
    return page("recap.html", "replay.js", recap=recap, home=home, deck_of=_deck)


def _deck(chapter: Chapter) -> dict[Card, int]:
    """Each different card that the slider will show, numbered, so that it is written only once."""
    parties = [chapter.party_before, *(beat.party for beat in chapter.beats), chapter.party]
    return {card: n for n, card in enumerate(dict.fromkeys(c for party in parties for c in party))}
