"""For a grammar that refuses its line: making suggestions of other lines to play instead."""

from collections.abc import Mapping

from attrs import evolve

from tracker.language import prose
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.writing import write
from tracker.language.reader import Reader
from tracker.refusal import Suggestion


def suggestions(reader: Reader, drafts: Mapping[str, Draft]) -> list[Suggestion]:
    """Return a suggestion for each draft, which is a command with values for its fields.

    `drafts` has them by their labels. Each suggestion keeps the typed line's `secret` or `force`,
    and its caption, which is the text after a colon. The line must have been read up to that
    caption.
    """
    caption = prose.caption(reader)
    reader.end()
    is_secret = "secret" in reader.prefixes
    is_forced = "force" in reader.prefixes
    suggested = []
    for label, draft in drafts.items():
        whole = evolve(draft.filled("caption", (caption,)), secret=is_secret, force=is_forced)
        suggested.append(Suggestion(label, write(reader.voice, whole)))
    return suggested
