// Keeps the address in step with a tool's form, and copies its results.

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  const address = detail.target.querySelector("[data-address]")?.dataset.address;
  if (address) history.replaceState(null, "", address);
});

document.addEventListener("click", async (event) => {
  if (!event.target.closest("[data-copy]")) return;
  const summary = document.getElementById("summary");
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(summary.value);
  } catch {
    // A classroom's own server speaks plain HTTP, where browsers withhold the clipboard API.
    summary.closest("details").open = true;
    summary.select();
    isCopied = document.execCommand("copy");
  }
  const status = document.getElementById("copied");
  status.textContent = isCopied ? status.dataset.copied : status.dataset.selected;
});
