"""`why`: the entries that brought a value to where it is."""

from collections.abc import Iterator

from rich.text import Text

from events.base import creating_entry
from replay.fold import evolve
from replay.state import State
from tracker import words
from tracker.campaign.campaign import Campaign
from tracker.commands.actions import Why
from tracker.i18n import _
from tracker.views import cards, facts
from tracker.views.screen import HEADING, QUIET

SHOWN = 20


def why(campaign: Campaign, question: Why) -> Iterator[Text]:
    """Look back only as far as it takes to find a screenful, unless `all` is asked for."""
    story = campaign.story
    birth = 1 if question.who is None else story.depth_of(creating_entry(question.who))
    for start in story.looking_back(story.length if question.everything else 256, birth):
        steps = list(_steps(campaign, question, start))
        if len(steps) > SHOWN:
            break

    label = facts.label(question.fact)
    subject = (
        words.capital(label)
        if question.who is None
        else f"{campaign.name_of(question.who)}, {label}"
    )
    yield Text(words.labelled(subject, _value(campaign.state, question)), HEADING)
    if len(steps) > SHOWN and not question.everything:
        yield Text(
            _("The latest {n} changes. End the line with `all` for the rest.", n=SHOWN),
            QUIET,
        )
        steps = steps[-SHOWN:]
    yield from steps


def _steps(campaign: Campaign, question: Why, start: int) -> Iterator[Text]:
    story = campaign.story
    state = story.moment(start - 1).state
    before = _value(state, question)
    for done, entry in enumerate(story.entries(start)):
        for event in entry.events:
            evolve(state, event)
        if (after := _value(state, question)) != before:
            number, when = f"#{entry.number}".ljust(4), f" {words.when(entry.clock)}  "
            yield Text.assemble(
                (number, HEADING),
                (when, QUIET),
                (f"{before} → {after}", HEADING),
                f"  {entry.text}",
            )
            before = after
        story.progress(done, story.length - start)


def _value(state: State, question: Why) -> str:
    if question.who is None:
        return facts.of_story(state).get(question.fact, facts.NOTHING)
    character = state.characters.get(question.who)
    if character is None:
        return facts.NOTHING
    if question.fact == "wounds":
        counts = {severity: len(character.wounds_of(severity)) for severity in ("light", "serious")}
        return ", ".join(cards.wound_count(s, count) for s, count in counts.items() if count) or "0"
    return facts.of_character(state, character).get(question.fact, facts.missing(question.fact))
