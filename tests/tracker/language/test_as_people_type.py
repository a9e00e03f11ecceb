"""Lines as people type them: each means what a plain one does, or is refused with the reason."""

import attrs
import pytest

from tests.support import ITZILI, YAOTL, veillee
from tracker.language.parse import parse

CAST = (
    ITZILI, YAOTL, "pc Léon phy 2 esp 2 pre 2", "pc Denis phy 2 esp 2 pre 2",
    "npc Jaguar pool 4 vigueur 9", "npc Pillard x3 pool 3 vigueur 4", "npc Espion pool 2 hp 3",
    "npc Loup pool 2 pv 5", 'npc "Grand Loup Gris" pool 2 vig 5', "npc Dan pool 1", "dismiss dan",
    "stock rations 9 water 9", "roll itz phy vs 1",
)  # fmt: skip


@pytest.fixture
def party(new_table):
    return new_table(*CAST)


ALIKE = """
    hit itz 2+3                              | hit itz 5
    impact 2 à itz                           | hit itz 2
    impact le jaguar de 3                    | hit jaguar 3
    impact l'espion 2 pv                     | hit espion 2
    hit itz 2 damage                         | hit itz 2
    hit itz 2: a bad fall                    | hit itz 2 a bad fall
    hit itz 2 "a bad fall"                   | hit itz 2 a bad fall
    hit pillard 2 3                          | hit pillard2 3
    hit pillard 1 pillard 2 3                | hit pillard1 pillard2 3
    hit loup gris 2                          | hit "Grand Loup Gris" 2
    hit gr lo, loup 2                        | hit "Grand Loup Gris" Loup 2
    soigne tout le monde de 2                | heal all 2
    tue le jaguar et le loup                 | kill jaguar loup
    Yaotl meurt                              | kill yao
    Itzili et Yaotl mangent 2                | eat itz yao 2
    tous sauf itz dorment pendant 8h         | sleep all except itz 8h
    mange tous 2 rations                     | eat all rations 2
    secret Itzili blessure légère            | secret wound itz light
    Itzili jet phy lance difficile           | roll itz phy+lance vs 2
    Jaguar attaque itz phy                   | attack jaguar vs itz phy
    attack jaguar vs itz esp                 | attack jaguar vs itz esprit
    attack itz phy lance, espion             | attack itz phy+lance vs espion
    roll itz phy vs ardu                     | roll itz phy vs 3
    roll itz phy vs 2: climb = 5 5 1         | roll itz phy vs 2 = 5 5 1: climb
    wound serious itz                        | wound itz serious
    blessure grave à itz et yao : chute      | wound itz yao serious chute
    wound itz 2 light                        | wound itz light x2
    blessure itz 2 légères                   | wound itz light x2
    wound pillard 1 serious                  | wound pillard1 serious
    guérit itz blessure légère               | cure itz light
    stock ajoute 24 rations et 10 d'eau      | stock rations +24 eau +10
    stock: +3 rations                        | stock rations +3
    pe 2 tous                                | xp all 2
    moral -1 à tous                          | morale all -1
    écris itz pv à 5                         | set itz vigueur 5
    routine boit à 7h, 12h et 19h            | routine drink 7h 12h 19h
    routine dort de 22h à 6h                 | routine sleep 22h-6h
    routine sleep from 10pm to 6am           | routine sleep 22h-6h
    routine mange midi limite 1              | routine eat 12h limit 1
    routine eat limit 1                      | routine eat 7h 13h 20h limit 1
    remind in 3 days guards                  | remind 3d guards
    rappel dans 2 h 30 la torche             | remind 2h30 la torche
    remind at 8:00 pm guards                 | remind at 20h guards
    rappel à 8h du soir : la garde           | remind at 20h la garde
    rappel demain à midi marché              | remind at day 2 12h marché
    remind at 8h tomorrow guards             | remind at day 2 8h guards
    wait 1.5h                                | wait 90m
    attend 1,5 h                             | wait 90m
    attend une heure et demie                | wait 90m
    attend une demi-heure                    | wait 30m
    wait 1w                                  | wait 7d
    wait 1j6h                                | wait 30h
    wait 1 day and 6 hours                   | wait 30h
    wait 1h30min                             | wait 90m
    wait until 12am                          | wait until midnight
    wait until 12pm                          | wait until noon
    attend jusqu'au jour 12 à 8h             | wait until day 12 8h
    attend jusqu'à 3h de l'après-midi        | wait until 15h
    état itz poison -1 jusqu'à 10h           | condition itz poison -1 for 2h
    fin de séance                            | end
    end of the session                       | end
    nouvelle scène : Le gué                  | scene Le gué
    keep 37 à 40                             | keep 37-40
    pj Xochitl : phy 2, esp 2 et pré 2       | pc Xochitl phy 2 esp 2 pre 2
    impact itz 2 dégâts mentaux              | hit itz 2 mental
    impact tous les pillards deux            | hit pillards 2
    Itzili mange une ration                  | eat itz rations
    stock -1 ration                          | stock rations -1
    pnj 3 Gardes réserve 3                   | npc Garde x3 pool 3
    dort tous jusqu'à 6h sauf Yaotl          | sleep all except yao until 6h
    attend jusqu'à demain matin 7h           | wait until day 2 7h
    rappel à 8h demain soir banquet          | remind at day 2 20h banquet
    rappel dans 3 jours à 9h le tribut       | remind at day 4 9h le tribut
    rappel à 9h moins le quart cloche        | remind at 8h45 cloche
    blessure légère à itz et à yao           | wound itz yao light
    état itz fièvre des marais -1 pour 3h    | condition itz "fièvre des marais" -1 for 3h
    dés 1d20+5 = rolling 1d20+5 (12)+5 =17   | dice 1d20+5 = 12
    dice d%                                  | dice 1d100
    dice 1d6 + -1                            | dice 1d6-1
"""

