// The keyboard. Any letter goes to the Line box or to the open card, so a shortcut has a modifier: Alt, or Control on a Mac,
// where Option types letters such as œ. No letter here opens a menu of Firefox's, in English or in French.
const IS_A_MAC = /Mac|iPhone|iPad/.test(navigator.userAgent);
const MODIFIER = IS_A_MAC ? "Ctrl" : "Alt";
const playing = (command) => `[data-draft*='"command": "${command}"']`;

// Each key presses the button that its selector finds, whose tooltip then names it.
// If there is none in view, it may have a `draft` to play.
const KEYS = {
  next: { letter: "X", selector: playing("next"), draft: { command: "next" } },
  roll: { letter: "J", selector: `#tools ${playing("roll")}` },
  note: { letter: "N", selector: `#tools ${playing("note")}` },
  scene: { letter: "G", selector: `#tools ${playing("scene")}` },
  undo: { letter: "Z", selector: `#top ${playing("undo")}` },
  redo: { letter: "Y", selector: `#top ${playing("redo")}` },
  secret: { letter: "I", selector: "#typing .switch" },
  line: { letter: "L", selector: "#line" },
  fight: { letter: "C", selector: '#tabs [data-tab="fight"]' },
  road: { letter: "R", selector: '#tabs [data-tab="road"]' },
  world: { letter: "U", selector: '#tabs [data-tab="world"]' },
  prep: { letter: "P", selector: '#tabs [data-tab="prep"]' },
};
const OTHER_KEYS = { finder: IS_A_MAC ? "⌘K" : "Ctrl+K", sheets: `${MODIFIER}+1…9`, hide: "F2" };
const keyOf = (name) => OTHER_KEYS[name] ?? `${MODIFIER}+${KEYS[name].letter}`;

// The names in the party's column, in their order: 1 is the first.
const sheetButtons = () => [...$("party").querySelectorAll('h3 [data-pane^="sheet?"]')].slice(0, 9);

function nameTheKey(element, key) {
  const tooltip = element.title || element.textContent.trim() || element.placeholder;
  if (!tooltip.endsWith(`(${key})`)) element.title = `${tooltip} (${key})`;
  element.setAttribute("aria-keyshortcuts", key.replace("Ctrl", "Control").replace("⌘", "Meta+"));
}

addEventListener("drawn", () => {
  for (const [name, { selector }] of Object.entries(KEYS)) {
    for (const element of document.querySelectorAll(selector)) {
      if (!element.closest("#finder")) nameTheKey(element, keyOf(name));
    }
  }
  sheetButtons().forEach((button, place) => nameTheKey(button, `${MODIFIER}+${place + 1}`));
  nameTheKey($("tools").querySelector('[data-pane="finder"]'), keyOf("finder"));
  for (const blank of document.querySelectorAll("[data-key-of]")) blank.textContent = keyOf(blank.dataset.keyOf);
});

function pressByKey({ selector, draft }) {
  const target = [...document.querySelectorAll(selector)].find((element) => !element.closest("#finder"));
  if (target === box) box.focus();
  else if (target?.control) target.control.click(); // a click on its label would take the focus
  else if (target) target.click();
  else if (draft && !isInThePast() && !courier.isBlocked) tap({ draft }, draft.command);
}

// A letter is the one on the key, whatever the layout. A digit goes by its place, since AZERTY needs Shift for it.
function shortcutOf(event) {
  const { ctrlKey, altKey, metaKey, code } = event;
  const key = event.key.toUpperCase();
  const isLatin = /^[ -~]$/.test(key);
  const letter = isLatin ? key : /^Key(.)$/.exec(code)?.[1];
  if (letter === "K" && (ctrlKey || metaKey) && !altKey && !event.shiftKey) {
    return () => (isFinderOpen() ? closeFinder() : openFinder("finder", true));
  }
  const hasTheModifier = !metaKey && (IS_A_MAC ? ctrlKey && !altKey : altKey && !ctrlKey);
  if (!hasTheModifier) return null;
  const digit = /^Digit([1-9])$/.exec(code)?.[1];
  const known = event.shiftKey ? null : Object.values(KEYS).find((each) => each.letter === letter);
  if (!digit && !known) return null;
  return () => {
    closeFinder();
    if (openMenu()) closeMenu();
    if (digit) sheetButtons()[digit - 1]?.click();
    else pressByKey(known);
  };
}

function stepBack() {
  if (isFinderOpen()) closeFinder();
  else if (openMenu()) closeMenu();
  else if (kept.asked || (box.value && box.value === kept.refused)) cancel();
  else if (!$("answer").hidden) show("");
  else if (isInThePast()) lookBack(false);
  else openPane("");
}

// These are heard before anything that has the focus. A key that is held down counts once.
function hearShortcut(event) {
  if (!event.key) return; // a browser that fills in a blank sends such events
  const isHidden = !$("curtain").hidden;
  const act = event.key === "F2" ? () => hide(!isHidden) : !isHidden && shortcutOf(event);
  if (!act) return;
  event.preventDefault();
  if (!event.repeat) act();
}
addEventListener("keydown", hearShortcut, true);

addEventListener("keydown", (event) => {
  if (!$("curtain").hidden || event.defaultPrevented) return;
  const isInABlank = event.target.matches("input:not([type=checkbox], [type=range]), select, textarea, [contenteditable]");
  const isALetter = /^\S$/u.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey);
  if (event.key === "Escape") stepBack();
  else if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) event.preventDefault();
  else if (isALetter && !isInABlank) (isFinderOpen() ? finderWords : blankFor(event.key)).focus();
  else if (isALetter && event.target.matches("#card textarea") && !event.target.value) blankFor(event.key, event.target).focus();
});

// Where a key goes. While a card asks for a number or for dice, a digit begins the reply in the Line box.
function blankFor(key, text = emptyTextBlank()) {
  const wantsANumber = $("asking").querySelector(".is-next .card-short, .card-slots.is-next");
  const beginsANumber = /[-+\d]/.test(key) && wantsANumber && text !== tappedBlank;
  return text && !beginsANumber ? text : box;
}

let tappedBlank = null; // the GM has put the caret there, so it takes digits too
addEventListener("pointerdown", ({ target }) => (tappedBlank = target));

// After a click in a frame, such as the recap, the keys go to that frame.
document.addEventListener("load", ({ target }) => {
  if (!target.matches("iframe")) return;
  target.contentWindow.addEventListener("keydown", (event) => {
    hearShortcut(event);
    if (event.key === "Escape" && $("curtain").hidden) stepBack();
  }, true);
}, true);
