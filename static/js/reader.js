// The reading panel: larger type without a reload, and the voice, whose code is fetched on demand.

(() => {
  const page = document.documentElement;
  const panel = document.getElementById("reader");
  const choice = panel.querySelector(".type-choice");

  choice.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    event.preventDefault();
    page.classList.toggle("large-type", button.value === "grand");
    showChoice();
    // If the server is out of reach, the choice still holds on this page.
    fetch(`${choice.action}?texte=${button.value}`, { redirect: "manual", keepalive: true }).catch(() => {});
  });

  function showChoice() {
    for (const button of choice.elements) {
      button.ariaPressed = String((button.value === "grand") === page.classList.contains("large-type"));
    }
  }

  const voice = () => import(document.getElementById("listen").dataset.script);
  panel.addEventListener("toggle", ({ newState }) => {
    if (newState !== "open") return;
    showChoice();
    voice();
  });
  document.getElementById("listen").addEventListener("click", async () => (await voice()).listen());
})();
