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

// A line that is refused under the banner is answered with a banner too, which is not a new one.
function hearOfABanner(said) {
  const { banner } = kept;
  if (said.banner && !(banner && said.shown)) holdUnder({ holder: said.banner, inserted: [], markup: said.asking });
  else if (banner && said.inserted?.length) keep({ banner: { ...banner, inserted: [...banner.inserted, ...said.inserted] } });
}

TAPS.unhold = () => {
  if ($("card") && kept.asked.question.draft.holder) cancel();
  holdUnder(null);
};
holdUnder(kept.banner ?? null);
