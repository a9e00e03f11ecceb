"""What the players did not know at an entry, they don't learn when a correction replays it."""

import pytest

from events.cast import Appeared
from events.entry import Doubted, Forced
from events.frame import BetweenSessions, Noted, SessionEnded
from events.wounds import Died, WoundHealed
from tests.tracker.features.marks import secret
from tests.tracker.features.spec import ANA, WOLF, Given, pc, these, wolf
from tracker.engine.campaign.moment import Moment
from tracker.engine.outcome import AgainstAnyLine, Played
from tracker.engine.secrecy.guard import Guard, as_first_met, slips_out, under_its_old_name
from tracker.features.effort.rules import Consequence
from tracker.features.frame.rules import Note
from tracker.features.wounds.rules import Cure

SAID, UNSAID, PREPARED = Noted("Rain."), secret(Noted("A trap.")), secret(BetweenSessions(4))
HEALED = WoundHealed(ANA, 3, "light", "bite", 480)
NAME_KEPT = AgainstAnyLine.NAME_KEPT(WOLF)


def flag(*reasons):
    return Doubted(4, reasons, kept=False)


def guard_of(*events, revealing=False, before=()):
    was = Moment(Given().state, Given().state)
    was.fold([pc(), secret(wolf()), *before])
    return Guard.of(Played(Note(""), list(events)), was, {"Fang"}, revealing)


def test_a_guard_holds_who_was_hidden_and_what_the_players_called_the_rest():
    assert guard_of(SAID) == Guard(True, {WOLF}, {ANA: "P1000"}, {"Fang"}, False)


def test_whoever_the_entry_brought_on_is_guarded_only_by_name():
    guard = guard_of(Appeared(WOLF, "Dog"), Appeared(ANA, "Ana"))
    assert (guard.hidden, guard.names) == (set(), {ANA: "Ana", WOLF: "Dog"})


def test_a_reveal_lets_out_what_follows_from_it():
    guard = guard_of(UNSAID, revealing=True)
    assert (guard.entry, guard.hidden) == (False, set())


def test_a_reveal_lets_out_neither_preparation_nor_what_is_held_back():
    assert guard_of(PREPARED, UNSAID, revealing=True).entry
    guard = guard_of(UNSAID, flag(AgainstAnyLine.SECRET_LOST()), revealing=True)
    assert (guard.entry, guard.hidden) == (True, set())


@pytest.mark.parametrize("revealing", [False, True])
def test_an_npc_who_was_held_back_stays_hidden(revealing):
    guard = guard_of(UNSAID, flag(AgainstAnyLine.STAYS_HIDDEN(WOLF)), revealing=revealing)
    assert (guard.entry, guard.hidden) == (not revealing, {WOLF})


def test_a_line_that_played_on_after_the_end_stays_in_its_session():
    assert guard_of(SAID, before=[SessionEnded()]).in_session


@pytest.mark.parametrize(
    ("guard", "was", "now", "bears"),
    [
        (Guard(hidden={WOLF}), SAID, Died(ANA), False),
        (Guard(hidden={WOLF}), SAID, Died(WOLF), True),
        (Guard(), SAID, Appeared(WOLF, "Wolf"), True),
        (Guard(), UNSAID, SAID, True),
        (Guard(in_session=True), SAID, SAID, True),
    ],
)
def test_a_guard_bears_only_on_a_line_that_could_tell_something(guard, was, now, bears):
    assert guard.bears_on(Played(Note(""), [was]), [now]) == bears


@pytest.mark.parametrize(
    ("line", "was", "now", "slips"),
    [
        (Note(""), [SAID], [SAID], False),
        (Note(""), [UNSAID], [UNSAID], False),
        (Note(""), [UNSAID], [SAID], True),
        (Note("", secret=True), [UNSAID, Forced(()), flag()], [UNSAID, SAID], True),
        (Note("", secret=True), [UNSAID, SAID], [UNSAID, SAID], False),
        (Note("", secret=True), [UNSAID, SAID], [SAID], True),
        (Consequence(ANA, "a mark"), [UNSAID], [SAID], True),
    ],
)
def test_a_secret_slips_out_when_more_of_it_would_be_seen(line, was, now, slips):
    assert slips_out(Played(line, was), now) == slips


def test_a_cure_becomes_public_with_its_wound_unless_it_has_words_of_its_own():
    cure, captioned = Cure(these(ANA), "light", ""), Cure(these(ANA), "light", "", caption="Magic")
    assert not slips_out(Played(cure, [secret(HEALED)]), [HEALED])
    assert slips_out(Played(captioned, [secret(HEALED)]), [HEALED])


def test_a_cure_that_was_preparation_stays_secret():
    played = Played(Cure(these(ANA), "light", ""), [PREPARED, secret(HEALED)])
    assert slips_out(played, [HEALED])
    assert not slips_out(played, played.events)


@pytest.mark.parametrize(
    ("name", "told", "flags"),
    [("King", "Spy1", [NAME_KEPT]), ("Spy2", "Spy2", []), ("Fang1", "Fang1", [])],
)
def test_an_npc_comes_on_under_no_name_that_was_secret(name, told, flags):
    guard, doubts = Guard(names={WOLF: "Spy1"}, new_names={"Fang"}), []
    assert under_its_old_name(Appeared(WOLF, name), guard, doubts) == Appeared(WOLF, told)
    assert doubts == flags


def test_a_new_entry_brings_someone_on_under_the_name_they_were_met_by():
    assert as_first_met(4, [Appeared(WOLF, "King"), SAID], {WOLF: "Dog"}) == [
        Appeared(WOLF, "Dog"),
        SAID,
        flag(NAME_KEPT),
    ]


def test_a_new_entry_that_changes_no_name_is_not_flagged():
    events = [Appeared(WOLF, "Dog"), SAID]
    assert as_first_met(4, events, {WOLF: "Dog"}) == events


def test_the_flag_for_a_kept_name_joins_those_that_the_entry_has():
    other = AgainstAnyLine.NO_EFFECT()
    events = [SAID, Appeared(WOLF, "King"), SAID, flag(other)]
    assert as_first_met(4, events, {}) == events
    assert as_first_met(4, events, {WOLF: "Dog"}) == [
        SAID,
        Appeared(WOLF, "Dog"),
        SAID,
        flag(other, NAME_KEPT),
    ]


def test_someone_who_had_left_unmet_is_not_brought_on_by_a_correction(table):
    table.play("npc Rat x1", "secret npc Rat x2", "note x", "fight all Rats")
    table.play("fix 5 flee Rats", "fix 3 wait 4h", "drop 5")
    assert [c.name for c in table.campaign.known.characters.values()] == ["Itzili", "Yaotl"]
