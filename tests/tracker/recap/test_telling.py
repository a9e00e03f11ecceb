"""What a recap says, in its own words."""

import pytest

NENETL = "pc Nenetl phy 1 esp 3 pre 2"
JAGUAR = "npc Jaguar pool 3 vigueur 9 impact 2"
WINS, LOSES = "= 1 successes / 0 successes", "= 0 successes / 1 successes"


def story(table, *lines, **options):
    """The paragraphs of the players' recap, without its opening and its close."""
    table.play(*lines)
    told = table.recap(**options).split("How the party stands")[0]
    return [line.strip() for line in told.splitlines() if line.startswith("  ")]


def test_the_rations_run_out_once_and_only_when_none_are_left(table):
    table.play(NENETL, "pc Coyotl phy 2 esp 3 pre 1", "stock rations 51", "travel 9d")
    told = " ".join(story(table, *["note On.", "force travel 1d"] * 3))
    assert table.status["supplies"]["rations"] == 3 and "run out" not in told
    assert told.count("What is left of the rations is too little to go round.") == 1
    told = " ".join(story(table, "eat itz 3", *["note On.", "force travel 1d"] * 3))
    assert told.count("The rations run out") == 1


def test_what_the_gm_writes_is_told(table):
    assert story(table, "session", "stock water 9", "stock water 0", "set itz vigueur 3") == [
        "The party adds 9 portions of water to its stock.",
        "The water runs out.",
        "Itzili loses 8 Vigueur.",
    ]


def test_a_stock_that_is_shared_out_has_not_run_out(table):
    assert story(table, "stock rations 4", "session", "give all rations 2 from stock") == []


def test_blows_have_a_dealer(table):
    assert story(table, JAGUAR, *[f"attack itz phy vs jaguar {WINS}"] * 3)[1:] == [
        "Itzili fights Jaguar. Itzili lands three blows on Jaguar."
    ]


@pytest.mark.parametrize(
    ("first", "again", "told"),
    [
        (LOSES, 0, "Itzili makes an Effort, but Jaguar strikes home. Itzili loses 2 Vigueur."),
        (LOSES, 2, "Itzili makes an Effort, and strikes Jaguar."),
        ("= 1 successes / 1 successes", 0, "but Jaguar strikes home. Itzili loses 2 Vigueur."),
    ],
)
def test_an_effort_is_told_as_it_ended(table, first, again, told):
    lines = JAGUAR, f"attack itz phy vs jaguar {first}", f"effort itz = {again} successes"
    [_entrance, paragraph] = story(table, *lines)
    assert paragraph.startswith("At first, ") and paragraph.endswith(told)
    assert paragraph.count("strikes") == 1 and "regains" not in paragraph


def test_a_blow_that_was_already_told_is_said_to_be_undone(table):
    attack = "attack itz phy vs jaguar = 1 successes / 1 successes"
    told = story(table, JAGUAR, attack, "note It reels.", "effort itz = 0 successes")
    assert told[1] == "Itzili strikes Jaguar." and "That undoes the blow to Jaguar." in told[3]


def test_a_price_is_what_was_lost(table):
    told = story(table, "hit itz 10", "roll itz phy vs 1 dilemme hit 2 = 1 successes: leap")
    assert told[1] == (
        "Itzili just succeeds: leap. As a Dilemme's price, Itzili loses 1 Vigueur. "
        "Itzili goes down."
    )


def test_time_is_told_in_its_order(table):
    assert story(table, NENETL, "wait 3d", "downtime 10d", "sleep yao 8h") == [
        "3 days pass. The whole party is spent (hunger at −4, thirst at −4, fatigue at −4).",
        "10 days pass in safety. The whole party recovers (hunger, thirst, fatigue).",
        "Yaotl sleeps for 8 hours, while the others stay awake.",
    ]


def test_a_night_keeps_its_watches(table):
    assert story(table, NENETL, "sleep all except itz 3h", "sleep all except yao 4h") == [
        "Yaotl and Nenetl sleep for 3 hours, while Itzili keeps watch. "
        "Then Itzili and Nenetl sleep for 4 hours, while Yaotl keeps watch."
    ]


def test_only_those_who_weaken_do(table):
    [told] = story(table, NENETL, "rule fatigue off", "rule thirst off", "rule hunger off for nen",
                   "wait 1d")  # fmt: skip
    assert told == "1 day passes. Itzili and Yaotl weaken (hunger at −1)."


