"""Gathering the data of a session's charts, while the session is read. `charts.py` draws them.

What is plotted is each player character's meters (hit points, and gauges such as hunger), and the
supplies of each band. A band is the party or, if that has split, one part of it.

An entry is one line that was played. A `Mark` is a point in the session: a game minute, and how
many entries have been read (`seen`). An Effort is a second try at a roll, which may undo a blow.
"""

from collections import defaultdict
from itertools import groupby
from operator import attrgetter

from events.bands import BandsJoined, BandSplit
from events.base import CharacterEvent, Event
from events.followers import FollowerSet
from events.gear import HoldingChanged
from events.ids import BandId, CharacterId, Id
from events.rolls import Rolled
from events.routes import Refilled
from events.supplies import SupplyUsed
from events.survival import GaugeMoved, MealTaken, Stocked
from events.vigueur import ImpactTaken, VigueurRegained
from replay.state import Character, State
from tracker import words
from tracker.features.survival.telling import held_by_the_party, is_a_supply
from tracker.i18n import _
from tracker.recap.charts import WIDTH
from tracker.recap.model import Chart, Mark, Point, Series
from tracker.recap.reading import Reading
from tracker.views import cards
from tracker.views.panels import Meter

SUPPLIES = 8  # the most that a band's chart shows
# A very long journey gives more points than a chart can show. Each time that a series has grown by
# THIN_EVERY points, its time is cut into SLIVERS, and only a few points of each are kept.
THIN_EVERY = 16 * WIDTH
SLIVERS = 4 * WIDTH


