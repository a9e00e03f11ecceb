// All round the log: the party, the tabs, and the panes that open over it. The server draws them.
const pane = $("pane");
const OFTEN = 1500; // ms

// Make an element hold that markup, but keep what the GM has unfolded or is typing.
function morph(element, markup) {
  const isTheGms = (name, node) =>
    (name === "open" && node.matches("details")) ||
    (name === "style" && node.matches(".menu > div")) ||
    (name === "value" && node.matches(":focus"));
  const isDrawnApart = (node) => node !== element && node.dataset?.piece;
  const callbacks = {
    beforeAttributeUpdated: (name, node) => !isTheGms(name, node),
    beforeNodeMorphed: (old, fresh) => !(isDrawnApart(old) && old.dataset.piece === fresh.dataset?.piece),
  };
  Idiomorph.morph(element, markup, { morphStyle: "innerHTML", callbacks });
}

// An area's script hears "drawn" whenever some part, piece or pane has changed.
function afterDrawing() {
  if (isInThePast()) {
    for (const button of document.querySelectorAll(".live :is([data-draft], [data-file])")) button.disabled = true;
  }
  tell("drawn");
}

function drawParts(parts) {
  for (const [id, markup] of Object.entries(parts)) morph($(id), markup);
  afterDrawing();
  drawPieces();
}

// A pane's markup; "" if there is no longer such a thing; or null if the server did not answer.
function fetchPane(name) {
  const query = Object.fromEntries(new URLSearchParams(kept.view));
  for (const own of new URLSearchParams(name.split("?")[1]).keys()) delete query[own];
  if (isInThePast()) query.depth = $("slider").value;
  return call(`pane/${name}`, query).catch((error) => (error instanceof Trouble ? "" : null));
}

// A piece is a part of a tab that is slow to draw, such as a forecast. It is asked for apart, so that no tap waits for it.
let piecesAsked = 0;
async function drawPieces() {
  const mine = ++piecesAsked;
  for (const piece of $("tab").querySelectorAll("[data-piece]")) {
    const markup = await fetchPane(piece.dataset.piece);
    if (mine !== piecesAsked) return;
    if (markup === null) continue;
    morph(piece, markup);
    afterDrawing();
  }
}

// `name` is such as "sheet?who=3". With none, the pane closes.
async function openPane(name) {
  const isNew = name !== kept.pane || pane.hidden;
  keep({ pane: name });
  const markup = name && (await fetchPane(name));
  if (name !== kept.pane || markup === null) return;
  const hadFocus = pane.contains(document.activeElement);
  pane.hidden = !markup;
  pane.dataset.shows = name; // `kept.pane` is ahead of this while a pane is on its way
  $("log").hidden = !!markup;
  document.body.classList.toggle("has-a-pane", !!markup);
  document.body.classList.toggle("has-the-recap", !!markup && name.split("?")[0] === "recap");
  if (isNew) {
    pane.innerHTML = markup;
    pane.scrollTop = 0;
    if (markup) (pane.querySelector("[autofocus]") ?? pane).focus();
    else if (hadFocus && !matchMedia("(pointer: coarse)").matches) box.focus();
  } else {
    morph(pane, markup);
  }
  afterDrawing();
}

// What is half written in a pane's form, by the pane's name. It is kept until a line that was sent
// with that name as its `writtenIn` is stored.
const halfWritten = (name) => kept.halfWritten?.[name];
const keepHalfWritten = (name, written) => keep({ halfWritten: { ...kept.halfWritten, [name]: written } });
addEventListener("answered", ({ detail: { sent, stored } }) => {
  if (sent.writtenIn && stored.length) keepHalfWritten(sent.writtenIn, undefined);
});

// A pane says when it is to be drawn again: data-follows for each change of the campaign, data-often for all the time.
const redrawPaneIf = (mark) => pane.querySelector(mark) && openPane(kept.pane);
setInterval(() => redrawPaneIf("[data-often]"), OFTEN);

function redrawTab() {
  if (isInThePast()) lookUp();
  else refresh({ anyway: 1 });
}

function openTab(name) {
  keep({ tab: name });
  for (const tab of $("tabs").children) tab.setAttribute("aria-pressed", tab.dataset.tab === name);
  $("tab").scrollTop = 0;
  redrawTab();
}

// `changes` is such as "days=7". An empty value, as in "to=", takes that one away.
function changeView(changes) {
  const view = new URLSearchParams(kept.view);
  for (const [key, value] of new URLSearchParams(changes)) {
    if (value) view.set(key, value);
    else view.delete(key);
  }
  keep({ view: view.toString() });
  redrawTab();
}

TAPS.pane = openPane;
TAPS.view = changeView;
TAPS.tab = (name) => {
  if (getComputedStyle($("tab")).display === "none") openPane(""); // on a tablet, the pane had its room
  openTab(name);
};

// A line that starts a fight turns to the Fight tab. Opening the page during one does not.
let hadAFight = null;
addEventListener("updated", ({ detail: update }) => {
  const hasJustStarted = update.has_a_fight && hadAFight === false;
  hadAFight = update.has_a_fight;
  if (hasJustStarted && kept.tab !== "fight") setTimeout(() => openTab("fight"));
});

addEventListener("updated", ({ detail: update }) => {
  if (isInThePast()) return;
  if (update.tab !== kept.tab || update.view !== kept.view) delete update.parts.tab; // the GM has turned to another since
  drawParts(update.parts);
  redrawPaneIf("[data-follows]");
});

addEventListener("answered", ({ detail: { sent, refused, question } }) => {
  if (sent.then !== undefined && !refused) openPane(question ? "" : sent.then);
  else redrawPaneIf("[data-often]");
});

pane.addEventListener("change", ({ target }) => target.dataset.paneOf && openPane(target.dataset.paneOf + target.value));
