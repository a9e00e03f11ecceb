// The World tab's filter, and the form that adds a person, a place, a quest or a topic.
const WORLD_FILTER_PAUSE = 120; // ms
let worldFiltering = 0;

$("tab").addEventListener("input", ({ target }) => {
  if (target.id !== "world-filter") return;
  clearTimeout(worldFiltering);
  const view = new URLSearchParams({ world_filter: target.value, world_most: "" });
  worldFiltering = setTimeout(() => changeView(view.toString()), WORLD_FILTER_PAUSE);
});

// What is being written in the form is kept, so that it outlasts a redraw or a reload.
function keepNewSubject({ elements }) {
  const { kind, named, words, secret } = elements;
  keep({ newSubject: { kind: kind.value, named: named.value, words: words.value, secret: !!secret?.checked } });
}

function drawNewSubject() {
  if (!$("world-new")) return;
  const { kind, named, words, secret } = $("world-new").elements, written = kept.newSubject;
  if (written) {
    kind.value = written.kind;
    if (named.value !== written.named) named.value = written.named;
    if (words.value !== written.words) words.value = written.words;
    if (secret) secret.checked = written.secret;
  }
  words.required = kind.value === "topics"; // a topic is made by its first fact
}

const subjectNamed = (among, named) => `subject?${new URLSearchParams({ among, named })}`;

// The card of whatever has that name already. Only a quest may share a name with another kind.
async function subjectWithTheName(kind, name) {
  for (const among of kind === "quests" ? [kind] : ["people", "places", "topics"]) {
    if (await fetchPane(subjectNamed(among, name))) return subjectNamed(among, name);
  }
  return "";
}

async function addNewSubject(form) {
  const { kind, named, words, secret } = form.elements;
  const name = asOneLine(named.value), text = asOneLine(words.value);
  const adding = JSON.parse(form.querySelector("[name=kind]:checked").dataset.adds);
  const taken = await subjectWithTheName(kind.value, name);
  $("world-taken").hidden = !taken;
  $("world-taken").querySelector("button").dataset.pane = taken;
  if (taken || courier.isBlocked) return;
  const values = { ...adding.draft.values, name: [name], [adding.words]: text ? [text] : [] };
  const draft = { ...adding.draft, values, secret: !!secret?.checked };
  tap({ draft, newSubject: subjectNamed(kind.value, name) }, name);
}

pane.addEventListener("input", ({ target }) => {
  if (!target.closest("#world-new")) return;
  $("world-taken").hidden = true;
  keepNewSubject(target.form);
  drawNewSubject();
});

pane.addEventListener("submit", (event) => {
  if (event.target.id !== "world-new") return;
  event.preventDefault();
  event.stopPropagation(); // other panes have forms of their own
  addNewSubject(event.target);
}, true);

addEventListener("answered", ({ detail: { sent, stored } }) => {
  if (!sent.newSubject || !stored.length) return;
  keep({ newSubject: null });
  openPane(sent.newSubject);
});

addEventListener("drawn", drawNewSubject);
