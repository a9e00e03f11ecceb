"""A fight, in words.

Here are its objections, the lines that answer its events (`@answers`; `@answers_together` for a
whole entry), and the facts that a recap tells of them (`@tells`). A turn is one character's or a
whole group's.

A fact's salience is how much it matters to the story. `Befell` is a fact about one character, and a
`Crowd` is all who share its sentence. `@gists` words an event in brief. `voice.told` is the entry
(the line of play) being answered. For the GM's screen, `for_taps` gives a line other words, and
`for_typists` leaves a line out.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from attrs import frozen

from events.base import Event
from events.cast import CharacterCreated, Returned
from events.fight import (
    FightEnded,
    FightJoined,
    FightOrdered,
    Fled,
    LineupChanged,
    Surrendered,
    TurnBegan,
)
from events.ids import CharacterId
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.objections import objections
from tracker.features.fight.drafts import adding, party_names
from tracker.features.fight.joining import is_hidden, waiting
from tracker.features.fight.panels import turn_name
from tracker.features.fight.rules import AgainstFight
from tracker.features.fight.turns import members
from tracker.i18n import N_, NN_, _, ngettext
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.writing import write
from tracker.language.examples import example_of
from tracker.language.vocabulary import vocabulary_of
from tracker.views.answer import lines_for
from tracker.views.crowds import Crowd, crowd_of
from tracker.views.facts import Befell, Fact, Salience, tells, told_with_others
from tracker.views.lines import ALERT, HEADING, NOTICE, Line
from tracker.views.panels import rows
from tracker.views.parts import Offer, offer_to_undo
from tracker.views.wording import answered_with_others, answers, answers_together, gists
from tracker.voice import Voice

MOST_NAMED = 3  # of those who flee together. On the screen, more are counted: "eight Wolves"
_FLEES = NN_("{names} flees", "{names} flee")
_SURRENDERS = NN_("{names} surrenders", "{names} surrender")

# These events get no line of their own in the answer to the GM.
answered_with_others(FightJoined, LineupChanged, Fled, Surrendered)
# These events get no sentence of their own in a recap.
told_with_others(FightOrdered, LineupChanged, TurnBegan)

# For each objection that a rule may make: its message, then a hint.
objections(
    {
        AgainstFight.NO_FIGHT: (N_("There is no fight."), N_("`fight` and some names starts one.")),
        AgainstFight.NOBODY_STANDS: (
            N_("Nobody in this fight can act."),
            N_("`fight end` ends it."),
        ),
        AgainstFight.CANNOT_WITHDRAW: (
            N_("{name} is {term}."),
            N_("`dismiss` takes them off the screen."),
        ),
        AgainstFight.HAS_A_TURN: (
            N_("{name} has a turn already."),
            N_("Leave out `after`. To change the order, type `fight` with every name."),
        ),
        AgainstFight.NO_SUCH_TURN: (
            N_("That turn is not in the order."),
            N_("`fight` alone shows the order."),
        ),
        AgainstFight.NOT_IN_THE_ORDER: (
            N_("They can only come after someone who has a turn."),
            N_("`fight` alone shows the order."),
        ),
    }
)


def _names(voice: Voice, ids: Sequence[CharacterId]) -> list[str]:
    """Their names, with the hidden ones marked as secret."""
    hidden = {character.id for character in voice.state.characters.values() if character.secret}
    return [words.marked(voice.name(who), who in hidden) for who in ids]


@answers_together.only_for(CharacterCreated, Returned)
def offer_to_join(voice: Voice, events: Sequence[Event]) -> Iterator[Line]:
    """Offer the `fight add` line for each NPC who is made or comes back, and has no turn yet."""
    new = {event.who for event in events if isinstance(event, (CharacterCreated, Returned))}
    if not new or voice.state.session.ended:
        return
    for turn in waiting(voice.state):  # the NPCs and groups who could be given a turn
        if any(character.id in new for character in members(voice.state, turn)):
            line = write(voice, adding([turn]))
            told = N_("`{line}` gives them a turn in the fight.")
            is_secret = is_hidden(voice.state, turn)
            if is_secret:
                told = N_("`{line}` gives them a turn in the fight, and shows them to the players.")
            label = _("Reveal, and join the fight") if is_secret else _("Join the fight")
            yield Line(_(told, line=line), NOTICE, secret=is_secret).for_taps(
                words.labelled(_("With no turn yet"), turn.name), Offer(label, adding([turn]))
            )


@answers
def fight_ordered(voice: Voice, event: FightOrdered) -> Iterator[Line]:
    """The order, with a warning if it drops someone or has no player character."""
    called = ", ".join(turn_name(voice, turn) for turn in event.order)
    yield Line(words.labelled(_("Order"), called))
    if event.left_out:
        told = N_("No longer in the order: {names}. `undo`, then `fight add`, keeps everyone.")
        names = words.listing(_names(voice, event.left_out))
        yield Line(_(told, names=names), ALERT).for_taps(
            _("No longer in the order: {names}.", names=names), offer_to_undo()
        )
        return
    fighters = (who for turn in event.order for who in members(voice.state, turn))
    if voice.state.fight and voice.state.party and not any(who.player for who in fighters):
        told = N_("No player character is in it. `fight all {foes}` adds them.")
        add_the_party = Draft.of("fight", way="add", who=party_names(voice.state))
        yield Line(_(told, foes=called), ALERT).for_taps(
            _("No player character is in it."), Offer(_("Add the party"), add_the_party)
        )


@answers
def turn_began(voice: Voice, event: TurnBegan) -> Line:
    return Line(
        words.labelled(_("Round {n}", n=event.round), turn_name(voice, event.turn)), HEADING
    )


@gists
def turn_gist(voice: Voice, event: TurnBegan) -> str:
    return lines_for(voice, event)[0].plain


@answers
def fight_ended(voice: Voice, event: FightEnded) -> Line:
    return Line(words.stop(_end_text(event.rounds)))


def _end_text(rounds: int) -> str:
    return ngettext("The fight ends after {n} round", "The fight ends after {n} rounds", rounds)


@frozen
class Joined(Befell):
    def told(self, voice: Voice, crowd: Crowd) -> str:
        return crowd.does(NN_("{names} joins the fight", "{names} join the fight"))


@frozen
class FightOver(Fact):
    rounds: int

    def told(self, voice: Voice, crowd: Crowd) -> str:
        return _end_text(self.rounds)


@frozen
class Withdrew(Befell):
    flees: bool

    def told(self, voice: Voice, crowd: Crowd) -> str:
        return crowd.does(_FLEES if self.flees else _SURRENDERS)


@tells
def tell_withdrawal(voice: Voice, event: Fled | Surrendered) -> Fact:
    return Withdrew(event.who, isinstance(event, Fled), salience=Salience.NOTABLE)


@answers_together.only_for(Fled, Surrendered)
def withdrawals(voice: Voice, events: Sequence[Event]) -> Iterator[Line]:
    """One sentence for all who flee or surrender in an entry. Secret ones get their own."""
    every = [event for event in events if isinstance(event, (Fled, Surrendered))]
    for is_secret, alike in groupby(every, attrgetter("secret")):
        ids = [event.who for event in alike]
        names = [voice.name(who) for who in ids]
        sentence = _FLEES if isinstance(every[0], Fled) else _SURRENDERS
        told = ngettext(*sentence, len(names), names=words.listing(names))
        # A line is marked as secret only if the entry as a whole is not.
        stands_out = is_secret and not (voice.told and voice.told.secret)
        line = Line(words.stop(told), secret=stands_out)
        if len(ids) > MOST_NAMED:
            line = line.for_taps(words.stop(words.capital(crowd_of(voice, ids).does(sentence))))
        yield line


@tells
def tell_joining(voice: Voice, event: FightJoined) -> Fact:
    return Joined(event.who)


@tells
def tell_end(voice: Voice, event: FightEnded) -> Fact:
    """The end of a fight, which is a minor fact if it took one round.

    A GM who never types `next` counts no rounds, so a single one is not worth telling.
    """
    return FightOver(event.rounds, salience=Salience.PLAIN if event.rounds > 1 else Salience.MINOR)


def show_order(campaign: Campaign) -> list[Line | str]:
    """The answer to `fight` alone: the turns to come, or else how to start a fight."""
    voice = campaign.voice
    if voice.state.fight:
        return [rows(voice)["turns"].text().plain]
    example = example_of(vocabulary_of(None).by_spelling["fight"], voice.state)
    return [
        _("There is no fight."),
        Line(_("For example: {example}", example=example)).for_typists(),
    ]
