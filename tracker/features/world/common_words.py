"""The ordinary words that names are often made of, in English and French, with no accents.

None of them is ever taken for a short name: a note about "the captain" may mean any captain.
"""

_TITLES = """
abbess abbot admiral agent alderman ambassador archbishop archmage aunt auntie bailiff baron
baroness bishop boss brother captain cardinal chamberlain chancellor chief chieftain colonel
commander commodore constable consul corporal councillor count countess cousin dame daughter deacon
doctor don duchess duke earl elder emperor empress father friar general governor grandfather
grandmother granny headman headwoman inquisitor inspector judge khan king knight lady leader
lieutenant lord madam magistrate major marquis marshal master mate matron mayor miss mister mistress
mother mrs officer pope prefect priest priestess prince princess prior professor provost
quartermaster queen reeve regent reverend saint senator sergeant sheriff sir sister son squire
steward sultan uncle vizier warden warlord widow
abbe abbesse ambassadeur amiral archeveque bailli baronne bourgmestre capitaine caporal chambellan
chancelier chef cheffe chevalier commandant commissaire comte comtesse conseiller cousine cure
demoiselle docteur doyen duc duchesse ecuyer empereur eveque fille fils frere gouverneur grand-mere
grand-pere imperatrice inquisiteur inspecteur intendant juge madame mademoiselle maire maitre
maitresse marechal marquise mere messire monseigneur monsieur officier oncle pere prefet pretre
pretresse prevot prieur princesse professeur reine roi sainte seigneur senechal sergent sieur sire
soeur sœur tante veuve vicomte vizir
"""
_TRADES = """
acolyte alchemist apothecary apprentice archer assassin baker bandit barber bard beggar blacksmith
boy butcher carpenter champion child clerk cook cultist farmer ferryman fisher fisherman girl guard
guardian guide healer herald hermit hunter innkeeper jailer keeper mage maid man mercenary merchant
messenger miller miner monk nun oracle peddler pilgrim pilot pirate porter raider ranger rider
sailor scholar scout scribe seer sentry servant shaman shepherd slave smith smuggler soldier
sorcerer spy stranger tailor thief thug tinker trader traveller warrior watchman weaver witch wizard
woman
alchimiste apothicaire apprenti aubergiste barde berger boucher boulanger bourreau brigand chaman
chamane chasseur colporteur contrebandier eclaireur enfant ermite esclave espion etranger femme
fermier forgeron garde gardien gardienne guerisseur guerisseuse guerrier guerriere homme magicien
marchand marchande marin mendiant mercenaire messager meunier moine passeur pecheur pelerin pillard
porteur sentinelle serviteur soldat sorcier sorciere tavernier voleur voyageur
"""
_QUALITIES = """
ancient bald big bitter black blind bloody blue bold brave bright broken brown cold crimson dark
dead deep dry east eastern elite fair far fat first forgotten giant golden good grand gray great
green grey hidden high holy hooded inner lame last little lone long lost low lower lucky mad masked
new north northern old one one-eyed outer pale poor quick red royal sacred scarlet second secret
silent small south southern strong sunken sweet swift tall third three two upper west western white
wild wise yellow young
ancien ancienne bas basse beau bel belle blanc blanche bleu bleue bon bonne borgne brun dernier deux
dore est fol folle fou geant grande gris grise gros grosse haut haute jaune jeune mort morte neuf
neuve noir noire nord nouveau nouvelle ouest perdu perdue petit petite premier rouge roux sacre sage
sauvage sombre sud trois vert verte vieil vieille vieux
"""
_PLACES = """
abbey bay bridge camp canyon cape castle cave chapel city cliff coast court creek cross crossing
crypt desert dock falls farm field ford forest fort fortress garden gate grove guild hall harbor
harbour haven hill hollow house inn island isle keep lake library lodge manor market marsh mill mine
moor mount mountain oasis palace pass peak place plain plateau point port quarter ridge river road
room ruin sea shore shrine spring square street swamp tavern temple tomb tower town trail vale
valley village wall way well wood
abbaye auberge baie bois cap caverne chapelle chateau chemin cite col colline cote cour crypte
falaise ferme foret forteresse grotte gue guilde ile jardin lac maison manoir marais marche mer mont
montagne moulin mur palais pic plaine pont porte puits quartier riviere route rue ruine salle
sanctuaire source taverne tombeau tour val vallee ville
"""
_THINGS = """
and ash axe bear beard beast blade blood boar bone bull cat company council crow crown cult dawn day
death demon dog dragon eagle eye faith fang fire flint fox frost ghost goblin gold grace hammer hand
hawk head heart heron hope horse ice iron jaguar light lion moon mule night oak order rain rat raven
rock rose salt sand serpent shadow shield silver skull sky smoke snake snow spider spirit star steel
stone storm summer sun sword the thorn thunder tiger tree troll war water will wind winter wolf
aigle ame araignee arbre argent aube barbe bete chat chene cheval chien ciel coeur cœur compagnie
conseil corbeau couronne crane culte des eau epee esprit etoile fantome fer feu glace gobelin guerre
hiver jour lame les loup louve lumiere lune main neige nuit oeil œil ombre orage ordre ours pierre
pluie renard roche sable sang sanglier sel soleil taureau tete tigre vent
"""
_COMMON = frozenset(f"{_TITLES} {_TRADES} {_QUALITIES} {_PLACES} {_THINGS}".split())


def is_common(word: str) -> bool:
    """Is this bare word an ordinary one, or the plural of one?"""
    return word in _COMMON or word.removesuffix("s") in _COMMON
