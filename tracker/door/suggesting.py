"""What to offer for a line that was not understood. Each suggestion has been read whole and tried.

A suggestion is found in one of two ways. The line is *mended* if putting a mistyped word right is
enough: `hti Tom 2` becomes `hit Tom 2`. Otherwise its meaning is *guessed* from its words: `Tom
takes 4 damage` becomes `hit Tom 4`.

This is slow, so it is done only once a typed line has been refused.

A slip is a mistyped word, and a line is sound if it would not be refused. `tried` plays a line
without storing it, and raises if it is not sound. A refusal's `reader` is the cursor that stopped
in the line. Its `hint` is printed, and its `question` is asked of a GM who can choose a suggestion.
A line opens a draft if it only lacks something, which the GM is then asked for.
"""

from collections.abc import Iterable
from contextlib import suppress

from attrs import evolve

from tracker.door.trying import Trial, opens_a_draft, tried
from tracker.engine.campaign.campaign import Campaign
from tracker.features.frame.rules import Note
from tracker.features.past.grammar import Rewrite
from tracker.i18n import _
from tracker.language import hints
from tracker.language.actions import Understood
from tracker.language.dispatch import command_named
from tracker.language.examples import with_a_live_example
from tracker.language.guesses import Guess, as_a_note, guesses, is_a_question, lacks_a_command
from tracker.language.loose_words import matters, unknown_words
from tracker.language.parse import parse
from tracker.language.reader import Reader, did_you_mean, short, typeable
from tracker.refusal import Incomplete, NoCommand, Refusal, Suggestion
from tracker.text import near

MOST = 3  # suggestions that are guessed
MOST_SLIPS = 3  # mistyped words in one line
MOST_TRIED = 12  # names that one word may stand for
MOST_LEFT_OUT = 2  # words of the line that a guess may do without
SENTENCE = 2  # a line with at least this many unknown words may be meant as a note
LONGEST_LABEL = 60  # characters


def add_suggestions(refusal: Refusal, typed: str, campaign: Campaign) -> None:
    """Give the refusal of that line its suggestions, its question and a hint for this campaign.

    The refusal is changed in place. The suggestions that it came with are tried, and may go.
    """
    reader = refusal.reader
    if reader is None:  # the line was understood, and it was the rules that refused it
        return
    with_a_live_example(refusal, reader)
    if refusal.forceable or opens_a_draft(refusal, reader.text, reader):  # it has a way out already
        return
    # If the typed line can be read, then what was refused is another line that it holds: that of a
    # correction such as `fix 17 …`, or else a prepared one, for which nothing is offered.
    understood = _understood(typed, campaign)
    correction = understood if isinstance(understood, Rewrite) else None
    if understood and not correction:
        refusal.question = ""
        refusal.suggestions = ()
        return

    hint_is_the_question = refusal.hint.replace("`", "") == refusal.question  # "Did you mean…?"
    mended = _mended(refusal, reader, campaign, MOST_SLIPS)
    if mended:
        # A refusal for a slip in any later word comes with suggestions already.
        slip_is_the_first_word = not refusal.suggestions
        _offer_mended(refusal, mended, hint_is_the_question)
        # In `deal 5 damage`, `deal` is close to `heal`, but the later words point to `hit`.
        if slip_is_the_first_word and not correction:
            _offer_other_commands(refusal, reader, campaign)
        return
    # No mended line is sound. If none can even be read, a "Did you mean…?" hint would mislead.
    if hint_is_the_question and not _any_can_be_read(refusal.suggestions, reader):
        refusal.hint = hints.what_to_type()
    _offer_guessed(refusal, _guessed(refusal, reader, campaign, correction))


