// Tells the server that somebody is at the keyboard, so that writing a long answer is not a pause.

const RECENT_MS = 40000; // Longer than the slowest poll.
let touchedAt = 0;

for (const type of ["keydown", "pointerdown", "wheel"]) {
  document.addEventListener(type, () => (touchedAt = Date.now()), { passive: true });
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (Date.now() - touchedAt < RECENT_MS) detail.headers["X-Typed"] = "1";
});
