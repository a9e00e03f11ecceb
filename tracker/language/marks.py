"""Refusing a public line that its GM has marked as a secret, such as `note GM: he lies`.

A *mark* is any wording that shows that the GM means to hide something: `(secret)`, `GM only`,
`don't tell the players`. It hides nothing, since only `secret` before the line does that. So the
line is refused before the players can read it.

Every text and name of the understood request is looked at, so a new command needs no guard of its
own. Whatever was typed in quotes is left alone.

A request is a line as it was understood. A `Reader` holds the typed line, and its `prefixes` are
any `secret` or `force` before it. A line that is preparation, such as an NPC made between sessions,
is secret by itself.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any

import attrs

from events.registry import ByType
from replay.spelling import TYPOGRAPHY, bare
from replay.state import State
from tracker.engine.request import Request
from tracker.engine.secrecy.lines import concealable, is_preparation
from tracker.i18n import _
from tracker.language.reader import Reader, short
from tracker.refusal import Malformed, Refusal

# The wordings of a mark, in English and in French.
SECRET = r"secr[eè]te?s?|secretly|secr[eè]tement"
HIDDEN = rf"{SECRET}|hidden|cachée?s?|private|privée?s?|confidenti(?:al|el|elle)|spoilers?"
_GM = r"gm|dm|mj|game ?master|ma[iî]tre du jeu"
_PLAYERS = r"(?:the |les |aux )?(?:players|party|joueurs|pcs?|pjs?)"
# `GM`, `note for the GM`, `GM's eyes only`, `réservé au MJ`.
_FOR_THE_GM = (
    rf"(?:(?:notes?|info|only|for|to|pour|r[ée]serv[ée]e?) (?:(?:the|le|du|au) )?){{0,2}}"
    rf"(?:{_GM})(?:'s)?(?:[ -](?:eyes|only|notes?|info|{SECRET}|seul|seulement|uniquement)){{0,2}}"
)
# `not for the players`, `note to self`, `don't tell`, `the party don't know`.
_NOT_TO_BE_TOLD = (
    rf"(?:not for|unknown to|pas pour|inconnue?s? des) {_PLAYERS}|note (?:to self|perso)"
    r"|[àa] cacher|(?:do not|don't|(?:[àa] )?ne pas) "
    rf"(?:tell|reveal|show|dire|r[ée]v[ée]ler|montrer)(?: {_PLAYERS})?"
    rf"|{_PLAYERS} (?:do not know|don't know|ne (?:le )?savent pas|l'ignorent)"
)
# `secret`, `top secret`, `keep it hidden from the players`.
_KEPT_HIDDEN = (
    rf"(?:(?:note|info|top|keep|keep it|en|in|tr[eè]s) )?(?:{HIDDEN})"
    rf"(?: (?:notes?|info|{_FOR_THE_GM}|(?:from |to |for |pour )?{_PLAYERS}))?"
)
_MARK = rf"(?:{_KEPT_HIDDEN}|{_FOR_THE_GM}|{_NOT_TO_BE_TOLD})"
_END = r" ?[.!?]*"

# Where those words are a mark, rather than part of a sentence such as `they find a secret door`.
# The first three patterns are long, and so are left to `re` to compile when they are first used.
_SET_APART = (
    rf"(?i)[(\[{{<*#] ?{_MARK}{_END} ?[)\]}}>*]"  # `he lies (secret)`
    rf"|#{_MARK}$"  # `he lies #secret`
    r"|\|\|.+\|\|"  # `||he lies||`, which is a spoiler on Discord
    rf"|^(?:do not|don't|ne pas) (?:tell|dire) {_PLAYERS}"  # `don't tell the players he lies`
    rf"|^(?:{SECRET}),"  # `secretly, he lies`
    rf"|(?:^|[(\[]|[.!?;,:] | -+ ){_MARK} ?:"  # `GM: he lies`
    rf"|^{_MARK} -+ "  # `GM - he lies`
    rf"|(?:- |-- ?| -|/ ?){_MARK}{_END}$"  # `he lies - secret`
    rf"|[,;.:] (?:(?:en |in |top )?(?:{SECRET})|(?:{_GM}) (?:only|seulement)){_END}$"  # `, GM only`
)
_NOTHING_BUT_A_MARK = rf"(?i){_MARK}{_END}"
_AT_THE_START = rf"(?i){_MARK}(?![\w'-])"
_AT_THE_END = re.compile(rf"(?<= )(?:{HIDDEN}){_END}$", re.IGNORECASE)
# `note secret the guide lies`: the prefix has slipped behind its command. It is followed by a
# capital, an article or a pronoun; or else by another word, which counts only if it is a name.
_SLIPPED = re.compile(
    r"secr[eè]te? (?:[A-ZÀ-Ý]|(?:the|an?|he|she|they|le|la|les|une?|ils?|elles?) |l'|(?P<word>\S+))"
)
_QUOTED = re.compile(r'"[^"]*"|«[^»]*»')
_TEXTS = ("caption", "text", "cause", "why")  # a request's free texts. Any other field is a name


# For a line that is only sometimes `for_the_gm_alone`: will the players read it, this time?
# It is given the state that the line is played in, the request, and the present state.
shows_its_words = ByType[Request, Callable[[State, Any, State], bool]](Request)


def is_for_the_gm_alone(state: State, request: Request, present: State) -> bool:
    """Is this a line whose words the players never read, such as a reminder?"""
    is_shown = shows_its_words.get(type(request))
    return request.for_the_gm_alone and not (is_shown and is_shown(state, request, present))


def check(reader: Reader, request: Request, present: State) -> None:
    """Refuse a request that the players would read, if one of its texts or names holds a mark."""
    state = reader.state
    is_between_sessions = state.session.ended and not request.resumes_play(state)
    is_secret_anyway = is_between_sessions and is_preparation(state, request)
    # `secret` does hide the line, and `force` overrules this check.
    if reader.prefixes or is_secret_anyway or is_for_the_gm_alone(state, request, present):
        return
    typed = _unquoted(reader.text)
    for field, stored in _strings(request):
        text = _unquoted(stored)
        if text not in typed:  # it was in quotes, or it did not come from this line
            continue
        mark = _mark_in(reader, text, is_free_text=field in _TEXTS)
        if mark:
            may_be_secret = concealable(state, request) and not request.for_the_gm_alone
            raise refusal(mark, may_be_secret)


def check_unread(reader: Reader) -> None:
    """If a line that was not understood holds a mark, refuse it for that: the likeliest cause."""
    found = re.search(_SET_APART, _unquoted(reader.text))
    if found and found.start() > 0 and "secret" not in reader.prefixes:
        marked = refusal(found[0])
        raise Malformed(marked.message, marked.hint)  # the same, but `force` would not help


def is_in(text: str) -> bool:
    """Does this text hold a mark? Then no code may put it in quotes, which would let it through."""
    return bool(re.search(_SET_APART, _unquoted(text)))


def check_text(text: str) -> None:
    """Refuse a text that holds a mark, before it is put in quotes."""
    if found := re.search(_SET_APART, _unquoted(text)):
        raise refusal(found[0])


def check_name(reader: Reader, name: str, marks: str = SECRET) -> None:
    """Refuse a name that begins or ends with one of those words, such as `secret poison`.

    A name such as `secret de famille` or `hidden by fog` is let through.
    """
    at_the_start = rf"^(?:{marks}) (?!(?:de|by|in|par|dans)\b|d')"
    at_the_end = rf" (?:{marks})$"
    found = re.search(f"{at_the_start}|{at_the_end}", name, re.IGNORECASE)
    if found and not reader.prefixes and name in _unquoted(reader.text):
        raise refusal(found[0])


def refusal(mark: str, concealable: bool = True) -> Refusal:
    """Return the refusal of a mark. Its hint depends on whether the line could be a secret one."""
    message = _("“{mark}” hides nothing: the players would read this.", mark=short(mark.strip()))
    if concealable:
        hint = _("Begin the line with `secret`, as in `secret note …`. Quotes keep it as text.")
    else:
        hint = _("This line is always public. Put what is secret in a `secret note …`.")
    return Malformed(message, hint, forceable=True)


def _unquoted(text: str) -> str:
    """Return the text with all its quotes emptied, and with single spaces."""
    return " ".join(_QUOTED.sub('""', text.translate(TYPOGRAPHY)).split())


def _strings(value: object, field: str = "") -> Iterator[tuple[str, str]]:
    """Yield each text in a request, however deep, after the name of the field that holds it."""
    kind = type(value)
    if isinstance(value, str):
        yield field, value
    elif isinstance(value, (tuple, dict)):
        for item in value:
            yield from _strings(item, field)
    elif attrs.has(kind):
        for each in attrs.fields(kind):
            yield from _strings(getattr(value, each.name), each.name)


def _mark_in(reader: Reader, text: str, is_free_text: bool) -> str:
    """Return the mark that a text or a name holds, or else an empty string."""
    if found := re.search(_SET_APART, text):
        return found[0].strip(" ,;.")
    # A free text that is nothing but a mark counts. A name may well be Hidden or Caché, so it
    # counts only if it is `secret` itself.
    if re.fullmatch(_NOTHING_BUT_A_MARK, text) and (is_free_text or re.fullmatch(SECRET, text)):
        return text
    return _shouted_mark(text) or _slipped_prefix(reader, text)


def _shouted_mark(text: str) -> str:
    """Return a mark in capitals that begins or ends the text, as in `he lies SECRET`."""
    at_the_start = re.match(_AT_THE_START, text)
    if at_the_start and at_the_start[0].split()[0].isupper():
        return at_the_start[0]
    at_the_end = _AT_THE_END.search(text)
    if at_the_end and at_the_end[0].isupper() and not text.isupper():  # all capitals mark nothing
        return at_the_end[0]
    return ""


def _slipped_prefix(reader: Reader, text: str) -> str:
    """Return the text's first word, if it is a `secret` that was meant to begin the line."""
    slipped = _SLIPPED.match(text)
    if not slipped:
        return ""
    other_word = slipped["word"]  # None for `secret the guide lies`, which always counts
    if other_word and bare(other_word) not in reader.roster.exact:
        return ""  # `secret door` is no slip, though `secret ana lies` is one
    return text.split()[0]
