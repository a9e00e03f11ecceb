"""Followers in words: refusals, answers, their facts in a recap, and their panels.

A follower is an NPC, such as a porter or a mule, who eats from the party's stock and carries it.
Several made by one line are a wave, and are shown as one row.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from attrs import frozen

from events.base import Event
from events.followers import FollowerLeft, FollowerSet
from events.frame import RuleChanged
from events.ruleset import Gauge
from events.wounds import Died
from replay.state import Character
from tracker import words
from tracker.engine.objections import objections
from tracker.engine.registry import first
from tracker.features.cast.telling import Entered
from tracker.features.followers.rules import AgainstFollowers
from tracker.features.gear.burden import Weights, capacity_of, left_unborne, loads
from tracker.features.gear.telling import lots_text
from tracker.features.gear.wording import carried_text, lot_text, unborne_text
from tracker.i18n import N_, NN_, _, language, ngettext
from tracker.language.drafts.draft import Act, Draft
from tracker.language.reader import typeable
from tracker.views import cards
from tracker.views.crowds import Crowd, by_name, wave_of
from tracker.views.facts import Befell, Fact, revises, tells
from tracker.views.lines import ALERT, QUIET, Line
from tracker.views.panels import Item, Meter, briefs, panel
from tracker.views.wording import answered_with_others, answers, answers_together
from tracker.voice import Voice, local

answered_with_others(FollowerSet)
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
NAMED = 3  # of a wave's members, whose troubles are listed


def _terms_text(voice: Voice, appetites: dict[str, int], capacity: int) -> str:
    """Word what is unusual about a follower, as in "capacity 40, eats 0, drinks 3"."""
    parts = []
    if capacity:
        parts.append(f"{voice.term('capacity')} {capacity}")
    for gauge in voice.state.ruleset.meals.values():
        appetite = appetites.get(gauge.key, 1)
        if appetite != 1:
            parts.append(f"{_third_person(gauge)} {appetite}")
    return ", ".join(parts)


def _third_person(gauge: Gauge) -> str:
    """Return "eats" or "mange". A ruleset lists a verb's forms: in English, that one is second."""
    forms = local(gauge.verb).split()
    if language() == "en" and len(forms) > 1:
        return forms[1]
    return forms[0]


@answers_together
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
            terms = _terms_text(voice, event.appetites, event.capacity)
            alike[terms, event.is_new, event.capacity].append(event.who)
    for (terms, _is_new, capacity), crowd in alike.items():
        forms = NN_("{names} travels with the party", "{names} travel with the party")
        told = ngettext(*forms, len(crowd), names=by_name(voice, crowd))
        yield Line(words.stop(words.annotated(told, terms)))
        if not capacity:
            yield Line(_("With no `capacity`, they carry none of the stock."), QUIET)
    if alike and first(RuleChanged, events):
        told = N_(
            "The stock now has weight: `item water weight 1` gives some. `rule burden off` ends it."
        )
        yield Line(_(told), QUIET)


def _death_lines(dead: Character, is_secret: bool) -> Iterator[Line]:
    if not dead.follower:
        return
    if is_secret:
        yield Line(_("The players will see that {name} no longer eats.", name=dead.name), ALERT)
    if dead.dead and dead.items:
        told = N_("Their own things stay with them, until `give stock everything from {name}`.")
        yield Line(_(told, name=typeable(dead.name)), QUIET)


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


@frozen
class Team:
    """One follower, or the living of one wave."""

    name: str
    members: list[Character]
    gauges: list[Meter]  # of whoever is worst off
    notes: list[str]  # their troubles, their load and their things


def teams(voice: Voice) -> list[Team]:
    """Group the followers of the band that the table follows. A wave's dead are a team apart."""
    state = voice.state
    if not state.had_followers:
        return []
    waves = defaultdict(list)
    for character in state.characters.values():
        if not (character.follower and character.id in state.band.members):
            continue
        if character.items or not cards.is_long_dead(state, character):
            wave = wave_of(voice, character.id) or character.id
            waves[wave, character.dead].append(character)
    carried = loads(state) if waves else {}
    return [_team(voice, members, carried) for members in waves.values()]


