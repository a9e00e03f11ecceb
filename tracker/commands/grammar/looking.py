"""Commands that only look."""

from tracker import words
from tracker.commands import actions, names
from tracker.commands.dispatch import read_command
from tracker.commands.grammar.past import story_name
from tracker.commands.grammar.sheets import field_or_trait, fields_of
from tracker.commands.reader import Reader
from tracker.commands.registry import command, offered
from tracker.i18n import N_, _
from tracker.rules.supplies import STAPLES
from tracker.text import fold, same


@command(
    "status bilan", "looking", N_("status [WHO]"),
    N_("The party and the scene, or these characters' whole sheets."), N_("status itz"),
)  # fmt: skip
def status(reader: Reader) -> actions.Status:
    reader.expect(lambda: (character.name for character in reader.state.characters.values()))
    return actions.Status(() if reader.done else names.who(reader).ids)


@command("at à", "looking", N_("at N"), N_("The state just after entry N."), N_("at 4"))
def at(reader: Reader) -> actions.At:
    return actions.At(*story_name(reader))


@command(
    "log journal", "looking", N_("log [WORDS]"),
    N_("The latest entries, or those that match: by character, command or text."),
    N_("log itz wound"),
)  # fmt: skip
def log(reader: Reader) -> actions.ShowLog:
    reader.expect(lambda: (character.name for character in reader.state.characters.values()))
    return actions.ShowLog(reader.rest())


@command(
    "why pourquoi", "looking", N_("why NAME FIELD [all] | why SUPPLY [all]"),
    N_("The entries that brought a value to where it is."), N_("why itz hunger"),
)  # fmt: skip
def why(reader: Reader) -> actions.Why:
    state = reader.state
    reader.expect(lambda: map(words.supply, state.supplies))
    supply = same(STAPLES.get(fold(reader.peek()), reader.peek()), state.supplies)
    if supply and not same(reader.peek(), (c.name for c in state.characters.values())):
        reader.word("")
        return actions.Why(None, f"supply:{supply}", bool(reader.keyword("all")))
    character = names.character(reader, "traits")
    fields = [*fields_of(reader), "state", "wounds", "light", "serious", "conditions"]
    is_field, name = field_or_trait(reader, fields, [*character.traits, *character.lore], character)
    fact = name if is_field else f"trait:{name}" if name in character.traits else f"lore:{name}"
    return actions.Why(character.id, fact, bool(reader.keyword("all")))


@command(
    "recap récap", "looking", N_("recap [N|all] [full] [gm]"),
    N_("The story of the latest session, or of another, as the players know it."), N_("recap full"),
)  # fmt: skip
def recap(reader: Reader) -> actions.ShowRecap:
    session: int | str | None = None
    options = set()
    while True:
        if option := reader.keyword("all", "full", "gm"):
            options.add(option)
        elif reader.at_number:
            session = reader.number(_("a session's number"), 1)
        else:
            return actions.ShowRecap(
                "all" if "all" in options else session, "full" in options, "gm" in options
            )


@command(
    "previously précédemment", "looking", N_("previously"),
    N_("A few lines to read aloud when a session opens."),
)  # fmt: skip
def previously(reader: Reader) -> actions.Previously:
    return actions.Previously()


@command(
    "help aide ?", "looking", N_("help [COMMAND]"), N_("The commands, or how to type one."),
    N_("help roll"),
)  # fmt: skip
def help_(reader: Reader) -> actions.Help:
    reader.expect(lambda: (command.spelled for command in offered(reader.state)))
    return actions.Help(None if reader.done else read_command(reader).name)


@command(
    "quit quitte exit quitter", "looking", N_("quit"),
    N_("Leave. Every answered line is already stored."),
)  # fmt: skip
def quit_(reader: Reader) -> actions.Quit:
    return actions.Quit()
