for (const panel of document.querySelectorAll(".replay")) {
  const chapter = panel.closest(".chapter");
  const steps = [panel.querySelector(".start"), ...chapter.querySelectorAll(".beat"), panel.querySelector(".end")];
  const deck = panel.querySelector("template").content.children;
  const slider = panel.querySelector("input");
  const show = () => {
    const step = steps[slider.value];
    const { when, x, cards } = step.dataset;
    panel.querySelector("output b").textContent = when;
    panel.querySelector("output span").textContent = (step.querySelector("p") || step).textContent;
    slider.setAttribute("aria-valuetext", when);
    const party = cards.split(" ").filter(Boolean).map((n) => deck[n].cloneNode(true));
    chapter.querySelector(".cards").replaceChildren(...party);
    for (const other of steps) other.classList.toggle("now", other === step);
    for (const line of chapter.querySelectorAll(".closing")) line.hidden = step !== steps.at(-1);
    for (const cursor of chapter.querySelectorAll(".cursor")) {
      cursor.setAttribute("x1", x);
      cursor.setAttribute("x2", x);
    }
  };
  slider.addEventListener("input", show);
  addEventListener("beforeprint", () => {
    slider.value = slider.max;
    show();
  });
  panel.hidden = false;
  show();
}
