"""Law 7, for places: a correction that changes or reorders names moves nothing else.

The model knows no ids. It edits the lines as text, and types them into a new campaign.
"""

from tests.laws.trials import ANY_GAME, law
from tracker.engine.request import REQUESTS
from tracker.features.world.rules import Mention

NAMES = ("Town", "Oasis", "Temple", "Ford", "Mill")
# Every command that can make a place or a topic, and those that only use one.
FORMS = (
    "route {0} to {1} 2h",
    "route {0} to {1} 3h",
    "route {0} to {1} 5h",
    "place {0}",
    "describe {0}: far from {1}",
    "about {0}: once {1}'s rival",
    "source water at {0}",
    "leave rope 1 at {0}",
    "travel to {0}",
)


def some_line(chance, forms=FORMS):
    return chance.choice(forms).format(*chance.sample(NAMES, 2))


def the_world(table):
    """All that is known of each place, by its name."""
    state, status = table.campaign.state, table.status
    facts = {
        topic.name: sorted(
            event.text
            for entry in table.campaign.story.entries(1)
            for event in entry.events
            if type(event).__name__ == "FactGiven" and event.subject == subject
        )
        for subject, topic in state.topics.items()
    }
    routes = sorted((sorted(route["between"]), route["minutes"]) for route in status["routes"])
    return status["place"], status["time"], status["sources"], status["caches"], routes, facts


@law(games=ANY_GAME, seeds=30, at_least={"compared": 2, "reordered": 0.7})
def test_7_a_place_is_the_place_of_that_name(trial):
    """A later line keeps the place that it named, so only a reordering is tried across a rename."""
    chance, opening = trial.chance, ["session", "stock rope 50", "rule survival off"]
    renames = chance.random() < 0.3
    forms = (*FORMS, "rename {0} Harbour", "place Harbour") if renames else FORMS
    with trial.played(opening) as table, table.campaign.writing():
        lines = {}
        for line in [some_line(chance, forms) for _ in range(12)]:
            if table.attempt(line):
                lines[table.campaign.story.tip.entry] = line
        for number in chance.choices(list(lines), k=6):
            old = lines[number].split()
            if old[0] == "route" and (renames or chance.random() < 0.5):
                lines[number] = f"route {old[3]} to {old[1]} {old[4]}"
                table.play(f"fix {number} {lines[number]}")
                trial.count("reordered")
            elif not renames and table.attempt(f"fix {number} {(line := some_line(chance))}"):
                lines[number] = line
            with trial.played([*opening, *lines.values()]) as typed_right:
                is_whole = len(typed_right.accepted) == len(opening) + len(lines)
                if is_whole and not table.status["flagged"]:
                    assert the_world(table) == the_world(typed_right)
                    trial.count("compared")


def test_the_forms_cover_every_request_that_can_name_a_new_place(table):
    table.play("stock rope 5", *(form.format("Town", "Ford") for form in FORMS[:8]))
    made = {type(entry.request).__name__ for entry in table.campaign.story.entries(1)}
    naming = {
        kind.__name__
        for kind in REQUESTS.labels
        if issubclass(kind, Mention) or "Mention" in str(kind.__annotations__)
    }
    assert naming - made == {"MoveQuest", "StartAt"}  # no place; and `place` by another name
