"""Reading a line that stops short, or a reply to a question, into a draft.

A draft is a command with values for some of its fields. A whole line is read by its command's
grammar. One that lacks something, such as `hit Ana`, is read here, field by field. Every word must
find a field, so nothing that was typed is lost.

A field's *lead* is the word or sign that announces it, such as `vs` or `=`.

A field's *kind* reads its value, which is a tuple of strings. `WANTED` is the value of a field that
the line began and did not give. A kind's `control` is "faces" for dice, and "pairs" for names that
each have a number. A `Reader` is a cursor in the typed line. To *take* a word is to read it and
move past it. Its `subject` is any names that came before the command, as in `Ana eats`. A `Voice`
is a state of the campaign, with the names and terms in which to word it.
"""

import re
from contextlib import suppress
from typing import NamedTuple

from attrs import evolve

from replay.spelling import bare
from tracker.i18n import _
from tracker.language.dispatch import command_ahead
from tracker.language.drafts.draft import WANTED, Draft, Value
from tracker.language.drafts.fields import Field, fields, is_missing, with_defaults
from tracker.language.drafts.kinds import AnotherLine, Choice, Kind, Pairs, Switch
from tracker.language.reader import Reader, short
from tracker.refusal import Incomplete, Malformed, Refusal
from tracker.voice import Voice


class _Candidate(NamedTuple):
    """A field that the next words may fill."""

    field: Field
    needs_its_lead: bool  # if the field has a lead, the line must give it before the value


class _Attempt(NamedTuple):
    """What came of trying each candidate on the next words."""

    field: Field | None  # the first that could be read, if any could
    value: Value
    refusals: list[Refusal]  # of those that could not
    unfinished: list[Field]  # those whose value had begun, when the line stopped


def read_draft(voice: Voice, line: str) -> Draft:
    """Return a line's draft, as far as the line goes. A line inside a `fix` is kept as text."""
    reader = Reader(line, voice.state)
    # Take each prefix. A last word is no prefix, and is left to be read as the command.
    while reader.bare_word in ("secret", "force") and len(line[reader.at :].split()) > 1:
        reader.prefixes.append(bare(reader.word("")))
    command = command_ahead(reader)
    reader.command = command
    draft = Draft(
        command.name, secret="secret" in reader.prefixes, force="force" in reader.prefixes
    )
    return _read_fields(voice, reader, draft, asked=None)


def read_reply(voice: Voice, draft: Draft, asked: Field, reply: str) -> Draft:
    """Fill the field that was asked for. The reply may go on with others, or give them first.

    Each way of reading the reply is tried in turn, and the first that fits is kept.
    """
    begun = begun_for(draft, asked)
    if begun:  # after `wait until`, the reply `6h` is first tried as `until 6h`
        draft = evolve(draft, begun="")
        with suppress(Refusal):
            return _read_fields(voice, Reader(f"{begun} {reply}", voice.state), draft, asked)
    if asked.kind.may_go_on and re.search("[0-9]", reply):  # `arrows 20`, when asked for a thing
        with suppress(Refusal):
            return _read_fields(voice, Reader(reply, voice.state), draft, asked)
    if asked.kind.takes_any_words:  # a name or a text: the whole reply is its value
        return draft.filled(asked.name, (_less_its_quotes(asked, reply),))
    if chosen := _option_labelled(voice, asked, reply):
        return draft.filled(asked.name, chosen)
    return _read_fields(voice, Reader(reply, voice.state), draft, asked)


def _option_labelled(voice: Voice, field: Field, reply: str) -> Value | None:
    """Return the value of the field's option whose label is that reply, if there is one."""
    value_by_label = {bare(option.label): option.value for option in field.kind.options(voice)}
    if bare(reply) not in value_by_label:
        return None
    chosen = value_by_label[bare(reply)]
    if field.kind.control == "pairs":
        return (chosen, "")  # a name, with no number yet
    return (chosen,)


def begun_for(draft: Draft, field: Field) -> str:
    """Return the start of that field's value, if the typed line stopped in the middle of it."""
    return draft.begun if draft.values.get(field.name) == WANTED else ""


