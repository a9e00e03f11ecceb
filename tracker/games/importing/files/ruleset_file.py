"""Reading a ruleset's TOML file, over the ruleset that it builds on.

A ruleset is a game's data. Its *traits* are the characteristics on a sheet. A *gauge* is a value
that runs low with time, such as hunger. A *track* is a kind of hit points. The *routine* is the
hours at which the party eats and sleeps. A key that the file leaves out keeps its earlier value.

`Keys` wraps one table of the parsed file. Each of its readers checks a value and refuses a bad one:
`part` reads a table, `parts` a list of tables, and `wrong` builds a refusal.

`bare` drops case and accents.
"""

import re
import tomllib
from collections.abc import Collection, Iterable, Sequence
from typing import get_args

import attrs

from events.base import DAY
from events.ruleset import DiceRule, Gauge, NamedMargin, Names, Nature, Ruleset, Score, Track
from replay.spelling import bare
from replay.state import State
from tracker import limits, words
from tracker.features.frame.settings import CHOICES
from tracker.features.sheets.fields import FIELDS
from tracker.features.vigueur.rules import MAIN
from tracker.features.wounds.condition_grammar import NATURES
from tracker.games.importing.files.calendar_file import calendar_of
from tracker.games.importing.files.keys import Keys, mistake
from tracker.games.importing.files.table_rows import in_row
from tracker.games.importing.rules import Import, laid_over
from tracker.i18n import LANGUAGES, _
from tracker.keywords import SPELLINGS
from tracker.language.registry import COMMANDS
from tracker.text import clean
from tracker.voice import is_a_term

_PARTS = "title base settings traits vigueur mental gauges dice calendar routine"
# Words that a typed line already uses, and that a gauge therefore can't be called.
_RESERVED = ("healing", "all", "except", "none", "and", "state", "load", "wounds", "conditions")
SCORES: tuple[Score, ...] = get_args(Score)
MOST_DOTS = 100  # in one line, to limit the parts of a dotted key such as `a.b.c`
_LONG_NUMBER = re.compile(r"[0-9A-Fa-f_]{200}")
# A letter, then up to 39 letters, digits, apostrophes or hyphens.
_ONE_WORD = re.compile(r"[^\W\d][\w'-]{0,39}")


