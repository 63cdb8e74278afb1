// The pages that a learning platform may show in a frame.

const DOUBLE_CLICK_MS = 2000;
let openedAt = -Infinity;

document.querySelector("[data-sends-itself]")?.submit();

document.querySelector("[data-closes]")?.addEventListener("click", () => {
  (opener ?? parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
});

// A ticket opens one window only.
document.querySelector("form[target]")?.addEventListener("submit", (event) => {
  if (event.timeStamp - openedAt < DOUBLE_CLICK_MS) return event.preventDefault();
  openedAt = event.timeStamp;
});

// The picker lists what was made meanwhile in the other window.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) document.getElementById("choices")?.submit();
});
