"""A ruleset, as the events that begin a campaign of it.

All its defaults are written into the log, so that neither a later release nor the file changes it.
"""

from functools import cache
from pathlib import Path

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


def text_of(name: str) -> str:
    """One of the rulesets that come with Veillée."""
    return (_HERE / RULESETS[name]).read_text(encoding="utf-8")


def beginning(system: str, language: str) -> Beginning:
    """`system` is the name of one of those, or else a file."""
    if system.lower() in RULESETS:
        ruleset, added = _ours(system.lower())
    elif Path(system).suffix or Path(system).exists():
        ruleset, added = _theirs(
            keys_of(Path(system).name, read_text(Path(system), limits.IMPORT_BYTES))
        )
    else:
        raise Refusal(
            _("There is no ruleset “{name}”.", name=short(system)),
            _("Give a file, or {names}.", names=words.choices(RULESETS)),
        )
    ruleset = attrs.evolve(
        ruleset, settings=ruleset.settings | {"lang": added.settings.get("lang", language)}
    )
    others: list[Event] = [RoutineSet(part, at) for part, at in added.routine.items() if at]
    others += [CalendarSet(added.calendar)] if added.calendar else []
    standard = standard_gauges()
    own = {g.key: added.given[g.key] for g in added.gauges if g != standard.get(g.key)}
    others += [GaugesGiven(Path(system).name, own, ())] if own else []
    return CampaignStarted(ruleset, FIRST_MORNING), *others


def standard_gauges() -> dict[str, Gauge]:
    """Those that every campaign has."""
    return {gauge.key: gauge for gauge in _ours(BASE)[0].gauges}


def blank_campaign(game: str) -> State:
    return State.initial(beginning(game, "en")[0])


@cache
def _ours(name: str) -> tuple[Ruleset, Import]:
    keys = keys_of(name, text_of(name))
    if name == BASE:
        return _built(keys, Ruleset("", BASE, {}, {}, (), ()), Import())
    ruleset, added = _ours(BASE)
    return _built(keys, attrs.evolve(ruleset, base=keys.get("base", str)), added)


def _theirs(keys: Keys) -> tuple[Ruleset, Import]:
    features.load()
    under, earlier = _ours(keys.choice("base", (BASE, *FOLDERS), BASE))
    under = attrs.evolve(
        under, title=Path(keys.file).stem, settings=under.settings | {"lang": "en"}
    )
    ruleset, added = _built(keys, under, earlier)
    blank = State.initial(CampaignStarted(attrs.evolve(ruleset, gauges=under.gauges), 0))
    check_words_are_free(keys, blank, added.gauges)
    return ruleset, added


def _built(keys: Keys, under: Ruleset, earlier: Import) -> tuple[Ruleset, Import]:
    """With dice of its own, it keeps its base's data, and none of its code."""
    title = keys.name("title") if "title" in keys.values else under.title
    ruleset = attrs.evolve(under, title=title, traits=under.traits | traits_of(keys))
    if "dice" in keys.values:
        settings = {name: value for name, value in ruleset.settings.items() if name != "untrained"}
        dice = dice_of_file(keys.part("dice"))
        ruleset = attrs.evolve(
            ruleset, base=BASE, dice=dice, settings={"dilemme": "off"} | settings
        )
    added = additions(keys, ruleset, ruleset.traits)
    return laid_over(ruleset, added), attrs.evolve(added, routine=earlier.routine | added.routine)
