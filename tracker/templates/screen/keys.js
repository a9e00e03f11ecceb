// The keyboard. Any letter goes to the Line box.
function stepBack() {
  if (openMenu()) closeMenu();
  else if (kept.asked || (box.value && box.value === kept.refused)) cancel();
  else if (!$("answer").hidden) show("");
  else if (isInThePast()) lookBack(false);
  else openPane("");
}

addEventListener("keydown", (event) => {
  const isInABlank = event.target.matches("input:not([type=checkbox], [type=range]), select, textarea");
  if (event.key === "F2") hide($("curtain").hidden);
  else if (!$("curtain").hidden) return;
  else if (event.key === "Escape") stepBack();
  else if (event.repeat && event.key === "Enter") event.preventDefault();
  else if (/^\S$/u.test(event.key) && !(isInABlank || event.ctrlKey || event.metaKey || event.altKey)) box.focus();
});

// After a click in a frame, such as the recap, the keys go to that frame.
document.addEventListener("load", ({ target }) => {
  if (!target.matches("iframe")) return;
  target.contentWindow.addEventListener("keydown", ({ key }) => {
    if (key === "F2" || key === "Escape") document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  });
}, true);
