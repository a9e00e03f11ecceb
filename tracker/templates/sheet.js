// A sheet that was saved is a file: it has no page to go back to.
document.getElementById("tools").hidden = location.protocol === "file:";
document.getElementById("print").addEventListener("click", () => print());
