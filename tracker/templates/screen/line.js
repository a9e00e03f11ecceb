// The Line box: a line, or the reply to the question above it.
const box = $("line");
const earlier = JSON.parse(document.body.dataset.history);
let recalled = earlier.length, suggesting = 0, begun = 0;
// Enter, while a line is on its way, leaves this mark in the box. What is before it goes next, unless
// that line is refused or the server goes: then it stays in the box, for the GM to send.
const ENTER = "⏎";
// A line that waits is secret if it begins with this word, whatever the switch says by then.
const SECRET = /^secret(\s+|$)/i;
// What can only have been typed as a reply. Any other line that waits stops at a question.
const PLAIN_REPLY = /^([-+\d\s]*|y|yes|o|oui|ok|n|no|non)$/i;
const asSecret = (line) => (SECRET.test(line) ? line : `secret ${line}`);
const firstInBox = () => box.value.split(ENTER)[0].trim();
const lastInBox = () => box.value.split(ENTER).at(-1).trimStart();
const linesThatWait = () => box.value.split(ENTER).slice(1).join(ENTER).trimStart();
const hasRoomForAReply = () => box.value.trimStart().startsWith(ENTER);
let goesOn = false;
let missed = ""; // a button that was tapped while a line was on its way

function write(before, after = "") {
  box.value = before + after;
  box.setSelectionRange(before.length, before.length);
  box.scrollLeft = after ? 0 : box.scrollWidth;
  keep({ text: box.value });
  suggest([]);
}

function show(markup, isRefusal) {
  $("shown").innerHTML = markup;
  $("answer").hidden = !markup;
  $("answer").className = isRefusal ? "refusal" : "";
  $("shown").scrollTop = 0;
}

const asText = (text) => Object.assign(document.createElement("p"), { textContent: text }).outerHTML;
const showText = (text) => show(asText(text), true);

// A half-typed line waits during a tap, with its question and its secrecy, and comes back by itself.
// A card that was begun is set aside: see card_aside.js.
function tap(sent, name) {
  const { asked } = kept, is_secret = $("secret").checked;
  const isHalfTyped = !!box.value && box.value !== kept.refused;
  if (isHalfTyped) keep({ aside: [...kept.aside, { text: box.value, asked, is_secret }] });
  const is_set_aside = !isHalfTyped && setTheCardAside();
  const left = asked && !isHalfTyped ? asked.question : null;
  ask(null);
  write("");
  send({ is_secret, left, is_set_aside, under: underTheBanner(), ...sent }, name);
}

function takeUpAgain() {
  const begunEarlier = kept.aside.at(-1);
  if (!begunEarlier) return write("");
  keep({ aside: kept.aside.slice(0, -1) });
  ask(begunEarlier.asked);
  $("asking").querySelector("[data-resumed]")?.removeAttribute("hidden");
  write(begunEarlier.text);
  setSecret(begunEarlier.is_secret);
  bringTheCardUpToDate();
}

function cancel() {
  if (kept.waiting) return; // its reply is already on its way
  ask(null);
  show("");
  setSecret(false);
  if (linesThatWait()) write(linesThatWait());
  else takeUpAgain();
}

function submit(goesOnByItself = false) {
  if (courier.isBlocked) return holdInTheBox();
  const question = kept.asked?.question, rest = linesThatWait();
  if (question && hasRoomForAReply() && box.selectionStart > box.value.indexOf(ENTER) && lastInBox()) {
    markAsWaiting(); // the GM has ended a line that they were typing when the question came
    return write("", box.value);
  }
  const has_waited = goesOnByItself || (!question && box.value.includes(ENTER));
  const text = has_waited ? firstInBox().replace(SECRET, "") : firstInBox();
  const is_secret = has_waited ? SECRET.test(firstInBox()) : $("secret").checked;
  if (!text && question?.kind === "yes_or_no") {
    goesOn = false;
    return $("asking").querySelector("[data-reply]").focus();
  }
  const wouldThrow = !text && kept.asked?.isTapped && $("play")?.matches("[data-throws]");
  if (wouldThrow) return $("play").focus(); // only the button that says so throws for a GM who taps
  const isAnotherLine = !!text && !!kept.asked?.typed && !question.field; // the card has nothing left to ask
  if (isAnotherLine) {
    write("");
    tap({ text, is_secret, is_typed: true }, text);
  } else if (question) actOnTheQuestion({ text, is_secret, has_waited, is_typed: true }, `${question.line} · ${text}`);
  else if (text) send({ text, is_secret, has_waited, is_typed: true, under: underTheBanner() }, text);
  goesOn = rest.includes(ENTER) && (!question || PLAIN_REPLY.test(text));
  write(rest);
}

