"""How a session's recap tells of hit points lost and regained.

`@tells` turns an event into a fact, which words itself in `told`. Like facts about several
characters are told in one sentence, whose subject is the `crowd`. A track is one kind of hit
points, of which the main one is called Vigueur.

Salience is how much a fact matters in a recap. A `Befell` is a fact about one character.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from attrs import frozen

from events.ids import CharacterId, EntryId, Id
from events.vigueur import CameRound, ImpactTaken, MaximumChanged, VigueurRegained, WentOut
from tracker import words
from tracker.i18n import NN_, _, ngettext
from tracker.views.crowds import Crowd
from tracker.views.facts import Befell, Fact, Salience, for_a_player, tells
from tracker.voice import Voice


def points_text(voice: Voice, track: str, amount: int) -> str:
    """An amount of hit points: "3 Vigueur".

    French says "3 points de Vigueur", so that name is translated with its number. A ruleset's own
    name for them may have the word "points" already, and is left alone.
    """
    name = voice.term(track)
    if not name.startswith("Vigueur"):
        return f"{amount} {name}"
    # The two forms are alike in English, and differ only once translated.
    return ngettext("{n} {track}", "{n} {track}", amount, track=name)


@frozen
class Lost(Befell):
    """Someone lost hit points."""

    track: str
    amount: int  # 0 for an NPC's, which the players don't see
    cause: str = ""
    roll: EntryId | None = None  # the entry of the roll that dealt the loss, if a roll did

    def points(self, voice: Voice) -> str:
        return points_text(voice, self.track, self.amount)

    def told(self, voice: Voice, crowd: Crowd) -> str:
        if self.amount:
            forms = NN_("{names} loses {points}", "{names} each lose {points}")
        else:
            forms = NN_("{names} loses some {track}", "{names} each lose some {track}")
        lost = crowd.each.does(forms, points=self.points(voice), track=voice.term(self.track))
        return words.annotated(lost, self.cause)


@frozen
class Regained(Befell):
    """Someone got hit points back."""

    track: str
    amount: int

    def told(self, voice: Voice, crowd: Crowd) -> str:
        forms = NN_("{names} regains {points}", "{names} each regain {points}")
        return crowd.each.does(forms, points=points_text(voice, self.track, self.amount))

    is_a_recovery = True

    def undoes(self, earlier: Fact) -> bool:
        return isinstance(earlier, Lost) and earlier.track == self.track


@frozen
class Fell(Befell):
    """Someone is out, with no hit points left."""

    by: Id | None = None  # who brought them down, if that is known

    @property
    def about(self) -> tuple[Id, ...]:
        return (self.who,) if self.by is None else (self.who, self.by)

    def told(self, voice: Voice, crowd: Crowd) -> str:
        if self.by is None:
            return crowd.does(NN_("{names} goes down", "{names} go down"))
        return _("{name} brings down {names}", name=voice.name(self.by), names=crowd.names)

    def gist(self, voice: Voice, crowd: Crowd) -> str:
        """A few words for the recap's headline, if this fall matters enough."""
        is_news = self.salience > Salience.PLAIN
        return _("the fall of {names}", names=crowd.names) if is_news else ""


@frozen
class Rose(Befell):
    """Someone who was out is up again."""

    def told(self, voice: Voice, crowd: Crowd) -> str:
        return crowd.does(NN_("{names} is up again", "{names} are up again"))

    is_a_recovery = True

    def undoes(self, earlier: Fact) -> bool:
        return isinstance(earlier, Fell)


def level_moved(voice: Voice, who: CharacterId, track: str, change: int) -> Fact | None:
    """The fact of that change to their points. The dead regain nothing that is worth telling."""
    if change < 0:
        return Lost(who, track, -change)
    if change == 0 or voice.state.characters[who].dead:
        return None
    return Regained(who, track, change)


@tells
def tell_impact(voice: Voice, event: ImpactTaken) -> Fact:
    return Lost(
        event.who, event.track, event.before - event.after, cause=event.cause, roll=event.roll
    )


@tells
def tell_regained(voice: Voice, event: VigueurRegained) -> Fact | None:
    change = event.after - event.before
    # A reroll gives back what its first roll took, which is told even of the dead.
    if event.by_effort:
        return Regained(event.who, event.track, change)
    return level_moved(voice, event.who, event.track, change)


@tells
def tell_maximum(voice: Voice, event: MaximumChanged) -> Fact | None:
    """The points that a lower maximum takes away, if any.

    Points that come with a higher maximum were never lost, and so are not regained.
    """
    lost = voice.state.characters[event.who].numbers.get(event.track, 0) - event.current
    is_track_in_use = any(track.key == event.track for track in voice.state.tracks)
    return Lost(event.who, event.track, lost) if lost > 0 and is_track_in_use else None


@tells
def tell_fall(voice: Voice, event: WentOut) -> Fact:
    return Fell(event.who, salience=for_a_player(voice, event.who, Salience.MAJOR))


@tells
def tell_rise(voice: Voice, event: CameRound) -> Fact:
    return Rose(event.who)
