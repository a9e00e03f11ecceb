"""Comings and goings, in a recap.

A `@tells` function turns an event into a fact of the recap. A fact's `told` is its sentence, its
`gist` is its few words in a summary, and its salience is how much it matters. A `Crowd` is all
those to whom the same thing happened, who share one sentence. `Befell` is the base of a fact about
one character. A fact that `is_a_recovery` may undo an earlier one, as a return does a leaving.
"""

from attrs import frozen

from events.cast import (
    Appeared,
    CameBack,
    CharacterCreated,
    Dismissed,
    Grouped,
    LeftOutOfGroup,
    Renamed,
    Returned,
    WentAway,
)
from tracker.i18n import NN_, _
from tracker.views.crowds import Crowd
from tracker.views.facts import Befell, Fact, Salience, tells, told_with_others
from tracker.voice import Voice

# These events get no sentence of their own in a recap.
told_with_others(Renamed, Grouped, LeftOutOfGroup)


@frozen
class Entered(Befell):
    is_player: bool

    def told(self, voice: Voice, crowd: Crowd) -> str:
        if self.is_player:
            return crowd.does(NN_("{names} joins the party", "{names} join the party"))
        return crowd.does(NN_("{names} enters the story", "{names} enter the story"))

    def gist(self, voice: Voice, crowd: Crowd) -> str:
        return "" if self.is_player else _("a meeting with {names}", names=crowd.names)


@frozen
class Left(Befell):
    for_good: bool  # dismissed; or else only their player is away

    def told(self, voice: Voice, crowd: Crowd) -> str:
        if self.for_good:
            return crowd.does(NN_("{names} leaves the story", "{names} leave the story"))
        return crowd.does(NN_("{names} is away for a while", "{names} are away for a while"))


@frozen
class Back(Befell):
    def told(self, voice: Voice, crowd: Crowd) -> str:
        return crowd.does(NN_("{names} is back", "{names} are back"))

    is_a_recovery = True

    def undoes(self, earlier: Fact) -> bool:
        return isinstance(earlier, Left)


@tells
def tell_creation(voice: Voice, event: CharacterCreated) -> Fact:
    return Entered(event.who, event.player)


@tells
def tell_appearance(voice: Voice, event: Appeared) -> Fact:
    return Entered(event.who, is_player=False)


@tells
def tell_dismissal(voice: Voice, event: Dismissed) -> Fact:
    """Only the leaving of a living player character stands out."""
    character = voice.state.characters[event.who]
    is_news = character.player and not character.dead
    return Left(event.who, for_good=True, salience=Salience.NOTABLE if is_news else Salience.MINOR)


@tells
def tell_absence(voice: Voice, event: WentAway) -> Fact:
    return Left(event.who, for_good=False)


@tells
def tell_return(voice: Voice, event: Returned | CameBack) -> Fact:
    return Back(event.who)
