// A page stays in the language that it was drawn in, and what is typed in it follows the switch.

const PAGE_LANGUAGE = document.documentElement.lang;
const CARRIED = "carried";

function numberMarks(language) {
  const parts = new Intl.NumberFormat(language).formatToParts(1234567.5);
  const mark = (type) => parts.find((part) => part.type === type).value;
  return { point: mark("decimal"), group: mark("group") };
}

// The same numbers, as this page's reader types them. What is not plainly one is left alone.
function retyped(text, language) {
  if (language === PAGE_LANGUAGE) return text;
  const { point, group } = numberMarks(language);
  const whole = `[1-9]\\d{0,2}(?:[${group}]\\d{3})+|\\d+`;
  const number = new RegExp(`(?<![\\d.,])(${whole})(?:[${point}](\\d+))?(?![\\d.,])`, "g");
  const own = numberMarks(PAGE_LANGUAGE);
  return text.replace(number, (_, digits, rest) => digits.replace(/\D/g, own.group) + (rest ? own.point + rest : ""));
}

const isBox = (field) => ["checkbox", "radio"].includes(field.type);
const nameOf = (field) => (isBox(field) ? `${field.name}=${field.value}` : field.name);
const stateOf = (field) => (isBox(field) ? "checked" : "value");
const holdsNumbers = (field) => field.matches("[inputmode=decimal], [data-numbers]");
const typedIn = (language, field, value) => (holdsNumbers(field) ? retyped(value, language) : value);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.target.id !== "page" || detail.verb === "post") detail.headers["X-Drawn-In"] = PAGE_LANGUAGE;
});

// A redraw in another language needs the rest of the document too.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const language = detail.xhr.getResponseHeader("Content-Language") ?? PAGE_LANGUAGE;
  if (!detail.shouldSwap || detail.target.id !== "page" || language === PAGE_LANGUAGE) return;
  detail.shouldSwap = false;
  location.replace(detail.xhr.responseURL);
});

(() => {
  const fields = () => [...document.querySelectorAll("#main :is(input, textarea, select)[name]:not([type=hidden])")];
  const placeOf = (field) => `${field.form?.getAttribute("action") ?? ""} ${field.form?.id ?? ""} ${nameOf(field)}`;
  const isSecret = (field) => field.matches("[type=password], [type=file], .pin-input");

  function isChanged(field) {
    if (field.form?.querySelector("[data-refusal]")) return true;
    if (field.options) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((each) => each.defaultSelected));
    return isBox(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
  }

  // Several forms of one page may have the same fields.
  function byPlace() {
    const counts = new Map();
    return fields().map((field) => {
      const place = placeOf(field);
      counts.set(place, (counts.get(place) ?? 0) + 1);
      return [`${place} ${counts.get(place)}`, field];
    });
  }

  document.addEventListener("click", ({ target }) => {
    const link = target.closest("a[data-language]");
    if (!link) return;
    const isSaved = (field) => field.form?.matches("[data-autosaves]");
    const changed = byPlace().filter(([, field]) => isChanged(field) && !isSaved(field));
    const values = changed.filter(([, field]) => !isSecret(field)).map(([place, field]) => [place, field[stateOf(field)]]);
    const page = new URL(new URL(link.href).searchParams.get("page") ?? location.href, location.href);
    sessionStorage.setItem(CARRIED, JSON.stringify({ path: page.pathname, language: PAGE_LANGUAGE, values }));
    // A password or a file is never stored, so it stays in this tab while another one opens.
    if (changed.some(([, field]) => isSecret(field) && field.value && !field.matches(":autofill"))) {
      Object.assign(link, { target: "_blank", rel: "opener" });
    } else if (document.querySelector("#main [data-refusal]")) link.target = "";
    if (link.target) setTimeout(() => sessionStorage.removeItem(CARRIED), 1000);
    else link.hash = location.hash;
  });

  const carried = JSON.parse(sessionStorage.getItem(CARRIED));
  sessionStorage.removeItem(CARRIED);
  if (carried?.path !== location.pathname) return;
  addEventListener("load", () => {
    const values = new Map(carried.values);
    for (const [place, field] of byPlace()) {
      if (!values.has(place)) continue;
      const value = typedIn(carried.language, field, values.get(place));
      if (field[stateOf(field)] === value) continue;
      field[stateOf(field)] = value;
      field.closest("details")?.setAttribute("open", "");
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  });
})();
