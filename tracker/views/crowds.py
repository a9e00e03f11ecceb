"""Naming several characters in one phrase: "the whole party", or "Guide and three Pillards".

A wave is a set of NPCs who share a name and differ by a number: Pillard1, Pillard2 and Pillard3.
A band is a part of the party that has gone its own way. A stock is a band's shared supplies.

A `Voice` is a state of the campaign, with the names and terms in which to word it. Its `band` has
one band's members while the party is split, and is otherwise empty. A stock has an id, as a
character does. A follower is an NPC who travels with the party.
"""

from collections import defaultdict
from collections.abc import Iterable, Set
from typing import NamedTuple

from events.ids import CharacterId, Id
from replay.cast import stem_and_number
from tracker import words
from tracker.i18n import N_, _, language, ngettext
from tracker.plurals import plural
from tracker.voice import Voice

# To be of a wave, a name needs this many letters before its number: R2 and R3 are not "two Rs".
SHORTEST_STEM = 3
_NUMBERS = {
    2: N_("two"),
    3: N_("three"),
    4: N_("four"),
    5: N_("five"),
    6: N_("six"),
    7: N_("seven"),
    8: N_("eight"),
    9: N_("nine"),
    10: N_("ten"),
}


class Crowd(NamedTuple):
    """One or more characters, as the subject of a sentence."""

    names: str
    size: int  # the number that a verb agrees with: 1 for "the whole party"
    is_the_party: bool = False

    @property
    def each(self) -> "Crowd":
        """The same crowd, as the subject of a sentence about what each member gets.

        The party is then called "everyone", since "the whole party gains 2" reads as 2 to share.
        """
        return Crowd(_("everyone"), size=1) if self.is_the_party else self

    def does(self, forms: tuple[str, str], **values: object) -> str:
        """Word the singular or the plural of a message: ("{names} falls", "{names} fall")."""
        return ngettext(*forms, self.size, names=self.names, **values)


ANYONE = Crowd("…", size=1)  # in place of names, to see whether two facts would be told alike


def crowd_of(voice: Voice, ids: Iterable[Id], party: Set[Id] = frozenset()) -> Crowd:
    """Name those characters together. A lone member of a wave keeps their own name: Pillard2.

    `party` is every living player character, even one who is away. If those are the ones named,
    and they are three or more, they are "the whole party".
    """
    ids = list(dict.fromkeys(ids))
    if len(ids) == 1:
        [who] = ids
        name = the_party(voice) if voice.state.is_stock(who) else voice.name(who)
        return Crowd(name, size=1)
    if len(ids) > 2 and set(ids) == party:
        return Crowd(_("the whole party"), size=1, is_the_party=True)
    names = by_wave(voice, ids)
    return Crowd(words.listing(names, most=len(names)), size=len(ids))


def the_party(voice: Voice) -> str:
    """Name the owner of a stock, in the singular: "the party", or "the band (Ana and Bo)".

    "The party" only ever means everybody.
    """
    if voice.band:
        return _("the band ({names})", names=travellers(voice).names)
    return _("the party")


def travellers(voice: Voice) -> Crowd:
    """Name who goes somewhere: the party or, while it is split, the members of one band."""
    if voice.band:
        return crowd_of(voice, voice.band)
    return Crowd(_("the party"), size=1)


def band_title(voice: Voice, name: str, members: Iterable[Id]) -> str:
    """Name a band and its members: "Scouts (Ana and Bo)"."""
    return words.annotated(name or _("Main band"), by_name(voice, members))


def by_name(voice: Voice, ids: Iterable[Id]) -> str:
    """List characters for an answer: "Ana, Bo and Porter ×6".

    Three or more followers of one wave are counted. Everyone else is named.
    """
    cast = voice.state.characters
    groups: dict[str | Id, list[Id]] = defaultdict(list)  # by wave, or by id for anyone else
    for who in ids:
        is_a_follower = who in cast and cast[CharacterId(who)].follower
        wave = wave_of(voice, who) if is_a_follower else ""
        groups[wave or who].append(who)

    names = []
    for stem, members in groups.items():
        if len(members) > 2:
            names.append(f"{stem} ×{len(members)}")
        else:
            names.extend(voice.name(who) for who in members)
    return words.listing(names)


def by_wave(voice: Voice, ids: Iterable[Id]) -> list[str]:
    """Name characters for a recap, with each wave counted: ["Guide", "three Pillards"]."""
    groups: dict[str | Id, list[Id]] = defaultdict(list)  # by wave, or by id for anyone else
    for who in dict.fromkeys(ids):
        groups[wave_of(voice, who) or who].append(who)

    names = []
    for stem, members in groups.items():
        if len(members) > 1:
            names.append(f"{spelled_out(len(members))} {plural(str(stem), language())}")
        else:
            names.append(crowd_of(voice, members).names)
    return names


def wave_of(voice: Voice, who: Id) -> str:
    """Return "Pillard" for Pillard2, and "" for someone who has a name of their own."""
    if voice.state.is_player(who) or voice.state.is_stock(who):
        return ""
    stem, number = stem_and_number(voice.name(who))
    if number and len(stem) >= SHORTEST_STEM:
        return stem.strip(" -#")  # the name may be written "Pillard 2" or "Pillard #2"
    return ""


def spelled_out(count: int) -> str:
    """Write a number from two to ten in words, and any other in figures."""
    return _(_NUMBERS[count]) if count in _NUMBERS else str(count)
