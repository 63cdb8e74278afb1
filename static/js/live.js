// Keeps a page live. Every form also works without it.

const TYPING_PAUSE_MS = 4000;
let typedAt = 0;
let isLeaving = false;

// Whether a redraw would take anything from the person at the keyboard.
function isBusy() {
  const unsaved = "#page form[data-edited]:not([data-autosaves]), #page [data-unsaved]";
  const inUse = "#page details[data-holds-page][open], #page select:focus";
  return Date.now() - typedAt < TYPING_PAUSE_MS || document.querySelector(`${unsaved}, ${inUse}`);
}

document.addEventListener("input", (event) => {
  typedAt = Date.now();
  event.target.form?.setAttribute("data-edited", "");
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
  if (event.defaultPrevented || event.target.hasAttribute("data-stays")) return;
  isLeaving = true;
  event.target.setAttribute("aria-busy", "true");
  setTimeout(() => (isLeaving = false), 10000);
});
addEventListener("pageshow", () => (isLeaving = false));

document.addEventListener("htmx:beforeRequest", (event) => {
  if (isLeaving) event.preventDefault();
});

// The poll names its own period; the jitter keeps a class from asking all at once.
function poll() {
  const pulse = document.getElementById("pulse");
  if (pulse) htmx.trigger(pulse, "poll");
}
(function schedulePoll() {
  const seconds = Number(document.getElementById("pulse")?.dataset.seconds ?? 5);
  setTimeout(() => {
    if (!document.hidden) poll();
    schedulePoll();
  }, seconds * (800 + 400 * Math.random()));
})();
document.addEventListener("visibilitychange", () => document.hidden || poll());

document.addEventListener("stale", () => {
  if (!isBusy()) htmx.trigger("#page", "redraw");
});
document.addEventListener("htmx:beforeSwap", (event) => {
  if (event.detail.target.id === "page" && isBusy()) event.detail.shouldSwap = false;
});

document.addEventListener("htmx:afterRequest", (event) => {
  const { successful, elt } = event.detail;
  document.getElementById("offline").hidden = Boolean(successful) || isLeaving;
  if (elt.hasAttribute("data-autosaves")) elt.toggleAttribute("data-unsaved", !successful);
  const failed = document.querySelector("form[data-autosaves][data-unsaved]");
  if (successful && failed) htmx.trigger(failed, "retry");
});

document.addEventListener("htmx:afterSettle", () => {
  for (const error of document.querySelectorAll(".field-error[data-for]")) {
    document.getElementById(error.dataset.for).ariaInvalid = String(error.textContent !== "");
  }
});

// On a phone, a row of tabs scrolls sideways.
document.addEventListener("htmx:load", (event) => {
  for (const tab of event.target.querySelectorAll("nav > [aria-current]")) {
    tab.parentNode.scrollLeft = tab.offsetLeft + (tab.offsetWidth - tab.parentNode.clientWidth) / 2;
  }
});

// A link to pass on. Over plain HTTP there is no clipboard, and it is only selected.
document.addEventListener("click", async ({ target }) => {
  if (!target.dataset.copies) return;
  const field = document.getElementById(target.dataset.copies);
  field.select();
  await navigator.clipboard?.writeText(field.value);
  if (navigator.clipboard) target.textContent = "Lien copié";
});

// The server gives the time left, because a classroom computer's clock is often wrong.
setInterval(() => {
  for (const clock of document.querySelectorAll("[data-seconds-left]")) {
    clock.endsAt ??= Date.now() + 1000 * clock.dataset.secondsLeft;
    const left = Math.max(0, Math.round((clock.endsAt - Date.now()) / 1000));
    if (left < 3600) {
      clock.textContent = `dans ${Math.floor(left / 60)} min ${String(left % 60).padStart(2, "0")} s`;
    }
  }
}, 500);