def test_a_journey_is_from_where_to_where(table, tmp_path):
    (tmp_path / "sky.md").write_text("# Sky\n\n| d2 | sky |\n|---|---|\n| 1-2 | rain |\n")
    table.play(f"import {tmp_path / 'sky.md'}", "routine draw sky 6h", "stock rations 50")
    lines = "place Ford", "travel 1d", "travel 1d", "place Temple: Of salt.", "travel 1h"
    assert story(table, *lines, "note Lost.", "travel 1h") == [
        "The party leaves Ford, travels for 2 days and reaches Temple. Sky: rain (×2). "
        "Meals take 10 rations.",
        "Temple: Of salt.",
        "The party leaves Temple and travels for 1 hour.",
        "(Day 3, 09:00) Lost.",
        "The party travels for 1 hour.",
    ]


def test_a_wave_is_counted_and_one_alone_keeps_its_number(table):
    lines = "npc Pillard x3 pool 2 vigueur 1", "fight all pillards"
    lines += tuple(f"attack itz phy vs pillard{n} {WINS}" for n in (2, 1, 3))
    assert story(table, *lines, "fight end", "kill pillard1", "kill pillard3") == [
        "Three Pillards enter the story.",
        "Itzili fights three Pillards; Yaotl is in the fight too. "
        "Itzili brings down three Pillards.",
        "Two Pillards die.",
    ]


@pytest.mark.parametrize(
    ("lang", "name", "several"),
    [("en", "Wolf", "Two Wolves"), ("en", "Spy", "Two Spies"), ("en", "Shaman", "Two Shamans"),
     ("en", "Spearman", "Two Spearmen"), ("fr", '"Garde royal"', "Deux Gardes royaux"),
     ("fr", '"Chien de guerre"', "Deux Chiens de guerre"), ("fr", "Chacal", "Deux Chacals")],
)  # fmt: skip
def test_a_waves_plural(new_table, lang, name, several):
    assert several in new_table(f"npc {name} x2 pool 2", lang=lang).recap()


def test_a_session_does_not_open_under_the_last_ones_scene(table):
    table.play("session", "scene The ford", "note A.", "end", "session", "note B.")
    assert table.recap().count("The ford") == 1


def test_a_session_opens_with_what_mattered_and_closes_with_what_it_comes_to(table):
    table.play("session", "quest Salt", "quest Debt", JAGUAR, "give itz 3 opals", "note A.")
    table.play("lose itz 2 opals", "quest Debt failed", "kill yao", "secret npc Ghost")
    lines = table.recap().splitlines()
    assert lines[4].startswith("In this session: the death of Yaotl; ")
    assert [line.strip() for line in lines[-5:]] == [
        "Met: Jaguar.", "Gained: 3 opals.", "Used or lost: 2 opals.", "Quests failed: Debt.",
        "Open quests: Salt.",
    ]  # fmt: skip


def test_previously_never_leaves_out_a_player_characters_death(table):
    table.play("kill itz", *(f"note Thing {n}." for n in range(9)), "end")
    assert "Itzili dies." in table.play("previously")


@pytest.mark.parametrize("text", ["Run!", "“Run!”", "« Fuyez ! »", "and so…", "(It hurts.)"])
def test_no_full_stop_follows_the_gms_own(table, text):
    assert story(table, f"kill yao: a cry, {text}") == [f"Yaotl dies — a cry, {text}"]


def test_french_reads_as_french(new_table):
    sheet = "cor 3 hab 2 per 2 int 2 con 2 soc 1"
    table = new_table(f"pj Itzili {sheet}", "pnj Ours pool 2", game="catchaluk", lang="fr")
    answer = table.play("jet itz cor contre ours = total 16 / total 2")
    table.play("jet itz int contre 4 = total 16", "dort tous 20h", "tue itz")
    assert "(grande réussite à 3 degrés)" in answer
    for told in ("Itzili réussit avec brio (Intellect).", "dort 20 heures.", "la mort d'Itzili"):
        assert told in table.recap()


def test_a_death_in_a_fight_is_still_what_mattered_most(table):
    table.play(JAGUAR, "npc Troll pool 1", "fight all jaguar troll")
    table.play(f"attack jaguar vs yao phy {WINS}", "kill yao", f"attack itz phy vs jaguar {WINS}")
    recap = table.recap()
    assert "In this session: the death of Yaotl." in recap
    assert "Itzili and Yaotl fight Jaguar; Troll is in the fight too." in recap


def test_nobody_keeps_watch_while_out(table):
    assert story(table, "hit yao 10", "sleep itz 2h")[1] == "Itzili sleeps for 2 hours."


def test_previously_reads_out_no_shortage_that_is_over(table):
    table.play("stock rations 2", "wait 8h", "eat all", "stock rations +10", "note Fed.")
    assert "run out" in table.recap() and "run out" not in table.play("previously")


def test_a_late_effort_says_again_what_it_was_for(table):
    lines = "roll yao pre vs 1 = 1 1: bluff", "note They laugh.", "effort yao = 5 5"
    assert story(table, *lines)[2] == "Yaotl makes an Effort, and succeeds: bluff."


