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
