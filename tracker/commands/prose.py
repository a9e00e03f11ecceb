"""Reading free text and captions, which never swallow what looks like the rest of a line."""

import re

from tracker.commands import times
from tracker.commands.reader import Reader, short
from tracker.commands.registry import BY_SPELLING
from tracker.i18n import _
from tracker.keywords import SPELLINGS
from tracker.refusal import Refusal
from tracker.text import TYPOGRAPHY, fold


def _either(*keys: str) -> str:
    return "|".join(re.escape(word) for key in keys for word in sorted(SPELLINGS[key]))


# These are matched against folded text.
_TIMES = r"[x×*] ?[0-9]+(?!\w)"
_SEVERITY = rf"(?:{_either('light', 'serious')})\b"
_AMOUNT = r"[-+]?[0-9]*d?[0-9]+(?![^\s,;+-])"
_JOINER = rf"(?:(?:{_either('and', 'except')}|then|puis|plus|but)\s|[&,;])\s*"
_ANYWHERE = re.compile(rf"[-+*/×÷=^] ?[0-9(?]|{_TIMES}")
_WITH_NO_COLON = re.compile(
    rf"[-+*/×÷=^%<>]|[ap]\.?m\b|{times.ANY_UNIT}|(?:times|twice|fois)\b|[0-9]*d[0-9]+\b"
    rf"|[0-9\s.,]+$|[0-9.,]+ ?(?:{times.ANY_UNIT}|[x×]\b|times\b|fois\b)"
    rf"|(?:{_either('and', 'for', 'until', 'vs', 'impact')}|plus|minus|moins) [-+]?[0-9]"
    rf"|{_SEVERITY}$|(?:en )?(?:secret|secrete|secretly|force)$"
)
_AND_SOMEONE = re.compile(rf"{_JOINER}(?:(?:the|le|la|les) |l')?([^\s,;]+)")
_SOMEONE_AND_HARM = re.compile(
    rf"(?:^|(?<![^\s]){_JOINER}|[,;]\s*)([^\s,;]+)(?: [0-9]+)? (?:{_SEVERITY}|{_AMOUNT})"
)
_HARM_AT_THE_END = re.compile(rf"(?<!\S){_TIMES}$|\s{_JOINER}(?:[0-9]+ )?{_SEVERITY}$")
_QUOTED = re.compile(r'"([^"]*)"|«([^»]*)»')


def text(reader: Reader, what: str = "", *, after_harm: bool = False) -> str:
    """The rest of the line. With `what` it can't be empty. Quotes round it all make it mere text.

    A cause or a wound's name is short, so with `after_harm` a second target is looked for all
    through it.
    """
    has_colon, typed = reader.at_colon, reader.rest(what)
    if quoted := _QUOTED.fullmatch(typed.translate(TYPOGRAPHY)):
        inside = typed[slice(*quoted.span(quoted.lastindex or 0))].strip()
        if what and not inside:
            raise reader.wanted(what)
        return inside
    if _looks_like_syntax(reader, fold(typed), has_colon, after_harm):
        raise Refusal(
            _("“{typed}” looks like more of the line, not like its text.", typed=short(typed)),
            _("Use a line of its own, or put quotes round it to keep it as text.")
            + f" {reader.form}",
        )
    return typed


def caption(reader: Reader) -> str:
    """What follows a colon, on a line that has no text of its own."""
    return text(reader) if reader.at_colon else ""


def _looks_like_syntax(reader: Reader, typed: str, has_colon: bool, after_harm: bool) -> bool:
    if _ANYWHERE.match(typed):
        return True
    joined = _AND_SOMEONE.match(typed)
    if joined and len(joined[1]) > 1 and reader.roster.knows(joined[1]):
        return True
    if has_colon:
        return False
    if _WITH_NO_COLON.match(typed) or (joined and joined[1] in BY_SPELLING):
        return True
    if not after_harm:
        return False
    names = [found[1] for found in _SOMEONE_AND_HARM.finditer(typed)]
    if reader.name_came_first:  # `Jaguar wound light Itzili` must not hurt the Jaguar
        names += [word for word in re.split("[ ']", typed)[:3] if len(word) > 2]
    return bool(_HARM_AT_THE_END.search(typed)) or any(map(reader.roster.knows, names))
