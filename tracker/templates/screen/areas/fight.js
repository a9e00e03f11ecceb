// The Fight tab: its rows' menus, keeping the present turn in view, and the harm of an attack.

// A row's menu is empty until it opens, and is emptied again by each redraw.
async function fillFighterMenu(menu) {
  const markup = await fetchPane(`fighter_menu?${menu.dataset.fighter}`);
  if (!menu.open) return;
  menu.lastElementChild.innerHTML = markup ?? "";
  if (!markup) menu.open = false;
  for (const button of menu.querySelectorAll("button")) button.disabled = isInThePast();
  placeMenu(menu);
}

$("tab").addEventListener("toggle", ({ target }) => {
  if (target.open && target.dataset.fighter) fillFighterMenu(target);
}, true);

let turnInView = "";
function keepTheTurnInView() {
  const turn = $("order")?.querySelector("[aria-current]");
  if (turn && !turn.offsetHeight) return; // on a tablet, a card has the tab's room for now
  if (turn && turn.id !== turnInView) {
    const head = $("tab").querySelector(".fight-head").getBoundingClientRect();
    const { top, bottom } = turn.getBoundingClientRect();
    const isWholeInView = top >= head.bottom && bottom <= $("tab").getBoundingClientRect().bottom;
    if (!isWholeInView) $("tab").scrollTop += top - head.bottom - 6;
  }
  turnInView = turn?.id ?? "";
}

addEventListener("drawn", () => {
  keepTheTurnInView();
  const menu = $("tab").querySelector("[data-fighter][open]");
  if (menu && !menu.lastElementChild.hasChildNodes()) fillFighterMenu(menu);
  if ($("order") && new URLSearchParams(kept.view).has("picks")) changeView("picks="); // the next fight starts afresh
});

// Where the game leaves the harm to the GM, an attack that was tapped and succeeds opens that card.
addEventListener("answered", async ({ detail: { sent, is_played, question } }) => {
  const tapped = sent.draft ?? sent.question?.draft;
  if (!is_played || question || tapped?.command !== "attack" || sent.text) return;
  const offered = document.createElement("template");
  offered.innerHTML = (await fetchPane("harm_of_a_strike")) ?? "";
  const button = offered.content.querySelector("[data-draft]");
  const isTheGmBusy = courier.isBlocked || kept.asked || box.value;
  if (button && !isTheGmBusy) tapADraft(button.dataset.draft, button);
});
