let shown = null;
async function follow() {
  let reached = false;
  try {
    const response = await fetch("table", { cache: "no-store", signal: AbortSignal.timeout(8000) });
    const markup = await response.text();
    reached = response.ok;
    // The server has escaped every word in it.
    if (reached && markup !== shown) document.getElementById("table").innerHTML = shown = markup;
  } catch {
    // The notice below says so, and the next try comes by itself.
  }
  document.getElementById("offline").hidden = reached;
  setTimeout(follow, 300);
}
follow();
