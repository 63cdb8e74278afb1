// A file that was being made is ready at this page's own address. That address must leave the
// history: Back would download the file again each time, and never get past it.
const leavesFile = document.querySelector("[data-leaves-file]");

document.querySelector("[data-awaits-file]")?.addEventListener("finished", ({ currentTarget }) => {
  const file = location.pathname + location.search;
  currentTarget.replaceChildren(currentTarget.querySelector("template").content);
  history.replaceState(null, "", leavesFile.href);
  location.replace(file);
}, { once: true });

leavesFile?.addEventListener("click", (event) => {
  event.preventDefault();
  location.replace(leavesFile.href);
});

document.querySelector("[data-prints]")?.addEventListener("click", () => print());
