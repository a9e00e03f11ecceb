// A map scrolls to the band that is followed, once for each spot that it moves to.
function centreMaps() {
  for (const map of document.querySelectorAll(".map")) {
    const flag = map.querySelector(".followed"), spot = flag?.getAttribute("transform");
    if (!flag || map.centredOn === spot) continue;
    const [at, frame] = [flag, map].map((each) => each.getBoundingClientRect());
    map.scrollBy(at.x - frame.x - (frame.width - at.width) / 2, at.y - frame.y - frame.height / 2);
    map.centredOn = spot;
  }
}

addEventListener("drawn", centreMaps);

// Once anything is played, no place stays chosen: or else one tap would later set out.
addEventListener("answered", ({ detail: { is_played } }) => {
  if (is_played && new URLSearchParams(kept.view).has("to")) changeView("to=");
});
