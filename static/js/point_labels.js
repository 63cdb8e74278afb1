// Names a cloud's points so that no name covers another name, or a point. That takes pixels, which
// only the browser knows. A name that finds no room is left to the chart's table.

const LABEL_HEIGHT = 18;
const REACHES = [14, 28, 44, 62, 80, 100, 124, 150, 180];
const DIRECTIONS = [0, 6, 3, 9, 1, 11, 5, 7, 2, 10, 4, 8].map((hour) => (hour * Math.PI) / 6);

function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

function* placesAround(x, y, width) {
  for (const reach of REACHES) {
    for (const angle of DIRECTIONS) {
      const ax = Math.sin(angle) * (reach + width / 2);
      const ay = -Math.cos(angle) * (reach + LABEL_HEIGHT / 2);
      const [left, top] = [x + ax - width / 2, y + ay - LABEL_HEIGHT / 2];
      const line = Array.from({ length: 20 }, (_, step) => dot(x + (ax * step) / 20, y + (ay * step) / 20));
      yield { ax, ay, line, left, top, right: left + width, bottom: top + LABEL_HEIGHT };
    }
  }
}

function dot(x, y) {
  return { left: x, right: x, top: y, bottom: y };
}

function strikes(place, other) {
  return place.line.some((each) => overlap(each, other));
}

function labelPoints(chart) {
  const [{ x, y, text, customdata }] = chart.data;
  const { color, family, size } = chart.layout.font;
  const ruler = document.createElement("canvas").getContext("2d");
  ruler.font = `${size}px ${family}`;
  const frame = chart.querySelector(".nsewdrag").getBoundingClientRect();
  const points = [...chart.querySelectorAll(".point")].map((point) => point.getBoundingClientRect());
  const labels = [];
  const isFree = (box) =>
    box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom &&
    ![...points, ...labels].some((other) => overlap(box, other));
  const isClear = (place) => !labels.some((other) => strikes(place, other) || strikes(other, place));
  const annotations = points.flatMap(({ left, top, width, height }, index) => {
    const places = placesAround(left + width / 2, top + height / 2, ruler.measureText(customdata[index][0]).width + 8);
    const free = [...places].filter(isFree);
    const place = free.find(isClear) ?? free[0];
    if (!place) return [];
    labels.push(place);
    const line = { ax: place.ax, ay: place.ay, arrowhead: 0, arrowwidth: 1, arrowcolor: color, standoff: 12 };
    return { x: x[index], y: y[index], text: text[index], borderpad: 0, ...line };
  });
  Plotly.relayout(chart, { annotations }).then(() => drawEmblems(chart));
}

// Plotly has no marker of a shape that we choose, so each emblem is laid over its point.
function drawEmblems(chart) {
  for (const old of chart.querySelectorAll(".emblem")) old.remove();
  chart.querySelectorAll(".point").forEach((point, index) => {
    const emblem = document.createElementNS(point.namespaceURI, "path");
    emblem.setAttribute("class", "emblem");
    emblem.setAttribute("d", chart.data[0].customdata[index][1]);
    emblem.setAttribute("transform", `${point.getAttribute("transform")} scale(.62) translate(-12 -12)`);
    Object.assign(emblem.style, { fill: "var(--on-team)", fillRule: "evenodd" });
    point.after(emblem);
  });
}

document.addEventListener("drawn", ({ target: chart }) => {
  labelPoints(chart);
  chart.removeAllListeners("plotly_relayout");
  chart.on("plotly_relayout", (change) => change.autosize && labelPoints(chart));
});
