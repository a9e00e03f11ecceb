"""Places, facts and quests. The first line to name one makes it.

A request is a typed line once it is understood. A `@decides` function yields the events that it
brings about, and any objection, which refuses the line unless the GM forces it. A topic is a place,
or anything else that has facts and is neither a person nor a quest.

A request with `is_play = False` only sets things up, and starts no session.

`bare` strips case and accents, `same` finds a name whatever its case and accents, and `closest`
finds a name that is one slip away.
"""

from attrs import evolve, frozen

from events.ids import CharacterId, Id, character_id
from events.world import FactGiven, PlaceNamed, QuestMoved, QuestStatus, TopicRenamed, TopicTold
from replay.cast import departure_of
from replay.spelling import bare
from replay.state import State
from replay.world import Quest, Topic
from tracker import limits
from tracker.engine.outcome import AgainstAnyLine, Code, Dice, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import Request, Secrecy, stored_request
from tracker.text import closest, same


class AgainstWorld(Code):
    TOO_MANY_TOPICS = "too_many_topics"
    CLOSE_TO_A_NAME = "close_to_a_name"
    A_PERSONS_NAME = "a_persons_name"
    TOPIC_TAKEN = "topic_taken"
    NO_SUCH_QUEST = "no_such_quest"
    TOPIC_GONE = "topic_gone"


@frozen
class Mention(Request):
    """A line that names a person, a topic or a quest, and may say something of it."""

    subject: Id | None  # None for one that is new
    name: str
    text: str

    secrecy = Secrecy.WORDS
    is_play = False

    def as_preparation(self, present: State, played_at: int) -> Request:
        """A line that turns out to have come before the first session becomes secret."""
        return evolve(self, secret=True)


@stored_request("give_fact")
@frozen
class GiveFact(Mention):
    is_person: bool = False


@stored_request("reach_place")
@frozen
class ReachPlace(Mention):
    def as_preparation(self, present: State, played_at: int) -> Request:
        """Make the line secret, now that it turns out to have come before the first session.

        A place where the party is, or has spent time, stays public. Only its description is hidden.
        So after `place Ford`, `place Town: walled` and `session`, the players know nothing of Ford,
        and see that they are at Town, but not that it is walled.
        """
        # `present` is the state as that session begins, and `played_at` is this line's game time.
        occupied = [present.topics[band.place].name for band in present.bands if band.place]
        party_is_there = same(self.name, occupied)
        time_has_passed = played_at != present.clock
        if not (party_is_there or time_has_passed):
            return evolve(self, secret=True)
        has_a_public_description = self.text and not self.secret
        if not has_a_public_description:
            return self
        return StartAt(self.subject, self.name, self.text, entry=self.entry, force=self.force)


@stored_request("describe_place")
@frozen
class DescribePlace(Mention):
    """Make a place, or say more of one, wherever the party is."""


@stored_request("start_at")
@frozen
class StartAt(Mention):
    """Before the first session: where the party is, which the players see. Its text is secret."""

    secrecy = Secrecy.NEVER

    @property
    def holds_words_back(self) -> bool:
        """Is there a description that is kept from the players? `reveal` makes it public."""
        return bool(self.text) and not self.revealed

    def as_preparation(self, present: State, played_at: int) -> Request:
        return self


@stored_request("move_quest")
@frozen
class MoveQuest(Mention):
    status: QuestStatus | None = None  # None for a step that leaves it as it is


@stored_request("rename_topic")
@frozen
class RenameTopic(Request):
    subject: Id
    name: str

    is_play = False


@decides
def give_fact(state: State, request: GiveFact, dice: Dice) -> Outcomes:
    """Note a fact about a topic, which may be new, or about a person.

    A fact about someone whom the players have not met is secret.
    """
    if request.is_person:
        yield _fact_about_a_person(state, request)
        return
    subject, name = topic_of(state, request)
    yield from unless_close_to_a_name(state, subject, name)
    is_new = subject not in state.topics
    yield FactGiven(subject, name, request.text, is_person=False, is_first=is_new)
    yield from if_it_was_secret(state.topics.get(subject), request, name)


def _fact_about_a_person(state: State, request: GiveFact) -> FactGiven:
    """Return a fact about someone present or dismissed, under the name that the players know."""
    who = CharacterId(request.subject or Id(0))  # a person is never new: the 0 is for the type
    if character := state.characters.get(who):
        name = character.name
        hidden = character.secret
    elif departure := departure_of(state, who):
        name = departure.name
        hidden = departure.belief == "never_met"
    else:
        raise Impossible(AgainstAnyLine.GONE())
    known_as = state.known_as.get(who, name)
    return FactGiven(who, known_as, request.text, is_person=True, is_first=False, secret=hidden)


@decides
def reach_place(state: State, request: ReachPlace, dice: Dice) -> Outcomes:
    """Move the party to a place. Between sessions it stays, and the place is only prepared."""
    subject, name = topic_of(state, request)
    yield from unless_close_to_a_name(state, subject, name)
    yield PlaceNamed(
        subject,
        name,
        request.text,
        reached=not state.session.ended,
        is_first=subject not in state.topics,
    )
    yield from if_it_was_secret(state.topics.get(subject), request, name)


@decides
def describe_place(state: State, request: DescribePlace, dice: Dice) -> Outcomes:
    """Note a place, which may be new, and leave the party where it is."""
    subject, name = topic_of(state, request)
    yield from unless_close_to_a_name(state, subject, name)
    is_new = subject not in state.topics
    yield PlaceNamed(subject, name, request.text, reached=False, is_first=is_new)
    yield from if_it_was_secret(state.topics.get(subject), request, name)