def _offer_mended(refusal: Refusal, mended: list[Suggestion], hint_is_the_question: bool) -> None:
    """Make the mended lines the refusal's suggestions, and have its wording name only those."""
    labels = [each.label for each in mended]
    if not refusal.suggestions:  # the slip was in the first word, and nothing was offered yet
        refusal.hint = did_you_mean(f"`{label}`" for label in labels)
        refusal.question = did_you_mean(labels)
    elif len(mended) < len(refusal.suggestions):  # some of its suggestions proved unsound
        if refusal.question == did_you_mean(each.label for each in refusal.suggestions):
            refusal.question = did_you_mean(labels)
        if hint_is_the_question:
            refusal.hint = refusal.question
    refusal.suggestions = tuple(mended)


def _offer_other_commands(refusal: Refusal, reader: Reader, campaign: Campaign) -> None:
    """After the mended lines, offer any other command that the line's later words name."""
    offered = [command_named(each.line, reader.state) for each in refusal.suggestions]
    for guess, trial in _best_guesses(refusal, reader, campaign).items():
        if guess.command not in offered:
            refusal.question = _("Which one?")
            refusal.suggestions += (_as_suggestion(trial),)


def _offer_guessed(refusal: Refusal, guessed: list[Suggestion]) -> None:
    """Make the guesses the refusal's suggestions. A hint that says what is wrong is kept."""
    question = did_you_mean(f"`{each.label}`" for each in guessed) if guessed else ""
    if guessed and refusal.hint == hints.what_to_type():
        refusal.hint = question
    refusal.question = _("Which one?") if len(guessed) > 1 else question
    refusal.suggestions = tuple(guessed)


def _as_suggestion(trial: Trial) -> Suggestion:
    return Suggestion(label=short(trial.line, LONGEST_LABEL), line=trial.line, does=trial.does)


def _understood(typed: str, campaign: Campaign) -> Understood | None:
    """Return what a line means, or None if it can't be read."""
    with suppress(Refusal):
        return parse(typed, campaign.state)
    return None


def _any_can_be_read(suggestions: tuple[Suggestion, ...], reader: Reader) -> bool:
    """Is one of those lines understood, at least as far as it goes?"""
    for suggestion in suggestions:
        try:
            parse(suggestion.line, reader.state, reader.present)
        except Incomplete:
            return True
        except Refusal:
            continue
        return True
    return False


def _mended(refusal: Refusal, reader: Reader, campaign: Campaign, slips: int) -> list[Suggestion]:
    """Return the lines that are sound once up to `slips` mistyped words are put right."""
    sound = []
    candidates = refusal.suggestions or _first_word_mended(reader)
    # A candidate that is refused in its turn may hold a further slip, as `hti Tmo 2` does.
    may_mend_another = slips > 1 and len(candidates) <= MOST
    for suggestion in candidates[:MOST_TRIED]:
        try:
            trial = tried(suggestion.line, reader, campaign)
        except Refusal as further:
            if further.reader and may_mend_another:
                mended_again = _mended(further, further.reader, campaign, slips - 1)
                if len(mended_again) == 1:  # a later slip is mended only if there is no doubt
                    [only] = mended_again
                    sound.append(evolve(only, label=f"{suggestion.label} … {only.label}"))
        else:
            sound.append(evolve(suggestion, does=suggestion.does or trial.does))
    return sound


def _first_word_mended(reader: Reader) -> list[Suggestion]:
    """Return the line with each command, or name, that its first word may be a slip for.

    A word that means something as it stands is taken for no slip.
    """
    prefixes = reader.text[: reader.began]  # any `secret` or `force`
    line = reader.text[reader.began :]
    first = Reader(line, reader.state).peek()
    if not lacks_a_command(reader) or not first or not line.startswith(first):
        return []
    # Pass over a filler such as `the`, and a word that GMs are known to try for some command.
    if not matters(first) or hints.is_a_word_of_ours(reader.state, first):
        return []
    if reader.roster.knows(first):
        return []
    rest = line.removeprefix(first)
    options = [command.spelled for command in hints.slips(reader.state, first)]
    second = Reader(rest, reader.state).bare_word
    if second in reader.vocabulary.after_a_name:  # `Tmo eats`
        similar_names = near(first, reader.roster.offered(groups=True))
        options += [typeable(name) for name in similar_names]
    return [Suggestion(label=option, line=prefixes + option + rest) for option in options]


