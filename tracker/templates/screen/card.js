// A question, above the Line box: a card, a few suggestions, or a yes or no. The server holds
// nothing of it: each action on it sends it back, with whatever is typed in its blanks.
const cardInputs = () => [...$("asking").querySelectorAll("#card [name]")];
const isTouched = () => matchMedia("(pointer: coarse)").matches;

// By field. A field of pairs has several blanks.
function blanksOfTheCard() {
  const blanks = {};
  for (const input of cardInputs()) {
    (blanks[input.name] ??= []).push(input.value);
  }
  return blanks;
}

// `asked` is { question, markup }, and has `typed` once the GM has written in a blank.
// A preview also has what it `shows`, and the card that came `before` it.
function ask(asked) {
  const isTheSame = !!asked && kept.asked?.question.draft?.command === asked.question.draft?.command;
  keep({ asked });
  // The server has escaped every word in it. Morphing keeps the focus.
  if (isTheSame && $("card")) Idiomorph.morph($("asking"), asked.markup, { morphStyle: "innerHTML" });
  else $("asking").innerHTML = asked?.markup ?? "";
  cardInputs().forEach((input, n) => {
    input.value = asked.typed ? asked.typed[n] : input.defaultValue;
  });
  const preview = $("asking").querySelector("[data-shown]");
  if (preview) preview.innerHTML = asked.shows ?? "";
  if (asked?.before) $("asking").querySelector("[data-back]")?.removeAttribute("hidden");
  document.body.classList.toggle("has-a-card", !!asked && asked.question.kind !== "line");
  $("waiting").hidden = !!asked;
  $("tools").hidden = !!asked && asked.question.kind !== "line"; // any tap would be that line
  aimAtTheFirstDieDue();
  finishDrawingTheCard();
  $("asking").querySelector(".is-wrong, .is-next")?.scrollIntoView({ block: "nearest" });
}

// What only the page can draw: the dice in their slots, the height of a text, and the Secret switch.
function finishDrawingTheCard() {
  drawFaces();
  for (const text of $("asking").querySelectorAll("textarea")) {
    text.style.height = "0";
    text.style.height = `${text.scrollHeight + 2}px`;
  }
  const heldIn = $("asking").querySelector("[data-as-the-banner]");
  if (heldIn) heldIn.hidden = !!kept.banner;
  drawSecrecy();
  keepToTheEnd(); // the log has just gained or lost room
}

function keepWhatIsTyped() {
  for (const pair of $("asking").querySelectorAll(".card-pair:last-of-type")) keepAPairFree(pair);
  const typed = cardInputs().map((input) => input.value);
  keep({ asked: { ...kept.asked, typed, markup: $("asking").innerHTML } });
  finishDrawingTheCard();
}

function keepAPairFree(last) {
  if (!last.firstElementChild.value) return;
  const count = last.parentElement.querySelectorAll(".card-pair").length;
  const another = last.cloneNode(true);
  for (const input of another.querySelectorAll("input")) {
    input.value = input.defaultValue = "";
    input.setAttribute("aria-label", input.getAttribute("aria-label").replace(` ${count}`, ` ${count + 1}`));
  }
  last.after(another);
}

// `action` is a reply's text, a field and its value, or the main button.
function actOnTheQuestion(action, name = kept.asked.question.line) {
  send({ question: kept.asked.question, blanks: blanksOfTheCard(), is_secret: $("secret").checked, ...action }, name);
}

// The tap itself carries the field's new value, so its blank is sent as the server last drew it.
function choose(field, value, label) {
  const blanks = blanksOfTheCard();
  if ($(`blank-${field}`)) blanks[field] = [$(`blank-${field}`).defaultValue];
  actOnTheQuestion({ chosen: [field, value], blanks }, `${kept.asked.question.line} · ${label}`);
}

// A tapped name goes in the first empty row. Its number is stepped, or typed next.
function addPair(name, button) {
  const pairs = [...button.parentElement.querySelectorAll(".card-pair")];
  const [nameBlank, numberBlank] = pairs.find((pair) => !pair.firstElementChild.value).querySelectorAll("input");
  nameBlank.value = name;
  numberBlank.focus();
  takeWhatIsTyped();
}

function stepPair(step, button) {
  const pair = button.parentElement, blank = pair.querySelectorAll("input")[1];
  if (pair.dataset.levels) blank.value = nextLevel(blank.value, Number(step), JSON.parse(pair.dataset.levels));
  else blank.value = nextNumber(blank.value, Number(step));
  takeWhatIsTyped();
}

function nextNumber(typed, step) {
  const number = (parseInt(typed) || 0) + step;
  return typed.startsWith("+") && number >= 0 ? `+${number}` : number;
}

// The levels go from the worst to the best. A blank that holds none of them starts at the middle one.
function nextLevel(typed, step, levels) {
  const place = levels.indexOf(typed.trim());
  if (place < 0) return levels[Math.floor(levels.length / 2)];
  return levels[place + step] ?? levels[place];
}

