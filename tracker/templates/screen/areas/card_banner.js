// Insert after and Add to this cue: a banner that stays, until it is closed. `kept.banner` is
// { holder, inserted, markup }, and each tap or line is sent with the first two.
function holdUnder(banner) {
  keep({ banner });
  $("holding").innerHTML = banner?.markup ?? ""; // the server has escaped every word in it
  document.body.classList.toggle("has-a-banner", !!banner);
}

function underTheBanner() {
  const { banner } = kept;
  return banner ? { holder: banner.holder, inserted: banner.inserted } : null;
}

// A line that is refused under the banner is answered with that same banner.
function isTheOpenBanner({ command, values }) {
  const { banner } = kept;
  if (banner?.holder.command !== command) return false;
  if (command === "prep") return banner.holder.values.name[0] === values.name[0];
  return [...banner.holder.values.entry, ...banner.inserted.map(String)].includes(values.entry[0]);
}

// A banner is no question for the page, so that is taken out of the answer.
function hearOfABanner(said) {
  const { banner } = kept;
  if (banner && said.inserted?.length) keep({ banner: { ...banner, inserted: [...banner.inserted, ...said.inserted] } });
  if (!said.banner) return;
  said.question = null;
  if (isTheOpenBanner(said.banner)) said.refused = !!said.shown;
  else holdUnder({ holder: said.banner, inserted: [], markup: said.asking });
}

TAPS.unhold = () => {
  if ($("card") && kept.asked.question.draft.holder) {
    setTheCardAside();
    cancel();
  }
  holdUnder(null);
};
holdUnder(kept.banner ?? null);
