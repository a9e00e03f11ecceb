"""Commands for the frame around play: sessions, scenes, notes and settings.

A `@command` function reads the rest of a typed line, and returns what is asked for. Its `names` are
English then French. `tried` has words that only get a hint. A `Reader` is a cursor on the line:
`at` is its position, `sees` looks ahead, `takes` moves past a match, `filler` skips one of some
little words, `expect` says what Tab offers, and `roster` knows the characters' names. `showing(f)`
answers by calling `f`, and changes nothing. `bare` drops case and accents.
"""

import re

from events.ruleset import Gauge
from events.upcasts.format_2 import numbered_title
from replay.spelling import bare
from tracker import words
from tracker.engine.request import Request
from tracker.features.fight.rules import EndFight
from tracker.features.frame.rules import (
    ChangeRule,
    EndSession,
    Note,
    PlayerNote,
    StartScene,
    StartSession,
)
from tracker.features.frame.settings import CHOICES, settings_of
from tracker.features.frame.wording import show_rules
from tracker.features.travel.rules import SetPace
from tracker.i18n import LANGUAGES, N_, _
from tracker.keywords import spelled
from tracker.language import names, times, verbatim
from tracker.language.actions import Understood, showing
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.refusal import Refusal

# `“We ran.” — Ana`: the text, then its author.
SIGNED = re.compile(r'[“«"](.+)[”»"] [—–-] (.{1,100})')
# `16 The ford` is a number and a title, but `3 Kings` may be all title.
_BEFORE_AN_ARTICLE = re.compile(r"^([0-9]+) (?=(?:the|an?|into|le|la|les|une?|vers) |l['’])", re.I)
# What may follow `end`, as in `end of the fight` and `fin de la séance`.
_OF_THE_FIGHT = re.compile(r"(?:(?:of|de|du|the)\s+){0,2}(?:fight|combat)\b", re.I)
_OF_THE_SESSION = re.compile(r"(?:(?:of|de)\s+)?(?:(?:the|la)\s+)?(?:session|s[ée]ance)\b", re.I)


@command(
    names="session séance",
    section="frame",
    summary=N_("Start a session. Given a number, it has that one, and later ones count on."),
    example=N_("session Into the jungle"),
    label=N_("New session"),
)
def session(reader: Reader) -> StartSession:
    """Read `session Into the jungle`, or `session 16: The ford`, which also gives its number."""
    typed = reader.rest()
    number, title = _number_and_title(typed)
    if number is None:
        return StartSession(verbatim.meant(typed, looks_numbered))  # less any protective quotes
    return StartSession(title, number)


def _number_and_title(typed: str) -> tuple[int | None, str]:
    """Part `16 The ford` into (16, "The ford"). The number is None if there is none."""
    return numbered_title(_BEFORE_AN_ARTICLE.sub(r"\1: ", typed))


def looks_numbered(title: str) -> bool:
    """Would the start of this title be taken for its session's number?"""
    number, _title = _number_and_title(title)
    return number is not None


@command(
    names="scene scène",
    section="frame",
    summary=N_("Start a scene. Efforts are renewed, and advantages end."),
    example=N_("scene The ford"),
    label=N_("New scene"),
)
def scene(reader: Reader) -> StartScene:
    return StartScene(verbatim.meant(reader.rest()))


@command(
    names="end fin",
    section="frame",
    summary=N_("End the session, and keep a backup beside the file."),
    ends_with="nothing",
    label=N_("End session"),
)
def end(reader: Reader) -> Request:
    """Read `end`, which ends the session, or `end of the fight`."""
    if reader.takes(_OF_THE_FIGHT):
        return EndFight()
    reader.takes(_OF_THE_SESSION)
    return EndSession()


@command(
    names="note note",
    section="frame",
    summary=N_("Write down what happens. It goes into the recap."),
    example=N_("note The rope bridge gives way."),
)
def note(reader: Reader) -> Note | PlayerNote:
    """Read `note The bridge gives way.`

    A note from a player's phone is logged as `note “We ran.” — Ana`. When a correction reads such a
    line, it makes it that player's note again. With a colon after `note`, or after `secret` or
    `force`, the signature is only text.
    """
    is_after_a_colon = reader.text[: reader.at].rstrip().endswith(":")
    is_a_correction = reader.is_in_the_past
    may_be_signed = is_a_correction and not reader.prefixes and not is_after_a_colon
    text = reader.rest(_("the note's text"))
    signed = SIGNED.fullmatch(text)
    if may_be_signed and signed:
        quotation, signature = signed.groups()
        author = reader.roster.sheet_of(signature)
        if author and author.player:
            return PlayerNote(author.id, quotation.strip())
    return Note(verbatim.meant(text))


@command(
    names="rule règle",
    section="frame",
    summary=N_("Change a setting from now on. Alone, list the settings."),
    example=N_("rule hunger 6h"),
    label=N_("Rules"),
)
def rule(reader: Reader) -> Understood:
    """Read `rule penalties worst`, `rule healing 2d` or `rule hunger 6h`; or `rule` alone."""
    settings = settings_of(reader.state)
    is_at_a_setting = reader.sees_keyword(*settings)  # this also lets Tab offer them
    if not is_at_a_setting and reader.done:
        return showing(show_rules)
    if not is_at_a_setting and reader.sees_keyword(*CHOICES):
        # The word is a setting of some game, but not of this one.
        message = _("{game} has no `{word}`.", game=reader.state.ruleset.title, word=reader.peek())
        raise Refusal(message, _("`rule` alone lists the settings."))
    name = reader.one_of(*settings)
    if name in CHOICES:
        return ChangeRule(name, choice(reader, CHOICES[name]))
    for gauge in reader.state.ruleset.gauges:
        if gauge.key == name:
            return _pace(reader, gauge)
    return ChangeRule(name, times.length(reader, shortest=1))


def choice(reader: Reader, choices: tuple[int | str, ...]) -> int | str:
    """Take one of a setting's values, which are keywords or numbers."""
    numbers = [str(each) for each in choices if isinstance(each, int)]
    choice_words = [each for each in choices if isinstance(each, str)]
    if not numbers:
        return reader.one_of(*choice_words)
    reader.expect(lambda: numbers)
    if reader.bare_word in numbers:
        return int(bare(reader.word("")))
    if word := reader.keyword(*choice_words):
        return word
    as_typed = [each if isinstance(each, int) else spelled(each) for each in choices]
    raise reader.wanted(words.choices(f"`{each}`" for each in as_typed))


def period(reader: Reader) -> int | str | None:
    """Read `6h` or `off`; or `default`, which gives None."""
    word = reader.keyword("off", "default")
    if word == "default":
        return None
    return word or times.length(reader, shortest=1)


def _pace(reader: Reader, gauge: Gauge) -> Request:
    """Read how often a gauge such as hunger moves: `6h` for the party, or `6h for itz`.

    For the party, `default` gives the ruleset's own period, or `off` if it has none.
    """
    every = period(reader)
    if reader.keyword("for") or reader.filler("pour"):
        return SetPace(names.who(reader), gauge.key, every)
    return ChangeRule(gauge.key, every or gauge.every or "off")


@command(
    names="lang langue language",
    section="frame",
    summary=N_("Answer in English or in French."),
    example=N_("lang fr"),
    tried="french english francais anglais",
    label=N_("Language"),
)
def lang(reader: Reader) -> ChangeRule:
    return ChangeRule("lang", reader.one_of(*LANGUAGES))
