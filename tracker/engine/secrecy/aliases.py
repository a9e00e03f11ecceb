"""Keeping a correction from telling the players an NPC's secret name.

Say they know a Stranger, whom the GM has secretly renamed Duke. Today's names work in a correction,
so the GM may well type Duke in a public line that they fix. That correction is refused.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from events.base import Event
from events.cast import Appeared, CharacterCreated, Renamed, Returned
from events.ids import CharacterId, creating_entry
from replay.cast import stem_and_number
from tracker.engine.campaign import queries
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.journal import Journal
from tracker.engine.campaign.moment import Moment
from tracker.i18n import N_, _
from tracker.refusal import Refusal

Naming = CharacterCreated | Appeared | Renamed


class Aliases:
    """Compares the names that a correction makes public with those in the story before it."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._story, self._state = campaign, campaign.story, campaign.state
        self._read: dict[int, dict[CharacterId, list[Naming]]] = {}  # by the entry that made them
        self._told: dict[CharacterId, str] = {}

    def first_met(self, events: Iterable[Event]) -> dict[CharacterId, str]:
        """For each NPC whom these events bring on: the name that they came on under before."""
        ids = (event.who for event in events if isinstance(event, Appeared))
        return {who: e.name for who in ids for e in self._of(who) if isinstance(e, Appeared)}

    def note(self, events: Iterable[Event]) -> None:
        """Remember the names that these events, written by the correction, make public."""
        self._told |= {e.who: _name_in(e) for e in _namings(events) if not e.secret}

    def allow(self, events: Iterable[Event]) -> None:
        """Exempt these events' renamings from `check`: the GM has revealed them on purpose."""
        for event in events:
            if isinstance(event, Renamed):
                self._told.pop(event.who, None)

    def check(self, after: Moment) -> None:
        """Refuse if the corrected story tells a secret name, or would when an NPC next comes on."""
        for who, told in self._told.items():
            name, old = after.known.renamed.get(who, told), self._of(who)
            heard = [_name_in(event) for event in old if not event.secret]
            if heard and _stem(name) in {_stem(_name_in(e)) for e in old} - set(map(_stem, heard)):
                known = heard[-1]
                raise Refusal(
                    _("The players would learn that {known} is {name}.", known=known, name=name),
                    _("Type {known} in that line. A public `rename` tells them.", known=known),
                )
        for id, known in self._state.known_as.items():
            now = after.state.characters.get(CharacterId(id))
            if now and now.secret and _stem(now.name) != _stem(known):
                message = N_("{known} would be hidden again, to come on as {name}.")
                raise Refusal(
                    _(message, known=known, name=now.name),
                    _("Drop the secret `rename` first, and type it again once they have met."),
                )

    def _of(self, who: CharacterId) -> list[Naming]:
        """The events that named them before the correction. One read serves a whole wave."""
        if (made := creating_entry(who)) not in self._read:
            self._read[made] = defaultdict(list)
            query = queries.befalling(who, CharacterCreated, Appeared, Renamed)
            for link in Journal(self._campaign).links(query):
                for event in _namings(self._story.entry(link).events):
                    self._read[made][event.who].append(event)
        return self._read[made][who]


def _namings(events: Iterable[Event]) -> Iterator[Naming]:
    return (e for e in events if isinstance(e, Naming) and not isinstance(e, Returned))


def _name_in(event: Naming) -> str:
    return event.after if isinstance(event, Renamed) else event.name


def _stem(name: str) -> str:
    return stem_and_number(name)[0]
