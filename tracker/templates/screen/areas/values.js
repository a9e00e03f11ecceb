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

const [valueBlank, valueButton] = $("value-blank").content.children;

// An editor gets its blank and its usual values only while it is open, which keeps a sheet light.
function fillEditor(editor) {
  const row = editor.querySelector(".value-blank");
  if (row.contains(valueBlank)) return;
  row.append(valueBlank, valueButton);
  valueBlank.placeholder = row.dataset.number;
  const list = editor.querySelector(".value-options");
  if (list) drawUsualValues(list);
  placeMenu(editor);
  // The blank takes the caret, but for a finger that has options to tap: a keyboard would cover them.
  if (!(list && matchMedia("(pointer: coarse)").matches)) valueBlank.focus();
}

function drawUsualValues(list) {
  const { options, labels = options, present } = list.dataset;
  const buttons = options.split("|").map((value, place) => {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: labels.split("|")[place] });
    button.dataset.newValue = value;
    if (present.split("|").includes(value)) button.setAttribute("aria-pressed", "true");
    return button;
  });
  list.replaceChildren(...buttons);
}

pane.addEventListener("toggle", ({ target }) => {
  if (!target.matches(".value[open]")) return;
  valueBlank.remove();
  valueBlank.value = "";
  fillEditor(target);
}, true);

// A redraw empties the open editor. The blank comes back with what was being typed.
addEventListener("drawn", () => {
  const editor = pane.querySelector(".value[open]");
  if (editor) fillEditor(editor);
});
