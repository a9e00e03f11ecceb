// The recap's Copy and Print.

// By the old command, which unlike `navigator.clipboard` also works on the room's network.
function copy(button) {
  const shown = pane.querySelector("iframe").contentDocument;
  if (!shown.body?.innerText) return; // it is still on its way
  const fill = (event) => {
    const story = shown.body.cloneNode(true);
    for (const control of story.querySelectorAll("script, template, nav, button, input, details, .charts")) control.remove();
    event.clipboardData.setData("text/plain", button.dataset.plain || shown.body.innerText);
    if (button.dataset.plain) event.clipboardData.setData("text/html", story.innerHTML);
    event.preventDefault();
  };
  getSelection().selectAllChildren(pane.querySelector("h2")); // Safari copies only if something is selected
  addEventListener("copy", fill, { once: true });
  if (document.execCommand("copy")) button.querySelector("span").textContent = button.dataset.copy;
  getSelection().removeAllRanges();
}

TAPS.copy = (_done, button) => copy(button);
TAPS.print = () => pane.querySelector("iframe").contentWindow.print();
