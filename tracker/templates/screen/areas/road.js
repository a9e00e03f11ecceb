// The Road tab: choosing a destination, and panning and zooming a map.
// Scales, in screen pixels for one of the map's.
const MAP_SMALLEST = 0.45, MAP_READABLE = 0.6, MAP_CLOSE = 0.7, MAP_CLOSEST = 2.2;
const MAP_ROOM = 70; // of the map's pixels, round a way, for its names
const MAP_DRAG = 6; // px: a pointer that has moved further was not tapping a place
const mapViews = new Map(); // by the id of each map that is on the page

// Show the ways to the place with that id or, with none, the destinations again. It only looks.
function chooseDestination(id) {
  const hasTheTabsRoom = getComputedStyle($("tab")).display === "none"; // as a pane has, on a tablet
  if (hasTheTabsRoom || kept.pane.startsWith("destinations")) openPane("");
  changeView(`to=${id}&way=`);
  if (kept.tab !== "road") openTab("road");
}
TAPS.destination = chooseDestination;

// The ways to a newly chosen place are brought into view, however short the column is.
let goalInView = "";
addEventListener("drawn", () => {
  const goal = $("road-goal")?.dataset.goal ?? "";
  if (goal && goal !== goalInView) {
    $("tab").scrollTop = 0;
    const top = $("tab").getBoundingClientRect().top;
    const isCut = $("road-goal").nextElementSibling.getBoundingClientRect().bottom > top + $("tab").clientHeight;
    if (isCut) $("tab").scrollTop = $("ahead").getBoundingClientRect().top - top;
  }
  goalInView = goal;
});

// Once they have set out, no place stays chosen.
addEventListener("answered", ({ detail: { sent, is_played } }) => {
  const command = (sent.draft ?? sent.question?.draft)?.command;
  const hasSetOut = is_played && ["travel", "send"].includes(command);
  if (hasSetOut && new URLSearchParams(kept.view).has("to")) changeView("to=&way=");
});

$("pane").addEventListener("input", ({ target }) => {
  if (target.id !== "road-filter") return;
  keep({ pane: `destinations?${new URLSearchParams({ called: target.value })}` });
  openPane(kept.pane);
});

// One map's pan and zoom. The sheet fills the frame, so at a zoom of 1 the whole map is in view.
class MapView {
  constructor(frame) {
    this.frame = frame;
    this.sheet = frame.firstElementChild;
    this.panzoom = Panzoom(this.sheet, { canvas: true, contain: "outside", minScale: 1, step: 0.45, pinchAndPan: true, cursor: "" });
    this.sizes = new ResizeObserver(() => this.afterARedraw()); // on a tablet, a card hides the tab for a while
    this.sizes.observe(frame);
    frame.addEventListener("wheel", (event) => this.turnTheWheel(event), { passive: false });
    frame.addEventListener("pointerdown", (event) => (this.pressedAt = event));
    frame.addEventListener("click", (event) => this.tapAPlace(event));
  }

  get box() {
    return this.sheet.firstElementChild.viewBox.baseVal;
  }

  // Screen pixels for one of the map's, while all of it is in view.
  get fitted() {
    return Math.min(this.frame.clientWidth / this.box.width, this.frame.clientHeight / this.box.height);
  }

  // A redraw takes the sheet's style away. And if the party or the map has changed, it is framed anew.
  afterARedraw() {
    const { x, y } = this.panzoom.getPan();
    this.sheet.style.transform = `scale(${this.panzoom.getScale()}) translate(${x}px, ${y}px)`;
    const way = this.frame.id === "small-map" ? [...this.sheet.querySelectorAll(".ahead")] : [];
    const shown = [this.frame.dataset.centre, this.box.width, this.box.height, ...way.map((leg) => leg.getAttribute("d"))].join();
    if (shown === this.shown || !this.frame.clientWidth) return;
    this.shown = shown;
    this.panzoom.setOptions({ maxScale: Math.max(2, MAP_CLOSEST / this.fitted) });
    setTimeout(() => this.frameAnew(way)); // after Panzoom's own first pan
  }

