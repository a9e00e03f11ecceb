"""Reading the name of a subject: a person, a quest or a topic. A place is a kind of topic.

A name is looked for whole first, and then cut short. Names are compared `bare`, which is with no
case or accents.

`roster.exact` holds the whole names of characters and groups. `same` finds a name whatever its case
and accents, and `fitting` lists the names that a word may be short for.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Literal, NamedTuple

from events.ids import Id
from replay.spelling import TYPOGRAPHY, bare
from replay.state import State
from tracker import limits
from tracker.features.world.rules import Mention
from tracker.i18n import _
from tracker.language import marks
from tracker.language.reader import Reader, ambiguous, short
from tracker.refusal import Malformed, Refusal
from tracker.text import fitting, same, starts

# `Old Ford: it is deep`. A colon in quotes, or in a time such as `8:30`, does not part the two.
_NAME_AND_TEXT = re.compile(r"""((?:"[^"]*"|«[^»]*»|[0-9]:[0-9]|[^:])*+)(?::(.*))?""")
_ARTICLE = re.compile(r"^(?:(?:the|le|la|les) |l')")
_QUOTES = '"“”«» '
_QUOTED = re.compile(r'"([^"]*)"|«([^»]*)»')  # a whole name in either kind of quotes
_MOST_WORDS = 8  # in a name with no quotes


class Subject(NamedTuple):
    id: Id
    name: str
    secret: bool
    kind: Literal["person", "topic", "quest"]


def name_and_text(reader: Reader) -> tuple[str, str | None]:
    """The rest of the line, parted at its first colon. With none, the text is None."""
    parts = _NAME_AND_TEXT.fullmatch(reader.rest())
    assert parts, "the pattern takes any line"
    name = parts[1].strip()
    text = None if parts[2] is None else parts[2].strip()
    _check_no_secret_mark(reader, name)
    return name, text


def typed_name(reader: Reader, until: Callable[[], object] = lambda: False) -> str:
    """Take a name with its quotes; or else the words up to a comma, or to `until`.

    A known topic's name is taken whole, even if `until` would stop inside it.
    """
    start = reader.at
    if reader.at_quote:
        reader.word(_("a name"))
        return reader.text[start : reader.at].strip(" ,")
    if end := known_ahead(reader):
        reader.move_to(end)
    else:
        reader.word(_("a name"))
    while not (reader.done or reader.after_comma or until()):
        reader.word(_("a name"))
    return reader.text[start : reader.at].strip(" ,")


def known_ahead(reader: Reader) -> int | None:
    """If a known topic's name of several words comes next, return the position of its end."""
    for phrase, end in reader.phrases():
        if bare(phrase) in reader.state.topic_ids:
            return end
    return None


def unquoted(typed: str) -> str:
    """A name less its quotes. Others that it holds are kept, as in `«The "Swan"»`."""
    if quoted := _QUOTED.fullmatch(typed.translate(TYPOGRAPHY)):
        start, end = quoted.span(quoted.lastindex or 0)  # of whichever group matched
        return typed[start:end].strip()
    return typed.strip(_QUOTES)


def mention(reader: Reader, typed: str) -> Mention:
    """Return a `Mention` of the topic that `typed` names. A new topic has no `subject` yet."""
    name = checked(reader, typed)
    found = find(reader, typed, topics(reader.state, core_of(typed)), creating=True)
    return (
        Mention(found.id, found.name, text="")
        if found
        else Mention(subject=None, name=name, text="")
    )


def checked(reader: Reader, typed: str) -> str:
    """Return a typed name less its quotes.

    Refuse one that is empty, or so long that it must be text.
    """
    name = " ".join(unquoted(typed).split())
    if not any(map(str.isalnum, name)):
        raise reader.wanted(_("a name"))
    is_unquoted = name == typed
    if len(name) > limits.NAME_LENGTH or (is_unquoted and len(name.split()) > _MOST_WORDS):
        raise Malformed(
            _("“{typed}” is long for a name.", typed=short(name)), _("Put a colon before the text.")
        )
    return name


def people(state: State, holding: str = "") -> Iterator[Subject]:
    """Yield every character, then those who were dismissed from the story.

    `holding` is a piece of a name, which spares work in a long campaign: of the dismissed, only
    those whose bare name contains it are yielded.
    """
    yield from (Subject(c.id, c.name, c.secret, "person") for c in state.characters.values())
    for key in [key for key in state.dismissed if holding in key]:
        left = state.dismissed[key]
        yield Subject(left.who, left.name, left.belief == "never_met", "person")


def topics(state: State, holding: str = "") -> Iterator[Subject]:
    """Yield every topic whose bare name contains the text `holding`: by default, all of them."""
    for id in [id for key, id in state.topic_ids.items() if holding in key]:
        yield Subject(id, state.topics[id].name, state.topics[id].secret, "topic")


def places(state: State) -> Iterator[Subject]:
    return (subject for subject in topics(state) if state.topics[subject.id].is_place)


def who_is_at(state: State, place: Id) -> list[str]:
    """Say that the party is at a place or, if it has split into bands, which of them are."""
    here = [band for band in state.bands if band.is_at == place]
    if len(state.bands) > 1:
        return [band.name or _("Main band") for band in here]
    return [_("the party is here")] if here else []


def core_of(typed: str) -> str:
    """A name less its quotes, case, accents and article: `"The Ford"` gives `ford`."""
    return _ARTICLE.sub("", bare(unquoted(typed)))


