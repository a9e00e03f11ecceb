"""What a campaign's first `session` line does to the entries that came before it.

They turn out to have been the GM's preparation, so they are made secret, and the GM is told which.

An entry is a line that was played. `for_taps` gives a line other words for the GM's screen, where
nothing is typed.
"""

from collections.abc import Iterator

from replay.state import State
from tracker import words
from tracker.engine import corrections, first_session
from tracker.engine.campaign.campaign import Campaign
from tracker.i18n import _
from tracker.language.reader import short
from tracker.views.answer import in_short
from tracker.views.lines import ALERT, QUIET, Line

LISTED = 12  # entries that are named one by one. Any others are only counted


def conceal_preparation(campaign: Campaign, line: str) -> list[Line]:
    """Make secret what was written before play. Returns what to say of it, if there was any."""
    requests = first_session.to_conceal(campaign.story, campaign.state)
    if not requests:
        return []
    corrections.conceal(campaign, line, requests)
    said = [Line(_("What came before the first session was preparation. It is now secret:"), ALERT)]
    for number in list(requests)[:LISTED]:
        entry = campaign.entry(number)
        listed = f"  #{number} {short(entry.text, most=60)}"
        # Some lines stay public, and only their words are hidden.
        note = _("only its description") if entry.request.holds_words_back else ""
        in_words = words.annotated(in_short(campaign, entry, campaign.state), note)
        said.append(Line(words.annotated(listed, note)).for_taps(in_words))
    if len(requests) > LISTED:
        said.append(Line("  " + _("{n} more", n=len(requests) - LISTED)))
    said += _still_known(campaign.state, campaign.known)
    way_back = Line(_("`reveal` and an entry's number shows it to the players."), QUIET)
    said.append(way_back.for_taps(_("Reveal, in an entry's menu, shows it to the players.")))
    return said


def _still_known(state: State, known: State) -> Iterator[Line]:
    """Yield lines that say what the players still see. `known` is the state as they know it.

    The party's place and the ends of routes stay public, and so may a non-player character.
    """
    if known.place_name:
        yield Line(_("The party is at {place}, which the players see.", place=known.place_name))
    names = [each.name for each in known.characters.values() if not known.is_ours(each.id)]
    # One who was renamed in secret is not hidden, so stays in the recap even if dismissed since.
    names += [name for who, name in state.known_as.items() if who not in known.characters]
    names += [topic.name for topic in known.topics.values() if topic.name != known.place_name]
    if names:
        told = _("The players know of {names}.", names=words.listing(names))
        to_hide = _("To hide one, `fix` its line and begin it with `secret`.")
        yield Line(f"{told} {to_hide}").for_taps(told)
