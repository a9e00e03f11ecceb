// A subject's card: its name and its facts are changed where they stand.
// What is being written is kept by its form's id, so that it outlasts a redraw or a reload.
const subjectWriting = () => kept.subjectWriting ?? {};

// Words as a line holds them: on one line, and with nothing invisible. The server accepts no others.
function asOneLine(words) {
  const invisible = /[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;
  return words.replace(/[\t\n\v\f\r\x85\u2028\u2029]+/g, " ").replace(invisible, "").normalize("NFC").trim();
}

function drawSubjectBlank(form) {
  const blank = form.querySelector("textarea");
  const words = subjectWriting()[form.id] ?? form.dataset.saved;
  if (blank.value !== words) blank.value = words;
  blank.parentElement.dataset.words = words || blank.placeholder;
  form.classList.toggle("is-written", words !== form.dataset.saved);
}

// With no words, the blank goes back to what is saved.
function keepSubjectWords(id, words) {
  const writing = { ...subjectWriting(), [id]: words };
  if (words === undefined || words === $(id)?.dataset.saved) delete writing[id];
  keep({ subjectWriting: writing });
  if ($(id)) drawSubjectBlank($(id));
}

function saveSubjectBlank(form) {
  const blank = form.querySelector("textarea"), words = asOneLine(blank.value);
  if (!words || words === form.dataset.saved) return keepSubjectWords(form.id);
  const draft = JSON.parse(form.dataset.writes);
  draft.values[blank.name] = [words];
  const sent = { draft, subjectBlank: form.id };
  if ("inSecret" in form.dataset) sent.is_secret = false; // these words are secret already, whatever the switch says
  tap(sent, words);
}

pane.addEventListener("input", ({ target }) => {
  if (target.closest(".subject-blank")) keepSubjectWords(target.form.id, target.value);
});

pane.addEventListener("keydown", (event) => {
  const form = event.target.matches(".subject-blank textarea") && event.target.form;
  if (!form || event.isComposing) return;
  if (event.key === "Enter") {
    event.preventDefault();
    form.querySelector("button").click();
  } else if (event.key === "Escape" && form.matches(".is-written")) {
    event.stopPropagation();
    keepSubjectWords(form.id);
  }
});

pane.addEventListener("submit", (event) => {
  if (!event.target.matches(".subject-blank")) return;
  event.preventDefault();
  event.stopPropagation(); // other panes have forms of their own
  saveSubjectBlank(event.target);
}, true);

// Words that were refused stay in their blank, to be mended.
addEventListener("answered", ({ detail: { sent, stored } }) => {
  if (sent.subjectBlank && stored.length) keepSubjectWords(sent.subjectBlank);
});

addEventListener("drawn", () => {
  pane.querySelectorAll(".subject-blank").forEach(drawSubjectBlank);
  // A card that was opened by its name is then followed by its id, since the name may change.
  const head = pane.querySelector("[data-subject]");
  if (head && kept.pane.startsWith("subject?among=")) keep({ pane: `subject?id=${head.dataset.subject}` });
});

TAPS.unwrite = (_, button) => keepSubjectWords(button.form.id);
// The same card with longer lists. It stays where it is scrolled.
TAPS.longer = (name) => {
  keep({ pane: name });
  openPane(name);
};
