// Names a cloud's points so that no name covers another name, or a point. That takes pixels, which
// only the browser knows. A name that finds no room is left to the chart's table.

const LABEL_HEIGHT = 18;
const REACHES = [10, 26, 44, 62, 80, 100, 124, 150, 180];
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
      yield { ax, ay, left, top, right: left + width, bottom: top + LABEL_HEIGHT };
    }
  }
}

function labelPoints(chart) {
  const [{ x, y, text, customdata }] = chart.data;
  const { color, family, size } = chart.layout.font;
  const ruler = document.createElement("canvas").getContext("2d");
  ruler.font = `${size}px ${family}`;
  const frame = chart.querySelector(".nsewdrag").getBoundingClientRect();
  const points = [...chart.querySelectorAll(".point")].map((point) => point.getBoundingClientRect());
  const taken = [...points];
  const isFree = (box) =>
    box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom &&
    !taken.some((other) => overlap(box, other));
  const annotations = points.flatMap(({ left, top, width, height }, index) => {
    const places = placesAround(left + width / 2, top + height / 2, ruler.measureText(customdata[index]).width + 8);
    const place = [...places].find(isFree);
    if (!place) return [];
    taken.push(place);
    const line = { ax: place.ax, ay: place.ay, arrowhead: 0, arrowwidth: 1, arrowcolor: color, standoff: 7 };
    return { x: x[index], y: y[index], text: text[index], borderpad: 0, ...line };
  });
  Plotly.relayout(chart, { annotations });
}

document.addEventListener("drawn", ({ target: chart }) => {
  labelPoints(chart);
  chart.removeAllListeners("plotly_relayout");
  chart.on("plotly_relayout", (change) => change.autosize && labelPoints(chart));
});