def checked(voice: Voice, field: Field, value: Value) -> Value:
    """Return the value that was typed in a form's blank. Refuse it unless it is just one value."""
    kind = field.kind
    if kind.takes_any_words:
        return tuple(_less_its_quotes(field, part) for part in value)
    if isinstance(kind, Pairs):
        _check_pairs(voice, kind, value)
    if kind.control not in ("blank", "faces") or not any(value):
        return value
    return _read_whole(voice, kind, " ".join(value))


def _check_pairs(voice: Voice, kind: Pairs, value: Value) -> None:
    """Refuse a number that has no name beside it, or whose blank holds anything more."""
    for name, number in zip(value[::2], value[1::2], strict=False):
        if number and not name:
            raise Reader("", voice.state).wanted(_("a name"))  # worded as for a line that stops
        if number:
            _read_whole(voice, kind.number, number)


def _read_whole(voice: Voice, kind: Kind, typed: str) -> Value:
    """Read a text as one value of that kind, and refuse anything that is left over."""
    reader = Reader(typed, voice.state)
    read = kind.read(reader)
    reader.end()
    return read


def _less_its_quotes(field: Field, typed: str) -> str:
    """Strip any quotes round a name, which a GM may be used to typing. Free text keeps its own."""
    quoted = re.fullmatch(r'["“«]\s*([^"“”«»]+?)\s*["”»]', typed)
    return quoted[1] if quoted and not field.kind.ends_the_line else typed


def _read_fields(voice: Voice, reader: Reader, draft: Draft, asked: Field | None) -> Draft:
    """Read all the rest of the line into the draft. A field that was `asked` for is tried first."""
    last = ""  # the name of the field that was read last
    while reader.subject or reader.at < len(reader.text):
        attempt = _try_each(reader, _candidates(voice, draft, asked, last))
        if attempt.field:
            draft = _with_value(draft, attempt.field, attempt.value)
            last = attempt.field.name
            asked = None
            continue
        is_just_after_the_command = not last and not asked
        if is_just_after_the_command and reader.drop_colon():  # `stock: rations`
            continue
        return _when_no_field_fits(voice, reader, draft, attempt)
    return draft


def _try_each(reader: Reader, candidates: list[_Candidate]) -> _Attempt:
    """Take the value of the first candidate that fits. If none does, the reader does not move."""
    start = reader.at
    subject = reader.subject  # any names that came before the command, which a field may take
    refusals: list[Refusal] = []
    unfinished: list[Field] = []
    for field, needs_its_lead in candidates:
        try:
            value = _read_field(reader, field, needs_its_lead)
        except Refusal as refusal:
            refusals.append(refusal)
            is_cut_short = isinstance(refusal, Incomplete) and reader.at > start and reader.done
            if is_cut_short and field.kind.control != "pairs":
                unfinished.append(field)
        else:
            took_something = reader.at != start or reader.subject != subject
            if value is not None and took_something:
                return _Attempt(field, value, refusals, unfinished)
        reader.at = start
        reader.subject = subject
    return _Attempt(field=None, value=(), refusals=refusals, unfinished=unfinished)


def _with_value(draft: Draft, field: Field, value: Value) -> Draft:
    """Fill a field. If its kind `adds_up`, as a list of things does, add to what it holds."""
    if field.kind.adds_up and draft.every(field.name):
        value = draft.values[field.name] + value
    return draft.filled(field.name, value)


def _when_no_field_fits(voice: Voice, reader: Reader, draft: Draft, attempt: _Attempt) -> Draft:
    """Read the rest as another form of the command, or as the start of a value; or refuse it."""
    if whole := _as_a_form_with_no_keyword(voice, reader, draft):
        return whole
    rest = reader.text[reader.at :]
    if attempt.unfinished and not reader.has_colon:  # `wait until` keeps `until`, and asks when
        wanting = draft.filled(attempt.unfinished[0].name, WANTED)
        return evolve(wanting, begun=rest.strip())
    if attempt.refusals:
        raise attempt.refusals[0]
    raise Malformed(_("Did not understand “{typed}”.", typed=short(rest)))


