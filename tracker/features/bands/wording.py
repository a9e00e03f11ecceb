"""Bands in words: refusals, answers, and their facts in a recap.

A band is a part of a party that has split, with its own place and its own stock of supplies. The
table follows one at a time.

An `@answers` function words an event for the GM, just after the line that caused it. A `@tells`
function turns an event into a fact for the recap. A fact's salience is how much it matters to the
story. For the GM's screen, `for_taps` gives a line other words.
"""

from collections.abc import Iterator
from typing import Literal

from attrs import frozen

from events.bands import BandFollowed, BandsJoined, BandSplit, Meanwhile
from events.ids import CharacterId, Id
from tracker import words
from tracker.engine.objections import objections
from tracker.features.apart import Apart, members_now
from tracker.features.bands.panels import called, stock_text
from tracker.features.bands.rules import AgainstBands
from tracker.features.gear.telling import Lots, lots_text
from tracker.i18n import N_, NN_, _
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.writing import write
from tracker.views.crowds import Crowd, band_title, crowd_of
from tracker.views.facts import Fact, Salience, tells, told_with_others
from tracker.views.lines import HEADING, NOTICE, QUIET, Line
from tracker.views.parts import Offer
from tracker.views.wording import answered_with_others, answers
from tracker.voice import Voice

# These events get no line of their own in the answer to the GM.
answered_with_others(Meanwhile)
# These events get no sentence of their own in a recap.
told_with_others(Meanwhile)
# For each objection that a rule may make: its message, then a hint.
objections(
    {
        AgainstBands.TOO_MANY: (
            N_("A party has at most {n} bands."),
            N_("`join` two of them first."),
        ),
        AgainstBands.NOBODY_STAYS: (
            N_("That would leave a band with nobody."),
            N_("To move them all, use `travel`."),
        ),
        AgainstBands.NOT_OF_IT: (
            N_("{name} is not one of those who travel here."),
            N_("A band is made of player characters and followers who are there, and alive."),
        ),
        AgainstBands.NO_SUCH_BAND: (N_("That band is not there then."), N_("`status` lists them.")),
        AgainstBands.IS_FOLLOWED: (
            N_("That is the band that the table follows."),
            N_("It moves by `travel to`. `switch` follows another."),
        ),
        AgainstBands.ARE_APART: (
            N_("The two bands are not at one place."),
            N_("`travel to` or `send` brings them together; `place` puts this one anywhere."),
        ),
        Apart.NOT_TOGETHER: (
            N_("{name} is elsewhere, with another band."),
            N_("`switch {name}` follows that band."),
        ),
    }
)


@answers
def band_split(voice: Voice, event: BandSplit) -> Iterator[Line]:
    yield Line(words.labelled(_("New band"), band_title(voice, event.name, event.members)), HEADING)
    if event.left:  # the stock of those who stay, which is empty if the party had none
        yield Line(words.labelled(_("They take"), stock_text(voice, event.stock)))
        yield Line(words.labelled(_("The others keep"), stock_text(voice, event.left)))
    told = N_(
        "The table follows them. `switch` goes back to the others, and `join` ends the split."
    )
    go_back = Offer(_("Follow the others"), Draft("switch"))
    yield Line(_(told), QUIET).for_taps(_("You are now playing this band."), go_back)


@answers
def band_followed(voice: Voice, event: BandFollowed) -> Iterator[Line]:
    """Name the band now followed, and warn of any other that is left halfway through a journey."""
    state = voice.state
    title = band_title(voice, event.name, event.members)
    yield Line(words.labelled(_("The table follows"), title), HEADING)
    for band in state.bands:
        # A band's `way` is the places still ahead of it. One that `is_sent` goes on by itself.
        if band.id == event.band or band.is_sent or not band.way:
            continue
        name = called(state, band)
        destination = state.topics[band.way[-1]].name
        send = Draft.of("send", band=name, to=destination)
        told = N_("{name} will wait on the road, unless you `{line}`.")
        yield Line(_(told, name=name, line=write(voice, send)), NOTICE).for_taps(
            _("{name} will wait on the road.", name=name),
            Offer(_("Send them on to {place}", place=destination), send),
        )


@answers
def bands_joined(voice: Voice, event: BandsJoined) -> Iterator[Line]:
    title = band_title(voice, event.name, event.members)
    yield Line(words.labelled(_("Together again"), title), HEADING)
    if event.stock:
        yield Line(words.labelled(_("Supplies"), stock_text(voice, event.stock)))


@frozen
class Regrouped(Fact):
    """For a recap: a band splits off, the story turns to it, or it joins another."""

    kind: Literal["split", "followed", "joined"]
    members: tuple[CharacterId, ...]
    lots: Lots = ()  # what they take, when they split off
    others: tuple[CharacterId, ...] = ()  # whom they join

    @property
    def about(self) -> tuple[Id, ...]:
        return (*self.members, *self.others)

    def told(self, voice: Voice, crowd: Crowd) -> str:
        if not self.members:
            return ""
        they = crowd_of(voice, self.members)
        if self.kind == "followed":
            return _("the story turns to {names}", names=they.names)
        if self.kind == "joined":
            everyone = crowd_of(voice, (*self.others, *self.members)).names
            return _("{names} are together again", names=everyone) if self.others else ""
        told = they.does(NN_("{names} splits off", "{names} split off"))
        if self.lots:
            return _("{text}, with {lots}", text=told, lots=lots_text(voice, self.lots))
        return told


@tells
def tell_band(voice: Voice, event: BandSplit | BandFollowed | BandsJoined) -> Fact:
    if isinstance(event, BandSplit):
        lots = tuple((thing, count) for thing, count in event.stock.items() if count)
        return Regrouped("split", event.members, lots, salience=Salience.NOTABLE)
    if isinstance(event, BandFollowed):
        return Regrouped("followed", event.members)
    others = members_now(voice.state, voice.state.band)
    return Regrouped("joined", event.members, others=others, salience=Salience.NOTABLE)
