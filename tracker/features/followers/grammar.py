"""Reading `follower`: the command for an NPC who travels with the party, such as a porter or mule.

A follower's capacity is the weight that they can carry. Their appetite, as in `eats 2`, is how many
units one point of a meal takes. A wave is several alike, made by one line.

A `@command` function reads the rest of a typed line, and returns what is asked for. Its `names` are
English then French. `also` has more spellings, and `tried` has words that only get a hint. A
`Reader` is a cursor on the line: `at` is its position, `sees` looks ahead, `expect` says what Tab
offers, and `roster` knows the characters' names. `bare` drops case and accents.
"""

from collections.abc import Mapping

from events.ruleset import Gauge
from replay.spelling import bare
from tracker import limits
from tracker.engine.request import Request, Who
from tracker.features.cast.grammar import WAVE, name_and_wave
from tracker.features.followers.rules import CreateFollower, LetGo, TakeOn
from tracker.features.sheets.creation import name_on_a_sheet, read_sheet
from tracker.features.sheets.fields import SheetNumber
from tracker.i18n import N_, _
from tracker.keywords import SPELLINGS
from tracker.language import names
from tracker.language.reader import Reader
from tracker.language.registry import command


@command(
    names="follower compagnon",
    section="sheets",
    summary=N_(
        "A porter, guide or beast who travels with the party, eats from its stock and carries it. "
        "Given an NPC, it makes them one, and `none` ends that."
    ),
    example=N_("follower Mule capacity 40 eats 0 drinks 3"),
    also="followers compagnons",
    tried="porter porters hire hireling mule horse beast porteur porteurs engage embauche cheval",
    label=N_("Add a follower"),
)
def follower(reader: Reader) -> Request:
    """Read `follower Mule capacity 40 eats 0`, for a new or known NPC; or `follower Mule none`."""
    meals = reader.state.ruleset.meals
    characters = reader.state.characters.values()
    reader.expect(lambda: (character.name for character in characters if not character.player))
    who = already_there(reader)
    if not who:
        name, wave = name_and_wave(reader, _("the follower's name"))
        traits, numbers, appetites = _sheet(reader, name, meals)
        return CreateFollower(name, traits, numbers, wave, appetites)
    if reader.keyword("none"):
        return LetGo(who)
    traits, numbers, appetites = _sheet(reader, reader.voice.name(who.ids[0]), meals)
    return TakeOn(who, traits, numbers, appetites)


def _sheet(
    reader: Reader, name: str, meals: Mapping[str, Gauge]
) -> tuple[dict[str, int], dict[str, int], dict[str, int]]:
    """Read the rest of the line. Return the traits, the numbers, and the appetites by gauge."""
    # Besides an NPC's usual numbers, the line may give an appetite for each meal: `eats 2`.
    extra_numbers = [SheetNumber(meal, highest=limits.APPETITE) for meal in meals]
    if not extra_numbers:  # a game with no meals has no appetites
        extra_numbers = [SheetNumber("capacity")]
    _name, traits, given = read_sheet(reader, name, player=False, more=extra_numbers)
    numbers = {key: value for key, value in given.items() if key not in meals}
    appetites = {gauge.key: given[meal] for meal, gauge in meals.items() if meal in given}
    return traits, numbers, appetites


def already_there(reader: Reader) -> Who | None:
    """Take the name of an existing character or group, if one comes next. Else take nothing.

    It must be the whole name, except before `none`. A known name with a count after it is not one:
    that makes a second wave.
    """
    start = reader.at
    typed_words = reader.up_to_colon().split()
    reader.at = start
    if len(typed_words) > 1 and bare(typed_words[-1]) in SPELLINGS["none"]:  # `follower mu none`
        return names.who(reader, until=lambda: reader.sees_keyword("none"))

    if not _at_a_whole_known_name(reader):
        return None
    who = names.one(reader)
    if reader.sees(WAVE):  # `follower Porter x3`
        reader.at = start
        return None
    return who


def _at_a_whole_known_name(reader: Reader) -> bool:
    """Does a known name come next, and not just as the start of a new one? It takes nothing.

    If there is a Mule, that is so for `Mule capacity 40`, but not for `Mule driver capacity 10`.
    """
    known = _known_spellings(reader)
    next_words = [*(phrase for phrase, _end in reader.phrases()), reader.peek()]
    if not any(bare(phrase) in known for phrase in next_words):
        return False
    start = reader.at
    whole_name = name_on_a_sheet(reader)
    reader.at = start
    return not whole_name or bare(whole_name) in known


def _known_spellings(reader: Reader) -> set[str]:
    """Return the whole names of the groups and of the characters who are there, less accents."""
    roster = reader.roster
    known = set(roster.known_as)  # the other names by which the players know some of them
    for spelling, name in roster.exact.items():
        if name in roster.groups or roster.sheet_of(spelling):
            known.add(spelling)
    return known
