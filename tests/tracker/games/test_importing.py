"""Files as people save them, and the mistakes that they hold."""

import pytest

from events.importing import GaugesGiven
from tests.support import veillee
from tracker.games import RULESETS
from tracker.games.rulesets import beginning


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("sky.csv", "1-2,Pluie\n3,Grêle\n4-6,Vent\n", "utf-8"),
        ("sky.csv", "Min,Max,Result\n1,1,Vent\n2,4,Grêle\n", "utf-8"),
        ("sky.csv", "Result;Weight\nVent;2\nGrêle;1\n", "utf-8"),
        ("sky.csv", "Nom\nVent\nPluie\nGrêle\n", "utf-8"),
        ("sky.md", "d4|R|d4|R\n-|-|-|-\n1|a|3|![[x.png]] [[Grêle#Nord]] %%mine%%\n2|b||", "utf-8"),
        (
            "a.json",
            '{"name":"Sky","results":[{"range":[3,3],"text":"Grêle<section class=secret>x"}]}',
            "utf-8",
        ),
        ("sky.csv", "Temps,d6\nVent,4-6\nGrêle,3\nPluie,1-2\n", "utf-8"),
        (
            "sky.csv",
            "Le ciel;\r\n;\r\nd6;Temps\r\n1–2;Pluie\r\n3;Grêle\r\n4 à 6;Vent\r\n",
            "cp1252",
        ),
        ("sky.csv", '\t1-2\tPluie\n\t3.0\t"Grêle"\n\t4-6\tVent\n', "utf-16"),
        ("sky.csv", "\ufeffPluie, fine\nVent\n\nGrêle\n", "utf-8"),
        (
            "a.md",
            "# Sky\n| | |\n|-|-|\n| `dice: 1d6` | x |\n| 1-2 | Pluie |\n| | |\n| **3** | *Grêle* |",
            "utf-8",
        ),
        ("a.md", "Sky\n===\n\nd6 | x\n--|--\n3 | [[Météo\\|Grêle]]\n", "utf-8"),
        (
            "a.json",
            '{"name":"Sky","formula":"1d6","results":[{"range":[3,3],"text":"<p>Grêle</p>"}]}',
            "utf-8",
        ),
        (
            "a.json",
            '{"name":"Sky","results":[{"range":[1,4],"description":"@UUID[x]{Grêle}"}]}',
            "utf-8",
        ),
    ],
)
def test_a_table_reads_alike_however_it_was_saved(table, saved, name, text, encoding):
    assert table.play(saved(name, text, encoding), "draw sky = 3").endswith("(3): Grêle\n")


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        (
            "a.toml",
            "[gauges.cold]\nevry = '4h'",
            "a.toml, `gauges.cold.evry`: expected another key: every",
        ),
        ("a.toml", "[gauges.cold]\nevery = 4", "`gauges.cold.every`: expected a time"),
        ("a.toml", "[gauges.cold]\nrange = [2, -4]", "`gauges.cold.range`"),
        (
            "a.toml",
            "[gauges.cold]\nverb = 'heal'",
            "`gauges.cold.verb`: expected another word than “heal”",
        ),
        ("a.toml", "[gauges.note]", "“note”"),
        ("a.toml", "[settings]\npenalties = 'all'", '"sum", "worst" or "off"'),
        ("a.toml", "[dice]\nsides = 6", "an import can't change it"),
        ("a.toml", "title = ", "TOML"),
        ("a.toml", "x = " + "[" * 9000, "TOML"),
        ("a.toml", "".join(f"[gauges.g{n}]\n" for n in range(17)), "at most 16"),
        (
            "a.toml",
            "[calendar]\ntoday = '9 A 1'\nmonths = [{name = 'A', days = 3}]",
            "`calendar.today`",
        ),
        ("a.csv", "d6,Sky\n1,Rain\n02-Apr,Hail\n5,Wind\n6,Sun", "row 3"),
        ("a.csv", "Rain\n" * 10_001, "10000 rows"),
        ("a.md", "| Name | Age |\n|-|-|\n| a | 1 |", "first heading is a die"),
        ("a.md", "x" * 5_000_001, "5 MB"),
        ("a.json", "[1]", "a table of keys"),
        ("a.csv", "d6,Sky\n", "from 1 to"),
        ("a.toml", "", "something to import"),
        ("a.xlsx", "", ".csv"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named_and_changes_nothing(table, saved, name, text, said):
    assert said in table.refuses(saved(name, text))


def test_imported_text_stays_text(table, saved):
    table.play(saved("sky.csv", "1,<script>x</script> \x1b[31m[bold]*red*"), "draw sky")
    assert "&lt;script&gt;x" in table.recap("html")
    assert "\\*red\\*" in table.recap("markdown") and "\x1b" not in table.recap()


def test_no_undo_or_halving_changes_the_weather(table, saved):
    def weather(*lines):
        events = (e for line in lines for e in (table.play(line) and table.log[-1]["events"]))
        return [event["total"] for event in events if event["type"] == "drawn"]

    table.play(saved("sky.md", "| d100 | x |\n|-|-|\n| 01-00 | Rain |"))
    whole = weather("routine draw sky 7h", "travel 8d")
    table.play("undo 2")
    assert weather("routine draw sky 7h", "travel 3d 2h", "travel 4d 22h") == whole
    assert len(set(whole)) > 2


@pytest.mark.parametrize("name", RULESETS)
def test_a_printed_ruleset_starts_the_same_campaign(name, tmp_path):
    def rules(system):
        return [event for event in beginning(system, "en") if not isinstance(event, GaugesGiven)]

    path = tmp_path / "mine.toml"
    path.write_text(veillee("ruleset", name).stdout, encoding="utf-8")
    assert rules(str(path)) == rules(name)