class Plotter:
    """Notes each change of a meter or a supply. Call `watch` for each event, `settle` per entry.

    Hunger, meals and the like are noted at their own minute. All else is noted once its entry is
    over, so that a thing on its way from the stock to a pack makes no dip.
    """

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._state = reading.state  # which the reading keeps up to date, in place
        self.restart()

    def restart(self) -> None:
        """Forget all that was noted, and start every series from its present value."""
        self._start = self._reading.mark
        # For each character and each band: the points of each meter or supply, by its key.
        self._points: dict[Id, dict[str, list[Point]]] = defaultdict(dict)
        self._characters: dict[CharacterId, Character] = {}  # kept even if they are dismissed
        self._band_names = {band.id: band.name for band in self._state.bands}  # kept likewise
        self._members = self._members_by_band()
        # For each blow, by its roll and its victim: the `seen` of the entry that dealt it.
        self._blows: dict[tuple[int, int], int] = {}
        self._begin_entry()

        for character in self._state.players:
            self._plot_character(character, self._start)
        for band in self._state.bands:
            # `seen_from` gives the same state, but with this band as "the party".
            band_state = self._state.seen_from(band.id)
            for thing in band_state.things:
                self._note(band.id, thing, held_by_the_party(band_state, thing), self._start)

    def _begin_entry(self) -> None:
        # What the current entry may have changed. Each dict serves as a set that keeps its order.
        self._touched_characters: dict[CharacterId, None] = {}
        self._touched_things: dict[str, None] = {}
        self._rerolled: int | None = None  # the roll that this entry tries again, by an Effort

    def _members_by_band(self) -> list[list[CharacterId]]:
        """List each band's characters and followers (`fed`), whose packs count as its supplies."""
        return [
            [member.id for member in self._state.seen_from(band.id).fed]
            for band in self._state.bands
        ]

    def watch(self, event: Event) -> None:
        """Take in an event that has just been applied to the state."""
        if isinstance(event, GaugeMoved):
            mark = Mark(event.at, self._reading.seen)
            self._note(event.who, event.gauge, event.after, mark)
            # A meal moves a gauge, and also uses up some of a supply, if that has been stocked.
            if isinstance(event, MealTaken) and event.supply:
                self._plot_supply(self._state, event.supply, mark)
            return
        if isinstance(event, CharacterEvent):
            self._touched_characters[event.who] = None
        match event:
            # These two carry their own minute, which may be in the middle of a journey.
            case SupplyUsed() | Refilled():
                self._plot_supply(self._state, event.supply, Mark(event.at, self._reading.seen))
            # The next three cases only list the things that `settle` is to count again.
            case BandSplit() | BandsJoined():  # any supply may have changed bands
                self._touched_things |= dict.fromkeys(self._state.things)
            case Stocked(supply=thing) | HoldingChanged(thing=thing):
                self._touched_things[thing] = None
            case FollowerSet():  # what a follower carries counts among the band's supplies
                self._touched_things |= dict.fromkeys(event.items)
            # The last three match an Effort with the blow that it undoes, by their roll's number.
            case Rolled(effort=int()):  # `effort` is the id of who makes one, and otherwise None
                self._rerolled = event.roll
            case ImpactTaken(roll=int(roll)):
                self._blows[roll, event.who] = self._reading.seen
            case VigueurRegained(by_effort=True):
                self._redraw_without_the_blow(event)

    def _redraw_without_the_blow(self, regained: VigueurRegained) -> None:
        """Redraw hit points as if a blow had never landed: an Effort has undone its roll.

        Say that the series is 10, then 6 after the blow, then 5 after another. If the Effort gives
        those 4 points back, the series becomes 10, then 9.
        """
        who = regained.who
        if self._rerolled is None:
            return
        struck_at = self._blows.pop((self._rerolled, who), None)
        if struck_at is None or not self._state.is_player(who):
            return
        track = regained.track  # which kind of hit points, such as "vigueur"
        maximum = self._state.characters[who].numbers[f"{track}_max"]
        given_back = regained.after - regained.before
        points = self._points[who][track]
        # Cut the series back to its starting point, and note each later point again. `_note` skips
        # a point that no longer changes the value, so the blow's own point may disappear.
        changes = points[1:]
        del points[1:]
        for mark, value in changes:
            is_since_the_blow = mark.seen >= struck_at
            if is_since_the_blow:
                raised = min(maximum, value + given_back)
                value = max(value, raised)  # a value above today's maximum stays as it was
            self._note(who, track, value, mark)

    def settle(self) -> None:
        """Note the values of whatever the entry that has just ended may have changed."""
        state = self._state
        mark = self._reading.mark
        for who in self._touched_characters:
            if state.is_player(who):
                self._plot_character(state.characters[who], mark)

        if self._touched_characters:
            members = self._members_by_band()
            if members != self._members:  # someone came or went, with all that they carry
                self._members = members
                for band in state.bands:
                    self._touched_things |= dict.fromkeys(self._points[band.id])

        if self._touched_things:
            self._plot_touched_things(mark)
        self._begin_entry()

    def _plot_touched_things(self, mark: Mark) -> None:
        """Note each band's amount of every thing that the entry may have changed.

        A band that has joined another no longer exists, so all its series drop to 0.
        """
        state = self._state
        for band in state.bands:
            self._band_names[band.id] = band.name
            for thing in self._touched_things:
                self._plot_supply(state.seen_from(band.id), thing, mark)
        for gone in self._band_names.keys() - {band.id for band in state.bands}:
            for thing in self._points[gone]:
                self._note(gone, thing, 0, mark)

    def _plot_supply(self, state: State, thing: str, mark: Mark) -> None:
        """Note how much of a thing the state's band has, in its stock and its packs together.

        That agrees with the story, which says that a supply runs out only when nobody has any.
        """
        band = state.band.id
        if thing not in self._points[band]:
            # The band had none of this thing until now, so its series starts from 0. The main band
            # was there from the session's start. Another may have just split off, so it starts now.
            is_the_main_band = state.followed == 0  # `state.band` is the first of `state.bands`
            self._points[band][thing] = [Point(self._start if is_the_main_band else mark, 0)]
        self._note(band, thing, held_by_the_party(state, thing), mark)

    def _plot_character(self, character: Character, mark: Mark) -> None:
        self._characters[character.id] = character
        for key, value in (character.numbers | character.gauges).items():
            self._note(character.id, key, value, mark)

    def _note(self, owner: Id, key: str, value: int, mark: Mark) -> None:
        """Add a point to one series of a character or a band, if its value has changed."""
        points = self._points[owner].setdefault(key, [])
        if points and points[-1].value == value:
            return
        points.append(Point(mark, value))
        # Points that are all at one minute have no span of time to cut into slivers.
        if len(points) % THIN_EVERY == 0 and mark.clock > points[0].mark.clock:
            points[:] = _thinned(points)

    def charts(self) -> list[Chart]:
        """Return a chart for each character and each band, of whatever changed for them."""
        charts = [self._character_chart(character) for character in self._characters.values()]
        charts += [self._supplies_chart(band, name) for band, name in self._band_names.items()]
        return [chart for chart in charts if chart.series]

    def _character_chart(self, character: Character) -> Chart:
        voice = self._reading.voice
        title = words.annotated(voice.name(character.id), *cards.states(voice, character))
        series = []
        for meter in cards.every_meter(voice, character):
            points = self._points[character.id][meter.key]
            if len(points) > 1:
                series.append(Series(meter, points))
        return Chart(title, series)

    def _supplies_chart(self, band: BandId, name: str) -> Chart:
        voice = self._reading.voice
        state = self._state.seen_from(band)
        points = self._points[band]
        changed = [key for key in points if len(points[key]) > 1 and is_a_supply(state, key)]
        changed.sort(key=lambda key: key not in state.ruleset.staples)  # the game's staples first

        series = []
        for key in changed[:SUPPLIES]:
            # A meter must have a range, but a supply has no maximum. So 0 to 1 stands in for one,
            # and `charts.py` widens that range to fit the highest point of the series.
            left = points[key][-1].value
            meter = Meter(key, voice.supply(key), value=left, lowest=0, highest=1, is_gauge=False)
            series.append(Series(meter, points[key]))

        if not name and len(self._band_names) > 1:
            name = _("Main band")
        return Chart(words.annotated(_("Supplies"), name), series)


def _thinned(points: list[Point]) -> list[Point]:
    """Keep the first point and, of each sliver of the time so far, its extremes and its last."""
    start = points[0].mark.clock
    span = points[-1].mark.clock - start

    def sliver_of(point: Point) -> int:
        return (point.mark.clock - start) * SLIVERS // span

    kept = [points[0]]
    for _sliver, its_points in groupby(points[1:], key=sliver_of):
        *others, last = its_points
        if others:
            kept.append(min(others, key=attrgetter("value")))
            kept.append(max(others, key=attrgetter("value")))
        kept.append(last)
    return kept
