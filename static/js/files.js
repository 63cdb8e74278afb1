// A file that was being made is ready at this page's own address.
document.querySelector("[data-awaits-file]")?.addEventListener("finished", ({ currentTarget }) => {
  currentTarget.replaceChildren(currentTarget.querySelector("template").content);
  location.replace(location.pathname + location.search);
}, { once: true });

document.querySelector("[data-prints]")?.addEventListener("click", () => print());