// The switch is for one line, so it goes off once that line has been marked.
function markAsWaiting() {
  const last = lastInBox(), others = box.value.slice(0, box.value.length - last.length);
  write(`${others}${$("secret").checked ? asSecret(last) : last} ${ENTER} `);
  setSecret(false);
}

function holdInTheBox() {
  if (lastInBox() || kept.waiting) markAsWaiting();
  goesOn = !courier.isGone;
  if (courier.isGone) showText(box.dataset.unsent);
}

// Lines that wait stop at a question, behind room for its reply, unless the first is plainly that reply.
function makeRoomForAReply() {
  if (!box.value.includes(ENTER) || (goesOn && PLAIN_REPLY.test(firstInBox().replace(SECRET, "")))) return;
  goesOn = false;
  if (lastInBox()) write(` ${ENTER} ${box.value}`); // the GM is in the middle of a line
  else write("", ` ${ENTER} ${box.value}`);
}

// The first blank for words that is in view and still empty, on a card that a tap has opened.
function emptyTextBlank() {
  if (!kept.asked?.isTapped) return null;
  const blanks = $("asking").querySelectorAll("#card :is(textarea, .card-words)[name]");
  return [...blanks].find((blank) => !blank.value && blank.offsetParent) ?? null;
}

// A GM who types goes on in the box. After a tap, a blank that wants words takes the focus.
// On a tablet that raises the keyboard, so there it is only for a name, or a blank that no chip can fill.
function focusAfter(sent) {
  const row = $("asking").querySelector(".card-row.is-wrong, .card-row.is-next");
  const blank = row?.querySelector("[name]"), hasChips = !!row?.querySelector("[data-field], [data-pair]");
  const isForAName = !!blank?.matches(".card-words[name=name]");
  const wantsTyping = !hasChips || isForAName || (!isTouched() && !blank?.matches(".card-short:not([aria-invalid])"));
  const isInTheCard = $("asking").contains(document.activeElement);
  const goesByKeys = isInTheCard && document.activeElement.matches(":focus-visible");
  if (sent.is_typed) box.focus();
  else if (blank && (wantsTyping || sent.goes_on)) blank.focus();
  else if (isTouched() || goesByKeys) return;
  else if (emptyTextBlank()) emptyTextBlank().focus({ preventScroll: true });
  else if (!isInTheCard) box.focus();
}

// What comes with a question that is no card is shown inside it. A preview can go back to its card.
// A card `isBegun` if the GM has typed a value for it, and `isTapped` unless they came to it by typing.
function askedBy(said, sent) {
  const goesOnFrom = sent.question && !said.sets_aside ? kept.asked : null;
  const isRefused = Object.keys(said.question.mistakes).length > 0;
  const isBegun = goesOnFrom ? isWorthKeeping(goesOnFrom) || !!sent.text : !!sent.draft && (!!sent.text || (isRefused && !sent.isAButton));
  const isTapped = goesOnFrom ? goesOnFrom.isTapped : !sent.is_typed;
  const asked = { question: said.question, markup: said.asking, isBegun, isTapped };
  if (said.question.kind === "field") return asked;
  return { ...asked, shows: said.shown, before: $("card") ? kept.asked : null };
}

