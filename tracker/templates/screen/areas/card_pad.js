// The dice of a card. Each side's faces are in a blank, as they would be typed. Its slots show them,
// and the pad writes them. The faces are sent once there is nothing more to tap, or a die goes again.
const slotRows = () => [...$("asking").querySelectorAll("[data-faces]")];
const blankOfSlots = (row) => $(`blank-${row.dataset.faces}`);
const sidesIn = (row) => row.dataset.dice.split(" ").filter(Boolean).map(Number);
const wordsIn = (text) => text.split(/\s+/).filter(Boolean);

// A result, such as "3 successes", is no faces. In a Fix, an empty blank keeps the dice that fell.
function facesIn(row) {
  const typed = blankOfSlots(row).value;
  return /^[\d\s>]*$/.test(typed) ? wordsIn(typed || row.dataset.fell) : [];
}

function isStillDue(row) {
  const typed = blankOfSlots(row).value;
  if (!typed && "skipped" in row.dataset) return false;
  return /^[\d\s>]*$/.test(typed) && facesIn(row).length < sidesIn(row).length;
}

const hasTooMany = (row) => facesIn(row).length > sidesIn(row).length;

// The field that the pad fills; and the die that it replaces, if the GM has tapped one.
let aimedDie = { field: "", place: null };
const aimedRow = () => slotRows().find((row) => row.dataset.faces === aimedDie.field);

function aimAtTheFirstDieDue() {
  const rows = slotRows();
  const row = rows.find((each) => each.matches(".is-wrong")) ?? rows.find(isStillDue) ?? rows.find(hasTooMany) ?? rows[0];
  aimedDie = { field: row?.dataset.faces ?? "", place: null };
}

// A side that has all its faces begins again from the first.
function placeAimedAt(row) {
  const count = facesIn(row).length;
  return aimedDie.place ?? (count < sidesIn(row).length ? count : 0);
}

function drawSlot(row, place, isDue) {
  const face = facesIn(row)[place] ?? "", sides = sidesIn(row)[place];
  const isDuSort = place === 0 && !!row.dataset.again;
  const isTheTools = !blankOfSlots(row).value && "skipped" in row.dataset;
  const die = Object.assign(document.createElement("span"), { className: "die", textContent: face });
  die.dataset.shows = face;
  die.dataset.says = isTheTools ? "?" : `d${sides}`;
  die.classList.toggle("pips", sides === 6 && /^[1-6]$/.test(face));
  die.classList.toggle("du-sort", isDuSort && (!!face || !isTheTools));
  die.classList.toggle("is-empty", !face);
  die.classList.toggle("is-spare", !sides);
  die.classList.toggle("is-due", isDue);
  const slot = row.children[place] ?? row.appendChild(Object.assign(document.createElement("button"), { type: "button" }));
  slot.dataset.slot = place;
  slot.title = isDuSort ? $("pad").dataset.sort : `d${sides ?? ""}`;
  slot.setAttribute("aria-label", `${slot.title} ${face}`);
  slot.replaceChildren(die);
}

function drawFaces() {
  if (!aimedRow()) aimAtTheFirstDieDue();
  const aimed = aimedRow();
  if (!aimed) return;
  const place = placeAimedAt(aimed), due = sidesIn(aimed)[place] ?? 0;
  for (const row of slotRows()) {
    const count = Math.max(sidesIn(row).length, facesIn(row).length);
    const isAimed = row === aimed && (aimedDie.place !== null || isStillDue(row));
    while (row.children.length > count) row.lastChild.remove();
    for (let n = 0; n < count; n++) drawSlot(row, n, isAimed && n === place);
  }
  const hasPips = slotRows().every((row) => sidesIn(row).every((sides) => sides === 6));
  $("pad").classList.toggle("has-pips", hasPips);
  for (const key of $("pad").querySelectorAll(".card-key")) {
    key.firstChild.classList.toggle("pips", hasPips);
    key.disabled = Number(key.dataset.face) > due || !$("pad").querySelector(`[data-face="${due}"]`);
  }
  for (const part of $("pad").querySelectorAll("[data-pad-of]")) part.hidden = part.dataset.padOf !== aimedDie.field;
  drawRollForMe(aimed);
}

// Roll for me never throws away faces that were given. Once this side has all of its own, it is for the next.
function drawRollForMe(aimed) {
  const hasFaces = (row) => !!blankOfSlots(row).value;
  const next = slotRows().find((row) => isStillDue(row) && !hasFaces(row));
  const forMe = blankOfSlots(aimed).nextElementSibling;
  if (forMe) {
    const row = hasFaces(aimed) && !isStillDue(aimed) && next ? next : aimed;
    forMe.dataset.field = row.dataset.faces;
    forMe.disabled = hasFaces(row);
  }
  const { throws } = $("play").dataset;
  if (throws && next && slotRows().some(hasFaces)) $("play").lastChild.textContent = throws;
}

// `face` is empty for the key that takes the last one back.
function addFace(face) {
  for (const each of slotRows()) blankOfSlots(each).value ||= each.dataset.fell; // so that none is thrown anew
  let row = aimedRow();
  if (!face && !facesIn(row).length) row = slotRows()[Math.max(0, slotRows().indexOf(row) - 1)];
  const count = sidesIn(row).length;
  let faces = facesIn(row);
  if (!face) faces.pop();
  else if (aimedDie.place !== null) faces[aimedDie.place] = face;
  else faces = faces.length < count ? [...faces, face] : [face];
  blankOfSlots(row).value = faces.join(" ");
  aimedDie = { field: row.dataset.faces, place: null };
  const isFull = !!face && faces.length === count;
  const isSent = isFull && (faces[0] === row.dataset.again || !slotRows().some(isStillDue));
  if (isFull && !isSent) aimedDie.field = slotRows().find(isStillDue).dataset.faces;
  keepWhatIsTyped();
  if (isSent) choose(row.dataset.faces, faces.join(" "), faces.join(" "));
}

TAPS.slot = (place, button) => {
  const row = button.parentElement;
  aimedDie = { field: row.dataset.faces, place: place < facesIn(row).length ? Number(place) : null };
  drawFaces();
};