// Show a folded field, or all the chips of one. The question remembers it, for the server to draw it so.
function unfold(name, button) {
  const { question } = kept.asked, row = $(`field-${name.replace("*", "")}`);
  row.hidden = false;
  row.classList.add("is-open");
  button.hidden = !button.matches(".name");
  const blank = row.querySelector("[name]"), chip = row.querySelector("[data-field], [data-pair]");
  const isForItsChips = name.endsWith("*") || !!row.querySelector("[data-pair]");
  if (blank && !(chip && isForItsChips && isTouched())) blank.focus();
  else chip?.focus();
  const unfolded = [...question.unfolded, name, name.replace("*", "")];
  keep({ asked: { ...kept.asked, question: { ...question, unfolded }, markup: $("asking").innerHTML } });
  finishDrawingTheCard();
  row.scrollIntoView({ block: "nearest" });
  if (name.endsWith("*")) redrawTheCard();
}

function filterChips(filter) {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  for (const chip of filter.parentElement.querySelectorAll("[data-field]")) {
    chip.hidden = !plain(chip.textContent).includes(plain(filter.value));
  }
}

// What is typed in one blank may change the others, as a modifier changes the count of dice.
const REDRAW = 200; // ms
let redrawing = 0;

function fetchTheCard(question, blanks) {
  const sent = { key: "", at: 0, question, blanks, is_secret: $("secret").checked };
  const body = JSON.stringify({ sent, showing: {} });
  return call("card", {}, { method: "POST", body }).catch(() => ({}));
}

async function redrawTheCard() {
  const { asked } = kept;
  if (!$("card") || courier.isBlocked) return;
  const drawnAnew = await fetchTheCard(asked.question, blanksOfTheCard());
  if (kept.asked !== asked || courier.isBlocked) return; // the GM has gone on
  if (!drawnAnew.question) return forgetWhatItWouldDo(); // a blank can't be read yet
  Idiomorph.morph($("asking"), drawnAnew.asking, { morphStyle: "innerHTML", ignoreActiveValue: true });
  keep({ asked: { ...asked, question: drawnAnew.question, markup: drawnAnew.asking } });
  if (asked.typed) keepWhatIsTyped();
  else finishDrawingTheCard();
}

// A card that comes back offers what the campaign has now. A blank may not be readable yet, as when
// half its dice are given. So the card is drawn without its blanks, which are then written back.
async function bringTheCardUpToDate() {
  while (courier.isBlocked) await pause(GLANCE);
  const { asked } = kept;
  if (!$("card")) return;
  const drawnAnew = await fetchTheCard(asked.question, {});
  if (kept.asked !== asked || courier.isBlocked || !drawnAnew.question) return;
  const blanks = blanksOfTheCard(), saysItIsResumed = !!$("asking").querySelector("[data-resumed]:not([hidden])");
  Idiomorph.morph($("asking"), drawnAnew.asking, { morphStyle: "innerHTML", ignoreActiveValue: true });
  if (saysItIsResumed) $("asking").querySelector("[data-resumed]").hidden = false;
  keep({ asked: { ...asked, question: drawnAnew.question, markup: drawnAnew.asking } });
  if (!asked.typed) return finishDrawingTheCard();
  writeTheBlanks(blanks);
  takeWhatIsTyped();
}

// `blanks` is as from blanksOfTheCard. A field of pairs gains the rows that it needs.
function writeTheBlanks(blanks) {
  for (const [name, values] of Object.entries(blanks)) {
    values.forEach((value, n) => {
      const input = cardInputs().filter((each) => each.name === name)[n];
      if (!input) return;
      input.value = value;
      if (value) input.closest(".card-row")?.removeAttribute("hidden");
      if (input.matches(".card-pair:last-of-type input")) keepAPairFree(input.parentElement);
    });
  }
}

const forgetWhatItWouldDo = () => $("asking").querySelector(".card-would")?.remove();

// The server closes up a row of pairs that has been emptied, so the card is not redrawn while one is.
function takeWhatIsTyped() {
  const pairs = [...$("asking").querySelectorAll(".card-pair:not(:last-of-type)")];
  const hasAGap = pairs.some((pair) => !pair.firstElementChild.value);
  if (hasAGap) forgetWhatItWouldDo();
  keepWhatIsTyped();
  clearTimeout(redrawing);
  if (!hasAGap) redrawing = setTimeout(redrawTheCard, REDRAW);
}

// The card's switch stands for the Line box's. It is also on for a draft that is secret by itself.
function drawSecrecy() {
  const own = $("card-secret");
  const isOn = $("secret").checked || (!!own && (own.disabled || kept.asked.question.draft.secret));
  if (own) own.checked = isOn;
  $("secret").parentElement.hidden = !!own;
  $("dock").classList.toggle("secret", isOn);
}

function switchTheCard(isOn) {
  const { question } = kept.asked;
  if (!isOn) keep({ asked: { ...kept.asked, question: { ...question, draft: { ...question.draft, secret: false } } } });
  setSecret(isOn);
  redrawTheCard();
}

$("asking").addEventListener("input", ({ target }) => {
  if (target.id === "card-secret") return switchTheCard(target.checked);
  if ("filter" in target.dataset) return filterChips(target);
  takeWhatIsTyped();
});

// Enter in a blank plays the line if it is whole, and otherwise goes on to whatever it lacks.
$("asking").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input, textarea")) return;
  event.preventDefault();
  if (event.target.name && !courier.isBlocked && !event.repeat) actOnTheQuestion({ goes_on: true });
});
