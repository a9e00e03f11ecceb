"""A roll in words that the table can read aloud.

Each game has its own way to write dice, which is its notation. A side is one character's part in a
roll, and its pool is the dice that it throws. An Impact is damage, an Effort is a reroll, a Dilemme
is one more die for a price, and a debt is a test or a consequence that is still owed.

`@answers` words an event for the GM just after its line, `@answers_together` words several of a
line's events at once, and `@gists` gives an event's few words in the log. A `Line` is written for
the prompt. On the GM's screen, `for_taps` gives it other words, `drawn_as` gives what is drawn
instead, and `for_typists` leaves it out.

A `Voice` is the campaign's state, with the way to name its characters, and `voice.told` is the
entry being answered.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from attrs import evolve

from events.base import Event
from events.entry import Objection
from events.ids import Id
from events.rolls import (
    AdvantageGained,
    AdvantageLost,
    DebtIncurred,
    DebtSettled,
    DilemmePricePaid,
    Pool,
    Rolled,
    Side,
)
from tracker import words
from tracker.engine.objections import objections, worded
from tracker.features.dice.notation import notation_of
from tracker.features.rolls.last_roll import throw_text, verdict_of
from tracker.features.rolls.panels import price_text
from tracker.features.rolls.rules import AgainstRolls, MissingWeapon, Roll
from tracker.i18n import N_, _
from tracker.language import amounts
from tracker.language.registry import profile_of
from tracker.views.lines import ALERT, BAD, GOOD, HEADING, QUIET, Line, Tone
from tracker.views.parts import Part, Remark, Thrown
from tracker.views.wording import FOUND_BY, answered_with_others, answers, answers_together, gists
from tracker.voice import Voice

# This event gets no line of its own in an answer.
answered_with_others(DebtSettled)
# The word by which a search of the log finds a roll.
FOUND_BY[Rolled] = "roll"
# What the screen calls the rolls that are neither plain ones nor attacks.
_KINDS = {
    "save": N_("Sauvegarde"),
    "endure": N_("Serious-wound test"),
    "delicate": N_("Delicate action"),
}


def _wrong_dice(voice: Voice, objection: Objection) -> tuple[str, str]:
    """The message and hint for faces that don't fit: whose pool it is, then what is wrong.

    The objection's `why` names the rule that the faces broke, which has a wording of its own.
    """
    values = dict(objection.values)
    inner_rule = str(values.pop("why"))
    message, hint = worded(voice, Objection(inner_rule, None, values))
    # The terms that make up the pool, less a wound's smaller die ("d4") and any skill.
    terms = voice.modifiers(
        term for term in objection.modifiers if term.kind not in ("d4", "skill")
    )
    who = objection.who or Id(0)  # this objection always names someone: the 0 is for the type
    whose = words.annotated(voice.name(who), terms.removeprefix("+ "))
    how_to_type_them = _(profile_of(voice.state).faces_help)
    return words.labelled(whose, message), f"{hint} {how_to_type_them}".strip()


# The message and the hint for each objection that the rules may raise.
objections(
    {
        AgainstRolls.INCAPABLE: (
            N_("{name} is {term}, and can't roll."),
            N_("`status {name}` shows why."),
        ),
        AgainstRolls.NO_TEST: (N_("{name} owes no test."), ""),
        AgainstRolls.NO_SKILL: (
            N_("The sheet lacks the skill that this roll needs."),
            N_("`learn` adds a trait."),
        ),
        AgainstRolls.TOO_MANY_DICE: amounts.TOO_MANY_DICE,
        AgainstRolls.WRONG_DICE: _wrong_dice,
        AgainstRolls.SECRET_HARM: (
            N_("{name} would lose Vigueur, which the players always see."),
            N_("Use `secret roll` for the dice, then `hit` in the open."),
        ),
        AgainstRolls.SECRET_LOSS: (
            N_("{name} would lose a thing, which the players always see."),
            N_("Use `secret roll` for the dice, then `lose` in the open."),
        ),
        AgainstRolls.UNTRAINED: (
            N_("{name} has no {trait}."),
            N_("Roll without it, as in `{base} -2`; or `rule untrained -2` does that each time."),
        ),
        AgainstRolls.ROLL_DIFFERS: (N_("{name}'s roll would now differ: {modifiers}."), ""),
        AgainstRolls.WEAPON_HELD: (
            N_("{name} would now still carry “{supply}”, and fought without it."),
            "",
        ),
    }
)


def pool_text(voice: Voice, pool: Pool) -> str:
    """Whose pool it is, and what makes it: "Itzili: Physique 3 + Lance 2 = 5 dice"."""
    return words.labelled(voice.name(pool.who), made_of(voice, pool))


def made_of(voice: Voice, pool: Pool) -> str:
    """What makes a pool: "Physique 3 − hunger 1 = 2 dice", or "Corps 3 = 3d8, + Course 3"."""
    text = notation_of(voice.state).pool(voice, pool)
    return f"{text}, {voice.modifiers(pool.bonuses)}" if pool.bonuses else text


def armed(voice: Voice, rolled: Rolled, side: Side, text: str) -> str:
    """That text, with the side's weapon if it has one."""
    weapons = rolled.stakes.weapons
    weapon = weapons[rolled.sides.index(side)] if weapons else ""
    return _("{text}, with {weapon}", text=text, weapon=voice.supply(weapon)) if weapon else text


