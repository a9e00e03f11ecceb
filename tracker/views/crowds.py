"""Several characters in one phrase: the whole party, or Guide and three Pillards."""

from collections import defaultdict
from collections.abc import Iterable, Set
from typing import NamedTuple

from events.ids import CharacterId, Id
from replay.cast import stem_and_number
from tracker import words
from tracker.i18n import N_, _, language, ngettext
from tracker.plurals import plural
from tracker.voice import Voice

SHORTEST_STEM = 3  # R2 and R3 are not two Rs
_NUMBERS = (
    N_("two"), N_("three"), N_("four"), N_("five"), N_("six"), N_("seven"), N_("eight"),
    N_("nine"), N_("ten"),
)  # fmt: skip


class Crowd(NamedTuple):
    names: str
    size: int  # that a verb agrees with
    is_the_party: bool = False

    @property
    def each(self) -> "Crowd":
        """For what is counted by the head, which “the whole party” would seem to share."""
        return Crowd(_("everyone"), 1) if self.is_the_party else self

    def does(self, forms: tuple[str, str], **values: object) -> str:
        """The singular or the plural of a message about {names}."""
        return ngettext(*forms, self.size, names=self.names, **values)


ANYONE = Crowd("…", 1)  # in place of names, to see whether two facts would be told alike


def crowd_of(voice: Voice, ids: Iterable[Id], party: Set[Id] = frozenset()) -> Crowd:
    """`party` is every living player character, even one who is away.

    One of a wave who is alone here keeps its number.
    """
    ids = list(dict.fromkeys(ids))
    if len(ids) == 1 and voice.state.is_stock(ids[0]):
        return Crowd(the_party(voice), 1)
    if len(ids) == 1:
        return Crowd(voice.name(ids[0]), 1)
    if len(ids) > 2 and set(ids) == party:
        return Crowd(_("the whole party"), 1, is_the_party=True)
    called = by_wave(voice, ids)
    return Crowd(words.listing(called, most=len(called)), len(ids))


def the_party(voice: Voice) -> str:
    """As the owner of a stock, in the singular. “The party” is only ever everybody."""
    return _("the band ({names})", names=travellers(voice).names) if voice.band else _("the party")


def travellers(voice: Voice) -> Crowd:
    """Who goes somewhere: the party, or else the members of one of its bands."""
    return crowd_of(voice, voice.band) if voice.band else Crowd(_("the party"), 1)


def band_title(voice: Voice, name: str, members: Iterable[Id]) -> str:
    """Scouts (Ana and Bo)"""
    return words.annotated(name or _("Main band"), by_name(voice, members))


def by_name(voice: Voice, ids: Iterable[Id]) -> str:
    """For an answer: each by their name, but for a wave of followers, which is `Porter ×6`."""
    cast, ids = voice.state.characters, list(ids)
    alike: dict[str | Id, list[Id]] = defaultdict(list)
    for who in ids:
        is_follower = who in cast and cast[CharacterId(who)].follower
        alike[(is_follower and wave_of(voice, who)) or who].append(who)
    return words.listing(
        name
        for stem, wave in alike.items()
        for name in ([f"{stem} ×{len(wave)}"] if wave[2:] else map(voice.name, wave))
    )


def by_wave(voice: Voice, ids: Iterable[Id]) -> list[str]:
    """Guide, three Pillards"""
    waves: dict[str | Id, list[Id]] = defaultdict(list)
    for who in dict.fromkeys(ids):
        waves[wave_of(voice, who) or who].append(who)
    return [
        f"{spelled_out(len(wave))} {plural(str(stem), language())}"
        if wave[1:]
        else crowd_of(voice, wave).names
        for stem, wave in waves.items()
    ]


def wave_of(voice: Voice, who: Id) -> str:
    """Pillard, for Pillard2. Nothing, for someone who has a name of their own."""
    if voice.state.is_player(who) or voice.state.is_stock(who):
        return ""
    stem, number = stem_and_number(voice.name(who))
    return stem.strip(" -#") if number and len(stem) >= SHORTEST_STEM else ""


def spelled_out(count: int) -> str:
    return _(_NUMBERS[count - 2]) if 2 <= count < len(_NUMBERS) + 2 else str(count)
