"""What a channel should hold: the players' story as messages, from where its posting began.

An entry is a line of play, whose number never changes. Its depth is its position in the story, and
a session's rank is its position among the sessions. A correction may change both of those.

A link is an entry's place in one version of the story, and points to its parent, as a commit does.
The `tip` is the story's last link. `log.ancestor` finds the link at a depth, and `log.find` that of
an entry, if it is still in force. A recap has a chapter for each session, and a beat for each
paragraph.
"""

from attrs import evolve, frozen

from events.ids import EntryId
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.story import Story
from tracker.recap.build import Options, recap_of, session_start
from tracker.recap.discord import as_it_is_played
from tracker.recap.model import Chapter
from tracker.voice import voiced


@frozen(order=True)
class Start:
    """Where posting began, given as two entry numbers.

    A session's rank would not do, since a `session` line added before it would change that rank.
    """

    after: EntryId  # the last entry that is left out
    first: EntryId  # the first that is told, which may not have been typed yet

    @classmethod
    def of_session(cls, campaign: Campaign, rank: int) -> "Start":
        """The start of the session of that rank, which may not have begun yet."""
        story = campaign.story
        depth = session_start(story, campaign.state, rank)
        after = story.log.ancestor(story.tip, depth - 1).entry
        if depth > story.length:
            return cls(after, campaign.next_entry)
        return cls(after, story.log.ancestor(story.tip, depth).entry)

    @classmethod
    def of_present_session(cls, campaign: Campaign) -> "Start":
        """The start of the session under way or, between two sessions, of the next."""
        session = campaign.state.session
        return cls.of_session(campaign, session.rank + 1 if session.ended else session.rank)

    def depth_in(self, story: Story) -> int:
        """The depth at which posting begins in that story, even if both entries were dropped.

        That is the depth of `first`, so a line that was inserted just before it is left out. If
        `first` is not in the story, or comes before `after`, posting begins right behind `after`.
        """
        earliest = depth_reached(story, self.after) + 1
        first_link = story.log.find(story.tip, self.first)
        return max(earliest, first_link.depth) if first_link else earliest


def depth_reached(story: Story, entry: EntryId) -> int:
    """The depth of that entry or, if it is not in force, of the nearest that came before it.

    If the story was #1, #2, #3, and #2 and #3 have been dropped, #3 gives the depth of #1.
    """
    links = story.log.links_of(entry)  # its places in every version of the story, oldest first
    if not links:
        # The campaign was replaced by a backup older than the entry, so all of it comes before.
        return story.length
    # Walk back through the last version that had the entry, to one that today's story has too.
    # At worst that is the campaign's creation, with which every version begins.
    old_link = links[-1]
    while True:
        link_today = story.log.find(story.tip, old_link.entry)
        if link_today:
            return link_today.depth
        old_link = story.log.link(old_link.parent)


def first_rank(story: Story, depth: int) -> int:
    """The rank of the session to which the entry at that depth belongs, or will."""
    session = story.moment(min(depth, story.length)).state.session
    # Whatever is typed after a session's end belongs to the next session. `next_head` is the first
    # such entry, and is unset while there is none.
    was_typed_after_the_end = bool(session.next_head)
    will_be_typed_after_the_end = depth > story.length and session.ended
    if was_typed_after_the_end or will_be_typed_after_the_end:
        return session.rank + 1
    return max(1, session.rank)  # the rank is 0 until the first session begins


class Telling:
    """Words the story. A session is told again only if it may have changed."""

    def __init__(self) -> None:
        # Each session's messages, under a key that holds all that they depend on.
        self._told: dict[object, list[str]] = {}

    def messages(self, campaign: Campaign, start: Start) -> list[str]:
        """The messages of every session from that start on, as the players know them."""
        known = campaign.known  # today's state as the players know it, with no secrets
        story = campaign.story
        depth = start.depth_in(story)
        # A new name, language or calendar changes the words of every session.
        wording = repr((known.renamed, known.language, known.calendar))
        told: dict[object, list[str]] = {}
        with voiced(known):
            for rank in range(first_rank(story, depth), known.session.rank + 1):
                end = session_start(story, campaign.state, rank + 1) - 1
                # A correction gives a new link to every entry after it. So if the session's last
                # link is the same, nothing up to the session's end has changed.
                last_link = story.log.ancestor(story.tip, end).id
                key = (rank, depth, last_link, wording)
                told[key] = self._told.get(key) or _session_messages(campaign, rank, depth, end)
        self._told = told
        return [message for messages in told.values() for message in messages]


def _session_messages(campaign: Campaign, rank: int, depth: int, end: int) -> list[str]:
    """The messages of the session that ends at `end`, less whatever comes before `depth`."""
    [chapter] = recap_of(campaign, range(rank, rank + 1), Options(blow_by_blow=True)).chapters
    if depth > session_start(campaign.story, campaign.state, rank):
        chapter = _with_only_entries(
            chapter, {link.entry for link in campaign.story.links(depth, end)}
        )
        if not chapter.scenes:
            return []
    return as_it_is_played(chapter)


def _with_only_entries(chapter: Chapter, entries: set[EntryId]) -> Chapter:
    """Keep the paragraphs that end on one of those entries."""
    scenes = []
    for scene in chapter.scenes:
        beats = [beat for beat in scene.beats if beat.entries[-1] in entries]
        if beats:
            scenes.append(evolve(scene, beats=beats))
    return evolve(chapter, scenes=scenes)
