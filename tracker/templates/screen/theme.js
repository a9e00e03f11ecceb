// Light or dark: the system's, until the GM chooses.
function remembered(store, name, value) {
  try {
    if (value !== undefined) window[store].setItem(name, JSON.stringify(value));
    return JSON.parse(window[store].getItem(name));
  } catch {
    return value ?? null; // this browser keeps nothing
  }
}

const darkness = matchMedia("(prefers-color-scheme: dark)");
function light(chosen) {
  const isDark = remembered("localStorage", "dark", chosen) ?? darkness.matches;
  document.documentElement.classList.toggle("dark", isDark);
}
light();
darkness.addEventListener("change", () => light());
document.getElementById("theme").addEventListener("click", () => {
  light(!document.documentElement.classList.contains("dark"));
});
