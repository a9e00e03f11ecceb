// Sending what a player does, exactly once. An action has a key, which the server never takes twice.
// The key is kept until the action's fate is known, and the same tap meanwhile sends the same key.
const BLANK = { stamp: "", dilemme: false, faces: [], again: [], gauge: "", thing: "", count: 1, to: "", text: "" };
const DOUBLE_TAP = 450, FINGER = 40; // ms, px
const unsettled = new Map(kept.unsettled?.map(([what, key]) => [what, { what, key }])); // by action
let hiding = 0, lastTap = null;

function say(message, isTrouble) {
  const said = document.getElementById("said");
  said.textContent = message;
  said.classList.toggle("good", !isTrouble);
  said.hidden = false;
  clearTimeout(hiding);
  hiding = setTimeout(() => (said.hidden = true), isTrouble ? 6000 : 3000);
}

const phrases = () => page.querySelector("main").dataset;

function settle(sent, { message: refusal, did } = {}) {
  if (unsettled.get(sent.what) !== sent) return;
  unsettled.delete(sent.what);
  say(refusal || did || phrases().done, !!refusal);
  if (!refusal) clearFields(JSON.parse(sent.what));
  keepUnsettled();
}

const keepUnsettled = () => keep({ unsettled: [...unsettled].map(([what, { key }]) => [what, key]) });

// What was typed for an action is not for the next one.
function clearFields({ text, thing, count }) {
  const note = document.getElementById("note");
  if (text && note.value.startsWith(text)) keep({ draft: (note.value = note.value.slice(text.length).trimStart()) });
  for (const question of page.querySelectorAll(".sure")) question.open = false;
  for (const field of page.querySelectorAll("[data-thing] input")) {
    if (field.closest("[data-thing]").dataset.thing === thing && Number(field.value) === count) field.value = 1;
  }
}

// Its answer was lost, so the server is asked whether it has it.
async function lookFor(sent) {
  sent.isBusy = true;
  const response = await ask(`stored/${sent.key}`).catch(() => null);
  if (response?.ok && (await response.json().catch(() => false))) settle(sent);
  sent.isBusy = false;
}

async function send(action, tap) {
  lastTap = { x: tap.clientX, y: tap.clientY, at: Date.now(), button: tap.target.closest("button") };
  const what = JSON.stringify(action);
  if (!unsettled.has(what)) unsettled.set(what, { what, key: crypto.getRandomValues(new Uint32Array(4)).join("-") });
  const sent = unsettled.get(what);
  keepUnsettled();
  if (sent.isBusy) say(phrases().sending);
  sent.isBusy = true;
  try {
    const body = JSON.stringify({ ...BLANK, ...action, key: sent.key });
    const response = await ask("act", { method: "POST", headers: { "Content-Type": "application/json" }, body });
    if (response.status < 500) return settle(sent, await response.json());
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
  const button = tap.target.closest("button, summary"), isSoon = lastTap && Date.now() - lastTap.at <= DOUBLE_TAP;
  if (isSoon && (button === lastTap.button || Math.hypot(tap.clientX - lastTap.x, tap.clientY - lastTap.y) < FINGER)) {
    tap.preventDefault();
    tap.stopPropagation();
    if (!lastTap.folds && !document.querySelector("#said:not([hidden]):not(.good)")) say(phrases().once);
  } else if (button?.matches("summary, .unfold")) {
    lastTap = { button, at: Date.now(), folds: true };
  }
}, true);

page.addEventListener("input", ({ target }) => target.id === "note" && keep({ draft: target.value }));

page.addEventListener("click", (tap) => {
  const button = tap.target.closest("[data-act]");
  if (!button) return;
  const { act, gauge = "", to = "" } = button.dataset;
  const text = document.getElementById("note").value;
  if (act === "note") return text.trim() && send({ act, text }, tap);
  const thing = button.closest("[data-thing]"), field = thing?.querySelector("input");
  const typed = field ? Number(field.value) : 1, count = Number.isSafeInteger(typed) ? typed : 0;
  send({ act, gauge, to, thing: thing?.dataset.thing ?? "", count }, tap);
});
