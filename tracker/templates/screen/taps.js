// What each kind of button does, by its data- attribute. The other scripts add their own kinds.
const DOUBLE_TAP = 400, NEAR = 30; // ms, px

// What a tapped action is called while it waits: Hit (Itzili).
function nameOf(draft, button) {
  const label = button.getAttribute("aria-label") ?? button.textContent;
  const values = Object.values(draft.values ?? {}).flat().map((value) => value.replace("*", ""));
  return values.length ? `${label} (${values.join(", ")})` : label;
}

function tapADraft(data, button) {
  const draft = JSON.parse(data);
  tap({ draft, isAButton: true, wants_its_card: "card" in button.dataset, then: button.dataset.then }, nameOf(draft, button));
}

const TAPS = {
  draft: tapADraft,
  line: (text) => tap({ text }, text),
  reply: (text) => actOnTheQuestion({ text }),
  field: (field, { dataset, textContent }) => choose(field, dataset.value, textContent),
  play: () => actOnTheQuestion({ plays: true }),
  face: addFace,
  pair: addPair,
  option: takeOption,
  cancel,
  file: () => $("file").click(),
};

// The second tap of a double one is ignored, but on the pad, where two dice may well show the same face.
let lastTap = { timeStamp: -DOUBLE_TAP };
addEventListener("keydown", () => (lastTap = { timeStamp: -DOUBLE_TAP }), true);

function isASecondTap({ detail, timeStamp, clientX, clientY }, kind) {
  const isNear = Math.hypot(clientX - lastTap.clientX, clientY - lastTap.clientY) < NEAR;
  const isOnThePad = ["face", "step"].includes(kind) && lastTap.kind === kind && !lastTap.hasSent;
  return detail > 0 && isNear && timeStamp - lastTap.timeStamp < DOUBLE_TAP && !isOnThePad;
}

addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const kind = Object.keys(TAPS).find((name) => name in button.dataset);
  if (isASecondTap(event, kind)) {
    event.preventDefault();
    return event.stopPropagation();
  }
  const sendsSomething = button.matches(courier.buttons) && !button.closest("#typing");
  if (sendsSomething && isInThePast() && button.closest(".live")) return event.preventDefault();
  if (sendsSomething && courier.isBlocked) {
    if (!courier.isGone) missed = button.getAttribute("aria-label") ?? button.textContent;
    return event.preventDefault();
  }
  if (kind) TAPS[kind](button.dataset[kind], button);
  const { timeStamp, clientX, clientY } = event;
  lastTap = { timeStamp, clientX, clientY, kind, hasSent: !!kept.waiting };
}, true);

$("file").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  try {
    const { draft } = await call("upload", { name: file.name }, { method: "POST", body: file });
    while (courier.isBlocked) await pause(GLANCE);
    tap({ draft, then: "" }, file.name);
  } catch (error) {
    showText(error instanceof Trouble ? error.message : $("gone").dataset.usual);
  }
  target.value = "";
});