REFUSED = """
    hit itz 4/2                              | looks like more of the line
    hit itz 2 x2                             | looks like more of the line
    hit itz 2 yao 3                          | looks like more of the line
    hit all 2 except yao                     | looks like more of the line
    hit itz 2 a fall and yao 3               | looks like more of the line
    hit itz 2 d6                             | looks like more of the line
    wound itz serious and yao light          | looks like more of the line
    wound itz light bite x2                  | looks like more of the line
    wound itz light for 2h                   | looks like more of the line
    wound itz light secret                   | looks like more of the line
    impact tous 1 à part Yaotl               | looks like more of the line
    impact itz 1, yao aussi                  | looks like more of the line
    impact itz 1 (mental)                    | looks like more of the line
    impact itz 2 dés                         | looks like more of the line
    hit itz 4 halved                         | looks like more of the line
    blessure itz légère et une grave         | looks like more of the line
    blessure itz légère poison en secret     | looks like more of the line
    rappel à 11h cette nuit embuscade        | looks like more of the line
    rappel à 8h dans 3 jours tribut          | looks like more of the line
    note secret Le roi est un vampire        | `secret note
    attend 2-3 heures                        | a range
    attend 1 mois                            | Only a calendar
    attend 1 an                              | no unit of time
    Itzili perd 2 pv                         | `hit`
    Itzili attaque jaguar phy+lance          | needs a trait
    dice 1d20+5 = (12)+3                     | adds +3
    wound serious itz yao                    | one more name
    treat itz and yao                        | looks like more of the line
    remind 2h 30 guards                      | could be minutes
    remind at 20am guards                    | an hour of the day
    kill yao: and itz                        | looks like more of the line
    impact itz sur jaguar 3                  | an Impact
    wait 1d6h                                | `1d 6h` for days, or `1d6 h` for dice
    wait 3d6                                 | has no unit
    wait until day 1 7h                      | is past
    set itz vigueur +2                       | `heal` adds
    set itz phy +1                           | `raise` adds
    hit dan 2                                | Dan has left
    npc Ogre pool 5 vie 14                   | `vigueur`
    npc Ogre pool 5 viguer 14                | `vigueur`
    pc Ana phy 2 esp 2 pre 2 hunger 1        | `set` writes a gauge
    Yaotl tue Pillard1                       | For example: kill
    Yaotl meurt Pillard1                     | a name on each side
    Jaguar wound Itzili light                | For example: wound
    Jaguar wound light Itzili                | For example: wound
    Itzili hit 2                             | For example: hit
    effort tous                              | takes one character
    status: itz: why                         | Did not understand
    quti                                     | `help` shows
    atack itz phy vs jaguar                  | `attack`
"""


def rows(table):
    return [[cell.strip() for cell in row.split("|")] for row in table.strip().splitlines()]


def test_a_natural_line_means_what_the_plain_one_does(party):
    state = party.campaign.state
    for natural, plain in rows(ALIKE):
        assert parse(natural, state) == parse(plain, state), natural


def test_a_doubtful_line_is_refused_with_the_reason(party):
    for line, why in rows(REFUSED):
        assert why in party.refuses(line), line


def test_a_number_that_could_be_a_name_or_a_count_is_refused(party):
    party.play("dismiss pillard1 pillard3")
    assert "part of a name" in party.refuses("wound pillard 2 light")
    assert "Pillard1 has left" in party.refuses("wound pillard 1 light")
    assert "Pillard2: Vigueur 4 → 3" in party.play("hit pillard 1")


