"""How the commands that only look are typed: `status`, `log`, `why`, `help` and the like.

None of them changes the campaign. `reader.expect` says what Tab may complete at that point, and
`showing(function, …)` is the action of calling that function for the answer.

A `@command` function reads the rest of a typed line, and returns what is asked for. Its `names` are
English then French. `tried` has words that only get a hint, and `is_listed=False` is for one that
has its own place on the screen. A `Reader` is a cursor on the line: `at` is its position, `sees`
looks ahead, `takes` moves past a match, `filler` skips one of some little words, and `roster` knows
the characters' names. `same` finds the name that differs only by case or accents, and `fitting`
lists the names that a shortened one may mean.
"""

import re

from attrs import frozen

from events.ids import CharacterId
from replay.state import Character, State
from tracker import words
from tracker.features.gear import naming
from tracker.features.gear.packs import known_thing
from tracker.features.looking.help import show_help
from tracker.features.looking.wording import (
    Quit,
    ShowSheet,
    show_at,
    show_log,
    show_notices,
    show_saved,
    show_status,
)
from tracker.features.past.grammar import story_name
from tracker.features.sheets.fields import field_or_trait, fields_of
from tracker.i18n import N_, _
from tracker.keywords import SPELLINGS
from tracker.language import hints, names, one_name
from tracker.language.actions import Look, showing
from tracker.language.dispatch import read_command
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.refusal import Refusal
from tracker.text import fitting, same
from tracker.views.panels import item_ahead


@frozen
class Why(Look):
    """The question of how a value came to be what it is. `why.py` answers it."""

    who: CharacterId | None  # None for a value that is on no sheet, such as a supply
    value: str  # a keyword such as "hunger", or a panel and a key such as "items:rope"
    everything: bool  # back to the beginning, and not only the latest changes


@command(
    names="status bilan",
    section="looking",
    summary=N_("The party and the scene on one screen, or in `full`; or whole sheets."),
    example=N_("status itz"),
    tried="show stats party statut montre etat groupe see voir time heure food",
    is_listed=False,
)
def status(reader: Reader) -> Look:
    """Read `status`, `status full`, or `status` and names. One name may be of someone dismissed."""
    reader.expect(lambda: (character.name for character in reader.state.characters.values()))
    is_a_name = reader.bare_word in reader.roster.exact
    if not is_a_name and reader.keyword("full"):
        return showing(show_status, (), full=True)
    if gone := one_name.dismissed(reader):
        return showing(show_status, (gone,))
    return showing(show_status, () if reader.done else names.who(reader).ids)


@command(
    names="sheet fiche",
    section="looking",
    summary=N_("That sheet as its player knows it."),
    example=N_("sheet itz"),
)
def sheet(reader: Reader) -> ShowSheet:
    reader.filler("de du of")
    return ShowSheet(one_name.dismissed(reader) or names.character(reader).id)


@command(
    names="at à",
    section="looking",
    summary=N_("The state just after entry N."),
    example=N_("at 4"),
    is_listed=False,
    label=N_("Look back"),
)
def at(reader: Reader) -> Look:
    """Read `at 8`, or `at 8+2` for the story as it was two typed lines after entry 8."""
    entry, lines_later = story_name(reader)
    return showing(show_at, entry, lines_later)


@command(
    names="log journal",
    section="looking",
    summary=N_(
        "The latest entries, or those that match: by name, command, typed text or #N, "
        "or a mark such as `secret` or `undone`."
    ),
    example=N_("log itz wound"),
    tried="history search find historique cherche",
    is_listed=False,
)
def log(reader: Reader) -> Look:
    reader.expect(lambda: (character.name for character in reader.state.characters.values()))
    return showing(show_log, reader.rest())


def values_of(state: State) -> list[str]:
    """List the keywords for what `why` can explain on any sheet."""
    return [*fields_of(state), "state", "wounds", "light", "serious", "conditions", "load"]


@command(
    names="why pourquoi",
    section="looking",
    summary=N_("The entries that brought a value to where it is."),
    example=N_("why itz hunger"),
)
def why(reader: Reader) -> Why:
    """Read `why water`, `why CLOCK` or `why itz hunger`, perhaps followed by `all`."""
    who, value = _asked_about(reader)
    return Why(who, value, everything=bool(reader.keyword("all")))


def _asked_about(reader: Reader) -> tuple[CharacterId | None, str]:
    """Read whose value `why` asks about, if anyone's, and which value.

    `why water` gives (None, "supplies:water"), and `why itz hunger` gives (Itz's id, "hunger").
    """
    state = reader.state
    reader.expect(lambda: map(reader.voice.supply, state.band.stock))
    typed, end = _thing_or_word_ahead(reader)
    supply = same(known_thing(state, typed) or "", state.band.stock)
    character_names = (character.name for character in state.characters.values())
    # `why water` is about the party's stock, unless a character has that name.
    if supply and not same(typed, character_names):
        reader.move_to(end)
        return None, f"supplies:{supply}"
    if found := item_ahead(reader):  # something else that is on no sheet, such as a clock
        panel, item = found
        return None, f"{panel.name}:{item.key}"
    if known_thing(state, typed) and not one_name.at_name(reader):  # `why rope`, but whose?
        raise Refusal(
            _("The stock has never held {thing}.", thing=typed), _("Put a name before it.")
        )
    return _person_and_value(reader, typed)


def _person_and_value(reader: Reader, first_words: str) -> tuple[CharacterId, str]:
    """Read the `itz hunger` of `why itz hunger`. The person may have been dismissed."""
    if gone := one_name.dismissed(reader):
        return gone, _field_of_someone_dismissed(reader)
    _refuse_a_condition_with_no_name(reader, first_words)
    character = names.character(reader, then="traits")
    return character.id, _value_on_a_sheet(reader, character)


