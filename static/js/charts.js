// Draws each Plotly figure that the server described, in the theme's colours.

function paletteColour(key) {
  const probe = document.body.appendChild(document.createElement("i"));
  probe.dataset.colour = key;
  const colour = getComputedStyle(probe).getPropertyValue("--team").trim();
  probe.remove();
  return colour;
}

function coloured(trace, outline) {
  const color = Array.isArray(trace.meta) ? trace.meta.map(paletteColour) : paletteColour(trace.meta);
  const marker = { ...trace.marker, color, line: { ...trace.marker.line, color: outline } };
  return { ...trace, marker, line: { ...trace.line, color } };
}

function drawCharts() {
  const theme = getComputedStyle(document.documentElement);
  const token = (name) => theme.getPropertyValue(name).trim();
  const axis = { gridcolor: token("--line"), zerolinecolor: token("--control-line"), fixedrange: true, automargin: true };
  for (const element of document.querySelectorAll("[data-figure]")) {
    const { data, layout } = JSON.parse(element.dataset.figure);
    const traces = data.map((trace) => coloured(trace, token("--surface")));
    // A long legend stands beside the plot if there is room, and a short one above it.
    const isBeside = data.length > 3 && element.clientWidth > 440;
    const place = isBeside ? { font: { size: 12 } } : { orientation: "h", x: 0, y: 1.02, yanchor: "bottom" };
    const themed = {
      ...layout,
      font: { family: getComputedStyle(element).fontFamily, color: token("--muted"), size: 13 },
      paper_bgcolor: "transparent",
      plot_bgcolor: "transparent",
      margin: { t: 10, r: 10, b: 30, l: 10 },
      // A click shows one series alone, and a second one all.
      legend: { ...place, itemclick: "toggleothers", itemdoubleclick: false },
      dragmode: false,
      xaxis: { ...axis, ...layout.xaxis },
      yaxis: { ...axis, ...layout.yaxis },
    };
    Plotly.react(element, traces, themed, { displayModeBar: false, showSendToCloud: false, responsive: true })
      .then(() => element.dispatchEvent(new Event("drawn", { bubbles: true })));
  }
}

drawCharts();
document.addEventListener("htmx:afterSettle", drawCharts);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawCharts);
