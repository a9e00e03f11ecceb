"""A Discord channel tells the story in force. Every test asks a fake, on loopback."""

import re
import time

import pytest

from tests.laws.lines import filled, templates
from tests.laws.test_secret_law import WORD, secrets_in, told
from tests.laws.trials import law
from tests.support import posix_only, veillee
from tests.tracker.discord.fake import TOKEN, URL, Clock, fake_discord
from tests.tracker.discord.posting import Feed, said, subscribe, type_as_a_script
from tracker.discord.channel import Channel
from tracker.discord.feed import catch_up
from tracker.refusal import Refusal


@law(games=["s33"], at_least={"accepted": 12, "characters posted": 150})
def test_after_any_play_the_channel_is_a_fresh_posting_and_holds_no_secret(trial):
    chance, numbers = trial.chance, iter(range(999))
    forms = [*templates("s33"), *templates("s33", "amending") * 4, *["secret note mud"] * 9]
    with trial.played() as table:
        with fake_discord(clock=Clock()) as fake:
            feed = Feed(table, fake)
            for form in chance.choices(forms, k=45):
                line = filled(form, chance, "s33")
                table.attempt(re.sub("fever|bite|mud", lambda _: f"word{next(numbers)}x", line))
                feed.after(chance.choice([1, 4, 11]))
            feed.after(10)
            address = Channel(table.campaign).subscription.address
            start = Channel(table.campaign).record(address).start
        with fake_discord() as fresh:
            subscribe(table)
            Channel(table.campaign).record(address).begin(start, elsewhere=[])
            catch_up(table.campaign)
        assert fake.channel == fresh.channel
        assert set(WORD.findall("".join(fake.channel))) & secrets_in(table) <= told(table)
        trial.count("characters posted", len("".join(fake.channel)))


def test_a_line_is_posted_ten_seconds_late_and_a_quick_undo_is_never_seen(table, fake):
    feed = Feed(table, fake)
    table.play("session Salt", "note The guide lies.")
    feed.after(9)
    assert fake.channel == []
    table.play("undo", "note The guide smiles.")
    feed.after(9)
    table.play("note Later.")
    feed.after(1)
    assert fake.channel == ["# Session 1: Salt", "> The guide smiles."]
    feed.after(9)
    assert fake.channel[-1] == "> Later." and "lies" not in "".join(fake.ever)


def test_corrections_edit_or_delete_no_more_than_they_must(table, fake):
    subscribe(table)
    table.play("session", "note One", "secret note Two", "note Three", "note Four @everyone")
    for line, requests in (
        ("log", ["POST", "PATCH"] * 4),
        ("fix 4 note First", ["PATCH"]),
        ("reveal 5", ["PATCH", "PATCH", "POST", "PATCH"]),
        ("drop 4", ["DELETE"]),
        ("log", []),
    ):
        table.play(line)
        fake.requests.clear()
        catch_up(table.campaign)
        assert fake.requests == requests, line
    assert fake.channel[1:] == ["> Two", "> Three", "> Four @\u200beveryone"]


def test_it_starts_from_the_present_session_and_goes_on_into_the_next(table, fake):
    table.play("session Old", "note Long ago", "end", "session Now", "note Today")
    assert "from session 2 on" in subscribe(table)
    table.play("end", "note Prepared", "session Next", "note " + "word " * 900)
    catch_up(table.campaign)
    assert fake.channel[:3] == ["# Session 2: Now", "> Today", "# Session 3: Next"]
    assert "".join(fake.channel[3:]).count("word") == 900


def test_dropping_a_stray_session_line_only_changes_the_title(table, fake):
    table.play("session Old", "note Long ago", "session Stray", "note Today")
    subscribe(table)
    catch_up(table.campaign)
    table.play("drop 5", "note Later")
    assert "1 posted, 1 edited, 0 deleted" in catch_up(table.campaign)
    assert fake.channel == ["# Session 1: Old", "> Today", "> Later"]
    assert "from session 1 on" in type_as_a_script(table, "discord")


@pytest.mark.parametrize(
    "correction", ["insert 4 session Middle", "insert 5 note Older still", "drop 5", "drop 3"]
)
def test_no_correction_of_older_play_posts_it(table, fake, correction):
    table.play("session Old", "note Long ago", "note Older", "session Now", "note Today")
    subscribe(table)
    catch_up(table.campaign)
    table.play(correction)
    catch_up(table.campaign)
    assert re.fullmatch(r"# Session \d: Now", fake.channel[0]) and fake.channel[1:] == ["> Today"]


