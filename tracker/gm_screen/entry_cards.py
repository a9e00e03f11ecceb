"""One entry (a line that was played) as the screen's log draws it, with its buttons."""

from attrs import evolve, frozen

from events.ids import EntryId
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.journal import LogLine
from tracker.engine.campaign.story import Entry
from tracker.gm_screen import entry_layout as layout
from tracker.gm_screen.buttons import Button, Buttons
from tracker.gm_screen.icons import ICONS
from tracker.gm_screen.mentions import KnownNames
from tracker.language.vocabulary import vocabulary_of
from tracker.views.answer import answer
from tracker.views.journal import made_by, marks, reasons
from tracker.views.lines import ALERT, NOTICE, Line
from tracker.views.parts import Offer, Title
from tracker.views.surroundings import Walks

LASTING = 12  # only this many of the latest entries may offer a follow-up button

# The commands whose entries keep the books, and tell little of the story. They are drawn smaller.
BOOKKEEPING = frozenset(
    [
        "away",
        "back",
        "clock",
        "follower",
        "group",
        "import",
        "item",
        "lang",
        "learn",
        "next",
        "npc",
        "pc",
        "prep",
        "remind",
        "rename",
        "route",
        "routine",
        "rule",
        "set",
        "source",
        "stock",
        "tick",
        "unimport",
    ]
)


@frozen
class EntryCard:
    id: str  # of its HTML element. It changes whenever the entry does
    number: EntryId
    depth: int  # its position in the story
    when: str
    shows_the_time: bool
    text: str  # its line, as it was typed
    titles: list[Title]  # of the session or the scene that it opens, or of the session's end
    lines: list[Line]
    folded: list[Line]  # further lines, which are shown on request
    marks: list[str]  # such as secret, or flagged
    by: str | None  # the character whose player made it from a phone, if any
    offers: list[Button]  # follow-up buttons, such as Undo, that go at the next entry
    lasting_offers: list[Button]  # follow-up buttons that stay for as long as they apply
    menu: list[Button]
    icon: str
    is_bookkeeping: bool
    mentions: KnownNames  # the campaign's names, to be found in its text


class EntryWriter:
    """Makes the cards of some entries. It is quickest if they come in the story's order."""

    def __init__(self, campaign: Campaign, walks: Walks | None = None) -> None:
        self._campaign = campaign
        self._walks = walks
        self._buttons = Buttons(campaign.voice)
        self._mentions = KnownNames(campaign.state)

    def card(self, logged: LogLine, shows_the_time: bool) -> EntryCard:
        entry, status, link = logged
        campaign = self._campaign
        found_marks = marks(entry, status)
        # An entry is flagged when a correction puts it in doubt. Today's state has the last word.
        if entry.number not in campaign.state.flagged and "flagged" in found_marks:
            found_marks.remove("flagged")
        is_flagged = "flagged" in found_marks

        answered = answer(campaign, entry, link, self._walks).lines
        lines = [line for line in answered if line.tone != NOTICE and line.parts]
        if is_flagged:
            lines.append(Line(reasons(campaign.voice, campaign.state.flagged[entry.number]), ALERT))
        offers, lasting_offers = self._offered(logged, lines)
        if is_flagged:
            lasting_offers = [*self._buttons_for(entry, "fix", "keep"), *lasting_offers]
        titles = layout.headings(lines)
        shown, folded = layout.folded(layout.body(lines))

        played = vocabulary_of(campaign.state.ruleset).command_of(entry.text)
        command = played.name if played else ""
        return EntryCard(
            id=f"entry-{link.id}-{status}",
            number=entry.number,
            depth=link.depth,
            when=words.capital(words.when(entry.clock)),
            shows_the_time=shows_the_time or any(title.rank == "session" for title in titles),
            text=entry.text,
            titles=titles,
            lines=shown,
            folded=folded,
            marks=found_marks,
            by=made_by(campaign, entry),
            offers=offers,
            lasting_offers=lasting_offers,
            menu=self._menu(entry, is_flagged) if status == "active" else [],
            icon=ICONS.get(command, ""),
            is_bookkeeping=command in BOOKKEEPING,
            mentions=self._mentions,
        )

    def _menu(self, entry: Entry, is_flagged: bool) -> list[Button]:
        commands = ["fix", "insert", "drop"]
        if entry.secret or entry.request.holds_words_back:
            commands.append("reveal")  # the whole entry is secret, or else some of its words
        if is_flagged:
            commands.append("keep")
        return self._buttons_for(entry, *commands)

    def _buttons_for(self, entry: Entry, *commands: str) -> list[Button]:
        buttons = []
        for command in commands:
            buttons += self._buttons.of(command, entry=entry.number)
        return buttons

    def _offered(self, logged: LogLine, lines: list[Line]) -> tuple[list[Button], list[Button]]:
        """Return the follow-up buttons in those lines that still apply, as two lists.

        The first is for offers with no `while_` condition, which apply only to the entry just
        played. The second is for offers whose condition still holds.
        """
        campaign = self._campaign
        if logged.status != "active" or campaign.story.length - logged.link.depth >= LASTING:
            return [], []
        # After a correction, Undo would take back that correction, and not the story's last entry.
        is_just_played = campaign.last.kind == "play" and campaign.last.entry == logged.entry.number
        offers = [part for line in lines for part in line.parts if isinstance(part, Offer)]
        just_after: list[Button] = []
        lasting: list[Button] = []
        for offer in dict.fromkeys(offers):
            if offer.while_ is None and is_just_played:
                just_after += self._for_offer(offer, logged.entry)
            elif offer.while_ and offer.while_(campaign.state):
                lasting += self._for_offer(offer, logged.entry)
        return just_after, lasting

    def _for_offer(self, offer: Offer, entry: Entry) -> list[Button]:
        """Make an offer's button. It is secret if its entry is, but for Undo, which can't be."""
        draft = evolve(offer.draft, secret=entry.request.secret and offer.draft.command != "undo")
        buttons = self._buttons.for_draft(draft, offer.label)
        return [evolve(button, opens_its_card=offer.opens_its_card) for button in buttons]
