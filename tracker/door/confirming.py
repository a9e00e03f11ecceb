"""The lines that the GM is asked to confirm, since a slip would lose or give away too much.

They are some undos, a cue that is played between sessions, and a route that replaces another. A cue
is a list of lines that the GM has prepared, to be played later by its name.

A line is tried out here without being stored, and with `lowest_faces`: dice that always show 1.
"""

from contextlib import suppress

from attrs import evolve

from events.frame import SessionStarted
from events.routes import RouteReplaced
from replay.state import State
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.decide import decide
from tracker.features.past.actions import worth_confirming
from tracker.features.past.grammar import Undo
from tracker.features.prep.actions import play_cue
from tracker.features.prep.describing import in_words
from tracker.features.prep.grammar import Cue
from tracker.features.prep.steps import Rehearsal
from tracker.features.routes.rules import SetRoute
from tracker.i18n import _
from tracker.language.actions import Understood
from tracker.language.drafts.writing import prefixes_of
from tracker.language.reader import lowest_faces
from tracker.refusal import Refusal
from tracker.views.answer import lines_for
from tracker.views.lines import ALERT, QUIET, Line


def to_read_first(campaign: Campaign, state: State, understood: Understood) -> list[Line]:
    """Return what to show before asking “Go ahead?”. It is empty if there is no need to ask."""
    match understood:
        case Undo():
            return worth_confirming(campaign, understood)
        # A cue's `line` holds only its prefixes. A secret cue gives nothing away.
        case Cue() if state.session.ended and "secret" not in prefixes_of(understood.line):
            return _cue_between_sessions(campaign, understood)
        case SetRoute():
            return _route_over_another(campaign, state, understood)
    return []


def _cue_between_sessions(campaign: Campaign, cue: Cue) -> list[Line]:
    """Return a warning of what the cue would do, followed by its steps."""
    cue_lines = campaign.state.preps[cue.cue]
    if _would_start_a_session(campaign, cue):
        warning = _("“{cue}” would start a session, and the players would see it.", cue=cue.cue)
    else:
        warning = _("No session is under way. “{cue}” would be played now.", cue=cue.cue)
    listed = []
    rehearsal = Rehearsal(campaign, campaign.state)
    for line in cue_lines:
        listed.append(Line(f"  {in_words(rehearsal.read(line)).gist}", QUIET))
        rehearsal.play(line)
    return [Line(warning, ALERT), *listed]


def _would_start_a_session(campaign: Campaign, cue: Cue) -> bool:
    """Play the cue in a transaction that is rolled back, and look at what happened."""
    first_new = campaign.story.length + 1
    with campaign.rehearsing():
        no_typed_line = ""
        play_cue(campaign, cue, no_typed_line, lowest_faces)
        events = [event for entry in campaign.story.entries(first_new) for event in entry.events]
    return any(isinstance(event, SessionStarted) for event in events)


def _route_over_another(campaign: Campaign, state: State, request: SetRoute) -> list[Line]:
    """Return a warning if that route would replace one between the same two places."""
    with suppress(Refusal):  # the line will be refused in the same way when it is played
        _request, events = decide(state, evolve(request, entry=campaign.next_entry), lowest_faces)
        for event in events:
            if isinstance(event, RouteReplaced):
                warning = Line(_("Two places have only one route between them."))
                return [warning, *lines_for(campaign.voice, event)]
    return []
