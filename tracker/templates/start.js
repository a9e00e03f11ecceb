// It comes last: a browser that fails before this point goes on saying that it can't follow.
for (const note of page.querySelectorAll("#note")) note.value = kept.draft ?? "";
followRequest();
setInterval(notices, 200);
document.body.classList.add("following");
follow(false);
