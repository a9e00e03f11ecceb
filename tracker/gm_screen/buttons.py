"""The buttons of the GM's screen. Each is a label and a draft.

A draft is a command with some of its fields filled in. A tap plays a complete draft at once. For
any other it opens a card: the form that asks for the rest.
"""

from collections.abc import Collection, Iterable
from contextlib import suppress

from attrs import evolve, frozen

from events.entry import NothingChanged
from events.ids import EntryId
from replay.state import Character, State
from tracker.engine.decide import decide
from tracker.engine.request import Request
from tracker.features.looking.drafts import names_on_a_sheet
from tracker.features.looking.grammar import values_of
from tracker.gm_screen.icons import ICONS
from tracker.i18n import _
from tracker.language.drafts.draft import ALL, WANTED, Draft, keyword_value
from tracker.language.drafts.fields import fields, to_ask, with_defaults
from tracker.language.drafts.writing import write
from tracker.language.parse import parse
from tracker.language.reader import lowest_faces
from tracker.language.registry import Command, profile_of
from tracker.language.vocabulary import vocabulary_of
from tracker.refusal import Refusal
from tracker.views.panels import Item
from tracker.voice import Voice


@frozen
class Button:
    label: str
    draft: Draft
    title: str = ""  # what it does
    opens_its_card: bool = False  # even if there is nothing that must be asked
    icon: str = ""
    only_looks: bool = False  # it changes nothing, so it is styled unlike the others


def with_icon(buttons: list[Button], icon: str) -> list[Button]:
    return [evolve(button, icon=icon) for button in buttons]


def with_their_cards(buttons: list[Button]) -> list[Button]:
    """The same buttons, made to open their cards even if nothing must be asked."""
    return [evolve(button, opens_its_card=True) for button in buttons]


class Buttons:
    """Makes buttons. A command that this campaign lacks gets none, so each method gives a list."""

    everyone = ALL  # the value that means `all`, for templates to use

    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._profile = profile_of(voice.state)
        offered = vocabulary_of(voice.state.ruleset).offered(voice.state)
        self._offered = {command.name: command for command in offered}

    def offers(self, command: str) -> bool:
        return command in self._offered

    def for_draft(self, draft: Draft, label: str = "") -> list[Button]:
        """Make the button for a draft. Its label is the command's own, unless one is given."""
        command = self._offered.get(draft.command)
        if command is None:
            return []
        button = Button(
            label=label or command.title,
            draft=draft,
            title=command.summary_in(self._profile).replace("`", ""),
            icon=ICONS.get(command.name, ""),
            only_looks=command.section == "looking",
        )
        return [button]

    def of(
        self, command: str, label: str = "", /, **values: str | int | Iterable[str] | None
    ) -> list[Button]:
        """Make the button for a command, with those values in its fields."""
        return self.for_draft(Draft.of(command, **values), label)

    def asking_for(self, command: str, field: str, label: str = "") -> list[Button]:
        """Make a button whose card asks for that field, though the field is optional."""
        return self.for_draft(Draft(command, {field: WANTED}), label)

    def card_of(self, command: str) -> list[Button]:
        """Make a button that always opens that command's card."""
        return with_their_cards(self.of(command))

    def forced(self, button: Button, label: str) -> list[Button]:
        """Make a copy of a button whose line has `force`, which overrides the rules."""
        return self.for_draft(evolve(button.draft, force=True), label)

    def acts(self, item: Item) -> list[Button]:
        """Make a button for each action that an item on the screen offers."""
        return [button for act in item.acts for button in self.for_draft(act.draft, act.label)]

    def why_on_a_sheet(self, character: Character, *keys: str) -> list[Button]:
        """Make a "Why?" button for the first of those keys that `why` can explain.

        A key is a keyword such as "wounds", or the name of something on that character's sheet.
        """
        keywords = values_of(self._voice.state)
        own = names_on_a_sheet(self._voice, character.name)
        for key in keys:
            if key in keywords:
                return self._why(character, keyword_value(key))
            for name in (key, self._voice.supply(key)):
                if name in own:
                    return self._why(character, name)
        return []

    def why_of_a_trait(self, character: Character, trait: str) -> list[Button]:
        return self._why(character, trait)

    def _why(self, character: Character, value: str) -> list[Button]:
        why = self.of("why", _("Why?"), way="sheet", who=character.name, value=value)
        return with_icon(why, "circle-question-mark")

    def for_anyone(self, character: Character, leaving_out: Collection[str] = ()) -> list[Button]:
        """Make a button for each command whose first field, `who`, may be this character.

        `leaving_out` names commands that have their buttons elsewhere.
        """
        found = []
        for command in self._offered.values():
            if command.name in leaving_out:
                continue
            draft = Draft.of(command.name, who=character.name)
            if self._can_take_first(command, character) and self._may_be_played(draft):
                found += self.for_draft(draft)
        return found

    def _can_take_first(self, command: Command, character: Character) -> bool:
        """Is the command's first visible field `who`, with this character among its options?"""
        if command.section == "looking" or not command.is_listed:
            return False
        declared = fields(self._voice, Draft(command.name))
        first = next((field for field in declared if field.kind.control != "none"), None)
        if first is None or first.name != "who":
            return False
        return any(option.value == character.name for option in first.kind.options(self._voice))

    def _may_be_played(self, draft: Draft) -> bool:
        """Is this draft worth a button?

        A complete draft is tried out, and must change something without being refused. One that
        still has fields to ask for can't be tried yet, and so gets its button.
        """
        if to_ask(self._voice, with_defaults(self._voice, draft)):
            return True
        with suppress(Refusal):
            return _changes_something(write(self._voice, draft), self._voice.state)
        return False


def _changes_something(line: str, state: State) -> bool:
    """Try a line without storing it, with dice that show 1. It may raise a Refusal."""
    understood = parse(line, state)
    if not isinstance(understood, Request):  # such as `undo`, which can't be tried in this way
        return True
    _request, events = decide(state, evolve(understood, entry=EntryId(1)), lowest_faces)
    return not any(isinstance(event, NothingChanged) for event in events)
