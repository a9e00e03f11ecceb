"""Law 8: what the players get is built without the secrets, and no correction lets one out."""

import re
from difflib import unified_diff
from itertools import count

from events.bands import band_by_band
from events.base import EVENTS
from events.rolls import Rolled
from events.routes import Journeyed
from events.travel import TimePassed
from tests.laws.lines import filled, templates
from tests.laws.trials import law
from tests.phones import Phone
from tests.support import FORMATS, ITZILI, Table, plain
from tracker.engine import first_session, undo
from tracker.engine.registry import first
from tracker.recap import handout
from tracker.recap.build import Options, build_recap
from tracker.recap.obsidian import Vault
from tracker.views.answer import answer
from tracker.views.status_json import status_json
from tracker.voice import Voice
from tracker.web.app import create_app

# How an answer tells the GM that a secret shows, or is now told.
SHOWS = re.compile("The players (may notice (a change|a source|that their source)|now know)")
STOPS_EARLY = "The players may notice that they stop early"
OF_NPCS = r"\b(npc|group|kill|stabilise|hit|heal|dismiss|back|attack|give|lose|rename Ghost)\b"
CAST = (
    "secret npc Ghost {npc_sheet}", "group Foes Wolf Ghost", "npc Guide {npc_sheet}",
    "npc Rat x1 {npc_sheet}", "secret npc Rat x2 {npc_sheet}", "secret npc Mole x3 {npc_sheet}",
)  # fmt: skip


# Each is declined, in a way that depends on no more than the players know.
HOPELESS = (
    {"act": "roll", "stamp": "old"}, {"act": "effort", "stamp": "old"}, {"act": "kill"},
    {"act": "roll", "faces": [999]}, {"act": "effort", "faces": [999]}, {"act": "note"},
    {"act": "lose", "thing": "idol", "count": 999}, {"act": "consume", "gauge": "Ghost"},
    {"act": "give", "thing": "rope", "to": "Ghost"}, {"act": "lose", "thing": "meat", "count": 0},
)  # fmt: skip


def all_that_is_served(table):
    """Every route by every link, and every refusal. Links and stamps are random, and left out."""
    app = create_app(table.path)
    sessions = range(1, table.campaign.state.session.rank + 3)
    routes = [rule.rule for rule in app.url_map.iter_rules()]
    paths = sorted({re.sub("<int:.*>", str(n), route) for route in routes for n in sessions})
    for name in (None, *(character.name for character in table.campaign.known.players)):
        phone = Phone(table, name, app)
        own = (path for path in paths if not name or "recap" not in path)
        for path in own:
            page = phone.client.get(path.replace("<token>", phone.token)).text
            page = page.replace(phone.token, "")
            yield re.sub(
                r'(data-stamp="|data-shown="|id="request-|id="effort-)[0-9a-f]{20,}', "", page
            )
        yield from (str(phone.tap(**tap)) for tap in HOPELESS)


def all_that_players_get(table):
    """Every format, `previously`, and all that is served."""
    pages = list(all_that_is_served(table))
    players = table.campaign.known.players
    sheets = [handout.page(Voice.of(table.campaign.known), character) for character in players]
    recaps = [table.recap(form, full=full) for form in FORMATS for full in (False, True)]
    notes = Vault(build_recap(table.campaign, "all", Options())).files()
    recaps += map("".join, notes)
    return [*recaps, table.recap(session=None), table.play("previously"), *pages, *sheets]


def last_entry(table):
    return table.campaign.story.entry_at(table.campaign.story.length)


