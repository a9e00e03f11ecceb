// Hide secrets: the players' own page, in place of the whole screen and of whatever lies over it.
let focusBeforeHiding = null;

function hide(isOn) {
  const isAChange = isOn === $("curtain").hidden;
  if (isOn && isAChange) focusBeforeHiding = document.activeElement;
  keep({ isHidden: isOn });
  document.body.classList.toggle("curtained", isOn);
  $("top").hidden = document.querySelector("main").hidden = isOn;
  $("curtain").hidden = !isOn;
  const frame = $("curtain").querySelector("iframe");
  const theirs = `seen/0?at=${drawn.at}`;
  if (isOn && drawn.edition && frame.getAttribute("src") !== theirs) frame.src = theirs; // a load that is cut short can leave it blank
  if (!isAChange) return;
  (isOn ? $("unhide") : $("hide")).focus();
  if (!isOn) focusBeforeHiding?.focus(); // if it is still there
}

$("hide").addEventListener("click", () => hide(true));
$("unhide").addEventListener("click", () => hide(false));
addEventListener("updated", () => !$("curtain").hidden && hide(true));
