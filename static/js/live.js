// Keeps a page live. Every form also works without it.

const TYPING_PAUSE_MS = 4000;
let heldUntil = 0;

function holdRedraws(milliseconds) {
  heldUntil = Math.max(heldUntil, Date.now() + milliseconds);
}

// Whether a redraw would take anything from the person at the keyboard.
function isBusy() {
  const typed = "form:not([data-autosaves]):is([data-edited], :has([data-refusal])), [data-unsaved]";
  const inUse = "details[data-holds-page][open], select:focus, .help-text:popover-open";
  return Date.now() < heldUntil || document.querySelector(`#page :is(${typed}, ${inUse})`);
}

document.addEventListener("input", (event) => {
  holdRedraws(TYPING_PAUSE_MS);
  event.target.form?.setAttribute("data-edited", "");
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

// A redraw leaves the reader where they were: the same panels open, the cursor's field unmoved.
// Left alone, the browser follows the old field, which the new content has pushed to the bottom.
let place;
const titleOf = (details) => details.querySelector("summary")?.textContent;
const titlesOf = (selector) => [...document.querySelectorAll(selector)].map(titleOf);

// htmx forgets a selection that starts the field, and typing would then add to the old value.
function selectionOf({ selectionStart, selectionEnd, value }) {
  const isWhole = selectionStart === 0 && selectionEnd === value.length;
  return isWhole ? [0, -1] : [selectionStart, selectionEnd];
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const focused = document.activeElement;
  const isRedraw = detail.target.id === "page";
  const takesCursor = focused.matches("input, textarea") && detail.target.contains(focused);
  if (isRedraw && isBusy()) detail.shouldSwap = false;
  place = null;
  if (!isRedraw && !takesCursor) return;
  const top = focused.getBoundingClientRect().top;
  const closed = titlesOf("details:not([open])");
  place = {
    scrolled: scrollY,
    anchor: top >= 0 && top < innerHeight ? focused.id : "",
    top,
    selection: focused.selectionEnd > 0 && selectionOf(focused),
    open: titlesOf("details[open]").filter((title) => !closed.includes(title)),
  };
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (!place) return;
  for (const details of target.querySelectorAll("details")) {
    details.open ||= place.open.includes(titleOf(details));
  }
  const field = document.activeElement;
  if (place.selection && target.contains(field)) field.setSelectionRange?.(...place.selection);
  scrollTo(scrollX, place.scrolled);
  const anchor = place.anchor && document.getElementById(place.anchor);
  if (anchor) scrollBy(0, anchor.getBoundingClientRect().top - place.top);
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
  if (navigator.clipboard) target.textContent = target.dataset.copied;
});

// The server gives the time left, because a classroom computer's clock is often wrong.
setInterval(() => {
  for (const clock of document.querySelectorAll("[data-seconds-left]")) {
    clock.endsAt ??= Date.now() + 1000 * clock.dataset.secondsLeft;
    const left = Math.max(0, Math.round((clock.endsAt - Date.now()) / 1000));
    if (left < 3600) {
      const [minutes, seconds] = [Math.floor(left / 60), String(left % 60).padStart(2, "0")];
      clock.textContent = clock.dataset.left.replace("{minutes}", minutes).replace("{seconds}", seconds);
    }
  }
}, 500);