def test_text_that_begins_like_the_rest_of_a_name_stays_text(party):
    party.play('rename itz "Itzili la Brave"', "effort itz")
    assert ": la corde casse" in party.play("consequence itz la corde casse")


def test_treating_takes_a_wounds_name_or_a_caption(party):
    party.play("wound itz light morsure de loup", "wound itz light", "panse itz la morsure : ail")
    assert "gone by" in party.play("panse itz : des herbes")
    assert "(morsure de loup) — ail." in party.recap() and "— des herbes." in party.recap()


def test_a_feminine_tier_and_a_synonym_from_another_game(new_table):
    table = new_table("pc Sol Réactivité élevée Agilité très élevée", game="midjatt")
    assert table.sheet("Sol")["traits"].items() >= {"Réactivité": 9, "Agilité": 7}.items()
    assert "`treat Sol`" in table.refuses("soigne sol 2")


def test_catchaluk_takes_its_own_notation_and_explains_it(new_table):
    table = new_table("pc Itz cor 3 hab 2 per 3 int 2 con 2 soc 2 Course 3", game="catchaluk")
    assert "against 12: success" in table.play("roll itz cor course 12+ = 6 5 2")
    assert "Course 3 → −2" in table.play("set itz course -2")
    assert "not something that this sheet holds" in table.refuses("npc Ogre pool 5 hp 4")
    said = table.play("help roll")
    assert "difficulty" not in said and "two kept dice alone" in said


def test_an_amount_is_rolled_once_and_shown(party):
    said = party.play("hit itz 1d8+1 a fall")
    [roll] = party.campaign.story.entry_at(party.campaign.story.length).request.rolled
    lost = roll.throw.faces[0] + 1
    assert f"1d8 + 1: {lost - 1} → {lost}" in said and party.sheet("Itzili")["vigueur"] == 11 - lost
    for _ in range(5):
        party.play("fix 14 hit yao 1d8+1", "insert 0 note x")
        assert party.sheet("Yaotl")["vigueur"] == 10 - lost


@pytest.mark.parametrize(
    ("line", "minutes"), [("wait 3d1 minutes", 3), ("wait 2d1+1 hours", 180), ("wait 1d1-1 h", 0)]
)
def test_dice_before_a_unit_are_dice(party, line, minutes):
    assert attrs.astuple(parse(line, party.campaign.state).span) == (minutes, False, None)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("dice 2d20kl1+3 = 17 4", "2d20kl1 + 3: 17 4 → 7"),
        ("dice 4d6kh3 - 2d4kh = 1 2 3 4 1 2", "4d6kh3 − 2d4kh1: 1 2 3 4 1 2 → 7"),
        ("dice d% + 1d10 = 00 0", "100 10 → 110"),
        ("remind 20h guards", "in 20h, at 04:00"),
        ("roll itz phy vs 1 = 5 5 1", "minor advantage"),
    ],
)
def test_answers(party, line, said):
    assert said in party.play(line)


@pytest.mark.parametrize(("title", "shown"), [("1 : Le départ", "1"), ("12 - Le départ", "12")])
def test_a_sessions_number_is_said_once(new_table, title, shown):
    table = new_table(f"séance {title}", lang="fr")
    assert table.recap().startswith(f"Séance {shown} : Le départ\n")


PASTES = [
    "roll nen cor vs 12 = (\n8\n+\n2\n)\n+\n(\n4\n)",
    "roll nen cor vs 12 =\nrolling 2d8 + 1d4\n(\n8\n+\n2\n)+(\n4\n)\n= 14",
    "odds nen cor vs 12\n= (\n8\n+\n2\n)+(\n4\n)\n=\n14\n",
]


@pytest.mark.parametrize("paste", PASTES)
def test_a_paste_from_roll20_is_one_line(new_table, tmp_path, paste):
    table = new_table("pc Nen cor 3 hab 2 per 3 int 2 con 2 soc 2", game="catchaluk")
    table.play("wound nen serious")
    (tmp_path / "s.txt").write_text(f"{paste}\nnote after")
    piped = veillee("play", table.path, typed=f"{paste}\r\nnote after")
    for done in (piped, veillee("run", table.path, tmp_path / "s.txt")):
        assert "8 2 4 → 12 against 12" in done.stdout and "Noted: after" in done.stdout


def test_a_pipe_is_utf8_or_refused(table):
    typed = "note été\nnote IL A CRIÉ\xa0!\nnote plain".encode("cp1252")
    done = veillee("play", table.path, typed=typed, code=1)
    assert done.stderr.count("`veillee run`") == 2 and done.stdout == "#3 Noted: plain\n"
