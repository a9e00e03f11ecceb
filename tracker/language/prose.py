"""Reading the free text at the end of a line, such as the `a fall` of `hit Ana 2 a fall`.

Free text could swallow anything, and so hide a mistake: in `hit Ana 2 and Bo 3`, Bo would silently
be spared. So a text that looks like more of the line is refused. A colon before it lets most texts
through, and quotes round it let any.

A `Reader` is a cursor in the typed line. To *take* a word is to read it and move past it.
`reader.roster.knows` says whether a word could be a character's name. Harm is what `hit` and
`wound` give. `bare` puts a text in lower case, without accents.
"""

import re
from typing import Literal

from replay.spelling import TYPOGRAPHY, bare
from replay.state import State
from tracker.i18n import N_, _
from tracker.keywords import SPELLINGS
from tracker.language import times
from tracker.language.reader import Reader, short
from tracker.refusal import Refusal


def _either(*keys: str) -> str:
    """Return a pattern for any spelling of these keywords."""
    return "|".join(re.escape(word) for key in keys for word in sorted(SPELLINGS[key]))


# These patterns are matched against text in lower case and without accents. First, their parts.
_TIMES = r"[x×*] ?[0-9]+(?!\w)"  # `x2`
_SEVERITY = r"(?:light|serious|legere?s?|graves?)\b"  # of a wound
_AMOUNT = r"[-+]?[0-9]*d?[0-9]+(?![^\s,;+-])"  # `3` or `1d4`
_JOINER = rf"(?:(?:{_either('and', 'except')}|then|puis|plus|but)\s|[&,;])\s*"  # `and`, a comma
_WHEN = (  # `tomorrow`, `soir`, `10pm`
    r"(?:soir|matin|nuit|aprem|apres[- ](?:midi|demain)|demain|lendemain|midi|minuit|quart|demie"
    r"|tonight|tomorrow|morning|evening|noon|midnight|day after|quinze|vingt|trente|quarante"
    rf"|[0-9]+ ?(?:{times.ANY_UNIT}|[ap]m|:[0-9]+))(?![^\W0-9])"
)

# No text may begin with these, even after a colon.
_ARITHMETIC = re.compile(rf"[-+*/×÷=^%<>] ?[0-9(?]|{_TIMES}")  # `+2`, `= 5 5 1`, `x2`
_AND_SOMEONE = re.compile(rf"{_JOINER}(?:(?:the|le|la|les) |l')?(?P<word>[^\s,;]+)")  # `and Bo`

# With no colon, no text may begin with these either.
_WITH_NO_COLON = re.compile(
    r"[-+*/×÷=]"  # any sign
    rf"|[ap]\.?m\b|{times.ANY_UNIT}|(?:times|twice|fois)\b"  # the unit of the number before
    r"|[0-9]*d[0-9]+\b"  # dice
    r"|[0-9\s.,]+$"  # nothing but numbers
    rf"|[0-9.,]+ ?(?:{times.ANY_UNIT}|[x×]\b|times\b|fois\b)"  # `2 hours`, `3 times`
    rf"|(?:{_either('and', 'for', 'until')}|vs|contre|impact|plus|minus|moins) [-+]?[0-9]"  # `vs 3`
    rf"|{_SEVERITY}$"  # `light`, and nothing more
    # `force` or `secret`, typed at the end of the line and not before it.
    r"|force$|(?:.* )?(?:(?:en|in) secret|secretement|secretly)$|\(?secrete?\)?$"
)

# After a time: more about that time, such as `in the morning`.
_ON_THE_TIME = re.compile(
    r"(?:(?:a|at|in|on|dans|de|du|le|ce|cette|the|this|next|et|and|moins) |l')*"
    rf"{_WHEN}|next (?:day|week)"
)

