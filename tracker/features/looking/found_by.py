"""The words by which a search finds each kind of event, however old its entry.

They are those that a GM remembers of it, in both languages, without accents or capitals. A feature
may also give its own beside its wording, as for a wound.
"""

from events.advancement import TraitBought, XpGained
from events.bands import BandsJoined, BandSplit
from events.cast import Appeared, Dismissed
from events.clocks import ClockMoved, ClockRemoved, ClockSet
from events.depots import Cached, SourceFound, SourceSet
from events.effort import ConsequenceTold, EffortSpent
from events.fight import FightEnded, FightJoined, FightOrdered, Fled, Surrendered, TurnBegan
from events.followers import FollowerLeft, FollowerSet
from events.gear import ImpactAbsorbed, LoadChanged
from events.prep import LinePrepared
from events.reminders import ReminderDue, ReminderStopped
from events.rolls import AdvantageGained, AdvantageLost, DebtIncurred, DilemmePricePaid
from events.routes import Refilled
from events.tables import Drawn, TableImported
from events.travel import MealMissed
from events.vigueur import CameRound
from events.world import QuestMoved
from events.wounds import (
    ConditionBegan,
    ConditionEnded,
    FellDying,
    Stabilised,
    StillDying,
    WoundHealed,
    WoundTreated,
)
from tracker.views.wording import FOUND_BY

_KINDS_BY_WORDS = {
    "advantage avantage": (AdvantageGained, AdvantageLost),
    "appears apparait": (Appeared,),
    "armour armor armure": (ImpactAbsorbed,),
    "band bande": (BandSplit, BandsJoined),
    "cache": (Cached,),
    "clock": (ClockSet, ClockMoved, ClockRemoved),
    "comes round revient": (CameRound,),
    "condition": (ConditionBegan, ConditionEnded),
    "consequence": (ConsequenceTold, DebtIncurred),
    "cue prepared preparation": (LinePrepared,),
    "dilemma dilemme": (DilemmePricePaid,),
    "dismiss": (Dismissed,),
    "drawn table tirage": (Drawn, TableImported),
    "dying mourant mourante": (FellDying, StillDying),
    "effort": (EffortSpent,),
    "experience xp pe": (XpGained, TraitBought),
    "fight": (FightOrdered, FightJoined, FightEnded),
    "flees fled fuit enfuit": (Fled,),
    "follower": (FollowerSet, FollowerLeft),
    "healed healing guerie guerison": (WoundHealed, WoundTreated),
    "load charge": (LoadChanged,),
    "missed meal repas manque": (MealMissed,),
    "quest": (QuestMoved,),
    "refilled plein": (Refilled,),
    "reminder rappel": (ReminderDue, ReminderStopped),
    "source": (SourceSet, SourceFound),
    "stabilised stabilise": (Stabilised,),
    "surrenders rend": (Surrendered,),
    "turn round tour": (TurnBegan,),
}

for _words, _kinds in _KINDS_BY_WORDS.items():
    FOUND_BY.add(dict.fromkeys(_kinds, _words))