def _thing_or_word_ahead(reader: Reader) -> tuple[str, int]:
    """Return the next words if they name a known thing, or else the next word, with their end."""
    for phrase, end in reader.phrases():
        if known_thing(reader.state, phrase):
            return phrase, end
    word = reader.peek()
    quote_marks = 2 if reader.at_quote else 0
    return word, reader.at + len(word) + quote_marks


def _field_of_someone_dismissed(reader: Reader) -> str:
    """Take one of the keywords that any sheet has. Their own traits and things are not at hand."""
    fields = values_of(reader.state)
    field = reader.keyword(*fields)
    if not field:
        choices = words.choices(map(reader.voice.spelled, fields))
        raise Refusal(_("Of someone dismissed, ask for {fields}.", fields=choices), reader.form)
    return field


def _refuse_a_condition_with_no_name(reader: Reader, typed: str) -> None:
    """Refuse a line such as `why fever`, and say who has that condition."""
    sufferers = []
    for character in reader.state.characters.values():
        if any(same(typed, [condition.name]) for condition in character.conditions):
            sufferers.append(character.name)
    if sufferers and not one_name.at_name(reader):
        hint = _("Put a name before it: {names}.", names=words.choices(sufferers))
        raise Refusal(_("Whose “{typed}”?", typed=typed), hint)


def _value_on_a_sheet(reader: Reader, character: Character) -> str:
    """Take a keyword, or a character's trait, lore, condition or thing. Return its `Why.value`."""
    fields = values_of(reader.state)
    spelled_fields = [reader.voice.spelled(field) for field in fields]
    conditions = [condition.name for condition in character.conditions]
    traits_and_lore = [*character.traits, *character.lore]
    reader.expect(lambda: [*spelled_fields, *conditions, *traits_and_lore])
    reader.expect(lambda: map(reader.voice.supply, character.items))
    if reader.done:
        raise reader.wanted(_("a trait or a gauge"))

    may_be_a_field_or_trait = reader.sees_keyword(*fields) or fitting(
        reader.peek(), traits_and_lore + spelled_fields
    )
    if not may_be_a_field_or_trait:  # try a condition (`why itz fever`), then a thing (`… rope`)
        if condition := _condition_ahead(reader, conditions):
            return f"modifiers:{condition}"
        start = reader.at
        thing = naming.thing(reader, character.items, until=SPELLINGS["all"])
        if thing in reader.state.things:
            return f"items:{thing}"
        reader.at = start  # it is no known thing, so `field_or_trait` reads it or refuses it
    is_field, name = field_or_trait(reader, fields, traits_and_lore, character)
    if is_field:
        return name
    return f"traits:{name}" if name in character.traits else f"lore:{name}"


def _condition_ahead(reader: Reader, conditions: list[str]) -> str | None:
    """Take the words that come next, if they fit just one of these conditions."""
    for phrase, end in reader.phrases():
        fits = fitting(phrase, conditions)
        if len(fits) == 1:
            reader.move_to(end)
            return fits[0]
    word = reader.peek()
    fits = fitting(word, conditions) if word else []
    if len(fits) == 1:
        reader.word("")  # pass over that word
        return fits[0]
    return None


@command(
    names="help aide ?",
    section="looking",
    summary=N_("What to type for the commonest jobs; every command; or how to type one."),
    example=N_("help roll"),
    label=N_("Typing lines"),
)
def help_(reader: Reader) -> Look:
    """Read `help`, `help all`, `help COMMAND`, or `help` and words that say what the GM wants."""
    reader.expect(lambda: (command.spelled for command in reader.vocabulary.offered(reader.state)))
    if reader.done or reader.keyword("all") or reader.takes(re.compile("tout$")):
        says_all = reader.at > len(reader.verb) + 1  # the cursor has passed a word after `help`
        return showing(show_help, is_whole=says_all)
    if reader.command_ahead:
        return showing(show_help, (read_command(reader).name,))
    start = reader.at
    typed = reader.rest()
    if likely := hints.about(reader.state, typed.split()):
        return showing(show_help, tuple(command.name for command in likely))
    reader.at = start
    raise hints.not_a_command(reader, typed)


def _is_save_alone(reader: Reader) -> bool:
    """Is the whole line `save`? With more after it, that is a game's saving throw."""
    return reader.bare_word in ("save", "sauvegarde", "sauvegarder") and reader.plain.isalpha()


@command(
    names="notices avis",
    section="looking",
    summary=N_("What has gone wrong out of sight, such as on Discord. `none` dismisses it."),
    example=N_("notices"),
    tried="alerts alertes",
    is_listed=False,
)
def notices(reader: Reader) -> Look:
    return showing(show_notices, dismisses=bool(reader.keyword("none")))


@command(
    names="saved enregistre",
    section="looking",
    summary=N_("Says where the campaign is. `save` alone does too."),
    ends_with="nothing",
    implied=_is_save_alone,
    label=N_("Where is it saved?"),
    tried="save game",
)
def saved(reader: Reader) -> Look:
    if not reader.verb:  # the line is `save` alone, and that word has not been taken yet
        reader.word("")  # pass over that word
    return showing(show_saved)


@command(
    names="quit quitte exit quitter",
    section="looking",
    summary=N_("Leave. Every answered line is already stored."),
    ends_with="nothing",
    is_listed=False,
    infinitive="Quitter",
)
def quit_(reader: Reader) -> Quit:
    return Quit()
