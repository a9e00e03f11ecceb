// Moving a turn in a fight's order: by dragging it, or with the arrow keys on its grip. Either is one line.
const DRAG_FROM = 5, SCROLL_EDGE = 36, SCROLL_STEP = 9; // px
let turnDrag = null;
let gripToFocus = ""; // the id of a turn that was moved by keyboard

const turnsInOrder = () => [...($("order")?.children ?? [])];

// `place` is where that turn is to be, from 0.
function moveTurn(turn, place) {
  const turns = turnsInOrder();
  if (place < 0 || place >= turns.length || turns[place] === turn || courier.isBlocked) return false;
  const before = turns.filter((other) => other !== turn)[place - 1];
  const where = before ? { after: [before.dataset.turn] } : { first: ["first"] };
  const draft = { command: "fight", values: { way: ["move"], turn: [turn.dataset.turn], ...where } };
  tap({ draft }, turn.querySelector(".grip").getAttribute("aria-label"));
  return true;
}

$("tab").addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const turn = event.target.closest("#order .grip")?.closest("li");
  if (!step || !turn) return;
  event.preventDefault();
  if (moveTurn(turn, turnsInOrder().indexOf(turn) + step)) gripToFocus = turn.id;
});

// Put each turn back where the server drew it.
function settleTheOrder() {
  $("order")?.classList.remove("sorting");
  for (const turn of turnsInOrder()) {
    turn.classList.remove("dragged");
    turn.style.transform = "";
  }
}

addEventListener("answered", () => {
  if (!turnDrag) settleTheOrder();
  const id = gripToFocus;
  gripToFocus = "";
  if (id) setTimeout(() => $(id)?.querySelector(".grip").focus());
});

// A finger drags by the grip, so that the rest of a row still scrolls. A mouse may take any bare part of it.
$("tab").addEventListener("pointerdown", (event) => {
  const turn = event.target.closest("#order > li");
  const isOnTheGrip = event.target.closest(".grip");
  const isOnABarePart = event.pointerType === "mouse" && !event.target.closest("button, .menu");
  if (!turn || event.button !== 0 || isInThePast() || courier.isBlocked || !(isOnTheGrip || isOnABarePart)) return;
  const turns = turnsInOrder();
  turnDrag = {
    turn, turns, place: turns.indexOf(turn), boxes: turns.map((each) => each.getBoundingClientRect()),
    pointer: event.pointerId, startY: event.clientY, y: event.clientY, startScroll: $("tab").scrollTop, hasMoved: false,
  };
});

// Draw the dragged turn under the pointer, and have those that it has passed make way.
function followThePointer() {
  const { turn, turns, boxes, startY, y, startScroll } = turnDrag;
  const from = turns.indexOf(turn), own = boxes[from];
  const wanted = y - startY + $("tab").scrollTop - startScroll;
  const shift = Math.max(boxes[0].top - own.top, Math.min(wanted, boxes.at(-1).bottom - own.bottom));
  turnDrag.place = from;
  turns.forEach((other, place) => {
    const middle = (boxes[place].top + boxes[place].bottom) / 2;
    let makesWay = 0;
    if (place < from && own.top + shift < middle) makesWay = 1;
    if (place > from && own.bottom + shift > middle) makesWay = -1;
    turnDrag.place -= makesWay;
    other.style.transform = `translateY(${other === turn ? shift : makesWay * (own.height + 4)}px)`;
  });
}

// While the pointer is held near the top or the bottom of the tab, the order scrolls.
function scrollUnderThePointer() {
  if (!turnDrag) return;
  const { y, startY } = turnDrag;
  const top = $("tab").querySelector(".fight-head")?.getBoundingClientRect().bottom ?? 0;
  if (y < top + SCROLL_EDGE && y < startY) $("tab").scrollTop -= SCROLL_STEP;
  if (y > $("tab").getBoundingClientRect().bottom - SCROLL_EDGE && y > startY) $("tab").scrollTop += SCROLL_STEP;
  followThePointer();
  requestAnimationFrame(scrollUnderThePointer);
}

addEventListener("pointermove", (event) => {
  if (event.pointerId !== turnDrag?.pointer) return;
  turnDrag.y = event.clientY;
  if (turnDrag.hasMoved || Math.abs(turnDrag.y - turnDrag.startY) < DRAG_FROM) return;
  turnDrag.hasMoved = true;
  $("order").classList.add("sorting");
  turnDrag.turn.classList.add("dragged");
  scrollUnderThePointer();
});

function giveUpTheDrag() {
  turnDrag = null;
  settleTheOrder();
}

// The turn stays where it was dropped until the answer redraws the order.
addEventListener("pointerup", (event) => {
  if (event.pointerId !== turnDrag?.pointer) return;
  if (!turnDrag.hasMoved) return giveUpTheDrag();
  followThePointer();
  const { turn, place } = turnDrag;
  turnDrag = null;
  if (!moveTurn(turn, place)) settleTheOrder();
});

addEventListener("pointercancel", () => turnDrag && giveUpTheDrag());
addEventListener("keydown", ({ key }) => key === "Escape" && turnDrag && giveUpTheDrag());
addEventListener("updated", () => turnDrag && giveUpTheDrag()); // the order may no longer be the one that was grabbed