# After harm: more about its amount, such as `three times`, `halved`, `dice` or `mental`.
_ON_THE_AMOUNT = re.compile(
    r"(?:\S+ )?(?:fois|times)\b|(?:plus|moins|minus|divise|divided|moitie|half|halved|doubled?)\b"
    r"|(?:des?|dice|die)(?: [0-9]+)?$|(?:\S+ ){0,2}\(?menta(?:le?s?|ux)\b"
)
# After harm: a word that brings someone else in or leaves them out, as in `Bo too`.
_ALSO_OR_NOT = re.compile(
    r"\b(?:aussi|ainsi que|a part|hormis|excepte|sauf|sans|pas|too|also|as well|apart|except"
    r"|but|not|without|other than)\b"
)
# After harm: a word with harm of its own, as in `a fall, Bo 3`.
_SOMEONE_AND_HARM = re.compile(
    rf"(?:^|(?<![^\s]){_JOINER}|[,;]\s*)(?P<word>[^\s,;]+)(?: [0-9]+)? (?:{_SEVERITY}|{_AMOUNT})"
)
# After harm: more of it at the very end, as in `a bite x2` or `a bite and one light`.
_HARM_AT_THE_END = re.compile(
    rf"(?<!\S){_TIMES}$|(?<!\S){_JOINER}(?:(?:[0-9]+|une?|deux|a|one|two) )?{_SEVERITY}$"
)

_QUOTED = re.compile(r'"([^"]*)"|«([^»]*)»|«(.*".*)»')  # "a fall", «a fall», «a "fall"»


WHAT_FOR = N_("What is it for?")
After = Literal["words", "harm", "time"]  # what a text follows: harm, a time, or anything else


def text(reader: Reader, what: str = "", after: After = "words") -> str:
    """Take the rest of the line as free text, less any quotes round it all.

    With `what`, which names the text for a refusal, it can't be empty. What it comes `after` says
    what else would be more of the line: a second target after harm, or an hour after a time.
    """
    has_colon = reader.at_colon
    typed = reader.rest(what)
    if quoted := _QUOTED.fullmatch(typed.translate(TYPOGRAPHY)):
        start, end = quoted.span(quoted.lastindex or 0)  # the group that matched
        inside = typed[start:end].strip()
        if what and not inside:
            raise reader.wanted(what)
        return inside
    if _looks_like_syntax(reader, bare(typed), has_colon, after):
        message = _("“{typed}” looks like more of the line, not like its text.", typed=short(typed))
        hint = _("Use a line of its own, or put quotes round it to keep it as text.")
        raise Refusal(message, f"{hint} {reader.form}")
    return typed


def needs_quotes(typed: str, state: State) -> bool:
    """Would those words, after a colon, be read as anything but themselves?"""
    if _QUOTED.fullmatch(typed.translate(TYPOGRAPHY)) or "=" in typed:
        return True
    return _looks_like_syntax(Reader(typed, state), bare(typed), has_colon=True, after="words")


def holds_a_quote(typed: str) -> bool:
    return '"' in typed.translate(TYPOGRAPHY)


def caption(reader: Reader) -> str:
    """Take a caption, if one comes next: a colon, and then words that say what the line is for."""
    return text(reader) if reader.at_colon else ""


def _looks_like_syntax(reader: Reader, typed: str, has_colon: bool, after: After) -> bool:
    """Does this text look like more of the line? It is in lower case, and without accents."""
    if _ARITHMETIC.match(typed):
        return True
    joined = _AND_SOMEONE.match(typed)
    joined_word = joined["word"] if joined else ""
    if len(joined_word) > 1 and reader.roster.knows(joined_word):
        return True
    if has_colon:
        return False
    is_a_second_command = joined_word in reader.vocabulary.by_spelling  # `then rest`
    if is_a_second_command or _WITH_NO_COLON.match(typed):
        return True
    if after == "time":
        return bool(_ON_THE_TIME.match(typed))
    if after == "harm":
        return _looks_like_more_harm(reader, typed)
    return False


def _looks_like_more_harm(reader: Reader, typed: str) -> bool:
    """Does a text that follows harm seem to change its amount, or to name another victim?"""
    if _ON_THE_AMOUNT.match(typed) or _HARM_AT_THE_END.search(typed):
        return True
    suspects = [found["word"] for found in _SOMEONE_AND_HARM.finditer(typed)]
    if _ALSO_OR_NOT.search(typed):
        other_words = re.split("[ ',]", _ALSO_OR_NOT.sub("", typed))
        suspects += _long_enough(other_words)
    # In `Jaguar wound light Itzili`, the victim is probably Itzili, and not the Jaguar.
    if reader.name_came_first:
        first_words = re.split("[ ']", typed)[:3]
        suspects += _long_enough(first_words)
    return any(reader.roster.knows(word) for word in suspects)


def _long_enough(words: list[str]) -> list[str]:
    """Drop words of a letter or two, which would fit the start of a name by chance."""
    return [word for word in words if len(word) > 2]
