// The dice pad: a player taps the faces that fell, in the order of the dice.
const tapped = new WeakMap();
let shownCall = null;

function reading(pad) {
  const dice = pad.dataset.dice.split(" ").filter(Boolean).map(Number);
  const taps = tapped.get(pad) || [];
  let extra = 0; // the first die's further throws
  while (pad.dataset.again && taps[extra] === Number(pad.dataset.again)) extra += 1;
  const slots = [...Array(extra).fill(dice[0]), ...dice];
  return { taps, slots, extra, faces: [taps[0], ...taps.slice(extra + 1)], again: taps.slice(1, extra + 1) };
}

function draw(pad) {
  const { taps, slots, extra } = reading(pad), line = pad.querySelector(".slots");
  if (!line) return;
  line.textContent = "";
  slots.forEach((sides, n) => {
    const slot = line.appendChild(document.createElement("span"));
    slot.textContent = taps[n] || `d${sides}`;
    slot.classList.toggle("filled", n < taps.length);
    slot.classList.toggle("next", n === taps.length);
    slot.classList.toggle("fate", !!pad.dataset.again && n <= extra);
  });
  for (const button of pad.querySelectorAll("[data-face]")) {
    button.disabled = !(Number(button.dataset.face) <= slots[taps.length]);
  }
  pad.querySelector(".erase").disabled = !taps.length;
  pad.querySelector(".send").disabled = taps.length < slots.length;
}

function drawAll() {
  for (const pad of page.querySelectorAll(".pad")) draw(pad);
}

function choose(button) {
  const call = button.closest("[data-own]");
  for (const other of call.querySelectorAll("[data-choice]")) other.setAttribute("aria-pressed", other === button);
  for (const pad of call.querySelectorAll(".pad")) pad.hidden = pad.dataset.dilemme !== button.dataset.choice;
}

// The same request with other dice has a new pad. A Dilemme that was accepted stays so.
function keepChoice() {
  const before = shownCall;
  shownCall = page.querySelector("#request [data-own]");
  if (!before || !shownCall || before === shownCall || before.dataset.terms !== shownCall.dataset.terms) return;
  if (before.querySelector("[data-choice=true][aria-pressed=true]")) choose(shownCall.querySelector("[data-choice=true]"));
  say(shownCall.dataset.changed, true);
}

function unfold(button) {
  const rest = button.nextElementSibling;
  rest.hidden = !rest.hidden;
  button.setAttribute("aria-expanded", !rest.hidden);
}

page.addEventListener("click", ({ target }) => {
  const button = target.closest("button"), pad = button?.closest(".pad");
  if (button?.matches("[data-choice]")) choose(button);
  if (button?.matches(".unfold")) unfold(button);
  if (!pad) return;
  const { taps, faces, again } = reading(pad);
  const roll = { act: pad.dataset.for, stamp: pad.dataset.stamp, dilemme: pad.dataset.dilemme === "true" };
  if (button.matches("[data-face]")) tapped.set(pad, [...taps, Number(button.dataset.face)]);
  if (button.matches(".erase")) tapped.set(pad, taps.slice(0, -1));
  if (button.matches(".tool")) send(roll);
  if (button.matches(".send")) send(Object.assign(roll, { faces, again }));
  draw(pad);
});
page.addEventListener("patched", keepChoice);
page.addEventListener("patched", drawAll);
keepChoice();
drawAll();
