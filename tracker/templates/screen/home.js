// The list of campaigns: each form asks the server for one, and goes there.
addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target, button = form.querySelector("button");
  button.disabled = true;
  try {
    const body = JSON.stringify(Object.fromEntries(new FormData(form)));
    const response = await fetch(form.dataset.to, { method: "POST", body, headers: { "X-Screen": "1" } });
    const { url, message } = await response.json();
    if (url) return location.assign(url);
    document.getElementById("trouble").textContent = message;
  } catch {
    document.getElementById("trouble").textContent = document.body.dataset.gone;
  }
  button.disabled = false;
});
addEventListener("pageshow", (event) => event.persisted && location.reload());
