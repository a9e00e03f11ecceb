"""Finding a line's command, and handing the rest of the line to that command's grammar.

The command is usually the first word, as in `eat Ana`. It may also follow a name, as in `Ana eats`,
or be left out, as `stock` is in `water -10`.

A `Reader` is a cursor in the typed line. To *take* a word is to read it and move past it. Its
`bare_word` is the next word in lower case and without accents, and `roster.exact` has every
character's and group's whole name in that form. A word that is someone's name is never skipped as a
filler. `reader.expect` notes what Tab could offer. A grammar is the function that reads the rest of
one command's line.
"""

import attrs

from replay.spelling import bare
from replay.state import State
from tracker import words
from tracker.engine.request import Request
from tracker.i18n import _
from tracker.language import hints, names, prose
from tracker.language.actions import Preview, Understood
from tracker.language.reader import Reader
from tracker.language.registry import Command, games_with
from tracker.refusal import NoCommand, Refusal

_AUXILIARIES = ("is", "are", "est", "sont", "se")


def command_ahead(reader: Reader) -> Command:
    """Take a line's command, with any name that comes before it."""
    reader.began = reader.at
    if reader.bare_word in ("new", "nouvelle") and reader.bare_word not in reader.roster.exact:
        _pass_over_new(reader)
    _pass_over_auxiliary(reader)
    return _implied(reader) or _after_a_name(reader) or read_command(reader)


def command_named(line: str, state: State) -> Command:
    """Return the command of a line that can be read, past any `secret` or `force`."""
    reader = Reader(line, state)
    command = command_ahead(reader)
    while command.name in ("secret", "force") and not reader.done:
        command = command_ahead(reader)
    return command


def read_line(reader: Reader) -> Understood:
    """Read a whole line: its command, what that command takes, and any caption after a colon."""
    command = command_ahead(reader)
    reader.command = command
    if command.ends_with != "nothing" and not reader.subject:
        reader.drop_colon()  # `stock: rations 3`
    grammar = reader.profile.parsers.get(command.name, command.parse)  # a game may have its own
    understood = grammar(reader)
    if isinstance(understood, (Request, Preview)):
        caption = prose.caption(reader)
        if caption:
            understood = attrs.evolve(understood, caption=caption)
    reader.drop_colon()
    reader.end()
    return understood


def _implied(reader: Reader) -> Command | None:
    """Return the command that a line means without naming it: `hit`, for `ana -3 hp`."""
    # A line that begins with a command implies no other, unless it is that one word alone: `save`
    # alone is about saving the file, and is not the saving throw that `save Ana` rolls.
    is_one_word = reader.text[reader.at :].isalpha()
    if reader.command_ahead and not is_one_word:
        return None
    for command in reader.vocabulary.commands:
        if command.implied and command.implied(reader):
            return command
    return None


def _pass_over_auxiliary(reader: Reader) -> bool:
    """Skip the `is` of `Ana is away`, or the `se` of `se rend`. Return whether there was one."""
    start = reader.at
    if reader.bare_word in _AUXILIARIES and reader.bare_word not in reader.roster.exact:
        reader.word("")
        if reader.bare_word not in reader.vocabulary.after_a_name:
            reader.at = start  # no command that may follow a name comes next, so keep the word
    return reader.at != start


def _pass_over_new(reader: Reader) -> None:
    """Skip the `new` of `new scene` or `new session`."""
    start = reader.at
    if reader.filler("new nouvelle") and not reader.sees_keyword("scene", "session"):
        reader.at = start


def read_command(reader: Reader) -> Command:
    """Take the next word as a command, or refuse the line.

    A command is typed in full: one that is merely close is suggested, and never run.
    """
    reader.expect(lambda: (command.spelled for command in reader.vocabulary.offered(reader.state)))
    command = reader.command_ahead
    if command is None:
        raise hints.not_a_command(reader, reader.word(_("a command")))
    reader.verb = reader.word("")
    if not command.available(reader.state):
        raise _of_another_game(reader, command)
    return command


def _of_another_game(reader: Reader, command: Command) -> Refusal:
    """Return the refusal of a command that this game lacks, with any that replaces it."""
    # `games_with` gives an empty campaign of each game that has the command.
    games = (blank.ruleset.title for blank in games_with(command))
    offered = reader.vocabulary.offered(reader.state)
    # A command's `tried` has the words that people try for it, such as another game's command.
    instead = [other.name for other in offered if command.name in other.tried.split()]
    message = _(
        "`{command}` belongs to {games}, and this campaign plays {game}.",
        command=command.spelled,
        games=words.listing(games),
        game=reader.state.ruleset.title,
    )
    return NoCommand(message, _("`help` lists the commands."), instead)


def _after_a_name(reader: Reader) -> Command | None:
    """Take names and then a command, as in `Itzili eats 2`, if the line has that form.

    The names are left in `reader.subject`, for the grammar. Only some commands allow this: those
    for which the name is plainly the one who acts or suffers.
    """
    start = reader.at
    if reader.done or reader.command_ahead:
        return None

    def at_the_verb() -> object:
        """Do the names end here? This also moves past the `is` of `Ana is away`."""
        return _pass_over_auxiliary(reader) or reader.command_ahead

    def verbs() -> list[str]:
        offered = reader.vocabulary.offered(reader.state)
        return [command.spelled for command in offered if command.after_a_name]

    try:
        subject = names.who(reader, until=at_the_verb)
    except Refusal:
        reader.at = start
        if _at_name_then_verb(reader):  # then it is the name that is at fault, and not the command
            raise
        return None
    typed_verb = reader.bare_word
    reader.expect(verbs)
    if not reader.command_ahead:  # names, but no command after them, as in `Ana jumps`
        reader.at = start
        return None
    command = read_command(reader)
    if typed_verb not in reader.vocabulary.after_a_name:
        reader.command = command  # so that `reader.form`, the hint, gives this command's example
        raise Refusal(_("A name can't come before `{command}`.", command=typed_verb), reader.form)
    reader.subject = subject
    reader.name_came_first = True
    return command


def _at_name_then_verb(reader: Reader) -> bool:
    """Are the next two words something like a name, and a command that may follow one?"""
    first, *others = reader.plain[reader.at :].split(maxsplit=2)
    second = others[0] if others else ""
    return reader.roster.knows(first) and bare(second) in reader.vocabulary.after_a_name
