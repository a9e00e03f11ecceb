"""Reading a reminder's text, without swallowing words that were meant to say when it comes.

In `remind every Friday except in winter Market`, we can't read `except in winter`. Taking it as
text would set the wrong reminder, so the line is refused. The patterns are in English and French.

`bare` strips case and accents.
"""

import re

from replay.spelling import bare
from tracker.features.reminders.calendar_words import USUAL_WEEKDAYS
from tracker.features.reminders.hours import ANY_PART_OF_THE_DAY
from tracker.i18n import _
from tracker.language import prose, times
from tracker.language.reader import Reader, short
from tracker.refusal import Refusal

# Words such as `except` or `until`, which narrow a time whatever follows them. With a capital, they
# begin a sentence instead.
_NARROWS = re.compile(
    r"(?:(?:on|in|at|of|from|for|until|till|through|starting|beginning|except|but|and|or|not|only"
    r"|during|while|before|after|between|if|when|whenever|unless|twice|once|next|this"
    r"|à|en|au|aux|dès|depuis|pendant|durant|sauf|hors|mais|et|ou|pas|seulement|avant|après|entre"
    r"|si|quand|lorsque|sur|vers|dans|prochaine?|a partir|tant que)(?![\w'-])|jusqu|[&/])"
)
# The other patterns are matched against `bare` text, which has no capitals and no accents.
# A word that may lead to a time, with the space after it: `on `, `the `, `d'`.
_SMALL_WORD = (
    r"(?:(?:on|in|at|of|from|until|till|starting|except|and|or|during|before|after|the|next|this"
    r"|a|en|au|de|du|des|le|la|les|ce|pendant|sauf|et|ou|avant|apres|jusqu'au?) |[ld]')"
)
_UNIT = r"days?|weeks?|months?|years?|hours?|jours?|semaines?|mois|ans|annees?|heures?"
_NTH = r"[0-9]+(?:st|nd|rd|th|er)"
_MOON = r"(?:full|new|pleines?|nouvelles?) (?:moon|lune)s?"
_HOUR = r"[0-9]{1,2}(?:h[0-9]*|:[0-9]{2}| ?[ap]m)"
_ADVERB = r"daily|weekly|monthly|yearly|quotidien|hebdomadaire|mensuel|annuel"


def text(reader: Reader, names_its_days: bool = False, has_an_hour: bool = True) -> str:
    """Read the rest of the line as text. After a colon or in quotes, it may say anything.

    `names_its_days` is for a time such as `Friday` or `every week`, which more words could narrow.
    `has_an_hour` says that the line has given its hour, so that one in the text is only text.
    """
    may_be_more_of_the_time = not reader.done and not reader.at_quote
    if may_be_more_of_the_time and _looks_like_a_time(reader, names_its_days, has_an_hour):
        typed = reader.text[reader.at :]
        raise Refusal(
            _("“{typed}” looks like more of the line, not like its text.", typed=short(typed)),
            _(
                "If it is all text, put a colon before it. A time goes first: "
                "`remind every Friday at 9h …`, `remind every month on the 1st …`."
            ),
        )
    # `after="time"` also refuses a text that looks like an hour.
    return prose.text(reader, _("what to remind you of"), after="time")


def _looks_like_a_time(reader: Reader, names_its_days: bool, has_an_hour: bool) -> bool:
    """Does the rest of the line seem to say more about when the reminder comes?"""
    rest = bare(reader.text[reader.at :])
    if _begins_with_a_time(reader, rest):
        return True
    if not names_its_days:
        return False
    if _NARROWS.match(reader.plain, reader.at):
        return True
    return not reader.has_colon and _ends_with_a_time(reader, rest, has_an_hour)


def _begins_with_a_time(reader: Reader, typed: str) -> bool:
    """Does it begin as `on Friday` does? `Sun worship` and `the night watch` don't."""
    weekday = _weekdays(reader)
    usual_weekday = "|".join(USUAL_WEEKDAYS)
    month_or_season = _parts_of_the_year(reader)
    beginnings = [
        _every(reader),
        _ADVERB,
        # `Friday` or `on the next Friday`, but not `Friday's`
        rf"{_SMALL_WORD}*(?:{usual_weekday})s?(?!'s)",
        # `in winter` or `at the full moon`, but not `the winter`
        rf"(?!the |l[ae] |les |l'){_SMALL_WORD}+(?:{weekday}|{month_or_season}|{_NTH}|{_MOON})",
        # `le vendredi` or `le 15`
        rf"les? (?:{weekday}|{_NTH}|[0-9]+)",
        # `at dawn` or `in the evening`
        rf"(?:at |in the |au |a l')(?:{ANY_PART_OF_THE_DAY})",
    ]
    any_beginning = "|".join(beginnings)
    return re.match(rf"(?:{any_beginning})(?!\w)", typed) is not None


def _ends_with_a_time(reader: Reader, typed: str, has_an_hour: bool) -> bool:
    """Does it end as `Market on Friday` or `Market in winter` do?"""
    endings = [
        _every(reader),
        rf"(?:on|les?|except|sauf) (?:{_weekdays(reader)}|(?:the )?{_NTH})|le [0-9]+",
        rf"(?:in|during|until|en|pendant) (?:{_parts_of_the_year(reader)})",
    ]
    if not has_an_hour:
        endings.append(rf"(?:at|a) (?:{_HOUR}|noon|midi|midnight|minuit)")
    any_ending = "|".join(endings)
    return re.search(rf" (?:{any_ending})\.?$", typed) is not None


def _every(reader: Reader) -> str:
    """Return the pattern for `every week`, `every other Friday` or `every 3 days`."""
    what = rf"{_UNIT}|{_MOON}|{ANY_PART_OF_THE_DAY}|{_weekdays(reader)}|[0-9]+ ?{times.ANY_UNIT}"
    return rf"{times.EVERY.pattern} (?:other )?(?:{what})"


def _weekdays(reader: Reader) -> str:
    """Return the pattern for any weekday, usual or of this calendar, perhaps in the plural."""
    names = list(USUAL_WEEKDAYS)
    if calendar := reader.state.calendar:
        names += calendar.weekdays
    return "|".join(f"{re.escape(bare(name))}s?" for name in names)


def _parts_of_the_year(reader: Reader) -> str:
    """Return the pattern for any usual season, or any month or season of this calendar."""
    names = ["spring", "summer", "autumn", "winter", "printemps", "ete", "automne", "hiver"]
    if calendar := reader.state.calendar:
        names += (month.name for month in calendar.months)
        names += (season.name for season in calendar.seasons)
    return "|".join(re.escape(bare(name)) for name in names)
