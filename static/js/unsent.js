// Keeps what was typed in a form and not sent, for when its page is drawn again in this tab.
// Needs language.js.
//
//   data-keeper="…"     on the page: who is at the keyboard. Another keeper wipes everything.
//   data-keeps="…"      on a form: its name within the page.
//   data-keeps-for="…"  on that form: what it was typed for. Once that changes, it is dropped.
//   data-kept-note      inside it, hidden: shown when something came back.
//   data-outlives-tab   on that form: it is kept on the device. Only for a page with a secret address.
//   data-if-kept="…"    inside a link, hidden: shown if the device keeps that form of the link's page.
//   data-forgets        on a form that wipes everything once it is sent, such as a sign-out.

const KEEPER = "keeper";
const restoredForms = new WeakSet();

const keyOf = (form) => `${location.pathname} ${form.dataset.keeps}`;
const storeOf = (form) => (form.hasAttribute("data-outlives-tab") ? localStorage : sessionStorage);
const hasErrors = (form) => form.querySelector(".field-error:not(:empty)");

// A draft's hidden fields say which version it started from, so that the server can merge it.
function fieldsOf(form) {
  const skipped = ["password", "file", "submit", "button"];
  if (!form.hasAttribute("data-autosaves")) skipped.push("hidden");
  return [...form.elements].filter(
    ({ name, type }) => name && !["csrfmiddlewaretoken", "drawn_in"].includes(name) && !skipped.includes(type),
  );
}

function keep(form) {
  if (!document.querySelector("[data-keeper]")) return;
  const values = fieldsOf(form).map((field) => [nameOf(field), field[stateOf(field)]]);
  storeOf(form).setItem(keyOf(form), JSON.stringify({ purpose: form.dataset.keepsFor, language: PAGE_LANGUAGE, values }));
}

const drop = (form) => storeOf(form).removeItem(keyOf(form));

function restore(form) {
  const kept = JSON.parse(storeOf(form).getItem(keyOf(form)));
  if (hasErrors(form) || form.querySelector("[data-refusal]")) return keep(form);
  if (!kept || kept.purpose !== form.dataset.keepsFor) return drop(form);
  const values = new Map(kept.values);
  const valueOf = (field) => typedIn(kept.language ?? PAGE_LANGUAGE, field, values.get(nameOf(field)));
  const changed = fieldsOf(form).filter(
    (field) => values.has(nameOf(field)) && valueOf(field) !== field[stateOf(field)],
  );
  if (changed.every((field) => field.type === "hidden")) return drop(form);
  for (const field of changed) field[stateOf(field)] = valueOf(field);
  form.querySelector("[data-kept-note]")?.removeAttribute("hidden");
  htmx.trigger(form, form.hasAttribute("data-autosaves") ? "input" : "restored");
}

function restoreAll() {
  const keeper = document.querySelector("[data-keeper]")?.dataset.keeper;
  if (!keeper) return;
  if (sessionStorage.getItem(KEEPER) !== keeper) sessionStorage.clear();
  sessionStorage.setItem(KEEPER, keeper);
  for (const form of document.querySelectorAll("form[data-keeps]")) {
    if (!restoredForms.has(form)) restore(form);
    restoredForms.add(form);
  }
}
document.addEventListener("htmx:load", restoreAll);

document.addEventListener("input", ({ target }) => {
  const form = target.closest("form[data-keeps]");
  if (form) keep(form);
});

// A form that saves itself is kept only while the server lacks some of it.
document.addEventListener("answered", ({ target: form }) => {
  if (form.hasAttribute("data-unsaved") || hasErrors(form)) keep(form);
  else drop(form);
});

// One of its buttons has sent all of it.
document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr, requestConfig } }) => {
  const { form } = requestConfig.elt;
  if (form?.hasAttribute("data-outlives-tab") && xhr.status < 400) drop(form);
});

addEventListener("pageshow", () => {
  for (const note of document.querySelectorAll("a [data-if-kept]")) {
    note.hidden = !localStorage.getItem(`${note.closest("a").pathname} ${note.dataset.ifKept}`);
  }
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented) return;
  if (form.hasAttribute("data-forgets")) sessionStorage.clear();
  if (form.hasAttribute("data-autosaves")) drop(form);
});
