// Preparation: naming a cue, and filtering or lengthening a list in a pane.
function nameACue(event) {
  const form = event.target;
  if (form.id !== "cue-name") return;
  event.preventDefault();
  event.stopPropagation();
  const name = $("cue-name-blank").value.trim();
  if (!name) return;
  const itsPane = `cue?${new URLSearchParams({ name })}`;
  if (!form.dataset.renaming) return openPane(`${itsPane}&new=1`);
  const draft = JSON.parse(form.dataset.renaming);
  draft.values.new_name = [name];
  if (!courier.isBlocked) tap({ draft, then: itsPane }, name);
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
TAPS.longer = redrawPrepPaneAs;
