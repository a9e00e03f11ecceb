// Hide secrets: the players' own page, in place of the whole screen.
function hide(isOn) {
  keep({ isHidden: isOn });
  $("top").hidden = document.querySelector("main").hidden = isOn;
  $("curtain").hidden = !isOn;
  const frame = $("curtain").querySelector("iframe"), theirs = `seen/0?at=${drawn.at}`;
  if (isOn && drawn.edition && frame.getAttribute("src") !== theirs) frame.src = theirs; // a load that is cut short can leave it blank
  (isOn ? $("unhide") : $("hide")).focus();
}

$("hide").addEventListener("click", () => hide(true));
$("unhide").addEventListener("click", () => hide(false));
addEventListener("updated", () => !$("curtain").hidden && hide(true));