  // Show the whole map if it can be read; or else the whole way ahead; or else what is round the party.
  frameAnew(way) {
    if (!this.frame.clientWidth) return (this.shown = "");
    if (this.fitted >= MAP_READABLE) return this.centreOnTheParty(1);
    if (!way.length) return this.centreOnTheParty(MAP_CLOSE / this.fitted);
    const legs = way.map((leg) => leg.getBBox());
    const left = Math.min(...legs.map((leg) => leg.x)), right = Math.max(...legs.map((leg) => leg.x + leg.width));
    const top = Math.min(...legs.map((leg) => leg.y)), bottom = Math.max(...legs.map((leg) => leg.y + leg.height));
    const across = this.frame.clientWidth / (right - left + 2 * MAP_ROOM);
    const down = this.frame.clientHeight / (bottom - top + 2 * MAP_ROOM);
    const scale = Math.min(MAP_CLOSE, across, down);
    if (scale < MAP_SMALLEST) return this.centreOnTheParty(MAP_READABLE / this.fitted);
    this.centreOn((left + right) / 2, (top + bottom) / 2, scale / this.fitted);
  }

  centreOnTheParty(zoom) {
    const [x, y] = this.frame.dataset.centre.split(" ").map(Number);
    this.centreOn(x, y, zoom);
  }

  centreOn(x, y, zoom) {
    const { box, fitted } = this;
    this.panzoom.zoom(zoom);
    // Panzoom measures the sheet to keep it in its frame, so the pan waits until the zoom is drawn.
    requestAnimationFrame(() => this.panzoom.pan((box.x + box.width / 2 - x) * fitted, (box.y + box.height / 2 - y) * fitted));
  }

  // With the whole map in view, turning further scrolls the column as usual.
  turnTheWheel(event) {
    if (event.deltaY < 0 || this.panzoom.getScale() > 1.01) this.panzoom.zoomWithWheel(event);
  }

  tapAPlace(event) {
    const place = event.target.closest("[data-destination]");
    const from = this.pressedAt ?? event;
    const wasDragged = Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY) > MAP_DRAG;
    if (place && !wasDragged) chooseDestination(place.dataset.destination);
  }
}

function followTheMaps() {
  for (const [id, view] of mapViews) {
    if (view.sheet.isConnected) continue;
    view.panzoom.destroy();
    view.sizes.disconnect();
    mapViews.delete(id);
  }
  for (const frame of document.querySelectorAll(".road-map")) {
    if (!mapViews.has(frame.id)) mapViews.set(frame.id, new MapView(frame));
    mapViews.get(frame.id).afterARedraw();
  }
}
addEventListener("drawn", followTheMaps);

TAPS.map = (does, button) => {
  const view = mapViews.get(button.closest("#pane") ? "large-map" : "small-map");
  if (does === "in") view.panzoom.zoomIn({ animate: false });
  if (does === "out") view.panzoom.zoomOut({ animate: false });
  if (does === "whole") view.panzoom.zoom(1);
  if (does === "party") view.centreOnTheParty(Math.max(view.panzoom.getScale(), 1.5, MAP_CLOSE / view.fitted));
};

// A button with data-next-draft opens that draft's card, once its own draft has been played.
let nextDraft = null;
addEventListener("click", ({ target }) => {
  const button = target.closest("[data-next-draft]");
  if (button) nextDraft = { draft: JSON.parse(button.dataset.nextDraft), name: button.textContent };
});
addEventListener("answered", ({ detail: { is_played } }) => {
  const next = nextDraft;
  nextDraft = null;
  if (next && is_played) setTimeout(() => tap({ draft: next.draft, wants_its_card: true }, next.name));
});
