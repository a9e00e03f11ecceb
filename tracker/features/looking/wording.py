"""Answering the lines that only look: `status`, `sheet`, `at`, `log`, `saved` and `notices`.

A *moment* holds two states: `state` as the GM knows it, and `known` as the players do. A `Voice`
words things as they are in one state.

A `@looks` function answers a line that changes nothing. For the GM's screen, `for_typists` leaves a
line out.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from attrs import frozen

from events.ids import CharacterId, EntryId
from replay.cast import departure_of
from replay.state import Character
from tracker import notices
from tracker.engine import restore
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.journal import as_typed
from tracker.features.cast.grammar import still_hidden
from tracker.features.cast.standing import last_moment
from tracker.features.looking import search
from tracker.i18n import _
from tracker.language.actions import Look
from tracker.text import clean
from tracker.views.earlier import voice_at
from tracker.views.journal import Whereabouts, entry_line
from tracker.views.lines import ALERT, QUIET, Line, Shown
from tracker.views.status import sheet, status
from tracker.views.wording import looks
from tracker.voice import Voice

LOG_LINES = 20  # shown by `log` alone
FOUND_LINES = 100  # shown by `log WORDS`


def show_status(
    campaign: Campaign, asked: tuple[CharacterId, ...], full: bool = False
) -> Iterable[Shown]:
    """Show the sheets that are `asked` for or, with none, the party and the scene."""
    sheets: list[Line] = []
    for who in asked:
        voice, character = sheet_of(campaign, who)
        sheets += sheet(voice, character)
    if any(who not in campaign.state.characters for who in asked):
        sheets.append(Line(_("As they were when dismissed."), QUIET))
    return sheets or status(campaign.voice, full)


@frozen
class ShowSheet(Look):
    """The action of showing a sheet as its player knows it."""

    who: CharacterId


@looks
def show_sheet(campaign: Campaign, action: ShowSheet) -> Iterable[Line]:
    voice, character = sheet_of(campaign, action.who, for_players=True)
    return sheet(voice, character)


def sheet_of(
    campaign: Campaign, who: CharacterId, for_players: bool = False
) -> tuple[Voice, Character]:
    """Return a character as they are today or, if dismissed, as they last were, with a voice.

    With `for_players`, it is what the players know, and someone hidden from them is refused.
    """
    moment = campaign.cursor.moment
    state = moment.known if for_players else moment.state
    if who not in state.characters:  # either dismissed, or hidden from the players
        departure = departure_of(moment.state, who)
        if departure:
            moment = last_moment(campaign.story, departure)
            state = moment.known if for_players else moment.state
    if who not in state.characters:
        raise still_hidden(moment.state.characters[who].name)
    return Voice.of(state), state.characters[who]


@frozen
class Quit(Look):
    """The action of leaving. It has no answer: the front end sees it, and stops."""


@looks
def say_nothing(campaign: Campaign, action: Quit) -> list[str]:
    return []


def show_at(campaign: Campaign, number: EntryId, later: int) -> Iterator[Shown]:
    """Show `status` as it was just after an entry: `at 8`.

    `at 8+2` gives a `later` of 2: the story as it was two typed lines further on. Those lines are
    called operations, since they include undos and corrections. A link is a place in the story, and
    an operation's `tip` is the last link that it left.
    """
    if later:
        operation = restore.named(campaign, number, later)
        link = campaign.log.link(operation.tip)
        line = as_typed(operation)
    else:
        link = campaign.story.link_of(number)
        line = f"#{number} {campaign.story.entry(link).text}"
    yield Line(_("Just after {line}", line=line), QUIET)
    if not campaign.log.find(campaign.story.tip, number):
        yield Line(_("Entry #{n} was undone or dropped.", n=number), QUIET)
    yield from status(voice_at(campaign, campaign.story.up_to(link)))


def show_log(campaign: Campaign, wanted: str) -> Iterator[Line]:
    """Show the latest entries that match the words wanted, if any, the oldest first."""
    most = FOUND_LINES if wanted else LOG_LINES
    # One more is fetched than is shown, to learn whether any are left out.
    latest = list(islice(search.entries(campaign, wanted, newest_first=True), most + 1))
    if len(latest) > most:
        yield Line(
            _("The latest {n}. `log WORDS` narrows it; `veillee log` prints all.", n=most),
            QUIET,
        )
    elif not latest:
        yield Line(_("No entry matches.") if wanted else _("Nothing has been played yet."))
    whereabouts = Whereabouts(campaign)
    for line in reversed(latest[:most]):
        yield entry_line(campaign, line, whereabouts.of(line))


def show_saved(campaign: Campaign) -> list[str]:
    return [_("All is saved, line by line, in {path}.", path=clean(str(campaign.path.absolute())))]


def show_notices(campaign: Campaign, dismisses: bool) -> Iterator[Line]:
    """Show what has gone wrong out of sight. With `dismisses`, this is their last showing."""
    undismissed = notices.standing(campaign.path)
    for notice in undismissed:
        yield Line(notice.text, ALERT)
        if dismisses:
            notices.dismiss(campaign.path, notice.id)
    if not undismissed:
        yield Line(_("There is no notice."))
    elif dismisses:
        yield Line(_("Dismissed."), QUIET)
    else:
        yield Line(_("`notices none` dismisses them."), QUIET).for_typists()