class Twins:
    """A campaign, and its twin in which the GM kept no secret: only the public lines are typed.

    A secret does change the world, and the players see what comes of that: a roll's modifier, which
    the twin's GM types; an NPC who walks on, or falls sooner. So the twin also gets a secret that
    makes an NPC, arms it or changes its footing, stripped of all that it says.
    """

    def __init__(self, table, twin):
        self.table, self.twin = table, twin

    def play(self, line):
        """Whether the two are still comparable. They may part only where the GM is told so."""
        if names := self.left_known_by(line):
            said = self.table.play(line)
            still_known = said.partition("The players know of ")[2]
            assert all(name in still_known for name in names), f"{line}\n{said}"
            return False
        if not self.table.attempt(line):
            return True
        entry = last_entry(self.table)
        said = plain([answer(self.table.campaign, entry)])
        if SHOWS.search(said):
            return False
        if entry.secret:
            if re.search(OF_NPCS, line):
                self.twin.attempt(re.sub("fever|bite|mud", "other", line))
            return True
        passed = first(TimePassed, entry.events)
        is_on_a_way = first(Journeyed, band_by_band(entry.events)[0])
        if STOPS_EARLY in said and is_on_a_way:
            return False
        if passed and not is_on_a_way and (STOPS_EARLY in said or "travel on" in line):
            line = re.sub("(travel|camp)[^:]*", rf"\1 {passed.end - passed.start}m", line, count=1)
        is_alike = self.play_in_twin(line, entry)
        assert is_alike or "The players may notice" in said, f"{line}\n{said}"
        return is_alike

    def left_known_by(self, line):
        """The players' names for the NPCs whom a first `session` line would hide only in the twin.

        That line hides the NPCs made before it, but not one who was renamed in secret: hidden
        again, they would come on under the secret name. The answer tells the GM who stays known.
        """
        story, state = self.table.campaign.story, self.table.campaign.state
        if line.split()[0] != "session" or not first_session.to_conceal(story, state):
            return []
        in_twin = self.twin.campaign.state.known_as
        strangers = [name for who, name in state.known_as.items() if not state.is_ours(who)]
        return [name for name in strangers if name not in in_twin.values()]

    def level_what_is_to_be_thrown(self):
        """A secret ill changes a pool that is still to be thrown: see test_moves.py for how."""
        state = self.table.campaign.state
        ills = (ill for c in state.players for ill in (*c.wounds, *c.conditions))
        if any(ill.secret for ill in ills) or any(debt.secret for debt in state.debts):
            self.table.play("scene")
            self.twin.play("scene")

    def play_in_twin(self, line, entry):
        rolls, cast = rolls_of(entry), self.table.campaign.state.characters
        pools = [side.pool for rolled in rolls if not rolled.effort for side in rolled.sides]
        for pool in pools:
            if change := sum(m.value for m in pool.sizing + pool.bonuses if is_secret_modifier(m)):
                line = self.with_modifier(line, cast[pool.who], change, alone=len(rolls) == 1)
        before, accepted = self.twin.campaign.last, self.twin.attempt(line)
        its_rolls = rolls_of(last_entry(self.twin)) if self.twin.campaign.last != before else []
        for pool in pools:
            self.twin.attempt(f"secret cure {cast[pool.who].name} hidden")
        # A secret wound can fail a test that the twin passes, or change which totals can fall.
        return accepted and successes(rolls) == successes(its_rolls)

    def with_modifier(self, line, character, change, alone):
        """Typed if the line has a place for it; else it can only be a secret of another name."""
        typed = re.sub(rf"^(roll|save|attack) ({character.name} \S+)", rf"\1 \2 {change:+}", line)
        if typed != line and character.player and alone:
            return typed
        self.twin.attempt(f"secret condition {character.name} hidden {change:+}")
        return line


def rolls_of(entry):
    return [event for event in entry.events if isinstance(event, Rolled)]


def is_secret_modifier(modifier):
    return modifier.secret and modifier.kind != "d4"


def successes(rolls):
    return [(side.success, side.score) for rolled in rolls for side in rolled.sides]


@law(at_least={"public entries": 22, "secret entries": 8, "compared": 50})
def test_8_secret_lines_change_nothing_that_the_players_get(trial):
    game, chance = trial.game, trial.chance
    forms = [*templates(game), *(t for t in templates(game) if t.startswith("secret "))]
    lines = [filled(form, chance, game) for form in (*CAST, *chance.choices(forms, k=60))]
    with trial.played() as table, trial.played() as twin:
        twins = Twins(table, twin)
        with table.campaign.writing(), twin.campaign.writing():
            for line in lines:
                heads = table.campaign.last.head, twin.campaign.last.head
                if not twins.play(line):  # the GM takes it back, and both go on
                    for campaign, head in zip((table.campaign, twin.campaign), heads, strict=True):
                        undo.return_to(campaign, "undo", "undo", head)
        for entry in table.campaign.story.entries(1):
            trial.count("secret entries" if entry.secret else "public entries")
        twins.level_what_is_to_be_thrown()
        for got, in_twin in zip(*map(all_that_players_get, (table, twin)), strict=True):
            differences = unified_diff(got.splitlines(), in_twin.splitlines(), n=0)
            assert got == in_twin, "\n".join([*differences, *lines])
            trial.count("compared")


