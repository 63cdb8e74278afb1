// A point placed on an exercise's chart. It only fills, and follows, the two fields beside it.

const AXES = { left: 56, bottom: 226, width: 280, height: 210 }; // As in plane.html.
const STEPS = 200; // At least, along an axis. Finer would only show a hand's tremor.

const coordinatesOf = (plane) => plane.closest("[data-exercise]").querySelectorAll(".blanks input");
const within = (share) => Math.min(1, Math.max(0, share));

function showPoint(plane) {
  const thousands = document.documentElement.lang === "fr" ? /\s/g : /[\s,]/g;
  const [x, y] = [...coordinatesOf(plane)].map(({ value }) =>
    parseFloat(value.replace(thousands, "").replace("€", "").replace(",", ".")),
  );
  const point = plane.querySelector(".placed");
  point.setAttribute("visibility", Number.isFinite(x + y) ? "visible" : "hidden");
  point.setAttribute("cx", AXES.left + AXES.width * within(x / plane.dataset.across || 0));
  point.setAttribute("cy", AXES.bottom - AXES.height * within(y / plane.dataset.up || 0));
}

function placePoint(event) {
  const plane = event.target.closest?.(".plane[data-across]");
  if (!plane || (event.type === "pointermove" && !event.buttons)) return;
  const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(plane.getScreenCTM().inverse());
  const shares = [(at.x - AXES.left) / AXES.width, (AXES.bottom - at.y) / AXES.height];
  [plane.dataset.across, plane.dataset.up].forEach((end, axis) => {
    const step = Math.max(1, 10 ** Math.floor(Math.log10(end / STEPS)));
    const field = coordinatesOf(plane)[axis];
    const value = Math.round((end * within(shares[axis])) / step) * step;
    field.value = value.toLocaleString(document.documentElement.lang);
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

// A click, and not a press: a finger that scrolls over the chart must not move the point.
document.addEventListener("click", placePoint);
document.addEventListener("pointermove", (event) => event.pointerType === "mouse" && placePoint(event));

const showPoints = () => document.querySelectorAll(".plane[data-across]").forEach(showPoint);
for (const name of ["input", "htmx:load"]) document.addEventListener(name, showPoints);
document.addEventListener("restored", showPoints);
showPoints();
