import pytest


@pytest.fixture
def long(table):
    """Several snapshots long. #7 is the only note."""
    table.play(
        "routine eat 8h 20h", "routine sleep 22h-6h", "hit itz 1", "travel 20d", "note needle"
    )
    table.play(*["travel 20d", "hit yao 1"] * 3, "undo")
    assert len(table.campaign.cache.snapshots.links()) >= 3
    return table
