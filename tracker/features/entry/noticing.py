"""For the GM: what the players may notice, where a secret shows in a roll or on a sheet.

`@answers_together` words all of a line's events at once. `voice.told` is the entry (the line of
play) being answered.
"""

from collections.abc import Iterator, Sequence

from events.base import Event
from events.effort import EffortSpent
from events.gear import HoldingChanged
from events.rolls import DebtSettled, Rolled
from events.survival import Stocked
from events.vigueur import ImpactTaken, VigueurRegained
from events.wounds import WoundHealed, WoundTreated
from tracker import words
from tracker.i18n import N_, _
from tracker.views.lines import NOTICE, Line
from tracker.views.wording import answers_together
from tracker.voice import Voice


@answers_together
def what_may_be_noticed(voice: Voice, events: Sequence[Event]) -> Iterator[Line]:
    """Warn of a visible change with a secret cause, or of a secret modifier in a public roll."""
    if _has_a_secret_cause(voice, events):
        changes = [_change_in_sight(voice, event) for event in events]
        things = words.listing(dict.fromkeys(change for change in changes if change))
        if things:
            told = N_("The players may notice a change with no cause: {things}.")
            # A secret entry is marked as a whole, so its lines need no mark of their own.
            yield Line(_(told, things=things), NOTICE, secret=not _is_a_secret_entry(voice))
        return
    names = words.listing(dict.fromkeys(_secretly_modified(voice, events)))
    if names:
        told = N_("The players may notice a modifier with no cause, for {names}.")
        yield Line(_(told, names=names), NOTICE, secret=True)


def _is_a_secret_entry(voice: Voice) -> bool:
    """Is the entry that is being answered a secret one?"""
    return bool(voice.told and voice.told.secret)


def _has_a_secret_cause(voice: Voice, events: Sequence[Event]) -> bool:
    """Is the line secret, or are all the rolls and wounds that it is about?"""
    if _is_a_secret_entry(voice):
        return True
    causes = [event for event in events if isinstance(event, (Rolled, WoundTreated, WoundHealed))]
    return bool(causes) and all(cause.secret for cause in causes)


def _change_in_sight(voice: Voice, event: Event) -> str:
    """What this event changes that the players can see, if anything."""
    match event:
        case Stocked(secret=False):
            return voice.supply(event.supply)
        case HoldingChanged(secret=False):
            what = voice.supply(event.thing)
        case ImpactTaken(secret=False) | VigueurRegained(secret=False):
            what = voice.term(event.track)
        case DebtSettled(secret=False):
            what = _("no longer owed")
        case EffortSpent(points_left=int()):  # their next Effort shows how many are left
            what = _("effort points")
        case _:
            return ""
    return words.annotated(voice.name(event.who), what)


def _secretly_modified(voice: Voice, events: Sequence[Event]) -> Iterator[str]:
    """The names of the player characters who rolled in the open with a secret modifier.

    In one game, a serious wound turns a d8 into a d4. If that wound is secret, the player still
    throws a d8, which is read as a d4. So that kind of modifier shows nothing.
    """
    for event in events:
        if not isinstance(event, Rolled) or event.secret:
            continue
        for pool in (side.pool for side in event.sides):
            terms = (*pool.sizing, *pool.bonuses)
            hidden = sum(term.value for term in terms if term.secret and term.kind != "d4")
            if hidden and voice.state.is_player(pool.who):
                yield voice.name(pool.who)
