// Following the campaign. docs/phones.md gives the oldest browsers that these scripts must suit.
const page = document.getElementById("page");
const POLL = 200, SILENCE = 2000, PATIENCE = 6000; // ms
let heardAt = Date.now(), touchedAt = 0, shown = page.dataset.shown;

// What a player has typed, tapped or sent outlasts a reload, where the browser lets a page keep it.
const kept = {};
function keep(changes) {
  Object.assign(kept, changes);
  try {
    localStorage.setItem(location.pathname, JSON.stringify(kept));
  } catch {}
}
try {
  Object.assign(kept, JSON.parse(localStorage.getItem(location.pathname)));
} catch {}

function ask(path, options) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE);
  return fetch(path, { cache: "no-store", signal: giveUp.signal, ...options });
}

// What must stay where it is on the screen, the likeliest first: what is typed in or selected, then
// whatever is nearest to where the eyes rest. At its very top, the page may grow downwards.
function anchors() {
  const selection = getSelection();
  const selected = selection.isCollapsed ? null : selection.anchorNode?.parentElement;
  const leaves = [...page.querySelectorAll("main [id]")].filter((part) => scrollY > 0 && !part.querySelector("[id]"));
  const offCentre = ({ box }) => Math.abs(box.top + box.height / 2 - innerHeight / 2);
  const inView = (parts) =>
    parts
      .map((part) => ({ part, box: part.getBoundingClientRect() }))
      .filter(({ box }) => box.height && box.bottom > 0 && box.top < innerHeight);
  const chosen = [page.querySelector("textarea:focus, input:focus"), selected].filter(Boolean);
  return [...inView(chosen), ...inView(leaves).sort((a, b) => offCentre(a) - offCentre(b))];
}

function patch(markup) {
  const places = anchors(), request = page.querySelector("#request [data-call]")?.id;
  const { isCollapsed, anchorNode, anchorOffset, focusNode, focusOffset } = getSelection();
  // The server has escaped every word in it.
  Idiomorph.morph(page, markup, {
    morphStyle: "innerHTML",
    callbacks: {
      beforeNodeMorphed: (old, fresh) => !(old.hasAttribute?.("data-own") && old.id === fresh.id),
      beforeAttributeUpdated: (name, element) => !(name === "open" && element.matches("details")),
    },
  });
  page.dispatchEvent(new Event("patched"));
  // A node that has moved loses its selection.
  if (!isCollapsed && anchorNode.isConnected && focusNode.isConnected) {
    const within = (node, offset) => Math.min(offset, node.length ?? node.childNodes.length);
    getSelection().setBaseAndExtent(anchorNode, within(anchorNode, anchorOffset), focusNode, within(focusNode, focusOffset));
  }
  const anchor = places.find(({ part }) => part.isConnected);
  if (anchor) scrollBy(0, anchor.part.getBoundingClientRect().top - anchor.box.top);
  const { language, title } = page.querySelector("main").dataset;
  document.documentElement.lang = language;
  document.title = title;
  const asked = page.querySelector("#request [data-call]")?.id;
  if (asked && asked !== request && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
}

async function latest() {
  try {
    const response = await ask("table", { headers: { "X-Shown": shown } });
    return { status: response.status, tag: response.headers.get("X-Shown"), markup: await response.text() };
  } catch {
    return { status: 0 }; // the notice says so, and the next try comes by itself
  }
}

async function follow() {
  const { status, tag, markup } = await latest(), isHeard = status === 200 || status === 204;
  setTimeout(follow, isHeard || !status ? POLL : 1000);
  if (status) document.body.classList.toggle("ended", status === 404);
  if (!isHeard) return;
  heardAt = Date.now();
  page.dispatchEvent(new Event("heard"));
  // Under a finger nothing moves: the next turn brings the change again.
  if (status === 200 && Date.now() - touchedAt > 1500) {
    document.body.classList.remove("following"); // which stays so, and says so, if this browser fails
    patch(markup);
    document.body.classList.add("following");
    shown = tag;
  }
}

function notices() {
  document.body.classList.toggle("offline", Date.now() - heardAt > SILENCE);
  const request = document.getElementById("request");
  document.body.classList.toggle("called", !!request && request.getBoundingClientRect().bottom < 80);
}

addEventListener("pointerdown", () => (touchedAt = Date.now()), true);
for (const end of ["click", "pointercancel"]) addEventListener(end, () => (touchedAt = 0), true);
addEventListener("pointerup", () => (touchedAt = Math.min(touchedAt, Date.now() - 1400)), true);
