"""`why`: the entries that brought a value to where it is."""

from collections.abc import Iterator

from rich.text import Text

from events.base import creating_entry
from replay.projection import evolve
from replay.state import State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.features.looking.grammar import Why
from tracker.features.wounds.rules import SEVERITIES
from tracker.features.wounds.wording import wound_count
from tracker.i18n import _
from tracker.views import values
from tracker.views.screen import HEADING, QUIET
from tracker.views.wording import NOTHING, Value, looks
from tracker.voice import Voice

SHOWN = 20


@looks(Why)
def show_why(campaign: Campaign, question: Why) -> Iterator[Text]:
    """Look back only as far as it takes to find a screenful, unless `all` is asked for."""
    story = campaign.story
    birth = 1 if question.who is None else story.depth_of(creating_entry(question.who))
    for start in story.looking_back(story.length if question.everything else 256, birth):
        steps = list(_steps(campaign, question, start))
        if len(steps) > SHOWN:
            break

    label = _value(campaign.state, question).label
    subject = (
        words.capital(label)
        if question.who is None
        else f"{campaign.name_of(question.who)}, {label}"
    )
    yield Text(words.labelled(subject, _value(campaign.state, question).text), HEADING)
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
    before = _value(state, question).text
    for done, entry in enumerate(story.entries(start)):
        for event in entry.events:
            evolve(state, event)
        if (after := _value(state, question).text) != before:
            number, when = f"#{entry.number}".ljust(4), f" {words.when(entry.clock)}  "
            yield Text.assemble(
                (number, HEADING),
                (when, QUIET),
                (f"{before} → {after}", HEADING),
                f"  {entry.text}",
            )
            before = after
        story.progress(done, story.length - start)


def _value(state: State, question: Why) -> Value:
    voice, key, absent = (
        Voice.of(state),
        question.value,
        Value(question.value.split(":")[-1], NOTHING),
    )
    if question.who is None:
        return values.of_story(voice).get(key, absent)
    character = state.characters.get(question.who)
    if character and key == "wounds":
        counts = ((severity, len(character.wounds_of(severity))) for severity in SEVERITIES)
        return Value(_("wounds"), ", ".join(wound_count(s, n) for s, n in counts if n) or "0")
    return values.of_character(voice, character).get(key, absent) if character else absent
