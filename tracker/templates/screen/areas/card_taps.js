// The buttons of a card that taps.js does not know. card.js has what they do.
TAPS.unfold = unfold;
TAPS.step = stepPair;
TAPS.force = () => actOnTheQuestion({ forces: true });
TAPS.suggestion = (number) => actOnTheQuestion({ suggestion: Number(number) });
TAPS.back = () => ask(kept.asked.before);
TAPS.askPhone = () => actOnTheQuestion({ asks_their_phone: true });
