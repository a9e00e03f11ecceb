// A card or a preview that the GM has begun is never lost to another tap: it is set aside, and one tap
// brings it back. `kept.cards` holds each as { asked, is_secret, name }, and `asked` is as in card.js.
const cardsAside = () => kept.cards ?? [];

// Has the GM given anything to this question? One that only waits for a line holds nothing.
function isWorthKeeping(asked) {
  if (!asked || asked.question.kind === "line") return false;
  return !!(asked.typed || asked.isBegun || asked.question.is_touched) || asked.question.kind !== "field";
}

// The title of the open card, and the start of any text in it.
function nameOfTheCard() {
  const title = [...$("asking").querySelector("h3").childNodes].map((part) => part.textContent.trim());
  const text = $("asking").querySelector("textarea")?.value.trim().slice(0, 40);
  return [...title, text].filter(Boolean).join(" · ");
}

// Return whether there was anything to keep.
function setTheCardAside() {
  const { asked } = kept;
  if (!isWorthKeeping(asked)) return false;
  keepCardsAside([...cardsAside(), { asked, is_secret: $("secret").checked, name: nameOfTheCard() }]);
  return true;
}

function keepCardsAside(cards) {
  keep({ cards });
  const strip = $("set-aside");
  for (const drawn of strip.querySelectorAll(".set-aside-card")) drawn.remove();
  cards.forEach(({ name }, place) => {
    const row = strip.querySelector("template").content.cloneNode(true);
    const [resume, discard] = row.querySelectorAll("button");
    resume.dataset.resume = discard.dataset.discard = place;
    resume.title = resume.lastChild.textContent = name;
    discard.title = strip.dataset.throwAway;
    discard.setAttribute("aria-label", `${discard.title} (${name})`);
    strip.append(row);
  });
  strip.hidden = !cards.length;
}

function takeFromAside(place) {
  const card = cardsAside()[place];
  keepCardsAside(cardsAside().filter((each) => each !== card));
  return card;
}

// It takes the place of any open card, which is set aside in its turn.
function resumeTheCard(place) {
  const card = takeFromAside(place);
  if (!card) return;
  setTheCardAside();
  ask(null);
  ask(card.asked);
  setSecret(card.is_secret);
  bringTheCardUpToDate();
}

TAPS.resume = (place) => {
  if (courier.isBlocked) return;
  show("");
  resumeTheCard(Number(place));
  focusAfter({});
};
TAPS.discard = (place) => courier.isBlocked || takeFromAside(Number(place));
keepCardsAside(cardsAside());
