// The finder: a box over the page, whose results the server draws as the GM types.
const finderWords = $("finder-words");
const FINDER_PAUSE = 200; // ms without typing, after which the log is searched too
const finding = { asked: 0, arrival: null, cameFrom: null };
const isFinderOpen = () => !$("finder").hidden;
const finderChoices = () => [...$("finder-list").querySelectorAll(".finder-row:enabled, .finder-section, .finder-more")];
const finderChoice = () => $("finder-list").querySelector(".finder-current");

function chooseInFinder(choice) {
  finderChoice()?.classList.remove("finder-current");
  choice?.classList.add("finder-current");
  choice?.scrollIntoView({ block: "nearest" });
  $("finder-chosen").textContent = choice?.textContent ?? "";
}

// `name` is a pane's, such as "finder?section=gear".
async function drawFinder(name) {
  const mine = ++finding.asked;
  const markup = await fetchPane(name);
  if (mine !== finding.asked) return;
  const hadFocus = $("finder-list").contains(document.activeElement);
  $("finder-found").innerHTML = markup ?? asText($("gone").dataset.usual);
  $("finder-entries").replaceChildren();
  $("finder-list").scrollTop = 0;
  afterDrawing();
  if (hadFocus) finderChoices()[0]?.focus();
  else if (finderWords.value.trim()) chooseInFinder(finderChoices()[0]);
  if (finderWords.value.trim()) drawFinderEntries(mine);
}

async function drawFinderEntries(mine) {
  await pause(FINDER_PAUSE);
  if (mine !== finding.asked || isInThePast()) return;
  const markup = await fetchPane(`finder_entries?${new URLSearchParams({ q: finderWords.value })}`);
  if (mine !== finding.asked) return;
  $("finder-entries").innerHTML = markup ?? "";
  if (!finderChoice()) chooseInFinder(finderChoices()[0]);
}

// On a touch screen, the box waits for a tap: a keyboard would cover the sections.
function openFinder(name = "finder", isByKey = false) {
  if (!isFinderOpen()) {
    finding.cameFrom = document.activeElement;
    $("finder-found").replaceChildren();
    $("finder-entries").replaceChildren();
    $("finder").hidden = false;
    const isByTouch = !isByKey && matchMedia("(pointer: coarse)").matches;
    (isByTouch ? $("finder-close") : finderWords).focus();
  }
  finderWords.value = new URLSearchParams(name.split("?")[1]).get("q") ?? "";
  finding.arrival = drawFinder(name);
}

function closeFinder() {
  if (!isFinderOpen()) return;
  finding.asked += 1;
  const hadFocus = $("finder").contains(document.activeElement);
  $("finder").hidden = true;
  if (hadFocus) finding.cameFrom?.focus();
}

const isTheFinder = (name) => name.split("?")[0] === "finder";
TAPS.pane = (name) => (isTheFinder(name) ? openFinder(name) : openPane(name));

finderWords.addEventListener("input", () => {
  finding.arrival = drawFinder(`finder?${new URLSearchParams({ q: finderWords.value })}`);
});

// It closes once it has been of use, and at a tap beside it.
$("finder").addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const leadsOut = button && !isTheFinder(button.dataset.pane ?? "") && !event.defaultPrevented;
  if (leadsOut || event.target === $("finder")) closeFinder();
});

function moveInFinder(step) {
  const choices = finderChoices();
  const from = choices.indexOf(finderChoice() ?? document.activeElement);
  finderWords.focus();
  if (from < 0) chooseInFinder(step > 0 ? choices[0] : choices.at(-1));
  else chooseInFinder(choices.at((from + step) % choices.length));
}

function keepTabInFinder(event) {
  const last = [$("finder-close"), ...$("finder-list").querySelectorAll("button:enabled")].at(-1);
  const [edge, otherEdge] = event.shiftKey ? [finderWords, last] : [last, finderWords];
  if (event.target !== edge) return;
  event.preventDefault();
  otherEdge.focus();
}

$("finder").addEventListener("keydown", async (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing) return;
  if (step) {
    event.preventDefault();
    moveInFinder(step);
  } else if (event.key === "Tab") {
    keepTabInFinder(event);
  } else if (event.key === "Enter" && event.target === finderWords && !event.repeat) {
    event.preventDefault();
    await finding.arrival; // the results in view may be those of fewer letters
    if (isFinderOpen()) finderChoice()?.click();
  }
});
