"""The state: how things stand in the campaign, put together from each topic's part.

Each event changes it in place. It holds nothing of the past, so a stored copy stays small.

A band is those who share a place, a stock and a routine, and the table follows one at a time. A
gauge is something that runs low, such as hunger. Times are game minutes since day 1, 00:00. A bare
name has no accents or capitals (see `spelling.py`).

A holder is whatever can have things: a character, a place, or `STOCK`, which is the followed band's
shared stock. A follower is an NPC who travels with a band. An entry is a numbered line of play, and
a session's rank is its position from 1.
"""

import attrs
from attrs import Factory, define

from events.asks import Asked
from events.calendar import Calendar
from events.entry import Objection
from events.frame import CampaignStarted
from events.ids import FIRST_BAND, STOCK, BandId, CharacterId, EntryId, Id
from events.rolls import Rolled
from events.ruleset import LATER_SETTINGS, Gauge, Ruleset, Track
from events.tables import RandomTable
from events.wounds import Footing, Severity
from replay.advancement import Purchase
from replay.bands import Band, Pack
from replay.cast import Departure, Group
from replay.clocks import Clock
from replay.effort import EffortMade
from replay.fight import Fight
from replay.frame import Scene, Session
from replay.gear import Thing
from replay.lore import Lore
from replay.reminders import Reminder
from replay.rolls import Debt, LatestRoll, Stance
from replay.routes import Route
from replay.spelling import bare
from replay.tables import DrawRoutine
from replay.world import Quest, Topic
from replay.wounds import Condition, Wound

FOLLOWERS = ("followers", "compagnons")  # what may be typed for all the band's followers
EVERYWHERE = "*"  # as a group: the player characters of every band


@define
class Character:
    """A player character or an NPC, with their sheet."""

    id: CharacterId
    name: str
    player: bool  # a player character, whose whole sheet the players see
    secret: bool = False  # an NPC whom the players have not met
    away: bool = False  # absent for now, so that `all` leaves them out
    traits: dict[str, int] = Factory(dict)
    numbers: dict[str, int] = Factory(dict)  # vigueur, vigueur_max, impact, xp, pool…
    gauges: dict[str, int] = Factory(dict)
    gauges_since: dict[str, int] = Factory(dict)  # when each last moved
    timers: dict[str, int] = Factory(dict)  # minutes towards a gauge's next fall, or a rest
    paces: dict[str, int | str] = Factory(dict)  # by gauge: minutes between falls, or "off"
    items: Pack = Factory(dict)

    follower: bool = False  # an NPC who is of a band: the players see their gauges and things
    appetites: dict[str, int] = Factory(dict)  # a follower's, by gauge: the units for one point
    stash: Pack = Factory(dict)  # what a follower holds besides, unknown to the players
    shown: Pack = Factory(dict)  # of a plain NPC's things, those that the players know of
    footing: list[Footing] = Factory(list)  # out, dying or dead, the worst first; or empty
    footing_seen: list[Footing] = Factory(list)  # as the players believe it to be
    wounds: list[Wound] = Factory(list)
    conditions: list[Condition] = Factory(list)
    latest: LatestRoll | None = None
    stances: dict[str, Stance] = Factory(dict)  # how they last fought, as attacker and as defender
    died_in: int = 0  # the rank of that session
    ledger: list[Purchase] = Factory(list)  # what their experience points have bought
    lore: Lore = Factory(dict)  # their points in each domain of knowledge

    @property
    def state(self) -> str:
        """The worst of their footing: "dead", "dying" or "out"; or else "ok"."""
        return self.footing[0] if self.footing else "ok"

    @property
    def state_seen(self) -> str:
        """The same, as the players believe it to be."""
        return self.footing_seen[0] if self.footing_seen else "ok"

    @property
    def out(self) -> bool:
        return "out" in self.footing

    @property
    def dying(self) -> bool:
        return "dying" in self.footing

    @property
    def dead(self) -> bool:
        return "dead" in self.footing

    def wounds_of(self, severity: Severity) -> list[Wound]:
        return [wound for wound in self.wounds if wound.severity == severity]


