"""The field that says which kind of roll a line is about, as in `odds attack …`.

A draft is a line in the making. A `Kind` of field gives its `options` for the screen, `read`s its
value from a typed line, and `write`s it back.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections.abc import Iterator, Sequence
from typing import cast

from events.rolls import RollKind
from tracker import words
from tracker.features.rolls.drafts import terms_of_a_roll
from tracker.features.rolls.grammar import KIND_OF, is_a_kind_of_roll, kind_of_roll
from tracker.i18n import _
from tracker.language.drafts.draft import Draft, Value
from tracker.language.drafts.fields import Field
from tracker.language.drafts.kinds import Kind, Option
from tracker.language.reader import Reader
from tracker.language.registry import Command
from tracker.language.vocabulary import vocabulary_of
from tracker.voice import Voice


def _commands(voice: Voice) -> dict[str, Command]:
    """The commands that roll and that this campaign has, by name."""
    by_spelling = vocabulary_of(voice.state.ruleset).by_spelling
    return {
        kind: by_spelling[kind]
        for kind in KIND_OF
        if is_a_kind_of_roll(voice.state, by_spelling[kind])
    }


class _WhichRoll(Kind):
    """A field whose value is one of the commands that roll. A plain `roll` is not written."""

    def placeholder(self, voice: Voice) -> str:
        return "|".join(each.spelled for kind, each in _commands(voice).items() if kind != "roll")

    def options(self, voice: Voice) -> Sequence[Option]:
        options = []
        for kind, command in _commands(voice).items():
            label = _(command.label) if command.label else words.capital(command.spelled)
            options.append(Option(kind, label))
        return options

    def read(self, reader: Reader) -> Value:
        return (kind_of_roll(reader).name,)

    def write(self, voice: Voice, value: Value) -> str:
        by_spelling = vocabulary_of(voice.state.ruleset).by_spelling
        return "" if value == ("roll",) else by_spelling[value[0]].spelled


def any_roll(voice: Voice, draft: Draft, is_asked: bool = False) -> Iterator[Field]:
    """The fields of a roll of any kind, for `odds` and `ask`: which kind, then all but its dice.

    `is_asked` is True for `ask`, where the GM asks a player to make the roll.
    """
    if len(_commands(voice)) > 1:
        yield Field("kind", _("Which roll?"), _WhichRoll(), need="optional", default=("roll",))
    kind = cast(RollKind, draft.one("kind") or "roll")
    yield from terms_of_a_roll(voice, draft, kind, is_asked)
