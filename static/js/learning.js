// A situation's hints and screens.

// A hint costs points, and its button is replaced by the next one's as soon as it opens.

// The second half of a double click must not open that next hint.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && event.target.closest("button[name=hint]")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

// Nor must a held key: the focus goes to the hints, and not to the new button.
document.addEventListener("htmx:afterSwap", (event) => {
  if (event.target.id === "hints") event.target.focus({ preventScroll: true });
});

// One question a screen. The address names it, so that Back and a reload work as usual.
function showScreen() {
  const part = document.getElementById(location.hash.slice(1));
  const screen = part?.closest(".screens .screen");
  if (!screen) return;
  document.querySelector(".screen.current").classList.remove("current");
  screen.classList.add("current");
  return screen;
}
showScreen();
document.addEventListener("htmx:afterSwap", showScreen);
addEventListener("hashchange", () => {
  if (!location.hash) location.replace("#part-story");
  const screen = showScreen();
  screen?.focus({ preventScroll: true });
  if (screen) scrollTo(0, 0);
});
