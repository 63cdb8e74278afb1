// A decision's desks and steppers. Without this script, values are typed and desks still open.

function nudge(stepper, direction) {
  const field = stepper.querySelector("input");
  const { point, group } = numberMarks(PAGE_LANGUAGE);
  const thousands = new RegExp(`(?<=^[1-9].*)[${group}](?=\\d{3}(?!\\d))`, "g");
  const digits = field.value.replace(/\s/g, "").replace(thousands, "");
  const value = Number(digits.replace(point, ".").replace(",", "."));
  // Three decimals may be a mistaken thousand, which is for the server to question.
  if (!Number.isFinite(value) || /[.,]\d{3}/.test(digits)) return;
  const next = Math.max(0, Math.round(100 * (value + direction * stepper.dataset.step)) / 100);
  const minimumFractionDigits = Number.isInteger(next) ? 0 : 2;
  field.value = next.toLocaleString(PAGE_LANGUAGE, { minimumFractionDigits });
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", ({ target }) => {
  if (target.matches(".stepper [data-by]")) nudge(target.parentNode, target.dataset.by);
});

document.addEventListener("keydown", (event) => {
  const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!direction || !event.target.matches(".stepper input")) return;
  event.preventDefault();
  nudge(event.target.parentNode, direction);
});

// Going to another desk changes nothing in the draft. A redraw, a reload and Back stay there.
document.addEventListener(
  "input",
  (event) => {
    if (!event.target.matches("[data-shows]")) return;
    event.stopPropagation();
    history.replaceState(null, "", `?${new URLSearchParams([[event.target.name, event.target.value]])}`);
  },
  { capture: true },
);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  const desk = document.querySelector("[data-shows]:checked");
  if (desk && detail.elt.id === "page") detail.parameters[desk.name] = desk.value;
});

// A link to a lever opens its desk.
function reachLever() {
  const lever = document.getElementById(location.hash.slice(1));
  const desk = lever?.closest(".desk");
  if (!desk) return;
  desk.previousElementSibling.control.checked = true;
  lever.focus();
}
reachLever();
addEventListener("hashchange", reachLever);
