"""The whole story as linked notes for Obsidian: one a session, character, place and quest."""

import re
from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count

import orjson
from attrs import Factory, define
from pathvalidate import sanitize_filename

from replay.spelling import bare
from tracker import words
from tracker.i18n import N_, _
from tracker.recap import formats, prose
from tracker.recap.formats import escaped
from tracker.recap.model import QUEST_MARK, Chapter, Mentioned, Recap, Standing
from tracker.views.cards import Card
from tracker.views.facts import Salience

LONGEST_NAME = 120  # bytes
_FOLDERS = {
    "session": N_("Sessions"), "character": N_("Characters"), "place": N_("Places"),
    "quest": N_("Quests"), "topic": N_("Topics"),
}  # fmt: skip
_BREAKS_A_LINK = re.compile(r"[#^\[\]|%$`:/\\]")
_FIRST_WORD = re.compile(r"\w+")


@define
class VaultNote:
    kind: str
    name: str
    stem: str  # of its file. No other note's is like it, so a link needs no folder
    subject: Mentioned | None = None
    sessions: dict[str, list[str]] = Factory(dict)  # what each, by its link, tells of the subject
    card: Card | None = None

    @property
    def is_player(self) -> bool:
        return bool(self.subject and self.subject.is_player)

    @property
    def path(self) -> str:
        return f"{_(_FOLDERS[self.kind])}/{self.stem}.md"

    @property
    def link(self) -> str:
        shown = " ".join(re.sub(r"[\[\]|%$`*<>\\]", " ", self.name).split())
        return f"[[{self.stem}]]" if shown in ("", self.stem) else f"[[{self.stem}|{shown}]]"


