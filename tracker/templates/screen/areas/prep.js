// Preparation: naming a cue, and filtering or lengthening a list in a pane.
function nameACue(event) {
  const form = event.target;
  if (form.id !== "cue-name") return;
  event.preventDefault();
  event.stopPropagation();
  const name = $("cue-name-blank").value.trim();
  if (!name) return;
  const itsPane = `cue?${new URLSearchParams({ name })}`;
  if (!form.dataset.renaming) {
    keepHalfWritten(pane.dataset.shows, undefined);
    return openPane(`${itsPane}&new=1`);
  }
  const draft = JSON.parse(form.dataset.renaming);
  draft.values.new_name = [name];
  if (!courier.isBlocked) tap({ draft, writtenIn: pane.dataset.shows, then: itsPane }, name);
}

// The pane is taken for the one that is open, so that it keeps its scroll and its focus.
function redrawPrepPaneAs(name) {
  keep({ pane: name });
  openPane(name);
}

pane.addEventListener("submit", nameACue, true);
pane.addEventListener("input", ({ target }) => {
  if (target.id !== "prep-filter") return;
  redrawPrepPaneAs(`${target.dataset.filters}&${new URLSearchParams({ holding: target.value })}`);
});
pane.addEventListener("input", ({ target }) => {
  if (target.id === "cue-name-blank") keepHalfWritten(pane.dataset.shows, target.value);
});
addEventListener("drawn", () => {
  const blank = $("cue-name-blank"), name = halfWritten(pane.dataset.shows);
  if (blank && name && blank.value !== name) blank.value = name;
});
TAPS.longer = redrawPrepPaneAs;
