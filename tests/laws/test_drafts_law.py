"""Law 12: a draft's line is read back as the same request, whatever its words hold."""

import random
import shutil
from collections import Counter

import attrs
import pytest

from tests.laws.drafts import SETTING, TEXTS, commands_to_try, tapped_at_random, with_odd_names
from tests.laws.lines import GAMES, filled, played, templates
from tests.laws.trials import law
from tests.search import in_both_languages
from tests.support import ROOT, Table
from tracker.door.answers import Done
from tracker.engine.play import StartCampaign
from tracker.engine.request import REQUESTS, Request
from tracker.features.followers.rules import TakeOn
from tracker.games.importing.rules import Import
from tracker.i18n import LANGUAGES
from tracker.language.drafts.draft import ALL, Draft
from tracker.language.drafts.fields import DECLARATIONS, fields, opened, opens
from tracker.language.drafts.reading import read_draft
from tracker.language.drafts.writing import write
from tracker.language.parse import parse
from tracker.language.registry import COMMANDS
from tracker.refusal import Refusal
from tracker.voice import Voice, voiced

STORED = sorted((ROOT / "tests" / "formats").glob("v*/*.db"))
NOT_WRITTEN_BACK = (Import,)  # it holds a file's contents, and not its path


def test_every_request_has_an_opener():
    unopened = {kind for kind in REQUESTS.labels if kind not in opens}
    assert unopened - {StartCampaign, *NOT_WRITTEN_BACK} == set()  # no line starts a campaign


def test_every_command_declares_its_fields():
    assert {command.name for command in COMMANDS.values()} == set(DECLARATIONS)


def read(line, state):
    """Less the dice of its amounts: a draft holds the number that they gave."""
    request = parse(line, state, opens_files=True)
    return attrs.evolve(request, rolled=()) if isinstance(request, Request) else request


def is_understood(line, state):
    try:
        read(line, state)
    except Refusal:
        return False
    return True


def check_both_ways(request, state):
    """In both languages: request, draft, line, and the same request again."""
    for language in LANGUAGES:
        with voiced(state, language):
            voice = Voice.of(state)
            line = write(voice, opened(voice, request))
            try:
                again = read(line, state)
            except Refusal as refusal:
                raise AssertionError(f"{line!r}: {refusal.message} It was {request}") from None
            assert again == request, line


@law(seeds=8, at_least={"requests": 120})
def test_12_a_typed_line_opens_as_a_draft_that_writes_the_same_request(trial):
    forms = list(dict.fromkeys(templates(trial.game)))
    trial.chance.shuffle(forms)
    with trial.played(SETTING[trial.game]) as table, table.campaign.writing():
        for form in forms:
            line, state = filled(form, trial.chance, trial.game), table.campaign.state
            try:
                request = read(line, state)
            except Refusal:
                continue
            if isinstance(request, Request) and not isinstance(request, NOT_WRITTEN_BACK):
                check_both_ways(request, state)
                trial.count("requests")
            table.attempt(line)


@pytest.mark.parametrize("language", LANGUAGES)
@law(seeds=8, at_least={"requests": 100, "with words": 50})
def test_12_what_is_tapped_is_read_as_it_was_meant_whatever_its_names_and_texts(trial, language):
    with (
        trial.played(with_odd_names(SETTING[trial.game])) as table,
        voiced(table.campaign.state, language),
    ):
        state = table.campaign.state
        voice = Voice.of(state)
        for command in commands_to_try(state) * 3:
            draft = tapped_at_random(voice, Draft(command.name), trial.chance, TEXTS)
            line = write(voice, draft)
            try:
                request = read(line, state)
            except Refusal:
                continue  # such as two options that don't go together
            if not isinstance(request, Request):
                continue
            check_both_ways(request, state)
            trial.count("requests")
            for field in fields(voice, draft):
                if field.kind.takes_any_words and (words := draft.one(field.name)):
                    words = state.ruleset.staples.get(words, words)  # `eau` is stored as `water`
                    if words == ALL:
                        continue  # the button for everything in a pack
                    if isinstance(request, TakeOn) and field.name == "name":
                        continue  # the new follower's name was that of someone who is there
                    assert repr(words)[1:-1] in repr(request).replace("\\'", "'"), (line, request)
                    trial.count("with words")


@pytest.mark.parametrize(("game", "language"), in_both_languages(GAMES))
def test_every_command_can_be_completed_by_taps(game, language):
    """From its options alone, with words only where it asks for words. The log gives an entry."""
    stuck = {}
    with played(game, [*SETTING[game], f"lang {language}"]) as table:
        for line in ("wait 1h", "wait until 22h"):
            table.play(line)
        entries = [entry.number for entry in table.campaign.story.entries(1)]
        table.play(f"drop {entries.pop(-2)}")  # which flags the last one, for `keep`
        commands = commands_to_try(table.campaign.state)
        commands.sort(key=lambda command: command.name != "keep")  # before `undo` lifts that flag
        for command in commands:
            chance = random.Random(command.name)
            for _try in range(200):
                start = table.campaign.last.id
                with voiced(table.campaign.state):
                    voice = Voice.of(table.campaign.state)
                    draft = tapped_at_random(voice, Draft(command.name), chance)
                    if draft.values.get("entry") == ():
                        entry = entries[-1] if command.name == "keep" else chance.choice(entries)
                        draft = draft.filled("entry", (str(entry),))
                    line = write(voice, draft)
                answer = table.door.answer(line)
                if isinstance(answer, Done):
                    stuck.pop(command.name, None)
                    break
                stuck[command.name] = line, answer.why.message
            if table.campaign.last.id != start:
                table.play("undo")
    assert stuck == {}


@law(seeds=4, at_least={"read back": 100})
def test_a_line_that_stops_short_fills_the_fields_that_it_has(trial):
    with trial.played(SETTING[trial.game]) as table, voiced(table.campaign.state):
        voice = Voice.of(table.campaign.state)
        for command in commands_to_try(voice.state) * 2:
            whole = tapped_at_random(voice, Draft(command.name), trial.chance)
            if not is_understood(write(voice, whole), voice.state):
                continue  # such as two options that don't go together
            names = [field.name for field in fields(voice, whole)]
            for count in range(len(names)):
                part = Draft(
                    command.name, {n: whole.values[n] for n in names[:count] if n in whole.values}
                )
                line = write(voice, part)
                if not is_understood(line, voice.state):  # or else it does not stop short
                    assert write(voice, read_draft(voice, line)) == line
                    trial.count("read back")


@pytest.mark.parametrize("stored", STORED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_stored_request_of_any_release_opens_as_a_draft(stored, tmp_path):
    with Table(shutil.copy(stored, tmp_path)) as table:
        story, kinds = table.campaign.story, Counter()
        cursor = story.cursor(0)
        for entry in story.entries(1):
            state = cursor.moment.state
            with voiced(state):
                voice = Voice.of(state)
                if not isinstance(entry.request, NOT_WRITTEN_BACK):
                    assert write(voice, opened(voice, entry.request))
            kinds[type(entry.request)] += 1
            cursor.moment.fold(entry.events)
        assert kinds
