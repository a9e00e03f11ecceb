"""The kind of field that names a place, a quest or any other subject, which may be a new one.

A subject is a person, a quest or a topic, and a place is a kind of topic.

A `Voice` is the campaign's state, with the way to name its characters. `same` finds a name whatever
its case and accents, and `fitting` lists the names that a word may be short for.
"""

from collections.abc import Callable, Iterable, Sequence

from attrs import frozen

from replay.state import State
from tracker.features.world import subjects
from tracker.features.world.subjects import Subject
from tracker.i18n import N_, _
from tracker.language.drafts.draft import Value
from tracker.language.drafts.kinds import Kind, Option, written_name
from tracker.language.reader import Reader
from tracker.text import fitting, same
from tracker.voice import Voice

MOST_OFFERED = 200  # options; only the latest are kept


@frozen
class SubjectName(Kind):
    """A field that holds a subject's name. It offers known names, reads one and writes one back."""

    offered: Callable[[State], Iterable[Subject]]  # those that are shown as options
    among: Callable[[State], Iterable[Subject]] = subjects.topics  # those that a name may stand for
    takes: Callable[[Reader], str] = subjects.typed_name  # takes the name's words from a line
    shown_as: str = N_("NAME")
    control = "blank"
    takes_any_words = True

    def placeholder(self, voice: Voice) -> str:
        return _(self.shown_as)

    def options(self, voice: Voice) -> Sequence[Option]:
        options = {
            subject.name: Option(subject.name, subject.name, subject.secret)
            for subject in self.offered(voice.state)
        }
        return list(options.values())[-MOST_OFFERED:]

    def read(self, reader: Reader) -> Value:
        """Take a name, and give it whole if it is the start of a known one."""
        typed = self.takes(reader)
        name = subjects.checked(reader, typed)
        found = subjects.find(reader, typed, self.among(reader.state), creating=True)
        return (found.name if found else name,)

    def write(self, voice: Voice, value: Value) -> str:
        """A new name is quoted if it begins a known one: Ford must not be read as Fordham."""
        name = value[0]
        written = written_name(voice, name)
        known = [subject.name for subject in self.among(voice.state)]
        if written == name and not same(name, known) and fitting(name, known):
            return f'"{name}"'
        return written
