"""One campaign that is open on the GM's screen, and the answer to whatever its page sends.

Each line is handed to the `Door`, the one way into a campaign. A page may send the same thing again
if its answer was lost, so each has a key, and is done only once.

A draft is a command with some of its fields filled, and a card is the form that shows one. A holder
is the `insert 4` or `prep ambush:` that a line goes inside.
"""

import random
import secrets
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from attrs import Factory, evolve, field, frozen
from attrs.validators import ge, lt, max_len

from events.ids import EntryId
from replay.spelling import bare
from tracker import notices
from tracker.discord import running
from tracker.door import once
from tracker.door.answers import Answer, Done, Question, Refused
from tracker.door.dialogue import Dialogue
from tracker.door.door import Door
from tracker.door.holding import goes_under_a_banner, outermost
from tracker.door.news import TROUBLES
from tracker.door.playing import its_draft
from tracker.door.replies import YES
from tracker.door.switch import as_secret
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.journal import as_typed
from tracker.features.asks.drafts import as_a_request
from tracker.gm_screen import meanwhile, well_formed
from tracker.i18n import _
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.writing import write
from tracker.language.parse import check_length
from tracker.language.reader import Reader
from tracker.language.registry import COMMANDS
from tracker.refusal import Refusal
from tracker.text import clean
from tracker.views.lines import ALERT, Line
from tracker.voice import Voice
from tracker.web import server
from tracker.web.links import Links

ANSWERS_KEPT = 200
MOST_INSERTED = 1_000  # entries under one banner


@frozen
class Banner:
    """After a tap on "Insert after" or "Add to this cue", each line goes there until it closes."""

    holder: Draft  # the `insert 4` or `prep ambush:` that each line goes inside
    inserted: tuple[EntryId, ...] = field(default=(), validator=max_len(MOST_INSERTED))  # so far


@frozen
class Sent:
    """What a page sends: a typed line, a tapped draft, or something done to a question."""

    key: str = field(validator=max_len(64))  # the same when it is sent again
    at: int = field(validator=[ge(0), lt(2**63)])  # the latest operation that the GM had seen
    is_secret: bool = False  # the screen's Secret switch is on
    # The line was queued behind another. `is_secret` is then the switch as it was at Enter.
    has_waited: bool = False
    text: str = ""  # a line; or a reply, to the question or to the draft's first empty field
    draft: Draft | None = None
    wants_its_card: bool = False  # even if the draft could be played as it is
    left: Question | None = None  # the question that the GM left, by tapping something else
    is_set_aside: bool = False  # the page keeps the question that was `left`, to offer it again
    question: Question | None = None  # the question, or the card, that this replies to
    blanks: dict[str, tuple[str, ...]] = Factory(dict)  # what is typed in that card, by field
    chosen: tuple[str, str] | None = None  # a field, and the option that was tapped
    goes_on: bool = False  # the GM pressed Enter in one of the card's text boxes
    plays: bool = False  # the GM tapped the card's main button
    forces: bool = False  # the GM tapped "Do it all the same"
    asks_their_phone: bool = False  # the GM tapped "Ask their phone", on the card of a roll
    suggestion: int = 0  # which suggestion of a refused card was tapped, from 1; 0 for none
    under: Banner | None = None  # the banner that is open, if any


