"""How the finder, the screen's search box, describes each command: in plain words, no syntax.

A command that is not here is still found, and is described by its own summary.
"""

from typing import NamedTuple

from tracker.i18n import N_


class Phrase(NamedTuple):
    description: str
    sought_as: str = ""  # more words that find it, in both languages, without accents
    icon: str = ""  # if its buttons have none


PHRASES = {
    "pc": Phrase(
        N_("A new player character, with their sheet."),
        sought_as="hero new heros nouveau",
    ),
    "npc": Phrase(
        N_("Foes or anyone else: one, or several alike."),
        sought_as="foe foes enemies creature adversaire adversaires ennemis figurant",
    ),
    "rename": Phrase(
        N_("Change anyone's name, or a place's. The whole story follows."),
        sought_as="name nom",
        icon="tag",
    ),
    "dismiss": Phrase(
        N_("Take someone off the screen. Their past stays."),
        sought_as="remove delete retirer congedier supprimer",
    ),
    "group": Phrase(
        N_("Give several characters one name, to act on them together."),
        sought_as="team equipe",
        icon="users",
    ),
    "away": Phrase(
        N_("A player is missing tonight: their gauges stand still."),
        sought_as="missing manque",
        icon="user-x",
    ),
    "back": Phrase(
        N_("A missing player returns, or someone who had left the story."),
        sought_as="return returns revient",
        icon="user",
    ),
    "follower": Phrase(
        N_("A porter, guide or beast who travels and eats with the party."),
        sought_as="guide servant animal mount camel monture bete ane chameau serviteur",
    ),
    "set": Phrase(
        N_("Write any number on a sheet: a trait, a gauge, Vigueur."),
        sought_as="edit stat value modifier valeur caracteristique",
        icon="pencil",
    ),
    "learn": Phrase(
        N_("Add a new trait to a sheet."),
        sought_as="skill talent competence",
        icon="book-open",
    ),
    "xp": Phrase(
        N_("Give experience points."),
        sought_as="experience exp px reward recompense",
    ),
    "raise": Phrase(
        N_("Spend experience points to raise a trait by 1."),
        sought_as="level improve upgrade xp niveau progresser monter",
        icon="arrow-up",
    ),
    "lore": Phrase(
        N_("Gain or spend connaissances."),
        sought_as="knowledge savoir",
        icon="book-open",
    ),
    "session": Phrase(
        N_("Begin tonight's session."),
        sought_as="start begin commencer debut partie",
    ),
    "scene": Phrase(
        N_("Begin a scene. Efforts come back, and advantages end."),
        sought_as="chapter chapitre",
    ),
    "end": Phrase(
        N_("Close the session, and keep a backup."),
        sought_as="finish stop terminer",
    ),
    "note": Phrase(
        N_("Write down what happens. It goes into the recap."),
        sought_as="write memo ecrire noter",
    ),
    "rule": Phrase(
        N_("Change a house rule or a setting, from now on."),
        sought_as="settings options reglages parametres",
        icon="settings",
    ),
    "lang": Phrase(
        N_("Switch this campaign to English or French."),
        sought_as="translate traduire",
        icon="globe",
    ),
    "place": Phrase(
        N_("The party is somewhere else now, and no time passes."),
        sought_as="town village city ville",
    ),
    "describe": Phrase(
        N_("Add a place, or say more of one. The party stays where it is."),
        sought_as="town village city ville decrire",
    ),
    "reword": Phrase(
        N_("Mend the words of a note, a fact or a description."),
        sought_as="typo spelling text faute orthographe texte",
        icon="pencil",
    ),
    "about": Phrase(
        N_("Write down a fact about a person, a place or anything else."),
        sought_as="describe description rumour clue decrire rumeur indice",
    ),
    "quest": Phrase(
        N_("Open a quest, move it on, or close it."),
        sought_as="task plot intrigue",
    ),
    "clock": Phrase(
        N_("A countdown to a threat, which the players don't see at first."),
    ),
    "tick": Phrase(
        N_("Fill or empty parts of a clock."),
        sought_as="countdown rebours",
    ),
    "prep": Phrase(
        N_("Get something ready now, to play it later in one tap."),
        sought_as="ambush embuscade",
        icon="notebook-pen",
    ),
    "cue": Phrase(
        N_("Play what you have prepared."),
        sought_as="prepared",
    ),
    "date": Phrase(
        N_("See today's date, season and moons, or set the date."),
        sought_as="moon season month lune saison mois",
        icon="calendar",
    ),
    "draw": Phrase(
        N_("Draw from a random table, such as weather or encounters."),
        sought_as="weather encounter loot meteo rencontre aleatoire hasard butin",
    ),
    "import": Phrase(
        N_("Bring in random tables, a calendar or house rules."),
        sought_as="upload csv weather meteo",
    ),
    "unimport": Phrase(
        N_("Remove a random table, or a gauge of your own."),
        icon="trash-2",
    ),
    "roll": Phrase(
        N_("A roll for one character or several, with your dice or Veillée's."),
        sought_as="skill opposed perception competence opposition",
    ),
    "effort": Phrase(
        N_("Roll someone's latest dice again, for a consequence."),
        sought_as="reroll push relance relancer",
    ),
    "consequence": Phrase(
        N_("Say what an Effort or a critical has cost."),
        sought_as="price cost prix",
    ),
    "fight": Phrase(
        N_("Choose who fights, and in what order."),
        sought_as="battle brawl bagarre",
    ),
    "next": Phrase(
        N_("Move on to whoever acts next in the fight."),
    ),
    "flee": Phrase(
        N_("Someone runs from the fight."),
    ),
    "surrender": Phrase(
        N_("Someone stops fighting, and stays."),
        icon="flag",
    ),
    "attack": Phrase(
        N_("One strikes at another, and the damage is dealt."),
        sought_as="strike shoot frapper",
    ),
    "save": Phrase(
        N_("Resist a fall, a trap or a blast, to take less damage."),
        sought_as="resist dodge trap fall esquive piege chute",
    ),
    "dice": Phrase(
        N_("Throw any dice, such as a d20 or 3d6."),
        sought_as="d4 d6 d8 d10 d12 d20 d100",
    ),
    "odds": Phrase(
        N_("See which dice to throw, and the chance of success."),
        sought_as="probability probabilite",
        icon="target",
    ),
    "narrate": Phrase(
        N_("Settle an action by its telling, with no dice."),
    ),
    "delicate": Phrase(
        N_("A risky action, which fails on 15 or more."),
    ),
    "endure": Phrase(
        N_("The test owed after serious wounds. Failing it means dying."),
    ),
    "hit": Phrase(
        N_("Take Vigueur away. At 0, a character is out."),
        sought_as="life vie",
    ),
    "heal": Phrase(
        N_("Give Vigueur back."),
        sought_as="health life potion sante vie",
    ),
    "wound": Phrase(
        N_("Give a light or a serious wound."),
        sought_as="injury injure light serious legere grave",
    ),
    "treat": Phrase(
        N_("Tend light wounds, so that they begin to heal."),
        sought_as="aid medicine secours medecine",
    ),
    "cure": Phrase(
        N_("End a wound, a poison or an illness at once."),
        sought_as="antidote remedy remede",
    ),
    "stabilise": Phrase(
        N_("Someone is no longer dying."),
        sought_as="dying mourant",
    ),
    "kill": Phrase(
        N_("A character dies."),
        sought_as="die mourir tuer",
    ),
    "condition": Phrase(
        N_("Something that lasts and weighs on rolls: poison, fever, a curse."),
        sought_as="poisoned venom disease sick fever curse drunk status empoisonner "
        "unconscious knocked stunned inconscient assomme evanoui "
        "empoisonne venin malade fievre malediction ivre",
    ),
    "wait": Phrase(
        N_("Let some time pass, with no meal and no sleep."),
        sought_as="time hour later temps heure",
    ),
    "sleep": Phrase(
        N_("They sleep, while any others keep watch."),
        sought_as="rest watch repos garde",
    ),
    "camp": Phrase(
        N_("Stay here for a while, with the usual meals and nights."),
    ),
    "routine": Phrase(
        N_("When the party eats, drinks and sleeps on the road."),
        sought_as="ration rationing meals rationner repas",
    ),
    "travel": Phrase(
        N_("Set out. Meals and nights are counted on the way."),
        sought_as="move trip partir",
    ),
    "downtime": Phrase(
        N_("Days in safety: no supply is used, and everyone ends fed and rested."),
        sought_as="inn town weeks auberge semaines",
        icon="moon",
    ),
    "forecast": Phrase(
        N_("See when supplies will run out, if the party travels on."),
        icon="chart-line",
    ),
    "route": Phrase(
        N_("Join two places on the map, with the time that it takes."),
    ),
    "split": Phrase(
        N_("Some go their own way, with a share of the stock."),
    ),
    "switch": Phrase(
        N_("Turn to another band of the split party."),
        icon="eye",
    ),
    "send": Phrase(
        N_("Another band sets out, and moves as time passes."),
        icon="footprints",
    ),
    "join": Phrase(
        N_("The split party comes together again."),
    ),
    "stock": Phrase(
        N_("Count the shared food, water and other supplies."),
        sought_as="food water money gold torches nourriture eau argent reserves",
    ),
    "remind": Phrase(
        N_("An alert for you alone, when its time comes."),
        sought_as="deadline echeance",
    ),
    "source": Phrase(
        N_("Mark a place that has water or food to spare."),
        sought_as="water river eau riviere",
    ),
    "fill": Phrase(
        N_("Top up the stock, as at a well."),
        sought_as="water eau gourdes",
    ),
    "give": Phrase(
        N_("Someone finds a thing, or is handed one."),
        sought_as="money gold coins treasure item argent pieces tresor butin",
    ),
    "lose": Phrase(
        N_("A thing is used up, spent, broken or lost."),
        sought_as="money pay stolen argent payer vole",
    ),
    "item": Phrase(
        N_("Say what a thing weighs, and what it does."),
        sought_as="armour armor weight armure poids",
        icon="weight",
    ),
    "inventory": Phrase(
        N_("See who carries what, and their load."),
        sought_as="carry encumbrance backpack porter encombrement",
        icon="backpack",
    ),
    "leave": Phrase(
        N_("Hide part of the stock here, for later."),
        sought_as="depot",
    ),
    "take": Phrase(
        N_("Take things back from the cache that is here."),
        sought_as="cache",
    ),
    "buy": Phrase(
        N_("Pay for something, in coin or in kind."),
        sought_as="money gold shop merchant market argent marchand boutique",
    ),
    "sell": Phrase(
        N_("Part with something, for a price."),
        sought_as="money gold merchant argent marchand",
    ),
    "discord": Phrase(
        N_("Post the players' story to a Discord channel, as it is played."),
        icon="speech",
    ),
    "ask": Phrase(
        N_("A player makes the roll on their own phone."),
    ),
    "undo": Phrase(
        N_("Take back the last thing that you did."),
    ),
    "redo": Phrase(
        N_("Bring back what you have just undone."),
    ),
    "restore": Phrase(
        N_("Go back to the story as it stood after an earlier entry."),
        sought_as="rewind",
        icon="history",
    ),
    "fix": Phrase(
        N_("Change an earlier entry, and keep all that came after."),
    ),
    "insert": Phrase(
        N_("Add something that you forgot, at its place in the story."),
        sought_as="forgot oubli",
    ),
    "drop": Phrase(
        N_("Remove an earlier entry, and keep all that came after."),
    ),
    "keep": Phrase(
        N_("Accept an entry that a correction has put in doubt."),
        sought_as="flagged signalee",
        icon="check",
    ),
    "reveal": Phrase(
        N_("Let the players see something that was secret."),
        sought_as="show secret montrer devoiler",
    ),
    "previously": Phrase(
        N_("A few lines to read aloud when a session opens."),
        icon="book-open",
    ),
    "sheet": Phrase(
        N_("A sheet, as its player knows it."),
        icon="user",
    ),
    "why": Phrase(
        N_("See how a number came to be what it is."),
        sought_as="explain expliquer",
        icon="info",
    ),
    "help": Phrase(
        N_("For those who would rather use the keyboard."),
        sought_as="commands commandes",
        icon="keyboard",
    ),
    "saved": Phrase(
        N_("Everything is saved as you play. This says where."),
        sought_as="file backup fichier sauvegarder",
        icon="download",
    ),
    "eat": Phrase(
        N_("Have a meal, from the stock."),
        sought_as="food meal hungry nourriture repas",
    ),
    "drink": Phrase(
        N_("Have a drink, from the stock."),
        sought_as="water thirsty eau",
    ),
}
