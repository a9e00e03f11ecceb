"""What to say of a first word that is no command."""

from replay.state import State
from tracker.commands.reader import Reader, did_you_mean, short
from tracker.commands.registry import BY_SPELLING, COMMANDS, Command
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.text import fold

# Words that people try, with the commands that may be meant. The first that the game has is named.
_SYNONYMS = {
    "hit wound": "damage dmg hurt harm hit impact degat degats frappe touche subit pv hp",
    "heal treat": "heal soigne soin soins",
    "treat": "bandage bande traite",
    "roll": "test check teste lance",
    "attack roll": "attack attaque",
    "save roll": "save sauvegarde",
    "sleep": "rest camp repos dormir repose sommeil nuit",
    "eat": "meal feed repas nourrit",
    "drink": "boire",
    "stock": "inventory supplies inventaire provisions vivres rations sac",
    "travel": "walk march journey marche marchent route",
    "wait": "pass skip passe patiente",
    "kill": "dead death mort morte",
    "drop": "delete remove erase efface",
    "fix": "edit change correct modifie",
    "log": "history search find historique cherche",
    "status": "sheet show stats party fiche statut montre",
    "npc": "monster enemy monstre ennemi",
    "remind": "reminder alarm timer alarme",
}


def not_a_command(reader: Reader, typed: str) -> Refusal:
    """After a name, a later word may show what was meant: `Itzili perd 2 pv`."""
    state, hint = reader.state, _("`help` lists the commands; `note` records any text.")
    later = reader.text[reader.at :].split()[:4] if reader.roster.knows(typed) else []
    if other := next(filter(None, (synonym(state, word) for word in (typed, *later))), None):
        hint = did_you_mean([f"`{other.spelled}`"])
        if later:
            hint += " " + _("For example: {example}", example=other.example_for(state.game))
    elif slips := _slips(state, fold(typed)):
        hint = did_you_mean(f"`{command.spelled}`" for command in slips)
    return Refusal(_("“{typed}” is not a command.", typed=short(typed)), hint)


def synonym(state: State, typed: str) -> Command | None:
    names = (key.split() for key, tried in _SYNONYMS.items() if fold(typed) in tried.split())
    commands = (COMMANDS[name] for name in next(names, ()))
    return next((command for command in commands if command.available(state)), None)


def _slips(state: State, typed: str) -> list[Command]:
    """A command cut short, or one letter away: two, in a long word. Never `quit`."""
    from rapidfuzz.distance import OSA

    furthest = 1 if len(typed) < 8 else 2
    found: dict[Command, int] = {}
    for spelling, command in BY_SPELLING.items():
        if command.available(state) and command.name != "quit":
            distance = OSA.distance(typed, spelling, score_cutoff=furthest)
            if len(typed) > 1 and spelling.startswith(typed):
                distance = 1
            if distance <= furthest and (len(typed) > 2 or typed[:1] == spelling[0]):
                found[command] = min(distance, found.get(command, distance))
    return [command for command, d in found.items() if d == min(found.values())][:3]
