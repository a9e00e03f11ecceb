// Sending what a player does, exactly once. An action has a key, which the server never takes twice.
// The key is kept until the action's fate is known, and the same tap meanwhile sends the same key.
const BLANK = { stamp: "", dilemme: false, faces: [], again: [], gauge: "", thing: "", count: 1, to: "", text: "" };
const DOUBLE_TAP = 450, FINGER = 40; // ms, px
const unsettled = new Map(); // by action
let hiding = 0, lastTap = null;

function say(message, isTrouble) {
  const said = document.getElementById("said");
  said.textContent = message;
  said.classList.toggle("good", !isTrouble);
  said.hidden = false;
  clearTimeout(hiding);
  hiding = setTimeout(() => (said.hidden = true), isTrouble ? 6000 : 1500);
}

const phrases = () => page.querySelector("main").dataset;

function settle(sent, refusal) {
  if (unsettled.get(sent.what) !== sent) return;
  unsettled.delete(sent.what);
  say(refusal || phrases().done, !!refusal);
  if (!refusal) sent.then?.();
}

// Its answer was lost, so the server is asked whether it has it.
async function lookFor(sent) {
  sent.isBusy = true;
  const response = await ask(`stored/${sent.key}`).catch(() => null);
  if (response?.ok && (await response.json().catch(() => false))) settle(sent);
  sent.isBusy = false;
}

async function send(action, tap, then) {
  lastTap = { x: tap.clientX, y: tap.clientY, at: Date.now(), button: tap.target.closest("button") };
  const what = JSON.stringify(action);
  if (!unsettled.has(what)) unsettled.set(what, { what, then, key: crypto.getRandomValues(new Uint32Array(4)).join("-") });
  const sent = unsettled.get(what);
  if (sent.isBusy) say(phrases().sending);
  sent.isBusy = true;
  try {
    const body = JSON.stringify({ ...BLANK, ...action, key: sent.key });
    const response = await ask("act", { method: "POST", headers: { "Content-Type": "application/json" }, body });
    if (response.status < 500) return settle(sent, (await response.json()).message);
  } catch {
    // It may or may not have been stored.
  }
  await lookFor(sent);
  if (unsettled.get(what) !== sent) return;
  lastTap = null;
  say(phrases().unsent, true);
}

page.addEventListener("heard", () => {
  for (const sent of unsettled.values()) if (!sent.isBusy) lookFor(sent);
});

// The second half of a double tap does nothing, whatever has slid under the finger since the first.
addEventListener("click", (tap) => {
  if (!lastTap || Date.now() - lastTap.at > DOUBLE_TAP) return;
  const isSame = tap.target.closest("button") === lastTap.button;
  const isNear = Math.hypot(tap.clientX - lastTap.x, tap.clientY - lastTap.y) < FINGER;
  if (!isSame && !isNear) return;
  tap.preventDefault();
  tap.stopPropagation();
  if (!document.querySelector("#said:not([hidden]):not(.good)")) say(phrases().once);
}, true);

// A half-typed note outlasts a reload, where the browser lets a page keep anything.
function draft(text) {
  try {
    if (text !== undefined) localStorage.setItem(location.pathname, text);
    return localStorage.getItem(location.pathname) ?? "";
  } catch {
    return "";
  }
}

function sendNote(tap) {
  const note = document.getElementById("note"), text = note.value;
  if (!text.trim()) return;
  send({ act: "note", text }, tap, () => {
    if (note.value.startsWith(text)) draft((note.value = note.value.slice(text.length).trimStart()));
  });
}

page.addEventListener("input", ({ target }) => target.id === "note" && draft(target.value));

page.addEventListener("click", (tap) => {
  const button = tap.target.closest("[data-act]");
  if (!button) return;
  const { act, gauge = "", to = "" } = button.dataset;
  if (act === "note") return sendNote(tap);
  if (button.dataset.ask && !confirm(button.dataset.ask)) return;
  const thing = button.closest("[data-thing]"), field = thing?.querySelector("input");
  const typed = field ? Number(field.value) : 1, count = Number.isSafeInteger(typed) ? typed : 0;
  send({ act, gauge, to, thing: thing?.dataset.thing ?? "", count }, tap, () => {
    if (field && Number(field.value) === typed) field.value = 1;
  });
});
