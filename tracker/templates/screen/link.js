// Keeping up with the campaign, and sending it each line.
const $ = (id) => document.getElementById(id);
const POLL = 300, RETRY = 1000, SETTLED = 800, PATIENCE = 15000; // ms
const HEADERS = { "X-Screen": "1" };

keep({ tab: "fight", view: "", pane: "", text: "", aside: [], ...kept });
const tell = (name, detail) => dispatchEvent(new CustomEvent(name, { detail }));

const drawn = { at: 0, edition: "", length: 0 };
let seen = 0; // the latest operation that the GM has had time to see
const showing = () => ({ at: drawn.at, edition: drawn.edition, tab: kept.tab, view: kept.view });

// The server answered, and said why it could not do that.
class Trouble extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

async function call(path, query = {}, options = {}) {
  const response = await fetch(`${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams(query)}`, { headers: HEADERS, ...options });
  const isJson = response.headers.get("Content-Type").includes("json");
  const body = await (isJson ? response.json() : response.text());
  if (!response.ok) throw new Trouble(body.message ?? body, response.status);
  return body;
}

function take(update, isOurs) {
  if (!update?.edition || (update.edition === drawn.edition && update.at < drawn.at)) return;
  if (update.language !== document.documentElement.lang) return location.reload();
  const isNewEdition = update.edition !== drawn.edition;
  Object.assign(drawn, { at: update.at, edition: update.edition, length: update.length });
  if (isOurs || !seen || update.at < seen) seen = update.at;
  else setTimeout(() => (seen = Math.max(seen, Math.min(update.at, drawn.at))), SETTLED);
  tell("updated", { ...update, anew: update.anew || isNewEdition });
}

function notice(error) {
  courier.hears(!error);
  if (error) goesOn = false;
  $("gone").hidden = !error;
  if (error) $("gone").textContent = error instanceof Trouble ? error.message : $("gone").dataset.usual;
}

async function refresh(query) {
  try {
    const update = await call("update", { ...showing(), ...query }, { signal: giveUpAfter(5000) });
    notice(null);
    $("working").hidden = !update.busy;
    const [done, total] = update.busy ?? [], bar = $("working").querySelector("progress");
    if (total) bar.value = done / total;
    else bar.removeAttribute("value");
    if (update.troubles?.length) tell("trouble", update.troubles.join(" "));
    if (update.notices) drawNotices(update.notices);
    take(update, false);
    return true;
  } catch (error) {
    notice(error);
    return false;
  }
}

function giveUpAfter(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

async function follow() {
  setTimeout(follow, (await refresh()) ? POLL : RETRY);
}

async function post(sent, isRepeat) {
  while (isRepeat && !$("working").hidden) await pause(GLANCE); // it may well be what the server is working on
  try {
    const body = JSON.stringify({ sent, showing: showing() });
    return await call("say", {}, { method: "POST", body, signal: giveUpAfter(PATIENCE) });
  } catch (error) {
    // A file that is locked now says nothing of whether an earlier try was stored.
    const isForNow = isRepeat && (error.status === 409 || error.status === 403);
    if (!(error instanceof Trouble) || isForNow) throw error;
    return { refused: true, trouble: error.message, stored: [] };
  }
}

const courier = new Courier({
  buttons: "[data-draft], [data-line], [data-reply], [data-face], [data-file], form button",
  post,
  answered(sent, reply) {
    $("working").hidden = true;
    seen = Math.max(seen, drawn.at);
    take(reply.update, true);
    tell("answered", { sent, ...reply });
  },
});

const send = (sent, name) => courier.send({ ...sent, at: seen }, name);
