"""Making a channel tell the story in force: what it should hold, and how to get there."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from filelock import FileLock

from tracker.discord.channel import GONE, UNKNOWN, Channel, Subscription, digest
from tracker.discord.webhook import Rejected, Unreachable, Webhook, WebhookGone
from tracker.engine.campaign.campaign import Campaign
from tracker.i18n import N_, _
from tracker.recap.build import Options, recap_of, session_start
from tracker.recap.discord import as_it_is_played
from tracker.refusal import Refusal
from tracker.text import clean
from tracker.voice import voiced


class Telling:
    """The players' story as messages. A session is told again only if it may have changed."""

    def __init__(self) -> None:
        self._told: dict[object, list[str]] = {}

    def messages(self, campaign: Campaign, first_session: int) -> list[str]:
        known, story, told = campaign.known, campaign.story, dict[object, list[str]]()
        with voiced(known):
            for rank in range(first_session, known.session.rank + 1):
                [last] = islice(story.links(session_start(story, campaign.state, rank + 1) - 1), 1)
                key = rank, last.id, repr((known.renamed, known.language, known.calendar))
                told[key] = self._told.get(key) or [
                    message
                    for chapter in recap_of(
                        campaign, range(rank, rank + 1), Options(blow_by_blow=True)
                    ).chapters
                    for message in as_it_is_played(chapter)
                ]
        self._told = told
        return [message for messages in told.values() for message in messages]


def bring_up_to_date(
    channel: Channel, subscription: Subscription, webhook: Webhook, wanted: Sequence[str]
) -> Counter[str]:
    """Discord can't insert a message, so each after a new one takes the text of the one before.

    Before an edit or a deletion, the message is noted as unknown: a kill then leaves no text there
    that the record would hide. A kill between a post and its record doubles that one message.
    """
    held, digests = list(channel.messages(subscription).items()), list(map(digest, wanted))
    done, place = Counter[str](), 0

    def note(id: str, what: str) -> None:
        channel.note(subscription, id, what)

    while place < max(len(held), len(wanted)) and channel.subscription == subscription:
        if place == len(held):
            held.append((webhook.post(wanted[place]), digests[place]))
            note(*held[-1])
            done["posted"] += 1
        id, has = held[place]
        if digests[place : place + 1] == [has]:
            place += 1
            continue
        note(id, UNKNOWN)
        if len(held) > len(wanted) and (
            place == len(wanted) or _comes_later(digests[place], held, place, len(wanted))
        ):
            webhook.delete(id)
            done["deleted"] += 1
        elif webhook.edit(id, wanted[place]):
            held[place] = id, digests[place]
            note(*held[place])
            done["edited"] += 1
            continue
        note(held.pop(place)[0], GONE)
    return done


def _comes_later(wanted: str, held: list[tuple[str, str]], place: int, count: int) -> bool:
    """Among the messages that are too many: then deleting gets to it, with no edit."""
    return any(has == wanted for _id, has in held[place : place + len(held) - count + 1])


def taking_turns(channel: Channel) -> FileLock:
    """The prompt, the screen and `veillee discord` may all be open."""
    return FileLock(channel.folder / "lock")


def gone_text() -> str:
    return _("Discord no longer has that webhook, so the story is no longer posted.")


def rejected_text(why: Rejected) -> str:
    return _(
        "Discord refused a message, and the channel is behind. It said: {why}", why=clean(str(why))
    )


def catch_up(campaign: Campaign) -> str:
    """At once, for `veillee discord`."""
    channel, again = Channel(campaign), _("`discord URL`, at the prompt, gives it one.")
    if not (subscription := channel.subscription):
        raise Refusal(channel.take_word() or _("This campaign has no Discord channel."), again)
    try:
        with taking_turns(channel):
            campaign.catch_up()
            channel.begin_posting(campaign.last.id)
            wanted = Telling().messages(campaign, subscription.first_session)
            done = bring_up_to_date(channel, subscription, Webhook(subscription), wanted)
    except WebhookGone:
        channel.forget()
        raise Refusal(gone_text(), again) from None
    except Rejected as why:
        raise Refusal(rejected_text(why), _("Mend that, and run this again.")) from None
    except Unreachable:
        raise Refusal(
            _("Discord does not answer."), _("Nothing is lost: run this again later.")
        ) from None
    told = N_("The channel is up to date: {posted} posted, {edited} edited, {deleted} deleted.")
    return _(told, posted=done["posted"], edited=done["edited"], deleted=done["deleted"])
