"""The steps of a salvage, from the damaged file to the new one.

The log is copied up to its first damage. What is left of each later operation, its trace, is then
played again in the copy.

An operation is one line that was typed: a line of play, a correction or an undo. The first one,
entry 0, creates the campaign.
"""

from collections.abc import Callable, Iterator
from pathlib import Path

from events.frame import CampaignStarted
from tracker import features
from tracker.engine import play
from tracker.engine.campaign.campaign import Campaign, real_time
from tracker.engine.campaign.remains import SoundStart, Trace, copying
from tracker.engine.campaign.upkeep import last_good_copy
from tracker.engine.request import Request
from tracker.games import RULESETS
from tracker.games.rulesets import beginning
from tracker.i18n import LANGUAGES, _, speaking
from tracker.refusal import Refusal
from tracker.salvage.account import Salvage
from tracker.salvage.reading import events_in, request_in
from tracker.salvage.replaying import Replayer


def salvage(path: Path, destination: Path, progress: Callable[[int, int], None]) -> Salvage:
    """Write all that can be recovered of a campaign to a new file."""
    features.load()
    with copying(path, destination, progress) as start:
        traces = start.traces
        remaining_traces = iter(traces)
        report = Salvage()
        if not start.is_begun:  # the damage begins at entry 0, so nothing could be copied
            _begin(start, next(remaining_traces, None), path)
        campaign = Campaign(start.new, progress, real_time)
        replayer = Replayer(campaign, report)
        report.language = campaign.state.language
        with speaking(report.language):
            for trace in remaining_traces:
                replayer.follow(trace)
        report.entries = campaign.story.length
        report.flagged = sorted(campaign.state.flagged)
        report.unrecorded = traces.unrecorded
        if not traces.end_is_known:
            # A lost entry's number may be higher than that of the last entry recovered.
            report.last_known = max([campaign.last.last_entry, *replayer.lost_after])
    return report


def _begin(start: SoundStart, first: Trace | None, path: Path) -> None:
    """Create the campaign anew, from what is left of its first operation."""
    events = _beginning_in(first) if first else None
    if events is None:
        raise Refusal(
            _("No campaign can be read in {path}: nothing in it names the game.", path=path),
            _("Check the path.") + f" {last_good_copy(path)}",
        )
    play.begin(start.new, events)


def _beginning_in(first: Trace) -> play.Beginning | None:
    """The events to give entry 0, or None if its trace names no game that we know.

    For one of our own games they are made anew, since the stored ones may be garbled.
    """
    events = events_in(first)
    started = None
    if events and isinstance(events[0], CampaignStarted):
        started = events[0]
    for game, language in _games_named(request_in(first), started):
        if game not in RULESETS or language not in LANGUAGES:
            continue
        usual = beginning(game, language)
        usual_start = usual[0]
        if started and started.ruleset.title != usual_start.ruleset.title:
            return (started, *events[1:])  # only the stored events hold a GM's own ruleset
        if _is_of_format_1(first):
            return (usual_start,)  # in format 1, a campaign began with no hours for meals or sleep
        return usual
    return None


def _games_named(
    request: Request | None, started: CampaignStarted | None
) -> Iterator[tuple[str, str]]:
    """The game and the language, which entry 0 has in its request and again in its first event."""
    if isinstance(request, play.StartCampaign):
        yield request.game, request.lang
    if started:
        yield started.ruleset.base, str(started.ruleset.settings.get("lang"))


def _is_of_format_1(first: Trace) -> bool:
    if not first.request:
        return False
    _name, version, _payload = first.request
    return version == 1
