"""The table of commands, and each game's way of typing them.

A feature adds a command by putting `@command(…)` on its grammar: the function that reads the rest
of the line. The table feeds parsing, completion, help and the manual's reference.

For example:

    @command(names="hit impact", section="harm", summary=N_("Take damage."))
    def hit(reader: Reader) -> Request: ...

A ruleset is a game's rules, as data. An entry is a line of play, once it is stored.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Literal, TypedDict, Unpack

from attrs import Factory, frozen

from events.registry import Hook, Registry
from events.ruleset import Ruleset
from replay.spelling import bare
from replay.state import State
from tracker.i18n import N_, _, language
from tracker.language.actions import Understood

Parse = Callable[["Reader"], Understood]  # a grammar
Where = Callable[[State], object]  # gives something true if that campaign has the command
# How a command's line ends, where that must be known before the line is read, as in a paste.
Ending = Literal[
    "",  # in no special way
    "dice",  # perhaps with `= DICE`
    "line",  # with another line, as `fix 3 …` does
    "nothing",  # the command takes nothing at all
]
# The heading that a command is listed under.
Section = Literal[
    "sheets", "frame", "world", "dice", "harm", "survival", "gear", "phones", "past", "looking"
]

if TYPE_CHECKING:
    from tracker.language.drafts.fields import Declaration
    from tracker.language.reader import Reader

SECTIONS: dict[Section, str] = {
    "sheets": N_("Sheets"),
    "frame": N_("Story"),
    "world": N_("World"),
    "dice": N_("Dice"),
    "harm": N_("Harm"),
    "survival": N_("Survival"),
    "gear": N_("Gear"),
    "phones": N_("Phones"),
    "past": N_("The past"),
    "looking": N_("Looking"),
}


@frozen(eq=False)
class Command:
    """One command, such as `hit`: its spellings, its help and its grammar.

    `names`, `after_a_name`, `also` and `tried` each hold several words, with spaces between. The
    texts are marked for translation, and translated when shown.
    """

    names: str  # English, French, then any others that people type
    section: Section
    summary: str  # what it does, for `help`
    example: str  # a line that uses it. By default, its word alone
    parse: Parse
    where: Where | None = None  # the campaigns that have it, if not all do
    after_a_name: str = ""  # its forms that may follow a name, as `eats` does in `Ana eats`
    also: str = ""  # more spellings, which give way to a character's name or a ruleset's own word
    tried: str = ""  # words that people try for it. They get a hint, and are not run
    braces: Callable[[], dict[str, str]] = dict  # gives values for any {braces} in its texts
    implied: "Callable[[Reader], bool] | None" = None  # whether a line with no command means it
    ends_with: Ending = ""
    label: str = ""  # on its button, if its own word would not tell a newcomer
    infinitive: str = ""  # its French title, if it has no label and its French word is conjugated
    is_listed: bool = True  # False if the screen has a place of its own for it
    # The fields of its form, if a ruleset brings it, as with `eat`. Any other command's fields come
    # from a function that is marked `@declares`.
    declaration: "Declaration | None" = None
    only_looks: bool = False  # True if it makes no entry of its own, as with `odds` and `cue`

    @property
    def takes_a_caption(self) -> bool:
        """May its line end with `: what it is for`? Only one that makes an entry may."""
        return not (self.only_looks or self.section in ("phones", "past", "looking"))

    @property
    def name(self) -> str:
        """Its English name, by which the code knows it."""
        return self.names.split()[0]

    @property
    def french(self) -> str:
        return self.names.split()[1]

    @property
    def spelled(self) -> str:
        """Its name in the present language."""
        return self.french if language() == "fr" else self.name

    @property
    def title(self) -> str:
        """What is written on its button, and over its form on the screen."""
        if self.label:
            return _(self.label)
        if self.infinitive and language() == "fr":
            return self.infinitive
        return self.spelled.capitalize()

    def available(self, state: State) -> bool:
        return self.where is None or bool(self.where(state))

    def summary_in(self, profile: "Profile") -> str:
        """Return its translated summary: that game's own, if it has one."""
        return _(profile.summaries.get(self.name, self.summary), **self.braces())

    def example_in(self, profile: "Profile") -> str:
        """Return its translated example: that game's own, if it has one."""
        example = profile.examples.get(self.name, self.example)
        return _(example, **self.braces()) if example else self.spelled


class _CommandOptions(TypedDict, total=False):
    """The options of `@command`. Each is a field of `Command`."""

    where: Where
    after_a_name: str
    also: str
    tried: str
    implied: "Callable[[Reader], bool]"
    ends_with: Ending
    label: str
    infinitive: str
    is_listed: bool
    only_looks: bool


@frozen
class Profile:
    """How one game is typed, where that differs from one game to another."""

    dice_help: str  # how the faces that its dice show are typed
    # By a command's name, where the usual one would not do for this game:
    examples: Mapping[str, str]
    summaries: Mapping[str, str] = Factory(dict)
    parsers: Mapping[str, Parse] = Factory(dict)

    difficulties: Mapping[str, int] = Factory(dict)  # names for the number that a roll must reach
    targets: tuple[int, ...] = tuple(range(1, 21))  # the usual numbers to reach, if none is named
    levels: Mapping[str, int] = Factory(dict)  # names for a trait's value
    faces_help: str = ""  # `dice_help` in a few words, for a question or a refusal
    pad_help: str = ""  # under the question that asks for the faces
    traits_help: str = ""  # how a sheet's other traits are typed, in a few words
    raising: str = ""  # a hint that names the command which raises a trait by 1
    # Makes a new campaign of this game, in order to say which games have a command.
    blank: Callable[[], State] | None = None


COMMANDS = Registry[str, Command]()  # by each of its spellings
PROFILES = Registry[str, Profile]()  # by a ruleset's base
# Functions that make the commands which a ruleset brings, such as `eat` for its hunger gauge.
ruleset_commands = Hook[Callable[[Ruleset], Iterable[Command]]]()


def command(
    names: str, section: Section, summary: str, example: str = "", **more: Unpack[_CommandOptions]
) -> Callable[[Parse], Parse]:
    """Return a decorator that registers a grammar as a command. See `Command` for the rest."""

    def register(parse: Parse) -> Parse:
        made = Command(names, section, summary, example, parse, **more)
        COMMANDS.add(dict.fromkeys(bare(names).split(), made))
        return parse

    return register


def profile_of(state: State) -> Profile:
    return PROFILES[state.ruleset.base]


def games_with(command: Command) -> list[State]:
    """Return the state of a new campaign, for each game that has this command."""
    blanks = [profile.blank() for profile in PROFILES.values() if profile.blank]
    return [state for state in blanks if command.available(state)]
