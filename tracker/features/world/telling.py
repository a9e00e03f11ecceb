"""Places, quests and what is learned of them, in a recap.

A `@tells` function turns an event into a fact of the recap. A fact's `told` is its sentence, its
`gist` is its few words in a summary, and its salience is how much it matters.

`Salience.WORDS` is the rank of the GM's own words. A band is the part of the party that the table
is following.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from attrs import frozen

from events.ids import Id
from events.world import FactGiven, PlaceNamed, QuestMoved, TopicRenamed, TopicTold
from tracker import words
from tracker.i18n import N_, NN_, _
from tracker.views.crowds import Crowd, travellers
from tracker.views.facts import Fact, Salience, happened, tells, told_with_others
from tracker.voice import Voice

# These events get no sentence of their own in a recap.
told_with_others(TopicRenamed, TopicTold)
_QUEST_NEWS = {
    "open": N_("A new quest, {name}"),
    "done": N_("The quest {name} is done"),
    "failed": N_("The quest {name} has failed"),
}
_QUEST_GISTS = {
    "open": N_("the start of “{name}”"),
    "done": N_("the success of “{name}”"),
    "failed": N_("the failure of “{name}”"),
}


def _with_text(lead: str, text: str) -> str:
    return words.labelled(lead, text) if text else lead


def quest_text(name: str, event: QuestMoved) -> str:
    """Say what became of a quest, then the GM's text: "The quest Salt is done: they paid"."""
    # `before` and `after` are its statuses; a new quest has no `before`. A step gives no status.
    is_unchanged = event.before == event.after
    is_open = event.after == "open"
    # To say `done` again of a quest that is done repeats "is done", as a line that closes it does.
    if is_unchanged and (event.is_step or is_open):
        lead = N_("The quest {name}")
    elif event.before and is_open:
        lead = N_("The quest {name} is open again")
    else:
        lead = _QUEST_NEWS[event.after]
    return _with_text(_(lead, name=name), event.text)


def is_known(voice: Voice, subject: Id, text: str) -> str:
    """Word what is learned of a person, a place or a topic: "Oasis: the well is dry"."""
    return _with_text(voice.name(subject), text)


@frozen
class Reached(Fact):
    """The party is at a place."""

    subject: Id
    text: str
    is_told: bool = False  # the recap has said so already, and only the description is left to tell
    by_road: bool = False  # they have travelled since their last place

    @property
    def about(self) -> tuple[Id, ...]:
        return (self.subject,)

    def told(self, voice: Voice, crowd: Crowd) -> str:
        if self.is_told:
            return is_known(voice, self.subject, self.text) if self.text else ""
        forms = NN_("{names} is at {name}", "{names} are at {name}")
        if self.by_road:
            forms = NN_("{names} reaches {name}", "{names} reach {name}")
        return _with_text(travellers(voice).does(forms, name=voice.name(self.subject)), self.text)


@frozen
class Quested(Fact):
    """A quest is opened, advanced or closed."""

    event: QuestMoved

    @property
    def about(self) -> tuple[Id, ...]:
        return (self.event.subject,)

    def told(self, voice: Voice, crowd: Crowd) -> str:
        return quest_text(voice.name(self.event.subject), self.event)

    def gist(self, voice: Voice, crowd: Crowd) -> str:
        event = self.event
        is_news = event.before != event.after
        return _(_QUEST_GISTS[event.after], name=voice.name(event.subject)) if is_news else ""


@tells
def tell_fact(voice: Voice, event: FactGiven) -> Fact:
    return _learned(event, Salience.WORDS)


@tells
def tell_place(voice: Voice, event: PlaceNamed) -> Fact | None:
    """The party's arrival or, for a place that is only prepared, what is learned of it."""
    salience = Salience.WORDS if event.text else Salience.NOTABLE
    if not event.reached:
        return _learned(event, salience) if event.text or event.secret else None
    band = voice.state.band
    # The party came here in secret, and this line tells the players.
    is_revealed = band.came_in_secret and not event.secret
    has_moved = band.has_travelled or band.place != event.subject or is_revealed
    return Reached(
        event.subject,
        event.text,
        is_told=not has_moved,
        by_road=band.has_travelled,
        salience=salience,
    )


def _learned(event: FactGiven | PlaceNamed, salience: Salience) -> Fact:
    return happened(is_known, event.subject, event.text, about=(event.subject,), salience=salience)


@tells
def tell_quest(voice: Voice, event: QuestMoved) -> Fact:
    has_a_new_status = event.before != event.after
    return Quested(event, salience=Salience.MAJOR if has_a_new_status else Salience.WORDS)