def test_8_a_secret_source_shows_only_where_the_gm_is_told(tmp_path):
    """Random play seldom camps at one."""
    with Table(tmp_path / "a.db") as table, Table(tmp_path / "b.db") as twin:
        twins = Twins(table, twin)
        lines = [ITZILI, "session", "stock rations 9 water 9", "place Town", "wait 9h"]
        lines += ["secret source water at Lair", "secret place Lair", "eat all"]
        assert all(map(twins.play, lines))
        assert status_json(table.campaign.known) == status_json(twin.campaign.known)
        assert not twins.play("camp 1d")
        assert table.status["supplies"]["water"] == 9


WORD = re.compile(r"word[0-9]+x|Ghost|Shade|Werewolf|Mole[0-9]|Rat[0-9]")


def secrets_in(table):
    """The words that stand in a secret event. Those of a wave are told by how many are known."""
    events = (event for entry in table.campaign.story.entries(1) for event in entry.events)
    return set(WORD.findall(str([EVENTS.encode(event) for event in events if event.secret])))


def told(table):
    """Partylog names all of a wave. What is public since `end` is on a page, in no recap yet."""
    story, head = table.campaign.story, table.campaign.state.session.next_head
    since = (
        e for entry in (story.entries(story.depth_of(head)) if head else ()) for e in entry.events
    )
    waiting = re.findall("word[0-9]+x", str([e for e in since if not (e.secret or e.throws)]))
    return {*WORD.findall(table.recap("partylog", full=True)), *waiting}


@law(at_least={"accepted": 22, "corrected": 8, "secrets kept": 5})
def test_8_what_was_secret_stays_so_across_any_correction(trial):
    game, chance, numbers = trial.game, trial.chance, count()

    def some(forms):
        line = filled(chance.choice(forms), chance, game)
        return re.sub("fever|bite|mud", lambda _: f"word{next(numbers)}x", line)

    about_secrets = [t for t in templates(game) if re.search("secret|Wolf|Foes|Rats|Guide|end$", t)]
    forms = [*templates(game), *about_secrets * 3]
    with trial.played([some([form]) for form in CAST]) as table:
        with table.campaign.writing():
            typed = [some(forms) for _ in range(30)]
            public, secret = set(), set()
            for line in typed:
                table.attempt(line)
                public.update(c.name for c in table.campaign.known.characters.values())
            public |= told(table)
            for _ in range(25):
                secret |= secrets_in(table)
                line, may_tell = correction(table, chance, some, forms)
                typed.append(line)
                if table.attempt(line):
                    now = told(table)
                    public |= may_tell(now)
                    if not now & secret <= public:
                        break
                    public |= now
        everything = "".join(all_that_players_get(table))
        assert set(WORD.findall(everything)) & secret <= public, "\n".join(typed)
        trial.count("secrets kept", len(secret - public))


def correction(table, chance, some, forms):
    """A line that changes the past, and which of the words then told it may have let out."""
    entry = chance.choice(list(table.campaign.story.entries(4)) or [last_entry(table)])
    new = some(forms)
    if chance.random() < 0.3:  # the same line, aimed at someone else or with another number
        new = re.sub("^secret |(?<=^npc ).*", "", entry.text)
        new = re.sub("Guide|Wolf", lambda found: chance.choice([found[0], "Ana"]), new)
        new = re.sub(r"(?<= )[0-9]+\b", lambda _: chance.choice("159"), new, count=1)
    if re.match("npc (Guide|Wolf)", entry.text) and chance.random() < 0.5:
        new = some([f"pc {entry.text.split()[1]} {{pc_sheet}}"])
    line = chance.choice([
        f"fix {entry.number} {new}", f"fix {entry.number} {new}", f"insert {entry.number} {new}",
        f"drop {entry.number}", f"drop {entry.number}", some(templates(table.game, "amending")),
    ])  # fmt: skip
    if line.startswith(("reveal", "cue")):
        return line, lambda now: now
    fixed = re.match("fix ([0-9]+)", line)
    story = table.campaign.story
    link = fixed and table.campaign.log.find(story.tip, int(fixed[1]))
    if re.search(" npc |[0-9] rename ", line):  # the name of someone who comes on later
        return line, lambda now: {word for word in now if word.rstrip("0123456789") in line}
    if (link and story.entry(link).secret) or " secret " in line or line[:3] not in ("fix", "ins"):
        return line, lambda now: set()

    def own_words_and_those_it_brings_on(now):
        names = {word for word in now if not word.startswith("word")}
        brings_on = re.search("Ghost|Shade|Mole|Rat|Foes", line)
        return set(WORD.findall(line)) | (names if brings_on else set())

    return line, own_words_and_those_it_brings_on