def _candidates(voice: Voice, draft: Draft, asked: Field | None, last: str) -> list[_Candidate]:
    """Return the fields that the next words may fill, the likeliest first.

    A field that announces itself may come anywhere. Any other comes after the one read `last`.
    """
    declared = fields(voice, with_defaults(voice, draft))
    names = [field.name for field in declared]
    next_place = names.index(last) + 1 if last in names else 0
    found = []
    if asked:
        found.append(_Candidate(asked, needs_its_lead=False))
    for place, field in enumerate(declared):
        may_come_here = place >= next_place or _announces_itself(field)
        if may_come_here and _has_room(field, draft, declared[place:], is_a_reply=bool(asked)):
            found.append(_Candidate(field, needs_its_lead=True))
    missing = [field for field in declared[next_place:] if is_missing(field, draft)]
    if last and missing and missing[0].lead:  # `roll ana phy 2` has left out its `vs`
        found.append(_Candidate(missing[0], needs_its_lead=False))
    return found


def _announces_itself(field: Field) -> bool:
    """Does something in the line show where this field begins: a lead, a keyword or a colon?"""
    has_a_lead = bool(field.lead or field.comes_next)
    return has_a_lead or isinstance(field.kind, Switch) or field.kind.ends_the_line


def _has_room(field: Field, draft: Draft, later: list[Field], is_a_reply: bool) -> bool:
    """May the field be given a value: is it empty, or may what it holds be added to or replaced?

    A reply may replace a default, such as an attack's weapon, until dice have been given in one of
    the `later` fields.
    """
    held = draft.every(field.name)
    if not held or field.kind.ends_the_line or field.kind.adds_up:
        return True
    # The field is filled. Only a reply may replace that, and only if it is a mere default.
    holds_a_mere_default = held == field.default and not isinstance(field.kind, (Choice, Switch))
    if not (is_a_reply and holds_a_mere_default):
        return False
    has_dice = any(each.kind.control == "faces" and draft.every(each.name) for each in later)
    return not has_dice


def _read_field(reader: Reader, field: Field, needs_its_lead: bool) -> Value | None:
    """Take a field's lead and its value. Return None if a lead that it needs is not there.

    A lead with nothing after it gives WANTED, so that the field is asked for.
    """
    has_its_lead = _takes_lead(reader, field)
    is_declared_with_a_lead = field.lead or field.comes_next
    if is_declared_with_a_lead and needs_its_lead and not has_its_lead:
        return None
    try:
        value = field.kind.read(reader)
    except Incomplete:
        if has_its_lead and field.lead:  # `roll ana phy vs`, with no difficulty yet
            return WANTED
        raise
    # An empty text is read as the same tuple as WANTED, but means that the field is skipped. The
    # exception is a field that holds a whole line, as in `fix 3`: that one is still asked for.
    if value == WANTED and not isinstance(field.kind, AnotherLine):
        return ()
    return value


def _takes_lead(reader: Reader, field: Field) -> bool:
    """Take the field's lead, if it comes next: as it is written, or in the other language."""
    if field.comes_next:
        return field.comes_next(reader)
    if not field.lead:
        return False
    word_end = r"(?!\w)" if field.lead[-1].isalpha() else ""
    if reader.takes(re.compile(re.escape(field.lead) + word_end, re.IGNORECASE)):
        return True
    return reader.keyword_spelled(field.lead) is not None


def _as_a_form_with_no_keyword(voice: Voice, reader: Reader, draft: Draft) -> Draft | None:
    """Try each form of the command that has no keyword. Return the first that fits the rest."""
    for field in fields(voice, draft):
        if not isinstance(field.kind, Choice) or field.name in draft.values:
            continue
        for key in field.kind.unwritten:
            start = reader.at
            subject = reader.subject
            with suppress(Refusal):
                return _read_fields(voice, reader, draft.filled(field.name, (key,)), asked=None)
            reader.at = start
            reader.subject = subject
    return None