@decides
def start_at(state: State, request: StartAt, dice: Dice) -> Outcomes:
    """Put the party at a place, in the open. Its description becomes a secret fact about it."""
    subject, name = topic_of(state, request)
    yield from unless_close_to_a_name(state, subject, name)
    told = "" if request.holds_words_back else request.text
    yield PlaceNamed(subject, name, told, reached=True, is_first=subject not in state.topics)
    if request.holds_words_back:
        yield FactGiven(subject, name, request.text, is_person=False, is_first=False, secret=True)
    yield from if_it_was_secret(state.topics.get(subject), request, name)


def if_it_was_secret(named: Topic | Quest | None, request: Mention, name: str) -> Outcomes:
    """Alert the GM if this public line tells the players of a secret topic or quest."""
    if named and named.secret and not request.secret:
        yield TopicTold(name)


def topic_of(state: State, request: Mention, rank: int = 0) -> tuple[Id, str]:
    """Return the id and name of the topic that is mentioned, which may be a new one.

    `rank` tells apart the new topics of one line. If a public line mentions a secret topic, the
    name is the line's own, so that the players read no more of it than the GM typed.
    """
    subject = request.subject
    if subject not in state.topics:
        subject = state.topic_ids.get(bare(request.name))
    if not subject:
        _check_room(state)
        _check_no_person(state, request.name)
        # A topic's id is made as a character's is, from the number of its entry.
        return character_id(request.entry, rank), request.name
    topic = state.topics[subject]
    if topic.secret and not request.secret:
        return subject, request.name
    return subject, topic.name


@decides
def move_quest(state: State, request: MoveQuest, dice: Dice) -> Outcomes:
    """Open a quest, note a step in it, or close it.

    The end of a quest that the players don't know of is secret.
    """
    subject = _id_of_the_quest(state, request)
    if subject is None:
        yield from _new_quest(state, request)
        return
    quest = state.quests[subject]
    ends_unseen = quest.secret and request.status in ("done", "failed")
    tells_the_players = quest.secret and not request.secret and not ends_unseen
    # The players read no more of a secret name than the GM typed.
    name = request.name if tells_the_players else quest.name
    yield QuestMoved(
        subject,
        name,
        request.text,
        before=quest.status,
        after=request.status or quest.status,
        is_step=request.status is None,
        secret=ends_unseen,
    )
    if tells_the_players:
        yield TopicTold(name)


def _id_of_the_quest(state: State, request: MoveQuest) -> Id | None:
    """Find the request's quest by its id or, since a correction may have changed ids, by name."""
    if request.subject in state.quests:
        return request.subject
    for id, quest in state.quests.items():
        if bare(quest.name) == bare(request.name):
            return id
    return None


def _new_quest(state: State, request: MoveQuest) -> Outcomes:
    """Make a quest. Object if the line would close it, or if its name seems to be a slip."""
    _check_room(state)
    would_close_it = request.status not in (None, "open")
    if would_close_it:
        yield AgainstWorld.NO_SUCH_QUEST(text=request.name)
    else:
        known = {bare(quest.name): quest.name for quest in state.quests.values()}
        if close := closest(request.name, list(known)):
            yield AgainstWorld.CLOSE_TO_A_NAME(text=request.name, known=known[close])
    yield QuestMoved(
        character_id(request.entry, rank=0),  # made as a character's id is
        request.name,
        request.text,
        before=None,
        after=request.status or "open",
        is_step=request.status is None,
    )


@decides
def rename_topic(state: State, request: RenameTopic, dice: Dice) -> Outcomes:
    """Rename a topic or a quest.

    A quest can't take another quest's name. A topic can't take a person's, or another topic's.
    """
    subject = request.subject
    typed = bare(request.name)
    named = state.quests.get(subject) or state.topics.get(subject)
    if not named:
        raise Impossible(AgainstWorld.TOPIC_GONE())
    if subject in state.quests:
        others = (quest for quest in state.quests.values() if quest is not named)
        taken = any(bare(quest.name) == typed for quest in others)
    else:
        _check_no_person(state, request.name)
        taken = typed in state.topic_ids and state.topic_ids[typed] != subject
    if taken:
        raise Impossible(AgainstWorld.TOPIC_TAKEN(text=request.name))
    if request.name != named.name:
        yield TopicRenamed(subject, named.name, request.name, secret=named.secret)


def unless_close_to_a_name(state: State, subject: Id, name: str) -> Outcomes:
    """Object to a new topic whose name seems a slip for a known topic's or a person's."""
    if subject in state.topics:
        return
    people = {bare(character.name): character.name for character in state.characters.values()}
    close = closest(name, [*state.topic_ids, *people, *state.dismissed])
    if not close:
        return
    if topic := state.topic_ids.get(close):
        known = state.topics[topic].name
    elif close in state.dismissed:
        known = state.dismissed[close].name
    else:
        known = people[close]
    yield AgainstWorld.CLOSE_TO_A_NAME(text=name, known=known)


def _check_room(state: State) -> None:
    if len(state.topics) + len(state.quests) >= limits.TOPICS:
        raise Impossible(AgainstWorld.TOO_MANY_TOPICS(n=limits.TOPICS))


def _check_no_person(state: State, name: str) -> None:
    """Refuse a name that a character has, even a dismissed one."""
    if bare(name) in state.dismissed or same(name, (c.name for c in state.characters.values())):
        raise Impossible(AgainstWorld.A_PERSONS_NAME(text=name))
