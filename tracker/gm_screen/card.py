"""A draft as a card: all of its fields at once, to be filled in any order, and what it would do.

A draft is a command with values for some of its fields. `card_rows.py` says how each is drawn.
"""

from collections.abc import Sequence

from attrs import Factory, define, evolve, frozen

from events.dice import DiceThrown
from events.rolls import Rolled
from replay.state import Character
from tracker import words
from tracker.door import cards, holding, marking, trying
from tracker.door.answers import Question
from tracker.engine.campaign.campaign import Campaign
from tracker.features.asks.drafts import as_a_request
from tracker.features.dice.face_fields import faces_field
from tracker.features.rolls.side_fields import character_called
from tracker.gm_screen import card_titles
from tracker.gm_screen.card_rows import CardRow, card_rows
from tracker.gm_screen.desk import Desk
from tracker.gm_screen.icons import ICONS
from tracker.i18n import N_, _
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import command_of, fields, is_missing
from tracker.language.drafts.writing import write
from tracker.views.answer import entry_lines
from tracker.views.lines import NOTICE, QUIET
from tracker.views.parts import Offer, Part, Prose, Remark, Thrown, Title
from tracker.voice import Voice

PARTS_FORESEEN = 4  # how much of its answer a card shows beforehand


@define
class Block:
    """Some rows that follow one another: those of one side in a roll, or else any others."""

    side: Character | None
    rows: list[CardRow] = Factory(list)


@frozen
class DraftCard:
    title: str
    icon: str
    held_in: str  # such as "Fixing “The ford at dawn”", if its line goes inside another
    button: str  # the label of the main button
    rows: list[CardRow]
    blocks: list[Block]
    warning: str  # that the players would meet an NPC who is still hidden
    mistake: str  # any error that belongs to none of the rows drawn
    would: Sequence[Part]  # what its line would do
    objection: str  # why the rules would refuse its line
    line: str  # the draft, written as the GM could type it
    fell: dict[str, str]  # by field: the faces of the entry that is being fixed
    is_a_fix: bool
    replaces_a_line: bool  # an entry, or a step of a cue
    left_to_throw: int  # how many sides' dice the main button would have Veillée throw
    may_be_asked: bool  # it is a roll that the players could make from their phones
    may_be_secret: bool
    is_secret: bool
    stays_secret: bool  # it fixes a secret entry, which only Reveal shows to the players

    @property
    def is_whole(self) -> bool:
        return not any(row.is_missing for row in self.rows)

    @property
    def throws(self) -> list[CardRow]:
        """The rows for the faces of dice, which the GM fills from the screen's number pad."""
        return [row for row in self.rows if row.throwing]

    @property
    def has_several_throws(self) -> bool:
        return len(self.throws) > 1


def card(desk: Desk, question: Question, draft: Draft, just_tapped: str) -> DraftCard:
    """Lay out a draft. A list that was `just_tapped` stays open, though it is no longer empty."""
    voice = desk.dialogue.voice_for(draft)
    command = command_of(draft, voice.state)
    rows = card_rows(voice, question, draft, just_tapped)
    is_a_fix = holding.is_a_fix(draft)
    # Only a command that makes an entry takes a caption, so that is the test for a line of play.
    may_be_secret = command.takes_a_caption or command.name in ("ask", "cue")
    is_secret = may_be_secret and (draft.secret or desk.dialogue.is_secret)
    as_played = evolve(draft, secret=is_secret)

    foreseen = _foreseen(desk.campaign, voice, as_played, question)
    drawn = {row.name for row in rows}
    return DraftCard(
        title=card_titles.title(voice, draft, rows),
        icon=ICONS.get(command.name, ""),
        held_in=_held_in(desk.campaign, draft),
        button=card_titles.main_button(voice, draft, rows),
        rows=rows,
        blocks=_blocks(voice, rows),
        warning="" if is_secret or is_a_fix else _warning_of_hidden_npcs(rows),
        mistake=" ".join(text for name, text in question.mistakes.items() if name not in drawn),
        would=_what_it_would_do(desk.campaign, voice, foreseen),
        objection=_objection(foreseen, question, is_secret),
        line=write(voice, as_played),
        fell=_faces_that_fell(desk.campaign, draft) if is_a_fix else {},
        is_a_fix=is_a_fix,
        replaces_a_line=holding.replaces_a_line(draft),
        left_to_throw=len(cards.left_to_throw(voice, draft)),
        may_be_asked=as_a_request(voice, as_played) is not None,
        may_be_secret=may_be_secret,
        is_secret=is_secret,
        stays_secret=_fixes_a_secret(desk.campaign, draft),
    )


def _held_in(campaign: Campaign, draft: Draft) -> str:
    return card_titles.where_it_goes(campaign, holding.outermost(draft)) if draft.holder else ""


