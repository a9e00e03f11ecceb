pane.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target, text = form.querySelector("input").value;
  if (!courier.isBlocked) tap({ draft: JSON.parse(form.dataset.setting), text }, `${form.querySelector("span").textContent} ${text}`);
});
