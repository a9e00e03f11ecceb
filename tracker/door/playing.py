"""The steps of a dialogue: from a line or a draft to what is played, or else to the next question.

A draft is a command with some of its fields filled, and a card is the `Question` that holds one. A
holder is a `fix 3`, `insert 4` or `prep ambush:` that another line goes inside.

Two arguments recur. `is_retyped` says that Veillée wrote the line, from replies or taps, so the GM
is shown it. `then` is a second line, to go through once the first is played.

The door is what carries out a whole line. A `Voice` is a state of the campaign, with the names and
terms in which to word it. An operation is one row of the campaign's log: a line of play, an undo or
a correction.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from attrs import evolve

from tracker.door import holding, marking
from tracker.door.answers import Answer, Done, Question, Refused
from tracker.door.door import Door
from tracker.door.switch import as_secret
from tracker.engine.campaign.faults import explained
from tracker.i18n import _, speaking
from tracker.language import marks
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import Field, field_named, to_ask, with_defaults
from tracker.language.drafts.kinds import AnotherLine
from tracker.language.drafts.writing import inside, prefixed, prefixes_of, write
from tracker.language.parse import takes_dice
from tracker.refusal import Incomplete, Refusal, SeveralLines
from tracker.views.lines import ALERT, BAD, HEADING, QUIET, EntryAnswer, Line, Shown
from tracker.views.screen import refusal_lines
from tracker.voice import Voice, voiced


class Playing:
    """The steps that typed lines, replies and taps all share, and what is kept between them."""

    def __init__(self, door: Door, shows_cards: bool) -> None:
        self.door = door
        self.is_secret = False  # the screen's Secret switch
        self._campaign = door.campaign
        self.shows_cards = shows_cards  # True on the screen, which draws all fields at once
        self._notices: set[str] = set()  # the warnings that came with the previous line's answer
        self._gave_dice_last_time = True  # True at first, so a first roll by the tool is warned of

    def voice_for(self, draft: Draft) -> Voice:
        """Return the state and the names that a draft's line will meet."""
        return holding.voice_inside(self.door, draft.holder)

    def field_asked(self, question: Question) -> Field | None:
        """Return the field that a question asks for, if it asks for one."""
        if question.draft is None:
            return None
        return field_named(self.voice_for(question.draft), question.draft, question.field)

    @contextmanager
    def in_its_voice(self) -> Iterator[None]:
        """Catch up with the file, and run the block in the campaign's language and calendar."""
        with speaking(self.door.language), explained(self._campaign.path):
            self._campaign.catch_up()
            with voiced(self._campaign.state):
                yield

    def safely(self, step: Callable[[], Answer]) -> Answer:
        """Run a step `in_its_voice`, and turn any refusal that it raises into an answer."""
        try:
            with self.in_its_voice():
                return step()
        except Refusal as refusal:
            return Refused(refusal)

    def typed(self, line: str, is_retyped: bool) -> Answer:
        """Play a line. If it is refused, and a reply could mend it, ask for that reply."""
        last_before = self._campaign.last.id
        answer = self.through_the_door(line, is_retyped)
        if isinstance(answer, Refused):
            return self.safely(partial(self._ask_about_refused, line, answer))
        if isinstance(answer, Done):
            answer.shown.extend(self._warn_if_tool_rolled(line, last_before))
        return answer

    def typed_inside(self, holder: Draft, line: str) -> Answer:
        """Play a line inside its holder. If it is refused, ask for another to go there."""
        whole_line = inside(self.voice_for(holder), holder, line)
        answer = self.typed(whole_line, is_retyped=True)
        return self._ask_again_inside(holder, answer)

    def _ask_again_inside(self, holder: Draft | None, answer: Answer) -> Answer:
        """After a refusal inside a holder, show it and ask again, so that the spot is not lost."""
        if holder is None or not isinstance(answer, Refused):
            return answer
        if self.shows_cards and answer.draft:  # the GM tapped, so no typed line is shown
            return after([Line(marking.for_taps(answer.why), BAD)], self.go_on(holder))
        tried = [echo(answer.line)] if answer.line else []
        return after([*tried, *refusal_lines(answer.why)], self.go_on(holder))

    def through_the_door(
        self, line: str, is_retyped: bool, then: str = "", confirmed_at: int | None = None
    ) -> Answer:
        """Give a whole line to the door, as a secret if the Secret switch is on.

        If the GM has said yes to a question about this line, `confirmed_at` is the operation that
        was the latest when the question was asked.
        """
        if self.is_secret:
            with self.in_its_voice():
                line = as_secret(line, self.door.state)
        answer = self.door.answer(line, confirmed_at=confirmed_at)
        if isinstance(answer, Refused):
            self._point_to_the_switch(answer.why)
            return evolve(answer, line=line if is_retyped else "")
        if isinstance(answer, Question):
            return evolve(answer, then=then, is_retyped=is_retyped)
        shown = self._without_repeated_notices(answer.shown)
        done = Done([echo(line), *shown], line) if is_retyped else Done(shown)
        return self._play_second_line(done, then) if then else done

    def _point_to_the_switch(self, refusal: Refusal) -> None:
        """If the Secret switch seems to be why a line was refused, say so in the hint."""
        is_about_secrets = "secret" in f"{refusal.message} {refusal.hint}"
        if self.is_secret and is_about_secrets and not refusal.suggestions:
            with speaking(self.door.language):
                refusal.hint = _("The Secret switch is on. Turn it off, and try again.")

    def _play_second_line(self, done: Done, then: str) -> Answer:
        """Go on to the second of two lines, such as the fight that follows the making of its foes.

        If the first was secret, ask before playing the second, which the players would see.
        """
        if "secret" in prefixes_of(done.line):
            with speaking(self.door.language):
                warning = Line(_("The players would see this: {line}", line=then), ALERT)
                go_ahead = _("Go ahead? (y/n)")
            shown = [*done.shown, warning]
            return Question("yes_or_no", go_ahead, line=then, shown=shown, is_retyped=True)
        following = self.typed(then, is_retyped=True)
        if isinstance(following, Refused):
            return Done([*done.shown, *refusal_lines(following.why)], done.line)
        return after(done.shown, following)

    def _ask_about_refused(self, line: str, refused: Refused) -> Answer:
        """Ask about a refused line, if a reply could mend it. Otherwise return the refusal."""
        why = refused.why
        if isinstance(why, SeveralLines):
            if holding.holds_a_line(line, self.door.state):  # a holder has room for only one
                return refused
            return self.go_on(holding.draft_of(self.door, why.first), then=why.then)
        if why.suggestions:
            return self._ask_which(line, why, holding.holder_in(self.door, line))
        if isinstance(why, Incomplete):
            draft = self._unfinished(line)
            if draft:
                return self.go_on(draft)
        return refused

    def _unfinished(self, line: str) -> Draft | None:
        """Return the line's draft, if it has a field to ask for."""
        with suppress(Refusal):
            draft = holding.draft_of(self.door, line)
            voice = self.voice_for(draft)
            if to_ask(voice, with_defaults(voice, draft)):
                return draft
        return None

    def _ask_which(self, line: str, why: Refusal, holder: Draft | None) -> Question:
        """Offer a refusal's suggestions. Its hint is shown too, unless it only repeats them."""
        is_repeated = any(each.label in why.hint for each in why.suggestions)
        shown: list[Shown] = [Line(why.message)]
        if why.hint and not is_repeated:
            shown.append(Line(why.hint, QUIET))
        return Question(
            kind="which",
            text=why.question,
            line=line,
            shown=shown,
            asked_at=self._campaign.last.id,
            draft=holder,
            suggestions=why.suggestions,
        )

    def go_on(self, draft: Draft, then: str = "", last: str = "") -> Answer:
        """Ask for the draft's next field, or else play it. `last` names the field just filled."""
        question = self.card(draft, then)
        field = self.field_asked(question)
        if field is None:
            return self.play_draft(question, last)
        if isinstance(field.kind, AnotherLine):
            return self._ask_for_a_line(draft, question)
        return question

    def _ask_for_a_line(self, holder: Draft, question: Question) -> Question:
        """Ask for the line that goes inside a holder. For a `fix`, start from its entry."""
        # Called only because it refuses a correction of an entry that is not in the story.
        holding.voice_inside(self.door, holder)
        if holder.command != "fix":
            return evolve(question, kind="line")
        if self.shows_cards:
            return self.card(holding.opened_to_fix(self.door, holder))
        entry = holding.entry_to_fix(self._campaign, holder)
        line_to_edit = inside(self.voice_for(holder), holder, entry.text)
        return evolve(question, kind="edit", line=line_to_edit)

    def card(self, draft: Draft, then: str = "") -> Question:
        """Return the draft as a question, which asks for its first empty field if it has one."""
        voice = self.voice_for(draft)
        draft = with_defaults(voice, draft)
        field = to_ask(voice, draft)
        return Question(
            kind="field",
            text=field.label if field else "",
            line=write(voice, draft),
            asked_at=self._campaign.last.id,
            draft=draft,
            field=field.name if field else "",
            then=then,
        )

    def play_draft(self, card: Question, last: str) -> Answer:
        """Play a card's line. `last` names the field that was filled last, if any was.

        If the line is refused, the GM may overrule that, or change that field.
        """
        draft = card.draft
        assert draft
        answer = self.through_the_door(card.line, is_retyped=True, then=card.then)
        if not isinstance(answer, Refused):
            return answer
        why = answer.why
        # On the screen, the card stays open, with the refusal beside the field at fault.
        may_be_forced_inside_its_holder = draft.holder is not None and why.forceable
        if self.shows_cards and (last or may_be_forced_inside_its_holder):
            return marking.marked(self._campaign, self.voice_for(draft), card, why)
        if why.suggestions:
            return self._ask_which(card.line, why, draft.holder)
        if not last:  # no field was just filled, so there is none to ask for again
            return self._ask_again_inside(draft.holder, evolve(answer, draft=draft))
        if why.forceable:
            return self._offer_to_force(draft, answer, card.then)
        return self._ask_again_for(last, draft, answer, card.then)

    def _ask_again_for(self, last: str, draft: Draft, refused: Refused, then: str) -> Answer:
        """Show the refusal, and ask again for the field `last`, if that may be the one at fault."""
        asked_again = self.card(draft.without(last), then)
        # A field that the GM skipped can't be the cause of the refusal, except in a `fix`. There,
        # skipping the dice keeps the old ones, which may not fit the new line.
        may_be_at_fault = draft.every(last) or holding.is_a_fix(draft)
        if asked_again.field and may_be_at_fault:
            return after([*refusal_lines(refused.why)], asked_again)
        return self._ask_again_inside(draft.holder, refused)

    def _offer_to_force(self, draft: Draft, refused: Refused, then: str) -> Question:
        """Ask whether to play a refused line again, with `force` before it."""
        return Question(
            kind="yes_or_no",
            text=_("Do it all the same? (y/n)"),
            line=prefixed(self.voice_for(draft), "force", refused.line),
            shown=[echo(refused.line), Line(refused.why.message, BAD)],
            then=then,
            is_retyped=True,
        )

    def check_no_mark(self, draft: Draft, field: Field, typed: str) -> None:
        """Refuse a field's value if it has a mark such as `(secret)`, and the line is public.

        The line's own check would miss it: a name or a price is written in quotes, which that check
        leaves alone.
        """
        # The line's own check covers the text that ends it, and a number or a choice has no mark.
        if field.kind.ends_the_line or not field.kind.takes_any_words:
            return
        if not (self.is_secret or holding.is_secret_or_forced(draft)):
            marks.check_text(typed)

    def _warn_if_tool_rolled(self, line: str, last_before: int) -> list[Line]:
        """Return a warning if the tool has just rolled, and the GM gave their own dice last time.

        `last_before` is the latest operation before that line, which shows whether it was stored.
        """
        if self._campaign.last.id == last_before or not takes_dice(line):
            return []
        gives_dice = "=" in line  # as `roll Ana phy = 5 5 1` does
        has_just_stopped_giving_dice = self._gave_dice_last_time and not gives_dice
        self._gave_dice_last_time = gives_dice
        if not has_just_stopped_giving_dice:
            return []
        with speaking(self.door.language):
            told = _("I rolled. For your own dice: `undo`, and end the line with `=`.")
        return [Line(told, QUIET)]

    def _without_repeated_notices(self, shown: list[Shown]) -> list[Shown]:
        """Return an answer without the notices that came with the line before too."""
        given_before = self._notices
        self._notices = set()
        kept: list[Shown] = []
        for each in shown:
            if isinstance(each, EntryAnswer):
                self._notices |= each.notices
                kept.append(each.without(given_before))
            else:
                kept.append(each)
        return kept


def echo(line: str) -> Line:
    """Show a line as if it had been typed at the prompt."""
    return Line(f"> {line}", HEADING)


def its_draft(question: Question) -> Draft:
    """Return a question's draft. A page sends its question back, so one with none is refused."""
    if question.draft is None:
        raise Refusal(_("That was not understood. Load the page again."))
    return question.draft


def after(shown: list[Shown], answer: Answer) -> Answer:
    """Return the answer with those lines before its own. A refusal is returned as it is."""
    if isinstance(answer, Refused):
        return answer
    return evolve(answer, shown=[*shown, *answer.shown])
