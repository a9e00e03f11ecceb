"""Keeping a correction from telling the players an NPC's secret name.

Say they know a Stranger, whom the GM has secretly renamed Duke. Today's names work in a correction,
so the GM may well type Duke in a public line that they fix. That correction is refused.

An NPC comes on, by an `Appeared` event, when the players first meet them. A moment has two states:
`state` is the GM's, and `known` the players'. `known_as` holds the players' name for a character,
where it is not the true one.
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

Naming = CharacterCreated | Appeared | Renamed  # an event that gives a character a name


class Aliases:
    """Compares the names that a correction makes public with those in the story before it."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._story = campaign.story  # this and the state are as they were before the correction
        self._state = campaign.state
        # The old story's namings: by the entry that made a character, then by the character.
        self._namings_read: dict[int, dict[CharacterId, list[Naming]]] = {}
        self._made_public: dict[CharacterId, str] = {}  # the names that the correction makes public

    def first_met(self, events: Iterable[Event]) -> dict[CharacterId, str]:
        """For each NPC whom these events bring on: the name that they came on under before."""
        names = {}
        for who in [event.who for event in events if isinstance(event, Appeared)]:
            for naming in self._old_namings(who):
                if isinstance(naming, Appeared):
                    names[who] = naming.name
        return names

    def note(self, events: Iterable[Event]) -> None:
        """Remember the names that these events, written by the correction, make public."""
        for naming in _namings(events):
            if not naming.secret:
                self._made_public[naming.who] = _name_in(naming)

    def allow(self, events: Iterable[Event]) -> None:
        """Exempt these events' renamings from `check`: the GM has revealed them on purpose."""
        for event in events:
            if isinstance(event, Renamed):
                self._made_public.pop(event.who, None)

    def check(self, after: Moment) -> None:
        """Refuse if the corrected story tells a secret name, or would when an NPC next comes on."""
        for who, told in self._made_public.items():
            # If the players hear of a later renaming, that is the name which they end up with.
            self._check_is_no_secret(who, name=after.known.renamed.get(who, told))
        # The correction may have removed the line in which the players met a renamed NPC.
        for id, known in self._state.known_as.items():
            now = after.state.characters.get(CharacterId(id))
            if not (now and now.secret):  # only an NPC who is hidden again has yet to come on
                continue
            if _stem(now.name) != _stem(known):  # they knew a Stranger, and would meet a Duke
                message = N_("{known} would be hidden again, to come on as {name}.")
                raise Refusal(
                    _(message, known=known, name=now.name),
                    _("Drop the secret `rename` first, and type it again once they have met."),
                )

    def _check_is_no_secret(self, who: CharacterId, name: str) -> None:
        """Refuse a name that this character had only in secret, if the players knew another."""
        namings = self._old_namings(who)
        heard = [_name_in(naming) for naming in namings if not naming.secret]
        if not heard:
            return
        every_stem = {_stem(_name_in(naming)) for naming in namings}
        secret_stems = every_stem - {_stem(each) for each in heard}
        if _stem(name) in secret_stems:
            known = heard[-1]
            raise Refusal(
                _("The players would learn that {known} is {name}.", known=known, name=name),
                _("Type {known} in that line. A public `rename` tells them.", known=known),
            )

    def _old_namings(self, who: CharacterId) -> list[Naming]:
        """The events that named a character before the correction.

        One read of the log serves all whom one line made, such as the wolves of `npc Wolf x5`.
        """
        made_by = creating_entry(who)
        if made_by not in self._namings_read:
            self._namings_read[made_by] = defaultdict(list)
            query = queries.befalling(who, CharacterCreated, Appeared, Renamed)
            for link in Journal(self._campaign).links(query):
                for naming in _namings(self._story.entry(link).events):
                    self._namings_read[made_by][naming.who].append(naming)
        return self._namings_read[made_by][who]


def _namings(events: Iterable[Event]) -> Iterator[Naming]:
    """Those that give a name. `Returned` is a kind of `CharacterCreated`, but gives no new one."""
    for event in events:
        if isinstance(event, Naming) and not isinstance(event, Returned):
            yield event


def _name_in(event: Naming) -> str:
    return event.after if isinstance(event, Renamed) else event.name


def _stem(name: str) -> str:
    """A name less its number: Wolf, for Wolf2."""
    stem, _number = stem_and_number(name)
    return stem
