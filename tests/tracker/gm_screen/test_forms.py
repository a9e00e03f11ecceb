"""A form's line holds all that was written in it."""

import pytest

from tests.laws.lines import FILES
from tracker.gm_screen import forms
from tracker.i18n import speaking


@pytest.mark.parametrize("name", [*forms.FORMS, *forms.FOR_ONE])
def test_no_blank_is_dropped(table, name):
    voice = table.campaign.voice
    for blank in forms.form_of(voice, name).blanks:
        values = {"note": ["x"]} if (name, blank.name) == ("prep", "name") else {}
        if blank.kind != "switch":
            assert "Zyx" in forms.line_of(voice, name, {**values, blank.name: ["Zyx"]}), blank


def test_each_time_that_the_reminder_form_suggests_is_understood(new_table):
    for lang in ("en", "fr"):
        table = new_table(game=str(FILES / "own.toml"), lang=lang)
        with speaking(lang):
            voice = table.campaign.voice
            times = forms.form_of(voice, "remind").blanks[0].choices
            lines = [
                forms.line_of(voice, "remind", {"time": [t], "text": ["2 wolves"]}) for t in times
            ]
        table.play(*lines)
        assert [r["text"] for r in table.status["reminders"]] == ["2 wolves"] * len(times)


def test_a_list_of_things_is_given_as_several(table):
    values = {"who": ["itz"], "name": ["rope, 3 torches"]}
    table.play(forms.line_of(table.campaign.voice, "give", values))
    assert table.sheet("Itzili")["items"] == {"rope": 1, "torches": 3}