def test_play_goes_on_being_posted_after_an_undo_to_before_the_start(table, fake):
    table.play("session Old", "note Long ago", "note Older", "session Now", "note Today")
    subscribe(table)
    catch_up(table.campaign)
    table.play("undo 3")
    catch_up(table.campaign)
    assert fake.channel == []
    table.play("note Instead")
    catch_up(table.campaign)
    assert fake.channel == ["# Session 1: Old", "> Instead"]


def test_between_sessions_it_waits_for_the_next(table, fake):
    table.play("session Old", "note Long ago", "end")
    assert "from session 2 on" in subscribe(table)
    table.play("insert 3 note Older", "session Now", "note Today")
    catch_up(table.campaign)
    assert fake.channel == ["# Session 2: Now", "> Today"]


@pytest.mark.parametrize("url", [URL, URL.replace("/api/", "/api/v6/")])
def test_a_thread_is_named_in_every_request_and_no_limit_is_passed(table, url):
    with fake_discord(thread="42", per_window=2, clock=Clock()) as fake:
        subscribe(table, f"{url}?thread_id=42")
        table.play("note One", "note Two")
        fake.next_faults = ["429"]
        catch_up(table.campaign, fake.clock)
        assert fake.channel[1:] == ["> One", "> Two"] and not fake.took_place["asked too soon"]
        assert fake.clock.now == pytest.approx(1.5 + 2 + 2, abs=0.01)


def test_one_correction_after_another_does_not_put_off_a_removal(table, fake):
    feed = Feed(table, fake)
    table.play("note Oops", "note Two")
    feed.after(10)
    table.play("drop 3")
    for words in ("a", "b"):
        feed.after(6)
        table.play(f"fix 4 note Two {words}")
    assert "> Oops" not in fake.channel


def test_a_line_that_is_undone_during_a_long_posting_is_never_sent(table):
    with fake_discord(per_window=2, clock=Clock()) as fake:
        subscribe(table)
        table.play("note One", "note Two", "note Oops")
        fake.clock.after(3, lambda: table.play("undo"))
        catch_up(table.campaign, fake.clock)
        assert fake.channel[1:] == ["> One", "> Two"] and "> Oops" not in fake.ever


def test_a_message_that_someone_deleted_is_passed_over_or_told_again(table, fake):
    subscribe(table)
    table.play("note One", "note Two", "note Three")
    catch_up(table.campaign)
    for id in list(fake.messages)[1::2]:
        del fake.messages[id]
    table.play("fix 3 note First", "drop 5")
    catch_up(table.campaign)
    assert fake.channel[1:] == ["> First", "> Two"]


@pytest.mark.parametrize(
    "url",
    [URL.replace("discord.com", host) for host in ("example.org", "discord.com.example.org")]
    + [
        URL.replace("https", "http"),
        URL.replace("https://", "https://me@"),
        f"{URL}/../x",
        "hello",
    ],
)
def test_only_a_discord_webhooks_address_is_taken(table, fake, url):
    assert "not a Discord webhook" in table.refuses(f"discord {url}")
    assert Channel(table.campaign).subscription is None


def test_the_address_is_in_no_campaign_and_stop_forgets_it(table, fake):
    subscribe(table)
    for line in (f"note {URL}", f"force prep x: discord {URL}", f"hit itz 1: {URL}"):
        assert "never stored" in table.refuses(line)
    table.play("note One")
    catch_up(table.campaign)
    assert len(table.log) == 3
    for file in table.path.parent.iterdir():
        assert TOKEN.encode() not in file.read_bytes()
    table.play("discord stop")
    assert not [f for f in Channel(table.campaign).folder.iterdir() if TOKEN in f.read_text()]
    with pytest.raises(Refusal, match="no Discord channel"):
        catch_up(table.campaign)


def test_the_shell_command_catches_up_at_once(table, fake):
    subscribe(table)
    table.play("note One")
    assert "2 posted, 0 edited" in veillee("discord", table.path, env=fake.env).stdout
    fake.next_faults = [(503, None)]
    table.play("note Two")
    assert "does not answer" in veillee("discord", table.path, env=fake.env, code=1).stderr


@posix_only
@pytest.mark.full_only
def test_the_prompt_keeps_no_address_and_its_last_lines_are_posted_after_it_closes(table, fake):
    from tests.tracker.prompt.terminal import Terminal

    with Terminal("play", table.path, **fake.env) as terminal:
        terminal.enter("session", "#3")
        terminal.enter("note One", "#4")
        terminal.enter(URL, "ten seconds late")
        terminal.ready()
        terminal.press("\x1b[A", lambda: terminal.typing == "> note One")
        terminal.press(" more\r", "#5")
    give_up = time.monotonic() + 60
    while "> One more" not in fake.channel and time.monotonic() < give_up:
        time.sleep(0.2)
    assert fake.channel == ["# Session 1", "> One", "> One more"], said(table)