def missing_lines(voice: Voice, missing: Sequence[MissingWeapon]) -> Iterator[Line]:
    """A warning for each side that fights without its usual weapon."""
    for each in missing:
        told = N_("{name} no longer carries “{weapon}”, and fights without it.")
        yield Line(_(told, name=voice.name(each.who), weapon=voice.supply(each.weapon)), ALERT)


def traits_text(pool: Pool) -> str:
    """The traits in a pool: "Physique + Lance"."""
    named = ("trait", "skill", "untrained")
    return " + ".join(term.name for term in pool.sizing + pool.bonuses if term.kind in named)


def target_text(rolled: Rolled, throw: str) -> str:
    """That text of a throw, with the roll's target if it has one: "3 successes against 2"."""
    target = rolled.stakes.target
    if target is None:
        return throw
    if rolled.stakes.kind == "delicate":
        return _("{throw}, failing at {target} or more", throw=throw, target=target)
    return _("{throw} against {target}", throw=throw, target=words.number(target))


def verdict_text(voice: Voice, rolled: Rolled) -> str:
    """How a roll went: the game's name for its degree of success, or "Itzili wins"."""
    degree = notation_of(voice.state).degree
    if rolled.stakes.kind == "endure" and rolled.stakes.target is None:  # as the players see it
        return _("success") if rolled.sides[0].success else _("failure")
    if len(rolled.sides) == 1:
        return degree(verdict_of(rolled.sides[0]))
    winner = next((side for side in rolled.sides if side.success), None)
    if winner is None:
        return _("a tie, to be rolled again")
    wins = _("{name} wins", name=voice.name(winner.pool.who))
    return f"{wins} ({degree(verdict_of(winner))})" if winner.degree else wins


@answers
def rolled_lines(voice: Voice, rolled: Rolled) -> Iterator[Line]:
    """The answer to a roll: each side's pool and throw, then who won, then any remark."""
    verdict = verdict_text(voice, rolled)
    if voice.told and isinstance(voice.told.request, Roll):
        yield from missing_lines(voice, voice.told.request.missing)
    for side in rolled.sides:
        line = Line(armed(voice, rolled, side, pool_text(voice, side.pool)))
        is_the_attacker = rolled.stakes.kind == "attack" and side is rolled.sides[0]
        # The screen shows each pool with its dice. In place of this line, it says who attacks whom.
        yield line.drawn_as(*_who_attacks(voice, rolled)) if is_the_attacker else line.for_typists()
        yield _throw_line(voice, rolled, side, verdict)
    if len(rolled.sides) > 1:
        has_a_winner = any(side.success for side in rolled.sides)
        yield Line(verdict if has_a_winner else words.capital(verdict), HEADING).for_typists()
    elif rolled.stakes.impact and rolled.sides[0].success:  # a save against damage has succeeded
        yield Line(_("The Impact is cancelled."))
    yield from _asides(voice, rolled)


def _asides(voice: Voice, rolled: Rolled) -> Iterator[Line]:
    """What each side's verdict leaves for the GM to tell. A foe's gain is not drawn as good."""
    for side in rolled.sides:
        name = voice.name(side.pool.who)
        aside = notation_of(voice.state).aside(rolled, verdict_of(side), name)
        if not aside:
            continue
        is_a_foes_gain = aside.tone == GOOD and not voice.state.is_ours(side.pool.who)
        if is_a_foes_gain:
            aside = aside.drawn_as(*map(_quietly, aside.parts))
        yield aside


def _quietly(part: Part) -> Part:
    return evolve(part, tone=QUIET) if isinstance(part, Remark) else part


def _who_attacks(voice: Voice, rolled: Rolled) -> Iterator[Remark]:
    """Yield the words over an attack's dice. A reroll has a heading of its own, and gets none."""
    if len(rolled.sides) > 1 and not rolled.effort:
        name, target = map(voice.name, rolled.about)
        yield Remark(_("{name} attacks {target}", name=name, target=target))


def _throw_line(voice: Voice, rolled: Rolled, side: Side, verdict: str) -> Line:
    """What one side threw, with dice that a screen can draw. A lone side's has the verdict too."""
    line = Line(target_text(rolled, throw_text(voice, side)))
    if len(rolled.sides) == 1:
        line = Line(words.labelled(line.plain, verdict), GOOD if side.success else BAD)
    return line.drawn_as(thrown_by(voice, rolled, side))


