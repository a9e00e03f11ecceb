"""The forms of line that random play draws, and the words that fill them."""

PLAYERS = ("Ana", "Bo", "Cy")

SHEETS = {
    "s33": ("phy 3 esp 2 pre 1 Lance 2 impact 2", "pool 3 vigueur 5 impact 3"),
    "catchaluk": ("cor 3 hab 2 per 2 int 2 con 2 soc 1 Lance 2 lore 5", "pool 3 bonus 1"),
    "midjatt": ("Lance 9", "Agilité 13"),
    "own": ("Might 3 Wits 2 Lance 2", "pool 3 hp 5"),
}
COMMON = """
    session {text}
    scene {text}
    scene {text}
    session {amount}: {text}
    end
    note {text}
    secret note {text}
    wait {time}
    wait {time}
    wait until {hour}
    sleep {who} {time}
    travel {time}
    travel {days}
    force travel {days}
    travel on
    camp {time}
    camp {days}
    downtime {time}
    eat {who}
    drink {who} 2
    morale {who} {change}
    set {pc} {gauge} {change}
    stock rations {amount} water {amount}
    stock water +{amount}
    stock add {amount} dried meat
    routine eat {hour} {hour}
    routine drink {hour} {hour} {hour}
    routine sleep 22h-6h
    routine eat {hour} limit 1
    routine drink none
    travel {time}: {text}
    wait 2d1 hours
    rename Cy Cyril
    wound {pc} {severity} x2
    {pc} drinks
    stock {amount} rations
    remind {time} {text}
    wound {who} light {text}
    wound {pc} serious
    wound {pc} serious {text}
    secret wound {pc} {severity} {text}
    treat {pc}
    cure {pc} {severity}
    condition {pc} {text} {change} for {time}
    secret condition {pc} {text} {change}
    cure {pc} {text}
    endure {pc} = {dice}
    stabilise {pc}
    kill {pc}
    away {pc}
    back {pc}
    group Scouts {pc} {pc}
    group Scouts {pc}
    morale Scouts {change}
    rule {period} {time}
    rule penalties {penalties}
    rule survival {switch}
    npc Rat x2 {npc_sheet}
    secret npc Ghost {npc_sheet}
    wound Ghost light
    secret npc Rat x3 {npc_sheet}
    secret npc Mole x3 {npc_sheet}
    wound Mole{rank} light {text}
    wound Rats light
    group Foes Wolf Ghost
    condition Foes {text} -1
    kill Foes
    rename Ghost Shade
    secret rename Wolf Werewolf
    secret kill Wolf
    force stabilise Wolf
    secret dice 1d1: {text}
    npc Guide {npc_sheet}
    secret condition Guide {text} -1
    secret endure {pc} = {dice}
    secret cure {pc} {severity}
    dismiss Wolf
    pc Di {pc_sheet}
    set {pc} Lance {lance}
    dice 2d6+1 = 3 4
    give all {thing} {amount}
    give {pc} {thing} {amount}
    give {pc} {thing} from stock
    give {pc} {thing} from {pc}
    give stock {thing} from {pc}
    give Wolf {thing} 2
    give Ghost idol
    secret give Ghost {thing}
    give {pc} idol from Ghost
    give Wolf {thing} from {pc}
    lose {pc} {thing}
    lose Wolf {thing}
    stock meat {amount}
    item meat food weight 0.5
    item {thing} weight 2 impact 3 armour 1
    item meat none
    set {pc} capacity 5
    eat {who} meat
    treat {pc} with {thing}
    rule {ticking} {pace} for {pc}
    rule {ticking} {pace}
    fight {pc} Wolf {pc}
    fight all Rats Wolf
    fight Foes all
    next
    next
    next
    fight add Wolf
    fight add Rats after {pc}
    fight add Ghost
    fight add all
    fight move {pc} first
    fight move Wolf after {pc}
    fight move Rats after {pc}
    fight turn {pc}
    fight remove Wolf
    fight end
    flee {pc}
    flee Rats
    surrender Wolf
    surrender Foes
    lang en
    condition {pc} {text} -1 physical for 1 round
    secret condition {pc} {text} for 2 rounds
    condition all {text} for scene
    remind daily at {hour} {text}
    remind stop {entry}
    npc Trader: {text}
    dismiss Trader
    dismiss Cy
    back Cy
    secret dismiss Wolf
    back Wolf
    back Wolf
    secret back Trader
    back Trader
    place {place}
    place {place}: {text}
    secret place {place}: {text}
    describe {place}: {text}
    secret describe {place}: {text}
    about {subject}: {text}
    secret about {subject}: {text}
    rename Ford Bridge
    quest {quest}: {text}
    secret quest {quest}: {text}
    quest {quest} done
    secret quest {quest} failed: {text}
    prep raid: note {text}
    prep raid: npc Rat x2 {npc_sheet}
    prep raid none
    prep raid replace 1: scene {text}
    prep raid move 2 to 1
    prep raid remove 2
    prep raid rename: foray
    prep foray rename: raid
    follower Mule capacity 12 eats 0 drinks 2
    follower Porter x3 {npc_sheet} capacity 4
    follower Wolf capacity 3
    follower Wolf none
    kill Mule
    dismiss Mule
    back Mule
    give Mule {thing} {amount}
    secret give Mule {thing}
    give stock everything from Mule
    drink followers
    eat all free
    item water weight 1
    rule burden {switch}
    source water
    source rations at {place}
    secret source water at {place}
    source water at {place} none
    fill water {amount}
    fill
    leave {thing} 2 at {place}
    leave {thing} from {pc}
    leave water 3
    take everything
    buy {thing} 2 for rations 1
    sell {pc} {thing} 1 for cacao {amount}
    routine use {thing} 1 {hour}
    routine use {thing} none
    route Ford to Temple {time}
    route Temple to Hill {time} thirst 3h: {text}
    route Hill to Ford {days}
    secret route {place} to Cave {time}
    route {place} to Hill none
    travel to {place}
    travel to Hill
    force travel to Cave
    travel to {place} via Hill direct
    place Hill
    split Van {pc}
    split Rear {pc} with rations 2
    switch {pc}
    send {pc} to {place}
    send to Hill
    send to Temple
    join
    force join {pc}
    give their stock {thing} from {pc}
    clock Doom 4 every {time}: {text}
    clock Hunt 3
    clock Doom 2
    clock Doom 6 steady
    tick Doom
    tick Hunt {change}
    clock Hunt none
    condition {pc} {text} -1 worsens every {time} to -3
    secret condition {pc} {text} -2 eases every {time}
    secret condition {pc} {text} worsens every {time} for {days}
    condition Wolf {text} +2 eases every {time}
    remind every {days} {text}
    ask {who} none
    ask endure {pc}
"""
OWN = {
    "s33": """
        roll {pc} phy+lance vs 2 = {dice}
        roll {pc} esp {change} vs 1 dilemme hit 2 = {dice}
        roll {pc} pre vs 1 dilemme wound {severity} = {dice}
        secret roll {pc} esp vs 2 dilemme "{text}" = {dice}
        force roll {pc} phy vs Wolf favour none = {dice} / {dice}
        attack {pc} phy+lance vs Wolf = {dice} / {dice}
        attack Wolf vs {pc} phy = {dice} / {dice}
        attack {pc} vs Wolf = {dice} / {dice}
        npc Guide add phy 2 esp 1 pre 1 impact 2
        attack Ghost vs {pc} phy = {dice} / {dice}
        save {pc} phy vs 3 impact 5 = {dice}
        effort {pc} = {dice}
        effort {pc} = {dice}
        effort {pc} = {dice}
        roll Ana Bo phy+lance vs 2 = {dice} / {dice}
        save all phy vs 2 impact 4 = {dice} / {dice} / {dice}
        secret roll Foes vs 1 = {dice} / {dice}
        attack {pc} phy vs Wolf with {thing} = {dice} / {dice}
        roll {pc} phy vs 1 dilemme lose {thing} = {dice}
        attack {pc} phy with none vs Wolf = {dice} / {dice}
        give all 2 xp
        set Wolf armour 1
        ask {pc} phy+lance {change} vs 2 dilemme hit 2: {text}
        ask attack Wolf vs {pc} phy dilemme wound light
        ask attack {pc} phy vs Ghost with {thing}
        ask save all phy vs 2 impact 3 dilemme "{text}"
        consequence {pc} {text}
        hit {who} {amount}
        hit Wolf 2
        hit Wolf 5
        heal Wolf 2
        hit Foes 2 {text}
        hit Rats 3
        secret hit Wolf {amount} {text}
        secret hit Guide 1 {text}
        secret effort {pc} = {dice}
        secret consequence {pc} {text}
        hit {pc} 2d1+1 {text}
        {pc} roll phy lance 2 = {dice}: {text}
        hit {pc} 4 mental
        heal {who} {amount}
        xp {who} {amount}
        raise {pc} phy
        learn {pc} Nage
        set {pc} effort 1
        set {pc} esp 1
        set {pc} vigueur 3
        rule mental {switch}
        rule effort {effort}
    """,
    "catchaluk": """
        roll {pc} corps+lance vs 8 = {dice}
        roll {pc} social {change} vs 4 = {dice}
        secret roll {pc} perception vs 4 = {dice}
        roll {pc} corps vs Wolf = {dice} / {dice}
        roll Ghost vs 8 = {dice}
        attack {pc} corps+lance vs Wolf = {dice} / {dice}
        attack Wolf vs {pc} corps = {dice} / {dice}
        attack {pc} corps vs Ghost difficulty 4 = {dice}
        secret attack Ghost vs {pc} difficulty 4 = {dice}
        ask {pc} corps+lance vs 8
        ask {pc} corps vs Wolf
        lore {pc} Nature {change}
        roll all corps+nage vs 8 = {dice} / {dice} / {dice}
        rule untrained -4
        learn {pc} Nage -2
        rule effort {effort}
        effort {pc} = {dice}
    """,
    "midjatt": """
        roll {pc} lance = {dice}
        roll {pc} volonte {change} = {dice}
        secret roll {pc} agilite = {dice}
        roll Ghost agilite = {dice}
        attack {pc} lance vs Wolf = {dice}
        attack {pc} vs Ghost = {dice}
        secret attack Wolf agilite vs {pc} = {dice}
        roll Bo Ana lance = {dice} / {dice}
        ask Ana Bo lance
        ask delicate {pc}
        delicate {pc} = {dice}
        narrate {pc} success {text}
        consequence {pc} {text}
        learn {pc} Nage 13
        connaissances {pc} +3
    """,
    "own": """
        roll {pc} might+lance = {dice}
        roll {pc} wits {change} vs 2 dilemme hit 2 = {dice}
        secret roll {pc} wits = {dice}
        roll {pc} might vs Wolf = {dice} / {dice}
        attack {pc} might vs Wolf = {dice}
        attack Ghost vs {pc} difficulty 2 = {dice}
        effort {pc} = {dice}
        hit {who} {amount}
        ask {pc} wits vs 2 dilemme lose {thing}
        cold {who} {change}
        hunger {pc} {change}
        thirst {pc} {change}
        fatigue {pc} {change}
        warm {who}
        stock firewood {amount}
        routine warm {hour}
        rule cold {pace} for {pc}
        draw weather = 7
        secret draw road = 2
        routine draw road {hour}
        routine draw road none
        secret routine draw omens {hour}
        date 3 Sun
        wait until 2 Thaw {hour}
        import {files}/dread.toml
        dread {pc} +2
        unimport dread
        unimport cold
        unimport omens
        draw 2 weather +1 = 7 3
        wait 1 month
        remind yearly at 2 Thaw {text}
        remind every full moon {text}
    remind every other Ash {text}
    remind every month {text}
    remind every month on the 15th in Winter {text}
    """,
}
# Lines that are no entries.
AMENDING = """
    cue raid
    undo
    undo 3
    undo scene
    undo session
    redo
    restore {entry}
    drop {entry}
    drop {entry}-{entry}
    keep {entry}-{entry}
    reveal {entry}
    reword {entry}: {text}
    fix {entry} {line}
    fix {entry} {line}
    insert {entry} {line}
    insert {entry} {line}
"""
LOOKING = """
    saved
    notices
    status {pc}
    inventory {pc}
    sheet {pc}
    at {entry}
    log {pc}
    why {pc} {gauge}
    recap full
    previously
    forecast {days}
    forecast to {place} limit 1
    route
    clock
    why Doom
    odds {roll}
    help wound
    invite {pc}
    serve stop
    discord stop
    screen stop
    quit
"""
ROLL = {
    "own": "Ana might",
    "s33": "Ana phy+lance vs 2",
    "catchaluk": "Ana corps vs 8",
    "midjatt": "Ana lance",
}

