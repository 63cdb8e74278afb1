// The signboard follows what the team types and picks.
document.addEventListener("input", ({ target }) => {
  const board = target.form?.querySelector(".signboard");
  if (!board) return;
  if (target.name === "name") board.querySelector("strong").textContent = target.value;
  if (target.name === "colour") target.form.dataset.colour = target.value;
  if (target.name === "emblem") {
    board.querySelector("svg").replaceWith(target.nextElementSibling.cloneNode(true));
  }
});
