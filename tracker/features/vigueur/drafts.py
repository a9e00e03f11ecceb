"""The forms of `hit` and `heal`, which take hit points away and give them back.

`@declares` gives a command's fields, for a draft: a line in the making. `@opens` turns a stored
request back into a draft.

A track is one kind of hit points. A line names none for the `MAIN` one.

A `Voice` is the campaign's state, with the way to name its characters. `crowd` gives the two fields
of `all except Ana`, and `called` their values.
"""

from collections.abc import Iterator

from tracker import limits
from tracker.features.vigueur.grammar import TO_THE_FULL
from tracker.features.vigueur.rules import MAIN, Heal, Hit
from tracker.i18n import N_, _
from tracker.language import amounts
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import (
    Field,
    called,
    crowd,
    declares,
    opens,
)
from tracker.language.drafts.kinds import AMOUNT, Choice, Typed, Words
from tracker.language.reader import Reader
from tracker.voice import Voice


def _amount_or_all(reader: Reader) -> None:
    """Read past an amount or `max`, and refuse anything else."""
    if not reader.takes(TO_THE_FULL):
        amounts.amount(reader, _("an amount, or `max`"))


_USUAL_AMOUNTS = ("1", "2", "3", "4", "5", "6", "7", "8", "max")
_HEALED = Typed(shown_as=N_("N|max"), takes=_amount_or_all, usual=lambda: list(_USUAL_AMOUNTS))


def _track(voice: Voice) -> Iterator[Field]:
    """The field for which hit points, if the ruleset has more than the main kind."""
    others = [track.key for track in voice.state.ruleset.tracks if track.key != MAIN]
    if others:
        yield Field("track", _("Which points?"), Choice(others), need="optional")


@declares("hit")
def hit(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield from crowd(draft)
    yield Field("amount", _("How much?"), AMOUNT)
    yield from _track(voice)
    yield Field("cause", _("Cause"), Words(), need="optional")


@declares("heal")
def heal(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield from crowd(draft)
    yield Field("amount", _("How much?"), _HEALED)
    yield from _track(voice)


@opens
def open_hit(voice: Voice, request: Hit) -> Draft:
    track = None if request.track == MAIN else request.track
    who = called(voice, request.who)
    return Draft.of("hit", **who, amount=request.amount, track=track, cause=request.cause)


@opens
def open_heal(voice: Voice, request: Heal) -> Draft:
    track = None if request.track == MAIN else request.track
    # `max` is stored as the largest number that a line may have.
    amount = "max" if request.amount == limits.NUMBER else request.amount
    return Draft.of("heal", **called(voice, request.who), amount=amount, track=track)
