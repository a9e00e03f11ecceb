// Sending what a player does. An action keeps its key until a moment after it is answered, so that
// the server takes a double tap or a resend for the same one.
const BLANK = { stamp: "", dilemme: false, faces: [], again: [], gauge: "", thing: "", count: 1, to: "", text: "" };
const DOUBLE_TAP = 800; // ms
const keys = new Map();
let hiding = 0, thingTappedAt = 0;

function say(message, isTrouble) {
  const said = document.getElementById("said");
  said.textContent = message;
  said.classList.toggle("good", !isTrouble);
  said.hidden = false;
  clearTimeout(hiding);
  hiding = setTimeout(() => (said.hidden = true), isTrouble ? 6000 : 1500);
}

async function send(action) {
  const { done, unsent } = page.querySelector("main").dataset;
  const what = JSON.stringify(action);
  if (!keys.has(what)) keys.set(what, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  const key = keys.get(what);
  try {
    const body = JSON.stringify(Object.assign({ key }, BLANK, action));
    const response = await ask("act", { method: "POST", headers: { "Content-Type": "application/json" }, body });
    const { message } = await response.json();
    setTimeout(() => keys.get(what) === key && keys.delete(what), DOUBLE_TAP);
    say(message || done, !response.ok);
    return response.ok;
  } catch {
    thingTappedAt = 0;
    say(unsent, true);
    return false;
  }
}

page.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-act]");
  if (!button) return;
  const { act, gauge = "", to = "" } = button.dataset;
  if (act === "note") {
    const note = document.getElementById("note"), text = note.value;
    if (text.trim() && (await send({ act, text })) && note.value === text) note.value = "";
    return;
  }
  const thing = button.closest("[data-thing]"), count = thing?.querySelector("input");
  // When a thing leaves the list, the next one slides under the second half of a double tap.
  if (thing && Date.now() - thingTappedAt < DOUBLE_TAP) return;
  if (button.dataset.ask && !confirm(button.dataset.ask)) return;
  if (thing) thingTappedAt = Date.now();
  const typed = count ? Number(count.value) : 1;
  send({ act, gauge, to, thing: thing ? thing.dataset.thing : "", count: Number.isSafeInteger(typed) ? typed : 0 });
});
