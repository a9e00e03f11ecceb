"""A folder of linked notes, exported again and again beside the GM's own edits."""

import re

import pytest
import yaml

from tests.support import veillee

ODD_NAMES = ["../../up", "CON", "a/b\\c:d*e?", "x]] [[y|z#h^b", "ford", "é" * 90, ".hidden", "$%%"]


@pytest.fixture
def world(table):
    table.play("session One: the ford?", "place Ford: Brown water.", "npc Guide: One-eyed.")
    table.play("quest Salt: For the Guide!", "secret npc Ghost: A traitor.", "wound itz serious")
    table.play("secret about Guide: He lies.", "end", "session", "quest Salt done", "kill guide")
    return table


def export(table, *options, code=0):
    folder = table.path.with_name("vault")
    done = veillee("recap", table.path, "--format", "obsidian", "-o", folder, *options, code=code)
    notes = {path: path.read_text(encoding="utf-8") for path in folder.rglob("*.md")}
    return {path.relative_to(folder).as_posix(): text for path, text in notes.items()}, done.stdout


def check_links_and_front_matter(notes):
    stems = [name.rpartition("/")[2].removesuffix(".md") for name in notes]
    assert len({stem.casefold() for stem in stems}) == len(stems)
    for text in notes.values():
        _, matter, body = text.split("---\n", 2)
        assert yaml.safe_load(matter).keys() >= {"type", "title", "audience"}
        links = re.findall(r"\[\[([^\]|]*)", body)
        assert links and set(links) <= set(stems)


def test_a_note_for_each_session_character_place_and_quest(world):
    notes, _ = export(world)
    assert sorted(notes) == [
        "Characters/Guide.md", "Characters/Itzili.md", "Characters/Yaotl.md", "Places/Ford.md",
        "Quests/Salt.md", "Sessions/Session 1 – One – the ford.md", "Sessions/Session 2.md",
        "The story so far.md",
    ]  # fmt: skip
    check_links_and_front_matter(notes)
    assert "A new quest, [[Salt]]: For the [[Guide]]!" in notes["Quests/Salt.md"]
    assert 'status: "done"' in notes["Quests/Salt.md"]
    assert "One-eyed." in notes["Characters/Guide.md"] and "Brown water." in notes["Places/Ford.md"]
    assert not re.search("Ghost|traitor|lies", str(notes))


def test_any_name_makes_a_safe_file_name(world):
    made = [name for name in ODD_NAMES if world.attempt(f'force quest "{name}"')]
    notes, _ = export(world)
    quests = [name.removeprefix("Quests/") for name in notes if name.startswith("Quests/")]
    assert len(quests) == len(made) + 1 > 6 and "CON.md" not in quests
    assert not any(re.search(r'^\.|[/\\:*?"<>|#^\[\]]', name) for name in quests)
    assert max(len(name.encode()) for name in quests) < 140
    check_links_and_front_matter(notes)


def test_an_edit_is_kept_and_the_rest_brought_up_to_date(world):
    export(world)
    vault = world.path.with_name("vault")
    (vault / "Mine.md").write_text("My own.")
    with (vault / "Places/Ford.md").open("a") as note:
        note.write("A toll, next time.\n")
    world.play("about Ford: It floods.", "rename yao Yao")
    notes, said = export(world)
    assert notes["Places/Ford.md"].endswith("A toll, next time.\n") and "Ford.md" in said
    assert "It floods." in notes["Sessions/Session 2.md"] and notes["Mine.md"] == "My own."
    assert "Characters/Yao.md" in notes and "Characters/Yaotl.md" not in notes
    assert "toll" not in export(world, "--overwrite")[0]["Places/Ford.md"]


def test_the_players_export_leaves_nothing_of_the_gms_but_what_was_edited(world):
    assert "Characters/Ghost.md" in export(world, "--gm")[0]
    assert not re.search("Ghost|traitor|lies", str(export(world)[0]))
    export(world, "--gm")
    with world.path.with_name("vault").joinpath("Characters/Ghost.md").open("a") as note:
        note.write("Mine.")
    assert re.search("still holding secrets: .*Ghost.md", export(world)[1])


def test_it_needs_a_folder_and_the_whole_story(world):
    assert "`-o`" in veillee("recap", world.path, "--format", "obsidian", code=1).stderr
    assert export(world, "--session", "1", code=1)[0] == {}


def test_an_npcs_note_has_what_they_gave_as_well_as_what_they_got(world):
    world.play("npc Hob", "give itz ring", "give hob ring from itz", "give itz ring from hob")
    note = export(world)[0]["Characters/Hob.md"]
    assert "[[Hob]] gets 1 ring" in note and "[[Itzili]] gets 1 ring from [[Hob]]" in note


def test_only_what_this_campaign_wrote_at_that_path_is_removed(world, new_table):
    vault, notes = world.path.with_name("vault"), export(world)[0]
    other = new_table("pc Ana phy 2 esp 2 pre 2", "note Elsewhere.", game="s33", lang="fr")
    veillee("recap", other.path, "--format", "obsidian", "-o", vault / "Other")
    (vault / "Archive").mkdir()
    for copy in ("Archive/Itzili.md", "Characters/Itzili before.md"):
        (vault / copy).write_text(notes["Characters/Itzili.md"], encoding="utf-8")
    (vault / "Places/Ford.md").rename(vault / "Archive/Ford.md")
    before = {path.relative_to(vault).as_posix() for path in vault.rglob("*.md")}
    world.play("rename yao Yao")
    notes, said = export(world)
    assert before - set(notes) == {"Characters/Yaotl.md"}
    assert re.search(r"removed: Characters.Yaotl\.md\.", said)


def test_a_quest_named_after_someone_links_to_its_own_note(world):
    world.play("quest Guide: Avenge the Guide.")
    note = export(world)[0]["Sessions/Session 2.md"]
    assert "A new quest, [[Guide 2|Guide]]: Avenge the [[Guide]]." in note
    assert "Open quests: [[Guide 2|Guide]]." in note and "[[Guide]] dies." in note
    assert "\x1f" not in note