def keys_of(file: str, text: str) -> Keys:
    """Parse a ruleset's text, and refuse any top-level key that a ruleset does not have.

    The parser's memory grows with the square of a dotted key's parts, so those are counted first.
    """
    if len(text) > limits.RULESET_LENGTH:
        raise mistake(file, "", _("at most {n} characters", n=limits.RULESET_LENGTH))
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > MOST_DOTS and not line.lstrip().startswith("#"):
            raise in_row(file, "", number, _("at most {n} dots in a line", n=MOST_DOTS))
        if _LONG_NUMBER.search(line):
            raise in_row(file, "", number, _("a shorter number"))
    try:
        keys = Keys(file, "", tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        expected = _("valid TOML, with straight quotes round a text or an accented key")
        raise mistake(file, "", words.annotated(expected, short_reason(error))) from None
    keys.check_no_other(*_PARTS.split())
    return keys


def short_reason(error: Exception) -> str:
    """Return a parser's own message, cut short enough to show."""
    return clean(str(error))[:120]


def additions(keys: Keys, ruleset: Ruleset, traits: Collection[str]) -> Import:
    """Read all that a campaign under way can take too: everything but the traits and the dice."""
    written = keys.part("gauges")
    if len(written.values) > limits.GAUGES:
        raise keys.wrong("gauges", _("a list of at most {n}", n=limits.GAUGES))
    gauges = []
    given = {}  # for each gauge, the keys that the file writes for it, such as "range"
    for key in written:
        gauge = _gauge(written, key, ruleset)
        gauges.append(gauge)
        given[gauge.key] = tuple(written.part(key))
    tracks = [
        _track(keys.part(key), key, ruleset, traits) for key in (MAIN, "mental") if key in keys
    ]
    added = Import(gauges=tuple(gauges), tracks=tuple(tracks), given=given)
    whole = laid_over(ruleset, added)
    if len(whole.gauges) > limits.GAUGES:
        room = limits.GAUGES - len(ruleset.gauges)
        raise keys.wrong("gauges", _("a list of at most {n}", n=room))
    calendar = calendar_of(keys.part("calendar")) if "calendar" in keys else None
    settings = _settings(keys.part("settings"), whole)
    routine = _routine(keys.part("routine"), whole)
    return attrs.evolve(added, settings=settings, routine=routine, calendar=calendar)


def traits_of(keys: Keys) -> dict[str, Nature]:
    """Read `[traits]`: each one's name, and the kind of roll that it makes, such as "physical"."""
    written = keys.part("traits")
    if len(written.values) > limits.DICE:
        raise keys.wrong("traits", _("a list of at most {n}", n=limits.DICE))
    return {written.as_name(name, name): written.choice(name, NATURES) for name in written}


def _names(keys: Keys, key: str, earlier: Names, fallback: str = "") -> Names:
    """Read one name for every language, `"Cold"`, or a name by language, `{fr = "Froid"}`.

    Where no English name is given, it is the `earlier` one, or else `fallback`.
    """
    if key not in keys:
        keys.maybe(key, str)  # so that it is suggested for a key that is misspelt
        if earlier:
            return earlier
        return {"en": fallback} if fallback else {}
    if isinstance(keys.values[key], str):
        return {"en": keys.name(key)}
    written = keys.part(key)
    written.check_no_other(*LANGUAGES)
    given = {language: written.name(language) for language in LANGUAGES if language in written}
    if not given and not fallback:
        raise written.wrong("en", _("some text"))
    default_english = fallback or next(iter(given.values()))
    return {"en": default_english} | earlier | given


def new_gauge(key: str) -> Gauge:
    """Return a gauge with every default."""
    return Gauge(key, names={}, lowest=-4, highest=2, start=2)


def _gauge(gauges: Keys, key: str, ruleset: Ruleset) -> Gauge:
    """Read `[gauges.KEY]`, over the ruleset's gauge of that key if it has one."""
    keys = gauges.part(key)
    if not _ONE_WORD.fullmatch(key):
        raise gauges.wrong(key, _("a key of one word"))
    earlier = _gauge_called(key, ruleset)
    lowest, highest = _range(keys, earlier)
    default_start = highest if "range" in keys else earlier.start
    start = keys.number("start", lowest, highest, default_start)
    every = keys.minutes("every") if "every" in keys else earlier.every
    sleep = keys.minutes("sleep") if "sleep" in keys else earlier.sleep
    penalises = _penalised_rolls(keys, earlier)
    if penalises and lowest >= 0:
        raise keys.wrong("range", _("one that goes below 0, since only then does it penalise"))
    verb = _names(keys, "verb", earlier.verb)
    supply = _names(keys, "supply", earlier.supply)
    names = _names(keys, "names", earlier.names, fallback=earlier.key)
    # This refuses any key that was not read above. These two may not have been, but are known.
    keys.check_no_other("every", "sleep")
    verb_words = " ".join(verb.values()).split()
    lacks_a_verb = supply and not verb  # a supply is consumed by typing a verb, such as `eat`
    if lacks_a_verb or not all(_ONE_WORD.fullmatch(word) for word in verb_words):
        raise keys.wrong("verb", _("the word that restores it"))
    return Gauge(
        key=earlier.key,
        names=names,
        lowest=lowest,
        highest=highest,
        start=start,
        every=every,
        sleep=sleep,
        penalises=penalises,
        verb=verb,
        supply=supply,
    )


def _gauge_called(key: str, ruleset: Ruleset) -> Gauge:
    """Return the ruleset's gauge of that key, or else a new one."""
    for gauge in ruleset.gauges:
        if bare(gauge.key) == bare(key):
            return gauge
    return new_gauge(key)


def _range(keys: Keys, earlier: Gauge) -> tuple[int, int]:
    """Read a gauge's lowest and highest values: `range = [-4, 2]`."""
    ends = keys.listed("range", most=2)
    lowest, highest = earlier.lowest, earlier.highest
    if "range" in keys:
        # The items of a list are read by their positions, "1" and "2".
        lowest = ends.number("1", -limits.NUMBER, limits.NUMBER)
        highest = ends.number("2", -limits.NUMBER, limits.NUMBER)
    if lowest >= highest:
        raise keys.wrong("range", _("the lowest value, then a higher one"))
    return lowest, highest


def _penalised_rolls(keys: Keys, earlier: Gauge) -> tuple[Nature, ...]:
    """Read the kinds of roll that suffer while a gauge is below 0."""
    kinds = keys.listed("penalises")
    if "penalises" not in keys:
        return earlier.penalises
    return tuple(kinds.choice(position, NATURES) for position in kinds)


def _track(keys: Keys, key: str, ruleset: Ruleset, traits: Collection[str]) -> Track:
    """Read a kind of hit points. Its `maximum` is a `base`, and a weight for each trait."""
    tracks = {track.key: track for track in ruleset.tracks}
    earlier = tracks.get(key, Track(key, names={}))
    names = _names(keys, "names", earlier.names, fallback=key.capitalize())
    weights = keys.part("maximum")
    keys.check_no_other()
    weights.check_no_other("base", *traits)
    maximum = earlier.maximum
    if "maximum" in keys:
        maximum = {name: weights.number(name, -1_000, 1_000) for name in weights}
    return Track(key, names, maximum, optional=key != MAIN)


def _settings(keys: Keys, ruleset: Ruleset) -> dict[str, int | str]:
    """Read `[settings]`. Each is a choice or a length of time, and a gauge's period may be "off".

    Only Veillée's own rulesets may bring in new settings. A GM's file only changes their values.
    """
    # Veillée's own files set no `lang`. It is added to the ruleset before a GM's file is read.
    is_the_gms_file = "survival" in ruleset.settings and "lang" in ruleset.settings
    if is_the_gms_file:
        keys.check_no_other(*ruleset.settings)
    gauge_keys = {gauge.key for gauge in ruleset.gauges}
    settings: dict[str, int | str] = {}
    for name in keys:
        if name in CHOICES:
            settings[name] = keys.choice(name, CHOICES[name])
        elif name in gauge_keys and keys.values[name] == "off":
            settings[name] = "off"
        else:
            settings[name] = keys.minutes(name)
    return settings


def _routine(keys: Keys, ruleset: Ruleset) -> dict[str, tuple[int, ...]]:
    """Read `[routine]`: the minutes of the day for each meal, and the two that bound sleep."""
    keys.check_no_other(*ruleset.meals, "sleep")
    routine = {}
    for part in keys:
        written = keys.listed(part, limits.MEALS_A_DAY)
        hours = tuple(written.minutes(position, shortest=0) % DAY for position in written)
        if part == "sleep":  # `["22h", "6h"]` in that order, or `[]` for no sleep
            is_from_and_to = len(hours) == 2 and hours[0] != hours[1]
            if hours and not is_from_and_to:
                raise keys.wrong(part, _("two hours: from, and to"))
            routine[part] = hours
        else:
            routine[part] = tuple(sorted(set(hours)))
    return routine


def dice_of_file(keys: Keys) -> DiceRule:
    """Read `[dice]`, which says how a game that has no code of its own rolls."""
    sides = keys.number("sides", 2, limits.OWN_SIDES)
    count = keys.number("count", 1, limits.DICE) if "count" in keys else None
    score = keys.choice("score", SCORES, default=SCORES[0])
    success_from = keys.number("success_from", 1, sides) if score == "successes" else 0
    if count is None and "traits" in keys:
        raise keys.wrong("count", _("a number of dice, since `traits` is given"))
    # A trait is either added to the dice, or is the number that they must roll under.
    under = keys.choice("traits", ("add", "under"), default="add") == "under"
    target = None
    if "target" in keys and not under:
        target = keys.number("target", -limits.NUMBER, limits.NUMBER)
    most_dice = count or limits.DICE
    succeeds, fails = _certain_scores(keys, highest=sides * most_dice)
    degrees = _degrees(keys)
    keys.check_no_other("count")  # that key is known, though it was read only if it is there
    return DiceRule(
        sides=sides,
        count=count,
        score=score,
        success_from=success_from,
        under=under,
        target=target,
        always_succeeds=succeeds,
        always_fails=fails,
        degrees=degrees,
    )


def _certain_scores(keys: Keys, highest: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Read the scores that always succeed, and those that always fail."""
    succeeding = keys.listed("always_succeeds")
    failing = keys.listed("always_fails")
    succeeds = tuple(succeeding.number(position, 0, highest) for position in succeeding)
    fails = tuple(failing.number(position, 0, highest) for position in failing)
    if set(succeeds) & set(fails):
        raise keys.wrong("always_fails", _("no score that always succeeds"))
    return succeeds, fails


def _degrees(keys: Keys) -> tuple[NamedMargin, ...]:
    """Read the names for a success by so many points, the smallest margin first."""
    degrees = []
    for degree in keys.parts("degrees", most=20):
        degrees.append(NamedMargin(degree.name("name"), degree.number("margin", 0, limits.NUMBER)))
        degree.check_no_other()
    return tuple(sorted(degrees, key=lambda degree: degree.margin))


def check_words_are_free(keys: Keys, state: State, gauges: Sequence[Gauge]) -> None:
    """Refuse a gauge whose name or verb already means something in a typed line.

    `state` is a campaign of the ruleset that these gauges are added to.
    """
    taken = _words_with_a_meaning(state)
    by_key = {gauge.key: gauge for gauge in (*state.ruleset.gauges, *gauges)}
    for gauge in by_key.values():
        names = _words_of([gauge.key, *map(gauge.word, LANGUAGES)])
        verbs = _words_of(gauge.verb.values())
        if clashes := _clashing_words(gauge.key, names, verbs, taken):
            word = min(clashes)
            expected = _("another word than “{word}”, which already has a meaning", word=word)
            key = f"{gauge.key}.verb" if clashes & verbs else gauge.key
            raise keys.part("gauges").wrong(key, expected)
        taken |= names | verbs


def _clashing_words(key: str, names: set[str], verbs: set[str], taken: set[str]) -> set[str]:
    """Return the words of the gauge with that key that would have two meanings, if any."""
    if already_taken := (names | verbs) & taken:
        return already_taken
    if both_name_and_verb := names & verbs:
        return both_name_and_verb
    return {key} if is_a_term(key) else set()  # Veillée has a word of its own for that key


def _words_with_a_meaning(state: State) -> set[str]:
    """Return the words of that campaign's commands, sheets and settings, in every language."""
    taken: set[str] = set()
    for command in COMMANDS.values():
        if command.available(state):
            taken |= _words_of([command.names, command.after_a_name])
    for key in (*FIELDS, *CHOICES, MAIN, *_RESERVED):
        if key != "lore":  # only one game has it, and there the `lore` command takes the word
            taken.update(SPELLINGS.get(key, [key]))
    return taken


def _words_of(texts: Iterable[str]) -> set[str]:
    return set(bare(" ".join(texts)).split())
