import re

import cmarkgfm
import pytest
from markdown_it import MarkdownIt

from tests.support import FORMATS, ROOT
from tracker.recap.build import Options, build_recap
from tracker.recap.discord import discord

HOSTILE = [
    "<script>alert(1)</script> &amp; <img src=x>",
    "# title *a* _b_ `c` ~~d~~ [e](http://x.example) ![f](g) a|b \\",
    "- item",
    "1. first",
    "> quote [[wiki]] ==mark== %%hidden%% $x$ #tag",
    "``` @everyone <@123> [PC:Itzili|HP-5] => -> @(Yaotl)",
]


@pytest.fixture
def demo(new_table):
    return new_table(*(ROOT / "tracker/demo/en.txt").read_text(encoding="utf-8").splitlines())


@pytest.fixture
def hostile(table):
    table.play(
        f"session {HOSTILE[1]}", f"scene {HOSTILE[0]}", *(f"note {text}" for text in HOSTILE)
    )
    table.play('rename yao "<b>a|b</b> @here)"', f"wound itz light {HOSTILE[1]}")
    return table


def test_a_recap_tells_what_mattered(demo):
    recap = demo.recap(session=1)
    for told in (
        "In this session: the start of “A sack of salt”; a fight with Jaguar; ",
        "The ford — Heron Ford (day 2, 14:00)",
        "Itzili pays a Dilemme's price: her mother's amulet",
        "At first, Nenetl fails outright (Physique). Nenetl makes an Effort, and succeeds.",
        "Consequence for Nenetl: Two waterskins burst",
        "Itzili brings down Jaguar.",
        "The blows cost Coyotl 6 Vigueur.",
        "Coyotl: Vigueur 8/11",
        "Met: Ixchel, Guide, Jaguar.",
    ):
        assert told in recap
    assert "[6>5] 5 6 2" not in recap and "Session 2" not in recap
    assert "Présence 2 + Charme 2 = 4 dice · [6>5] 5 6 2" in demo.recap(session=1, full=True)
    assert "The water runs out on day 4." in demo.recap(session=None)


@pytest.mark.parametrize("form", FORMATS)
def test_players_see_no_secret_no_entry_number_and_none_of_an_npcs_numbers(demo, form):
    demo.play(
        "npc Ogre pool 17 vigueur 913 impact 1",
        "attack ogre vs nen esp = 19 successes / 0 successes",
    )
    demo.play("hit ogre 871")
    recap = demo.recap(form, full=True)
    text = re.sub(r"(?s)<(style|svg|script).*?</\1>|<[^>]+>|&#\d+;", "", recap)
    assert not re.search(
        r"Keeper|salt fever|is paid by|keepers hear|#\d|pool|913|871|19 succ", text
    )
    assert "Esprit 3 − GM 1 − thirst 2 + minimum 1 = 1 die" in recap
    assert "salt fever 1" in demo.recap(form, full=True, gm=True)


def test_previously_reads_the_last_session_with_what_is_owed(demo):
    told = demo.play("session Next week", "previously")
    assert told.startswith("Previously… (Session 2: The White Temple)")
    assert "Still owed: 1 consequence for Yaotl." in told
    assert "fever" not in told and len(told.splitlines()) <= 15


def test_markdown_shows_users_text_as_text(hostile):
    tokens = (
        MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(hostile.recap("markdown"))
    )
    inline = [token.children for token in tokens if token.type == "inline"]
    assert {child.type for children in inline for child in children} <= {
        "text",
        "em_open",
        "em_close",
        "strong_open",
        "strong_close",
    }
    texts = ["".join(child.content for child in children) for children in inline]
    assert all(text in texts for text in (*HOSTILE, "<b>a|b</b> @here)"))
    assert not {"bullet_list_open", "ordered_list_open", "fence"} & {token.type for token in tokens}
    assert not re.search(r"\[\[|==|%%|(?<!\\)(\$|#tag)", hostile.recap("markdown"))


def test_discord_messages_fit_and_ping_nobody(hostile):
    notes = [f"{n} " + "word " * 80 + "end" for n in range(20)]
    hostile.play(*(f"note {text}" for text in (*notes, "*" * 3001, "😀" * 3000, "@everyone" * 900)))
    messages = discord(build_recap(hostile.campaign, None, Options()))
    assert all(0 < len(message.encode("utf-16-le")) <= 4000 for message in messages)
    assert all(any(note in message for message in messages) for note in notes)
    whole = "".join(messages)
    assert not re.search(r"@(?!\u200b)|(?<!\\)[|`<]", whole)
    assert whole.count("😀") == 3000 and "\\*" * 3001 in whole
    assert not any(re.search(r"(?<!\\)\\$", message) for message in messages)


def test_on_github_an_emoji_and_an_address_stay_text(table):
    typed = "Write :skull: or :+1: to bo.b+x@mail.example, www.x.example, at 12:30:45"
    table.play(f"note {typed}")
    page = cmarkgfm.github_flavored_markdown_to_html(table.recap("markdown"))
    assert "<a " not in page and not re.search(":(skull|[+]1):", page)
    assert typed in page.replace("\u2060", "") and "12:30:45" in page


def test_partylog_keeps_to_the_notation(demo, hostile):
    demo.play("condition itz limp -1")
    log = demo.recap("partylog")
    assert re.match("(?s)---\n.*?\n---\n\n# The story so far\n\n## Session 1", log)
    assert "@(Itzili) Swim across with the rope\nd: " in log
    assert "@(Itzili+Yaotl+Nenetl+Coyotl) Keep watch" in log
    assert "=> Consequence for Nenetl" in log and "=> Yaotl takes a serious wound" in log
    assert "[PC:Itzili|Vigueur 9/11|hunger 1|thirst minus 2|" in log
    assert not re.search(r"(?m)^\[.*[-+−][0-9]|^d: .*[\[\]]", log)
    for table in (demo, hostile):
        fences = [
            t.content
            for t in MarkdownIt().parse(table.recap("partylog", full=True))
            if t.type == "fence"
        ]
        for line in "".join(fences).splitlines():
            assert re.match(
                r"@\([^()]+\) |d: .* -> |=> |! |\[(PC|Party|N|L|Quest):[^\[\]]+\]$|\((note|hook): ",
                line,
            )
    [note] = [line for line in hostile.recap("partylog").splitlines() if "everyone" in line]
    assert not re.search(r"\[PC:|=>|->|@\(|```", note)
    assert note.replace("\u2060", "") == f"! {HOSTILE[-1]}"
