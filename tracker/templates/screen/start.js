// The demo's pointers, each shown until it is dismissed.
for (const pointer of document.querySelectorAll("[data-pointer]")) {
  const name = `pointer-${pointer.dataset.pointer}`;
  $("pointers").hidden = false;
  if (remembered("localStorage", name)) pointer.remove();
  pointer.querySelector("button").addEventListener("click", () => (remembered("localStorage", name, true), pointer.remove()));
}

// Start from what the page came with, and from what this tab held before a reload.
if (kept.isHidden) hide(true);
take(JSON.parse(document.body.dataset.update), true);
delete document.body.dataset.update;
ask(kept.asked ?? null);
write(kept.text);
setSecret(!!kept.secret);
openTab(kept.tab);
openPane(kept.pane);
courier.start();
follow();