def _foreseen(
    campaign: Campaign, voice: Voice, draft: Draft, question: Question
) -> trying.Foreseen:
    """Try the card's line without storing it, if it is a whole line of play.

    An `import` is not tried, since that would have to read its file.
    """
    command = command_of(draft, voice.state)
    is_whole = not any(is_missing(field, draft) for field in fields(voice, draft))
    makes_an_entry = command.takes_a_caption
    can_be_tried = makes_an_entry and command.name != "import"
    if question.mistakes or not (is_whole and can_be_tried):
        return trying.Foreseen()
    return trying.would_do(campaign, voice, draft)


def _objection(foreseen: trying.Foreseen, question: Question, is_secret: bool) -> str:
    """Return what the rules would say against the card's line, or "" if it is not to be shown."""
    # The line goes in the past or into a cue, where today's state is not the one that judges it.
    if question.holder:
        return ""
    # A card that has only just opened is not scolded.
    if not (question.is_touched or is_secret):
        return ""
    return marking.message_for_taps(foreseen.objection)


def _blocks(voice: Voice, rows: list[CardRow]) -> list[Block]:
    """Gather each side's rows into one block, which stands where the side's first row was.

    Rows of no side stay in order, and neighbours share a block. So the rows `who`, Ana's traits,
    Bo's traits and Ana's dice give three blocks: `who`, Ana's two rows, and Bo's one.
    """
    blocks: list[Block] = []
    block_of_side: dict[str, Block] = {}
    for row in rows:
        if name := row.field.side:
            if name not in block_of_side:
                block_of_side[name] = Block(character_called(voice.state, name))
                blocks.append(block_of_side[name])
            block_of_side[name].rows.append(row)
        elif blocks and blocks[-1].side is None:
            blocks[-1].rows.append(row)
        else:
            blocks.append(Block(side=None, rows=[row]))
    return blocks


def _what_it_would_do(campaign: Campaign, voice: Voice, foreseen: trying.Foreseen) -> list[Part]:
    """The gist of the entry that it would make: its first few parts, and its last."""
    entry = foreseen.entry
    if entry is None:
        return []
    parts: list[Part] = []
    for line in entry_lines(trying.voice_after(voice.state, entry, campaign), entry):
        if line.tone not in (QUIET, NOTICE):
            parts += filter(None, map(_less_what_the_card_shows, line.parts))
    if len(parts) > PARTS_FORESEEN:
        return [*parts[: PARTS_FORESEEN - 1], Remark("…", QUIET), parts[-1]]
    return parts


def _less_what_the_card_shows(part: Part) -> Part | None:
    """Keep of a part only what the card does not show already.

    Of a throw, that is its outcome. The GM's own words, buttons and most titles are dropped.
    """
    if isinstance(part, Thrown):
        if not part.outcome:
            return None
        names_them = part.outcome == _("{name} wins", name=part.who)
        text = part.outcome if names_them else words.labelled(part.who, part.outcome)
        return Remark(text, part.tone)
    if isinstance(part, Title) and part.rank != "headline":
        return None
    return None if isinstance(part, Prose | Offer) else part


def _fixes_a_secret(campaign: Campaign, draft: Draft) -> bool:
    if draft.holder is None or draft.holder.command != "fix":
        return False
    return holding.entry_to_fix(campaign, draft.holder).secret


def _faces_that_fell(campaign: Campaign, draft: Draft) -> dict[str, str]:
    """The faces of each side in the entry that is being fixed, as they are typed: `6>2 5 1`."""
    entry = holding.entry_to_fix(campaign, holding.outermost(draft))
    rolls = [event for event in entry.events if isinstance(event, Rolled | DiceThrown)]
    throws = [throw for roll in rolls for throw in roll.throws]
    # An Effort against someone also holds that opponent's old dice. Then no faces are given.
    if draft.command == "effort" and len(throws) != 1:
        return {}
    fell = {}
    for side, throw in enumerate(throws):
        # `again` has the further faces of a die that was thrown again. They go after the first.
        first_die = ">".join(map(str, (*throw.faces[:1], *throw.again)))
        fell[faces_field(side)] = " ".join([first_die, *map(str, throw.faces[1:])])
    return fell


def _warning_of_hidden_npcs(rows: list[CardRow]) -> str:
    """Warn that the line names someone whom the players have not met."""
    chosen = []
    for row in rows:
        chosen += [chip.label for chip in row.chips if chip.is_secret and chip.value in row.value]
    if not chosen:
        return ""
    told = N_("The players don't know of {names} yet. They may find out, unless this is secret.")
    return _(told, names=words.listing(dict.fromkeys(chosen)))
