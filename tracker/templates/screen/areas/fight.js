// Keep in view whoever's turn it has just become.
let lastTurn = "";
addEventListener("drawn", () => {
  const turn = $("tab").querySelector("[aria-current]");
  if (turn && turn.textContent !== lastTurn) turn.scrollIntoView({ block: "nearest" });
  lastTurn = turn?.textContent ?? "";
});
