"""Law 8: what the players are shown is built without the secrets."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.laws.lines import GAMES, play, played
from tests.support import FORMATS
from tracker.web.app import create_app

pytestmark = pytest.mark.parametrize("game", GAMES)

SECRETS = {
    "s33": (
        "secret npc Spy pool 4 vigueur 3",
        "secret npc Mole x2 pool 2 vigueur 3",
        "secret roll Spy vs Wolf",
        'secret roll Ana esp vs 1 dilemme "a hidden price"',
        "secret hit Spy 3",
        "set Spy impact 2",
    ),
    "catchaluk": ("secret npc Spy pool 4", "secret roll Spy vs Wolf", "secret roll Ana per vs 8"),
    "midjatt": ("secret npc Spy", "secret roll Spy agilite", "secret narrate Ana failure unseen"),
}
IN_ANY_GAME = (
    "secret note the guide is a traitor",
    "secret dice 1d20",
    "secret wound Spy serious",
    "secret condition Spy curse -1 for 2h",
    "remind 1h the trap is sprung",
    "rename Spy Traitor",
    "dismiss Spy",
)


def all_that_players_see(table):
    page = create_app(table.path).test_client().get("/").text
    recaps = [table.recap(form, full=full) for form in FORMATS for full in (False, True)]
    return [*recaps, table.recap(session=None), table.play("previously"), page]


@given(st.data())
def test_8_secret_notes_rolls_and_npcs_change_nothing_that_players_see(game, data):
    # An Effort or a critical's consequence follows the latest roll, and so would follow a secret.
    public = [
        t for t in data.draw(play(game, False)) if not t.startswith(("effort", "consequence"))
    ]
    mixed = list(public)
    for secret in data.draw(st.lists(st.sampled_from(SECRETS[game] + IN_ANY_GAME), min_size=3)):
        mixed.insert(data.draw(st.integers(0, len(mixed))), secret)
    with played(game, public) as without, played(game, [SECRETS[game][0], *mixed]) as with_secrets:
        assert all_that_players_see(with_secrets) == all_that_players_see(without)
        assert with_secrets.recap(gm=True) != without.recap(gm=True)
