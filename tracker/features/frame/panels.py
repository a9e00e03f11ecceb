"""Showing the game, the time, the session, the scene and the campaign's settings.

A `@panel` function yields `Item`s, from which the views are drawn. `json` is its shape in
`status --json` (None leaves it out). When the GM corrects a past line, the answer lists each item
whose `text` has changed. An `Act` is a button, which holds a command with some fields filled in (a
`Draft`).
"""

from collections.abc import Iterator

from tracker import words
from tracker.features.frame.settings import settings_of
from tracker.i18n import _
from tracker.keywords import spelled
from tracker.language.drafts.draft import Act, Draft
from tracker.views import cards
from tracker.views.panels import Item, panel
from tracker.voice import Voice


@panel(json="keys")
def frame(voice: Voice) -> Iterator[Item]:
    """The game, the time, the session and the scene."""
    state = voice.state
    session = state.session
    # A session's rank is 1 for the campaign's first, and 0 before play begins.
    has_begun = session.rank > 0
    yield Item("system", value=state.ruleset.base)
    yield Item("day", value=words.day(state.clock))
    yield Item(
        key="time",
        value=words.hour(state.clock),
        label=_("time"),
        text=words.when(state.clock),
        acts=(Act(Draft("wait")), Act(Draft("travel"))),
    )
    status = cards.session_status(state) if has_begun else ""
    yield Item("session", value=session.title or None, text=status)
    yield Item("session_number", value=session.number if has_begun else None)
    yield Item(
        key="scene",
        value=state.scene.title or None,
        label=_("scene"),
        text=cards.scene_title(state),
        detail=state.scene.title,  # the JSON keeps an earlier session's, so a correction tells it
        acts=(Act(Draft("scene")),),
    )


@panel(json="map")
def rules(voice: Voice) -> Iterator[Item]:
    """Each setting but the language. Those that apply to this campaign get a button."""
    changeable = settings_of(voice.state)
    for name, value in voice.state.settings.items():
        if name == "lang":
            continue
        acts = (Act(Draft.of("rule", setting=name)),) if name in changeable else ()
        yield Item(name, value, label=voice.spelled(name), text=setting_text(value), acts=acts)


@panel(json=None)
def tongue(voice: Voice) -> Iterator[Item]:
    """The campaign's language. It is apart from `rules`, as it has no place in the JSON."""
    yield Item("lang", label=voice.spelled("lang"), text=setting_text(voice.state.language))


def setting_text(value: int | str) -> str:
    """A setting's value as it is typed.

    A positive number is a length of time in minutes. Any other is a modifier, such as -2.
    """
    if isinstance(value, str):
        return spelled(value)
    return words.duration(value) if value > 0 else words.number(value)
