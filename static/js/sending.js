// What becomes of a form once it is sent: its refusal, or its retry. Needs live.js.

const RETRY_MS = 3000;
const LEAVING_MS = 10000;
const READING_MS = 10000;
const OUTAGES = [502, 503, 504];

const offlineBanner = document.getElementById("offline");
const refusalToast = document.getElementById("refused");
const waiting = new Map(); // Each element whose request found no server, with that request.
let leavingBy = null; // The button or the form that is taking the browser to another page.
let isRetrying = false;

// A refusal comes into view and takes the focus, or the form would look sent.

function showRefusal(root) {
  const refusal = root.matches("[data-refusal]") ? root : root.querySelector("[data-refusal]");
  if (!refusal) return;
  refusal.closest("details")?.setAttribute("open", "");
  refusal.focus({ preventScroll: true });
  refusal.scrollIntoView({ block: "center" });
  holdRedraws(READING_MS);
}
document.addEventListener("htmx:load", (event) => showRefusal(event.target));
// Again, because the browser may since have gone to the address's fragment.
addEventListener("pageshow", () => showRefusal(document.body));

// A poll's failure must not take the focus, and after a crash nobody knows what was saved.
function refuse(reason, { isForm = true, isUnsent = isForm } = {}) {
  refusalToast.querySelector("[data-reason]").textContent = reason;
  refusalToast.querySelector("[data-unsent]").hidden = !isUnsent;
  refusalToast.isOfForm = isForm;
  refusalToast.hidden = false;
  if (!isForm) return;
  document.getElementById("menu").togglePopover?.(false); // On a phone, it covers the refusal.
  refusalToast.focus({ preventScroll: true });
}
refusalToast.querySelector("button").addEventListener("click", () => (refusalToast.hidden = true));

// A form that leaves the page.

let hasProbed = false;

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented) return;
  if (leavingBy === (submitter ?? form)) return event.preventDefault();
  if (!hasProbed && (waiting.size || !navigator.onLine)) {
    event.preventDefault();
    return submitIfReachable(form, submitter);
  }
  const question = submitter?.dataset.confirm;
  if (question && !confirm(question)) return event.preventDefault();
  if (form.hasAttribute("data-stays")) return;
  leavingBy = submitter ?? form;
  form.setAttribute("aria-busy", "true");
  setTimeout(() => (leavingBy = null), LEAVING_MS);
});
addEventListener("pageshow", ({ persisted }) => {
  leavingBy = null;
  // Back can revive a page whose forms were sent: the server would take a new click for a repeat.
  if (persisted) htmx.trigger(document.body, "stale");
});

// Otherwise the browser's own error page would replace what was typed.
async function submitIfReachable(form, submitter) {
  const reply = await fetch("/health", { signal: AbortSignal.timeout(RETRY_MS) }).catch(() => null);
  if (!reply?.ok) return refuse(refusalToast.dataset.unreachable);
  await new Promise((resume) => setTimeout(resume));
  hasProbed = true;
  form.requestSubmit(submitter);
  hasProbed = false;
}

// A request made by htmx is retried until a server answers. The server does its work once.

const waitingPost = () => [...waiting].find(([, request]) => request.verb === "post")?.[0];

document.addEventListener("htmx:beforeRequest", (event) => {
  const { elt, requestConfig } = event.detail;
  if (leavingBy) return event.preventDefault();
  if (requestConfig.verb !== "post") return;
  if ((waitingPost() ?? elt) !== elt) {
    // Its answer could redraw the form that is waiting, which would then never be sent.
    event.preventDefault();
    refuse(refusalToast.dataset.unreachable);
  }
  elt.hasChanged = false;
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const form = waitingPost();
  if (form && form !== detail.requestConfig.elt && detail.target.contains(form)) {
    detail.shouldSwap = false;
  }
});

function wait({ requestConfig }) {
  if (leavingBy) return;
  waiting.set(requestConfig.elt, requestConfig);
  offlineBanner.hidden = false;
  showSaveState(requestConfig.elt, "failed");
}
document.addEventListener("htmx:sendError", (event) => wait(event.detail));
document.addEventListener("htmx:timeout", (event) => wait(event.detail));

document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  const { xhr, requestConfig } = detail;
  if (OUTAGES.includes(xhr.status)) return wait(detail);
  const wasWaiting = waiting.delete(requestConfig.elt);
  const isForm = requestConfig.verb === "post";
  if (wasWaiting || isForm || !refusalToast.isOfForm) refusalToast.hidden = true;
  if (xhr.status >= 400) {
    const page = new DOMParser().parseFromString(xhr.responseText, "text/html");
    const reason = page.getElementById("explanation")?.textContent ?? refusalToast.dataset.unknown;
    refuse(reason, { isForm, isUnsent: isForm && xhr.status < 500 });
    showSaveState(requestConfig.elt, "refused");
  }
  if (wasWaiting) setTimeout(retry); // The server is back: the others need not wait.
  offlineBanner.hidden = !waiting.size;
});

function retry() {
  for (const [source, { verb, path, formData }] of waiting) {
    if (!source.isConnected) waiting.delete(source);
    if (!source.isConnected || source.matches(".htmx-request")) continue;
    // An act is repeated as it was made. A draft or a calculation sends its latest values.
    const isAct = verb === "post" && !source.hasAttribute("data-autosaves");
    isRetrying = true;
    htmx.ajax(verb, path, { source, values: isAct ? formData : undefined })?.catch(() => {});
    isRetrying = false;
  }
  offlineBanner.hidden = !waiting.size;
}
setInterval(retry, RETRY_MS);
addEventListener("online", retry);

document.addEventListener("htmx:confirm", (event) => {
  if (!isRetrying) return;
  event.preventDefault();
  event.detail.issueRequest(true)?.catch(() => {}); // It was confirmed the first time.
});

// A form that saves itself never says « enregistré » of a value that the server lacks.

function showSaveState(form, state) {
  const line = form.querySelector("[data-save-state]");
  if (!form.hasAttribute("data-autosaves") || !line) return;
  form.setAttribute("data-unsaved", "");
  if (line.textContent !== line.dataset[state]) line.textContent = line.dataset[state];
}

document.addEventListener("input", ({ target }) => {
  const form = target.closest("form[data-autosaves]");
  if (!form) return;
  form.hasChanged = true;
  showSaveState(form, waiting.has(form) ? "failed" : "saving");
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const form = detail.requestConfig.elt;
  if (!form.hasAttribute("data-autosaves") || detail.xhr.status !== 200) return;
  if (form.hasChanged) showSaveState(form, "saving");
  else form.removeAttribute("data-unsaved");
  htmx.trigger(form, "answered");
});

// The last keystrokes, when a link is followed before their pause is over.
addEventListener("pagehide", () => {
  const form = document.querySelector("form[data-autosaves][data-unsaved]");
  if (!form || leavingBy) return;
  const body = new URLSearchParams(new FormData(form));
  const request = { method: "POST", body, headers: { "HX-Request": "true" }, keepalive: true };
  fetch(form.getAttribute("action"), request).catch(() => {});
});
