// The log: the latest entries, older ones as the GM scrolls back, a search, and the past.
const log = $("log");
let isLoading = false, isAtStart = false, lookedUp = 0;
const isInThePast = () => !$("past").hidden;
const isLive = () => !isInThePast() && !$("search").value.trim();

function newEntries(markup) {
  const parsed = document.createElement("template");
  parsed.innerHTML = markup;
  return [...parsed.content.children].filter((entry) => !$(entry.id));
}

function drawLog(markup) {
  log.replaceChildren();
  log.append(...newEntries(markup));
  log.classList.toggle("searched", !!$("search").value.trim());
  log.scrollTop = log.scrollHeight;
  isAtStart = false;
}

addEventListener("updated", ({ detail: update }) => {
  if (isInThePast()) return;
  if (!isLive()) lookUp();
  else if (update.anew) drawLog(update.entries);
  else addEntries(newEntries(update.entries));
});

// The buttons of the entries before them go, but for those that the server says still apply.
function addEntries(entries) {
  if (!entries.length) return;
  for (const offers of document.querySelectorAll("#log .log-offers.passing, #shown .log-offers")) offers.remove();
  for (const offers of log.querySelectorAll(".entry:not(.flagged) .log-offers.lasting")) checkOffers(offers);
  for (const entry of entries) {
    entry.classList.add("fresh");
    entry.addEventListener("animationend", () => entry.classList.remove("fresh"));
  }
  log.append(...entries);
}

async function checkOffers(offers) {
  const markup = await fetchPane(`still_offered?entry=${offers.closest(".entry").dataset.depth}`);
  if (markup?.trim()) morph(offers, markup);
  else offers.remove();
}

function showTypedLines(isOn) {
  const showsThem = !!remembered("localStorage", "typed-lines", isOn);
  log.classList.toggle("shows-typed", showsThem);
  $("show-typed").setAttribute("aria-pressed", showsThem);
}
showTypedLines();
$("show-typed").addEventListener("click", () => showTypedLines(!log.classList.contains("shows-typed")));

addEventListener("answered", ({ detail: { sent, is_played } }) => {
  $("shown").classList.toggle("after-typing", !!sent.is_typed); // only then does a hint say what to type
  if (is_played) isAtEnd = true;
  if (is_played && !isLive()) lookBack(false);
});

// The log keeps to its end, unless the GM has scrolled back.
let isAtEnd = true;
const keepToTheEnd = () => isAtEnd && (log.scrollTop = log.scrollHeight);
new ResizeObserver(keepToTheEnd).observe(log);
new MutationObserver(keepToTheEnd).observe(log, { childList: true, subtree: true, attributes: true });
log.addEventListener("scroll", async () => {
  isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  const first = log.firstElementChild;
  if (log.scrollTop > 600 || isLoading || isAtStart || !first) return;
  isLoading = true;
  const words = isInThePast() ? "" : $("search").value;
  const markup = await call("log", { before: first.dataset.depth, words, skipping: log.children.length }).catch(() => null);
  if (markup !== null && first === log.firstElementChild) {
    const older = newEntries(markup), fromEnd = log.scrollHeight - log.scrollTop;
    log.prepend(...older);
    log.scrollTop = log.scrollHeight - fromEnd;
    isAtStart = !older.length;
  }
  isLoading = false;
});

async function lookUp() {
  const mine = ++lookedUp;
  try {
    if (isInThePast()) {
      const { parts, entries } = await call("past", { ...showing(), depth: $("slider").value });
      if (mine === lookedUp) drawLog(entries), drawParts(parts);
    } else {
      const markup = await call("log", { words: $("search").value });
      if (mine === lookedUp) drawLog(markup);
    }
    isAtEnd = true;
  } catch (error) {
    notice(error);
  }
}

function lookBack(isOn) {
  $("past").hidden = !isOn;
  $("look-back").setAttribute("aria-pressed", isOn);
  document.body.classList.toggle("past", isOn);
  $("search").value = "";
  $("search").disabled = isOn;
  Object.assign($("slider"), { max: drawn.length, value: drawn.length });
  if (isOn) openPane(""), $("slider").focus();
  else refresh({ anyway: 1 });
  for (const button of $("tools").children) button.disabled = isOn;
  for (const button of $("top").querySelectorAll("[data-draft]")) button.disabled = isOn;
  lookUp();
}

TAPS.find = (words) => {
  $("search").value = words;
  openPane("");
  lookUp();
};
$("search").addEventListener("input", () => (openPane(""), lookUp()));
$("slider").addEventListener("input", lookUp);
$("look-back").addEventListener("click", () => lookBack(!isInThePast()));
$("to-now").addEventListener("click", () => lookBack(false));