def test_headings_follow_the_party(table):
    table.play("place Town", "travel 1h", "place Castle", "note Walls.")
    assert "Castle (day 1, 09:00)\n  Walls." in table.recap()


def headline(table, *lines):
    table.play(*lines)
    return next(line for line in table.recap().splitlines() if line.startswith("In this session"))


def test_the_headline_has_all_of_the_sessions_travel(table):
    told = headline(table, "travel 1d", "sleep all 8h", "travel 3d")
    assert told == "In this session: 4 days on the road."


def test_the_headline_has_a_fight_once(table):
    blows = f"attack itz phy vs jaguar {WINS}", f"attack itz phy vs jaguar {LOSES}"
    great = "attack itz phy+lance vs jaguar = 5 successes / 0 successes"
    told = headline(table, JAGUAR, "fight itz jaguar", *blows, great, "fight end", "note Done.")
    assert told.count("Jaguar") == 1


def test_a_failed_save_in_a_fight_is_not_among_its_blows(table):
    rocks = "save itz phy vs 2 impact 4 = 1 1 1: falling rocks"
    lines = JAGUAR, "fight itz jaguar", f"attack itz phy vs jaguar {WINS}", rocks, "fight end"
    fight = story(table, *lines)[-1]
    assert "falling rocks. Itzili loses 4 Vigueur." in fight and "blows cost" not in fight


def test_a_hidden_attacker_enters_before_the_fight(table):
    [fight] = story(table, f"secret {JAGUAR}", *[f"attack jaguar vs itz phy {WINS}"] * 2)
    assert fight.startswith("Jaguar enters the story. Itzili fights Jaguar.")


def test_a_caption_stays_with_whoever_tried(table):
    told = story(table, JAGUAR, f"roll itz phy vs jaguar {LOSES}: shove it")
    assert told[-1] == "Itzili fails against Jaguar: shove it."


def test_an_arrival_after_a_night_is_told(table):
    told = story(table, "place Town", "travel 2h", "sleep all 1h", "place City")
    assert told[-1] == "The party reaches City."


def test_a_place_has_one_heading_if_a_scene_follows_at_once(table):
    table.play("note Off.", "place Town", "scene The inn", "note Ale.")
    assert table.recap().count("Town") == 1


def test_what_each_one_gets_or_loses_is_not_told_as_shared(table):
    told = story(table, NENETL, "session", "give all 1 sword", "note Then.", "hit all 2")
    assert (told[0], told[-1]) == ("Everyone gets 1 sword.", "Everyone loses 2 Vigueur.")


@pytest.mark.parametrize("wound", ["wound", "secret wound"])
def test_a_bandage_is_counted_as_used(table, wound):
    table.play("session", "give itz 2 bandages", f"{wound} itz light", "treat itz with bandage")
    assert "Used or lost: 1 bandage." in table.recap()


def test_a_thing_that_passed_through_the_stock_is_not_listed(table):
    table.play("stock rations 0 sword 1", "give itz sword from stock")
    assert "Supplies: rations 0\n" in table.recap()


def test_previously_gives_no_scene_or_place_that_the_party_has_left(table):
    assert "Place: Swamp. Scene: Ambush." in table.play("place Swamp", "scene Ambush", "previously")
    told = table.play("end", "session", "travel 3h", "previously")
    assert "On the road from Swamp." in told and "Ambush" not in told


def test_french_contracts_an_article_and_elides_a_mute_h(new_table):
    lines = "pj Ana phy 2 esp 2 pre 2", "séance", 'pnj "Le Borgne"', "donne borgne 2 bijoux"
    table = new_table(*lines, "pnj Homme-jaguar x2", "pnj Hibou x2", lang="fr")
    table.play(
        "donne ana 2 bijoux de borgne", "stock huile 3", "stock huile 0", "tue hommes-jaguars"
    )
    told = table.recap()
    for words in ("bijoux du Borgne", "d'huile", "deux Hommes-jaguars", "deux Hiboux"):
        assert words.lower() in told.lower()


@pytest.mark.parametrize("line", ["give itz some arrows", "donne itz des flèches"])
def test_some_is_not_one(table, line):
    assert "How many?" in table.refuses(line)


@pytest.mark.parametrize("correction", ["reveal 4", "insert 3 roll luke vs 1 = 5 1"])
def test_an_npc_brought_on_earlier_keeps_the_name_that_the_players_met(table, correction):
    table.play("secret npc Assassin pool 2 vigueur 4", "secret roll assassin vs 1 = 5 1: creeps in")
    table.play("secret rename assassin Luke", f"attack luke vs itz phy {WINS}")
    assert "had another name then" in table.play(correction)
    for _again in range(2):
        told = table.recap(full=True)
        assert "Luke" in told and "Assassin" not in told
        table.play("insert 0 wait 1h")
