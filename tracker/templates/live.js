// Following the campaign. These scripts keep to what Safari 13.1 has.
const page = document.getElementById("page");
const POLL = 200, SILENCE = 2000, PATIENCE = 6000; // ms
let heardAt = Date.now(), touchedAt = 0, shown = page.dataset.shown;

function ask(path, options) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE);
  return fetch(path, Object.assign({ cache: "no-store", signal: giveUp.signal }, options));
}

function patch(markup) {
  // What is being typed in, or else whatever is first in view, stays where it is, unless the page is at its top.
  const parts = scrollY > 0 ? [...page.querySelectorAll("textarea:focus, input:focus"), ...page.querySelectorAll("main [id]")] : [];
  const places = parts.map((part) => [part, part.getBoundingClientRect()]);
  const request = page.querySelector("#request [data-own]")?.id;
  // The server has escaped every word in it.
  Idiomorph.morph(page, markup, {
    morphStyle: "innerHTML",
    callbacks: {
      beforeNodeMorphed: (old, fresh) => !(old.hasAttribute?.("data-own") && old.id === fresh.id),
      beforeAttributeUpdated: (name, element) => !(name === "open" && element.matches("details")),
    },
  });
  page.dispatchEvent(new Event("patched"));
  const anchor = places.find(([part, was]) => was.height && was.top > -1 && was.top < innerHeight && part.isConnected);
  if (anchor) scrollBy(0, anchor[0].getBoundingClientRect().top - anchor[1].top);
  const { language, title } = page.querySelector("main").dataset;
  document.documentElement.lang = language;
  document.title = title;
  const asked = page.querySelector("#request [data-own]")?.id;
  if (asked && asked !== request && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
}

async function follow() {
  let wait = POLL;
  try {
    const response = await ask("table", { headers: { "X-Shown": shown } });
    const markup = await response.text();
    document.body.classList.toggle("ended", response.status === 404);
    if (response.ok) heardAt = Date.now();
    else wait = 1000;
    // Under a finger nothing moves: the next turn brings the change again.
    if (response.status === 200 && Date.now() - touchedAt > 1500) {
      patch(markup);
      shown = response.headers.get("X-Shown");
    }
  } catch {
    // The notice says so, and the next try comes by itself.
  }
  setTimeout(follow, wait);
}

function notices() {
  document.body.classList.toggle("offline", Date.now() - heardAt > SILENCE);
  const request = document.getElementById("request");
  document.body.classList.toggle("called", !!request && request.getBoundingClientRect().bottom < 80);
}

addEventListener("pointerdown", () => (touchedAt = Date.now()), true);
for (const end of ["click", "pointercancel"]) addEventListener(end, () => (touchedAt = 0), true);
addEventListener("pointerup", () => (touchedAt = Math.min(touchedAt, Date.now() - 1400)), true);
setInterval(notices, 200);
follow();