addEventListener("answered", ({ detail: { sent, stored, ...said } }) => {
  hearOfABanner(said);
  const asked = said.question ? askedBy(said, sent) : null;
  if (said.sets_aside) setTheCardAside();
  if (asked?.shows) said.shown = "";
  if (!goesOn && hasRoomForAReply()) write(linesThatWait());
  const ahead = box.value, typed = sent.has_waited && sent.is_secret ? asSecret(sent.text) : sent.text;
  earlier.push(...stored);
  if (sent.is_typed && sent.text && !stored.length && !sent.text.includes("/webhooks/")) earlier.push(typed);
  recalled = earlier.length;
  if (said.is_written && sent.is_secret && !sent.has_waited && !ahead && !said.question) setSecret(false);
  const passedOver = said.refused && ahead ? asText(`> ${said.line || sent.text}`) : "";
  const notTaken = missed ? asText(`${box.dataset.missed} ${missed}`) : "";
  show(notTaken + passedOver + (said.trouble ? asText(said.trouble) : said.shown), said.refused || missed);
  missed = "";
  const keepsItsCard = said.refused && !!sent.question && !sent.is_typed && !asked;
  if (!said.trouble && !keepsItsCard) ask(asked);
  if (said.question) {
    makeRoomForAReply();
    focusAfter(sent);
  } else if (said.refused && sent.is_typed && !ahead) {
    keep({ refused: typed });
    write(typed);
  } else if (sent.is_set_aside && !stored.length && !said.banner) {
    resumeTheCard(cardsAside().length - 1); // the tap only looked, or was refused
  } else if (!ahead && !said.trouble && !keepsItsCard) {
    takeUpAgain();
  }
  if (goesOn && !said.refused && ahead.includes(ENTER)) submit(true);
});

function setSecret(isOn) {
  keep({ secret: ($("secret").checked = isOn) });
  drawSecrecy();
}

function suggest(options) {
  suggesting += 1;
  $("suggestions").replaceChildren(
    ...options.map((option) => {
      const button = Object.assign(document.createElement("button"), { type: "button", textContent: option, tabIndex: -1 });
      button.dataset.option = option;
      return button;
    }),
  );
}

async function complete() {
  const mine = ++suggesting, text = box.value.slice(0, box.selectionStart);
  if (kept.waiting || (kept.asked && kept.asked.question.kind !== "line")) return [];
  const found = await call("completions", { text }).catch(() => ({ options: [] }));
  if (mine !== suggesting) return [];
  begun = found.begun;
  const options = begun ? found.options.filter((option) => option !== text.slice(-begun)) : [];
  suggest(options);
  return options;
}

function takeOption(option) {
  const caret = box.selectionStart;
  write(`${box.value.slice(0, caret - begun)}${option} `, box.value.slice(caret));
  box.focus();
}

box.addEventListener("input", () => {
  keep({ text: box.value });
  complete();
});

// Tab completes a word that has been begun. Otherwise it leaves the box, as anywhere else.
box.addEventListener("keydown", async (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (step && !kept.asked) {
    event.preventDefault();
    if (recalled === earlier.length) keep({ unrecalled: box.value });
    recalled = Math.max(0, Math.min(earlier.length, recalled + step));
    write(earlier[recalled] ?? kept.unrecalled);
  } else if (event.key === "Tab" && !event.shiftKey && /\p{L}$/u.test(box.value.slice(0, box.selectionStart))) {
    event.preventDefault();
    const [first] = await complete();
    if (first) takeOption(first);
    else $("secret").focus();
  }
});

// The box holds one line, and would join several without a word.
box.addEventListener("paste", (event) => {
  const lines = event.clipboardData.getData("text").trim().split(/\s*[\r\n]\s*/);
  if (lines.length < 2) return;
  event.preventDefault();
  write(box.value.slice(0, box.selectionStart) + lines.join(" "), box.value.slice(box.selectionEnd));
  showText($("line").dataset.pasted);
});

$("typing").addEventListener("submit", (event) => (event.preventDefault(), submit()));
$("secret").addEventListener("change", ({ target }) => setSecret(target.checked));
$("read").addEventListener("click", () => show(""));
addEventListener("trouble", ({ detail }) => showText(detail));