@define
class State:
    ruleset: Ruleset
    settings: dict[str, int | str]  # periods are in minutes
    clock: int  # the game time
    session: Session = Factory(Session)
    renumbered: dict[int, int] = Factory(dict)  # by rank: session numbers given out of sequence
    scene: Scene = Factory(Scene)
    # The entries that a correction has put in doubt, with the reasons.
    flagged: dict[EntryId, tuple[Objection, ...]] = Factory(dict)

    characters: dict[CharacterId, Character] = Factory(dict)
    bands: list[Band] = Factory(lambda: [Band(FIRST_BAND)])
    followed: int = 0  # which of them the table follows
    had_bands: bool = False  # the party has split, now or earlier
    had_followers: bool = False
    groups: dict[str, Group] = Factory(dict)
    renamed: dict[Id, str] = Factory(dict)  # new names, kept after a dismissal for old recaps
    known_as: dict[Id, str] = Factory(dict)  # the players' name for someone, where it differs
    # By stem, the highest number that the players know of: {"Spy": 2} once they have met Spy2.
    numbered_up_to: dict[str, int] = Factory(dict)
    dismissed: dict[str, Departure] = Factory(dict)  # by bare name. Their sheets stay in the log
    dismissals: int = 0  # how many there have been
    disbanded: dict[str, Group] = Factory(dict)  # by bare name: groups with nobody left

    topics: dict[Id, Topic] = Factory(dict)  # places too
    topic_ids: dict[str, Id] = Factory(dict)  # by bare name
    sources_seen: dict[Id, list[str]] = Factory(dict)  # by each place that the players know
    routes: dict[str, Route] = Factory(dict)  # by `route_key`, oldest first
    quests: dict[Id, Quest] = Factory(dict)
    calendar: Calendar | None = None
    tables: dict[str, RandomTable] = Factory(dict)  # by bare name
    draws: dict[str, DrawRoutine] = Factory(dict)  # the daily draws, by table's bare name
    # A table's bare name, by each id that it had in the program that it was imported from.
    table_keys: dict[str, str] = Factory(dict)
    # By imported file, then by gauge: the TOML keys that the file wrote for it.
    imports: dict[str, dict[str, tuple[str, ...]]] = Factory(dict)
    former_gauges: dict[str, Gauge] = Factory(dict)  # removed, but old entries still name them
    # The lines that the GM has prepared for later, by the name that `prep` gave them.
    preps: dict[str, list[str]] = Factory(dict)

    last_roll: Rolled | None = None
    last_roller: str = ""  # the name of `last_roll`'s roller, kept when they are dismissed
    advantages: dict[CharacterId, int] = Factory(dict)  # who holds how many, in this scene
    efforts: dict[CharacterId, EffortMade] = Factory(dict)  # who has used this scene's second try
    debts: list[Debt] = Factory(list)  # what rolls have left to be settled
    asks: dict[CharacterId, Asked] = Factory(dict)  # the roll that each player is asked for

    things: dict[str, Thing] = Factory(dict)
    menus: dict[str, list[str]] = Factory(dict)  # by gauge: what else restores it, oldest first
    fight: Fight | None = None
    reminders: list[Reminder] = Factory(list)
    countdowns: dict[str, Clock] = Factory(dict)  # by bare name

    @classmethod
    def initial(cls, started: CampaignStarted) -> "State":
        # `LATER_SETTINGS` has the defaults of settings that an older stored ruleset may lack.
        settings = LATER_SETTINGS | started.ruleset.settings
        return cls(started.ruleset, settings, started.clock)

    def add_character(self, who: CharacterId, name: str, player: bool) -> Character:
        """Add a character with an empty sheet. A player's joins the band followed."""
        self.characters[who] = Character(who, name, player)
        if player:
            self.band.members.append(who)
        return self.characters[who]

    @property
    def band(self) -> Band:
        """The band whose story is being played."""
        return self.bands[self.followed]

    def band_of(self, who: Id) -> Band:
        """The band that has this member. For anyone who is of none, it is the band followed."""
        if self.had_bands:
            for band in self.bands:
                if who in band.members:
                    return band
        return self.band

    def seen_from(self, band: BandId) -> "State":
        """The same state, to read as if the table followed that band, if there is one."""
        for index, each in enumerate(self.bands):
            if each.id == band:
                return self if index == self.followed else attrs.evolve(self, followed=index)
        return self

    @staticmethod
    def is_stock(holder: Id | None) -> bool:
        return holder == STOCK

    def is_fed(self, who: CharacterId) -> bool:
        """Does this character eat from the stock of any band?"""
        return any(who in band.members for band in self.bands)

    def is_ours(self, holder: Id | None) -> bool:
        """Is it a band, a player character or a follower? The players see what those hold."""
        character = self.characters.get(CharacterId(holder)) if holder else None
        if character:
            return character.player or character.follower
        return self.is_stock(holder)

    def pack(self, holder: Id) -> Pack:
        """What a character carries, a band has in stock, or a place keeps."""
        if holder in self.characters:
            return self.characters[CharacterId(holder)].items
        return self.band.stock if holder == STOCK else self.topics[holder].cache

    def group(self, name: str) -> Group | None:
        """The group of that name, even if it has nobody left."""
        wanted = bare(name)
        for group in self.groups.values():
            if bare(group.name) == wanted:
                return group
        return self.disbanded.get(wanted)

    @property
    def place_name(self) -> str:
        """The name of the last place that the band was at, or ""."""
        return self.topics[self.band.place].name if self.band.place else ""

    def is_player(self, who: Id) -> bool:
        return who in self.characters and self.characters[CharacterId(who)].player

    def is_on(self, setting: str) -> bool:
        return self.settings[setting] != "off"

    def period(self, setting: str) -> int:
        """The minutes that a setting holds, such as those between two ticks of hunger."""
        return int(self.settings[setting])

    @property
    def language(self) -> str:
        return str(self.settings["lang"])

    @property
    def tracks(self) -> list[Track]:
        """The kinds of hit points that count now. An optional one counts if its setting is on."""
        return [
            track for track in self.ruleset.tracks if not track.optional or self.is_on(track.key)
        ]

    @property
    def players(self) -> list[Character]:
        return [character for character in self.characters.values() if character.player]

    @property
    def living(self) -> frozenset[CharacterId]:
        """The player characters who are alive, present or not: what a recap's “everyone” means."""
        return frozenset(player.id for player in self.players if not player.dead)

    @property
    def party(self) -> list[Character]:
        """The band's player characters who are present and alive: what `all` means."""
        members = [self.characters[who] for who in self.band.members]
        return [member for member in members if member.player and not (member.away or member.dead)]

    @property
    def followers(self) -> list[Character]:
        """The band's followers who are alive, in order of creation."""
        if len(self.bands) == 1:
            return self.all_followers
        return [follower for follower in self.all_followers if follower.id in self.band.members]

    @property
    def all_followers(self) -> list[Character]:
        """The followers of every band who are alive."""
        if not self.had_followers:  # most campaigns have none, and a cast may be large
            return []
        cast = self.characters.values()
        return [character for character in cast if character.follower and not character.dead]

    @property
    def fed(self) -> list[Character]:
        """All who eat from the stock, and carry it."""
        return [*self.party, *self.followers]

    def members_of(self, group: str) -> list[CharacterId]:
        """The characters that a name stands for. It may be a group's, a band's, or `followers`."""
        if group == EVERYWHERE:
            return [player.id for player in self.players if not (player.away or player.dead)]
        wanted = bare(group)
        for name in self.groups:
            if bare(name) == wanted:
                return self.groups[name].members
        for band in self.bands[1:]:  # the first has no name
            if bare(band.name) == wanted:
                return [character.id for character in self.seen_from(band.id).fed]
        if wanted in FOLLOWERS:
            return [follower.id for follower in self.followers]
        return []
