// Changing a value where it stands: see values.html. Its editor is a menu, which holds the draft that writes it.

// `given` is a tapped option. If it is empty, what is in the blank is taken.
function writeNewValue(given, control) {
  const editor = control.closest(".value");
  const blank = editor.querySelector("input");
  if (courier.isBlocked || isInThePast()) return;
  if (!given && !blank.reportValidity()) return;
  const value = given || blank.value.trim().replace("−", "-");
  const draft = JSON.parse(editor.dataset.writes);
  const field = editor.dataset.into;
  draft.values[field] = [...(draft.values[field] ?? []), value];
  const isAsBefore = control.matches("[aria-pressed]") || value === blank.placeholder;
  blank.value = "";
  editor.open = false;
  editor.firstElementChild.focus();
  if (!isAsBefore) tap({ draft }, `${editor.dataset.label} ${value}`);
}

TAPS.newValue = writeNewValue;

pane.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(".value input")) return;
  event.preventDefault();
  writeNewValue("", event.target);
});

// The usual values get their buttons only while the editor is open, which keeps a sheet light.
function drawUsualValues(editor) {
  const list = editor?.querySelector(".value-options:empty");
  if (!list) return;
  const { options, labels = options, present } = list.dataset;
  options.split("|").forEach((value, place) => {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: labels.split("|")[place] });
    button.dataset.newValue = value;
    if (present.split("|").includes(value)) button.setAttribute("aria-pressed", "true");
    list.append(button);
  });
  placeMenu(editor);
}

addEventListener("drawn", () => drawUsualValues(pane.querySelector(".value[open]")));

// The blank takes the caret, but for a finger that has options to tap: a keyboard would cover them.
pane.addEventListener("toggle", ({ target }) => {
  if (!target.matches(".value[open]")) return;
  drawUsualValues(target);
  const blank = target.querySelector("input");
  const hasOptions = target.querySelector(".value-options") !== null;
  blank.value = "";
  if (!(hasOptions && matchMedia("(pointer: coarse)").matches)) blank.focus();
}, true);
