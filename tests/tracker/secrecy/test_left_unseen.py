"""A group seems larger than it is while the players count someone who left it in secret."""

from events.cast import CharacterCreated, Dismissed, Grouped, Returned
from events.fight import Turn
from tests.tracker.features.marks import secret
from tests.tracker.features.spec import WOLF, Given, wolf
from tracker.features.fight.turns import actors

CUB, STRAY = 4000, 5000
LEFT = Dismissed(CUB, "Cub")


def pack(*then):
    others = CharacterCreated(CUB, "Cub", False), CharacterCreated(STRAY, "Stray", False)
    return Given(wolf(), *others, Grouped("Pack", (WOLF, CUB), 0), *then).state


def seen_to_act(*then):
    return actors(pack(*then), Turn("Pack"))


def test_only_whoever_left_in_secret_still_seems_to_act_with_the_group():
    assert seen_to_act(secret(LEFT)) == (WOLF, CUB)
    assert seen_to_act(LEFT) == (WOLF,)


def test_they_are_still_counted_if_the_group_grows_and_not_if_it_is_made_anew():
    assert seen_to_act(secret(LEFT), Grouped("Pack", (WOLF, STRAY), 0)) == (WOLF, CUB, STRAY)
    assert seen_to_act(secret(LEFT), Grouped("Pack", (STRAY,), 0)) == (STRAY,)


def test_someone_who_returns_is_counted_as_a_member_again():
    group = pack(secret(LEFT), Returned(CUB, "Cub", False, groups=("Pack",))).groups["Pack"]
    assert (group.members, group.left_unseen) == ([WOLF, CUB], [])
