// The clipboard API needs HTTPS, which a classroom's own server lacks.
for (const button of document.querySelectorAll("[data-column]")) {
  button.hidden = false;
  button.addEventListener("click", () => {
    document.getElementById(button.dataset.column).select();
    button.textContent = document.execCommand("copy") ? button.dataset.copied : button.dataset.selected;
  });
}
