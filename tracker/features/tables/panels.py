"""The panels of the random tables, and two phrases that the answers share with them.

A table's routine is the hours at which it is drawn each day, on a journey.

A `@panel` function yields `Item`s, from which `status`, the sheets, the JSON and the pages are
drawn. An item's `brief` is its short form, shown at the panel's `place`, and its `acts` are its
buttons. A correction reports the items that it changed: those of an `is_minor` panel only if
nothing else changed.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections.abc import Iterator

from events.tables import Drawn
from tracker import words
from tracker.i18n import _
from tracker.language.drafts.draft import Act, Draft
from tracker.views.panels import Item, panel
from tracker.voice import Voice


@panel(json="map", place="row", is_minor=True, on_screen="road")
def drawn(voice: Voice) -> Iterator[Item]:
    """List what each table of the routine gave last."""
    for routine in voice.state.draws.values():
        last = routine.latest
        if last:
            yield Item(
                key=last.table,
                value=last.text,
                brief=words.labelled(last.table, drawn_gist(voice, last)),
                secret=last.secret,
                acts=(Act(Draft.of("draw", table=last.table)),),
            )


@panel(json=None)
def tables(voice: Voice) -> Iterator[Item]:
    """Give the number of tables, so that a correction can say if it has changed."""
    yield Item(key="count", label=_("tables"), text=str(len(voice.state.tables)))


@panel(json=None)
def draw_routine(voice: Voice) -> Iterator[Item]:
    """Give each table's hours, so that a correction can say if they have changed."""
    for key, routine in voice.state.draws.items():
        hours = hours_text(voice.state.tables[key].name, routine.hours)
        yield Item(key=key, text=hours, secret=routine.secret)


def drawn_gist(voice: Voice, event: Drawn) -> str:
    """Say in a few words what a draw gave."""
    return event.text or _("nothing")


def hours_text(table: str, hours: tuple[int, ...]) -> str:
    """Word a table's routine: "Draw weather: 06:00, 18:00"."""
    when = ", ".join(map(words.hour, hours)) or _("none")
    return words.labelled(_("Draw {table}", table=table), when)
