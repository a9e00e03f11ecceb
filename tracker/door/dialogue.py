"""Asking the GM for what a line lacks. The prompt and the screen both come in here.

A line that lacks something becomes a draft: a command with some of its fields filled. Each reply or
tap fills a field, and the line is played once none is missing. So no command has a dialogue of its
own: it only declares its fields.

The door is what carries out whole lines. A card is the screen's form for a draft, and is held as a
`Question`. `playing.safely` runs a step, and turns any refusal that it raises into an answer.
"""

from collections.abc import Mapping

from tracker.door import cards, replies
from tracker.door.answers import Answer, Question
from tracker.door.door import Door
from tracker.door.playing import Playing
from tracker.door.remembering import as_last_time
from tracker.language.drafts.draft import Draft, Value
from tracker.language.drafts.fields import Field
from tracker.text import clean
from tracker.voice import Voice


class Dialogue:
    """The door, for a GM who is there to reply. A script or a pipe uses the door alone."""

    def __init__(self, door: Door, shows_cards: bool = False) -> None:
        """With `shows_cards`, the GM sees a card: a form with all of a draft's fields at once."""
        self._playing = Playing(door, shows_cards)

    @property
    def is_secret(self) -> bool:
        """Whether the screen's Secret switch is on, which makes every line secret."""
        return self._playing.is_secret

    @is_secret.setter
    def is_secret(self, is_on: bool) -> None:
        self._playing.is_secret = is_on

    def answer(self, typed: str, holder: Draft | None = None) -> Answer:
        """Take a typed line. If it is whole, it is played at once.

        Some commands hold another line, as `fix 3`, `insert 4` and `prep ambush:` do. If the typed
        line is to go inside one, `holder` is the draft of that command.
        """
        playing = self._playing
        if holder is None:
            return playing.typed(clean(typed), is_retyped=False)
        return playing.safely(lambda: playing.typed_inside(holder, clean(typed)))

    def begin(self, draft: Draft, wants_its_card: bool = False) -> Answer:
        """Take the draft of a tapped button. If there is nothing to ask, it is played at once.

        If it `wants_its_card`, its fields are shown even so.
        """
        playing = self._playing
        # An attack with no target is given its attacker's last one.
        draft = as_last_time(playing.door.campaign.story, playing.door.state, draft)
        if wants_its_card:
            return playing.safely(lambda: cards.card_if_it_has_one(playing, draft))
        return playing.safely(lambda: playing.go_on(draft))

    def reply(self, question: Question, typed: str) -> Answer:
        """Take what the GM has typed in reply to a question."""
        playing = self._playing
        return playing.safely(lambda: replies.take_reply(playing, question, clean(typed)))

    def with_blanks(self, question: Question, blanks: Mapping[str, Value]) -> Question:
        """Return the question, with what is typed in its card's blanks put in its draft."""
        return cards.with_blanks(self._playing, question, blanks)

    def choose(self, question: Question, name: str, option: str) -> Answer:
        """Take a tap on an option of the field called `name`. That may play the line."""
        return self._playing.safely(lambda: cards.choose(self._playing, question, name, option))

    def play(self, question: Question) -> Answer:
        """Take a tap on a card's main button: play its line, if it has all that it needs."""
        return self._playing.safely(lambda: cards.play(self._playing, question))

    def enter(self, question: Question) -> Answer:
        """Take Enter in one of a card's blanks. That plays its line, if it is whole."""
        return self._playing.safely(lambda: cards.enter(self._playing, question))

    def play_all_the_same(self, question: Question) -> Answer:
        """Play a card's line, though the rules refuse it."""
        return self._playing.safely(lambda: cards.play_all_the_same(self._playing, question))

    def voice_for(self, draft: Draft) -> Voice:
        """Return the state and the names that a draft's line meets: past ones, for a `fix`."""
        return self._playing.voice_for(draft)

    def field_asked(self, question: Question) -> Field | None:
        """Return the field that a question asks for, if it asks for one."""
        return self._playing.field_asked(question)
