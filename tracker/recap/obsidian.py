"""The whole story as linked Markdown notes, for Obsidian, which calls a folder of them a vault.

There is a note for each session, one for each subject (a character, a place, a quest or another
topic), and an index. `vault_folder.py` puts them on the disk.

A chapter is one session, and a beat one paragraph. A note's stem is its file name less `.md`. A
card is the summary of one player character. A fact's salience is how much it matters.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import orjson

from replay.spelling import bare
from tracker import words
from tracker.i18n import _
from tracker.recap import formats, prose
from tracker.recap.formats import escaped
from tracker.recap.model import QUEST_MARK, Beat, Chapter, Mentioned, Recap, Sentence, Standing
from tracker.recap.vault_links import FOLDERS, Linker, Stems, VaultNote
from tracker.views.facts import Salience


class Vault:
    """Writes the notes of one recap."""

    def __init__(self, recap: Recap) -> None:
        self._recap = recap
        self._index_name = _("The story so far")
        self._stems = Stems(reserved=self._index_name)
        self._linker = Linker()
        # By kind and name. Those who share a name share a note: a bestiary brings on many a Wolf.
        self._subject_notes: dict[tuple[str, str], VaultNote] = {}

    def files(self) -> Iterator[tuple[str, str]]:
        """Yield each note's path and text. The sessions come first, and fill the other notes."""
        headlines: list[tuple[VaultNote, str]] = []
        previous = None
        for chapter in self._recap.chapters:
            stem = self._stems.new(chapter.title, fallback="session")
            note = VaultNote(kind="session", name=chapter.title, stem=stem)
            yield note.path, self._session_text(chapter, note, previous)
            headlines.append((note, chapter.headline))
            previous = note
        for note in self._subject_notes.values():
            yield note.path, self._subject_text(note)
        yield f"{self._index_name}.md", self._index_text(headlines)

    def _note_for(self, subject: Mentioned) -> VaultNote:
        """Find or make a subject's note, and bring what it knows of the subject up to date."""
        key = (subject.kind, subject.name)
        if key not in self._subject_notes:
            stem = self._stems.new(subject.name, fallback=subject.kind)
            self._subject_notes[key] = VaultNote(subject.kind, subject.name, stem)
            self._linker.add(self._subject_notes[key])
        note = self._subject_notes[key]
        note.subject = subject
        return note

    def _session_text(self, chapter: Chapter, own: VaultNote, previous: VaultNote | None) -> str:
        """Write a session's note: its story, then links to its subjects and to the one before."""
        notes = {subject.id: self._note_for(subject) for subject in chapter.subjects}
        self._add_to_subjects(chapter, own.link, notes)

        blocks = list(formats.blocks(self._recap, chapter, self._linker.linked))
        links = dict.fromkeys(note.link for note in notes.values())
        if links:
            blocks += ["---", words.labelled(_("Who and where"), ", ".join(links))]
        if previous:
            blocks.append(words.labelled(_("Before"), previous.link))
        properties = {
            "session": chapter.number,
            "from": words.when(chapter.start.clock),
            "to": words.when(chapter.end.clock),
        }
        return self._with_front_matter(own, properties, blocks)

    def _add_to_subjects(self, chapter: Chapter, link: str, notes: dict[int, VaultNote]) -> None:
        """Copy a session's sentences into its subjects' `notes`, under the session's `link`."""
        cards = {card.name: card for card in chapter.standing.party}
        for note in notes.values():
            note.sessions.setdefault(link, [])
            note.card = cards.get(note.name) if note.kind == "character" else None

        for beat in chapter.beats:
            for sentence in beat.sentences:
                concerned = _notes_concerned(beat, sentence, notes)
                if concerned:
                    text = self._linker.linked(words.marked(sentence.text, sentence.fact.secret))
                    for note in concerned:
                        note.sessions[link].append(text)

    def _subject_text(self, note: VaultNote) -> str:
        """Write a subject's note: how it stands, and what each session tells of it."""
        subject = note.subject
        assert subject
        properties: dict[str, object] = {}
        if subject.state:
            properties["status"] = subject.state
        if note.kind == "character":
            properties["player"] = subject.is_player

        blocks = [f"# {escaped(note.name)}"]
        if note.card:
            blocks.append(escaped(words.capital(prose.condition(note.card))))
            blocks += map(escaped, prose.carried(Standing(party=(note.card,))))
        for link, sentences in note.sessions.items():
            if sentences:
                blocks += [f"## {link}", "\n".join(f"- {sentence}" for sentence in sentences)]
        blocks += ["---", words.labelled(_("Sessions"), ", ".join(note.sessions))]
        return self._with_front_matter(note, properties, blocks)

    def _index_text(self, headlines: list[tuple[VaultNote, str]]) -> str:
        """Write the note that lists all the others, folder by folder."""
        lines = defaultdict(list)  # by the kind of note
        for note, headline in headlines:
            lines["session"].append(f"- {note.link} {escaped(headline)}".rstrip())
        for note in sorted(self._subject_notes.values(), key=lambda note: bare(note.name)):
            lines[note.kind].append(f"- {note.link}")

        blocks = [f"# {self._index_name}"]
        for kind, folder in FOLDERS.items():
            if lines[kind]:
                blocks += ["## " + _(folder), "\n".join(lines[kind])]
        index = VaultNote(kind="index", name=self._index_name, stem=self._index_name)
        return self._with_front_matter(index, {}, blocks)

    def _with_front_matter(
        self, note: VaultNote, properties: Mapping[str, object], blocks: list[str]
    ) -> str:
        """Join a note's Markdown blocks, under a YAML header with those and the usual keys."""
        matter: dict[str, object] = {"type": note.kind, "title": note.name, **properties}
        if note.name != note.stem:
            matter["aliases"] = [note.name]
        matter["game"] = self._recap.game
        matter["audience"] = "gm" if self._recap.gm else "players"
        # A JSON value is a YAML value too.
        header = "".join(
            f"{key}: {orjson.dumps(value).decode()}\n" for key, value in matter.items()
        )
        body = "\n\n".join(blocks).replace(QUEST_MARK, "")
        return f"---\n{header}---\n\n{body}\n"


def _notes_concerned(
    beat: Beat, sentence: Sentence, notes: dict[int, VaultNote]
) -> list[VaultNote]:
    """Choose the notes that repeat a sentence, each once: those of whatever it is about.

    Only a notable one goes to its place, or to a player character, who is in nearly every sentence.
    """
    concerned = [notes[id] for fact in sentence.facts for id in fact.about]
    if sentence.fact.salience < Salience.NOTABLE:
        concerned = [note for note in concerned if not note.is_player]
    elif beat.place:
        concerned.append(notes[beat.place])
    return list({note.stem: note for note in concerned}.values())