def _team(voice: Voice, members: list[Character], carried: Weights) -> Team:
    lead = members[0]
    name = voice.name(lead.id)
    if len(members) > 1:
        name = f"{wave_of(voice, lead.id)} ×{len(members)}"
    if lead.dead:
        gauges = []
        notes = list(cards.states(voice, lead))
    else:
        gauges = [_worst_off(members, gauge) for gauge in voice.state.ruleset.meals.values()]
        notes = _troubles(voice, members)
        if load := _load_text(members, carried):
            notes.append(load)
    held: Counter[str] = Counter()
    for member in members:
        held += Counter(member.items)
    for thing, count in held.items():
        notes.append(lot_text(voice, thing, count))
    return Team(name, members, gauges, notes)


def _worst_off(members: list[Character], gauge: Gauge) -> Meter:
    """Return a meter for the lowest level that any of them has on that gauge."""
    level = min(member.gauges.get(gauge.key, gauge.highest) for member in members)
    return Meter(gauge.key, local(gauge.names), level, gauge.lowest, gauge.highest, is_gauge=True)


def _load_text(members: list[Character], carried: Weights) -> str:
    """Word what they carry together, as in "load 32/40"; or nothing, with no load or capacity."""
    weight = sum(carried.get(member.id, 0) for member in members)
    capacity = sum(capacity_of(member) for member in members)
    label = _("load")
    if capacity:
        return f"{label} {carried_text(weight)}/{capacity}"
    if weight:
        return f"{label} {carried_text(weight)}"
    return ""


def _troubles(voice: Voice, members: list[Character]) -> list[str]:
    """List the troubles of the first few members who have any, and count the others."""
    found = []
    for member in members:
        if own := _own_troubles(voice, member):
            text = ", ".join(own)
            found.append(f"{voice.name(member.id)} {text}" if len(members) > 1 else text)
    if len(found) > NAMED:
        return [*found[:NAMED], _("{n} more", n=len(found) - NAMED)]
    return found


def _own_troubles(voice: Voice, member: Character) -> list[str]:
    """List their lost hit points, states, wounds and conditions. The team's row has the gauges."""
    troubles = []
    for track in voice.state.tracks:
        points = member.numbers.get(track.key)
        most = member.numbers.get(f"{track.key}_max")
        if most and points != most:
            troubles.append(f"{points}/{most}")
    troubles += cards.states(voice, member)
    if member.wounds or member.conditions:
        troubles += briefs(voice, member, "troubles")
    return troubles


@panel(None, "row", N_("Followers"), is_minor=True, on_screen="")
def followers(voice: Voice) -> Iterator[Item]:
    for team in teams(voice):
        levels = [f"{meter.text}!" if meter.low else meter.text for meter in team.gauges]
        yield Item(team.name, brief=words.annotated(team.name, *levels, *team.notes))


@panel(None, "row", tone=ALERT, is_minor=True, on_screen="waiting")
def unborne(voice: Voice) -> Iterator[Item]:
    """An alert, if some of the stock's weight is more than anyone can carry."""
    if weight := left_unborne(voice.state):
        yield Item("unborne", brief=unborne_text(weight))


@panel("keys")
def following(voice: Voice, character: Character) -> Iterator[Item]:
    """On a character's sheet: whether they are a follower, and their appetites."""
    terms = _terms_text(voice, character.appetites, capacity=0)
    label = _("follower")
    if not character.follower:
        yield Item("follower", value=False, label=label, text=words.annotated(_("no"), terms))
        yield Item("appetites", value=None)
        return
    leaving = Draft.of("follower", way="leave", who=character.name)
    yield Item(
        "follower",
        value=True,
        label=label,
        text=words.annotated(_("yes"), terms),
        detail=words.annotated(_("Follower"), terms),
        acts=(Act(leaving, _("Leaves the party")),),
    )
    yield Item("appetites", value=dict(character.appetites))
