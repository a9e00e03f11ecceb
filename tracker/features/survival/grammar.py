"""Reading the commands that move a gauge, such as `eat all` and `morale itz -1`.

A gauge is a number such as hunger or morale. Each game's ruleset gives its own gauges and their
words, so these commands are made from the ruleset.

`reader.expect` notes what completion may offer. `roster.exact` holds the whole names of characters
and groups.
"""

from collections.abc import Iterator
from functools import partial

from events.ruleset import Gauge, Ruleset
from tracker.features.gear import naming
from tracker.features.gear.packs import known_thing
from tracker.features.survival import drafts
from tracker.features.survival.rules import Consume, ShiftGauge
from tracker.i18n import LANGUAGES, N_, _, language
from tracker.keywords import SPELLINGS
from tracker.language import amounts, names, one_name, terms
from tracker.language.reader import Reader
from tracker.language.registry import Command, ruleset_commands
from tracker.refusal import Refusal
from tracker.voice import local, verb_of

# By their English and French verbs. The button of any other meal has the ruleset's own verb.
_MEAL_LABELS = {("eat", "mange"): N_("Eat"), ("drink", "boit"): N_("Drink")}


@ruleset_commands
def gauge_commands(ruleset: Ruleset) -> Iterator[Command]:
    """Yield each gauge's commands: any verb of its own restores it, and its name moves it."""
    for gauge in ruleset.gauges:
        if gauge.verb:
            yield _meal_command(gauge)
        yield _shift_command(gauge)


def _meal_command(gauge: Gauge) -> Command:
    # The usual form in each language comes first, then all the forms that the ruleset gives.
    forms = [verb_of(gauge, tongue) for tongue in LANGUAGES]
    for forms_in_one_language in gauge.verb.values():
        forms += forms_in_one_language.split()
    return Command(
        names=" ".join(forms),
        section="survival",
        summary=N_("Restore {gauge}. Each point takes 1 from the {supply}, once stocked."),
        example=N_("{verb} all"),
        parse=partial(_read_meal, gauge),
        after_a_name=" ".join(forms),
        also="boire" if "boit" in forms else "",  # the French infinitive of `drink`
        label=_MEAL_LABELS.get((verb_of(gauge, "en"), verb_of(gauge, "fr")), ""),
        braces=partial(_words_of, gauge),
        declaration=partial(drafts.meal, gauge),
    )


def _shift_command(gauge: Gauge) -> Command:
    return Command(
        names=" ".join(gauge.word(tongue) for tongue in LANGUAGES),
        section="survival",
        summary=N_("Raise or lower {gauge}."),
        example=N_("{gauge} all -1"),
        parse=partial(_read_shift, gauge),
        braces=partial(_words_of, gauge),
        declaration=partial(drafts.shift, gauge),
    )


def _words_of(gauge: Gauge) -> dict[str, str]:
    """Return the words that fill `{gauge}`, `{verb}` and `{supply}` in a summary or an example."""
    return {
        "gauge": gauge.word(language()),
        "verb": verb_of(gauge) if gauge.verb else "",
        "supply": local(gauge.supply) if gauge.supply else "",
    }


def _read_meal(gauge: Gauge, reader: Reader) -> Consume:
    """Read `eat all`, `eat itz 2`, `eat all free`, `eat all 2 rations` or `eat all meat 2`."""
    who = names.who(reader, until=lambda: _at_food(reader))
    held = naming.within_reach(reader.state, who.ids)
    amount = _points(reader)
    # `free` is a keyword, unless the party has a thing of that name.
    is_free = bool(reader.sees_keyword("free")) and not known_thing(reader.state, reader.peek())
    if is_free:
        reader.keyword("free")
        thing = ""
    else:
        thing = _food(reader, held)
    if amount is None:
        # The amount may also follow the food.
        amount = _points(reader)
    if amount is None:
        amount = 1
    return Consume(who, gauge.key, amount=amount, thing=thing, is_free=is_free)


def _food(reader: Reader, held: list[str]) -> str:
    """Take the name of what is eaten, if there is one. An unknown thing needs `force`."""
    reader.expect(lambda: map(reader.voice.supply, held))
    thing = "" if reader.done else naming.thing(reader, held)
    if thing and not known_thing(reader.state, thing) and "force" not in reader.prefixes:
        # The hint is about the things that they hold or, with none, is the command's example.
        hint = terms.way_out(thing, list(map(reader.voice.supply, held))) if held else reader.form
        raise Refusal(_("There is no “{text}” yet.", text=thing), hint, forceable=True)
    return thing


def _points(reader: Reader) -> int | None:
    """Take an amount, in figures or in words, if one comes next."""
    if amounts.at_amount(reader) or amounts.in_words(reader):
        return amounts.amount(reader, _("an amount"))
    return None


def _at_food(reader: Reader) -> bool:
    """Have the names of those who eat ended?

    A character's whole name wins over a thing, and a thing over a name cut short.
    """
    if reader.done or reader.after_comma or reader.sees_keyword("and", "except"):
        return False  # `eat itz and yao`
    word = reader.bare_word
    is_a_whole_name = word in reader.roster.exact
    says_what_is_eaten = word in SPELLINGS["free"] or known_thing(reader.state, reader.peek())
    if says_what_is_eaten and not is_a_whole_name:
        return True  # `eat itz rations`, or `eat itz free`
    is_one_more_name = one_name.at_name(reader) or word == "&"  # `eat itz yao`
    return not is_one_more_name


def _read_shift(gauge: Gauge, reader: Reader) -> ShiftGauge:
    """Read `morale all -1`."""
    who, amount = names.with_amount(reader, lambda: amounts.change(reader, _("a number of points")))
    return ShiftGauge(who, gauge.key, amount)
