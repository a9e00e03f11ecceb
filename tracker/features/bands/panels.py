"""The parts of a split party, as panels.

A panel describes a part of the state once, for `status`, the sheets and the pages to draw.
The feature's answers use some of the same phrases.
"""

from collections.abc import Iterator

from replay.bands import Band, Pack
from replay.state import State
from tracker import words
from tracker.features.apart import members_now
from tracker.features.world.panels import road_of
from tracker.i18n import N_, _
from tracker.language.drafts.draft import Act, Draft
from tracker.views import cards
from tracker.views.crowds import band_title
from tracker.views.panels import Item, panel
from tracker.voice import Voice


def stock_text(voice: Voice, stock: Pack) -> str:
    """List a stock, as "rations 4, water 0". Only the game's own supplies are listed at 0."""
    parts = [
        f"{voice.supply(thing)} {count}"
        for thing, count in stock.items()
        if count or thing in voice.state.ruleset.staples
    ]
    return ", ".join(parts) or _("nothing")


@panel("list", "row", N_("Bands"), joined_by=" · ", on_screen="")
def bands(voice: Voice) -> Iterator[Item]:
    """Each band, with its place and its stock. With only one, no view but the JSON shows it."""
    for band in voice.state.bands:
        state = voice.state.seen_from(band.id)
        value = {
            "name": band.name or None,
            "members": [state.characters[who].name for who in band.members],
            "place": state.place_name or None,
            "road": road_of(state),
            "supplies": dict(band.stock),
        }
        if len(state.bands) == 1:
            yield Item("", value)
            continue
        is_followed = state is voice.state
        name = called(state, band)
        title = band_title(voice, band.name, members_now(state, band))
        text = _situation(voice, state, is_followed)
        commands = [] if is_followed else _commands_for(voice.state, band)
        yield Item(
            key=name,
            value=value,
            label=title,
            text=text,
            brief=words.labelled(title, text) if text else title,
            rank=0 if is_followed else 1,
            acts=tuple(Act(Draft.of(command, band=name)) for command in commands),
        )


def _commands_for(state: State, other: Band) -> list[str]:
    """Another band can be followed; sent, if there is a route; and joined, if it is here."""
    commands = ["switch"]
    if state.routes:
        commands.append("send")
    if other.spot == state.band.spot:
        commands.append("join")
    return commands


def _situation(voice: Voice, state: State, is_followed: bool) -> str:
    """Say where the band of that state is, whether it waits on its way, and what it has."""
    band = state.band
    clauses = []
    if place := cards.place_title(state):
        clauses.append(place)
    if band.way and not (band.is_sent or is_followed):
        clauses.append(_("halted"))
    if band.stock:
        clauses.append(stock_text(voice, band.stock))
    return words.clauses(clauses)


@panel(None, is_minor=True)
def followed(voice: Voice) -> Iterator[Item]:
    """Which band the table follows. Without it, two bands that are alike would show no change."""
    state = voice.state
    if len(state.bands) > 1:
        title = band_title(voice, state.band.name, members_now(state, state.band))
        yield Item("followed", label=_("band followed"), text=title)


def called(state: State, band: Band) -> str:
    """Return a name by which a line can mean that band: its own, or else a member's."""
    if band.name:
        return band.name
    if band.members:
        return state.characters[band.members[0]].name
    return _("others")
