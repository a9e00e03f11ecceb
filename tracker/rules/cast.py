"""Who a selection reaches, and which names may be given."""

from collections.abc import Iterable

from replay.state import State
from tracker import limits, words
from tracker.i18n import _
from tracker.keywords import SPELLINGS
from tracker.refusal import Refusal
from tracker.rules.games import GAMES
from tracker.rules.requests import Selection
from tracker.text import fold, same

RESERVED = SPELLINGS["all"] | SPELLINGS["except"] | SPELLINGS["none"]


def reached(state: State, called: Selection, but: Selection | None) -> tuple[int, ...]:
    """The characters whom these words reach in this state."""
    left_out = set(_members(state, but)) if but else set()
    return tuple(who for who in dict.fromkeys(_members(state, called)) if who not in left_out)


def _members(state: State, selection: Selection) -> Iterable[int]:
    if selection.everyone:
        yield from (character.id for character in state.party)
    yield from selection.named
    for name in selection.groups:
        if group := same(name, state.groups):
            yield from state.groups[group].members


def names_in_use(state: State, besides: int | None = None) -> dict[str, str]:
    """Every character's and group's name, by the way that it is typed."""
    characters = (c.name for c in state.characters.values() if c.id != besides)
    groups = (name for name, group in state.groups.items() if group.members)
    return {fold(name): name for name in (*characters, *groups)}


def check_name(state: State, name: str, in_use: dict[str, str]) -> None:
    """Refuse a name that could not be typed, or could be taken for another."""
    if same(name, (*RESERVED, *GAMES[state.game].profile.difficulties)):
        raise Refusal(_("“{name}” is a reserved word.", name=name), _("Choose another name."))
    if taken := in_use.get(fold(name)):
        raise Refusal(
            _("“{name}” would be typed like {taken}, who is already here.", name=name, taken=taken),
            _("Choose another name."),
        )


def ambiguous(typed: str, fits: Iterable[str]) -> Refusal:
    message = _("“{typed}” could be {choices}.", typed=typed, choices=words.choices(fits))
    return Refusal(message, _("Type more of it."))


def check_room(state: State, arriving: int) -> None:
    if len(state.characters) + arriving > limits.CHARACTERS:
        raise Refusal(
            _("A campaign holds at most {n} characters at once.", n=limits.CHARACTERS),
            _("`dismiss` those who have left the story."),
        )
