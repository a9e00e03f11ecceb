"""Turning a ruleset into the events that begin a campaign of it.

A *ruleset* is a game's data, in TOML: its traits, settings and *gauges* (values that run low with
time, such as hunger). Some come with Veillée, and a GM may write their own. All build on
`survival`.

The whole ruleset, defaults included, is written into the campaign's log. So neither a later release
nor an edit of the file changes a campaign that has begun.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import attrs

from events.base import HOUR, Event
from events.calendar import CalendarSet
from events.frame import CampaignStarted
from events.importing import GaugesGiven
from events.ruleset import Gauge, Ruleset
from events.travel import RoutineSet
from replay.state import State
from tracker import features, limits, words
from tracker.engine.play import Beginning
from tracker.files import read_text
from tracker.games import FOLDERS, RULESETS
from tracker.games.importing.files.keys import Keys
from tracker.games.importing.files.ruleset_file import (
    additions,
    check_words_are_free,
    dice_of_file,
    keys_of,
    traits_of,
)
from tracker.games.importing.rules import Import, laid_over
from tracker.games.own.dice import BASE
from tracker.i18n import _
from tracker.language.reader import short
from tracker.refusal import Refusal

FIRST_MORNING = 8 * HOUR
_HERE = Path(__file__).parent


class _Loaded(NamedTuple):
    """A ruleset's file, once read."""

    ruleset: Ruleset  # the whole of it, with all that it builds on
    added: Import  # what this file itself gave, except that its routine includes the inherited one


def text_of(name: str) -> str:
    """Return the TOML of one of the rulesets that come with Veillée."""
    return (_HERE / RULESETS[name]).read_text(encoding="utf-8")


def beginning(system: str, language: str) -> Beginning:
    """Return a new campaign's first events. `system` names one of our rulesets, or else a file."""
    ruleset, added = _load(system)
    settings = ruleset.settings | {"lang": added.settings.get("lang", language)}
    started = CampaignStarted(attrs.evolve(ruleset, settings=settings), FIRST_MORNING)

    others: list[Event] = [
        RoutineSet(part, hours) for part, hours in added.routine.items() if hours
    ]
    if added.calendar:
        others.append(CalendarSet(added.calendar))
    standard = standard_gauges()
    # Record which gauges the file itself added or changed, as an `import` of it would.
    own_gauges = [gauge.key for gauge in added.gauges if gauge != standard.get(gauge.key)]
    if own_gauges:
        given = {key: added.given[key] for key in own_gauges}
        others.append(GaugesGiven(Path(system).name, given, dropped=()))
    return started, *others


def standard_gauges() -> dict[str, Gauge]:
    """Return the gauges that every campaign has, by key."""
    return {gauge.key: gauge for gauge in _load_ours(BASE).ruleset.gauges}


def blank_campaign(game: str) -> State:
    """Return the state of a campaign of that game in which nothing has been played."""
    started, *_others = beginning(game, "en")
    return State.initial(started)


def _load(system: str) -> _Loaded:
    if system.lower() in RULESETS:
        return _load_ours(system.lower())
    path = Path(system)
    if path.suffix or path.exists():
        return _load_the_gms(keys_of(path.name, read_text(path, limits.IMPORT_BYTES)))
    raise Refusal(
        _("There is no ruleset “{name}”.", name=short(system)),
        _("Give a file, or {names}.", names=words.choices(RULESETS)),
    )


@cache
def _load_ours(name: str) -> _Loaded:
    """Load a ruleset that comes with Veillée."""
    keys = keys_of(name, text_of(name))
    if name == BASE:
        empty = Ruleset(title="", base=BASE, settings={}, traits={}, tracks=(), gauges=())
        return _built_on(keys, empty, Import())
    base = _load_ours(BASE)
    return _built_on(keys, attrs.evolve(base.ruleset, base=keys.get("base", str)), base.added)


def _load_the_gms(keys: Keys) -> _Loaded:
    """Load a GM's own file, over whichever of ours its `base` key names."""
    features.load()  # so that we know every command, whose words a gauge may not take
    base = _load_ours(keys.choice("base", (BASE, *FOLDERS), default=BASE))
    # The title defaults to the file's name. `lang` is added so that the file may set it.
    under = attrs.evolve(
        base.ruleset, title=Path(keys.file).stem, settings=base.ruleset.settings | {"lang": "en"}
    )
    loaded = _built_on(keys, under, base.added)
    # Check the file's gauges against the words of a campaign that does not have them yet.
    without_its_gauges = attrs.evolve(loaded.ruleset, gauges=under.gauges)
    blank = State.initial(CampaignStarted(without_its_gauges, 0))
    check_words_are_free(keys, blank, loaded.added.gauges)
    return loaded


def _built_on(keys: Keys, under: Ruleset, earlier: Import) -> _Loaded:
    """Lay a file's keys over the ruleset `under` it, whose own file gave `earlier`.

    A file with a `[dice]` of its own keeps the data of the game that it builds on, such as its
    traits, but is no longer rolled by that game's code.
    """
    title = keys.name("title") if "title" in keys else under.title
    ruleset = attrs.evolve(under, title=title, traits=under.traits | traits_of(keys))
    if "dice" in keys:
        # `untrained` is a setting for a game's own code, which is no longer used.
        settings = {name: value for name, value in ruleset.settings.items() if name != "untrained"}
        dice = dice_of_file(keys.part("dice"))
        ruleset = attrs.evolve(
            ruleset, base=BASE, dice=dice, settings={"dilemme": "off"} | settings
        )
    added = additions(keys, ruleset, ruleset.traits)
    with_whole_routine = attrs.evolve(added, routine=earlier.routine | added.routine)
    return _Loaded(laid_over(ruleset, added), with_whole_routine)
