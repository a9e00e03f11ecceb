// Outside a campaign: each form asks the server for something, and goes there or says it is done.
addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target, button = form.querySelector("button");
  button.disabled = true;
  try {
    const body = JSON.stringify(Object.fromEntries(new FormData(form)));
    const response = await fetch(form.dataset.to, { method: "POST", body, headers: { "X-Screen": "1" } });
    const { url, done, message } = await response.json();
    if (done) return (form.textContent = done);
    if (url) return location.assign(url);
    document.getElementById("trouble").textContent = message;
  } catch {
    document.getElementById("trouble").textContent = document.body.dataset.gone;
  }
  button.disabled = false;
});
addEventListener("pageshow", (event) => event.persisted && location.reload());

// A long list comes with only the names of its older campaigns, so that nobody waits for them all to be opened.
async function fillInTheList(list) {
  const response = await fetch(list.dataset.whole, { headers: { "X-Screen": "1" } });
  if (!response.ok) return; // the names are enough to choose by
  const whole = document.createElement("template");
  whole.innerHTML = await response.text();
  for (const row of whole.content.children) {
    document.getElementById(row.id)?.querySelector("a").replaceChildren(...row.querySelector("a").childNodes);
  }
}
const longList = document.querySelector("[data-whole]");
if (longList) fillInTheList(longList).catch(() => {});
