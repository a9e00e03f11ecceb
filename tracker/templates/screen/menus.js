// A menu is a <details>. Its list floats beside its button, so that no scrolling column can cut it.
const MENU_MARGIN = 12; // px
const openMenu = () => document.querySelector(".menu[open]");

function placeMenu(menu) {
  const list = menu.lastElementChild;
  const button = menu.firstElementChild.getBoundingClientRect();
  const lowestTop = innerHeight - list.offsetHeight - MENU_MARGIN;
  const above = button.top - list.offsetHeight - 2;
  const top = button.bottom + 2 <= lowestTop ? button.bottom + 2 : Math.max(MENU_MARGIN, above);
  list.style.top = `${top}px`;
  list.style.left = `${Math.max(MENU_MARGIN, Math.min(button.right, innerWidth - MENU_MARGIN) - list.offsetWidth)}px`;
}

// A tap on its button opens or closes it. A tap anywhere else, in it or not, closes it.
addEventListener("click", (event) => {
  const tapped = event.target.closest(".menu > summary")?.parentElement;
  const wasOpen = openMenu();
  if (wasOpen && !event.target.closest(".menu > div > p")) {
    if (wasOpen.lastElementChild.contains(document.activeElement)) closeMenu();
    wasOpen.open = false;
  }
  if (!tapped) return;
  event.preventDefault();
  if (tapped === wasOpen) return;
  tapped.open = true;
  placeMenu(tapped);
});

function closeMenu() {
  const menu = openMenu();
  menu.open = false;
  menu.firstElementChild.focus();
}

// The arrows open a menu and go round it, and Home and End go to its ends.
addEventListener("keydown", (event) => {
  const menu = openMenu() ?? event.target.closest(".menu");
  const isForAMenu = ["ArrowDown", "ArrowUp", "Home", "End"].includes(event.key);
  if (!menu || !isForAMenu || event.defaultPrevented || event.target.matches("input, textarea, select")) return;
  event.preventDefault();
  menu.open = true;
  placeMenu(menu);
  const items = [...menu.lastElementChild.querySelectorAll("button:enabled, a")];
  const place = items.indexOf(document.activeElement);
  const next = { ArrowDown: (place + 1) % items.length, ArrowUp: Math.max(place, 0) - 1, Home: 0, End: -1 };
  items.at(next[event.key])?.focus();
});

// It closes when Tab, or a letter, takes the focus out of it.
addEventListener("keyup", () => {
  const menu = openMenu();
  const isElsewhere = menu && !menu.contains(document.activeElement) && document.activeElement !== document.body;
  if (isElsewhere) menu.open = false;
});
