"""The state as a flat list of named values, so that two moments can be compared."""

from collections.abc import Iterator

import attrs

from replay.state import Character, State
from tracker import words
from tracker.i18n import _
from tracker.views import cards
from tracker.views.wording import NOTHING, Value, Values, character_values, story_values
from tracker.voice import Voice


def of_character(voice: Voice, character: Character) -> Values:
    footing = ", ".join(cards.states(voice, character))
    values = {
        "name": Value(_("name"), Voice.of(voice.state).name(character.id), quiet=True),
        "hidden": Value(_("hidden"), _("yes") if character.secret else _("no"), quiet=True),
        "state": Value(_("state"), footing or voice.term("ok"), quiet=not footing),
    }
    for meter in cards.meters(voice, character):
        values[meter.key] = Value(
            meter.label, meter.reading if meter.is_gauge else str(meter.value)
        )
        if not meter.is_gauge:
            label = _("maximum {track}", track=meter.label)
            values[f"maximum:{meter.key}"] = Value(label, str(meter.highest), quiet=True)
    for source in character_values:
        values |= source(voice, character)
    return values


def of_story(voice: Voice) -> Values:
    return {key: value for source in story_values for key, value in source(voice).items()}


def differences(before: Values, after: Values, details: bool = False) -> dict[str, str]:
    """hunger +1 → 0, for each value that changed."""
    found = {}
    for key, value in (before | after).items():
        was, now = (values[key].text if key in values else NOTHING for values in (before, after))
        if was != now and (details or not value.is_detail):
            found[key] = f"{value.label} {was} → {now}".lstrip()
    return found


def changes(before: State, after: State) -> list[str]:
    """What differs between two presents, a line for each thing or set of characters."""
    return list(_changes(before, after, details=False)) or list(
        _changes(before, after, details=True)
    )


def _changes(before: State, after: State, details: bool) -> Iterator[str]:
    then, now = Voice.of(before), Voice.of(after)
    yield from map(words.capital, differences(of_story(then), of_story(now), details).values())
    alike: dict[str, list[str]] = {}
    only_sheets = attrs.evolve(before, characters={}) == attrs.evolve(after, characters={})
    for who, character in (before.characters | after.characters).items():
        if only_sheets and before.characters.get(who) == after.characters.get(who):
            continue
        if was := before.characters.get(who) if who in after.characters else None:
            values = of_character(then, was), of_character(now, character)
            text = ", ".join(differences(*values, details).values())
        else:
            text = _("now in the story") if who in after.characters else _("no longer in the story")
        if text:
            alike.setdefault(text, []).append(character.name)
    yield from (words.labelled(words.listing(crowd), text) for text, crowd in alike.items())
