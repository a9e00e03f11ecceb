// A question, above the Line box: a card, a few suggestions, or a yes or no. The server holds
// nothing of it: each action on it sends it back, with whatever is typed in its blanks.
const cardInputs = () => [...$("asking").querySelectorAll("#card input")];

// By field. A field of pairs has several blanks.
function blanksOfTheCard() {
  const blanks = {};
  for (const input of cardInputs()) {
    (blanks[input.name] ??= []).push(input.value);
  }
  return blanks;
}

// `asked` is { question, markup }, and has `typed` once the GM has written in a blank.
function ask(asked) {
  const isTheSame = !!asked && kept.asked?.question.draft?.command === asked.question.draft?.command;
  keep({ asked });
  // The server has escaped every word in it. Morphing keeps the focus, and whatever the GM has unfolded.
  if (isTheSame && $("card")) Idiomorph.morph($("asking"), asked.markup, { morphStyle: "innerHTML" });
  else $("asking").innerHTML = asked?.markup ?? "";
  cardInputs().forEach((input, n) => {
    if (asked.typed) input.value = asked.typed[n];
  });
  document.body.classList.toggle("has-a-card", asked?.question.kind === "field");
  $("waiting").hidden = !!asked;
  $("tools").hidden = !!asked && asked.question.kind !== "line"; // any tap would be that line
  drawFaces();
  $("asking").querySelector(".next")?.scrollIntoView({ block: "nearest" });
}

function keepWhatIsTyped() {
  for (const pairs of $("asking").querySelectorAll("fieldset")) keepAPairFree(pairs);
  const typed = cardInputs().map((input) => input.value);
  keep({ asked: { ...kept.asked, typed, markup: $("asking").innerHTML } });
  drawFaces();
}

function keepAPairFree(pairs) {
  const every = pairs.querySelectorAll(".pair"), last = every[every.length - 1];
  if (!last.firstElementChild.value) return;
  const another = last.cloneNode(true);
  for (const input of another.children) {
    input.value = input.defaultValue = "";
    input.setAttribute("aria-label", input.getAttribute("aria-label").replace(` ${every.length}`, ` ${every.length + 1}`));
  }
  last.after(another);
}

// `action` is a reply's text, a field and its value, or the main button.
function actOnTheQuestion(action, name = kept.asked.question.line) {
  send({ question: kept.asked.question, blanks: blanksOfTheCard(), is_secret: $("secret").checked, ...action }, name);
}

function choose(field, value, label) {
  actOnTheQuestion({ chosen: [field, value] }, `${kept.asked.question.line} · ${label}`);
}

// The pad writes each face in its field's blank, and sends them with the last.
const facesIn = (row) => row.querySelector("input").value.split(/\s+/).filter(Boolean);
const sidesIn = (row) => row.dataset.dice.split(" ").filter(Boolean).map(Number);

function drawFaces() {
  for (const row of $("asking").querySelectorAll("[data-dice]")) {
    const faces = facesIn(row), sides = sidesIn(row), next = faces.length < sides.length ? faces.length : 0;
    row.querySelectorAll(".slots span").forEach((slot, n) => {
      slot.textContent = faces[n] ?? "";
      slot.classList.toggle("due", n === faces.length);
    });
    for (const key of row.querySelectorAll("[data-face]")) key.disabled = Number(key.dataset.face) > sides[next];
  }
}

function addFace(face, button) {
  const row = button.closest("[data-dice]"), input = row.querySelector("input"), count = sidesIn(row).length;
  const before = facesIn(row), isFull = before.length >= count;
  const faces = !face ? before.slice(0, -1) : isFull ? [face] : [...before, face];
  input.value = faces.join(" ");
  keepWhatIsTyped();
  if (face && faces.length === count) {
    input.value = input.defaultValue; // the tap itself carries them
    choose(input.name, faces.join(" "), faces.join(" "));
  }
}

// A tapped name goes in the first empty row, and its number is typed next.
function addPair(name, button) {
  const empty = [...button.closest("fieldset").querySelectorAll(".pair")].find((pair) => !pair.firstElementChild.value);
  empty.firstElementChild.value = name;
  empty.lastElementChild.focus();
  keepWhatIsTyped();
}

// A tap in a blank shows its usual values, so that it can be filled with no keyboard.
$("asking").addEventListener("click", ({ target }) => {
  const chips = target.matches("input") && target.closest(".field").querySelector(".chips[hidden]");
  if (!chips) return;
  chips.hidden = false;
  target.closest(".field").classList.add("wide");
});
// What is typed in one blank may change the others, as a modifier changes the count of dice.
const REDRAW = 200; // ms
let redrawing = 0;
async function redrawTheCard() {
  const { asked } = kept;
  if (!asked || courier.isBlocked) return;
  const body = JSON.stringify({ sent: { key: "", at: 0, question: asked.question, blanks: blanksOfTheCard() }, showing: {} });
  const drawnAnew = await call("card", {}, { method: "POST", body }).catch(() => ({}));
  if (!drawnAnew.question || kept.asked !== asked || courier.isBlocked) return; // the GM has gone on
  Idiomorph.morph($("asking"), drawnAnew.asking, { morphStyle: "innerHTML", ignoreActiveValue: true });
  keep({ asked: { ...asked, question: drawnAnew.question } });
  keepWhatIsTyped();
}

$("asking").addEventListener("input", ({ target }) => {
  keepWhatIsTyped();
  clearTimeout(redrawing);
  if (!target.closest("fieldset")) redrawing = setTimeout(redrawTheCard, REDRAW);
});
// Enter in a blank goes on to whatever is still to be asked, and plays the line if nothing is.
$("asking").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  if (!courier.isBlocked && !event.repeat) actOnTheQuestion({ goes_on: true });
});
