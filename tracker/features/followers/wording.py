"""Followers in words: refusals, answers, and their facts in a recap.

A follower is an NPC, such as a porter or a mule, who eats from the party's stock and carries it.
Their terms are their capacity and their appetites. A stash is what they hide from the players.

An `@answers` function words an event for the GM, just after the line that caused it.
`@answers_together` words all of a line's events at once. A `@tells` function turns an event into a
fact for the recap. `Befell` is a fact about one character, and a `Crowd` is all who share its
sentence. For the GM's screen, `for_taps` gives a line other words.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from attrs import frozen

from events.base import Event
from events.followers import FollowerLeft, FollowerSet
from events.frame import RuleChanged
from events.wounds import Died
from replay.state import Character
from tracker import words
from tracker.engine.objections import objections
from tracker.engine.registry import first
from tracker.features.cast.telling import Entered
from tracker.features.followers.panels import terms_text
from tracker.features.followers.rules import AgainstFollowers
from tracker.features.gear.telling import lots_text
from tracker.i18n import N_, NN_, _, ngettext
from tracker.language.drafts.draft import ALL, Draft, keyword_value
from tracker.language.reader import typeable
from tracker.views.crowds import Crowd, by_name
from tracker.views.facts import Befell, Fact, revises, tells
from tracker.views.lines import ALERT, QUIET, Line
from tracker.views.parts import Offer
from tracker.views.wording import answered_with_others, answers, answers_together
from tracker.voice import Voice

# These events get no line of their own in the answer to the GM.
answered_with_others(FollowerSet)
# For each objection that a rule may make: its message, then a hint.
objections(
    {
        AgainstFollowers.TOO_MANY: (
            N_("A party has at most {n} followers."),
            N_("Make a whole team one, with `eats 10`."),
        ),
        AgainstFollowers.IS_A_PLAYERS: (
            N_("{name} is a player character."),
            N_("`set {name} capacity 10` says what they carry."),
        ),
        AgainstFollowers.IS_NONE: (
            N_("{name} is no follower."),
            N_("`status` lists the followers."),
        ),
    }
)


@answers_together.only_for(FollowerSet, Died)
def follower_lines(voice: Voice, events: Sequence[Event]) -> Iterator[Line]:
    """Say who has been taken on, and what follows from a follower's death."""
    yield from _taken_on_lines(voice, events)
    for event in events:
        if isinstance(event, Died) and event.who in voice.state.characters:
            yield from _death_lines(voice.state.characters[event.who], event.secret)


def _taken_on_lines(voice: Voice, events: Sequence[Event]) -> Iterator[Line]:
    """Give one line to all who travel on the same terms."""
    alike = defaultdict(list)
    for event in events:
        if isinstance(event, FollowerSet):
            terms = terms_text(voice, event.appetites, event.capacity)
            alike[terms, event.is_new, event.capacity].append(event.who)
    for (terms, _is_new, capacity), crowd in alike.items():
        forms = NN_("{names} travels with the party", "{names} travel with the party")
        told = ngettext(*forms, len(crowd), names=by_name(voice, crowd))
        yield Line(words.stop(words.annotated(told, terms)))
        if not capacity:
            line = Line(_("With no `capacity`, they carry none of the stock."), QUIET)
            yield line.for_taps(_("They carry none of the stock."))
    # If the same line changed a rule, it has turned `burden` on.
    if alike and first(RuleChanged, events):
        told = N_(
            "The stock now has weight: `item water weight 1` gives some. `rule burden off` ends it."
        )
        weigh = Offer(_("Give a thing its weight"), Draft("item"))
        yield Line(_(told), QUIET).for_taps(_("The stock now has weight."), weigh)


def _death_lines(dead: Character, is_secret: bool) -> Iterator[Line]:
    """For a dead follower, warn that a secret death shows, and say where their things are."""
    if not dead.follower:
        return
    if is_secret:
        yield Line(_("The players will see that {name} no longer eats.", name=dead.name), ALERT)
    if dead.dead and dead.items:
        told = N_("Their own things stay with them, until `give stock everything from {name}`.")
        gather = Draft.of("give", who=keyword_value("stock"), thing=ALL)
        yield Line(_(told, name=typeable(dead.name)), QUIET).for_taps(
            _("Their own things stay with them."),
            Offer(_("Put them in the stock"), gather.filled("from", (dead.name,))),
        )


@answers
def follower_left(voice: Voice, event: FollowerLeft) -> Line:
    told = _("{name} no longer travels with the party", name=voice.name(event.who))
    kept = []
    for pack, is_secret in ((event.items, False), (event.stash, True)):
        if pack:
            keeps = _("keeps {lots}", lots=lots_text(voice, pack.items()))
            kept.append(words.marked(keeps, is_secret))
    return Line(words.stop(words.annotated(told, *kept)))


@frozen
class Following(Befell):
    """For a recap: someone becomes a follower, or ceases to be one."""

    joins: bool

    def told(self, voice: Voice, crowd: Crowd) -> str:
        if self.joins:
            forms = NN_("{names} now travels with the party", "{names} now travel with the party")
        else:
            forms = NN_(
                "{names} no longer travels with the party",
                "{names} no longer travel with the party",
            )
        return crowd.does(forms)


@tells
def tell_following(voice: Voice, event: FollowerSet | FollowerLeft) -> Fact | None:
    if isinstance(event, FollowerLeft):
        return Following(event.who, joins=False)
    if event.is_new:
        return Following(event.who, joins=True)
    return None  # only their terms have changed


@revises(FollowerSet)
def not_met_besides(voice: Voice, events: Sequence[Event], facts: list[Fact]) -> list[Fact]:
    """Drop the fact of meeting an NPC who comes as a follower, since that is told already."""
    return [fact for fact in facts if not isinstance(fact, Entered) or fact.secret]
