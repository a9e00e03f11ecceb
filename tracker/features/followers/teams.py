from collections import defaultdict
from tracker.features.followers.wording import Team, _team as team_of
from tracker.views import cards
from tracker.views.crowds import wave_of
def waves(voice):
    state, waves = voice.state, defaultdict(list)
    for c in state.characters.values() if state.had_followers else ():
        is_shown = c.items or not cards.is_long_dead(state, c)
        if c.follower and is_shown and c.id in state.band.members:
            waves[wave_of(voice, c.id) or c.id, c.dead].append(c)
    return list(waves.values())
