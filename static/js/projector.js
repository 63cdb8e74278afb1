// One key sets the pace. A presenter's remote sends the arrows, or Page Down and Page Up.
const WAYS = { " ": "next", ArrowRight: "next", PageDown: "next", ArrowLeft: "previous", PageUp: "previous" };

document.addEventListener("keydown", (event) => {
  const control = WAYS[event.key] && document.querySelector(`[data-${WAYS[event.key]}]`);
  const pressesAnother = event.key === " " && event.target !== control && event.target.matches("button, summary");
  if (!control || pressesAnother || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (!event.repeat) control.click(); // A key held down would give the whole ranking away.
});