class Vault:
    """Those who share a name share a note: a bestiary brings on many a Wolf."""

    def __init__(self, recap: Recap) -> None:
        self._recap, self._index = recap, _("The story so far")
        self._stems = {bare(self._index)}
        self._notes: dict[tuple[str, str], VaultNote] = {}
        self._namesakes = Counter[str]()
        self._by_name: dict[str, list[VaultNote]] = defaultdict(list)
        self._lengths: dict[str, set[int]] = defaultdict(set)  # of the names that a word begins

    def files(self) -> Iterator[tuple[str, str]]:
        """Each note's path and text."""
        sessions: list[tuple[VaultNote, str]] = []
        for chapter in self._recap.chapters:
            note = VaultNote("session", chapter.title, self._free_stem(chapter.title, "session"))
            yield note.path, self._session(chapter, note, sessions[-1][0] if sessions else None)
            sessions.append((note, chapter.headline))
        yield from ((note.path, self._subject(note)) for note in self._notes.values())
        yield f"{self._index}.md", self._contents(sessions)

    def _free_stem(self, name: str, kind: str) -> str:
        safe = " ".join(_BREAKS_A_LINK.sub(" ", name.replace(": ", " – ")).split()).lstrip(". ")
        safe = sanitize_filename(safe, platform="universal", max_len=LONGEST_NAME).strip(". ")
        self._namesakes[safe := safe or kind] += 1
        stems = (f"{safe} {n}" if n > 1 else safe for n in count(self._namesakes[safe]))
        stem = next(stem for stem in stems if bare(stem) not in self._stems)
        self._stems.add(bare(stem))
        return stem

    def _note_for(self, subject: Mentioned) -> VaultNote:
        kind = subject.kind
        if not (note := self._notes.get((kind, subject.name))):
            note = VaultNote(kind, subject.name, self._free_stem(subject.name, kind))
            self._notes[kind, subject.name] = note
            if word := _FIRST_WORD.match(subject.name):
                self._lengths[word[0]].add(len(note.name))
                insort(self._by_name[note.name], note, key=lambda each: each.kind == "quest")
        note.subject = subject
        return note

    def _linked(self, plain: str) -> str:
        """Escaped, with a link at the first mention of each name.

        A quest may be named after someone. Only a marked name is then the quest's.
        """
        parts, done, linked = [], 0, set()
        for word in _FIRST_WORD.finditer(plain):
            is_a_quest = plain.endswith(QUEST_MARK, 0, word.start())
            lengths = self._lengths.get(word[0], ()) if word.start() >= done else ()
            names = (plain[word.start() : word.start() + n] for n in sorted(lengths, reverse=True))
            notes = [note for name in names for note in self._by_name.get(name, ())]
            for note in [note for note in notes if note.kind == "quest"] if is_a_quest else notes:
                end = word.start() + len(note.name)
                if not plain[end : end + 1].isalnum():
                    if note.stem not in linked and not plain.endswith("[", 0, word.start()):
                        before = escaped(plain[done : word.start()])
                        parts += [re.sub("!$", "!\u2060", before), note.link]  # `![[` embeds
                        done = end
                    linked.add(note.stem)
                    break
        return "".join(parts) + escaped(plain[done:])

    def _session(self, chapter: Chapter, own: VaultNote, previous: VaultNote | None) -> str:
        notes = {subject.id: self._note_for(subject) for subject in chapter.subjects}
        cards = {card.name: card for card in chapter.standing.party}
        for note in notes.values():
            note.sessions.setdefault(own.link, [])
            note.card = cards.get(note.name) if note.kind == "character" else None
        for beat, sentence in ((b, s) for b in chapter.beats for s in b.sentences):
            about = [each for fact in sentence.facts for each in fact.about]
            if sentence.fact.salience >= Salience.NOTABLE:
                about += [beat.place] if beat.place else []
            else:
                about = [each for each in about if not notes[each].is_player]
            text = self._linked(words.marked(sentence.text, sentence.fact.secret)) if about else ""
            for note in {notes[each].stem: notes[each] for each in about}.values():
                note.sessions[own.link].append(text)
        story = list(formats.blocks(self._recap, chapter, self._linked))
        links = dict.fromkeys(note.link for note in notes.values())
        story += ["---", words.labelled(_("Who and where"), ", ".join(links))] if links else []
        story += [words.labelled(_("Before"), previous.link)] if previous else []
        dates = {"from": words.when(chapter.start.clock), "to": words.when(chapter.end.clock)}
        return self._with_front_matter(own, {"session": chapter.number, **dates}, story)

    def _subject(self, note: VaultNote) -> str:
        subject, card = note.subject, note.card
        assert subject
        about: dict[str, object] = {"status": subject.state} if subject.state else {}
        about |= {"player": subject.is_player} if note.kind == "character" else {}
        text = [f"# {escaped(note.name)}"]
        if card:
            standing = [words.capital(prose.condition(card)), *prose.carried(Standing((card,)))]
            text += map(escaped, standing)
        for link, sentences in note.sessions.items():
            text += [f"## {link}", "\n".join(f"- {s}" for s in sentences)] if sentences else []
        text += ["---", words.labelled(_("Sessions"), ", ".join(note.sessions))]
        return self._with_front_matter(note, about, text)

    def _contents(self, sessions: list[tuple[VaultNote, str]]) -> str:
        lines = defaultdict(list)
        for note, headline in sessions:
            lines["session"].append(f"- {note.link} {escaped(headline)}".rstrip())
        for note in sorted(self._notes.values(), key=lambda note: bare(note.name)):
            lines[note.kind].append(f"- {note.link}")
        text = [f"# {self._index}"]
        for kind, folder in _FOLDERS.items():
            text += [f"## {_(folder)}", "\n".join(lines[kind])] if lines[kind] else []
        return self._with_front_matter(VaultNote("index", self._index, self._index), {}, text)

    def _with_front_matter(self, note: VaultNote, own: dict[str, object], blocks: list[str]) -> str:
        matter: dict[str, object] = {"type": note.kind, "title": note.name, **own}
        matter |= {"aliases": [note.name]} if note.name != note.stem else {}
        matter |= {"game": self._recap.game, "audience": "gm" if self._recap.gm else "players"}
        lines = (f"{key}: {orjson.dumps(value).decode()}\n" for key, value in matter.items())
        return f"---\n{''.join(lines)}---\n\n" + "\n\n".join(blocks).replace(QUEST_MARK, "") + "\n"
