"""Showing the bands: the parts of a party that has split.

Each band has its own place and stock of supplies. The table follows one at a time, which is
`state.band`; `seen_from` gives the state as if another were followed. The last two functions also
serve the feature's other files.

A `@panel` function yields `Item`s, from which the views are drawn. `json` is its shape in
`status --json` (None leaves it out). `place` is where `status` or a sheet shows it. `on_screen` is
its area on the GM's screen ("" if it has a view of its own). A correction mentions an `is_minor`
panel only if nothing else changed. An item's `text` is what a correction compares, and `brief` is
its short form. An `Act` is a button, which holds a command with some fields filled in (a `Draft`).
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


@panel(json="list", place="row", title=N_("Bands"), joined_by=" · ", on_screen="")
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


def _situation(voice: Voice, state: State, is_followed: bool) -> str:
    """Say where the band of that state is, whether it waits on its way, and what it has."""
    band = state.band
    clauses = []
    if place := cards.place_title(state):
        clauses.append(place)
    # It has places yet to reach, but moves only while it is followed, or once it is sent.
    if band.way and not (band.is_sent or is_followed):
        clauses.append(_("halted"))
    if band.stock:
        clauses.append(stock_text(voice, band.stock))
    return words.clauses(clauses)


def _commands_for(state: State, other: Band) -> list[str]:
    """Another band can be followed; sent, if there is a route; and joined, if it is here."""
    commands = ["switch"]
    if state.routes:
        commands.append("send")
    if other.spot == state.band.spot:  # the two bands are together
        commands.append("join")
    return commands


@panel(json=None, is_minor=True)
def followed(voice: Voice) -> Iterator[Item]:
    """Which band the table follows.

    This lets a correction report that another band is now followed, even if the two are alike.
    """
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


def stock_text(voice: Voice, stock: Pack) -> str:
    """List a stock, as "rations 4, water 0". Only the game's own supplies are listed at 0."""
    parts = [
        f"{voice.supply(thing)} {count}"
        for thing, count in stock.items()
        if count or thing in voice.state.ruleset.staples
    ]
    return ", ".join(parts) or _("nothing")