WORDS = {
    "thing": ("rope", "rope", "meat", "rations"),
    "ticking": ("hunger", "thirst", "fatigue"),
    "pace": ("3h", "off", "default"),
    "place": ("Ford", "Temple"),
    "subject": ("Cult", "Temple", "Wolf", "Ana"),
    "quest": ("Salt", "Ana"),
    "rank": ("1", "2", "3"),
    "entry": tuple(map(str, range(5, 30))),
    "pc": PLAYERS[:2] + PLAYERS,
    "who": (*PLAYERS, "all", "all except Bo", "Ana Bo"),
    "text": ("fever", "bite", "mud"),
    "time": ("1m", "59m", "3h", "4h", "7h59", "8h", "13h", "1d 2h"),
    "days": ("1d", "3d"),
    "hour": ("0h", "7h", "8h", "13h", "16h", "22h"),
    "change": ("-4", "-2", "-1", "+1", "+2"),
    "amount": ("1", "3", "8", "20"),
    "gauge": ("hunger", "thirst", "fatigue", "morale"),
    "period": ("hunger", "thirst", "fatigue", "sleep", "healing"),
    "severity": ("light", "serious"),
    "penalties": ("sum", "worst", "off"),
    "effort": ("scene", "points", "both"),
    "switch": ("on", "off"),
}
# Results rather than faces, so that a line can be typed whatever its pool has become.
DICE = {
    "own": [f"{n} successes" for n in (0, 1, 1, 2)],
    "s33": [f"{n} successes" for n in range(5)],
    "catchaluk": [f"total {n}" for n in (2, 3, 4, 8)],
    "midjatt": [f"total {n}" for n in (4, 9, 12, 15, 17)],
}