def thrown_by(voice: Voice, rolled: Rolled, side: Side) -> Thrown:
    """One side of a roll, for the screen: who rolled what, the dice, and how it went."""
    notation = notation_of(voice.state)
    dice = notation.fallen(side)
    terms = tuple(term for term in side.pool.sizing if term.kind != "minimum")
    label = made_of(voice, evolve(side.pool, sizing=terms))
    if dice:  # the dice are drawn one by one, so the label's "= 5 dice" is left out
        label = label.replace(f" = {words.dice_count(len(side.pool.dice))}", "")
    if terms != side.pool.sizing:  # the penalties would have left no die
        label = words.annotated(label, _("never fewer than one die"))
    label = armed(voice, rolled, side, label)
    if rolled.stakes.kind in _KINDS:
        label = words.labelled(_(_KINDS[rolled.stakes.kind]), label)
    outcome, tone = _outcome_for(voice, rolled, side)
    has_won = len(rolled.sides) > 1 and side.success
    return Thrown(
        dice=dice,
        label=label,
        who=voice.name(side.pool.who),
        score=target_text(rolled, notation.score(side)),
        outcome=outcome if has_won else words.capital(outcome),  # a name stays as it was written
        degree=notation.degree(verdict_of(side)) if has_won and side.degree else "",
        tone=tone,
        are_successes=notation.counts_successes(),
    )


def _outcome_for(voice: Voice, rolled: Rolled, side: Side) -> tuple[str, Tone]:
    """Return how it went for that side, in words, and the tone in which to draw them.

    Of two sides, only the winner has words. A tie is said once, on the second side. A win is good
    if it is the party's over someone else, and bad the other way round.
    """
    if len(rolled.sides) == 1:
        return verdict_text(voice, rolled), GOOD if side.success else BAD
    if not any(each.success for each in rolled.sides):
        return (verdict_text(voice, rolled) if side is rolled.sides[-1] else ""), "fair"
    if not side.success:
        return "", ""
    outcome = _("{name} wins", name=voice.name(side.pool.who))
    ours = [who for who in rolled.about if voice.state.is_ours(who)]
    if len(ours) != 1:  # both sides are the party's, or neither is
        return outcome, ""
    return outcome, GOOD if side.pool.who in ours else BAD


def verdicts_text(voice: Voice, rolls: Sequence[Rolled]) -> str:
    """How several rolls went, the best first: "success for Ana and Bo; failure for Itzili"."""
    all_secret = all(rolled.secret for rolled in rolls)
    alike = defaultdict(list)
    for rolled in sorted(rolls, key=lambda rolled: -verdict_of(rolled.sides[0]).rank):
        name = words.marked(voice.name(rolled.about[0]), rolled.secret and not all_secret)
        alike[verdict_text(voice, rolled)].append(name)
    return words.clauses(
        _("{verdict} for {names}", verdict=verdict, names=words.listing(crowd))
        for verdict, crowd in alike.items()
    )


@answers_together.only_for(Rolled)
def all_together(voice: Voice, events: Sequence[Event]) -> Iterator[Line]:
    """A line that sums up an entry in which several rolled."""
    rolls = [event for event in events if isinstance(event, Rolled)]
    if len(rolls) > 1:
        yield Line(words.capital(verdicts_text(voice, rolls)), HEADING).for_typists()


def dice_details(voice: Voice, rolled: Rolled) -> list[str]:
    """Each side's modifiers and faces, except a side whose numbers the reader may not see."""
    details = []
    for side in rolled.sides:
        if side.pool.dice:
            pool = armed(voice, rolled, side, pool_text(voice, side.pool))
            throw = target_text(rolled, throw_text(voice, side))
            details.append(f"{pool} · {throw}")
    return details


@gists
def roll_gist(voice: Voice, rolled: Rolled) -> str:
    """The verdict. If the tool threw any dice, the typed line lacks them, so they come first."""
    throws = ""
    if any(side.throw.by == "tool" for side in rolled.sides):
        throws = " / ".join(throw_text(voice, side) for side in rolled.sides)
    return ", ".join(filter(None, (throws, verdict_text(voice, rolled))))


@answers
def price_paid(voice: Voice, event: DilemmePricePaid) -> Line:
    return Line(words.labelled(_("Price paid"), price_text(voice, event)))


@answers
def advantage_gained(voice: Voice, event: AdvantageGained) -> Line:
    name = voice.name(event.who)
    return Line(_("{name} has an advantage until the scene ends.", name=name), GOOD)


@answers
def advantage_lost(voice: Voice, event: AdvantageLost) -> Line:
    return Line(_("{name} loses the first roll's advantage.", name=voice.name(event.who)))


@answers
def debt_incurred(voice: Voice, event: DebtIncurred) -> Line:
    """Say what is owed. On the screen, its button is with all else that waits, under the log."""
    name = voice.name(event.who)
    if event.what == "endure":
        line = Line(_("{name} owes a test: `endure`.", name=name), ALERT)
        return line.for_taps(_("{name} owes a serious-wound test.", name=name))
    return Line(_("You owe a `consequence`."), ALERT).for_taps(_("It will have a consequence."))