def _check_no_secret_mark(reader: Reader, typed: str) -> None:
    """Refuse `about Ana secret: …`, which is meant as a secret line and must make no public topic.

    `Passage secret` is let through as a place: it has a capital, and Passage is nothing known.
    """
    state = reader.state
    if state.session.ended:  # then the line is secret anyway
        return
    # "secr" begins the word in both languages.
    if "secr" not in bare(typed):
        return
    if same(typed, (topic.name for topic in topics(state))):  # a topic has that name already
        return
    less_its_last_word = typed.rpartition(" ")[0]
    known = (subject.name for subject in chain(people(state), topics(state), quests(state)))
    # `secret Ana` has no capital, and `Ana secret` is a known name with one more word.
    may_be_a_mark = typed[0].islower() or same(less_its_last_word, known)
    if may_be_a_mark:
        marks.check_name(reader, typed)  # refuses a name that begins or ends with `secret`


def check_is_new(reader: Reader, typed: str, among: Iterable[str]) -> None:
    """Refuse a new name that holds a known one, as `Tlacopan at night` does.

    It is more likely that one, followed by text that lacks its colon.
    """
    if _is_meant_as_typed(reader, typed):
        return
    padded = f" {bare(typed)} "
    for name in among:
        if f" {core_of(name)} " in padded:
            raise Refusal(
                _("“{typed}” may be {name}, and more of the line.", typed=short(typed), name=name),
                _("Put a colon before the text, or quotes round a new name."),
            )


def _is_meant_as_typed(reader: Reader, typed: str) -> bool:
    """Has the GM insisted on that very name, with `force` or with quotes?"""
    return "force" in reader.prefixes or typed[0] in _QUOTES


def quests(state: State) -> Iterator[Subject]:
    return (Subject(id, quest.name, quest.secret, "quest") for id, quest in state.quests.items())


def find(reader: Reader, typed: str, among: Iterable[Subject], creating: bool) -> Subject | None:
    """The subject that `typed` names, whole or cut short, or None.

    A line is `creating` if it makes a new subject when none is found. With quotes or `force`, such
    a line takes only a whole name.

    The Ford is found by `the ford`, then by `ford`, and last by `fo`, if no other name begins so.
    """
    wanted = bare(unquoted(typed))
    core = core_of(typed)
    known_as = reader.state.known_as  # the players' name for a character, where it differs

    def players_call_it_so(subject: Subject) -> bool:
        return subject.id in known_as and bare(known_as[subject.id]) == wanted

    # An exact name wins. Next comes the players' name, or one that differs only by its article.
    alike = [each for each in among if core in bare(each.name) or players_call_it_so(each)]
    for subject in alike:
        if bare(subject.name) == wanted:
            return subject
    for subject in alike:
        is_the_players_name = bare(known_as.get(subject.id, "")) == wanted
        if is_the_players_name or _ARTICLE.sub("", bare(subject.name)) == core:
            return subject
    if creating and _is_meant_as_typed(reader, typed):
        return None
    return _only_one_begun_by(reader, typed, alike, creating)


def _only_one_begun_by(
    reader: Reader, typed: str, among: list[Subject], creating: bool
) -> Subject | None:
    """The one subject whose name `typed` is the start of, or None. Several are refused."""
    core = core_of(typed)
    # Of two with the same name, the first is kept.
    by_name = {bare(each.name): each for each in reversed(among) if starts(core, each.name)}
    fits = list(by_name.values())
    if not fits:
        return None
    # Among people, those who are in the story come before the dismissed.
    present = [subject for subject in fits if subject.id in reader.state.characters]
    if present and all(subject.kind == "person" for subject in fits):
        fits = present
    if len(fits) > 1:
        refusal = ambiguous(reader, typed, (subject.name for subject in fits))
        raise Refusal(refusal.message, refusal.hint, forceable=creating)
    if creating:
        _check_not_given_away(reader, fits[0])
    return fits[0]


def _check_not_given_away(reader: Reader, subject: Subject) -> None:
    """Refuse a public line that would tell of a secret topic or quest by only part of its name."""
    is_public = "secret" not in reader.prefixes and not reader.state.session.ended
    if is_public and subject.secret and subject.kind != "person":
        raise Refusal(
            _("{name} is secret, and this line is not.", name=subject.name),
            _("Begin with `secret`, or type the whole name to tell the players."),
        )


def name_for_rename(state: State, subject: Subject) -> str:
    """How `rename` must call a subject, so that it takes no other of the same name."""
    if subject.kind != "quest":
        return subject.name
    others = chain(people(state), topics(state))
    is_shared = same(subject.name, (other.name for other in others))
    return f"{_('quest')} {subject.name}" if is_shared else subject.name


def topic_or_quest(reader: Reader) -> Id | None:
    """Take a topic's or a quest's name and return its id, unless a character's comes next.

    A quest may share its name with a person or a place. It is then `quest Citlali`.
    """
    state = reader.state
    quest_ids = {bare(quest.name): id for id, quest in state.quests.items()}
    called_a_quest = {
        f"{word} {name}": id for name, id in quest_ids.items() for word in ("quest", "quete")
    }
    # A whole name: the next several words, longest first, and then the next word alone.
    # A phrase comes with the position of its end. The lone word has None.
    for typed, end in [*reader.phrases(), (reader.peek(), None)]:
        key = bare(typed)
        if key in reader.roster.exact:  # it names a character or a group
            return None
        if found := state.topic_ids.get(key) or quest_ids.get(key) or called_a_quest.get(key):
            if end:
                reader.move_to(end)
            else:
                reader.word("")  # move past the one word
            return found
    # Or else one word that is the start of a single name.
    if reader.roster.knows(reader.peek()):
        return None
    fits = fitting(reader.peek(), [*state.topic_ids, *quest_ids])
    if len(fits) != 1:
        return None
    reader.word("")
    [name] = fits
    return state.topic_ids.get(name) or quest_ids[name]
