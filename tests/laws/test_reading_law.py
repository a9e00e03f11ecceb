"""Law 9: a line is read whole, and nothing that looks like syntax ends up as free text."""

from tests.laws.lines import GAMES, filled, templates
from tests.laws.trials import law
from tests.search import SEARCH
from tracker.features.odds.grammar import ShowOdds
from tracker.features.past.grammar import Rewrite
from tracker.games.rulesets import blank_campaign
from tracker.language.parse import parse
from tracker.language.vocabulary import vocabulary_of
from tracker.refusal import Refusal

KINDS = ("play", "amending", "looking")
SYNTAX = ("+3", "-3", "*2", "/2", "= 17", "x2", "hours", "j", "pm", "and Bo", "et Cy", "except Bo")
TAKE_ANY_TEXT = ("note", "scene", "session", "log", "place", "quest")
VOCABULARY = vocabulary_of(blank_campaign("s33").ruleset)


def test_the_laws_draw_every_command():
    lines = (template for game in GAMES for kind in KINDS for template in templates(game, kind))
    first_words = {word for template in lines for word in template.split()[:1]}
    assert {
        VOCABULARY.by_spelling[word].name for word in first_words if word in VOCABULARY.by_spelling
    } == {c.name for c in VOCABULARY.commands}


def reading(line, state):
    """What the line means, or None if it is refused."""
    try:
        understood = parse(line, state)
        if isinstance(understood, Rewrite):
            return understood.entry, parse(understood.line, state)
    except Refusal:
        return None
    return (0, understood.roll if isinstance(understood, ShowOdds) else understood)


def texts(meaning):
    return [getattr(meaning[1], field, "") for field in ("text", "cause", "caption")]


def every_form(game):
    return list(dict.fromkeys(form for kind in KINDS for form in templates(game, kind)))


def forms_to_read(game):
    """Every form of line. In a usual run, the games share out the forms that they all have."""
    forms = every_form(game)
    if SEARCH != "usual":
        return forms
    shared = set.intersection(*(set(every_form(each)) for each in GAMES))
    own = [form for form in forms if form not in shared]
    return own + sorted(shared)[GAMES.index(game) :: len(GAMES)]


def accepted_lines(trial):
    """One of every form of line, in a state that random play has led to."""
    game, chance = trial.game, trial.chance
    with trial.played(trial.play()) as table:
        state = table.campaign.state
    for template in forms_to_read(game):
        line = filled(template, chance, game)
        if meaning := reading(line, state):
            trial.count("lines read")
            yield line, meaning, state


@law(seeds=3, at_least={"accepted": 4, "lines read": 28, "compared": 400})
def test_9_every_word_is_used_or_the_line_is_refused(trial):
    for line, meaning, state in accepted_lines(trial):
        words = line.split()
        if words[0] == "help":  # which looks up whatever words it is given
            continue
        for place in range(len(words) + 1):
            for extra in ("zzz", "17", "+17"):
                longer = " ".join([*words[:place], extra, *words[place:]])
                assert reading(longer, state) != meaning, longer
                trial.count("compared")


@law(seeds=3, at_least={"accepted": 4, "lines read": 28, "compared": 150})
def test_9_syntax_never_ends_up_as_free_text(trial):
    for line, _meaning, state in accepted_lines(trial):
        if ":" in line or getattr(VOCABULARY.command_of(line), "name", "") in TAKE_ANY_TEXT:
            continue
        words = line.split()
        for place in range(1, len(words) + 1):
            for syntax in SYNTAX:
                changed = " ".join([*words[:place], syntax, *words[place:]])
                if meaning := reading(changed, state):
                    swallowed = [t for t in texts(meaning) if f"{t} ".startswith(f"{syntax} ")]
                    assert not swallowed, changed
                    trial.count("compared")
