"""A map prints no name over another, and cuts none."""

import random
from itertools import combinations

import pytest

from tracker.features.routes.atlas import atlas


@pytest.mark.parametrize("seed", range(3))
def test_no_text_lies_over_another_or_outside_the_frame(table, seed):
    chance = random.Random(seed)
    names = [f"{'The haunted marsh of ' * chance.randint(0, 3)}Wm{n}" for n in range(25)]
    with table.campaign.writing():
        for n, name in enumerate(names[1:], 1):
            for other in chance.sample(names[:n], min(n, 2)):
                table.play(f'force route "{other}" to "{name}" {chance.randint(1, 60)}h')
        table.play(f'place "{names[0]}"', "source water", "split Scouts itz")
        table.play(f'send yao to "{names[1]}"', "wait 10m")
    drawn = atlas(table.campaign.voice)
    labels = [each.label for each in (*drawn.spots, *drawn.flags, *drawn.trails) if each.label]
    assert len(labels) > len(names) + 2
    assert not any(one.meets(other) for one, other in combinations(labels, 2))
    frame = drawn.frame
    assert all(frame.left <= box.left and box.right <= frame.right for box in labels)
    assert all(frame.top <= box.top and box.bottom <= frame.bottom for box in labels)
    assert {" ".join(spot.lines) for spot in drawn.spots} == set(names)
