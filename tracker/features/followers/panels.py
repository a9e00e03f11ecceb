"""Showing the followers: NPCs, such as porters or mules, who travel with the party.

A team is one follower, or several alike. A follower's terms are the weight that they can carry
(capacity) and how many shares of each meal they take (appetites).

A `@panel` function yields `Item`s, from which the views are drawn. `json` is its shape in
`status --json` (None leaves it out). `place` is where `status` or a sheet shows it. `on_screen` is
its area on the GM's screen ("" if it has a view of its own). A correction mentions an `is_minor`
panel only if nothing else changed. An item's `text` is what a correction compares, `brief` is its
short form, and `detail` is its full line. An `Act` is a button, which holds a command with some
fields filled in (a `Draft`).
"""

from collections.abc import Iterator

from events.ruleset import Gauge
from replay.state import Character
from tracker import words
from tracker.features.followers.teams import teams
from tracker.features.gear.burden import left_unborne
from tracker.features.gear.panels import unborne_text
from tracker.i18n import N_, _, language
from tracker.language.drafts.draft import Act, Draft
from tracker.views.lines import ALERT
from tracker.views.panels import Item, panel
from tracker.voice import Voice, local


@panel(json=None, place="row", title=N_("Followers"), is_minor=True, on_screen="")
def followers(voice: Voice) -> Iterator[Item]:
    """An item for each team, with its gauges. A low gauge is followed by "!"."""
    for team in teams(voice):
        levels = [f"{meter.text}!" if meter.low else meter.text for meter in team.gauges]
        yield Item(team.name, brief=words.annotated(team.name, *levels, *team.notes))


@panel(json=None, place="row", tone=ALERT, is_minor=True, on_screen="waiting")
def unborne(voice: Voice) -> Iterator[Item]:
    """An alert, if some of the stock's weight is more than anyone can carry."""
    if weight := left_unborne(voice.state):
        yield Item("unborne", brief=unborne_text(weight))


@panel(json="keys")
def following(voice: Voice, character: Character) -> Iterator[Item]:
    """On a character's sheet: whether they are a follower, and their appetites."""
    # A capacity of 0 leaves the capacity out of the text.
    terms = terms_text(voice, character.appetites, capacity=0)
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


def terms_text(voice: Voice, appetites: dict[str, int], capacity: int) -> str:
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
    """Return "eats" or "mange", from the ruleset's forms: "eat eats", "mange mangent"."""
    forms = local(gauge.verb).split()
    if language() == "en" and len(forms) > 1:
        return forms[1]
    return forms[0]
