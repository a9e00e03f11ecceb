function replay(chapter, panel) {
  const steps = [panel.querySelector(".start"), ...chapter.querySelectorAll(".beat"), panel.querySelector(".end")];
  const deck = panel.querySelector("template").content.children;
  const slider = panel.querySelector("input");
  const cards = chapter.querySelector(".cards");
  const show = () => {
    const step = steps[slider.value];
    const { when, x, shown } = step.dataset;
    const isLast = slider.value === slider.max;
    panel.querySelector("output b").textContent = when;
    panel.querySelector("output span").textContent = (step.querySelector("p") || step).textContent;
    slider.setAttribute("aria-valuetext", when);
    cards.textContent = "";
    for (const number of shown.split(" ").filter(Boolean)) cards.append(deck[number].cloneNode(true));
    for (const other of steps) other.classList.toggle("now", other === step);
    for (const cursor of chapter.querySelectorAll(".cursor")) {
      cursor.setAttribute("d", isLast ? "" : `M${x} 0V100`);
    }
  };
  // The slider, its sentence and the cards are brought into view, but never from under a finger.
  const frame = () => {
    const top = panel.getBoundingClientRect().top;
    const hidden = cards.getBoundingClientRect().bottom - innerHeight;
    if (hidden > 0 && top > 0) scrollBy(0, Math.min(hidden + 8, top));
  };
  slider.addEventListener("input", show);
  slider.addEventListener("change", frame);
  addEventListener("beforeprint", () => {
    if (slider.value === slider.max) return;
    slider.value = slider.max;
    show();
  });
  panel.querySelector("output b").textContent = steps[slider.max].dataset.when;
  panel.querySelector("output span").textContent = steps[slider.max].textContent;
  panel.hidden = false;
}

for (const chapter of document.querySelectorAll(".chapter")) {
  const panel = chapter.querySelector(".replay");
  if (panel) replay(chapter, panel);
  const button = chapter.querySelector(".print");
  button.hidden = false;
  button.addEventListener("click", () => {
    document.body.classList.add("one-session");
    chapter.classList.add("printed");
    print();
  });
}

let unfolded = [];
addEventListener("beforeprint", () => {
  unfolded = [...document.querySelectorAll(".chapter details:not([open])")];
  for (const details of unfolded) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of unfolded) details.open = false;
  document.body.classList.remove("one-session");
  for (const chapter of document.querySelectorAll(".printed")) chapter.classList.remove("printed");
});