def _guessed(
    refusal: Refusal, reader: Reader, campaign: Campaign, correction: Rewrite | None
) -> list[Suggestion]:
    """Return the best guesses, and the line as a note if it may be meant as one.

    Inside `fix 17`, only whole lines are offered, and then entry 17 itself, to be opened.
    """
    is_a_fix = correction is not None and not correction.inserts
    best = _best_guesses(refusal, reader, campaign)
    trials = [trial for trial in best.values() if trial.is_whole or not is_a_fix][:MOST]

    may_be_a_note = not is_a_fix or _is_of_a_note(correction, campaign)
    if may_be_a_note and not _explain_every_word(best) and _may_be_prose(reader):
        with suppress(Refusal):
            note = tried(as_a_note(reader), reader, campaign)
            if "secret" in reader.prefixes:  # `secret the guide lies` is most likely a note
                trials.insert(0, note)
            else:
                trials.append(note)

    suggestions = [_as_suggestion(trial) for trial in trials]
    if correction and is_a_fix:
        suggestions.append(_opening_the_entry(reader, correction))
    return suggestions


def _explain_every_word(found: Iterable[Guess]) -> bool:
    """Does one of the guesses use all the typed words, and keep none as mere text?"""
    return any(not guess.left_out and not guess.as_text for guess in found)


def _opening_the_entry(reader: Reader, correction: Rewrite) -> Suggestion:
    """Suggest `fix 17` alone. Its line is empty, since a suggestion goes inside the `fix`."""
    fix = reader.vocabulary.by_spelling["fix"].spelled
    does = _("Open that entry, and change any of its values.")
    return Suggestion(label=f"{fix} {correction.entry}", line="", does=does)


def _may_be_prose(reader: Reader) -> bool:
    """May the line be an ordinary sentence?

    A line that has a command may be one only if most of its other words mean nothing here.
    """
    line = reader.text[reader.began :]
    if lacks_a_command(reader):
        return "secret" in reader.prefixes or len(line.split()) > 1
    others = [word for word in line.split()[1:] if matters(word)]
    unknown = len(unknown_words(reader, others))
    return unknown >= SENTENCE and unknown > len(others) / 2


def _is_of_a_note(correction: Rewrite | None, campaign: Campaign) -> bool:
    """Is the entry that is being corrected a note?"""
    return correction is not None and isinstance(campaign.entry(correction.entry).request, Note)


def _rank(guess: Guess) -> tuple[int, int]:
    """Lower is better: the fewest words left out, and then the most plainly named command."""
    return guess.left_out, -guess.score


def _best_guesses(refusal: Refusal, reader: Reader, campaign: Campaign) -> dict[Guess, Trial]:
    """Return the sound guess that ranks best, and any other command's that ranks as well.

    A guess is doubtful if it leaves a typed word out, or if the GM's line asks a question. A
    doubtful guess may open a draft or show something, but is dropped if it would be played at once.
    """
    likely = refusal.likely if isinstance(refusal, NoCommand) else ()
    ranked = sorted(guesses(reader, likely), key=lambda guess: (_rank(guess), guess.as_text))
    best: dict[Guess, Trial] = {}
    for guess in ranked:
        is_outranked = any(_rank(guess) > _rank(other) for other in best)
        if is_outranked or guess.left_out > MOST_LEFT_OUT:
            break  # the guesses are sorted, so no later one is better
        if any(guess.command is other.command for other in best):
            continue  # one line for each command is enough
        try:
            trial = tried(guess.line, reader, campaign)
        except Refusal:
            continue
        is_played_at_once = trial.is_whole and trial.changes_something
        if is_played_at_once and (guess.left_out or is_a_question(reader)):
            continue
        best[guess] = trial
    return best