class Desk(ExitStack):
    def __init__(
        self, path: Path, seed: int | None, progress: Callable[[int, int], None], is_demo: bool
    ) -> None:
        super().__init__()
        self.campaign = self.enter_context(Campaign.open(path, progress=progress))
        self.is_demo = is_demo
        self.links = Links(self.campaign)
        self.opening = secrets.token_hex(4)  # tells a page that it must draw everything anew
        self._chance = random.Random(seed)
        self._door = Door(self.campaign, partial(self._chance.randint, 1), asks=True, previews=True)
        self.dialogue = Dialogue(self._door, shows_cards=True)
        self._answers: dict[str, Answer] = {}  # the latest ones, by the key of what was sent
        running.start(self.campaign, TROUBLES.put)  # posts to Discord, in the background
        if self.links.was_just_visited() and not server.answering(self.links):
            cut_off = _("The players' pages are not served. Tap Players to start them again.")
            notices.leave(path, server.NOT_SERVED, cut_off)

    def say(self, sent: Sent) -> Answer:
        """Do what was sent, and answer it. If its key was seen before, do nothing a second time.

        The campaign stores the key of a line that wrote something, even across a restart. Other
        answers, such as a question or a refusal, are only remembered here.
        """
        campaign = self.campaign
        answer = self._answers.get(sent.key)
        if done := once.done_under(campaign, sent.key):
            if not once.still_stands(campaign, done):
                undone = _("That arrived, and has since been undone: {line}", line=as_typed(done))
                return Done([Line(undone, ALERT)])
            return answer or Done([Line(_("That arrived: {line}", line=as_typed(done)))])
        if answer is None:
            answer = self._answers[sent.key] = self._answer_and_store_key(sent)
            for key in list(self._answers)[:-ANSWERS_KEPT]:
                del self._answers[key]
        return answer

    def as_typed_so_far(self, sent: Sent) -> Question | None:
        """The card that was sent, with its blanks. None while one of those can't be read."""
        if sent.question is None or sent.question.kind != "field":
            return None
        self._check(sent)
        self.dialogue.is_secret = sent.is_secret
        card = self.dialogue.with_blanks(sent.question, sent.blanks)
        return None if card.mistakes else evolve(card, asked_at=sent.question.asked_at)

    def _answer_and_store_key(self, sent: Sent) -> Answer:
        """Answer what was sent, storing its key with anything that it writes.

        If nothing is stored, the random generator is put back as it was. A seed then gives the same
        dice on the screen as it does for a script.
        """
        last = self.campaign.last
        chance = self._chance.getstate()
        self._door.news.pass_over_our_own()  # the log shows all that others have written
        try:
            with once.under_key(self.campaign, sent.key):
                return self._answer(sent)
        except Refusal as refusal:
            return Refused(refusal)
        finally:
            if self.campaign.last == last:
                self._chance.setstate(chance)

    def _answer(self, sent: Sent) -> Answer:
        self._check(sent)
        if sent.has_waited and sent.is_secret:
            sent = self._with_secret_written_in(sent)
        self.dialogue.is_secret = sent.is_secret
        return (
            self._answer_a_reply(sent, sent.question)
            if sent.question
            else self._answer_a_new_line(sent)
        )

    def _with_secret_written_in(self, sent: Sent) -> Sent:
        """Make a queued line secret in itself, since the switch may be off when it is answered."""
        question = sent.question
        if question is None:
            line = as_secret(clean(sent.text), self._door.state)
            return evolve(sent, text=line, is_secret=False)
        if question.kind == "field" and question.draft:
            return evolve(
                sent, question=evolve(question, draft=evolve(question.draft, secret=True))
            )
        return sent

    def _check(self, sent: Sent) -> None:
        check_length(sent.text)
        if sent.draft:
            well_formed.check_tapped(self.dialogue, sent.draft)
        if question := sent.question or sent.left:
            well_formed.check_question(self.dialogue, question, sent.blanks)
            if sent.chosen:
                well_formed.check_chosen(self.dialogue, question, *sent.chosen)

    def _answer_a_reply(self, sent: Sent, question: Question) -> Answer:
        dialogue = self.dialogue
        meanwhile.check_names(self.campaign, question.asked_at, question.line)
        if sent.suggestion:  # tapping one is like replying with its number to "which?"
            choices = evolve(question, kind="which", draft=question.holder)
            return dialogue.reply(choices, str(sent.suggestion))
        forces = sent.forces or (question.is_forceable and bare(sent.text) in YES)
        question = dialogue.with_blanks(question, sent.blanks)
        if forces:
            return dialogue.play_all_the_same(question)
        if sent.chosen:
            return dialogue.choose(question, *sent.chosen)
        if sent.asks_their_phone:
            return self._ask_their_phone(question)
        if sent.goes_on:
            return dialogue.enter(question)
        if sent.plays:
            return dialogue.play(question)
        return dialogue.reply(question, sent.text)

    def _ask_their_phone(self, card: Question) -> Answer:
        """Turn the card of a roll into that of a request for the same roll."""
        roll = its_draft(card)
        request = as_a_request(self.dialogue.voice_for(roll), roll)
        if request is None or card.mistakes:
            return card
        answer = self.dialogue.begin(request, wants_its_card=True)
        return evolve(answer, is_touched=True) if isinstance(answer, Question) else answer

    def _answer_a_new_line(self, sent: Sent) -> Answer:
        """Answer a typed line or a tap. If an `insert` or a cue waits for a line, it goes there."""
        campaign, draft = self.campaign, sent.draft
        line = write(Voice.of(self._door.state), draft) if draft else clean(sent.text)
        if draft:
            meanwhile.check_names(campaign, sent.at, line)
        if goes_under_a_banner(line, campaign.state) and (holder := self._holder_for(sent)):
            return self._begin(sent, holder)
        # If someone else has played since the page was drawn, the GM may be asked to confirm.
        if doubt := meanwhile.worth_a_question(campaign, sent.at, line, draft):
            return doubt
        if Reader(line, campaign.state).command_ahead is COMMANDS["screen"]:
            return Done([Line(_("This is the screen."))])
        answer = self._begin(sent, None)
        if isinstance(answer, Refused):
            return evolve(answer, line=answer.line or line)
        is_a_mere_look = isinstance(answer, Done) and campaign.last.id == sent.at
        # A line that wrote nothing, such as `status`, does not cost the GM their open question: it
        # is asked again under the answer, unless the page is keeping it for later.
        if sent.left and is_a_mere_look and not sent.is_set_aside:
            return evolve(sent.left, shown=answer.shown)
        return answer

    def _holder_for(self, sent: Sent) -> Draft | None:
        """Return the `insert` or `prep` that a line of play is to go inside, if any.

        Under the banner of `insert 4`, if the first line became entry 9, the second goes inside
        `insert 9`. So the lines keep the order in which they were given.
        """
        if sent.under is None:
            return _waiting_holder(sent.left)
        holder = sent.under.holder
        well_formed.check_holder(self.dialogue, holder)
        story = self.campaign.story
        for entry in reversed(sent.under.inserted):
            # `find` gives nothing for an entry that has since been undone.
            if holder.command == "insert" and story.log.find(story.tip, entry):
                return holder.filled("entry", (str(entry),))
        return holder

    def _begin(self, sent: Sent, holder: Draft | None) -> Answer:
        if sent.draft is None:
            return self.dialogue.answer(sent.text, holder)
        draft = evolve(sent.draft, holder=sent.draft.holder or holder)
        answer = self.dialogue.begin(draft, sent.wants_its_card)
        if sent.text and isinstance(answer, Question):  # a value typed on a sheet
            return self.dialogue.reply(answer, sent.text)
        return answer


def _waiting_holder(left: Question | None) -> Draft | None:
    """The `insert` or `prep` of the question that the GM left, which takes the new line instead.

    A `fix` never does, since its card is for that one entry alone.
    """
    holder = left.holder if left else None
    return holder if holder and outermost(holder).command != "fix" else None
